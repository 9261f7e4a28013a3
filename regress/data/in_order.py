"""A column in increasing order, for formulas that read few of its numbers.

Floats are in the same order as the numbers that they print as. So they are sorted as they are, and
only those that a formula reads are made exact.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from regress.algebra.vector import Vector
from regress.numbers.exact import to_fraction


def in_same_order(x: Vector) -> Sequence[float]:
    """Numbers that compare and tie as the exact elements do, if none is a gap."""
    return x.floats if x.from_floats else x.column.integers


def in_order(x: Vector) -> Any:
    """The exact elements from the least to the greatest, as a list to read. None may be a gap.

    >>> in_order(Vector([0.3, 0.1, 0.2]))[1]
    Fraction(1, 5)
    """
    exact = to_fraction if x.from_floats else x.column.unit.__mul__
    return _OnDemand(sorted(in_same_order(x)), exact)


class _OnDemand:
    def __init__(self, keys: list[float], exact: Callable[[Any], Any]) -> None:
        self.keys, self.exact = keys, exact

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, i: int | slice) -> Any:
        if isinstance(i, slice):
            return _OnDemand(self.keys[i], self.exact)
        return self.exact(self.keys[i])
