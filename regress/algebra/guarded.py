"""Guard digits for whole matrices: how `solve`, `det`, `chol` and `qr` end on the nearest floats.

The calculation runs twice: once with many digits, and once as a shadow, with half as many and on
slightly shaken data. Whatever magnifies the rounding errors of the first run magnifies the much
larger errors of the shadow too. So where the two still agree to a few digits, the first is right
to very many. Where they do not, the number is either a true zero, or it needs more digits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_UP, Decimal, setcontext
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

from regress.algebra.column import Column
from regress.algebra.vector import Vector
from regress.exact import MAX_DIGITS, decimals_to_integers, to_decimal, too_long
from regress.precision import GROWTH, ONE, ZERO, Precision, current, precisely, undecided

T = TypeVar("T")
Rows = Sequence[Sequence[Any]]
"""A matrix as a list of rows, of any kind of number."""

FIRST_DIGITS = 76
"""Four of `decimal`'s words. Two thirds are kept, and a condition number up to 1e19 is no harm."""
SHORTENED_DIGITS = 171
"""What an exact number keeps when it has grown too long to multiply."""
AGREEMENT = Decimal("1e-6")
"""A shadow this close has not lost all its digits, nor is it close by chance."""
TIE_DIGITS = 600
"""What is still halfway between two floats with this many digits is a tie."""
MULTIPLIER, MODULUS = 48271, 2**31 - 1
"""Lehmer's generator, for shakes that follow no pattern and are the same on every run."""


def guarded(attempt: Callable[[], T], digits: int) -> T:
    """The result of `attempt()`, which calls `twice` and has each number `confirmed`."""
    return precisely(attempt, digits, ceiling=GROWTH * max(digits, MAX_DIGITS))


def twice(compute: Callable[[Rows], T], columns: Sequence[Vector]) -> tuple[T, T]:
    """compute(rows) for the matrix of these columns, and its shadow."""
    rows = list(zip(*map(decimals, columns)))
    digits = current().prec
    step, shakes = ONE.scaleb(-(digits // 3)) / MODULUS, _shakes()

    def shadow() -> T:
        # Rounding always one way keeps x − (x / y) y from being a clean zero that hides an error.
        context = current()
        setcontext(Precision(context.prec, context.trusted, final=True))
        current().rounding = ROUND_UP
        return compute([[x * (1 + k * step) for x, k in zip(row, shakes)] for row in rows])

    return compute(rows), precisely(shadow, digits // 2)


def shaken(columns: Sequence[Vector]) -> list[Vector]:
    """The columns, with each element that is not exact moved by up to its vector's noise."""
    shakes = _shakes()
    return [v + v * list(islice(shakes, len(v))) * Fraction(v.noise, MODULUS) for v in columns]


def _shakes() -> Iterator[int]:
    k = 1
    while True:
        yield (k := k * MULTIPLIER % MODULUS)


def confirmed(x: Decimal, shadow: Decimal, is_zero: Callable[..., bool], *where: Any) -> Decimal:
    """The digits of x that are right, or zero if `is_zero(*where)`. Otherwise, start again."""
    if x and abs(x - shadow) <= AGREEMENT * abs(x):
        kept = _kept_digits()
        last = ONE.scaleb(x.adjusted() + 1 - kept)
        if current().prec < TIE_DIGITS and float(x - last) != float(x + last):
            undecided()  # almost halfway between two floats
        return x.quantize(last)
    if not is_zero(*where):
        undecided()
        raise too_long("the calculation")
    return ZERO


def digits_for(columns: Sequence[Vector]) -> int:
    """Where to start: with room for the product of any two elements, so that none is swamped."""
    largest = max((max(map(abs, v.column.integers), default=0) for v in columns), default=0)
    return max(FIRST_DIGITS, largest.bit_length() * 2 // 3)


def cancels(x: Decimal, scale: Decimal, first_digits: int) -> bool:
    """Whether a number made of terms as large as `scale` is only noise, even on a further try."""
    digits = current().prec
    return digits > first_digits and abs(x) <= abs(scale).scaleb(-(digits * 3 // 4))


def decimals(vector: Vector) -> list[Decimal]:
    """The elements, to the precision in use."""
    unit = to_decimal(vector.column.unit)
    return [unit * n for n in vector.column.integers]


def with_guard_digits(values: Sequence[Decimal]) -> Vector:
    """The vector of confirmed numbers."""
    kept = _kept_digits()
    integers, unit = precisely(lambda: decimals_to_integers(values), kept)
    return Vector.of_column(Column(integers, unit), {}, noise=Fraction(1, 10 ** (kept * 3 // 4)))


def shortened(vector: Vector) -> Vector:
    """The vector with guard digits in place of exact numbers, if that is any shorter."""
    short = precisely(lambda: with_guard_digits(decimals(vector)), SHORTENED_DIGITS)
    if short.from_floats or short.column.bits() >= vector.column.bits():
        return vector
    return Vector.of_column(short.column, vector.gaps, noise=max(short.noise, vector.noise))


def _kept_digits() -> int:
    return current().prec * 2 // 3
