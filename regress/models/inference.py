"""The statistics of a summary: how sure each coefficient is, and how much the model explains.

n is the number of rows, and p the number of coefficients, the intercept included. RSS is what the
fit leaves over. TSS is what the mean alone would leave.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from regress.algebra.normal_equations import Elimination, Rows, solve_lower
from regress.elementary import nearest, sqrt
from regress.precision import NAN, ZERO, difference


def standard_error(sigma: Decimal, c_jj: Decimal) -> Decimal:
    """How far a coefficient would typically move if the data were collected again.

        SE(βⱼ) = σ √Cⱼⱼ,   where C = (XᵀX)⁻¹

    β = CXᵀy is a weighted sum of the y, each of variance σ². So its variances and covariances
    are σ² CXᵀXC = σ²C, and the variance of βⱼ is on the diagonal.

    >>> float(standard_error(sigma=Decimal(3), c_jj=Decimal("0.25")))
    1.5
    """
    return sigma * sqrt(c_jj)


def t_value(estimate: Decimal, error: Decimal) -> Decimal:
    """How many standard errors a coefficient lies from zero, and on which side.

        t = βⱼ / SE(βⱼ)

    >>> t_value(estimate=Decimal(-3), error=Decimal(2))
    Decimal('-1.5')
    """
    return estimate / error


def r_squared(rss: Decimal, tss: Decimal) -> Decimal:
    """The share of the variation in y that the model explains.

        R² = 1 − RSS / TSS = (TSS − RSS) / TSS

    RSS is what the fit leaves over. TSS is what the mean alone would leave.

    >>> r_squared(rss=Decimal(1), tss=Decimal(4))
    Decimal('0.75')
    """
    return difference(tss, rss) / tss


def adjusted_r_squared(rss: Decimal, df_residual: int, tss: Decimal, df_total: int) -> Decimal:
    """R² for variances in place of sums of squares, so that a useless predictor gains nothing.

        adjusted R² = 1 − (RSS / df_residual) / (TSS / df_total)

    With an intercept, df_residual is n − p and df_total is n − 1.

    >>> adjusted_r_squared(rss=Decimal(3), df_residual=3, tss=Decimal(8), df_total=4)
    Decimal('0.5')
    """
    return r_squared(rss / df_residual, tss / df_total)


def f_statistic(explained: Decimal, df_explained: int, rss: Decimal, df_residual: int) -> Decimal:
    """How much some columns explain, as a multiple of what as many columns of noise would.

        F = (explained / df_explained) / (RSS / df_residual)

    `explained` is the fall in RSS when the columns are added, and df_explained is their number.
    For a whole model these are TSS − RSS and p − 1. If the columns are useless, F is about 1.

    >>> f_statistic(explained=Decimal(12), df_explained=2, rss=Decimal(10), df_residual=5)
    Decimal('3')
    """
    return (explained / df_explained) / (rss / df_residual)


def wald(b: Sequence[Decimal], V: Rows) -> Decimal:
    """bᵀV⁻¹b: how far several estimates b lie from zero together, given their covariances V.

    For one estimate it is t². With V = LDLᵀ and Lu = b, it is Σ uₖ²/Dₖ.
    """
    factors = Elimination(V, range(len(b)), tolerance=ZERO)
    if factors.aliased:
        return NAN
    return sum((u * u / d for u, d in zip(solve_lower(factors.L, b), factors.D)), ZERO)


def t_test_p(t: Decimal, df: int) -> float:
    """The two-sided p value of an unrounded t."""
    from regress.distributions.t import two_sided_p

    return float("nan") if t.is_nan() or not df else nearest(two_sided_p, t, df)


def f_test_p(f: Decimal, df1: int, df2: int) -> float:
    """The p value of an unrounded F."""
    from regress.distributions.f import f_upper_tail

    return float("nan") if f.is_nan() or not df2 else nearest(f_upper_tail, f, df1, df2)
