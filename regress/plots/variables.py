"""From what a user passes to a plot, to numbers or groups with a label."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from regress.algebra.matrix import Matrix, as_matrix
from regress.algebra.pairing import check_paired
from regress.algebra.vector import Vector, is_matrix
from regress.data.columns import converted, snapshot
from regress.data.dates import Dates
from regress.data.factor import MISSING, Factor, as_column, as_numbers, factor, name_of
from regress.data.table import Table, as_table
from regress.errors import RegressError
from regress.formula.deparse import deparse
from regress.formula.evaluate import Scope
from regress.formula.rewrite import with_columns
from regress.formula.syntax import Node, parse_expression, parse_formula
from regress.formula.terms import expand
from regress.mathematics.smoothing import Floats
from regress.plots.lettering import rows_in_words
from regress.plots.scales import Axis


class Variable(NamedTuple):
    """A column as floats, with nan where it is missing. A level is its position: 0, 1, 2, …"""

    label: str
    values: Floats
    rows: Sequence[int]
    """Where each value is in the data."""
    levels: tuple[str, ...] = ()
    unit: Literal["", "dates"] = ""
    logical: bool = False
    named: bool = True
    """Whether the label came with the data."""

    @staticmethod
    def alike(n: int, label: str = "") -> Variable:
        """So many rows that are all in one group, which has no name."""
        return Variable(label, [0] * n, range(n))

    @staticmethod
    def of(label: str, column: object, rows: Sequence[int] = ()) -> Variable:
        """The variable for a vector or a factor, in which nothing may be infinite."""
        if isinstance(column, Dates):
            return Variable.of(label, column.days, rows)._replace(unit="dates")
        if isinstance(column, Factor):
            codes = [math.nan if code == MISSING else code for code in column.codes]
            return Variable(label, codes, rows or range(len(codes)), column.levels)
        if not isinstance(column, Vector):
            raise RegressError(f"cannot plot {label}: it is not one column of values")
        rows = rows or range(len(column))
        for row, x in zip(rows, column.floats):
            if math.isinf(x):
                raise RegressError(f"cannot plot {label}: in row {row + 1} it is {x}")
        return Variable(label, list(column.floats), rows, logical=column.logical)

    def take(self, places: Sequence[int]) -> Variable:
        """The values at these places, none of which is missing, and the levels that they have."""
        values, rows = self.values, self.rows
        if places != range(len(values)):
            values, rows = [values[i] for i in places], [rows[i] for i in places]
        if not self.levels:
            return self._replace(values=values, rows=rows)
        groups = Factor(map(int, values), self.levels).without_unused()
        return self._replace(values=groups.codes, rows=rows, levels=groups.levels)

    def grouped(self) -> Variable:
        """The same as groups: a level for each distinct value."""
        if self.levels:
            return self
        return Variable.of(
            self.label, factor(Vector.of_floats(self.values, logical=self.logical)), self.rows
        )

    def axis(self) -> Axis:
        """An axis for it."""
        rows = (f"in row {row + 1} it is {x:g}" for row, x in zip(self.rows, self.values) if x <= 0)
        span = max(self.values, default=0) - min(self.values, default=0)
        whole = span > 1 and all(x % 1 == 0 for x in self.values)
        return Axis(
            self.label,
            levels=self.levels,
            unit=self.unit or ("counts" if whole else ""),
            not_positive=next(rows, ""),
            variable=self.label * self.named,
        )


def variable(
    given: Any, data: Table | None, what: str, kind: Literal["", "numbers", "groups"] = ""
) -> Variable:
    """A column, or with data, its name or an expression. If it has no name, it is `what`."""
    name = name_of(given)
    if isinstance(given, str | Node):
        if data is None:
            raise RegressError(f"{given!r:.80} names a column, so the plot needs the data too")
        name, given = _looked_up(given, data)
        if not isinstance(given, Vector | Factor):
            return Variable.of(name, given)
    what = name or what
    values = list(given.values()) if isinstance(given, Mapping) else given
    column = converted(snapshot(values, what))
    if not isinstance(column, Dates):
        column = as_numbers(column, what) if kind == "numbers" else as_column(column, what)
    elif kind == "groups":
        column = factor(column)
    return Variable.of(what, column)._replace(named=bool(name))


def _looked_up(given: str | Node, data: Table) -> tuple[str, object]:
    if isinstance(given, str):
        given = Node("name", given) if given in data else parse_expression(given)
    if given.kind == "name":
        return given.value, data[given.value]
    return deparse(given), Scope(data).value(given)


def table_of(data: Any) -> Table:
    """Data in any form, an array of two dimensions too, as a table."""
    if (isinstance(data, Matrix) or hasattr(data, "tolist")) and is_matrix(data):
        matrix = as_matrix(data)
        names = matrix.col_labels or (f"V{j + 1}" for j in range(matrix.shape[1]))
        return Table(dict(zip(names, matrix.columns)))
    return as_table(data)


def sides(formula: str, data: Any) -> tuple[Table, Node, list[Node]]:
    """The data, the response of a formula, and the variables on its right."""
    if data is None:
        raise RegressError(f"the formula {formula!r:.80} needs its data as the next argument")
    table = as_table(data)
    terms = expand(with_columns(parse_formula(formula), table))
    return table, terms.variables[terms.response], [terms.variables[v] for v in terms.predictors()]


def crossed(variables: Sequence[Variable]) -> Variable:
    """The combinations of levels that occur, with R's names and in R's order."""
    groups = [each.grouped() for each in variables]
    cells = list(zip(*(each.values for each in reversed(groups))))
    codes = {cell: k for k, cell in enumerate(sorted(set(cells)))}
    levels = (".".join(g.levels[int(k)] for g, k in zip(groups, reversed(cell))) for cell in codes)
    label = " and ".join(each.label for each in groups)
    return Variable(label, [codes[cell] for cell in cells], groups[0].rows, tuple(levels))


def paired(given: dict[str, Any], variables: Sequence[Variable]) -> None:
    """Refuse inputs that cannot be paired row by row."""
    check_paired({name: x for name, x in given.items() if not isinstance(x, str | Node | None)})
    for other in variables:
        if len(other.values) != len((first := variables[0]).values):
            raise RegressError(
                f"{first.label} and {other.label} have unequal lengths: "
                f"{len(first.values):,} and {len(other.values):,}"
            )


def complete(variables: Sequence[Variable]) -> tuple[list[Variable], str]:
    """The variables in the rows where none is missing, and the count of those in words."""
    n, missing = len(variables[0].values), set[int]()
    for each in variables:
        gaps = [i for i, x in enumerate(each.values) if x != x]
        if len(gaps) == n:
            lack = "is missing in every row" if n else "has no values"
            raise RegressError(f"there is nothing to plot: {each.label} {lack}")
        missing.update(gaps)
    if not (rows := [i for i in range(n) if i not in missing] if missing else range(n)):
        labels = " and ".join(each.label for each in variables)
        raise RegressError(f"there is nothing to plot: no row has a value for each of {labels}")
    return [each.take(rows) for each in variables], rows_in_words(len(rows), len(missing))
