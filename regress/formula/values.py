"""The kinds of value that an expression can have, and asking for one of a certain kind."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from regress.algebra.vector import Vector
from regress.data.dates import Dates
from regress.data.factor import Factor
from regress.data.table import Table
from regress.errors import RegressError
from regress.formula.deparse import deparse
from regress.formula.syntax import MISSING_WORDS, Node
from regress.numbers.exact import Number

T = TypeVar("T")

Basis = dict[str, Vector]
"""Several columns from one variable, by the endings of their names."""
Value = Vector | Factor | Basis | Number | str | tuple[Any, ...]


class Values(ABC):
    """A table, and what a model learned from the data it was fitted to: means, scales and bases."""

    def __init__(self, table: Table, learned: dict[str, Any] | None = None) -> None:
        self.table = table
        self.is_new = learned is not None
        self.learned = dict(learned or {})
        self.chosen_missing: dict[Node, set[int]] = {}
        """For each call of `ifelse` that has been worked out, the rows in which it chose an NA."""

    def made_missing(self, node: Node) -> set[int]:
        """The rows in which a tree, once worked out, has met an NA that is written in it."""
        if node.kind == "missing":
            return set(range(len(self.table)))
        if node in self.chosen_missing:
            return self.chosen_missing[node]
        return set[int]().union(*map(self.made_missing, node.parts))

    def learn(self, node: Node, from_data: Callable[[], T]) -> T:
        """What this call found in the fitted data."""
        if (label := deparse(node)) not in self.learned:
            self.learned[label] = from_data()
        return self.learned[label]  # type: ignore[no-any-return]

    @abstractmethod
    def value(self, node: Node) -> Value:
        """The value of any tree."""

    def variable(self, node: Node) -> Value:
        """`value`, where a name that stands alone is a column, even if it is T or pi."""
        value = self._column(node.value) if node.kind == "name" else self.value(node)
        return value.days if isinstance(value, Dates) else value

    def as_written(self, node: Node) -> Value:
        """`value`, where a column comes as it stands, even if it is unfit for calculation."""
        return self.table[node.value] if node.kind == "name" else self.value(node)

    def _column(self, name: str) -> Vector | Factor:
        if name in MISSING_WORDS and name not in self.table:
            raise RegressError(f"{name} can only be a value of ifelse; to test for it, use is.na")
        return (
            column if isinstance(column := self.table[name], Dates) else self.table.variable(name)
        )

    def numbers(self, node: Node) -> Vector | Number:
        """The value of a tree that must be numeric."""
        return self.numeric(self.value(node), node)

    def numeric(self, value: Value, node: Node) -> Vector | Number:
        """The value as it is, or an error that says why it is not numbers."""
        if isinstance(value, Vector | Number):
            return value
        if isinstance(value, Dates):
            return value.days
        if isinstance(value, Factor):
            row, text = next(((i, x) for i, x in enumerate(value) if x is not None), (0, None))
            cause = f"text or a factor ({self.row_name(row)} is {text!r})"
        else:
            cause = "text" if isinstance(value, str) else "several values or columns"
        raise RegressError(f"{deparse(node)} must be numbers, but it is {cause}")

    def column(self, node: Node, alone: bool = False) -> Vector:
        """The value of a tree that must have a number for each row."""
        value = self.numeric(self.variable(node) if alone else self.value(node), node)
        return value if isinstance(value, Vector) else Vector([value] * len(self.table))

    def row_name(self, row: int) -> str:
        """A row, as a message calls it."""
        label = self.table.labels[row]
        return f"row {label}" if label.isdigit() else f"row {row + 1} ({label})"


def elementwise(rule: Callable[..., Vector], *values: Vector | Number) -> Vector | Number:
    """A rule for vectors, applied to vectors, single numbers or both."""
    if any(isinstance(value, Vector) for value in values):
        return rule(*values)
    result = rule(*(Vector([value]) for value in values))
    return result[0] if result.logical else result.numbers()[0]
