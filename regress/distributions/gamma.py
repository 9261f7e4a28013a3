"""The gamma function and the incomplete gamma function."""

from decimal import Decimal

from regress.elementary import exp, ln, pi
from regress.precision import ONE, epsilon


def log_gamma(x: Decimal) -> Decimal:
    """ln Γ(x), by Stirling's series."""
    product = ONE
    while x < 1000:
        product, x = product * x, x + 1
    series = 1 / (12 * x) - 1 / (360 * x**3) + 1 / (1260 * x**5) - 1 / (1680 * x**7)
    return (2 * x - 1) / 2 * ln(x) - x + ln(2 * pi()) / 2 + series - ln(product)


def upper_gamma(a: Decimal, x: Decimal) -> Decimal:
    """Q(a, x)."""
    front = exp(a * ln(x) - x - log_gamma(a))
    if x < a + 8:
        total, term, n = 1 / a, 1 / a, 0
        while term > epsilon() ** 2 * total:
            n += 1
            term *= x / (a + n)
            total += term
        return 1 - front * total
    tail = ONE
    for n in range(300, 0, -1):
        tail = x - a + 2 * n - 1 + n * (a - n) / tail
    return front / tail
