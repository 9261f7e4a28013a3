"""`solve`, `det` and `chol`. Their formulas are in `mathematics/elimination.py`.

Elimination in fractions is exact, but they grow with the size of the matrix. Past a point, and for
the roots of `chol`, the result is a calculation on bounded numbers.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, overload

from regress.algebra.binding import cbind, diag
from regress.algebra.bounds import inverted, solutions
from regress.algebra.factorisation import MOST_DOUBT
from regress.algebra.matrix import Matrix, Rows, as_matrix, size
from regress.algebra.pairing import check_paired
from regress.algebra.vector import Labels, Vector, is_matrix, is_scalar
from regress.errors import RegressError
from regress.mathematics.collinearity import gross_length
from regress.mathematics.elimination import cholesky, determinant
from regress.mathematics.least_squares import factorise
from regress.mathematics.matrices import back_substitute, identity, transpose
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.calculation import Calculation
from regress.numbers.column import Column
from regress.numbers.exact import MAX_BITS, Number, to_float
from regress.numbers.precision import current, precisely
from regress.printing.progress import working

MOST_EXACT_WORK = 200_000
"""Fractions are used up to this many steps on short ones: about a fifth of a second."""
SHORT_BITS = 500
"""A step on fractions costs about (1 + bits / SHORT_BITS)² steps on short ones."""
ASYMMETRY = 100 * 2.0**-52
"""What rounding to floats may leave between aᵢⱼ and aⱼᵢ, relative to √(aᵢᵢ aⱼⱼ)."""
SINGULAR = "the matrix is singular: one of its columns is a combination of the others"


@overload
def solve(a: Rows | Number, b: Rows | None = None) -> Matrix: ...
@overload
def solve(a: Rows | Number, b: Iterable[Any] | Number) -> Vector: ...
def solve(a: Any, b: Any = None) -> Matrix | Vector:
    """The x with a @ x = b, for a vector or a matrix b. Without b, the inverse of a.

    >>> solve([[1, 3], [2, 2]], [5, 6]).to_list()
    [2.0, 1.0]
    >>> solve([[1, 3], [2, 2]]).to_list()
    [[-0.5, 0.75], [0.5, -0.25]]
    """
    A = _square(a, "solve")
    B = diag(len(A)) if b is None else right_side(b, A, "the right side")
    if not len(A):
        columns = B.columns
    elif _is_cheap(len(A), [*A.columns, *B.columns]):
        volume, X, _ = solutions(_fractions(A), _fractions(B) or [[]] * len(A))
        if not volume:
            raise RegressError(SINGULAR)
        columns = [Vector.of_column(Column.of(x), {}) for x in X]
    else:
        inverse = Matrix.of_columns(_columns(A, _inverse), None, None)
        columns = (inverse if b is None else inverse @ B).columns
    names = A.row_labels if b is None else B.col_labels
    x = Matrix.of_columns(columns, A.col_labels, names, shape=B.shape)
    return x if b is None or is_matrix(b) else x[:, 0]


def det(a: Rows | Number) -> float:
    """The determinant of a square matrix.

    >>> det([[0.1, 0.2], [0.3, 0.4]])
    -0.02
    """
    A = _square(a, "det")
    if _is_cheap(len(A), A.columns):
        return to_float(determinant(_fractions(A)))
    result = Calculation(inverted, *(v.source for v in A.columns))
    with working("eliminating", len(A) ** 3):
        return precisely(lambda: float(result.value()[0]))


def chol(a: Rows | Number) -> Matrix:
    """The upper triangular R with R.T @ R = a, for a symmetric, positive definite matrix.

    >>> chol([[4, 2], [2, 10]]).to_list()
    [[2.0, 1.0], [0.0, 3.0]]
    """
    A = _symmetric(a)
    columns = _columns(A, partial(_factor, A.col_labels)) if len(A) else []
    return Matrix.of_columns(columns, A.row_labels, A.col_labels)


def _is_cheap(n: int, columns: Sequence[Vector]) -> bool:
    """Whether fractions will do for n equations, given the columns of both their sides."""
    if any(v.calculation for v in columns):
        return False
    lengths = [v.column.bits() for v in columns]
    bits = sum(lengths[:n]) + max(lengths[n:], default=0) + n * n.bit_length() // 2  # by Hadamard
    steps = n * n * (len(columns) - n + n // 3)
    work = steps * (SHORT_BITS + bits) ** 2 // SHORT_BITS**2
    return not n or (bits <= MAX_BITS // 2 and work <= MOST_EXACT_WORK)


def _fractions(A: Matrix) -> list[list[Number]]:
    return transpose([v.numbers() for v in A.columns])


def _columns(A: Matrix, formula: Callable[..., Any]) -> list[Vector]:
    """The columns that a formula makes of A's. It runs now, so that any refusal comes now."""
    result = Calculation(formula, *(v.source for v in A.columns))
    with working("eliminating", len(A) ** 3):
        precisely(result.value)
    return Vector.of_parts(result, len(A), len(A))


