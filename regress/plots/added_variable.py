"""What one column adds to the others. The theorem is in `mathematics/added_variable.py`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from regress.algebra.vector import Vector
from regress.errors import RegressError
from regress.mathematics.added_variable import adjusted_recipe, adjusted_response
from regress.models.linear_model import Model, checked
from regress.models.solution import Solution
from regress.numbers.by_row import by_row
from regress.plots.figure import Figure
from regress.plots.fits import weight_notes, weightless
from regress.plots.layers import Drawing, Plot, line, points, rule
from regress.plots.lettering import rows_in_words, short
from regress.plots.marks import RED
from regress.plots.options import Options
from regress.plots.scene import coefficient, name_of, response_of
from regress.plots.variables import Variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack


@shown_progress("drawing")
def plot_added_variable(model: Model, term: str, **options: Unpack[Options]) -> Figure:
    """What the other columns leave of the response, against what they leave of one column.

    The line's slope is that column's coefficient, and its residuals are the model's.

    >>> from regress import dataset, lm
    >>> plot_added_variable(lm("mpg ~ wt + hp", dataset("mtcars")), "hp")
    <Figure: Added-variable plot of hp>
    """
    j = coefficient(checked(model), term)
    if math.isnan(slope := model.coefficients[j]):
        raise RegressError(f"{term} adds nothing: it is aliased with earlier columns")

    left_x, left_y = model.precisely(lambda fit: _leftovers(fit, j))
    response = response_of(model).label if model.is_least_squares else "Working response"
    x = Variable.of(f"{term} | others", left_x, model.frame.rows)
    y = Variable.of(f"{response} | others", left_y, model.frame.rows)
    ends = [min(x.values), max(x.values)]
    layers = (
        rule("zero", [0], [0], pull="none"),
        points(x.values, y.values, hollow=weightless(model)),
        line("fit", ends, [slope * end for end in ends], RED, pull="some"),
    )
    plot, title = Plot(x.axis(), y.axis(), layers), f"Added-variable plot of {term}"
    rows = rows_in_words(len(x.values), model.frame.dropped)
    subtitle = f"{rows}; the slope, {short(slope)}, is its coefficient in {name_of(model)}"
    return Figure.of(Drawing((plot,), title, subtitle, (*weight_notes(model),)), options)


def _leftovers(fit: Solution, j: int) -> tuple[Vector, Vector]:
    places = list(fit.beta)
    c = [fit.factorisation.inverse(k, j) for k in places]
    left = fit.matrix.times(dict(zip(places, adjusted_recipe(c, places.index(j)))))
    y = by_row(
        lambda i: adjusted_response(fit.row(i).working, fit.beta[j], left.at(i)), range(len(left))
    )
    return Vector.of_floats(left.floats()), Vector.of_floats(y)
