"""From what a user passes to the columns that the formulas take, or to a clear error."""

import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, Literal, Protocol

from regress.algebra.matrix import Matrix
from regress.algebra.pairing import check_paired
from regress.algebra.vector import Labels, Vector
from regress.data.columns import is_table as is_table
from regress.data.factor import as_numbers
from regress.data.table import as_table
from regress.errors import RegressError, flag as flag
from regress.numbers.exact import finite as finite

Use = Literal["everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"]
"""What a missing value does to a covariance or a correlation."""


class HasColumns(Protocol):
    """A matrix, or a frame of another library."""

    @property
    def columns(self) -> Any: ...


Tabular = HasColumns | Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]]
"""What `is_table` accepts, as far as a type can say."""


def measurements(values: Any, what: str) -> Vector:
    """At least one number. Some may be missing, but none infinite."""
    if isinstance(values, Matrix):  # which, as in R, stands for all its elements
        x = Vector([number for column in values.columns for number in column.numbers()])
    elif is_table(values):
        raise RegressError(f"{what} must be one column of numbers, not a table: choose a column")
    else:
        x = Vector(values) if isinstance(values, Mapping) else as_numbers(values, what)
    if not len(x):
        raise RegressError(f"{what} has no values")
    for row, gap in x.gaps.items():
        if math.isinf(gap):
            raise RegressError(f"{what} must be finite, but row {row + 1} is {gap}")
    return x


def columns_of(values: Any, what: str) -> tuple[list[Vector], Labels]:
    """The columns of a matrix or a table, and their names. A lone column has no name."""
    if not is_table(values):
        return [measurements(values, what)], None
    if hasattr(values, "tolist"):  # an array of two dimensions
        values = Matrix(values)
    columns: Sequence[Any]
    if isinstance(values, Matrix):
        columns, names = values.columns, values.col_labels
    else:
        table = as_table(values)
        columns, names = list(map(table.variable, table.names)), table.names
    if not columns:
        raise RegressError(f"{what} has no columns")
    called = names or range(1, len(columns) + 1)
    return [measurements(x, f"column {name!r}") for x, name in zip(columns, called)], names


def same_rows(x: Any, y: Any, xs: Sized, ys: Sized) -> None:
    """Refuse two inputs, and a column of each, that cannot be paired row by row."""
    if len(xs) != len(ys):
        raise RegressError(f"x and y have unequal lengths: {len(xs):,} and {len(ys):,}")
    check_paired({"x": x, "y": y})


def complete(*columns: Vector) -> Sequence[Vector]:
    """The columns without the rows in which any of them is missing."""
    gaps = set[int]().union(*(x.gaps for x in columns))
    if not gaps:
        return columns
    rows = [row for row in range(len(columns[0])) if row not in gaps]
    return [x.take(rows) for x in columns]


def usable(values: Any, na_rm: bool, least: int = 1) -> Vector | None:
    """The numbers to describe, or None where R's answer is NA: one is missing, or too few left."""
    x = measurements(values, "x")
    if (not flag(na_rm, "na_rm") and x.gaps) or len(x) - len(x.gaps) < least:
        return None
    return complete(x)[0]
