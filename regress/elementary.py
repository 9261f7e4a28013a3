"""Square roots, logarithms and exponentials, to the precision in use."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from regress.exact import Number, to_decimal, to_float
from regress.precision import FUNCTION_DIGITS, current, precisely


def nearest(function: Callable[..., Decimal], *numbers: Number) -> float:
    """The float nearest to function(*numbers).

    >>> nearest(sqrt, 0.01)
    0.1
    """
    return precisely(lambda: to_float(function(*map(to_decimal, numbers))), FUNCTION_DIGITS)


def sqrt(x: Decimal | Fraction | int) -> Decimal:
    """√x, for x ≥ 0."""
    return current().sqrt(to_decimal(x))


def ln(x: Decimal | Fraction | int) -> Decimal:
    """The natural logarithm of x > 0."""
    return current().ln(to_decimal(x))


def exp(x: Decimal) -> Decimal:
    """eˣ."""
    return current().exp(x)


def power(x: Decimal, a: Decimal) -> Decimal:
    """xᵃ, for x > 0."""
    return current().power(x, a)


def nearest_power(x: Number, a: Number) -> float:
    """The float nearest to xᵃ, with R's values at the edges."""
    return nearest(power, x, a)
