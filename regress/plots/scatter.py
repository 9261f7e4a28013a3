"""Plots of points: one column against another, or every pair of a table's columns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from regress.algebra.vector import Vector, is_scalar
from regress.data.table import Table, as_table
from regress.descriptive.counts import Counts
from regress.descriptive.inputs import is_table
from regress.errors import RegressError, listed
from regress.models.linear_model import Model
from regress.plots.figure import Figure
from regress.plots.fits import SPREAD_OUT, plot_model
from regress.plots.groups import keys, rows_of
from regress.plots.layers import Drawing, Layer, Plot, message, points
from regress.plots.marks import MOST_GROUPS, colour
from regress.plots.options import Options, PageOptions
from regress.plots.results import DRAWERS
from regress.plots.scales import Axis
from regress.plots.scene import side_by_side
from regress.plots.variables import Variable, complete, sides, table_of, variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

LEVEL = 0.95
MOST_PAIRED = 12
"""The most columns in `pairs`, which then has 144 panels."""


@shown_progress("drawing")
def plot(
    x: Any,
    y: Any = None,
    *,
    data: Any = None,
    color: Any = None,
    facet: Any = None,
    level: float = LEVEL,
    band: bool = True,
    **options: Unpack[Options],
) -> Figure:
    """`plot("y ~ x", data)` or `plot(x, y)`: the rows as points, by `color` and `facet`.
    `plot(y)` draws one column against its row numbers.

    `plot(model)`: the data, the fit and its confidence `band`. A model of one numeric column is
    drawn against that column, with a line for each level of a factor. With more predictors, the
    observed values are drawn against the fitted ones.

    `plot(result)` draws what `bootstrap`, `permutation_test`, `cross_validate`, `boxcox`,
    `best_subsets`, `emmeans` and `tukey_hsd` return.

    Every plot takes the options title, notes, size, xlabel, ylabel, xlim, ylim and log.

    >>> from regress import dataset, lm
    >>> plot("mpg ~ wt", dataset("mtcars"), color="cyl"), plot(lm("mpg ~ wt", dataset("mtcars")))
    (<Figure: mpg against wt>, <Figure: mpg ~ wt>)
    """
    if (level, band) != (LEVEL, True) and not isinstance(x, Model):
        raise RegressError("level= and band= are for the plot of a model, as in plot(lm(...))")
    if isinstance(x, Model) or type(x).__name__ in DRAWERS:
        return _of_result(x, y, [data, color, facet], level, band, options)
    table = None if data is None else as_table(data)
    if isinstance(x, str) and (data is None or y is None):
        table, y, right = sides(formula := x, data if y is None else y)
        if len(right) != 1:
            raise RegressError(
                f"plot needs one variable on the right of {formula!r:.80}: "
                "give others as color= or facet="
            )
        x = right[0]
    if y is None and (is_table(x) or is_scalar(x) or isinstance(x, Counts)):
        raise RegressError(
            "plot takes a formula and data, columns x and y, or a model fitted by lm or glm. "
            "For a table of data there is pairs, and for a table of counts, barplot"
        )
    return Figure.of(_scatter(x, y, table, color, facet, options), options)


def _of_result(
    x: Any, y: Any, unused: list[Any], level: float, band: bool, options: Options
) -> Figure:
    kind = type(x).__name__
    if any(given is not None for given in [*unused, None if kind == "Bootstrap" else y]):
        advice = ": try plot_effect, with by=" * isinstance(x, Model)
        raise RegressError(f"plot takes no y, data, color or facet with a {kind}{advice}")
    if isinstance(x, Model):
        return Figure.of(plot_model(x, level, band), options)
    drawing = DRAWERS[kind](x) if y is None else DRAWERS[kind](x, y)
    return Figure.of(drawing, options, Options if drawing.joined else PageOptions)


def _scatter(
    x: Any, y: Any, table: Table | None, color: Any, facet: Any, options: Options
) -> Drawing:
    if y is None:
        up = variable(x, table, "y", "numbers")
        variables = [Variable("Index", [row + 1 for row in up.rows], up.rows), up]
    else:
        variables = [variable(x, table, "x"), variable(y, table, "y", "numbers")]
    rows = rows_of({"x": x, "y": y}, variables, table, color, facet)
    across, up = rows.variables
    across = across.grouped() if across.logical else across
    by_level = color is None and 0 < len(across.levels) <= MOST_GROUPS

    def layers(members: list[int]) -> list[Layer]:
        xs, ys = ([v.values[i] for i in members] for v in (across, up))
        groups = list(map(int, xs)) if by_level else rows.codes(members)
        inks = list(map(colour, range(len(across.levels)))) if by_level else rows.inks
        xs = side_by_side(xs) if across.levels else xs
        return [points(xs, ys, inks=inks, groups=groups, crowd=len(up.values))]

    about = f"{options.get('ylabel') or up.label} against {options.get('xlabel') or across.label}"
    drawing = rows.drawing(across.axis(), up.axis(), layers, "mark", about)
    notes = (SPREAD_OUT,) * bool(across.levels)
    return drawing._replace(notes=notes, description=f"A scatter plot of {about}.")


@shown_progress("drawing")
def pairs(data: Any, *, color: Any = None, **options: Unpack[PageOptions]) -> Figure:
    """Each numeric column of a table against each other. A panel has the rows with both its values.

    >>> from regress import dataset
    >>> pairs(dataset("iris"), color="Species")
    <Figure: Pairs of the columns of iris>
    """
    table = table_of(data)
    others = [n for n in table.names if not (isinstance(color, str) and n == table.find(color))]
    columns = _numeric(table, others)
    rows = rows_of({}, [Variable.alike(len(table), "the data")], table, color, None)
    columns, names = [each.take(rows.colours.rows) for each in columns], [c.label for c in columns]
    groups, crowd = rows.codes(range(len(rows.colours.rows))), len(table) * len(names) ** 2 // 2

    def panel(x: Variable, y: Variable) -> Plot:
        cloud = points(x.values, y.values, inks=rows.inks, groups=groups, crowd=crowd)
        return Plot(Axis(x.label), Axis(y.label), (message("name", x.label) if x is y else cloud,))

    text = [name for name in others if name not in names]
    drawing = Drawing(
        plots=tuple(panel(x, y) for y in columns for x in columns),
        title="Pairs of the columns" + f" of {table.name}" * bool(table.name),
        subtitle=rows.in_words,
        description=f"Scatter plots of each pair of {listed(names)}.",
        notes=(f"Left out, as they are not numbers: {listed(text)}.",) * bool(text),
        legend=keys(rows.colours.label, rows.colours.levels, rows.inks, "mark"),
        columns=len(names),
    )
    return Figure.of(drawing, options, PageOptions)


def _numeric(table: Table, names: list[str]) -> list[Variable]:
    names = [name for name in names if isinstance(table[name], Vector)]
    if not 2 <= len(names) <= MOST_PAIRED:
        raise RegressError(
            f"pairs needs from 2 to {MOST_PAIRED} numeric columns, and there are {len(names):,}. "
            'Choose some, as in d[["a", "b", "c"]]'
        )
    columns = [variable(name, table, name) for name in names]
    for column in columns:
        complete([column])
    return columns
