"""Roots, logarithms and exponentials of any kind of number, for the formulas to call.

A float gives a float, and so does a whole number or a fraction. A decimal gives a decimal that is
right to two units of its last digit. A bounded number gives a bounded one: an error in x moves the
result by at most that error times the function's steepest slope nearby.
"""

import math
import sys
from collections.abc import Callable
from decimal import MAX_EMAX, Decimal, getcontext, localcontext
from fractions import Fraction
from functools import lru_cache, wraps
from typing import Any, TypeAlias

from regress.numbers.batch import Batch
from regress.numbers.bounded import ZERO, Bounded
from regress.numbers.exact import UNROUNDED
from regress.numbers.fixed_point import SPARE, FixedPoint, arctangent, fixed_point
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.series import SeriesPrecision

Real: TypeAlias = Any
"""Any kind of number: a float, a fraction, a decimal, or one of the library's own."""

HALF, ONE = Decimal("0.5"), Decimal(1)
EXPONENT_DIGITS = len(str(MAX_EMAX))
"""The longest exponent that a decimal can have: 18 digits, or 9 on a 32-bit machine."""
GUARD_DIGITS = 3
"""Enough to cover the errors of fixed point."""
LARGEST_POWER = Decimal(10**6)
"""Up to this exponent, a power that matters cannot leave the range of a decimal."""
MOST_FACTORS = 5
"""Up to this many, multiplying a power out is quicker than logarithms."""


def sqrt(x: Real) -> Real:
    """√x.

    >>> sqrt(2.25), sqrt(Decimal("2.25"))
    (1.5, Decimal('1.5'))
    """
    if isinstance(x, Bounded):
        root = x.settled().sqrt()
        return _within(root, x.error / root) if root else Bounded(root, remainder=0)
    return x.sqrt() if isinstance(x, (Decimal, Batch)) else math.sqrt(x)


def ln(x: Real) -> Real:
    """The natural logarithm of x."""
    if isinstance(x, Bounded):
        if not x.error:
            return _within(ln(x.value), ZERO)
        return _within(ln(x.settled()), x.error / (x.value - x.error))
    if not isinstance(x, Decimal):
        return x.ln() if isinstance(x, Batch) else math.log(x)
    if not (x.is_finite() and x > ZERO):
        return x.ln()
    # ln x = ln n + e ln 10, where x = n · 10ᵉ. Near x = 1 the two cancel, and need more digits.
    digits, size = getcontext().prec, x.adjusted()
    if -1 <= size <= 0:
        excess = x - ONE
        if not excess or excess.adjusted() < -digits:
            return excess
        digits -= excess.adjusted()
    fixed, one = _fixed_point(digits)
    e = size - digits - GUARD_DIGITS
    return (fixed.ln(int(x.scaleb(-e, UNROUNDED))) + (e * fixed.ln10 >> SPARE)) / one


def log1p(x: Real) -> Real:
    """ln(1 + x), with all its digits even when x is tiny."""
    if isinstance(x, Bounded):
        return _within(log1p(x.value), 2 * x.error) if _is_small(x) else ln(1 + x)
    if not isinstance(x, Decimal):
        return x.log1p() if isinstance(x, Batch) else math.log1p(x)
    if x.adjusted() < -getcontext().prec:
        return +x
    return ln(UNROUNDED.add(ONE, x) if abs(x) < ONE else ONE + x)


def exp(x: Real) -> Real:
    """eˣ. Beyond the range of a decimal, which is far beyond a float's, it is 0 or infinite."""
    if isinstance(x, Bounded):
        power = exp(x.value)
        if not (power and power.is_finite()):
            return Bounded(exp(x.settled()))
        if x.error > 1:
            raise TooFewDigits
        return _within(power, 2 * x.error * power)
    if not isinstance(x, Decimal):
        return x.exp() if isinstance(x, Batch) else math.exp(x)
    if not (x and x.is_finite() and x.adjusted() < EXPONENT_DIGITS):
        return x.exp()
    fixed, one = _fixed_point(getcontext().prec)  # eˣ = 10ᵏ eʳ, where x = k ln 10 + r
    k, r = divmod(int(UNROUNDED.multiply(x, one)) << SPARE, fixed.ln10)
    return (fixed.exp(r >> SPARE) / one).scaleb(k)


def expm1(x: Real) -> Real:
    """eˣ − 1, with all its digits even when x is tiny."""
    if isinstance(x, Bounded):
        return _within(expm1(x.value), 2 * x.error) if _is_small(x) else exp(x) - 1
    if not isinstance(x, Decimal):
        return math.expm1(x)
    if x.adjusted() < -getcontext().prec:
        return +x
    with localcontext() as wider:
        wider.prec += max(0, -x.adjusted()) + GUARD_DIGITS
        power = exp(x)
    return power - 1


