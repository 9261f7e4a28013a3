"""`cor_test`: Pearson's test and Fisher's interval, by `mathematics/correlation.py`."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from regress.descriptive.correlation import warn_of_constants
from regress.descriptive.inputs import complete, measurements, same_rows
from regress.descriptive.significance import (
    Alternative,
    Ends,
    HypothesisTest,
    ends,
    left_out,
    options,
    p_value,
)
from regress.distributions.tails import critical_z
from regress.errors import RegressError, choice
from regress.mathematics.correlation import (
    correlation,
    covariance,
    fisher_limit,
    sum_of_cross_products,
    t_of_correlation,
)
from regress.mathematics.moments import mean, standard_deviation, sum_of_squared_deviations
from regress.numbers.bounded import bounded
from regress.numbers.deviations import exactly
from regress.numbers.exact import to_float
from regress.numbers.precision import precisely

Sums = tuple[Fraction, Fraction, Fraction]
"""Sxy, Sxx and Syy."""


class CorTest(HypothesisTest):
    """The result of `cor_test`, with the steps that led to it. Its estimate is r."""

    estimate: float
    x: tuple[float, ...]
    y: tuple[float, ...]
    """The n pairs that were used: those in which neither is missing."""
    n: int
    mean_x: float
    mean_y: float
    sxx: float
    syy: float
    sxy: float
    sd_x: float
    sd_y: float
    covariance: float


def cor_test(
    x: Iterable[Any],
    y: Iterable[Any],
    alternative: Alternative = "two.sided",
    method: Literal["pearson"] = "pearson",
    *,
    conf_level: float = 0.95,
) -> CorTest:
    """Test whether the correlation of x and y is zero. Pairs with a missing value are left out.

    `alternative` is "two.sided", "less" or "greater". The interval needs 4 pairs, or it is None.

    >>> test = cor_test([1, 2, 3, 4], [1, 3, 2, 4])
    >>> test.estimate, test.parameter, test.p_value
    (0.8, 2.0, 0.2)
    """
    choice(method, "test for the method", ["pearson"])
    alternative, level = options(alternative, conf_level)
    xs, ys = measurements(x, "x"), measurements(y, "y")
    same_rows(x, y, xs, ys)
    xs, ys = complete(xs, ys)
    if (n := len(xs)) < 3:
        raise RegressError(f"a test of correlation needs at least 3 complete pairs, not {n}")
    u, v = xs.column, ys.column
    sxx, syy = (exactly(sum_of_squared_deviations, each, power=2) for each in (u, v))
    sxy = exactly(sum_of_cross_products, u, v)
    warn_of_constants([name for name, squares in (("x", sxx), ("y", syy)) if not squares])
    sd_x, sd_y = precisely(
        lambda: [float(exactly(standard_deviation, each, kind=bounded)) for each in (u, v)]
    )
    return CorTest(
        **precisely(lambda: _inference((sxy, sxx, syy), n, alternative)),
        _interval=partial(_interval, (sxy, sxx, syy), n, level, alternative),
        **_WORDS,
        parameter=float(n - 2), null_value=0.0, alternative=alternative, conf_level=to_float(level),
        x=tuple(xs.floats), y=tuple(ys.floats), n=n,
        mean_x=to_float(exactly(mean, u)), mean_y=to_float(exactly(mean, v)),
        sxx=to_float(sxx), syy=to_float(syy), sxy=to_float(sxy),
        sd_x=sd_x, sd_y=sd_y, covariance=to_float(exactly(covariance, u, v)),
    )  # fmt: skip


_WORDS = {
    "method": "Pearson's product-moment correlation",
    "data_name": "x and y",
    "null_name": "correlation",
    "estimate_names": ("cor",),
}


def _inference(sums: Sums, n: int, alternative: str) -> dict[str, float]:
    """r, t and p. When a column is constant, r is 0/0, and all three are nan."""
    sxy, sxx, syy = map(bounded, sums)
    r, t = correlation(sxy, sxx, syy), t_of_correlation(sxy, sxx, syy, n)
    p = p_value(t, n - 2, alternative)
    return {"estimate": float(r), "statistic": float(t), "p_value": float(p)}


def _interval(sums: Sums, n: int, level: Fraction, alternative: str) -> Ends | None:
    if n <= 3:
        return None
    r, q = correlation(*map(bounded, sums)), critical_z(left_out(level, alternative))
    low, high = fisher_limit(r, bounded(n), -q), fisher_limit(r, bounded(n), q)
    return ends(low, high, alternative, limit=1.0)
