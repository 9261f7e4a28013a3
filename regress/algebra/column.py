"""Exact columns of numbers.

The measurements 1.5, 0.25 and 3 are 150, 25 and 300 hundredths. Held that way, as integers and a
unit, columns can be added and multiplied with no rounding at all, because Python's integers never
overflow. Every sum of squares in the library is a dot product of two such columns.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from operator import add, mul
from typing import TypeVar

from regress.exact import Number, floats_to_integers, quotients, to_integers

N = TypeVar("N")

WHOLE = Fraction(1)

if sys.version_info >= (3, 12):
    _sumprod = math.sumprod
else:

    def _sumprod(u, v):  # type: ignore[no-untyped-def]
        return sum(map(mul, u, v))


def dot(u: Iterable[N], v: Iterable[N]) -> N:
    """The dot product of two equally long lists of numbers.

        u · v = Σ uᵢ vᵢ

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    return _sumprod(u, v)  # type: ignore[no-untyped-call, no-any-return, arg-type, return-value, unused-ignore]


class Column:
    """The exact numbers integers[i] × unit, with a positive unit. Never changed once made.

    >>> x = Column.of([1.5, 0.25, 3])
    >>> (x * x - 1).floats()
    [1.25, -0.9375, 8.0]
    """

    __slots__ = ("integers", "unit")

    def __init__(self, integers: Sequence[int], unit: Fraction = WHOLE) -> None:
        self.integers = integers
        self.unit = unit

    @staticmethod
    def of(values: Sequence[Number]) -> Column:
        """The column of these finite numbers."""
        integers, denominator = to_integers(values)
        return Column(integers, Fraction(1, denominator))

    @staticmethod
    def of_floats(values: Sequence[float]) -> Column:
        """The column of these finite floats."""
        integers, denominator = floats_to_integers(values)
        return Column(integers, Fraction(1, denominator))

    def floats(self) -> list[float]:
        """Each number, rounded to the nearest float."""
        return quotients(_times(self.integers, self.unit.numerator), self.unit.denominator)

    def take(self, rows: Iterable[int]) -> Column:
        """The column of the numbers at these positions."""
        return Column(list(map(self.integers.__getitem__, rows)), self.unit)

    def bits(self) -> int:
        """The length of the longest integer needed to write the column down."""
        largest = max(max(self.integers, default=0), -min(self.integers, default=0))
        return max(largest * self.unit.numerator, self.unit.denominator).bit_length()

    def __len__(self) -> int:
        return len(self.integers)

    def __getitem__(self, i: int) -> Fraction:
        return self.integers[i] * self.unit

    def __add__(self, other: Column | Fraction | int) -> Column:
        if not isinstance(other, Column):
            other = Column([other.numerator] * len(self), Fraction(1, other.denominator))
        ratio = self.unit / other.unit  # a/b, so that both units are multiples of self.unit/a
        mine = _times(self.integers, ratio.numerator)
        theirs = _times(other.integers, ratio.denominator)
        return Column(list(map(add, mine, theirs)), self.unit / ratio.numerator)

    def __neg__(self) -> Column:
        return Column(_times(self.integers, -1), self.unit)

    def __abs__(self) -> Column:
        return Column(list(map(abs, self.integers)), self.unit)

    def __sub__(self, other: Column | Fraction | int) -> Column:
        return self + -other

    def __mul__(self, other: Column | Fraction | int) -> Column:
        if isinstance(other, Column):
            return Column(list(map(mul, self.integers, other.integers)), self.unit * other.unit)
        sign = (other > 0) - (other < 0)
        return Column(_times(self.integers, sign), self.unit * (sign * other or 1))

    def __pow__(self, k: int) -> Column:
        return Column(list(map(pow, self.integers, repeat(k))), self.unit**k)


def _times(integers: Sequence[int], k: int) -> Sequence[int]:
    return integers if k == 1 else list(map(mul, integers, repeat(k)))


def total(x: Column) -> Fraction:
    """Σ xᵢ, exactly.

    >>> total(Column.of([0.1, 0.2]))
    Fraction(3, 10)
    """
    return sum(x.integers) * x.unit


def sum_of_products(x: Column, y: Column) -> Fraction:
    """Σ xᵢ yᵢ, exactly.

    >>> sum_of_products(Column.of([0.1, 0.2]), Column.of([3, 4]))
    Fraction(11, 10)
    """
    return dot(x.integers, y.integers) * x.unit * y.unit
