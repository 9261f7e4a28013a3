"""`barplot`: the numbers of a table of one or two ways, as heights."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from regress.algebra.matrix import Matrix, as_matrix
from regress.algebra.vector import Vector, as_vector, is_matrix
from regress.data.columns import converted, snapshot
from regress.data.factor import Factor, name_of
from regress.data.table import Table, as_table
from regress.descriptive.counts import table
from regress.descriptive.inputs import flag
from regress.errors import RegressError
from regress.plots.additions import within
from regress.plots.figure import Figure
from regress.plots.groups import keys
from regress.plots.layers import MOST_BARS, Drawing, Layer, Plot, bars, rule, slot
from regress.plots.lettering import counted
from regress.plots.marks import COLOURS, ink_of, rows_by
from regress.plots.options import Options
from regress.plots.scales import Axis
from regress.plots.variables import Variable, complete, sides, variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

FILLS = (*COLOURS[:-1], "#f0e442", "#000000", "#7b3294", "#8c510a", "#999999", "#b2df8a")
"""Bars have no shapes to tell them apart, so each needs a colour of its own."""


@shown_progress("drawing")
def barplot(
    heights: Any,
    data: Any = None,
    *,
    beside: bool = False,
    horizontal: bool = False,
    color: str | None = None,
    **options: Unpack[Options],
) -> Figure:
    """A bar for each number of a table, a vector or a dict, or for each row in `"y ~ g"`.

    As in R, each column of a two-way table is a stack of its rows, or with `beside`, a cluster. So
    is each g in `"y ~ h + g"`. A column of text, or its name with the data, is counted first.

    >>> barplot({"ash": 3, "elm": 5})
    <Figure: Bar chart>
    """
    chart = _of_formula(heights, data) if isinstance(heights, str) else _of_table(heights)
    groups, series, label, cells, notes = chart
    within(MOST_BARS, len(cells), "bars" + f" for {groups.label}" * bool(groups.label))
    within(len(FILLS), len(series.levels), "colours" + f" for {series.label}" * bool(series.label))
    if color is not None and series.levels:
        raise RegressError("color is for bars of one kind, but these are coloured by their groups")
    inks = FILLS if color is None else [ink_of(color)]
    across = groups._replace(abreast=series.levels if flag(beside, "beside") else ())
    negative = (f"the bar {groups.levels[k]!r} is {y:g}" for (k, _), y in cells.items() if y < 0)
    whole = all(y % 1 == 0 for y in cells.values())
    up = Axis(label, 0.0, 0.0, (0, 0), unit="counts" if whole else "")
    up = up._replace(not_positive=next(negative, ""))
    zero = rule("zero", y=[0], dashes="none")
    layers = *_bars(cells, len(series.levels) or 1, inks, beside), zero
    named = " and ".join(filter(None, [groups.label, series.label]))
    title = f"{label or 'Bars'} by {named}" if named else "Bar chart"
    legend = keys(series.label, series.levels, inks, "fill")
    drawing = Drawing((Plot(across, up, layers),), title, "", notes, legend)
    return Figure.of(drawing.flipped() if flag(horizontal, "horizontal") else drawing, options)


class Chart(NamedTuple):
    """What a bar chart shows."""

    groups: Axis
    series: Axis
    """The colours. It has no levels if the bars are of one kind."""
    label: str
    cells: dict[tuple[int, int], float]
    """The height for each group and series. None is missing."""
    notes: tuple[str, ...]


def _of_formula(formula: str, data: Any) -> Chart:
    if data is not None and ("~" not in formula or formula in as_table(data)):
        return _of_table(as_table(data)[formula])
    frame, left, right = sides(formula, data)
    if len(right) not in (1, 2):
        raise RegressError(f"barplot needs one or two groupings on the right of {formula!r:.80}")
    by = [variable(node, frame, "x", "groups") for node in right]
    (y, *by), in_words = complete([variable(left, frame, "y", "numbers"), *by])
    groups = by[-1].grouped()
    series = by[0].grouped() if len(by) > 1 else Variable.alike(len(y.rows))
    places = list(zip(map(int, groups.values), map(int, series.values)))
    for (k, _), rows in rows_by(places).items():
        if len(rows) > 1:
            raise RegressError(
                f"rows {y.rows[rows[0]] + 1} and {y.rows[rows[1]] + 1} are for the same bar, at "
                f"{groups.label} = {groups.levels[k]!r}: make one row of each group with aggregate"
            )
    notes = (f"{in_words}.",) * (len(y.rows) < len(frame))
    return Chart(groups.axis(), series.axis(), y.label, dict(zip(places, y.values)), notes)


def _of_table(given: Any) -> Chart:
    name = name_of(given)
    numbers = _numbers(given, name)
    heading = getattr(numbers, "variables", ("", ""))
    if isinstance(numbers, Matrix):
        columns, places = [c.floats for c in numbers.columns], numbers.col_labels
        series = Axis(heading[0], levels=_names(numbers.row_labels, len(numbers)))
    else:
        columns, places, series = [[y] for y in numbers.floats], numbers.labels, Axis("")
    groups = Axis(heading[-1], levels=_names(places, len(columns)))
    cells = {(k, j): y for k, column in enumerate(columns) for j, y in enumerate(column) if y == y}
    if not cells:
        raise RegressError(f"there is nothing to plot: {name or 'the table'} has no values")
    for (k, _), y in cells.items():
        if math.isinf(y):
            raise RegressError(f"cannot plot the bar {groups.levels[k]!r}: it is {y}")
    missing = sum(map(len, columns)) - len(cells)
    notes = (f"Not shown, for want of a value: {counted(missing, 'bar')}.",) * bool(missing)
    return Chart(groups, series, getattr(numbers, "measure", name), cells, notes)


def _numbers(given: Any, name: str) -> Vector | Matrix:
    """The heights with their names, which pandas has in its index. Text or truth is counted."""
    index = list(map(str, given.index)) if hasattr(type(given), "iloc") else None
    if is_matrix(given):
        if isinstance(given, Table):
            raise RegressError(
                'for a table of data, say what to draw, as in barplot("y ~ g", data)'
            )
        matrix = as_matrix(given)
        return Matrix.of_columns(matrix.columns, index, matrix.col_labels) if index else matrix
    if not isinstance(given, Mapping):
        column = converted(snapshot(given, "the heights"))
        if isinstance(column, Factor) or (column.logical and len(column)):
            return table(column._but(name=name))
    numbers = as_vector(given, "the heights")
    return Vector(numbers.floats, index) if index else numbers


def _names(labels: Sequence[str] | None, count: int) -> tuple[str, ...]:
    return tuple(labels or map(str, range(1, count + 1)))


def _bars(
    cells: Mapping[tuple[int, int], float], kinds: int, inks: Sequence[str], beside: bool
) -> Iterator[Layer]:
    """A layer for each colour. A stack grows upwards, and with its negative numbers, downwards."""
    reached: dict[tuple[int, bool], float] = {}
    for j in range(kinds):
        corners = []
        for (k, kind), height in sorted(cells.items()):
            if kind == j and height:
                at, half = slot(k, j, kinds) if beside else slot(k, 0, 1)
                foot = 0.0 if beside else reached.get((k, height > 0), 0.0)
                reached[k, height > 0] = foot + height
                corners.append((at - half, at + half, foot, foot + height))
        yield bars("bars", corners, inks[j])