def _inverse(*columns: list[Bounded]) -> list[list[Bounded]]:
    if inverse := inverted(*columns)[1]:
        return inverse
    raise RegressError(SINGULAR)


def _factor(labels: Labels, *columns: list[Bounded]) -> list[list[Bounded]]:
    if not current().again and (quick := _on_decimals(columns)):
        return quick
    R = cholesky(list(columns))
    if all(row[i] > 0 for i, row in enumerate(R)):
        return [list(map(bounded, column)) for column in transpose(R)]
    j, d = next((j, d) for j, d in enumerate(factorise(list(columns)).D) if d <= 0)
    raise RegressError(
        f"the matrix is not positive definite: the part up to {_numbered('column', j, labels)} "
        + ("has a negative determinant" if d else "is singular")
    )


def _on_decimals(A: Sequence[list[Bounded]]) -> list[list[Bounded]] | None:
    """The columns of R from raw decimals, unless some pivot or entry may be zero.

    The R that comes out is exactly right for A + Δ, where |Δⱼₖ| ≤ s ℓⱼ ℓₖ. Here ℓⱼ = √Aⱼⱼ, and the
    `slack` s is n + 8 roundings and A's own errors (Higham, Accuracy and Stability of Numerical
    Algorithms, chapter 10). Let gᵢ be the gross length of column i of R⁻¹. Then A = Rᵀ(I − E)R,
    where ‖E‖ is at most the `doubt` δ = s Σ gᵢ². While that is small, I − E has a triangle I + F
    with ‖F‖ ≤ δ. The true factor is (I + F)R, so column j is within δ ℓⱼ, which is then doubled.
    As no entry passes ℓⱼ, δ is small if any entry is well clear of its bound.

    The zeros at the top of a column of A, as in a banded matrix, are exactly those of R.
    """
    n, R = len(A), cholesky([[+a.value for a in column] for column in A])
    if not all(row[i] > 0 for i, row in enumerate(R)):
        return None
    lengths = [column[j].value.sqrt() for j, column in enumerate(A)]
    own = max(a.error / (u * v) for column, u in zip(A, lengths) for a, v in zip(column, lengths))
    slack = (n + 8) * current().unit + own
    inverse = (back_substitute(R[: i + 1], e[: i + 1]) for i, e in enumerate(identity(n)))
    doubt = slack * sum(gross_length(x, lengths) ** 2 for x in inverse)
    errors = [2 * doubt * length for length in lengths]
    columns = [[bounded(0)] * n for _ in A]
    for j, column in enumerate(columns):
        top = next(i for i, a in enumerate(A[j]) if a.value or a.error)
        column[top : j + 1] = [Bounded(row[j], errors[j]) for row in R[top : j + 1]]
    is_sure = all(r.error <= MOST_DOUBT * abs(r.value) for column in columns for r in column)
    return columns if is_sure else None


def finite(given: Any, what: str = "the matrix") -> Matrix:
    """A matrix with no missing or infinite value. As in R, a number is a matrix of one."""
    a = as_matrix([[given]] if is_scalar(given) else given)
    for j, column in enumerate(a.columns):
        for i, gap in column.gaps.items():
            kind = "a missing" if math.isnan(gap) else "an infinite"
            raise RegressError(f"{what} has {kind} value in {_place(a, i, j)}")
    return a


def _square(given: Any, function: str) -> Matrix:
    """A finite, square matrix."""
    a = finite(given)
    if a.shape[0] != a.shape[1]:
        raise RegressError(f"{function} needs a square matrix, but this one is {size(a)}")
    return a


def _symmetric(given: Any) -> Matrix:
    """A finite, square matrix that equals its transpose, but for rounding."""
    a = _square(given, "chol")
    rows = a.to_list()
    roots = [math.sqrt(abs(row[i])) for i, row in enumerate(rows)]
    for i, row in enumerate(rows):
        for j in range(i):
            if abs(row[j] - rows[j][i]) > ASYMMETRY * roots[i] * roots[j]:
                raise RegressError(
                    f"the matrix is not symmetric: {_place(a, i, j)} is {row[j]}, "
                    f"but {_place(a, j, i)} is {rows[j][i]}"
                )
    return a


def right_side(given: Any, a: Matrix, what: str) -> Matrix:
    """A finite vector or matrix with a row for each row of a, as a matrix."""
    check_paired({"the matrix": a, what: given})
    b = finite(cbind(given), what)
    if len(b) != len(a):
        raise RegressError(f"{what} has {len(b)} rows, but the matrix has {len(a)}")
    return b


def _numbered(kind: str, i: int, labels: Labels) -> str:
    """A row or a column, as a message calls it."""
    name = labels[i] if labels else ""
    return f"{kind} {i + 1}" + (f" ({name!r})" if name not in ("", str(i + 1)) else "")


def _place(a: Matrix, i: int, j: int) -> str:
    return f"{_numbered('row', i, a.row_labels)}, {_numbered('column', j, a.col_labels)}"
