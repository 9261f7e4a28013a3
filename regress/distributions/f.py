"""The F distribution."""

from decimal import Decimal

from regress.distributions.beta import incomplete_beta
from regress.precision import ZERO


def f_upper_tail(f: Decimal, df1: Decimal, df2: Decimal) -> Decimal:
    """P(F > f)."""
    if f.is_infinite():
        return ZERO
    whole = df2 + df1 * f
    return incomplete_beta(df2 / whole, df1 * f / whole, Decimal(df2) / 2, Decimal(df1) / 2)
