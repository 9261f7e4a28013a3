"""Numbers in and out.

On the way in, a float means the number it prints as: 0.1 is one tenth. Integers, fractions,
decimals and booleans mean themselves. On the way out, a number is rounded once, to the nearest
float. Between the two, nothing is a float.
"""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import repeat
from numbers import Integral, Real
from operator import mul, truediv
from typing import Any, SupportsFloat

from regress.errors import RegressError

Number = int | float | Fraction | Decimal

MAX_DIGITS = 6000
"""The longest exact number. Ten floats multiplied together never need more."""
MAX_BITS = MAX_DIGITS * 10 // 3

FLOAT_DIGITS = 15
"""A decimal of this many digits always survives the trip to a float and back."""
FLOAT_POWERS = 22
"""10²² is the largest power of ten that a float holds exactly."""
SAMPLE = 4
"""How many values are looked at to guess the number of decimals in a column."""
MOST_UNPACKED = 20_000
"""A longer column is packed in an array, which takes a tenth of the memory of a list."""
AT_ONCE = 2048
"""So many numbers stay in the processor's cache while they are worked on."""
MISSING = ("NAType", "MaskedConstant")
"""The classes of pandas' NA and of a masked element in numpy."""

UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])


def to_number(value: object, what: str = "the value") -> Number:
    """A plain Python number. None, like R's NA, becomes nan. `what` names the value in an error.

    >>> to_number(True), to_number(None)
    (1, nan)
    """
    if value is None:
        return math.nan
    if isinstance(value, float):
        return float(value)
    if isinstance(value, Decimal):
        if not value.is_finite():
            return math.nan if value.is_nan() else float(value)
        if abs(value.adjusted()) + len(value.as_tuple().digits) > MAX_DIGITS:
            raise too_long(what)
        return value
    if type(value).__name__ in MISSING:
        return math.nan
    if type(value).__name__ == "timedelta64":  # numpy counts it among the integers
        raise RegressError(f"{what} must be a number, not the duration {value}")
    if isinstance(value, int | Integral | Fraction):
        number = value if isinstance(value, Fraction) else int(value)
        if max(abs(number.numerator), number.denominator).bit_length() > MAX_BITS:
            raise too_long(what)
        return number
    if isinstance(value, Real):  # numpy's float32, say, which also means what it prints as
        return float(str(value))
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # numpy's bool
        return to_number(value.item(), what)
    raise RegressError(f"{what} must be a number, not {value!r:.80}")


def too_long(what: str) -> RegressError:
    """The refusal of a number past MAX_DIGITS."""
    return RegressError(f"{what} needs more than the limit of {MAX_DIGITS:,} digits")


def to_fraction(x: Number) -> Fraction:
    """The exact value of a finite number.

    >>> to_fraction(0.1)
    Fraction(1, 10)
    """
    return Fraction(to_decimal(x) if isinstance(x, float) else x)


def finite(value: object, what: str) -> Fraction:
    """The exact value of an option that is one number."""
    number = to_number(value, what)
    if isinstance(number, float) and not math.isfinite(number):
        raise RegressError(f"{what} must be a finite number, not {value!r}")
    return to_fraction(number)


def to_decimal(x: int | float | Decimal) -> Decimal:
    """The same number as a decimal, exactly.

    >>> to_decimal(0.1)
    Decimal('0.1')
    """
    return Decimal(repr(x) if isinstance(x, float) else x)


