"""More digits, for where the textbook formulas need them.

With a huge shape a, the terms of a ln x + b ln y − ln B(a, b) are huge and their sum is small:
as many digits cancel as a has. With a tiny one, a tail is 1 minus a number within a of 1. Adding
that many digits to the work lets the same formulas serve from 1e-308 to 1e308.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal, getcontext, setcontext
from functools import lru_cache

from regress.precision import ZERO, Precision, current

SPARE = 4
"""Degrees of freedom with an exponent up to this cancel no more than the usual guard digits."""
RETRIES = (0, 38, 380, 760)
"""The digits added to a sum that cancels. What is lost beyond the last is too small for a float."""

_precision = lru_cache(maxsize=256)(Precision)


def with_more_digits(compute: Callable[[], Decimal], digits: int, trusted: int) -> Decimal:
    """compute(), with more working digits and more trusted ones."""
    if not digits:
        return compute()
    callers, now = getcontext(), current()
    setcontext(_precision(now.prec + digits, now.trusted + trusted, now.final))
    try:
        return compute()
    finally:
        setcontext(callers)


def digits_for(degrees: Iterable[Decimal]) -> tuple[int, int]:
    """The working digits and the trusted digits to add for these degrees of freedom.

    >>> digits_for([Decimal(30)]), digits_for([Decimal("1e15")]), digits_for([Decimal("1e-9")])
    ((0, 0), (11, 0), (10, 8))
    """
    huge = tiny = 0
    for df in degrees:
        exponent = df.adjusted()
        if not -1 <= exponent <= SPARE:
            huge, tiny = max(huge, exponent - SPARE), max(tiny, -1 - exponent)
    # More trusted digits move the start of a tail outwards, where 1 − p loses up to a quarter more.
    return huge + tiny + tiny // 4, tiny


def uncancelled(compute: Callable[[], Decimal], scale: Decimal) -> Decimal:
    """A sum of terms as large as `scale`, worked out again with as many more digits as cancel."""
    for extra in RETRIES:
        value = with_more_digits(compute, extra, extra)
        if abs(value) >= scale.scaleb(-extra - 1):
            return value
    return ZERO
