"""From whatever holds a user's values to a Vector or a Factor."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from regress.algebra.vector import Vector
from regress.data.factor import Factor, label
from regress.errors import RegressError


def snapshot(values: Any, what: str) -> Any:
    if isinstance(values, Vector | Factor):
        return values
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise RegressError(f"{what} needs a sequence of values, not {values!r:.80}")
    return tuple(values)


def converted(values: Any) -> Vector | Factor:
    if isinstance(values, Vector | Factor):
        return values
    if any(isinstance(x, str) for x in values):
        return Factor.of_text(
            values, {x: label(x) for x in set(values) if x is not None and x == x}
        )
    return Vector(values)


def as_column(values: Any, what: str) -> Vector | Factor:
    return converted(snapshot(values, what))


def as_numbers(values: Any, what: str) -> Vector:
    column = as_column(values, what)
    if isinstance(column, Factor):
        raise RegressError(f"{what} must be numbers, but row 1 is {column[0]!r}")
    return column