def to_integers(values: Sequence[Number]) -> tuple[list[int], int]:
    """Finite numbers as integers over one common denominator.

    >>> to_integers([Fraction(1, 3), 0.5])
    ([2, 3], 6)
    """
    fractions = [x if isinstance(x, int) else to_fraction(x) for x in values]
    common = 1
    for denominator in {x.denominator for x in fractions}:
        common = math.lcm(common, denominator)
        if common.bit_length() > MAX_BITS:
            raise too_long("the common denominator of a column")
    return [x.numerator * (common // x.denominator) for x in fractions], common


def floats_to_integers(
    values: Sequence[float], decimals: int | None = None
) -> tuple[Sequence[int], int]:
    """`to_integers` for finite floats, many times faster.

    Measurements have few decimals. Unless the text that they were read from has shown how many,
    guess, scale the whole column, and check the guess by dividing back. Only past 15 digits is
    every float printed.

    >>> floats_to_integers([1.5, 0.25, 3.0])
    ([150, 25, 300], 100)
    """
    with suppress(OverflowError):
        if decimals is None:
            decimals = _decimals(values[:: len(values) // SAMPLE + 1])
            integers = _scaled(values, scale := _power(decimals))
            if not (missed := [x for x, n in zip(values, integers) if n / scale != x]):
                return integers, 10**decimals
            while missed:
                scale = _power(decimals := max(decimals + 1, _decimals(missed[:SAMPLE])))
                missed = [x for x in missed if round(x * scale) / scale != x]
        return _scaled(values, _power(decimals)), 10**decimals
    return _printed_integers(values)


def _power(decimals: int) -> float:
    if decimals > FLOAT_POWERS:
        raise OverflowError
    return float(10**decimals)


def _scaled(values: Sequence[float], scale: float) -> Sequence[int]:
    """Each product, rounded."""
    starts = range(0, len(values), AT_ONCE)
    products = (map(mul, values[start : start + AT_ONCE], repeat(scale)) for start in starts)
    return short_integers(list(map(float.__round__, part)) for part in products)


def short_integers(parts: Iterable[list[int]]) -> Sequence[int]:
    """The parts, one after another. It overflows past the digits that a float is sure to keep."""
    integers = array("i")
    for part in parts:
        with suppress(struct.error):
            if integers.typecode == "i":
                integers += packed("i", part)
                continue
        if max(map(abs, part)) >= 10**FLOAT_DIGITS:
            raise OverflowError
        integers = integers if integers.typecode == "q" else array("q", integers)
        integers += packed("q", part)
    return integers if len(integers) > MOST_UNPACKED else integers.tolist()


def packed(kind: str, values: Sequence[Any]) -> array[Any]:
    """`array(kind, values)`, in half the time."""
    return array(kind, struct.Struct(f"{len(values)}{kind}").pack(*values))


def _decimals(values: Sequence[float]) -> int:
    """The most digits that any of these floats has after the point."""
    most = 0
    for x in values:
        if round(x, most) != x:
            digits, _, exponent = repr(x).partition("e")
            if len(digits.lstrip("-0.")) > FLOAT_DIGITS + 1:
                return FLOAT_POWERS + 1  # a long float is no measurement, so look no further
            most = len(digits.partition(".")[2]) - int(exponent or 0)
    return most


def _printed_integers(values: Sequence[float]) -> tuple[list[int], int]:
    """The digits that each float prints, shifted to a common number of decimals.

    A float prints at most 17 digits, so none has more decimals than the smallest could have.
    """
    smallest = min(filter(None, map(abs, values)), default=1.0)
    decimals = max(1, 16 - Decimal(repr(smallest)).adjusted())
    shifts = _shifts(decimals)
    return [
        int(UNROUNDED.scaleb(Decimal(text), decimals))
        if "e" in text
        else int(text.replace(".", "")) * shifts[len(text) - 1 - text.index(".")]
        for text in map(repr, values)
    ], 10**decimals


@cache
def _shifts(decimals: int) -> list[int]:
    """What turns a number of k decimals into one of this many, for each k."""
    return [10 ** (decimals - k) for k in range(decimals + 1)]


def to_float(x: SupportsFloat) -> float:
    """The float nearest to x, or an infinity past the largest.

    >>> to_float(Fraction(1, 3)), to_float(-(10**400))
    (0.3333333333333333, -inf)
    """
    return quotient(x.numerator, x.denominator) if isinstance(x, int | Fraction) else float(x)


def quotient(top: int, bottom: int) -> float:
    """The float nearest to top / bottom. As in R, 1/0 is infinite and 0/0 is nan."""
    try:
        return top / bottom if top else 0 / abs(bottom)
    except (OverflowError, ZeroDivisionError):
        return math.nan if not top else math.inf if (top > 0) == (bottom >= 0) else -math.inf


def quotients(tops: Sequence[int], bottom: int) -> list[float]:
    """The floats nearest to integers over a positive common denominator."""
    try:
        return list(map(truediv, tops, repeat(bottom)))
    except OverflowError:
        return [quotient(top, bottom) for top in tops]
