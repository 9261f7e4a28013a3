"""Checks on a fit: each row's leverage and influence, and each term's inflation of variance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import Literal

from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector
from regress.errors import RegressError, choice, listed, warn
from regress.mathematics.collinearity import error_inflation, variance_inflation
from regress.mathematics.diagnostics import (
    cooks_d,
    standardized_residual,
    studentized_residual,
    variance_without,
)
from regress.mathematics.least_squares import factorise
from regress.models.linear_model import Model, checked
from regress.models.rows import Row
from regress.models.solution import Solution
from regress.models.tables import matrix_of
from regress.numbers.bounded import NAN
from regress.numbers.by_row import by_row
from regress.numbers.elementary import Real, sqrt


def hatvalues(model: Model) -> Vector:
    """The leverage of each row, hᵢ = wᵢ xᵢᵀ(XᵀWX)⁻¹xᵢ. They lie in 0 to 1, and add up to p."""
    return of_each_row(model, lambda fit, row: row.h)


def rstandard(model: Model, *, type: Literal["deviance", "pearson"] = "deviance") -> Vector:
    """The standardized residuals. The two types differ only for a `glm`."""
    kind = choice(type, "type of residuals", ("deviance", "pearson"))
    return of_each_row(
        model, lambda fit, row: standardized_residual(getattr(row, kind), row.h, fit.sigma)
    )


def rstudent(model: Model) -> Vector:
    """The studentized residuals. If a linear model is right, each follows t on n − p − 1 df."""

    def rule(fit: Solution, row: Row) -> Real:
        if not fit.df:
            return NAN
        if model.is_least_squares:
            return studentized_residual(row.response, row.h, fit.rss, fit.df, row.w)
        from regress.mathematics.families import deletion_residual

        d, h = row.deviance, row.h
        r = deletion_residual(d, row.pearson, h) if h != 1 else NAN
        if model.knows_dispersion:
            return r
        return r / sqrt(variance_without(d, h, fit.deviance, fit.df))

    return of_each_row(model, rule)


def cooks_distance(model: Model) -> Vector:
    """Cook's distance of each row."""
    return of_each_row(model, lambda fit, row: cooks_d(row.pearson, row.h, fit.sigma, fit.p))


def of_each_row(model: Model, rule: Callable[[Solution, Row], Real]) -> Vector:
    """rule(fit, row) for each row. As in R, one of weight zero is left out."""

    def compute(fit: Solution) -> Vector:
        values = by_row(lambda i: rule(fit, fit.row(i)), fit.observed)
        return Vector.of_floats(tuple(values), take_labels(model.row_labels, fit.observed))

    return checked(model).precisely(compute)


def vif(model: Model) -> Vector | Matrix:
    """The variance inflation factor of each term, as `vif` of R's car package gives it.

    If a term has several columns, the result is a table of the generalised factor, GVIF. Its last
    column is comparable between terms, as the square root of an ordinary VIF is.
    """
    places = {term: j for term, j in checked(model).places.items() if j != model.intercept}
    if len(places) < 2:
        raise RegressError(f"vif needs two or more terms, and {model.formula} has {len(places)}")
    if aliased := model.precisely(lambda fit: [model.names[j] for j in fit.factorisation.aliased]):
        raise RegressError(f"the VIF is infinite, because of the aliased columns {listed(aliased)}")
    if not model.intercept:
        warn("with no intercept, the VIFs are measured about zero, and may not be sensible")
    labels, dfs = tuple(map(model.terms.label, places)), list(map(len, places.values()))

    def compute(fit: Solution) -> Vector | Matrix:
        factors = [_inflation(fit, columns, model.intercept) for columns in places.values()]
        if max(dfs) == 1:
            return Vector.of_floats(tuple(map(float, factors)), labels)
        rows = [(gvif, df, error_inflation(gvif, df)) for gvif, df in zip(factors, dfs)]
        return matrix_of(rows, labels, ("GVIF", "Df", "GVIF^(1/(2*Df))"))

    return model.precisely(compute)


def _inflation(fit: Solution, columns: Sequence[int], intercept: list[int]) -> Real:
    """The determinant of LDLᵀ is the product of D. That of a block of C is a ratio of two such."""

    whole = fit.factorisation

    def determinant(places: Sequence[int]) -> Real:
        return prod(whole.on(places).leftovers())

    if fit.is_most_of_the_work(columns):
        c = determinant([j for j in fit.kept if j not in columns]) / prod(whole.leftovers())
    else:
        c = prod(factorise([[whole.inverse(j, k) for k in columns] for j in columns]).D)
    return variance_inflation(c, determinant([*intercept, *columns]) / determinant(intercept))
