"""Many dot products with the same columns, at the price of one.

Write the numbers of a row side by side as one long integer, with room between them: 2, 3 and 7
become 2,003,007. A sum of multiples of such rows has the sum for each column in its own place.
So the loop over the columns moves into the arithmetic of integers, which is several times as quick.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations_with_replacement, repeat
from operator import add, lshift, mul
from typing import Generic, TypeVar

from regress.algebra.blocks import BlockMatrix, Integers, gather
from regress.algebra.gram import Gram
from regress.numbers.column import Column
from regress.numbers.products import sumprod

Key = TypeVar("Key")

MOST_BITS = 8 * 300_000_000
"""300 MB: the most that the packed products of all the rows may take."""


class Packed(Generic[Key]):
    """The columns of some blocks, each row times any weight, ready for many vectors.

    The sizes in a vector add up to `most` at most, and `size` bounds the entries of a column.
    """

    def __init__(
        self,
        blocks: Iterable[tuple[Integers | None, Mapping[Key, Iterable[int]]]],
        size: Callable[[Key], int],
        most: int,
        weights: Column | None,
    ) -> None:
        self.blocks, most = [], most * (max(weights.integers) if weights else 1)
        for rows, columns in blocks:
            widths = {key: (size(key) * most).bit_length() + 1 for key in columns}  # and a sign
            packed = _side_by_side(list(columns.values()), list(widths.values()))
            if weights:
                packed = map(mul, packed, gather(weights.integers, rows))
            # list() would keep a progress line waiting until the last row
            self.blocks.append((rows, widths, [row for row in packed]))  # noqa: C416

    def dots(self, v: Integers) -> Mapping[Key, int]:
        """The dot product of v with each column."""
        sums: dict[Key, int] = defaultdict(int)
        for rows, widths, packed in self.blocks:
            rest = sumprod(gather(v, rows), packed)
            for key, width in widths.items():
                half = 1 << width - 1
                rest += half  # so that a negative sum borrows nothing from its neighbour
                sums[key] += (rest & 2 * half - 1) - half
                rest >>= width
        return sums


def _side_by_side(columns: list[Iterable[int]], widths: list[int]) -> Iterable[int]:
    """The first column takes the lowest bits."""
    if len(columns) == 1:
        return columns[0]
    half = len(columns) // 2
    low = _side_by_side(columns[:half], widths[:half])
    high = _side_by_side(columns[half:], widths[half:])
    return map(add, low, map(lshift, high, repeat(sum(widths[:half]))))


def reweigher(X: BlockMatrix, w: Column | None) -> Callable[[Column], Gram]:
    """XᵀWX, with the weights w times some counts, for many counts that add up to n."""
    columns = max((block.columns for block in X.blocks), key=len)
    sizes, room = X.sizes, (X.n * max(w.integers) if w else X.n).bit_length()
    bits = sum(room + (sizes[j] * sizes[k]).bit_length() for j, k in _pairs(columns))
    if X.n * bits > MOST_BITS:
        return lambda counts: X.cross_products(w * counts if w else counts)
    products = ((rows, _products(dict(columns))) for rows, columns in X.blocks)
    packed = Packed(products, lambda pair: sizes[pair[0]] * sizes[pair[1]], X.n, w)

    def cross_products(counts: Column) -> Gram:
        sums = [[0] * len(X.units) for _ in X.units]
        for (j, k), total in packed.dots(counts.integers).items():
            sums[j][k] = sums[k][j] = total
        return Gram(sums, X.units, w.unit if w else 1, X.apart)

    return cross_products


def _pairs(columns: Iterable[int]) -> Iterable[tuple[int, int]]:
    return combinations_with_replacement(sorted(columns), 2)


def _products(columns: Mapping[int, Integers]) -> dict[tuple[int, int], Iterable[int]]:
    return {(j, k): map(mul, columns[j], columns[k]) for j, k in _pairs(columns)}
