"""The transpose, the identity and the matrix product.

The formulas come first, on plain lists of rows. Then they are applied to the integers behind a
`Matrix`, which makes them exact.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from regress.algebra.arithmetic import inner_product, without_noise
from regress.algebra.by_columns import cross_products
from regress.algebra.column import Column, dot
from regress.algebra.guarded import shortened
from regress.algebra.vector import Vector
from regress.exact import MAX_BITS, SAMPLE

if TYPE_CHECKING:
    from regress.algebra.matrix import Matrix

N = TypeVar("N")

MOST_BIT_PRODUCTS = 10**11
"""A product that takes more pairs of bits than this, a tenth of a second's worth, is costly."""
LONG_BITS = 1000
"""In a costly product, numbers longer than this give up being exact for guard digits."""


def transpose(A: Sequence[Sequence[N]]) -> list[list[N]]:
    """Aᵀ: the matrix whose rows are the columns of A.

        (Aᵀ)ᵢⱼ = Aⱼᵢ

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return list(map(list, zip(*A)))


def identity(n: int) -> list[list[int]]:
    """I: the n × n matrix with ones on its diagonal and zeros elsewhere, so that IA = A.

    >>> identity(2)
    [[1, 0], [0, 1]]
    """
    return [[0] * i + [1] + [0] * (n - 1 - i) for i in range(n)]


def matrix_product(A: Sequence[Sequence[N]], B: Sequence[Sequence[N]]) -> list[list[N]]:
    """AB: the dot product of each row of A with each column of B.

        (AB)ᵢⱼ = Σₖ Aᵢₖ Bₖⱼ

    >>> matrix_product([[1, 2], [3, 4]], [[1, 0, 5], [0, 1, 6]])
    [[1, 2, 17], [3, 4, 39]]
    """
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def transposed(vectors: Sequence[Vector], size: int) -> list[Vector]:
    """The rows of the matrix that has these columns, each `size` long."""
    if not vectors:
        return [Vector()] * size
    if all(v.from_floats for v in vectors):
        logical = all(v.logical for v in vectors)
        return [Vector.of_floats(x, None, logical) for x in transpose([v.floats for v in vectors])]
    gaps: list[dict[int, float]] = [{} for _ in range(size)]
    for j, vector in enumerate(vectors):
        for i, gap in vector.gaps.items():
            gaps[i][j] = gap
    integers, unit = _aligned(vectors)
    noise = max(v.noise for v in vectors)
    rows = zip(transpose(integers), gaps)
    return [Vector.of_column(Column(row, unit), holes, noise=noise) for row, holes in rows]


def product_columns(a: Matrix, b: Matrix) -> list[Vector]:
    """The columns of a @ b. The shapes fit, and none is empty."""
    gaps = _product_gaps(a, b)
    a, b = _affordable(a, b)
    rows, row_units = _integer_rows(a)
    columns, column_units = _integer_rows(b.T)
    if len(rows) == len(columns) and all(x is y for x, y in zip(rows, columns)):
        sums = cross_products(columns)
    else:
        sums = transpose(matrix_product(rows, list(zip(*columns))))
    if noise := max(v.noise for v in (*a.stored, *b.stored)):
        sums = [_without_noise(line, rows, column, noise) for line, column in zip(sums, columns)]
    scale = row_units[0] if len(row_units) == 1 else Column.of(row_units)
    units = column_units * len(columns) if len(column_units) == 1 else column_units
    return [
        Vector.of_column(Column(line, unit) * scale, holes, noise=noise)
        for line, unit, holes in zip(sums, units, gaps)
    ]


def _aligned(vectors: Sequence[Vector]) -> tuple[list[Sequence[int]], Fraction]:
    """The vectors as integers times one unit."""
    units = Column.of([v.column.unit for v in vectors])
    return [
        v.column.integers if k == 1 else [k * n for n in v.column.integers]
        for v, k in zip(vectors, units.integers)
    ], units.unit


def _integer_rows(a: Matrix) -> tuple[Sequence[Sequence[int]], list[Fraction]]:
    """The rows as integers, and either a unit for each or one for all."""
    if a.by_rows:
        return [v.column.integers for v in a.rows], [v.column.unit for v in a.rows]
    columns, unit = _aligned(a.columns)
    return list(zip(*columns)), [unit]


def _product_gaps(a: Matrix, b: Matrix) -> list[dict[int, float]]:
    """For each column of a @ b, the elements that a missing or infinite value reaches."""
    if not any(v.gaps for v in (*a.stored, *b.stored)):
        return [{}] * b.shape[1]
    spoilt = [i for i, row in enumerate(a.rows) if row.gaps]
    return [
        {i: inner_product(a.rows[i], column) for i in (range(len(a)) if column.gaps else spoilt)}
        for column in b.columns
    ]


def _without_noise(
    sums: Sequence[int], rows: Sequence[Sequence[int]], column: Sequence[int], noise: Fraction | int
) -> list[int]:
    """The dot products of the rows with a column. A quick bound on their terms clears most."""
    sizes = list(map(abs, column))
    total = sum(sizes)
    return [
        without_noise(s, max(map(abs, row)) * total, noise)
        or without_noise(s, dot(map(abs, row), sizes), noise)
        for s, row in zip(sums, rows)
    ]


def _affordable(a: Matrix, b: Matrix) -> tuple[Matrix, Matrix]:
    """Exact numbers grow with each product. Once that is costly, they are cut to guard digits."""
    bits_a, bits_b = (max(map(_typical_bits, m.stored)) for m in (a, b))
    pairs = len(a) * len(b) * b.shape[1] * bits_a * bits_b
    if pairs <= MOST_BIT_PRODUCTS and bits_a + bits_b <= MAX_BITS // 2:
        return a, b
    a, b = (m._each(lambda v: shortened(v) if _typical_bits(v) > LONG_BITS else v) for m in (a, b))
    return a, b


def _typical_bits(vector: Vector) -> int:
    column = vector.column
    return Column(column.integers[:: len(column) // SAMPLE + 1], column.unit).bits()
