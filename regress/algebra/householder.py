"""`qr`. Its formulas are in `mathematics/householder.py`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import add, mul
from typing import Any

from regress.algebra.arithmetic import combined
from regress.algebra.elimination import finite, right_side, solve
from regress.algebra.factorisation import Factorisation
from regress.algebra.gram import Gram, exact_cross_products
from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix, Rows, size
from regress.algebra.pairing import check_paired
from regress.algebra.products import check_size
from regress.algebra.vector import Vector
from regress.errors import RegressError
from regress.frozen import Frozen
from regress.mathematics.householder import householder_qr
from regress.mathematics.least_squares import Factors, add_column
from regress.mathematics.matrices import back_substitute, identity, transpose
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.calculation import Calculation
from regress.numbers.column import Column
from regress.numbers.elementary import sqrt
from regress.numbers.exact import Number
from regress.numbers.precision import precisely
from regress.printing.progress import working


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

    def coef(self, y: Iterable[Any]) -> Vector:
        """The least-squares coefficients of y, with Rβ = Qᵀy. A redundant column's is nan."""
        side = right_side(y, self.x, "y")
        if side.shape[1] != 1:
            raise RegressError(f"y must be one column, not {side.shape[1]}")
        places = sorted(range(len(self.pivot)), key=self.pivot.__getitem__)
        beta = Vector([0.0 if k < self.rank else math.nan for k in places])
        if self.rank:
            X = self.x[:, self.pivot[: self.rank]]
            kept = solve(X.T @ X, X.T @ side).columns[0]
            beta += kept.take([k if k < self.rank else 0 for k in places]).labelled(None)
        return beta.labelled(self.x.col_labels)

    @cached_property
    def _factors(self) -> tuple[Matrix, Matrix]:
        X = self.x[:, self.pivot]
        (n, p), k = X.shape, min(X.shape)
        if n <= 2 * p:
            result = Calculation(_reflected, *(v.source for v in X.columns))
            Q: Sequence[Vector] = Vector.of_parts(result.part(0), k, n)
        else:
            top, B = X[:p], X[p:]
            result = Calculation(_tall, *(v.source for v in (*top.columns, *(B.T @ B).columns)))
            top_and_M = Matrix.of_columns(Vector.of_parts(result.part(0), p, 2 * p), None, None)
            Q = (_apart(X) @ top_and_M).columns
        R, rows = Vector.of_parts(result.part(1), p, k), take_labels(X.row_labels, range(k))
        origin = check_paired({"x": self.x})
        return (
            Matrix.of_columns(Q, None, None, origin=origin),
            Matrix.of_columns(R, rows, X.col_labels),
        )

    def __iter__(self) -> Iterator[Matrix]:
        return iter(self._factors)

    def __repr__(self) -> str:
        return f"$Q\n{self.Q}\n\n$R\n{self.R}\n"


def qr(x: Rows | Number) -> QR:
    """The QR factorisation of a matrix, with R's signs.

    >>> Q, R = qr([[3, 5], [4, 0]])
    >>> R.to_list(), (Q @ R).to_list()
    ([[-5.0, -3.0], [0.0, -4.0]], [[3.0, 5.0], [4.0, 0.0]])
    >>> qr([[1, 0], [1, 1], [1, 2]]).coef([1, 2, 4]).to_list()
    [0.8333333333333334, 1.5]
    """
    X = finite(x)
    n, p = X.shape
    if not n * p:
        raise RegressError(f"qr needs at least one row and one column, but the matrix is {size(X)}")
    check_size(p, p)
    with working("finding the rank", (n + p) * p * p):
        data = [v.column for v in X.columns]
        gram = Gram(exact_cross_products([x.integers for x in data]), [x.unit for x in data])
        columns = precisely(lambda: Factorisation(gram, range(p)))
    return QR(x=X, rank=len(columns.kept), pivot=(*columns.kept, *columns.aliased))


def _reflected(*columns: list[Bounded]) -> list[list[list[Bounded]]]:
    """The columns of Q, and those of R."""
    factors = householder_qr(transpose(list(columns)))
    return [[list(map(bounded, column)) for column in transpose(A)] for A in factors]


def _apart(X: Matrix) -> Matrix:
    """The matrix that turns the first result of `_tall` into Q. B is X without its top p rows.

        Q = ⎡I  0⎤ ⎡top of Q⎤
            ⎣0  B⎦ ⎣   M    ⎦

    So all of Q is one product, of exact columns and a few inexact numbers.
    """
    n, p = X.shape
    corner = [Vector.of_column(Column(e + [0] * (n - p)), {}) for e in identity(p)]
    is_below = Vector.of_column(Column([0] * p + [1] * (n - p)), {})
    return Matrix.of_columns(corner + [combined(mul, x, is_below) for x in X.columns], None, None)


def _tall(*lines: list[Bounded]) -> list[list[list[Bounded]]]:
    """Q in a short form, and R, from the top p rows of X and from BᵀB, where B is the other rows.

    That form is the top p rows of Q, and below them the M for which BM is the rest of Q.

    The reflections see the rows of B only through dot products. So any S with SᵀS = BᵀB can stand
    in for B, however long that is. Cholesky's will do, passing over columns with nothing left over.
    The rest of Q is then the same combination M of the columns of B as it is of those of S.
    """
    p, factors, zero = len(lines) // 2, Factors([], [], []), bounded(0)
    kept: list[int] = []
    S = []
    for j, products in enumerate(lines[p:]):
        wider = add_column(factors, [products[k] for k in kept], products[j])
        if wider.D[-1] > 0:
            factors, kept = wider, [*kept, j]
        column = [row[-1] / sqrt(d) for row, d in zip(wider.U, factors.D)]
        S.append(column + [zero] * (p - len(column)))
    Q, R = _reflected(*map(add, lines[:p], S))
    triangle = transpose([S[j] for j in kept])[: len(kept)]
    M = [dict(zip(kept, back_substitute(triangle, q[p:]))) for q in Q]
    return [[q[:p] + [m.get(j, zero) for j in range(p)] for q, m in zip(Q, M)], R]
