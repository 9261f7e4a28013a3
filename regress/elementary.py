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


def log1p(x: Decimal) -> Decimal:
    """ln(1 + x), with all its digits even when x is tiny."""
    wide = current().copy()
    if not x or x.adjusted() < -wide.prec:
        return x
    wide.prec *= 2
    return current().ln(wide.add(1, x))


def expm1(x: Decimal) -> Decimal:
    """eˣ − 1, with all its digits even when x is tiny."""
    wide = current().copy()
    if not x or x.adjusted() < -wide.prec:
        return x
    wide.prec *= 2
    return current().subtract(wide.exp(x), 1)


def pi() -> Decimal:
    """π."""
    one = 10 ** (current().prec + 10)

    def arccot(n: int) -> int:
        total, term, k = 0, one // n, 1
        while term:
            total, term, k = total + term // k * (2 - k % 4), term // n**2, k + 2
        return total

    return current().divide(16 * arccot(5) - 4 * arccot(239), one)


def nearest_power(x: Number, a: Number) -> float:
    """The float nearest to xᵃ, with R's values at the edges."""
    return nearest(power, x, a)
