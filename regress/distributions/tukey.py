"""Tukey's studentised range: R's p and q functions, and the same for tests and intervals."""

# One number is also among Many, and the first signature that fits is meant. The formulas take any
# number, so mypy cannot see that they give bounded ones here.
# mypy: disable-error-code="overload-overlap, no-any-return"
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from typing import overload

from regress.algebra.vector import Vector
from regress.distributions.arguments import (
    MOST_MEANS,
    Many,
    One,
    probability,
    quantile,
)
from regress.distributions.laws import FARTHEST, found, logarithm, raw, smaller_tail
from regress.distributions.tails import Degrees, moved
from regress.errors import RegressError
from regress.mathematics.roots import find_root
from regress.mathematics.studentised_range import log_range_tail, log_tukey_tail, typical_range
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.elementary import exp, ln, log1p
from regress.numbers.exact import Number, to_float
from regress.numbers.precision import current
from regress.numbers.series import SeriesPrecision, series_precision

LEAST_WITHIN = -4000
"""With df of 1 or more, a tail at FARTHEST or its reciprocal has a logarithm below this."""


@overload
def ptukey(
    q: One, nmeans: One, df: One, *, lower_tail: bool = True, log_p: bool = False
) -> float: ...
@overload
def ptukey(
    q: Many, nmeans: Many, df: Many, *, lower_tail: bool = True, log_p: bool = False
) -> Vector: ...
def ptukey(
    q: Many, nmeans: Many, df: Many, *, lower_tail: bool = True, log_p: bool = False
) -> float | Vector:
    """P(Q ≤ q), or with `lower_tail=False` P(Q > q). With `log_p`, its logarithm.

    Q is the range of `nmeans` standard normals, over an estimate of their sd on `df` degrees of
    freedom.

    >>> ptukey(1.5, 2, 2)  # q / √(q² + 4)
    0.6
    """
    return probability(_probability, q, lower_tail, log_p, nmeans=nmeans, df=df)


@overload
def qtukey(
    p: One, nmeans: One, df: One, *, lower_tail: bool = True, log_p: bool = False
) -> float: ...
@overload
def qtukey(
    p: Many, nmeans: Many, df: Many, *, lower_tail: bool = True, log_p: bool = False
) -> Vector: ...
def qtukey(
    p: Many, nmeans: Many, df: Many, *, lower_tail: bool = True, log_p: bool = False
) -> float | Vector:
    """The q for which `ptukey`, with the same options, gives p.

    >>> qtukey(0.6, 2, 2)
    1.5
    """
    return quantile(_quantile, p, lower_tail, log_p, nmeans=nmeans, df=df)


def tukey_p(q: Bounded, nmeans: int, df: Degrees) -> Bounded:
    """P(Q > q), inside `precisely`. Its logarithm falls no faster than q + 1, nor than ν / q."""
    x = q.settled()
    if x.is_nan() or df <= 0:
        return NAN
    p = _precision(nmeans, df).run(lambda: _probability(x, nmeans, df, upper=True, log=False))
    return moved(p, 2 * min(x + 1, raw(df) / x) * q.error) if 0 < x < inf else p


def critical_q(tail: Fraction, nmeans: int, df: Degrees) -> Bounded:
    """The q that leaves `tail` above it, inside `precisely`."""
    if df <= 0:
        return NAN
    return _precision(nmeans, df).run(lambda: _quantile(tail, nmeans, df, upper=True, log=False))


def _probability(q: Number, k: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """Integrate the tail that lies away from the middle, and take the other as the rest.

    But p values, large or small, all integrate the upper tail, so that they share their work.
    """
    _check(df)
    wide = raw(q) > typical_range(raw(k)) or (upper and not log and q > 0)
    log_p = logarithm(partial(_log_tail, upper=wide), q, k, df) if 0 < q < inf else bounded(-inf)
    if wide == upper:
        return log_p if log else exp(log_p)
    return log1p(-exp(log_p)) if log else 1 - exp(log_p)


def _quantile(p: Number, k: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """The q with the tail p."""
    _check(df)
    log_p, upper = smaller_tail(p, upper, log)
    law = raw(k), raw(df), upper
    end = FARTHEST if upper else 1 / FARTHEST
    if log_p.value < LEAST_WITHIN and _log_tail(end, *law) > log_p.value:
        return bounded(inf if upper else 0)

    def search(within: Decimal) -> Decimal:
        start = ln(typical_range(raw(k)))
        after = start + Decimal("0.25")
        return exp(find_root(lambda u: _log_tail(exp(u), *law) - log_p.value, start, after, within))

    return found(search, log_p)


def _log_tail(q: Decimal, k: Decimal, df: Decimal, upper: bool) -> Decimal:
    """With infinite degrees of freedom, S is 1 and Q is the range itself.

    Each integral is off by at most three tolerances: one for its step, and one for each end. The
    table's errors are h² of a tolerance, with h² < 1/2k, so its powers add about one more. The rest
    of a tail of R has at most 7 times that tail's error. That is 31, and the bound allows 100.
    """
    return log_range_tail(q, k, upper) if df == inf else log_tukey_tail(q, k, df, upper)


def _check(df: Number) -> None:
    """With fewer, S spreads over so many powers of ten that the integral would take minutes."""
    if df < 1:
        raise RegressError(f"the studentised range needs df of at least 1, not {to_float(df):g}")


def _precision(k: int, df: Degrees) -> SeriesPrecision:
    if k > MOST_MEANS:
        raise RegressError(f"{k:,} means are more than the limit of {MOST_MEANS:,}")
    return series_precision(current(), df)
