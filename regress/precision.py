"""Guard digits: how a calculation that cannot be exact still ends on the nearest float.

Square roots, logarithms and the solve run in `decimal`, with many more digits than a float has.
Two things can make those too few. A subtraction may cancel most of them (`settled` looks for
that), or the result may lie almost halfway between two floats (`exact.to_float` does). Either way
the calculation starts again with more digits.

A true zero, or a true tie, would look doubtful for ever. So each calculation has a ceiling on its
digits. What still cancels at the ceiling is exactly zero, and what is still halfway is a tie.

The caller's own decimal context is never read and never changed.
"""

from collections.abc import Callable
from decimal import (
    MAX_EMAX,
    MIN_EMIN,
    ROUND_HALF_EVEN,
    Context,
    Decimal,
    getcontext,
    setcontext,
)
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

SOLVE_DIGITS = 57
"""Where linear algebra starts. `decimal` works in words of 19 digits, and this is three."""
FUNCTION_DIGITS = 38
"""Where a function of one number starts, having less cancellation to fear: two words."""
TRUSTED_DIGITS = 21
"""The fewest digits that must be right. They decide all but 1 rounding in 10,000. With more
digits in use, 4 in 9 must be right."""
GROWTH = 3
"""By how much the digits are multiplied for another try."""
CEILING = 1100
"""The usual ceiling. A quarter of it spans any ordinary cancellation many times over."""

ZERO, ONE, NAN = Decimal(0), Decimal(1), Decimal("NaN")


class Precision(Context):
    """A decimal context of the library's own, which also knows how far to trust its results."""

    def __init__(self, digits: int, trusted: int, final: bool) -> None:
        # Nothing is trapped, so that 1/0 is infinite and 0/0 is NaN, as in R.
        super().__init__(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, 1, 0, flags=[], traps=[])
        self.trusted = trusted
        self.final = final
        self.below = self.subtract(1, self.scaleb(1, -trusted))
        self.above = self.add(1, self.scaleb(1, -trusted))
        self.short = self.copy()  # just enough for the trusted digits, which is quicker
        self.short.prec = trusted + 2
        self.epsilon = self.scaleb(1, -trusted - 2)
        # A quarter of the digits may go to an ill-conditioned matrix, and a quarter to one
        # subtraction after it. That leaves the trusted ones and a margin for rounding errors.
        self.cancelled = self.scaleb(1, -(digits // 4))


_precision = lru_cache(maxsize=256)(Precision)
_OUTSIDE = Precision(2 * SOLVE_DIGITS, 2 * SOLVE_DIGITS - 2, final=True)


class TooFewDigits(ArithmeticError):
    """The digits in use cannot decide a result. It never reaches a user."""


def precisely(
    compute: Callable[[], T],
    digits: int = SOLVE_DIGITS,
    ceiling: int | Callable[[], int] = CEILING,
) -> T:
    """The result of `compute()`, run again with more digits for as long as it is in doubt.

    A ceiling that takes work to find may be a function, which is called only on a second try.

    >>> precisely(lambda: Decimal(1) / 3, digits=30)
    Decimal('0.333333333333333333333333333333')
    """
    callers = getcontext()
    try:
        while True:
            final = not callable(ceiling) and digits >= ceiling
            setcontext(_precision(digits, max(TRUSTED_DIGITS, digits * 4 // 9), final))
            try:
                return compute()
            except TooFewDigits:
                ceiling = ceiling() if callable(ceiling) else ceiling
                digits = ceiling if 2 * GROWTH * digits > ceiling else GROWTH * digits
    finally:
        setcontext(callers)


def current() -> Precision:
    """The context of the calculation in progress."""
    context = getcontext()
    return context if isinstance(context, Precision) else _OUTSIDE


def epsilon() -> Decimal:
    """The relative size of a term too small to matter. A series or an iteration stops there."""
    return current().epsilon


def undecided() -> None:
    """Start the calculation again with more digits. Returns only at the ceiling."""
    if not current().final:
        raise TooFewDigits


def settled(value: Decimal, scale: Decimal) -> Decimal:
    """A sum of terms as large as `scale`: either good to the trusted digits, or exactly zero.

    >>> precisely(lambda: settled(ONE / 3 * 3 - 1, scale=ONE))
    Decimal('0')
    """
    if abs(value) < scale * current().cancelled:
        undecided()
        return ZERO
    return value


def difference(a: Decimal, b: Decimal) -> Decimal:
    """a − b, where the two may be close or equal."""
    return settled(a - b, abs(a))
