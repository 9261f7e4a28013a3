"""The parts of a fitted model, each rounded once."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal, get_args

from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector
from regress.data.table import Table, as_table
from regress.errors import RegressError, choice
from regress.formula.rewrite import with_columns
from regress.formula.syntax import Formula, Node, parse_formula
from regress.mathematics.inference import residual_standard_error, residual_variance
from regress.models.linear_model import Model, Recipe, Robust, checked, checked_robust
from regress.models.solution import Solution
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import by_row

Residual = Literal["deviance", "pearson", "working", "response"]


def coef(model: Model) -> Vector:
    """The coefficients β, by name. That of an aliased column is nan.

    >>> from regress import lm
    >>> intercept, slope = coef(lm("y ~ x", {"x": [1, 2, 3], "y": [2, 3, 7]}))
    >>> intercept, slope
    (-1.0, 2.5)
    """
    return checked(model).coefficients


def fitted(model: Model) -> Vector:
    """The fitted values ŷ = Xβ, plus any offset. Those of a `glm` are the means μ."""
    offset = checked(model).offset

    def floats(fit: Solution) -> list[float]:
        eta = fit.fitted if offset is None else fit.fitted + BoundedColumn.exact(offset)
        return by_row(lambda i: model.mean(eta.at(i)), range(len(eta)))

    return _labelled(model, floats)


def resid(model: Model, type: Residual | None = None) -> Vector:
    """The residuals: by default y − ŷ for `lm`, and the "deviance" ones for `glm`.

    The squares of the "deviance" residuals add up to the deviance, and those of the "pearson" ones
    to χ². A "response" residual is y − μ, and a "working" one is that on the scale of the link.
    """
    usual = "deviance" if checked(model).is_generalised else "working"
    kind = choice(usual if type is None else type, "type of residuals", get_args(Residual))

    def floats(fit: Solution) -> list[float]:
        return by_row(lambda i: getattr(fit.row(i), kind), range(fit.matrix.n))

    return _labelled(model, floats)


def _labelled(model: Model, values: Callable[[Solution], list[float]]) -> Vector:
    floats, unknown = model.precisely(lambda fit: (values(fit), fit.unknown))
    for i in unknown:
        floats[i] = math.nan
    return Vector.of_floats(tuple(floats), model.row_labels)


def sigma(model: Model) -> float:
    """The residual standard error, σ = √(RSS / (n − p)). As in R, a `glm` uses its deviance."""
    return checked(model).precisely(
        lambda fit: float(residual_standard_error(fit.deviance, fit.n, fit.p))
    )


def deviance(model: Model) -> float:
    """The deviance. For `lm`, it is the residual sum of squares, RSS = Σ wᵢ eᵢ²."""
    return checked(model).precisely(lambda fit: float(fit.deviance))


def df_residual(model: Model) -> int:
    """The residual degrees of freedom, n − p. An aliased column does not count in p."""
    return checked(model).precisely(lambda fit: fit.df)


def nobs(model: Model) -> int:
    """The number of observations that were fitted."""
    return checked(model).n


def model_matrix(model: Model | str, data: Any = None) -> Matrix:
    """The matrix X of a model, or of a formula and its data. Incomplete rows are left out.

    A model codes any other `data` as it did its own: with the same levels, contrasts and knots.

    >>> model_matrix("~ bs(x, degree = 2)", {"x": [0, 1, 2]}).to_list()
    [[1.0, 0.0, 0.0], [1.0, 0.5, 0.25], [1.0, 0.0, 1.0]]
    """
    if isinstance(model, str):
        if data is None:
            raise RegressError('a formula needs its data, as in model_matrix("~ x", d)')
        model, data = _without_response(parse_formula(model), as_table(data)), None
    design = checked(model).design if data is None else checked(model).design.on(as_table(data))
    given = model.columns if data is None else design.columns()
    columns = [Vector.of_column(x.values.dense(), {}) for x in given]
    return Matrix.of_columns(columns, design.frame.labels(), model.names)


def _without_response(formula: Formula, table: Table) -> Model:
    """A model of is.na(is.na(x)), which is 0. So the response may be absent, or of any kind."""
    right = with_columns(Formula(formula.left or Node("number", "0"), formula.right), table).right
    zeros = Node("name", next(filter(table.find, [*right.names(), *table.names]), ""))
    for _ in range(2):
        zeros = Node("call", "is.na", (zeros,), ("",))
    unused = (formula.left,) if formula.left else ()
    return Model(Recipe(Formula(zeros, right), table, unused=unused))


def vcov(model: Model, *, robust: Robust | None = None) -> Matrix:
    """The variances and covariances of the coefficients. `robust` is one of "HC0" to "HC3"."""
    robust, names = checked_robust(robust), checked(model).names

    def columns(fit: Solution) -> list[Vector]:
        beta, scale, C, *_ = model.estimates(robust)
        is_one = robust or model.knows_dispersion
        variance = scale if is_one else residual_variance(fit.rss, fit.n, fit.p)
        V = [[math.nan] * len(names) for _ in names]
        for j in beta:
            for k in beta:
                if k <= j:
                    V[j][k] = V[k][j] = float(variance * C(j, k))
        return [Vector.of_floats(tuple(row)) for row in V]

    return Matrix.of_columns(model.precisely(columns, lossy=bool(robust)), names, names)
