"""Cholesky's factorisation: the square root of a matrix such as XᵀX or a covariance matrix."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from regress.algebra.checks import numbered, symmetric
from regress.algebra.column import dot
from regress.algebra.guarded import (
    Rows,
    cancels,
    confirmed,
    digits_for,
    guarded,
    twice,
    with_guard_digits,
)
from regress.algebra.matrix import Matrix
from regress.algebra.products import transpose
from regress.elementary import sqrt
from regress.errors import RegressError
from regress.exact import to_decimal
from regress.precision import ZERO


def cholesky(A: Rows) -> list[list[Any]]:
    """The R with RᵀR = A that has zeros below its diagonal and positive numbers on it.

    A is symmetric, and Aᵢⱼ is the dot product of columns i and j of R. Row by row, that leaves
    one unknown at a time. With sᵢⱼ = Aᵢⱼ − Σₖ﹤ᵢ Rₖᵢ Rₖⱼ,

        Rᵢᵢ = √sᵢᵢ        Rᵢⱼ = sᵢⱼ / Rᵢᵢ  for j > i

    If some sᵢᵢ is not positive, A is not positive definite. Return the rows found until then.

    >>> [list(map(float, row)) for row in cholesky([[4, 2], [2, 10]])]
    [[2.0, 1.0], [0.0, 3.0]]
    """
    R: list[list[Any]] = []
    columns: list[list[Any]] = [[] for _ in A]  # of R, so far
    for i, row in enumerate(A):
        s = [row[j] - dot(columns[i], columns[j]) for j in range(i, len(A))]
        if s[0] <= 0:
            break
        root = sqrt(s[0])
        R.append([0] * i + [s_ij / root for s_ij in s])
        for column, r in zip(columns, R[i]):
            column.append(r)
    return R


def chol(a: Any) -> Matrix:
    """The upper triangular R with R.T @ R = a, for a symmetric, positive definite matrix.

    >>> chol([[4, 2], [2, 10]]).to_list()
    [[2.0, 1.0], [0.0, 3.0]]
    """
    a = symmetric(a, "chol")
    digits = digits_for(a.columns)
    return guarded(lambda: _attempt(a, digits), digits)


def _attempt(a: Matrix, digits: int) -> Matrix:
    R, shadow = twice(cholesky, a.columns)
    diagonal = [to_decimal(column.number(j)) for j, column in enumerate(a.columns)]
    norms = [sqrt(abs(a_jj)) for a_jj in diagonal]
    rows: list[list[Decimal]] = []
    for i, a_ii in enumerate(diagonal):
        s, shadow_s = (a_ii - sum(row[i] ** 2 for row in run[:i]) for run in (R, shadow))
        if (s := confirmed(s, shadow_s, cancels, s, a_ii, digits)) <= 0:
            raise RegressError(
                "the matrix is not positive definite: "
                f"the part up to {numbered('column', i, a.col_labels)} "
                + ("has a negative determinant" if s else "is singular")
            )
        entries = list(zip(R[i], shadow[i], norms))[i:]
        rows.append(
            [ZERO] * i + [confirmed(x, y, cancels, x, norm, digits) for x, y, norm in entries]
        )
    columns = list(map(with_guard_digits, transpose(rows)))
    return Matrix.of_columns(columns, a.row_labels, a.col_labels)
