"""The chi-squared distribution."""

from decimal import Decimal

from regress.distributions.gamma import upper_gamma
from regress.precision import ONE


def chi_squared_upper_tail(x: Decimal, df: Decimal) -> Decimal:
    """P(X > x)."""
    return upper_gamma(Decimal(df) / 2, x / 2) if x > 0 else ONE
