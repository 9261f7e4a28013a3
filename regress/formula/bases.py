"""Columns learned from the data: `scale(x)`, and the orthogonal polynomials of `poly(x, k)`.

Both are polynomials in x, divided by a square root. The polynomial is exact, and the root only
changes the column's unit. A model keeps both, so that new data go through the same ones.
"""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from regress.algebra.column import Column, dot, total

KEPT_BITS = 400
"""A square root keeps this many bits (120 digits). So does a polynomial whose exact values are
longer, as they soon are: their length grows as the square of the degree."""


class Polynomial(NamedTuple):
    """(c₀ + c₁x + c₂x² + …) / divisor."""

    c: list[Fraction]
    divisor: Fraction

    def at(self, x: Column) -> Column:
        """Its exact values, by Horner's rule: c₀ + x(c₁ + x(c₂ + …))."""
        common = math.lcm(*(c.denominator for c in self.c))
        values = Column([0] * len(x))
        for c in reversed(self.c):
            values = values * x + c * common
        return values * (1 / (common * self.divisor))


def orthogonal_polynomials(x: Column, degree: int) -> list[Polynomial]:
    """P₁ … Pₖ: of degrees 1 to k, of length 1 on these x, and perpendicular to each other and to 1.

    Multiply the last one by x, and take away its parts along the last two. It is already
    perpendicular to all before those:

        Pₖ₊₁ = (x − aₖ) Pₖ − (‖Pₖ‖² / ‖Pₖ₋₁‖²) Pₖ₋₁,    aₖ = (xPₖ · Pₖ) / ‖Pₖ‖²

    Pₖ is perpendicular to all lower powers, so ‖Pₖ‖² = Pₖ · xᵏ, which needs only the sums Σ xᵐ.

    >>> x = Column.of([1, 2, 3])
    >>> [P.c for P in orthogonal_polynomials(x, 2)] == [[-2, 1], [Fraction(10, 3), -4, 1]]
    True
    """
    sums = [total(x**m) for m in range(2 * degree + 1)]
    polynomials = []
    before, P = [Fraction(0)], [Fraction(1)]
    square_before = square = sums[0]
    for k in range(degree):
        xP = [Fraction(0), *P]
        a = dot(P, sums[k + 1 : 2 * k + 2]) / square + xP[k]
        b = square / square_before
        before, P = P, [u - a * v - b * w for u, v, w in zip_longest(xP, P, before, fillvalue=0)]
        square_before, square = square, dot(P, sums[k + 1 : 2 * k + 3])
        polynomials.append(Polynomial(P, root(square)))
    return polynomials


def root(x: Fraction) -> Fraction:
    """√x: exact if it is a fraction, and otherwise good to KEPT_BITS.

    >>> root(Fraction(4, 9))
    Fraction(2, 3)
    """
    exact = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
    if exact**2 == x:
        return exact
    step = Fraction(2) ** ((x.numerator.bit_length() - x.denominator.bit_length()) // 2 - KEPT_BITS)
    return math.isqrt(int(x / step**2)) * step
