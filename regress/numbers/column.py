"""Exact columns of numbers.

The measurements 1.5, 0.25 and 3 are 150, 25 and 300 hundredths. Held that way, as integers and a
unit, columns can be added and multiplied with no rounding at all, because Python's integers never
overflow. Every sum of squares in the library is a dot product of two such columns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from operator import add, mul, neg, sub

from regress.numbers.exact import Number, floats_to_integers, quotients, to_integers
from regress.numbers.products import sumprod

WHOLE = Fraction(1)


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
    def of_floats(values: Sequence[float], decimals: int | None = None) -> Column:
        """The column of these finite floats."""
        integers, denominator = floats_to_integers(values, decimals)
        return Column(integers, Fraction(1, denominator))

    def floats(self) -> list[float]:
        """Each number, rounded to the nearest float."""
        top, bottom = self.unit.as_integer_ratio()
        return quotients(list(_times(self.integers, top)), bottom)

    def take(self, rows: Iterable[int]) -> Column:
        """The column of the numbers at these positions."""
        return Column(list(map(self.integers.__getitem__, rows)), self.unit)

    def bits(self) -> int:
        """The length of the longest integer needed to write the column down."""
        largest = max(map(abs, self.integers), default=0)
        return max(largest * self.unit.numerator, self.unit.denominator).bit_length()

    def __len__(self) -> int:
        return len(self.integers)

    def __getitem__(self, i: int) -> Fraction:
        return Fraction(self.integers[i] * self.unit.numerator, self.unit.denominator)

    def _plus(self, other: Column | Fraction | int, sign: Callable[[int, int], int]) -> Column:
        """The sum or the difference, in the largest unit of which both units are multiples."""
        if isinstance(other, Column):
            theirs, unit = other.integers, other.unit
        else:
            theirs, unit = [other.numerator] * len(self), Fraction(1, other.denominator)
        a, b = (self.unit / unit).as_integer_ratio()
        integers = list(map(sign, _times(self.integers, a), _times(theirs, b)))
        return Column(integers, self.unit if a == 1 else unit if b == 1 else self.unit / a)

    def __add__(self, other: Column | Fraction | int) -> Column:
        return self._plus(other, add)

    def __sub__(self, other: Column | Fraction | int) -> Column:
        return self._plus(other, sub)

    def __neg__(self) -> Column:
        return Column(list(map(neg, self.integers)), self.unit)

    def __abs__(self) -> Column:
        return Column(list(map(abs, self.integers)), self.unit)

    def __mul__(self, other: Column | Fraction | int) -> Column:
        if isinstance(other, Column):
            return Column(list(map(mul, self.integers, other.integers)), self.unit * other.unit)
        if other > 0:
            return Column(self.integers, self.unit * other)
        return -self * -other if other else Column([0] * len(self))

    def __pow__(self, k: int) -> Column:
        return Column(list(map(pow, self.integers, repeat(k))), self.unit**k)


def _times(integers: Iterable[int], k: int) -> Iterable[int]:
    return integers if k == 1 else map(mul, integers, repeat(k))


def in_one_unit(columns: Sequence[Column]) -> tuple[list[Iterable[int]], Fraction]:
    """The integers of each column in a unit that they can share, and that unit."""
    units = Column.of([x.unit for x in columns])
    return [_times(x.integers, k) for x, k in zip(columns, units.integers)], units.unit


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
    return sumprod(x.integers, y.integers) * x.unit * y.unit
