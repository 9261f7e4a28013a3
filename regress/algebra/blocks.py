"""A tall, exact matrix, stored so that the products of `by_columns` never multiply out its zeros.

A factor of 200 levels makes 199 columns that are nearly all zeros. So the rows are sorted into
blocks, one for each level, and a block holds only the columns that are not zero on its rows.
Without such a factor there is a single block.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import NamedTuple

from regress.algebra.by_columns import (
    Integers,
    cross_products,
    indicator,
    interaction,
    linear_combination,
    quadratic_forms,
)
from regress.algebra.column import Column
from regress.exact import decimals_to_integers, to_decimal

MOST_DENSE = 8
"""Up to this many columns from one factor, multiplying the zeros beats sorting the rows."""
STRETCH = 2048
"""So many rows are multiplied at a time. They then stay in the processor's cache."""


class Masked(NamedTuple):
    """A column that equals `values` on the rows whose cell is `cell`, and is zero on the rest."""

    values: Column
    cells: Integers | None = None
    cell: int = 0

    def dense(self) -> Column:
        """The column with its zeros written out."""
        if self.cells is None:
            return self.values
        inside = indicator(self.cells, self.cell)
        return Column(interaction(self.values.integers, inside), self.values.unit)


class Block(NamedTuple):
    """Some rows, the places of the columns that are not zero on them, and those parts."""

    rows: Integers | None
    places: Integers
    columns: Sequence[Integers]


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
        for rows, places, columns in self.blocks:
            w = None if weights is None else _gather(weights.integers, rows)
            for start in range(0, len(columns[0]) if columns else 0, STRETCH):
                stretch = slice(start, start + STRETCH)
                part = cross_products([list(x[stretch]) for x in columns], w and w[stretch])
                for j, products in zip(places, part):
                    for k, product in zip(places, products):
                        sums[j][k] += product
        return Gram(sums, self.units, 1 if weights is None else weights.unit)

    def times(self, beta: Sequence[Decimal]) -> Column:
        """Xβ, where β has been rounded but nothing else is. It may leave out the last columns."""
        whole, unit = self.in_units(beta)
        return Column(self.combination(whole), unit)

    def in_units(self, beta: Sequence[Decimal]) -> tuple[list[int], Fraction]:
        """Whole coefficients for the columns' integers, and the unit of what they add up to."""
        return decimals_to_integers(list(map(mul, beta, map(to_decimal, self.units))))

    def combination(self, whole: Integers) -> Integers:
        """The first columns' integers, times whole coefficients, added up."""
        return self._assembled(
            linear_combination(columns, [whole[j] for j in places])
            for _, places, columns in self._blocks_before(len(whole))
        )

    def row(self, i: int) -> list[int]:
        """The integers of one row."""
        return [
            x.integers[i] if cells is None or cells[i] == cell else 0
            for x, cells, cell in self.columns
        ]

    def quadratic_forms(self, C: Sequence[Sequence[Decimal]]) -> Column:
        """xᵀCx for each row x."""
        units, p = list(map(to_decimal, self.units)), len(C)
        whole, unit = decimals_to_integers(
            [c * u * v for row, u in zip(C, units) for c, v in zip(row, units)]
        )
        parts = (
            quadratic_forms(columns, [[whole[j * p + k] for k in places] for j in places])
            if places
            else []
            for _, places, columns in self._blocks_before(p)
        )
        return Column(self._assembled(parts), unit)

    def largest(self) -> list[Decimal]:
        """A bound on the size of the numbers in each column."""
        shared = {column.values for column in self.columns}
        sizes = {x: max(map(abs, x.integers), default=0) * x.unit for x in shared}
        return [to_decimal(sizes[column.values]) for column in self.columns]

    def __abs__(self) -> BlockMatrix:
        sizes = {x: abs(x) for x in {column.values for column in self.columns}}
        return BlockMatrix([c._replace(values=sizes[c.values]) for c in self.columns], self.n)

    def _blocks_before(self, p: int) -> Iterator[Block]:
        """The blocks of the first p columns."""
        for rows, places, columns in self.blocks:
            wanted = [j < p for j in places]
            yield Block(rows, list(compress(places, wanted)), list(compress(columns, wanted)))

    def _assembled(self, parts: Iterable[Integers]) -> Integers:
        integers = [0] * self.n
        for block, part in zip(self.blocks, parts):
            if block.rows is None:
                return part or integers
            for row, value in zip(block.rows, part):
                integers[row] = value
        return integers


class Gram(NamedTuple):
    """Exact cross products: entry j, k is sums[j][k] × units[j] × units[k] × factor."""

    sums: list[list[int]]
    units: Sequence[Fraction]
    factor: Fraction | int

    def decimals(self) -> list[list[Decimal]]:
        """The entries, to the precision in use."""
        units = list(map(to_decimal, self.units))
        factor = to_decimal(self.factor)
        weighted = [unit * factor for unit in units]
        return [[s * u * v for s, v in zip(row, units)] for row, u in zip(self.sums, weighted)]

    def part(self, places: Integers) -> Gram:
        """The cross products of the columns at these places."""
        sums = [[self.sums[j][k] for k in places] for j in places]
        return Gram(sums, [self.units[j] for j in places], self.factor)


def _blocks(columns: Sequence[Masked]) -> list[Block]:
    cells_of = [id(column.cells) for column in columns if column.cells]
    large = {key for key in set(cells_of) if cells_of.count(key) > MOST_DENSE}
    factors = {id(c.cells): c.cells for c in columns if c.cells and id(c.cells) in large}
    integers = [(c.values if id(c.cells) in large else c.dense()).integers for c in columns]
    if not factors:
        return [Block(None, range(len(columns)), integers)]
    places_of = defaultdict(list)
    for j, column in enumerate(columns):
        places_of[(id(column.cells), column.cell) if id(column.cells) in factors else None].append(
            j
        )
    rows_of = defaultdict(list)
    for row, cells in enumerate(zip(*factors.values())):
        rows_of[cells].append(row)
    blocks = []
    for cells, rows in rows_of.items():
        places = [j for key in (None, *zip(factors, cells)) for j in places_of[key]]
        blocks.append(Block(rows, places, [_gather(integers[j], rows) for j in places]))
    return blocks


def _gather(integers: Integers, rows: Integers | None) -> Integers:
    return integers if rows is None else list(map(integers.__getitem__, rows))
