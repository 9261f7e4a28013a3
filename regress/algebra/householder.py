"""The QR factorisation by Householder's reflections, which is how R fits a regression.

X = QR, where the columns of Q are perpendicular and of length 1, and R is a triangle. A reflection
changes no length, so it cannot magnify a rounding error, and least squares becomes Rβ = Qᵀy with
no need for XᵀX. That matters in floats. `lm` has exact sums instead, and gets the same answer.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from regress.algebra.binding import check_size
from regress.algebra.by_columns import cross_products
from regress.algebra.checks import finite, right_side
from regress.algebra.column import dot, sum_of_squares
from regress.algebra.elimination import back_substitute
from regress.algebra.guarded import (
    Rows,
    cancels,
    confirmed,
    decimals,
    digits_for,
    guarded,
    twice,
    with_guard_digits,
)
from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix, size
from regress.algebra.normal_equations import Elimination
from regress.algebra.products import transpose
from regress.algebra.vector import Vector
from regress.elementary import sqrt
from regress.errors import RegressError
from regress.frozen import Frozen
from regress.precision import ONE, epsilon, precisely


def householder_vector(x: Sequence[Any]) -> list[Any]:
    """The v at right angles to the mirror that reflects x onto the first axis.

        v = x + sign(x₁) ‖x‖ e₁,    e₁ = (1, 0, …, 0)

    Either sign would do, but this one adds, so nothing cancels. Zero counts as positive.

    >>> list(map(float, householder_vector([3, 4])))
    [8.0, 4.0]
    """
    norm = sqrt(sum_of_squares(x))
    sign = -1 if x[0] < -epsilon() * norm else 1  # a zero may come with a rounding error
    return [x[0] + sign * norm, *x[1:]]


def reflect(v: Sequence[Any], x: Sequence[Any]) -> list[Any]:
    """The image of x in the mirror at right angles to v: x, less twice its part along v.

        Hx = x − 2 (v · x) / (v · v) v

    >>> reflect([8, 4], [3, 4])
    [-5.0, 0.0]
    """
    factor = 2 * dot(v, x) / dot(v, v)
    return [x_i - factor * v_i for x_i, v_i in zip(x, v)]


def triangularize(X: Rows) -> tuple[dict[int, list[Any]], list[list[Any]]]:
    """The Householder vectors that turn X into a triangle, by column, and the rows of that R.

    Step k takes column k from row k down, and reflects that part of every column in its mirror.
    This leaves zeros below the diagonal. There is no step on the last row, nor for a column of
    which nothing is left. R has as many rows as X has rows or columns, whichever is fewer.

    >>> mirrors, R = triangularize([[3, 5], [4, 0]])
    >>> list(map(float, mirrors[0])), [list(map(float, row)) for row in R]
    ([8.0, 4.0], [[-5.0, -3.0], [0.0, -4.0]])
    """
    columns, mirrors, R = transpose(X), {}, []
    for k in range(min(len(X), len(columns))):
        whole, x = columns[k], columns[k][k:]
        if len(x) > 1 and sum_of_squares(x) > epsilon() ** 2 * sum_of_squares(whole):
            mirrors[k] = householder_vector(x)
            for column in columns[k:]:
                column[k:] = reflect(mirrors[k], column[k:])
        R.append([0] * k + [column[k] for column in columns[k:]])
    return mirrors, R


def householder_qr(X: Rows) -> tuple[list[list[Any]], list[list[Any]]]:
    """The rows of Q and of R, with X = QR. Q has a column for each row of R.

    The reflections give … H₂ H₁ X = R, and each undoes itself, so Q = H₁ H₂ … . Column j of Q is
    therefore column j of the identity, reflected in each mirror from the last to the first.

    >>> Q, R = householder_qr([[3, 5], [4, 0]])
    >>> [[round(float(q), 9) for q in row] for row in Q]
    [[-0.6, -0.8], [-0.8, 0.6]]
    """
    mirrors, R = triangularize(X)
    columns = [[int(i == j) for i in range(len(X))] for j in range(len(R))]
    for k, v in reversed(mirrors.items()):
        for column in columns[k:]:
            column[k:] = reflect(v, column[k:])
    return transpose(columns), R


def qr(x: Any) -> QR:
    """The QR factorisation of a matrix, with R's signs.

    >>> Q, R = qr([[3, 5], [4, 0]])
    >>> R.to_list(), (Q @ R).to_list()
    ([[-5.0, -3.0], [0.0, -4.0]], [[3.0, 5.0], [4.0, 0.0]])
    >>> qr([[1, 0], [1, 1], [1, 2]]).coef([1, 2, 4]).to_list()
    [0.8333333333333334, 1.5]
    """
    x = finite(x)
    n, p = x.shape
    if not n * p:
        raise RegressError(f"qr needs at least one row and one column, but the matrix is {size(x)}")
    check_size(p, p)
    sums = cross_products([column.column.integers for column in x.columns])
    G = precisely(lambda: Elimination([[ONE * s for s in row] for row in sums], range(p)))
    return QR(x=x, rank=len(G.kept), pivot=(*G.kept, *G.aliased))


class QR(Frozen):
    """x[:, pivot] = Q @ R. The columns that `lm` would find redundant are moved to the end."""

    x: Matrix
    rank: int
    """How many columns are not redundant."""
    pivot: tuple[int, ...]
    """The position in x of each column of R."""

    @property
    def Q(self) -> Matrix:
        """Perpendicular columns of length 1: R's `qr.Q`."""
        return self._factors[0]

    @property
    def R(self) -> Matrix:
        """The upper triangle: R's `qr.R`."""
        return self._factors[1]

    def coef(self, y: Any) -> Vector:
        """The least-squares coefficients of y, from Rβ = Qᵀy. A redundant column's is nan."""
        kept = self.pivot[: self.rank]
        side = right_side(y, self.x, "y")
        if side.shape[1] != 1:
            raise RegressError(f"y must be one column, not {side.shape[1]}")
        columns = [*(self.x.columns[j] for j in kept), *side.columns]
        digits = digits_for(columns)

        def attempt() -> Vector:
            *norms, y_norm = _norms(columns)
            scales = [y_norm / norm for norm in norms]
            return _vector(*twice(_coefficients, columns), scales, digits)

        beta = guarded(attempt, digits)
        padded = Vector([*beta.numbers(), *[math.nan] * (len(self.pivot) - self.rank)])
        padded = padded.take(sorted(range(len(padded)), key=self.pivot.__getitem__))
        return Vector.of_column(padded.column, padded.gaps, self.x.col_labels, beta.noise)

    @cached_property
    def _factors(self) -> tuple[Matrix, Matrix]:
        columns = [self.x.columns[j] for j in self.pivot]
        digits = digits_for(columns)

        def attempt() -> tuple[list[Vector], list[Vector]]:
            (Q, R), (shadow_Q, shadow_R) = twice(householder_qr, columns)
            return (
                _columns(Q, shadow_Q, [ONE] * len(R), digits),
                _columns(R, shadow_R, _norms(columns), digits),
            )

        Q, R = guarded(attempt, digits)
        rows = take_labels(self.x.row_labels, range(len(Q)))
        names = take_labels(self.x.col_labels, self.pivot)
        return Matrix.of_columns(Q, None, None), Matrix.of_columns(R, rows, names)

    def __iter__(self) -> Iterator[Matrix]:
        return iter(self._factors)

    def __repr__(self) -> str:
        return f"$Q\n{self.Q}\n\n$R\n{self.R}\n"


def _coefficients(X_and_y: Rows) -> list[Any]:
    """Reflecting y along with the columns of X turns it into Qᵀy."""
    R = triangularize(X_and_y)[1][: len(X_and_y[0]) - 1]
    return back_substitute([row[:-1] for row in R], [row[-1] for row in R])


def _norms(columns: Sequence[Vector]) -> list[Decimal]:
    return [sqrt(sum_of_squares(x)) for x in map(decimals, columns)]


def _columns(A: Rows, shadow: Rows, scales: Sequence[Decimal], digits: int) -> list[Vector]:
    return [_vector(x, y, [s] * len(x), digits) for x, y, s in zip(zip(*A), zip(*shadow), scales)]


def _vector(x: Sequence[Any], shadow: Sequence[Any], scales: Sequence[Any], digits: int) -> Vector:
    """The confirmed numbers. An int was written down, not worked out, and needs no check."""
    return with_guard_digits(
        [
            Decimal(a)
            if type(a) is type(b) is int
            else confirmed(Decimal(a), b, cancels, a, s, digits)
            for a, b, s in zip(x, shadow, scales)
        ]
    )
