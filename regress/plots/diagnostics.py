"""R's four diagnostic plots. Each is a blank, even cloud or a straight line if the model is right.

Residuals vs Fitted      a bend means that the model misses a curve
Q-Q Residuals            a bend means that the noise is not normal
Scale-Location           a slope means that the noise grows or shrinks with the fit
Residuals vs Leverage    a row beyond a dashed contour moves the fit a great deal
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from regress.algebra.vector import Vector
from regress.data.factor import Factor
from regress.errors import RegressWarning
from regress.mathematics.diagnostics import cook_contour, cooks_d
from regress.mathematics.smoothing import ROBUST_ROUNDS, Floats
from regress.models.accessors import df_residual, resid
from regress.models.diagnostics import hatvalues, rstandard
from regress.models.linear_model import Model, checked
from regress.models.prediction import predict
from regress.plots.figure import Figure
from regress.plots.layers import DASHED, Drawing, Layer, Plot, line, message, points, rule
from regress.plots.lettering import counted, rows_in_words
from regress.plots.marks import RED
from regress.plots.normal import quartile_line, scores_of
from regress.plots.options import PageOptions
from regress.plots.scales import Axis
from regress.plots.scene import name_of, shown, side_by_side
from regress.plots.svg import GREY
from regress.plots.thinning import smooth
from regress.plots.variables import Variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

CAPTIONS = "Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage"
NAMED, NAME_ROOM = 3, (10, 10)
"""How many rows each panel names, and the room above and below the points for that, in per cent."""
COOK_LEVELS, CONTOUR_STEPS = (0.5, 1.0), 120
CONTOURS = "The dashed grey curves are contours of Cook's distance."
ZERO = rule("zero", y=[0], pull="none")


class Kind(NamedTuple):
    """How the panels differ between `lm` and `glm`."""

    fitted: str
    residuals: str
    standardized: str
    rounds: int
    """Of lowess's distrust of outliers. It would take the rarer of two outcomes for those."""

    def smooth(self, x: Floats, y: Floats) -> Layer:
        return line("smooth", *smooth(x, y, self.rounds), RED, 2, pull="none")


LINEAR = Kind("Fitted values", "Residuals", "Standardized residuals", ROBUST_ROUNDS)
GENERALISED = Kind("Linear predictor", "Pearson residuals", "Std. Pearson residuals", 0)


@shown_progress("drawing")
def plot_diagnostics(model: Model, **options: Unpack[PageOptions]) -> Figure:
    """The four panels of R's plot(model), with the three most extreme rows named in each.

    >>> from regress import dataset, lm
    >>> plot_diagnostics(lm("mpg ~ wt", dataset("mtcars")))
    <Figure: Diagnostics of mpg ~ wt>
    """
    notes = []
    rows: Sequence[int] = range(len(checked(model).frame.rows))
    if model.weights is not None and model.n < len(rows):
        notes.append(f"Left out for a weight of zero: {counted(len(rows) - model.n, 'row')}.")
        rows = [i for i, w in enumerate(model.weights.integers) if w]
    kind = GENERALISED if model.is_generalised else LINEAR
    with warnings.catch_warnings():  # of rows of weight zero, which are not drawn
        warnings.simplefilter("ignore", RegressWarning)
        x = Variable.of(kind.fitted, predict(model).take(rows))
    e = (resid(model, "pearson") if model.is_generalised else resid(model)).take(rows)
    y, r = Variable.of(kind.residuals, e).values, rstandard(model, type="pearson")
    lines = kind.smooth(x.values, y), ZERO
    plots = [_cloud(CAPTIONS[0], Axis(x.label), x.values, kind.residuals, y, e, *lines)]
    if defined := [i for i, value in enumerate(r.floats) if math.isfinite(value)]:
        if len(defined) < len(rows):
            lost = counted(len(rows) - len(defined), "row")
            notes.append(f"Only the first panel shows the {lost} of leverage 1.")
        r, half = r.take(defined), model.is_generalised
        plots += [
            _qq(abs(rstandard(model).take(defined)) if half else r, half),
            _scale_location(x.take(defined), r, kind),
            _against_leverage(model, rows, defined, r.floats, kind),
        ]
    else:
        reason = "the fit is perfect" if df_residual(model) else "no degrees of freedom are left"
        blank = message("reason", f"Undefined: {reason}.")
        plots += [Plot(Axis(""), Axis(""), (blank,), caption) for caption in CAPTIONS[1:]]
    title = f"Diagnostics of {name_of(model)}"
    subtitle = f"{rows_in_words(model.n, model.frame.dropped)}; the solid lines are lowess smooths"
    description = f"Four diagnostic plots of the residuals of {name_of(model)}."
    drawing = Drawing(tuple(plots), title, subtitle, tuple(notes), columns=2, joined=False)
    return Figure.of(drawing._replace(description=description), options, PageOptions)


