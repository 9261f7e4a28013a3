"""Many rows as one bounded number, so that a formula for a row works out all of them at once.

A batch is an exact column with one *doubt*, a relative bound for all its rows: with a doubt of
10⁻³⁰, the entry 5 stands for a true value within 5 × 10⁻³⁰ of 5. So every sign is certain, and a 0
is a true 0. The loops over the rows are inside `map`.

Rows travel together only while they behave alike. Where they would take different sides of an `if`,
or a few would cancel so many digits as to spoil the doubt of all, the batch raises `Parting`.
`by_row.py` then starts again on each part, and gives rows that fit no batch a bounded number each.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import nan
from operator import add, floordiv, gt, lshift, lt, mul, ne, not_, rshift, sub
from typing import Any

from regress.numbers.bounded import ZERO, Bounded, Operand, bounded
from regress.numbers.column import Column
from regress.numbers.fixed_point import ERROR, SPARE, WORD, fixed_point
from regress.numbers.precision import current

USUAL_DOUBT = Decimal("1e-20")
"""This much doubt leaves one float in some thousands unsettled. Rows that need more go apart."""
HARMLESS = 32
"""Yet those within this factor of the best row stay. Each sum in a formula can use it afresh, so a
larger one would soon leave every float of the batch unsettled."""
MOST_DOUBT = Decimal("1e-12")
"""A row that needs more never stays in a batch."""
SECOND_ORDER = Decimal("1.001")
"""Every doubt is raised by this factor, which covers its own rounding and products of doubts."""
WIDEST = 1000
"""Numbers beyond 10 to the ± this power would make the integers of all their batch too long."""
LARGEST_EXPONENT = 256
"""So would eˣ beyond this x, for a formula may multiply several such powers."""
UNIT_BITS = 88
"""The bits of the unit that `floats` uses: three of Python's 30-bit words, less a margin."""
FLOAT_BITS = 1000
"""Within 2 to the ± this power, a float neither overflows nor loses bits."""


class Parting(Exception):
    """The marked rows cannot go on with the others. With no marks, none can go on at all."""

    def __init__(self, marks: Iterable[object] = ()) -> None:
        self.marks = list(marks)


