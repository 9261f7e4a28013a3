"""Rounding for display: the digits that R drops from a number before it formats it."""

import math
from collections.abc import Sequence

RELIABLE_DIGITS = 15
"""A float holds this many significant digits for certain. Rounding further out changes nothing."""

LARGEST_POWER = 308
"""The largest power of ten that is a float."""


def exponent(x: float) -> int:
    """The power of ten of the first digit of a finite number.

    >>> exponent(250.0), exponent(-0.001), exponent(0.0)
    (2, -3, 0)
    """
    return int(f"{x:.15e}".partition("e")[2])


def _power_of_ten(n: int) -> float:
    """10ⁿ by repeated squaring. Past 10²² it is inexact, in the way that decides R's ties."""
    power, square = 1.0, 10.0
    while n:
        if n & 1:
            power *= square
        n, square = n >> 1, square * square
    return power


def rounded(x: float, places: int) -> float:
    """R's round(): the nearer of the two neighbours with so many decimals, or else the even one.

    The distances are measured in floats, so a tie is judged otherwise than by Python's round().

    >>> rounded(2.5, 0), rounded(0.15, 1), rounded(0.45, 1)
    (2.0, 0.1, 0.4)
    """
    if places > LARGEST_POWER:
        return round(x, places)
    scale = _power_of_ten(places)
    scaled = x * scale
    if not abs(scaled) < 10**RELIABLE_DIGITS:
        return x
    steps = math.floor(scaled)
    below, above = steps / scale, (steps + 1) / scale
    down, up = x - below, above - x
    return below if down < up or (down == up and steps % 2 == 0) else above


def significant(x: float, digits: int) -> float:
    """R's signif(): x to so many significant digits. A tie as written goes to the even digit.

    >>> significant(3.14159, 3), significant(1234567.0, 2)
    (3.14, 1200000.0)
    """
    if not math.isfinite(x):
        return x
    places = digits - 1 - exponent(x)
    if abs(places) > LARGEST_POWER:
        return round(x, places)
    scale = _power_of_ten(abs(places))
    return round(x * scale) / scale if places >= 0 else round(x / scale) * scale


def zapped(values: Sequence[float], digits: int) -> list[float]:
    """R's zapsmall(): every value rounded at the place where the largest has about `digits` digits.

    >>> zapped([2.0, 0.123456, 1e-17], 4)
    [2.0, 0.1235, 0.0]
    """
    largest = max([abs(x) for x in values if x == x], default=0.0)
    places = 0
    if largest < 10**digits:
        places = digits - exponent(largest * math.sqrt(10))  # the nearest power of ten
    return [rounded(x, places) for x in values]
