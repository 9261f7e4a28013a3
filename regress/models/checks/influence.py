"""`dffits` and `dfbetas`: what leaving out each row would change."""

from __future__ import annotations

from functools import cache

from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector
from regress.mathematics.diagnostics import coefficient_shifts, fit_shift, studentized_residual
from regress.models.diagnostics import of_each_row
from regress.models.linear_model import Model, checked
from regress.models.rows import Row
from regress.models.solution import Solution
from regress.numbers.bounded import NAN
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At, columns_by_row
from regress.numbers.elementary import Real, sqrt


def dffits(model: Model) -> Vector:
    """By how many standard errors each row moves its own fitted value.

    For a glm this is an approximation, from the deviance residuals, as in R.
    """
    return of_each_row(model, lambda fit, row: fit_shift(_studentized(fit, row), row.h))


def dfbetas(model: Model) -> Matrix:
    """By how many standard errors each row moves each coefficient that is not aliased.

    For a glm this is an approximation, from the deviance residuals, as in R.
    """

    @cache
    def products(fit: Solution) -> list[BoundedColumn]:
        """(Cx)ⱼ for each row x."""
        C = fit.factorisation.inverse
        return [fit.matrix.times({k: C(j, k) for k in fit.kept}) for j in fit.kept]

    # With factors many are zero. That can take far more digits to show than all the rest needs.
    zeros = checked(model).precisely(lambda fit: [c.zeros() for c in products(fit)])

    def compute(fit: Solution) -> Matrix:
        moves = [c.with_zeros(rows) for c, rows in zip(products(fit), zeros)]
        scales = [1 / sqrt(fit.factorisation.inverse(j, j)) for j in fit.kept]

        def shifts(i: At) -> list[Real]:
            row = fit.row(i)
            t = _studentized(fit, row)
            pulls = [c.at(i) * s for c, s in zip(moves, scales)]
            return coefficient_shifts(pulls, t, row.h, row.w)

        columns = [Vector.of_floats(x) for x in columns_by_row(shifts, fit.observed, fit.p)]
        labels = take_labels(model.row_labels, fit.observed)
        return Matrix.of_columns(columns, labels, tuple(model.names[j] for j in fit.kept))

    return model.precisely(compute)


def _studentized(fit: Solution, row: Row) -> Real:
    if fit.df < 2 or row.h == 1:  # without the row, σ or some coefficient would be unknown
        return NAN
    return studentized_residual(row.deviance, row.h, fit.deviance, fit.df)
