"""A table: named columns of equal length, like R's data frame."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from regress.algebra.labels import RowNumbers, checked_labels, take_labels
from regress.algebra.vector import Vector
from regress.data.columns import converted, snapshot
from regress.data.factor import Factor, factor
from regress.errors import RegressError, unknown
from regress.frozen import Frozen


class Table(Frozen):
    name: str | None
    names: tuple[str, ...]
    labels: Sequence[str]
    _columns: dict[str, Any]

    def __init__(
        self, data: Any, name: str | None = None, row_names: Iterable[object] | None = None
    ) -> None:
        if isinstance(data, Table):
            data, row_names = data._columns, row_names or data.labels
        if not isinstance(data, Mapping):
            data = {key: [row[key] for row in data] for key in data[0]}
        columns = {key: snapshot(values, key) for key, values in data.items()}
        sizes = set(map(len, columns.values()))
        if len(sizes) > 1:
            raise RegressError("the columns have unequal lengths")
        size = max(sizes, default=0)
        labels = checked_labels(row_names, size) or RowNumbers(range(size))
        super().__init__(name=name, names=tuple(columns), labels=labels, _columns=columns)

    def __len__(self) -> int:
        return len(self.labels)

    def find(self, name: str) -> str | None:
        matches = [key for key in self.names if key.casefold() == name.casefold()]
        return name if name in self._columns else matches[0] if len(matches) == 1 else None

    def __getitem__(self, name: str) -> Vector | Factor:
        if (key := self.find(name)) is None:
            raise unknown("column", name, self.names)
        column = self._columns[key] = converted(self._columns[key])
        return column

    def variable(self, name: str) -> Vector | Factor:
        return self[name]

    def take(self, rows: Sequence[int]) -> Table:
        columns = {key: self[key].take(rows) for key in self.names}
        return Table(columns, row_names=take_labels(self.labels, rows))


def as_table(data: Any) -> Table:
    return data if isinstance(data, Table) else Table(data)


def head(data: Any, n: int = 6) -> Table:
    return as_table(data).take(range(len(as_table(data)))[:n])


def split(data: Any, by: str) -> dict[str, Table]:
    table = as_table(data)
    g = factor(table[by])
    return {level: table.take([i for i, x in enumerate(g) if x == level]) for level in g.levels}
