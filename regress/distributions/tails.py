"""The p values and critical values that tests and intervals need. Call them inside `precisely`."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf

from regress.mathematics.t_and_f import f_upper_tail, two_sided_p
from regress.numbers.bounded import NAN, ZERO, Bounded, bounded
from regress.numbers.exact import Number
from regress.numbers.precision import Precision, TooFewDigits, current
from regress.numbers.series import series_precision

Degrees = int | Fraction | float
"""Degrees of freedom. The only float is `inf`, which makes t the normal and F a χ²/ν."""
FAR_OUT, BEYOND = 10_000, Decimal("1e-400")
"""Half of a χ² this far past 8 df has a tail below this (Chernoff), so its digits do not matter."""


def t_tail(t: Bounded, df: Degrees) -> Bounded:
    """P(T > t)."""
    beyond = t_test_p(t, df) / 2
    return beyond if t.value.is_nan() or t.value > 0 else 1 - beyond


def t_test_p(t: Bounded, df: Degrees) -> Bounded:
    """The two-sided p value of t."""
    return chi_squared_p(t * t, 1) if df == inf else _p_value(two_sided_p, t, df)


def f_test_p(f: Bounded, df1: int, df2: Degrees) -> Bounded:
    """P(F > f)."""
    if df2 == inf:
        return chi_squared_p(f * df1, df1)
    return _p_value(f_upper_tail, bounded(0) if f.settled() < 0 else f, df1, df2)


def chi_squared_p(statistic: Bounded, df: int) -> Bounded:
    """P(χ² > x). Its logarithm falls no faster than (1 + 1/x) / 2."""
    from regress.distributions.laws import chi_squared_probability  # as in `_critical`

    x = statistic.settled()
    if x.is_nan() or df <= 0:
        return NAN
    if statistic.error > 1 and x > 8 * df + FAR_OUT:
        return Bounded(ZERO, BEYOND)
    p = series_precision(current(), df).run(lambda: chi_squared_probability(x, df, True, False))
    return moved(p, (1 + 1 / x) * statistic.error) if 0 < x < inf else p


def critical_t(tail: Fraction, df: Degrees) -> Bounded:
    """The t that leaves `tail` above it."""
    return _critical(current(), tail, df) if df > 0 else NAN


def critical_z(tail: Fraction) -> Bounded:
    """The z that leaves `tail` above it."""
    return _critical(current(), tail, inf)


@lru_cache(maxsize=256)
def _critical(caller: Precision, tail: Fraction, df: Number) -> Bounded:
    from regress.distributions.laws import t_quantile  # a summary starts sooner without it

    return series_precision(caller, df).run(lambda: t_quantile(tail, df, upper=True, log=False))


def _p_value(tail: Callable[..., Decimal], statistic: Bounded, *degrees: Degrees) -> Bounded:
    """A tail, worked out on raw decimals, with the error of its series and that of the statistic.

    No tail falls faster than x^−ν, where ν is the last df. An error moves ln x by at most twice
    error / x, and so ln p by ν times that.
    """
    x = statistic.settled()
    if x.is_nan() or min(degrees) <= 0:
        return NAN
    now = series_precision(current(), *degrees)
    p = now.run(lambda: tail(x, *map(_raw, degrees)))
    if not x or x.is_infinite():
        return bounded(p)
    return moved(Bounded(p, p * now.error), 2 * ceil(degrees[-1]) * statistic.error / abs(x))


def moved(p: Bounded, shift: Decimal) -> Bounded:
    """A tail whose logarithm may be off by `shift`. Below 1, that moves it by at most 2 p shift."""
    if shift > 1:
        raise TooFewDigits
    return Bounded(p.value, p.error + 2 * shift * p.value)


def _raw(df: Degrees) -> Decimal:
    return Decimal(df) if type(df) is int else bounded(df).value
