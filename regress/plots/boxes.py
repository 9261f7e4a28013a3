"""`boxplot`. Its hinges and whiskers are in `mathematics/`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from regress.algebra.vector import Vector
from regress.data.in_order import in_order
from regress.data.table import as_table
from regress.descriptive.inputs import flag, is_table
from regress.errors import RegressError
from regress.mathematics.box_plot import hinges, median, whiskers
from regress.mathematics.smoothing import Floats
from regress.numbers.exact import to_float
from regress.plots.additions import within
from regress.plots.figure import Figure
from regress.plots.groups import Rows, rows_of
from regress.plots.layers import BOLD, Drawing, Layer, apart, bars, line, points, slot
from regress.plots.marks import FAINT, rows_by
from regress.plots.options import Options
from regress.plots.variables import Variable, complete, crossed, sides, table_of, variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

MOST_BOXES = 500
"""More would be a pixel wide."""
WIDTH, FEW_BOXES = 0.85, 3
"""The share of its slot that a box fills. Fewer than three are no wider than three would be."""
SMALL_MARKS = 100
"""A few outliers get the marks of so many rows, which are small beside the boxes."""


@shown_progress("drawing")
def boxplot(
    x: Any,
    data: Any = None,
    *,
    color: Any = None,
    facet: Any = None,
    horizontal: bool = False,
    **options: Unpack[Options],
) -> Figure:
    """A box for each group in `"y ~ g"`, for each numeric column of a table, or for one column.

    The box runs from hinge to hinge, with a line at the median. A whisker reaches the furthest
    value within 1.5 boxes of it, and values beyond are drawn one by one.

    >>> boxplot([1, 2, 4, 8, 18]).to_dict()["stats"]
    [[1.0, 2.0, 4.0, 8.0, 8.0]]
    """
    table = None if data is None else as_table(data)
    if isinstance(x, str) and "~" in x and not (table and x in table):
        table, left, right = sides(x, data)
        y = variable(left, table, "y", "numbers")
        by = [variable(node, table, "x", "groups") for node in right]
    elif is_table(x):
        if (color is not None and not isinstance(color, str)) or facet is not None:
            raise RegressError('for color or facet, box one column, as in boxplot("y ~ g", data)')
        y, by = _stacked(x)
    else:
        y, by = variable(x, table, "x", "numbers"), []
    rows = rows_of({"x": x}, [y, *by], table, color, facet)
    drawing = _drawing(rows)
    if is_table(x):
        drawing = drawing._replace(subtitle=drawing.subtitle.replace(" row", " value"))
    return Figure.of(drawing.flipped() if flag(horizontal, "horizontal") else drawing, options)


def _drawing(rows: Rows) -> Drawing:
    y, *by = rows.variables
    groups = crossed(by) if by else Variable.alike(len(y.rows))._replace(levels=("",))
    keys = rows.facets, groups, rows.colours
    cells = dict(sorted(rows_by(zip(*(map(int, key.values) for key in keys))).items()))
    within(MOST_BOXES, len(cells), f"boxes for {groups.label or y.label}")
    boxes = {cell: box_of([y.values[i] for i in members]) for cell, members in cells.items()}
    abreast = len(rows.inks) if len({cell[:2] for cell in cells}) < len(cells) else 1
    width = min(WIDTH, len(groups.levels) * abreast / FEW_BOXES)

    def layers(members: list[int]) -> Iterator[Layer]:
        xs, ys, codes = list[float](), list[float](), list[int]()
        for (facet, k, code), (stats, out) in boxes.items():
            if facet == rows.facets.values[members[0]]:
                at, half = slot(k, code % abreast, abreast)
                yield from _box(at, half * width, stats, rows.inks[code])
                xs, ys, codes = xs + [at] * len(out), ys + out, codes + [code] * len(out)
        yield points(xs, ys, inks=rows.inks, groups=codes, crowd=max(len(xs), SMALL_MARKS))

    title = f"{y.label} by {groups.label}" if groups.label else f"Box plot of {y.label}"
    across = groups.axis()._replace(abreast=rows.colours.levels if abreast > 1 else ())
    drawing = rows.drawing(across, y.axis(), layers, "band", title)
    names = ([key.levels[k] for key, k in zip(keys, cell) if key.levels] for cell in cells)
    numbers = {
        "names": [".".join(filter(None, levels)) for levels in names],
        "n": list(map(len, cells.values())),
        "stats": [stats for stats, _ in boxes.values()],
        "out": [out for _, out in boxes.values()],
    }
    return drawing._replace(numbers=numbers)


def box_of(values: Floats) -> tuple[list[float], list[float]]:
    """The five numbers from whisker to whisker, and the values beyond them, in their own order."""
    x = in_order(Vector.of_floats(values))
    lower, upper = hinges(x)
    low, high = whiskers(x, lower, upper)
    stats = list(map(to_float, (low, lower, median(x), upper, high)))
    return stats, [value for value in values if not stats[0] <= value <= stats[-1]]


def _box(at: float, half: float, stats: Floats, ink: str) -> Iterator[Layer]:
    low, lower, median, upper, high = stats
    yield line("whiskers", apart([(at, at)] * 2), apart([(lower, low), (upper, high)]), ink, 1.5)
    corners = at - half, at + half, lower, upper
    yield bars("box", [corners], ink, fill_opacity=FAINT, stroke_width=1.5)
    yield line("median", [at - half, at + half], [median, median], ink, BOLD + 0.5)


def _stacked(data: Any) -> tuple[Variable, list[Variable]]:
    """The numeric columns, of any lengths, end to end; and which column each value is from."""
    if not isinstance(data, Mapping):
        table = table_of(data)
        data = {name: table[name] for name in table.names if isinstance(table[name], Vector)}
    names = map(str, data)
    columns = [
        variable(x, None, n, "numbers")._replace(label=n) for n, x in zip(names, data.values())
    ]
    if not columns:
        raise RegressError("there is nothing to plot: no column is numbers")
    for column in columns:
        complete([column])
    rows = [row for column in columns for row in column.rows]
    codes = [k for k, column in enumerate(columns) for _ in column.rows]
    values = Variable("values", [x for column in columns for x in column.values], rows)
    return values, [Variable("", codes, rows, tuple(column.label for column in columns))]
