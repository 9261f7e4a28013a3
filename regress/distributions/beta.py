"""The incomplete beta function."""

from decimal import Decimal

from regress.distributions.gamma import log_gamma
from regress.elementary import exp, ln
from regress.precision import ONE, ZERO, epsilon


def incomplete_beta(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b), where y = 1 − x."""
    if not x:
        return ZERO
    if x * (b + 1) > y * (a + 1):
        return 1 - incomplete_beta(y, x, b, a)
    c, d = ONE, 1 / (1 - (a + b) * x / (a + 1))
    value, m = d, 0
    while abs(c * d - 1) > epsilon():
        m += 1
        k = a + 2 * m
        for term in m * (b - m) * x / (k * (k - 1)), -(a + m) * (a + b + m) * x / (k * (k + 1)):
            c, d = 1 + term / c, 1 / (1 + term * d)
            value *= c * d
    return value / a * exp(a * ln(x) + b * ln(y) + log_gamma(a + b) - log_gamma(a) - log_gamma(b))
