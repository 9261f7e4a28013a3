"""The matrix product: exact while that is cheap, and otherwise a calculation."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from operator import mul
from typing import Any, NamedTuple

from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.storage import Gaps
from regress.algebra.vector import Vector
from regress.errors import RegressError
from regress.mathematics.matrices import cross_products, dot, matrix_product
from regress.numbers.bounded import ZERO, Bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.calculation import Calculation
from regress.numbers.column import Column, in_one_unit
from regress.numbers.exact import MAX_BITS, MAX_DIGITS, SAMPLE
from regress.numbers.precision import current
from regress.numbers.products import Stretch
from regress.numbers.remainder import PRIME

MAX_ELEMENTS = 25_000_000
"""The largest matrix that a product or `diag` will make. X @ X.T for X.T @ X would fill memory."""
MOST_BIT_PRODUCTS = 10**11
"""A product that takes more pairs of bits than this, a tenth of a second's worth, is costly."""
LONG_BITS = 1000
"""Up to this length, integers are as quick as decimals, however many there are."""
TALL = 16
"""With more rows than these, one bound for a whole column is quicker than one for each number."""


class Side(NamedTuple):
    """The rows of a product's left side or the columns of its right, or the lines across those."""

    vectors: Sequence[Vector]
    across: bool


def check_size(m: int, n: int) -> None:
    """Refuse to make a matrix past the limit."""
    if m * n > MAX_ELEMENTS:
        raise RegressError(f"a {m:,} x {n:,} matrix is past the limit of {MAX_ELEMENTS:,} elements")


def product_columns(
    a: Side, b: Side, shape: tuple[int, int, int], gaps: list[Gaps]
) -> list[Vector]:
    """The columns of an m × k matrix times a k × n one. None of the three is zero."""
    m, k, n = shape
    same = a.vectors is b.vectors and a.across == b.across  # as in X.T @ X
    if any(v.calculation for v in (*a.vectors, *b.vectors)) or _is_costly(a, b, m * k * n):
        sources = [v.source for v in (a.vectors if same else (*a.vectors, *b.vectors))]
        formula = partial(_bounded_product, len(a.vectors), a.across, b.across)
        product = Calculation(formula, *sources)
        if a.across and m > TALL and not any(v.calculation for v in a.vectors):
            formula = partial(_combinations, [v.column for v in a.vectors], b.across)
            product = Calculation(formula, *(v.source for v in b.vectors))
        return [Vector.of_calculation(product.part(j), m, gaps[j]) for j in range(n)]
    rows, row_units = _stretches(a)
    columns, units = ([], row_units) if same else _stretches(b)
    scale = row_units[0] if a.across else Column.of(row_units)
    parts = zip(_all_pairs(rows, columns), units * n if b.across else units, gaps)
    return [Vector.of_column(Column(sums, unit) * scale, holes) for sums, unit, holes in parts]


def _all_pairs(rows: list[Any], columns: list[Any]) -> list[list[Any]]:
    """The columns of AB, which are the rows of BᵀAᵀ, where each line stands as one number. With no
    columns, they are the same as the rows, and half the work will do.
    """
    if not columns:
        return cross_products([[row] for row in rows])
    return matrix_product([[column] for column in columns], [rows])


def _stretches(side: Side) -> tuple[list[Stretch], list[Fraction]]:
    """The lines as integers, and a unit for each, or one for all if they run across."""
    columns = [v.column for v in side.vectors]
    if side.across:
        integers, unit = in_one_unit(columns)
        return list(map(Stretch, zip(*integers))), [unit]
    return [Stretch(x.integers) for x in columns], [x.unit for x in columns]


class Span:
    """Bounded numbers as one term of a dot product: a * b is already Σ aᵢ bᵢ, with one bound.

    Let no |aᵢ| pass `size`, nor any error in one pass α; and likewise β for b. Then no term is off
    by more than α size_b + β size_a. Rounding is as if each factor were off by n more units. The
    bound is doubled, which covers its own errors.
    """

    def __init__(self, numbers: Sequence[Bounded]) -> None:
        self.numbers, self.values = list(numbers), [x.value for x in numbers]
        remainders: list[Any] = [x.remainder for x in numbers]
        self.remainders: Any = None if None in remainders else remainders
        n, error = len(numbers), max(x.error for x in numbers)
        self.size = max(map(abs, self.values)) + error
        self.doubt = 2 * n * (error + n * current().unit * self.size)

    def __mul__(self, other: "Span") -> Any:
        value = sum(map(mul, self.values, other.values), ZERO)
        if not value:  # as in a product of triangles, where each term's own bound is 0
            return dot(self.numbers, other.numbers)
        a, b = self.remainders, other.remainders
        error = self.doubt * other.size + other.doubt * self.size
        return Bounded(value, error, a and b and sum(map(mul, a, b)) % PRIME)


def _bounded_product(count: int, a_across: bool, b_across: bool, *lines: list[Bounded]) -> Any:
    a, b = lines[:count], lines[count:]
    rows, columns = zip(*a) if a_across else a, zip(*b) if b_across else b
    return _all_pairs(list(map(Span, rows)), list(map(Span, columns)))


def _combinations(X: list[Column], across: bool, *lines: list[Bounded]) -> Any:
    """Exact columns times some numbers, with one bound for each column of the result."""
    sizes = (x.value.adjusted() if x.value.is_finite() else math.inf for c in lines for x in c)
    if max(map(abs, sizes)) > MAX_DIGITS:  # too far from 1 to be written as integers
        exact = (list(BoundedColumn.exact(x)) for x in X)
        return _bounded_product(len(X), True, across, *exact, *lines)
    matrix, columns = BlockMatrix(list(map(Masked, X)), len(X[0])), []
    for c in zip(*lines) if across else lines:
        column, zeros = matrix.times(dict(enumerate(c))), list(range(matrix.n))
        for x, c_j in zip(X, c):  # a row is exactly 0 if each of its terms is
            zeros = [i for i in zeros if not x.integers[i]] if c_j.value or c_j.error else zeros
        columns.append(column.with_zeros(zeros) if zeros else column)
    return columns


def _is_costly(a: Side, b: Side, terms: int) -> bool:
    """Exact numbers grow with each product."""
    x, y = (max(map(_typical_bits, side.vectors)) for side in (a, b))
    return x + y > MAX_BITS // 2 or (max(x, y) > LONG_BITS and terms * x * y > MOST_BIT_PRODUCTS)


def _typical_bits(vector: Vector) -> int:
    column = vector.column
    return Column(column.integers[:: len(column) // SAMPLE + 1], column.unit).bits()
