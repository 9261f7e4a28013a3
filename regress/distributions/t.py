"""Student's t distribution."""

from decimal import Decimal

from regress.distributions.beta import incomplete_beta
from regress.distributions.roots import invert
from regress.precision import ONE, ZERO


def t_upper_tail(t: Decimal, df: Decimal) -> Decimal:
    """P(T > t)."""
    if t.is_infinite():
        return ZERO if t > 0 else ONE
    df = Decimal(df)
    tail = incomplete_beta(df / (df + t * t), t * t / (df + t * t), df / 2, ONE / 2) / 2
    return tail if t > 0 else 1 - tail


def two_sided_p(t: Decimal, df: Decimal) -> Decimal:
    """P(|T| > |t|)."""
    return 2 * t_upper_tail(abs(t), df)


def t_upper_quantile(p: Decimal, df: Decimal) -> Decimal:
    """The t with upper tail p."""
    if 2 * p >= 1:
        return ZERO if 2 * p == 1 else -t_upper_quantile(1 - p, df)
    return invert(lambda t: t_upper_tail(t, df), p)
