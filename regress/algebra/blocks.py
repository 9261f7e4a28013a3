"""A tall, exact matrix, stored so that its products never multiply out a large factor's zeros.

A factor of 200 levels makes 199 columns that are nearly all zeros. So the rows are sorted into
blocks, one for each level, and a block holds only the columns that are not zero on its rows.
Within a block, the factor's columns are multiples of the same few lists, whatever its contrasts,
and only those are multiplied row by row. Without such a factor there is a single block.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial, reduce
from itertools import repeat
from operator import add, mul
from typing import Any, NamedTuple

from regress.algebra.curves import FEW_ROWS, Curve, CurveColumn, added_up, by_power_sums
from regress.algebra.factorisation import Symmetric
from regress.algebra.gram import Gram, exact_cross_products
from regress.mathematics.design import indicator, interaction
from regress.mathematics.estimates import quadratic_forms
from regress.mathematics.matrices import linear_combination
from regress.numbers.bounded import Bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.column import Column
from regress.numbers.products import EachRow

Integers = Sequence[int]

MOST_DENSE = 8
"""Up to this many columns from one factor, multiplying the zeros beats sorting the rows."""
SMALL_BLOCK = 100
"""With fewer rows than this, setting up a block's sum takes longer than the sum."""


class Masked(NamedTuple):
    """A column that equals `values` on the rows whose cell is `cell`, and is zero on the rest."""

    values: Column
    cells: Integers | None = None
    cell: int | Mapping[int, int] = 0
    """One cell; or for a contrast, the multiple of the values in each of several."""

    def multiples(self) -> Mapping[int, int]:
        """By cell, those that are not zero."""
        return {self.cell: 1} if isinstance(self.cell, int) else self.cell

    def dense(self) -> Column:
        """The column with its zeros written out."""
        if self.cells is None:
            return self.values
        if isinstance(self.cell, int):
            inside = indicator(list(self.cells), self.cell)
        else:
            inside = [self.cell.get(cell, 0) for cell in self.cells]
        if isinstance(self.values, CurveColumn):
            return self.values * Column(inside)
        return Column(interaction(list(self.values.integers), inside), self.values.unit)


class Multiples(Mapping[int, Integers]):
    """Columns by their places. Each is a multiple of one of a few bases, written out on demand."""

    def __init__(self, bases: list[Integers], parts: dict[int, tuple[int, int]]) -> None:
        self.bases, self.parts = bases, parts

    def __getitem__(self, j: int) -> Integers:
        a, m = self.parts[j]
        return self.bases[a] if m == 1 else [m * x for x in self.bases[a]]

    def __contains__(self, j: object) -> bool:
        return j in self.parts

    def __iter__(self) -> Iterator[int]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)


class Block(NamedTuple):
    """Some rows, and the columns that are not zero on them."""

    rows: Integers | None
    columns: Multiples


