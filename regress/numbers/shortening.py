"""Data that a formula derives, such as `scale(x)` and `poly(x, k)`, when exact would be too long.

They keep 120 digits, and from then on count as data. Each number also keeps the remainder of its
exact value, so what is truly zero is still found to be.
"""

from fractions import Fraction

from regress.numbers.bounded import Bounded
from regress.numbers.column import Column
from regress.numbers.elementary import sqrt
from regress.numbers.exact import MAX_BITS, to_decimal
from regress.numbers.precision import TooFewDigits, precision
from regress.numbers.remainder import PRIME, remainder_of

KEPT_DIGITS = 120
KEPT_BITS = KEPT_DIGITS * 10 // 3 + PRIME.bit_length()
"""The last of these are spent on the remainder."""
USUAL_BITS = 90
"""Floats of 17 digits over ten orders of magnitude, as integers."""


def root(x: Fraction) -> Fraction:
    """√x: exact if it is a short fraction.

    >>> root(Fraction(4, 9))
    Fraction(2, 3)
    """
    top, bottom = x.as_integer_ratio()
    whole = precision(KEPT_DIGITS + 2, False).run(lambda: sqrt(to_decimal(top * bottom)))
    return Fraction(whole) / bottom


def kept_bits(source: Column, degree: int) -> int:
    """How many binary places to keep of a polynomial in the source, whose values are about 1.

    A source that spans more than a float's digits can make entries, and differences of them, that
    many times smaller for each degree. Those digits are kept too.
    """
    span = max(map(abs, source.integers), default=0).bit_length() - USUAL_BITS
    return min(KEPT_BITS + 2 * degree * max(0, span), MAX_BITS // 2 - USUAL_BITS)


def coarser(x: Column, kept: int) -> Column:
    """The numbers to so many binary places, of which the last go to keep their remainders.

    The new unit has the remainder of the old, so each integer must keep its own. It becomes the
    nearest one that does. So a true zero is 0 again, even if it came with a small error.
    """
    excess = x.unit.denominator.bit_length() - x.unit.numerator.bit_length() - kept
    if excess <= 0:
        return x
    step, half = Fraction(1, 4**kept), PRIME // 2
    unit = _with_remainder(remainder_of(x.unit) or 0, x.unit * 2**excess // step * step, step)
    return Column([(low := (n >> excess) - half) + (n - low) % PRIME for n in x.integers], unit)


def as_fraction(x: Bounded) -> Fraction:
    """A fraction that has the remainder of x, and is within the bound of its value."""
    if x.remainder is None:
        raise TooFewDigits
    step = Fraction(10) ** (x.error.adjusted() - len(str(PRIME)))
    return _with_remainder(x.remainder, Fraction(x.value), step)


def _with_remainder(remainder: int, x: Fraction, step: Fraction) -> Fraction:
    """x, raised by as many steps as give it this remainder: fewer than the prime."""
    return x + (remainder_of((remainder - x) / step) or 0) * step
