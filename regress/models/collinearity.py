"""Collinearity: how much less sure a coefficient is because other predictors resemble its own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal

from regress.algebra.matrix import Matrix
from regress.algebra.normal_equations import Elimination
from regress.algebra.vector import Vector
from regress.elementary import power
from regress.errors import RegressError, listed, warn
from regress.exact import to_float
from regress.models.least_squares import LeastSquares
from regress.models.model import LinearModel, checked
from regress.models.tables import matrix_of
from regress.precision import ONE, ZERO


def variance_inflation(fit: LeastSquares, columns: Sequence[int], intercept: list[int]) -> Decimal:
    """The variance of a term's coefficients, as a multiple of what it would be with no other terms.

    Alone, a column has Var(β) = σ²/Sxx. Among others it has σ²Cⱼⱼ, where C = (XᵀX)⁻¹. So

        VIF = Cⱼⱼ Sxx = 1 / (1 − R²ⱼ)

    where R²ⱼ is how well the other columns predict this one. For a term of several columns, the
    determinants of those two blocks take their places (Fox and Monette, 1992).
    """
    alone = Elimination(fit.elimination.G, [*intercept, *columns]).D[len(intercept) :]
    among_others = Elimination(fit.inverse, columns, tolerance=ZERO).D
    return math.prod([*alone, *among_others], start=ONE)  # det(LDLᵀ) is the product of D


def vif(model: LinearModel) -> Vector | Matrix:
    """The variance inflation factor of each term, as `vif` of R's car package gives it.

    If a term has several columns, the result is a table of the generalised factor, GVIF. Its last
    column is comparable between terms, as the square root of an ordinary VIF is.
    """
    places = {
        term: columns
        for term, columns in checked(model).places.items()
        if columns != model.intercept
    }
    if len(places) < 2:
        raise RegressError(f"vif needs two or more terms, and {model.formula} has {len(places)}")
    if aliased := model.precisely(lambda fit: [model.names[j] for j in fit.elimination.aliased]):
        raise RegressError(f"the VIF is infinite, because of the aliased columns {listed(aliased)}")
    if not model.intercept:
        warn("with no intercept, the VIFs are measured about zero, and may not be sensible")
    labels = tuple(map(model.terms.label, places))

    def compute(fit: LeastSquares) -> Vector | Matrix:
        factors = [variance_inflation(fit, j, model.intercept) for j in places.values()]
        dfs = list(map(len, places.values()))
        if max(dfs) == 1:
            return Vector.of_floats(tuple(map(to_float, factors)), labels)
        rows = [(gvif, df, power(gvif, ONE / (2 * df))) for gvif, df in zip(factors, dfs)]
        return matrix_of(rows, labels, ("GVIF", "Df", "GVIF^(1/(2*Df))"))

    return model.precisely(compute)
