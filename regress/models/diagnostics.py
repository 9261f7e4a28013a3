"""Diagnostics: which rows are far from the fit, and which ones pull it about.

The fitted values are ŷ = Hy, with the "hat" matrix H = X(XᵀX)⁻¹Xᵀ. Its diagonal entry h, the row's
leverage, is the weight of a row's own y in its own fitted value. Everything here follows from a
row's residual e and its h, with no need to fit the model again without the row.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from regress.algebra.vector import Vector
from regress.elementary import sqrt
from regress.exact import to_float
from regress.models import rows
from regress.models.least_squares import LeastSquares
from regress.models.model import LinearModel, checked
from regress.precision import NAN, ONE, difference


def standardized_residual(e: Decimal, h: Decimal, sigma: Decimal) -> Decimal:
    """A residual in units of its own standard deviation.

        r = e / (σ √(1 − h))

    A row of high leverage drags the line towards itself, so its residual varies less than σ.

    >>> float(standardized_residual(e=Decimal(3), h=Decimal("0.75"), sigma=Decimal(2)))
    3.0
    """
    return e / (sigma * sqrt(difference(ONE, h)))


def studentized_residual(e: Decimal, h: Decimal, rss: Decimal, df: int) -> Decimal:
    """The standardized residual, with σ estimated from all the *other* rows.

    An outlier inflates σ and so hides itself. Leaving its row out lowers the RSS by e²/(1 − h),
    and the residual degrees of freedom, df, by one:

        σ₍ᵢ₎² = (RSS − e²/(1 − h)) / (df − 1),      t = e / (σ₍ᵢ₎ √(1 − h))

    >>> float(studentized_residual(e=Decimal(3), h=Decimal("0.75"), rss=Decimal(48), df=4))
    3.0
    """
    rss_without = difference(rss, e**2 / difference(ONE, h))
    return standardized_residual(e, h, sqrt(rss_without / (df - 1)))


def cooks_d(e: Decimal, h: Decimal, sigma: Decimal, p: int) -> Decimal:
    """Cook's distance: how far all the fitted values move when this row is left out, squared.

        D = ‖ŷ − ŷ₍ᵢ₎‖² / (p σ²) = (e / (σ (1 − h)))² h / p

    ŷ₍ᵢ₎ is the fit without the row, whose residual is e and whose leverage is h. It takes both a
    large residual and a high leverage. Around 1, the row matters a great deal.

    >>> float(cooks_d(e=Decimal(3), h=Decimal("0.75"), sigma=Decimal(2), p=2))
    13.5
    """
    return (e / (sigma * difference(ONE, h))) ** 2 * h / p


def hatvalues(model: LinearModel) -> Vector:
    """The leverage of each row. They lie between 0 and 1, and add up to p.

        hᵢ = xᵢᵀ(XᵀX)⁻¹xᵢ

    That product is `algebra.by_columns.quadratic_forms`.
    """
    return _observed(checked(model), lambda fit: rows.rounded(rows.leverages(model, fit)))


def rstandard(model: LinearModel) -> Vector:
    """The standardized residuals."""
    return _by_row(model, lambda e, h, fit: standardized_residual(e, h, fit.sigma))


def rstudent(model: LinearModel) -> Vector:
    """The studentized residuals. If the model is right, each follows t on n − p − 1 df."""
    return _by_row(
        model, lambda e, h, fit: studentized_residual(e, h, fit.rss, fit.df) if fit.df else NAN
    )


def cooks_distance(model: LinearModel) -> Vector:
    """Cook's distance of each row."""
    return _by_row(model, lambda e, h, fit: cooks_d(e, h, fit.sigma, fit.p))


def _by_row(
    model: LinearModel, rule: Callable[[Decimal, Decimal, LeastSquares], Decimal]
) -> Vector:
    def values(fit: LeastSquares) -> list[float]:
        e = rows.decimals(rows.weighted(model, rows.model_residuals(model, fit)))
        h = rows.decimals(rows.leverages(model, fit))
        return [to_float(rule(e_i, h_i, fit)) for e_i, h_i in zip(e, h)]

    return _observed(checked(model), values)


def _observed(model: LinearModel, values: Callable[[LeastSquares], Sequence[float]]) -> Vector:
    """The values by row. As in R, a row of weight zero is left out."""
    vector = Vector.of_floats(tuple(model.precisely(values)), model.row_labels)
    if model.weights is None:
        return vector
    return vector.take([i for i, w in enumerate(model.weights.integers) if w])
