"""The parts of a fitted model, each rounded once."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from regress.algebra.by_columns import with_intercept
from regress.algebra.column import Column
from regress.algebra.vector import Vector
from regress.exact import to_float
from regress.models import rows
from regress.models.least_squares import LeastSquares
from regress.models.model import LinearModel, checked

if TYPE_CHECKING:
    from regress.algebra.matrix import Matrix


def coef(model: LinearModel) -> Vector:
    """The coefficients β, by name. That of an aliased column is nan.

    >>> from regress import lm
    >>> intercept, slope = coef(lm("y ~ x", {"x": [1, 2, 3], "y": [2, 3, 7]}))
    >>> intercept, slope
    (-1.0, 2.5)
    """
    return checked(model).coefficients


def fitted(model: LinearModel) -> Vector:
    """The fitted values ŷ = Xβ, plus any offset."""
    offset = checked(model).frame.total(model.terms.offsets)

    def values(fit: LeastSquares) -> Column:
        linear = rows.predictions(fit, model.matrix)
        scale = rows.residual_scale(model, fit)
        return rows.settled_column(linear if offset is None else linear + offset, scale)

    return _by_row(model, values)


def resid(model: LinearModel) -> Vector:
    """The residuals y − ŷ. They are not multiplied by any weights."""
    return _by_row(checked(model), lambda fit: rows.model_residuals(model, fit))


def _by_row(model: LinearModel, values: Callable[[LeastSquares], Column]) -> Vector:
    def compute(fit: LeastSquares) -> Vector:
        floats = rows.rounded(values(fit))
        if model.n < len(floats):  # a row of weight zero may lie where the fit knows nothing
            for i in rows.not_estimable(fit, model.matrix):
                floats[i] = math.nan
        return Vector.of_floats(tuple(floats), model.row_labels)

    return model.precisely(compute)


def sigma(model: LinearModel) -> float:
    """The residual standard error, σ = √(RSS / (n − p))."""
    return checked(model).precisely(lambda fit: to_float(fit.sigma))


def deviance(model: LinearModel) -> float:
    """The residual sum of squares, RSS = Σ wᵢ eᵢ²."""
    return checked(model).precisely(lambda fit: to_float(fit.rss))


def df_residual(model: LinearModel) -> int:
    """The residual degrees of freedom, n − p. An aliased column does not count in p."""
    return checked(model).precisely(lambda fit: fit.df)


def nobs(model: LinearModel) -> int:
    """The number of observations that were fitted."""
    return checked(model).n


def model_matrix(model: LinearModel) -> Matrix:
    """The matrix X that the formula made of the data."""
    from regress.algebra.matrix import Matrix

    X = [column.values.dense() for column in checked(model).columns if column.term]
    X = with_intercept(X, len(model.y)) if model.terms.intercept else X
    columns = [Vector.of_column(x, {}) for x in X]
    return Matrix.of_columns(columns, model.row_labels, model.names)
