"""Gaussian elimination: solving Ax = b, the inverse, and the determinant.

Subtracting a multiple of one equation from another changes neither the solution nor the
determinant. Enough such steps leave a triangle, whose last equation has just one unknown.

The same few lines run on three kinds of number. Fractions are exact, but they grow with the size
of the matrix. Past a point, decimals with guard digits take over, and remainders say which of
their results are truly zero.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from regress.algebra.checks import right_side, square
from regress.algebra.column import Column, dot
from regress.algebra.guarded import (
    Rows,
    confirmed,
    digits_for,
    guarded,
    shaken,
    twice,
    with_guard_digits,
)
from regress.algebra.matrix import Matrix, diag
from regress.algebra.products import transpose
from regress.algebra.residue import Residue
from regress.algebra.vector import Vector, is_matrix
from regress.errors import RegressError
from regress.exact import MAX_BITS

MOST_EXACT_WORK = 200_000
"""Fractions are used up to this many steps on short ones: about a fifth of a second."""
SHORT_BITS = 500
"""A step on fractions costs about (1 + bits / SHORT_BITS)² steps on short ones."""


def eliminate(A: Rows) -> tuple[list[list[Any]], int]:
    """A with zeros made below its diagonal, and how many times two rows were swapped.

    For each column k in turn, look from row k down for the entry largest in size: the pivot. Swap
    its row into place k. Then from each row i below, subtract Aᵢₖ / Aₖₖ times row k. If the pivot
    is zero there is nothing to do. Columns beyond the square, the right sides, go along.

    >>> eliminate([[1.0, 3.0, 5.0], [2.0, 2.0, 6.0]])
    ([[2.0, 2.0, 6.0], [0.0, 2.0, 2.0]], 1)
    """
    U, swaps = [list(row) for row in A], 0
    for k in range(len(U)):
        sizes = [abs(row[k]) for row in U[k:]]
        best = k + sizes.index(max(sizes))
        if best != k:
            U[k], U[best], swaps = U[best], U[k], swaps + 1
        pivot, rest = U[k][k], U[k][k + 1 :]
        for row in U[k + 1 :]:
            if row[k]:
                factor = row[k] / pivot
                row[k] -= row[k]  # a zero of the same kind of number
                row[k + 1 :] = [a - factor * b for a, b in zip(row[k + 1 :], rest)]
    return U, swaps


def back_substitute(U: Rows, b: Sequence[Any]) -> list[Any]:
    """The x with Ux = b, for a square U with zeros below its diagonal. Work up from the last row.

        xᵢ = (bᵢ − Σⱼ﹥ᵢ Uᵢⱼ xⱼ) / Uᵢᵢ

    >>> back_substitute([[2, 2], [0, 2]], [6, 2])
    [2.0, 1.0]
    """
    x: list[Any] = []
    for i in reversed(range(len(U))):
        x.insert(0, (b[i] - dot(U[i][i + 1 :], x)) / U[i][i])
    return x


def determinant(A: Rows) -> Any:
    """The factor by which a square A scales volumes. It is zero exactly when A has no inverse.

        det A = (−1)^swaps · U₁₁ U₂₂ … Uₙₙ

    where elimination turns A into the triangle U with that many swaps of rows.

    >>> determinant([[1.0, 3.0], [2.0, 2.0]])
    -4.0
    """
    U, swaps = eliminate(A)
    return (-1) ** swaps * math.prod(row[i] for i, row in enumerate(U))


def solve(a: Any, b: Any = None) -> Any:
    """The x with a @ x = b, for a vector or a matrix b. Without b, the inverse of a.

    >>> solve([[1, 3], [2, 2]], [5, 6]).to_list()
    [2.0, 1.0]
    >>> solve([[1, 3], [2, 2]]).to_list()
    [[-0.5, 0.75], [0.5, -0.25]]
    """
    a = square(a, "solve")
    sides = diag(len(a)) if b is None else right_side(b, a, "the right side")
    columns = [Vector()] * sides.shape[1]
    if len(a):
        columns = _evaluated(_solutions, [*a.columns, *sides.columns])[1:]
        if len(columns) < sides.shape[1]:
            raise RegressError(
                "the matrix is singular: one of its columns is a combination of the others"
            )
    names = a.row_labels if b is None else sides.col_labels
    x = Matrix.of_columns(columns, a.col_labels, names, shape=sides.shape)
    return x if b is None or is_matrix(b) else x[:, 0]


def det(a: Any) -> float:
    """The determinant of a square matrix.

    >>> det([[0.1, 0.2], [0.3, 0.4]])
    -0.02
    """
    a = square(a, "det")
    return _evaluated(lambda A: [[determinant(A)]], a.columns)[0][0] if len(a) else 1.0


def _solutions(augmented: Rows) -> Rows:
    """For the rows of [A | B]: the size of det A, and then, unless that is 0, each solution."""
    rows, n = eliminate(augmented)[0], len(augmented)
    U = [row[:n] for row in rows]
    volume = abs(determinant(U))
    return [[volume], *(back_substitute(U, b) for b in transpose(rows)[n:] if volume)]


def _evaluated(compute: Callable[[Rows], Rows], columns: Sequence[Vector]) -> list[Vector]:
    """compute(rows), where the first result is a determinant, and a zero there ends them."""
    results = _of_exact(compute, columns)
    if not (noise := max(v.noise for v in columns)):
        return results
    # The data have only guard digits. What changes wholly with the last of those is a zero.
    shadows = _of_exact(compute, shaken(columns))
    for j, (x, shadow) in enumerate(zip(results, shadows)):
        margins = abs(x.column) - abs(x.column - shadow.column)
        firm = [n * (margin > 0) for n, margin in zip(x.column.integers, margins.integers)]
        results[j] = Vector.of_column(Column(firm, x.column.unit), {}, noise=max(noise, x.noise))
    return results if results[0].number(0) else results[:1]


def _of_exact(compute: Callable[[Rows], Rows], columns: Sequence[Vector]) -> list[Vector]:
    """In fractions if that is cheap, and otherwise in decimals."""
    n, lengths = len(columns[0]), [v.column.bits() for v in columns]
    bits = sum(lengths[:n]) + max(lengths[n:], default=0) + n * n.bit_length() // 2  # by Hadamard
    steps = n * n * (len(columns) - n + n // 3)
    if bits > MAX_BITS // 2 or steps * (SHORT_BITS + bits) ** 2 > MOST_EXACT_WORK * SHORT_BITS**2:
        return _in_decimals(compute, columns)
    results = compute(transpose([v.numbers() for v in columns]))
    return [Vector.of_column(Column.of(x), {}) for x in results]


def _in_decimals(compute: Callable[[Rows], Rows], columns: Sequence[Vector]) -> list[Vector]:
    @cache
    def residues() -> Rows:  # without the units, which make no zeros
        return compute(transpose([list(map(Residue, v.column.integers)) for v in columns]))

    def is_zero(j: int, i: int) -> bool:
        return not residues()[j][i]

    def attempt() -> list[Vector]:
        vectors = []
        for j, pair in enumerate(zip(*twice(compute, columns))):
            x = [confirmed(*both, is_zero, j, i) for i, both in enumerate(zip(*pair))]
            vectors.append(with_guard_digits(x))
            if j == 0 and not x[0]:
                break
        return vectors

    return guarded(attempt, digits_for(columns))