class BlockMatrix:
    """Exact columns of n rows. Column j is its integers times units[j]."""

    def __init__(self, columns: Sequence[Masked], n: int) -> None:
        self.n = n
        self.columns = columns
        self.units = [column.values.unit for column in columns]
        self.blocks = _blocks(columns)

    def cross_products(self, weights: Column | None = None) -> Gram:
        """XᵀX, or XᵀWX."""
        sums = [[0] * len(self.units) for _ in self.units]
        for rows, columns in self.blocks:
            w = None if weights is None else gather(weights.integers, rows)
            products = by_power_sums(columns.bases, w, exact_cross_products)
            for j, (a, m) in columns.parts.items():
                for k, (b, n) in columns.parts.items():
                    sums[j][k] += m * n * products[a][b]
        if weights is None:  # no entry is larger than its column is long, which saves a pass
            self.sizes = [math.isqrt(row[j]) for j, row in enumerate(sums)]
        return Gram(sums, self.units, 1 if weights is None else weights.unit, self.apart)

    @cached_property
    def apart(self) -> Mapping[int, int]:
        """The level of each column that lies within one, for the factor that has most of them."""
        choices = []
        for cells in _large_factors(self.columns).values():
            level: dict[int, int | None] = {}
            for rows, columns in self.blocks:
                cell = cells[rows[0] if rows else 0]
                for j in columns:
                    level[j] = cell if level.get(j, cell) == cell else None
            choices.append({j: cell for j, cell in level.items() if cell is not None})
        return max(choices, key=len, default={})

    @cached_property
    def sizes(self) -> list[int]:
        """A bound on the integers of each column."""
        shared = {column.values for column in self.columns}
        sizes = {x: max(map(abs, x.integers), default=0) for x in shared}
        return [
            sizes[c.values] * max(map(abs, c.multiples().values()), default=0) for c in self.columns
        ]

    def times(self, beta: Mapping[int, Bounded]) -> BoundedColumn:
        """Xβ, for the columns that have a coefficient."""
        c = [beta_j * self.units[j] for j, beta_j in beta.items()]
        sizes = [self.sizes[j] for j in beta]
        return BoundedColumn.of_sums(lambda b: self.combination(dict(zip(beta, b))), c, sizes)

    def combination(self, b: Mapping[int, int]) -> Integers:
        """Whole multiples of the integers of some columns, added up."""
        if len(self.blocks) * SMALL_BLOCK > self.n and len(self.blocks) > 1:
            return self._by_cell(b)

        def of_block(block: Multiples) -> list[Any]:
            c = [0] * len(block.bases)
            for j, (a, m) in block.parts.items():
                c[a] += m * b.get(j, 0)
            terms = added_up(block.bases, c)
            return linear_combination([[EachRow(x)] for x, _ in terms], [m for _, m in terms])

        return self._by_row(of_block)

    def _by_cell(self, b: Mapping[int, int]) -> Integers:
        """The same with no blocks. Columns that share their values have one multiple a cell."""
        tables: dict[tuple[Column, int], tuple[Masked, dict[int, int]]] = {}
        for j, b_j in b.items():
            x = self.columns[j]
            if (key := (x.values, id(x.cells))) not in tables:
                tables[key] = x, defaultdict(int)
            for cell, m in x.multiples().items():
                tables[key][1][cell] += m * b_j
        terms = (
            map(mul, x.values.integers, map(c.__getitem__, x.cells) if x.cells else repeat(c[0]))
            for x, c in tables.values()
        )
        return list(reduce(partial(map, add), terms)) if tables else [0] * self.n

    def quadratic_forms(self, C: Symmetric, places: Integers) -> BoundedColumn:
        """xᵀCx for each row x. C is symmetric, so twice the part below its diagonal will do."""
        used, units = set(places), self.units
        pairs = {pair for _, block in self.blocks for pair in _pairs(used & block.parts.keys())}

        def sums(whole: Integers) -> Integers:
            entry = dict(zip(pairs, whole))

            def forms(block: Multiples) -> list[Any]:
                Q = [[0] * (a + 1) for a in range(len(block.bases))]
                for j, k in _pairs(used & block.parts.keys()):
                    (a, m), (b, n) = block.parts[j], block.parts[k]
                    Q[max(a, b)][min(a, b)] += m * n * entry[j, k]
                while Q and not any(Q[-1]):  # as for y
                    Q.pop()
                return quadratic_forms([[EachRow(x)] for x in block.bases[: len(Q)]], Q)

            return self._by_row(forms)

        c = [C(j, k) * (units[j] * units[k] * (1 if j == k else 2)) for j, k in pairs]
        return BoundedColumn.of_sums(sums, c, [self.sizes[j] * self.sizes[k] for j, k in pairs])

    def _by_row(self, formula: Callable[[Multiples], list[EachRow]]) -> Integers:
        """What a formula gives for each block, in the rows' order, or 0 where it gives nothing."""
        integers = [0] * self.n
        for rows, columns in self.blocks:
            for result in formula(columns):
                if rows is None:  # list() would keep a progress line waiting until the last row
                    return [value for value in result.integers]  # noqa: C416
                for row, value in zip(rows, result.integers):
                    integers[row] = value
        return integers

    def take(self, rows: Integers) -> BlockMatrix:
        """The rows at these positions. What columns shared, they still share."""
        values = {x: x.take(rows) for x in {column.values for column in self.columns}}
        shared = {id(column.cells): column.cells for column in self.columns}
        cells = {key: codes and gather(codes, rows) for key, codes in shared.items()}
        columns = [Masked(values[x], cells[id(codes)], cell) for x, codes, cell in self.columns]
        return BlockMatrix(columns, len(rows))

    def __abs__(self) -> BlockMatrix:
        sizes = {x: abs(x) for x in {column.values for column in self.columns}}
        columns = [
            Masked(sizes[c.values], c.cells, {cell: abs(m) for cell, m in c.multiples().items()})
            for c in self.columns
        ]
        return BlockMatrix(columns, self.n)


def _pairs(places: set[int]) -> Iterator[tuple[int, int]]:
    return ((j, k) for j in places for k in places if k <= j)


def _large_factors(columns: Sequence[Masked]) -> dict[int, Integers]:
    """The cells that many columns share, by their identity."""
    count = Counter(id(column.cells) for column in columns if column.cells)
    return {id(c.cells): c.cells for c in columns if c.cells and count[id(c.cells)] > MOST_DENSE}


def _blocks(columns: Sequence[Masked]) -> list[Block]:
    factors = _large_factors(columns)
    integers = [(c.values if id(c.cells) in factors else c.dense()).integers for c in columns]
    if not factors:
        return [Block(None, Multiples(integers, {j: (j, 1) for j in range(len(integers))}))]
    multiples_in = defaultdict(list)
    for j, column in enumerate(columns):
        if id(column.cells) not in factors:
            multiples_in[0, 0].append((j, 1))
            continue
        for cell, m in column.multiples().items():
            multiples_in[id(column.cells), cell].append((j, m))
    rows_of = defaultdict(list)
    for row, cells in enumerate(zip(*factors.values())):
        rows_of[cells].append(row)
    blocks, lists = [], {id(x): x for x in integers}
    for cells, rows in rows_of.items():
        place: dict[int, int] = {}
        parts = {
            j: (place.setdefault(id(integers[j]), len(place)), m)
            for key in ((0, 0), *zip(factors, cells))
            for j, m in multiples_in[key]
        }
        blocks.append(Block(rows, Multiples([gather(lists[key], rows) for key in place], parts)))
    return blocks


def gather(integers: Integers, rows: Integers | None) -> Integers:
    """The integers at these rows, where None stands for them all."""
    if rows and isinstance(integers, Curve):
        return integers.take(rows) if len(rows) > FEW_ROWS else gather(integers.written, rows)
    return integers if rows is None else list(map(integers.__getitem__, rows))