def power(x: Real, a: int | Fraction) -> Real:
    """xᵃ = exp(a ln x), for x > 0. The last digits of a raw decimal are as uncertain as a ln x."""
    if not isinstance(x, Bounded | Decimal):
        return math.pow(x, a)
    p, q = a.as_integer_ratio()
    if q > 2 or not 0 < abs(p) <= MOST_FACTORS:
        return exp(ln(x) * p / q)
    product = (sqrt(x) if q == 2 else x) ** abs(p)
    return product if p > 0 else 1 / product


def powers_over(x: Real, a: Real, y: Real, b: Real, log_c: Real) -> Real:
    """xᵃ yᵇ / c, given ln c. Any of the three may be out of a float's range where the whole is not.

    A decimal has room for them, and if 2a and 2b are whole, one root is three times quicker.
    """
    if isinstance(x, Decimal) and a + b < LARGEST_POWER:
        m, n = a + a, b + b
        if not (m % ONE or n % ONE):
            return (x**m * y**n).sqrt() / _known_exp(log_c)
    return exp(a * ln(x) + b * ln(y) - log_c)


def sin(x: Bounded, quarter_turns: int = 0) -> Bounded:
    """The sine of x, and of some quarter turns more. Its slope is at most 1.

    sin(k π/2 + r) is sin r, cos r, −sin r or −cos r, by the remainder of k / 4. A large x needs
    more places of π, and a small one more places of its sine.
    """
    if not x.value.is_finite():
        return x - x
    fixed, one = _fixed_point(getcontext().prec + abs(x.value.adjusted()))
    eighth = fixed.pi >> 2
    k, r = divmod(int(UNROUNDED.multiply(x.value, one)) + eighth, fixed.pi >> 1)
    k += quarter_turns
    size = fixed.cos(r - eighth) if k & 1 else fixed.sin(r - eighth)
    own = min(abs(x.value), ONE) * current().unit
    return _within((-size if k & 2 else size) / one, x.error + own)


def cos(x: Bounded) -> Bounded:
    """cos x = sin(x + π/2)."""
    return sin(x, quarter_turns=1)


def arctan(x: Real) -> Real:
    """The angle whose tangent is x, for x from 0 to well below 1. Its slope is at most 1."""
    if not isinstance(x, Bounded):
        return math.atan(x)
    fixed, one = _fixed_point(2 * getcontext().prec)  # each term of the series adds a rounding
    angle = arctangent(int(UNROUNDED.multiply(x.settled(), one)), fixed.one, fixed.bits)
    return _within(angle / one, x.error + current().unit)


def pi_like(x: Real) -> Real:
    """π, as the same kind of number as x."""
    if not isinstance(x, Bounded | Decimal):
        return math.pi
    fixed, one = _fixed_point(getcontext().prec)
    return _within(fixed.pi / one, ZERO) if isinstance(x, Bounded) else fixed.pi / one


def tolerance(x: Real) -> Real:
    """The relative size of a change too small to matter in a number like x. A series stops there.

    >>> tolerance(1.0)
    2.220446049250313e-16
    """
    if isinstance(x, Decimal):
        now = current(None)
        return now.tolerance if type(now) is SeriesPrecision else ONE.scaleb(2 - getcontext().prec)
    if isinstance(x, Bounded):
        raise TypeError("a bound would miss what a series leaves out, so give it raw decimals")
    return sys.float_info.epsilon


def spare_digits(x: Real) -> int:
    """How many digits a number like x can lose before the loss shows. A float has none."""
    now = current(None)
    return now.spare if type(now) is SeriesPrecision and isinstance(x, Decimal) else 0


def remembered(function: Callable[..., Real]) -> Callable[..., Real]:
    """The same function, worked out once for each precision, even if that has too few digits."""

    @lru_cache(maxsize=2**14, typed=True)
    def known(_: object, *numbers: Real) -> Real:
        try:
            return function(*numbers)
        except TooFewDigits:
            return TooFewDigits

    @wraps(function)
    def lookup(*numbers: Real, **named: Real) -> Real:
        if named or (now := current(None)) is None:
            return function(*numbers, **named)
        if (result := known(now, *numbers)) is TooFewDigits:
            raise TooFewDigits
        return result

    return lookup


_known_exp = remembered(exp)


def _is_small(x: Bounded) -> bool:
    """Whether x is certainly within ½ of 0, where ln(1 + x) and eˣ have slopes of at most 2."""
    return abs(x.value) + x.error < HALF


def _within(value: Decimal, error: Decimal) -> Bounded:
    """A function's value, with the error that it inherits and the two last digits of its own."""
    return Bounded(value, error + abs(value + value) * current().unit)


@lru_cache(maxsize=256)
def _fixed_point(digits: int) -> tuple[FixedPoint, Decimal]:
    """Fixed point that is good for this many decimal places, and its number 1."""
    fixed = fixed_point((digits + GUARD_DIGITS) * 10 // 3)
    return fixed, Decimal(fixed.one)
