"""Many dot products with the same columns, at the price of one.

Write the numbers of a row side by side as one long integer, with room between them: 2, 3 and 7
become 2,003,007. A sum of multiples of such rows has the sum for each column in its own place.
So the loop over the columns moves into the arithmetic of integers, which is several times as quick.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations_with_replacement
from operator import mul
from typing import Generic, TypeVar

from regress.algebra.blocks import BlockMatrix, Integers, gather
from regress.algebra.curves import CurveColumn
from regress.algebra.gram import Gram
from regress.numbers.column import Column
from regress.numbers.products import sumprod

Key = TypeVar("Key")

MOST_BYTES, BYTES_AN_INTEGER = 300_000_000, 36
"""The room for each row's products of two entries, and what one takes besides its digits."""
LONG_BYTES = 150
"""With products longer than this, the columns of `poly` are weighed sooner by their power sums."""


class Packed(Generic[Key]):
    """The columns of some blocks, ready for vectors whose sizes add up to `most` at most."""

    def __init__(
        self, blocks: Iterable[tuple[Integers | None, Mapping[Key, Integers]]], most: int
    ) -> None:
        self.blocks = []
        for rows, columns in blocks:
            largest = max(max(map(abs, x)) for x in columns.values())
            width = (largest * most).bit_length() + 1  # one bit for the sign
            packed = _side_by_side(list(columns.values()), width)
            self.blocks.append((rows, list(columns)[::-1], width, packed))

    def dots(self, v: Integers) -> Mapping[Key, int]:
        """The dot product of v with each column."""
        sums: dict[Key, int] = defaultdict(int)
        for rows, keys, width, packed in self.blocks:
            rest, half, mask = sumprod(gather(v, rows), packed), 1 << width - 1, (1 << width) - 1
            for key in keys:
                rest += half  # so that a negative sum borrows nothing from its neighbour
                sums[key] += (rest & mask) - half
                rest >>= width
        return sums


def _side_by_side(columns: list[Integers], width: int) -> Integers:
    if len(columns) == 1:
        return columns[0]
    half = len(columns) // 2
    left, right = _side_by_side(columns[:-half], width), _side_by_side(columns[-half:], width)
    return [(a << half * width) + b for a, b in zip(left, right)]


def reweigher(X: BlockMatrix, most: int) -> Callable[[Column], Gram]:
    """`X.cross_products`, for many weights whose integers add up to `most` at most."""
    width = max(len(block.columns) for block in X.blocks)
    each = BYTES_AN_INTEGER + 2 * max(X.sizes).bit_length() // 8
    is_long_curve = each > LONG_BYTES and any(type(x.values) is CurveColumn for x in X.columns)
    if is_long_curve or X.n * math.comb(width + 1, 2) * each > MOST_BYTES:
        return X.cross_products
    packed = Packed(((rows, _products(columns)) for rows, columns in X.blocks), most)

    def cross_products(weights: Column) -> Gram:
        sums = [[0] * len(X.units) for _ in X.units]
        for (j, k), total in packed.dots(weights.integers).items():
            sums[j][k] = sums[k][j] = total
        return Gram(sums, X.units, weights.unit, X.apart)

    return cross_products


def _products(columns: Mapping[int, Integers]) -> dict[tuple[int, int], Integers]:
    pairs = combinations_with_replacement(sorted(columns), 2)
    return {(j, k): list(map(mul, columns[j], columns[k])) for j, k in pairs}