class Batch:
    """True values that each lie within doubt × |x| of the number x in `column`."""

    def __init__(self, column: Column, doubt: Decimal = ZERO) -> None:
        self.column, self.doubt = column, doubt * SECOND_ORDER
        self.integers, self.unit = column.integers, column.unit

    @staticmethod
    def within(column: Column, error: Decimal, doubt: Decimal = ZERO) -> Batch:
        """Numbers that are off by an absolute error, besides any doubt. A 0 is taken to be true.

        As a share, the error is largest in the smallest row. Rows that are too small go apart.
        """
        x, units = Batch(column), error / bounded(column.unit).value
        least, most = (1 << length - 1 for length in x._lengths)
        limit = _limit(doubt + units / most)
        if doubt + units / least > limit:
            short = math.ceil(2 * units / limit)
            raise Parting(0 < abs(n) < short for n in x.integers)
        x.doubt = (doubt + units / least) * SECOND_ORDER
        return x

    @cached_property
    def _lengths(self) -> tuple[int, int]:
        """The bits of the shortest integer that is not 0, and of the longest."""
        lengths = set(map(int.bit_length, self.integers)) - {0} or {1}
        return min(lengths), max(lengths)

    def __mul__(self, other: Batch | Operand) -> Any:
        """The doubts add up. A long product is cut short, as dfbetas rounds many multiples."""
        if not isinstance(other, Batch):
            b, doubt = _exact(other)
            column = (self if b >= 0 else -self).column * abs(b)  # which changes only the unit
            return Batch(column, self.doubt + doubt) if b else bounded(0)
        x = Batch(self.column * other.column, self.doubt + other.doubt)
        if x.doubt and (spare := x._lengths[0] - _bits() - 1) > WORD:
            return Batch(_shifted(x.column, -spare), x.doubt + _cut())
        return x

    def __truediv__(self, other: Batch | Operand) -> Batch:
        """The doubts add up here too. The tops are lengthened until each quotient has `_bits`."""
        if not isinstance(other, Batch):
            b, doubt = _exact(other)
            if not b:
                raise Parting
            return Batch(self.column * (1 / b), self.doubt + doubt)
        other._part_with_zeros()
        a = _shifted(self.column, _bits() + other._lengths[1] + 1 - self._lengths[0])
        quotients = Column(list(map(floordiv, a.integers, other.integers)), a.unit / other.unit)
        return Batch(quotients, self.doubt + other.doubt + _cut())

    def __add__(self, other: Batch | Operand) -> Batch:
        """The sum s = a + b is exact. With doubts α and β, its error is at most

            α |a| + β |b|  ≤  α |s| + (α + β) |b|

        which suits a single number b. For two batches, |a| and |b| are each at most
        |s| (1 + |⌊b / s⌋|), so the sum of the doubts grows by that factor in the worst row.
        """
        if not isinstance(other, Batch):
            c, doubt = _exact(other)
            if not c:
                return self
            total, error = self.column + c, (self.doubt + doubt) * abs(bounded(c).value)
            if error:
                Batch(total)._part_with_zeros()
            return Batch.within(total, error, self.doubt)
        p, q = (self.unit / other.unit).as_integer_ratio()
        a, b = (list(map(mul, x.integers, repeat(k))) for x, k in ((self, p), (other, q)))
        s = Batch(Column(list(map(add, a, b)), other.unit / q))
        if not (doubt := self.doubt + other.doubt):
            return s
        s._part_with_zeros()
        times = list(map(abs, map(floordiv, b, s.integers)))
        if max(times) > (most := int(_limit(doubt) / doubt)):
            raise Parting(map(gt, times, repeat(most)))
        return Batch(s.column, doubt * (max(times) + 1))

    def __neg__(self) -> Batch:
        return self._negated

    @cached_property
    def _negated(self) -> Batch:
        return Batch(-self.column, self.doubt)

    def __sub__(self, other: Batch | Operand) -> Batch:
        return self + (-other if isinstance(other, Batch | Bounded) else -_exact(other)[0])

    def __rsub__(self, other: Operand) -> Batch:
        return -self + other

    def __rtruediv__(self, other: Operand) -> Any:
        return Batch(Column([1] * len(self.integers))) / self * other

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, k: int) -> Any:
        return self if k == 1 else self * self ** (k - 1)

    def __abs__(self) -> Batch:
        return Batch(abs(self.column), self.doubt)

    def __bool__(self) -> bool:
        return _agreed(self.integers, ne)

    def __lt__(self, other: Batch | Operand) -> bool:
        return _agreed((self - other).integers, lt)

    def __gt__(self, other: Batch | Operand) -> bool:
        return _agreed((self - other).integers, gt)

    def __eq__(self, other: Any) -> bool:
        return not self - other

    def _part_with_zeros(self) -> None:
        if not all(self.integers):
            raise Parting(map(not_, self.integers))

    def sqrt(self) -> Batch:
        """A root halves the doubt. Those of the integers and of the unit are each cut short."""
        if self < 0:
            raise Parting
        x = _shifted(self.column, 2 * _bits() + 1 - self._lengths[0])
        top, bottom = x.unit.as_integer_ratio()
        k = max(0, _bits() + 1 - (top.bit_length() - bottom.bit_length()) // 2)
        unit = Fraction(math.isqrt((top << 2 * k) // bottom), 1 << k)
        return Batch(Column(list(map(math.isqrt, x.integers)), unit), self.doubt / 2 + 2 * _cut())

    def exp(self) -> Batch:
        """eˣ = 2ᵏ eʳ, where x = k ln 2 + r. Its doubt is the absolute error in x; |x| < size."""
        if abs(self) > LARGEST_EXPONENT:
            raise Parting
        fixed = fixed_point(_bits() + ERROR.bit_length())
        x = self.in_units(Fraction(1, fixed.one << SPARE))
        k, r = zip(*map(divmod, x, repeat(fixed.ln2)))
        least, size = min(k), max(-min(k), max(k) + 1)
        powers = _each(fixed.exp, list(map(rshift, r, repeat(SPARE))))
        integers = list(map(lshift, powers, map(sub, k, repeat(least))))
        unit = Fraction(2) ** least / fixed.one
        return Batch(Column(integers, unit), self.doubt * size + _cut())

    def ln(self) -> Batch:
        """Its absolute error is the doubt in x."""
        if not self > 0:
            raise Parting
        return _logarithms(self.column, _bits(), self.doubt, ZERO)

    def log1p(self) -> Batch:
        """For x > 0, ln(1 + x) ≥ x / (1 + x), so the doubt stays. A small x needs more bits."""
        if not self > 0:
            raise Parting
        zeros = int(1 / (self.unit * (1 << self._lengths[0] - 1))).bit_length()
        return _logarithms(self.column + 1, _bits() + zeros, ZERO, self.doubt)

    def ends(self) -> list[Decimal]:
        """A lower and an upper bound on the sizes of the numbers that are not 0, if any."""
        unit, (least, most) = bounded(self.unit).value, self._lengths
        return [unit * (1 << least) / 4, unit * (2 << most)] if any(self.integers) else []

    def in_units(self, unit: Fraction) -> list[int]:
        """How many whole times a unit goes into each number."""
        top, bottom = (self.unit / unit).as_integer_ratio()
        return list(map(floordiv, map(mul, self.integers, repeat(top)), repeat(bottom)))

    def floats(self) -> list[float]:
        """The float to which both ends of each bound round, or nan where they differ.

        The unit is k / 2^shift, to within 1 in k, and an integer's own float is quick to find.
        """
        top, bottom = self.unit.as_integer_ratio()
        shift = UNIT_BITS + bottom.bit_length() - top.bit_length()
        k = (top << max(0, shift)) // (bottom << max(0, -shift))
        margin = math.ceil(k * self.doubt) + 1
        low, high, ns = k - margin, k + margin, self.integers
        if abs(shift) <= FLOAT_BITS:
            s = math.ldexp(1.0, -shift)
            with suppress(OverflowError):
                return [x * s if (x := float(n * low)) == float(n * high) else nan for n in ns]
        ends = (Column(ns, end / Fraction(2) ** shift).floats() for end in (low, high))
        return [a if a == b else nan for a, b in zip(*ends)]


def _limit(best: Decimal) -> Decimal:
    """The most doubt that a row may bring to a batch, whose best row has this much."""
    return min(max(USUAL_DOUBT, HARMLESS * best), MOST_DOUBT)


def _bits() -> int:
    """The bits kept of a quotient, root, power or logarithm: four fifths of those in use."""
    return current().digits * 8 // 3


def _cut() -> Decimal:
    """The doubt from missing up to two units of an integer that is at least 2^bits."""
    return 2 / Decimal(1 << _bits())


def _exact(x: Operand) -> tuple[Fraction, Decimal]:
    """One number for all the rows, and its doubt."""
    if isinstance(x, int | Fraction):
        return Fraction(x), ZERO
    value, error = bounded(x).value, bounded(x).error
    if not value.is_finite() or error > MOST_DOUBT * abs(value) or abs(value.adjusted()) > WIDEST:
        raise Parting
    return Fraction(value), error and error / abs(value)


def _shifted(x: Column, bits: int) -> Column:
    """The same numbers, with integers that are so many bits longer, or cut short."""
    integers = map(lshift if bits > 0 else rshift, x.integers, repeat(abs(bits)))
    return Column(list(integers), x.unit / Fraction(2) ** bits)


def _logarithms(x: Column, bits: int, error: Decimal, doubt: Decimal) -> Batch:
    """ln x to so many binary places, with the absolute error or the doubt that it inherits."""
    fixed = fixed_point(bits + ERROR.bit_length())
    unit = fixed.ln(x.unit.numerator) - fixed.ln(x.unit.denominator)
    logs = Column(list(map(add, _each(fixed.ln, x.integers), repeat(unit))), Fraction(1, fixed.one))
    Batch(logs)._part_with_zeros()
    return Batch.within(logs, error + Decimal(ERROR) / fixed.one, doubt)


def _each(function: Callable[[int], int], integers: Sequence[int]) -> Iterable[int]:
    """A slow function, worked out once for integers that are equal."""
    distinct = set(integers)
    return map(dict(zip(distinct, map(function, distinct))).__getitem__, integers)


def _agreed(integers: Sequence[int], relation: Callable[[int, int], bool]) -> bool:
    """How the integers compare with 0, if they all compare alike."""
    marks = list(map(relation, integers, repeat(0)))
    if (not marks[0]) in marks:
        raise Parting(marks)
    return marks[0]
