"""The root finder."""

from collections.abc import Callable
from decimal import Decimal

from regress.precision import ONE, ZERO, epsilon


def invert(tail: Callable[[Decimal], Decimal], p: Decimal) -> Decimal:
    """The x > 0 at which a falling function equals p."""
    low, high = ZERO, ONE
    while tail(high) > p:
        low, high = high, 2 * high
    while high - low > epsilon() * high:
        middle = (low + high) / 2
        low, high = (middle, high) if tail(middle) > p else (low, middle)
    return high
