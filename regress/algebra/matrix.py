"""A matrix: a table of numbers, with names for its rows and columns if you like."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from regress.algebra.labels import checked_labels, position, positions, take_labels
from regress.algebra.vector import Labels, Vector
from regress.frozen import Frozen

M = TypeVar("M", bound="Matrix")


class Matrix(Frozen):
    """Numbers in rows and columns."""

    columns: Sequence[Vector]
    row_labels: Labels
    col_labels: Labels

    def __init__(self, rows: Iterable[Any], row_names: Any = None, col_names: Any = None) -> None:
        rows = list(rows)
        columns = tuple(map(Vector, zip(*rows)))
        super().__init__(
            columns=columns,
            row_labels=checked_labels(row_names, len(rows)),
            col_labels=checked_labels(col_names, len(columns)),
        )

    @classmethod
    def of_columns(
        cls: type[M], columns: Sequence[Vector], row_labels: Labels, col_labels: Labels, **more: Any
    ) -> M:
        """The matrix of these columns, neither checked nor copied."""
        matrix = cls.__new__(cls)
        vars(matrix).update(columns=columns, row_labels=row_labels, col_labels=col_labels, **more)
        return matrix

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0] if self.columns else self.row_labels or ()), len(self.columns)

    @property
    def row_names(self) -> tuple[str, ...] | None:
        return None if self.row_labels is None else tuple(self.row_labels)

    @property
    def col_names(self) -> tuple[str, ...] | None:
        return None if self.col_labels is None else tuple(self.col_labels)

    @property
    def T(self) -> Matrix:
        rows = list(map(Vector, zip(*(column.numbers() for column in self.columns))))
        return Matrix.of_columns(rows, self.col_labels, self.row_labels)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return (Vector(row, self.col_labels) for row in self.T.columns)

    def __getitem__(self, key: Any) -> Any:
        i, j = key if isinstance(key, tuple) else (key, slice(None))
        n, p = self.shape
        if isinstance(j, str | int):
            column = self.columns[position(j, self.col_labels, p, "column")]
            return Vector(column, self.row_labels)[i]
        if isinstance(i, str | int):
            return self.T[j, i]
        rows, cols = (
            positions(i, self.row_labels, n, "row"),
            positions(j, self.col_labels, p, "column"),
        )
        return Matrix.of_columns(
            [self.columns[k].take(rows) for k in cols],
            take_labels(self.row_labels, rows),
            take_labels(self.col_labels, cols),
        )

    def to_list(self) -> list[list[float]]:
        return list(map(list, zip(*self.columns)))

    def to_dict(self) -> dict[str, dict[str, float]]:
        names = self.row_labels or map(str, range(1, len(self) + 1))
        return {name: row.to_dict() for name, row in zip(names, self)}

    def __repr__(self) -> str:
        from regress.printing.arrays import matrix_text

        return matrix_text(list(map(list, self.columns)), self.row_labels, self.col_labels)