def _qq(r: Vector, half: bool) -> Plot:
    """For a glm, the sizes of the deviance residuals go against the `half` normal."""
    x, y = scores_of(r.floats, half), r.floats
    label = "|Std. deviance residuals|" if half else LINEAR.standardized
    quartiles = quartile_line(x, y, half=half)
    return _cloud(CAPTIONS[1], Axis("Theoretical quantiles"), x, label, y, r, quartiles)


def _scale_location(x: Variable, r: Vector, kind: Kind) -> Plot:
    y, label = [math.sqrt(abs(value)) for value in r.floats], f"√|{kind.standardized}|"
    plot = _cloud(CAPTIONS[2], Axis(x.label), x.values, label, y, r, kind.smooth(x.values, y))
    return plot._replace(y=plot.y._replace(low=0.0))


def _against_leverage(
    model: Model, rows: Sequence[int], defined: Sequence[int], y: Floats, kind: Kind
) -> Plot:
    """`defined` chooses among `rows` those whose leverage is below 1."""
    leverages, p = hatvalues(model).take(defined), model.n - df_residual(model)
    x = leverages.floats
    # Cook's distances only choose the rows to name, so floats will do, and take far less time.
    distances = [
        cooks_d(r * math.sqrt(1 - h), h, 1, p or 1) if h < 1 else math.inf for r, h in zip(y, x)
    ]
    cook = Vector.of_floats(distances, leverages.labels)
    if len(set(x)) == 1 and (cells := _cells(model, [rows[i] for i in defined])):
        (label, groups), caption = cells, "Constant Leverage: Residuals vs Factor Levels"
        across = Axis(label, levels=groups.levels)
        return _cloud(caption, across, side_by_side(groups.codes), kind.standardized, y, cook, ZERO)
    across = Axis("Leverage", 0.0, max(x) or 1.0, (0, 5))
    reach = min(1.0, max(x) * 1.05)
    h = [reach * k / CONTOUR_STEPS for k in range(1, CONTOUR_STEPS + 1) if reach]
    lines, tags = [kind.smooth(x, y), ZERO], []
    for distance, sign in product(COOK_LEVELS, (1, -1)):
        r = [sign * cook_contour(h_i, distance, p) for h_i in h]
        lines.append(line("contour", h, r, GREY, 1, DASHED, "none"))
        tags.append(Layer("tag", h, r, {"name": f"{distance:g}", "note": CONTOURS}, "none"))
    plot = _cloud(CAPTIONS[3], across, x, kind.standardized, y, cook, *lines)
    return plot._replace(layers=(*plot.layers, *tags))  # the rows' names choose their places first


def _cells(model: Model, rows: Sequence[int]) -> tuple[str, Factor] | None:
    """The names of the model's factors, if it has any, and their combinations in these rows."""
    used = set[str]().union(*model.terms.terms)
    variables = model.frame.variables.items()
    factors = {v: g.take(rows) for v, g in variables if v in used and isinstance(g, Factor)}
    cells = list(zip(*(groups.codes for groups in factors.values())))
    names = {
        cell: ":".join(groups.levels[code] for groups, code in zip(factors.values(), cell))
        for cell in sorted(set(cells))
    }
    label = ":".join(shown(model, label) for label in factors)
    return (label, Factor.of_labels(cells, names)) if factors else None


def _cloud(
    caption: str, across: Axis, x: Floats, label: str, y: Floats, extremity: Vector, *lines: Layer
) -> Plot:
    """The points, some lines, and the names of the most extreme rows."""
    sizes, names = list(map(abs, extremity.floats)), extremity.labels or ()
    rows = [i for i in nlargest(NAMED, range(len(x)), key=sizes.__getitem__) if sizes[i] > 0]
    named = Layer(
        "names", [x[i] for i in rows], [y[i] for i in rows], {"texts": [names[i] for i in rows]}
    )
    return Plot(across, Axis(label, padding=NAME_ROOM), (points(x, y), *lines, named), caption)
