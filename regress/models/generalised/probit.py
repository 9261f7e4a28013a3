"""The probit link for many rows. Its series is summed at a few places, and a short strip added.

The places are 2r apart, so |η| = c + rs for a place c and some |s| ≤ 1. The normal curve there is
φ(c) g(s), where g′ = −(cr + r²s) g. The tail beyond |η| is that beyond c, less the strip between.
The strip's area and g are polynomials of s (`mathematics/strips.py`), which are summed in fixed
point. Each term adds an error of two bits, and the strip is under a sixth of the tail. So with the
`SPARE_BITS`, the link keeps the two thirds of its digits that `probit_link` does.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from regress.mathematics import families
from regress.mathematics.families import Family, Point, probit_link
from regress.mathematics.strips import strip_series
from regress.numbers.elementary import ONE, Real, remembered
from regress.numbers.fixed_point import polynomial
from regress.numbers.precision import FIRST_DIGITS, current, precision

T = TypeVar("T")

REACH, FARTHEST = 6, 8
"""r is 2⁻⁶. Beyond the farthest η, the link's own fraction is quick."""
SPARE_BITS = 12
"""Enough for the errors of a thousand terms."""


def with_spare_digits(family: Family, compute: Callable[[], T]) -> T:
    """compute(), allowing for the third of its digits that the probit link can lose."""
    digits = current().digits * 3 // 2 + 5
    return precision(digits, False).run(compute) if family is PROBIT else compute()


def by_strip(eta: Real) -> Point:
    """`probit_link`, four times as quickly."""
    if type(eta) is not Decimal or not abs(eta) < FARTHEST:
        return probit_link(eta)
    k = round(distance := abs(eta) * 2 ** (REACH - 1))
    bits, one, tail, unit, areas, heights = _strip(k)
    s = int((distance - k) * 2 * one)
    less = tail - (polynomial(areas, s, bits) * s >> bits + REACH) * unit
    slope = polynomial(heights, s, bits) * unit
    return (1 - less, less, slope) if eta > 0 else (less, 1 - less, slope)


@remembered
def _strip(k: int) -> tuple[int, Decimal, Decimal, Decimal, list[int], list[int]]:
    """At c = 2kr: the bits of fixed point, 2^bits, the tail, φ(c) / 2^bits, and the polynomials."""
    bits = max(current().digits * 2 // 3, FIRST_DIGITS) * 10 // 3 + SPARE_BITS
    r, one = ONE / 2**REACH, Decimal(1 << bits)
    _, tail, height = probit_link(2 * k * r)
    series = strip_series(0, 0, -2 * k * r * r, -r * r)
    heights = [int(n * c * one) for n, c in enumerate(series, start=1)]
    while not heights[-1]:
        heights.pop()
    areas = [c // n for n, c in enumerate(heights, start=1)]
    return bits, one, tail, height / one, areas[::-1], heights[::-1]


PROBIT = families.PROBIT._replace(link=by_strip)
