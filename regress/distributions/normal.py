"""The normal distribution."""

from decimal import Decimal

from regress.distributions.chi_squared import chi_squared_upper_tail
from regress.distributions.roots import invert
from regress.precision import ONE, ZERO


def normal_upper_quantile(p: Decimal) -> Decimal:
    """The z with upper tail p."""
    if 2 * p >= 1:
        return ZERO if 2 * p == 1 else -normal_upper_quantile(1 - p)
    return invert(lambda z: chi_squared_upper_tail(z * z, ONE) / 2, p)
