"""The orthogonal polynomials of `poly(x, k)`, and the values of any polynomial in a column.

Each is a polynomial in x, divided by a square root. A model keeps them, so that new data go through
the same ones. Exact coefficients are as long as the square of the degree, so long ones are cut
short, and keep their remainders. For long columns, see `algebra/curves.py`.
"""

from __future__ import annotations

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from regress.algebra.curves import Curve, CurveColumn, power_sums
from regress.mathematics.design import orthogonal_polynomials, polynomial
from regress.numbers.bounded import bounded
from regress.numbers.column import Column
from regress.numbers.exact import MAX_BITS
from regress.numbers.precision import TooFewDigits, precision
from regress.numbers.shortening import KEPT_DIGITS, as_fraction, coarser, root

GUARD_BITS = 8
"""The errors of a polynomial's few dozen terms add up to less than so many bits more than one."""
BITS_A_DIGIT = 20
"""Fractions are as quick as bounded numbers while they have so many bits for a digit of those."""


class Polynomial(NamedTuple):
    """(c₀ + c₁x + c₂x² + …) / divisor."""

    c: list[Fraction]
    divisor: Fraction

    def for_integers(self, unit: Fraction) -> Column:
        """Its coefficients as a polynomial in n, where x = n × unit."""
        terms = [c * unit**j for j, c in enumerate(self.c)]
        common = math.lcm(*(c.denominator for c in terms))
        integers = [c.numerator * (common // c.denominator) for c in terms]
        return Column(integers, 1 / self.divisor / common)

    def at(self, x: Column, kept: int | None = None) -> Column:
        """Its exact values, or with `kept`, its values to so many binary places."""
        c = self.for_integers(x.unit)
        if kept is not None:
            c = coarser(c, guarded(kept, x, len(c) - 1))
        values: Column = polynomial(list(c.integers), Column(x.integers)) * c.unit
        return values if kept is None else coarser(values, kept)

    def curve(self, x: Column, kept: int) -> Column:
        """The same values, as a curve that is written out only if its rows are read."""
        c = coarser(self.for_integers(x.unit), guarded(kept, x, len(self.c) - 1))
        values = CurveColumn(Curve(c.integers, x.integers, [1] * len(x)), c.unit)
        return values if values.bits() <= MAX_BITS else coarser(values, kept)


def guarded(kept: int, x: Column, degree: int) -> int:
    """The binary places that coefficients need, as each power of x magnifies their errors."""
    return kept + GUARD_BITS + degree * max(map(abs, x.integers), default=0).bit_length()


def orthonormal(x: Column, degree: int, kept: int | None = None) -> list[Polynomial]:
    """The orthogonal polynomials of these x, each of length 1.

    They are exact. With `kept`, any that would be long may only be good to so many binary places.

    So the low degrees are found in fractions, for as long as those stay `short`. The rest come from
    bounded numbers, with more digits at each try, until fractions would be as quick.
    """
    sums = [s * x.unit**m for m, s in enumerate(power_sums(x.integers, 2 * degree + 1))]
    if kept is None:
        return _exact(sums, degree)
    short = _exact(sums, 1)
    while len(short) < degree and 1 / short[-1].for_integers(x.unit).unit < 2**kept:
        short = _exact(sums, min(2 * len(short), degree))
    digits = 2 * KEPT_DIGITS
    while len(short) < degree and digits * BITS_A_DIGIT < degree**2 * x.bits():
        with suppress(TooFewDigits):
            rounded = precision(digits, again=True).run(partial(_rounded, sums, x, kept))
            return short + rounded[len(short) :]
        digits *= 2
    return short if len(short) == degree else _exact(sums, degree)


def _exact(sums: list[Fraction], degree: int) -> list[Polynomial]:
    return [Polynomial(c, root(square)) for c, square in orthogonal_polynomials(sums, degree)]


def _rounded(sums: list[Fraction], x: Column, kept: int) -> list[Polynomial]:
    """The same from bounded numbers, if their digits are enough.

    Each fraction is within twice the bound of the true coefficient. So where no |x| passes
    `largest`, a value is `off` by at most 2 Σ errorⱼ largestʲ / ‖P‖. No value passes 1, so the
    error in the divisor adds less than the relative error of its square.
    """
    largest, polynomials = bounded(max(map(abs, x.integers)) * x.unit).value, []
    for P, square in orthogonal_polynomials(list(map(bounded, sums)), len(sums) // 2):
        c, length = list(map(bounded, P)), square.settled().sqrt()
        off = 2 * polynomial([c_j.error for c_j in c], largest) / length
        if (off + square.error / square.value) * 2**kept > 1:
            raise TooFewDigits
        polynomials.append(Polynomial(list(map(as_fraction, c)), root(Fraction(square.value))))
    return polynomials
