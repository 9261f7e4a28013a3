"""A matrix of decimals, stored so that a combination of its rows is quick.

Each row is one long integer, with its entries side by side as in `packing.py`. A dot product of
those with some whole multiples then has the sum for every column in its own place, in about a fifth
of the time that decimals take.

The entries of a row share one exponent. So each column comes with a *scale*, by which it is
multiplied to be of the same order as the others. A row's *size* is its largest scaled entry, and
the *top* of a combination Σ cₖ rowₖ is the largest |cₖ| sizeₖ. Cutting an entry, a multiple or a
sum to whole numbers each moves the sum by 2⁻ᵇ top at most, for b bits, and a term meets ten
roundings of decimals. So with m rows, a scaled entry of the result is within m × step × top.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from operator import mul
from typing import NamedTuple

from regress.numbers.bounded import ZERO
from regress.numbers.precision import current
from regress.numbers.products import sumprod

SPARE_BYTES = 3
"""Room for a sign and for the sum of 2¹⁸ terms, which is far more than there can be rows."""


def _bits() -> int:
    """Two of Python's 30-bit words for each of `decimal`'s 19-digit ones, or nearly as much."""
    return 60 * -(-current().digits // 19)


def step() -> Decimal:
    """The error of one term, as a share of the top."""
    return 3 / Decimal(2 ** _bits()) + 5 * current().unit


def _cut(values: list[Decimal]) -> tuple[list[int], Decimal]:
    """Whole numbers of b bits, and the largest of the values, for which 2ᵇ stands."""
    size = max(map(abs, values), default=ZERO)
    factor = 2 ** _bits() / size if size else ZERO
    return [int(x * factor) for x in values], size


def _width() -> int:
    """The bytes for one entry, which must hold a product of two."""
    return _bits() // 4 + SPARE_BYTES


def _halves(count: int) -> int:
    """The middle of each place. With it added, a negative entry borrows from no neighbour."""
    return int.from_bytes((bytes(_width() - 1) + b"\x80") * count, "little")


class PackedRows(NamedTuple):
    """A row may stop short, and is zero from there on."""

    scales: Sequence[Decimal]
    rows: Sequence[int] = ()
    sizes: Sequence[Decimal] = ()

    def with_rows(self, *rows: Sequence[Decimal]) -> PackedRows:
        """The same, and more rows."""
        packed, sizes, width = list(self.rows), list(self.sizes), _width()
        half = 1 << 8 * width - 1
        for row in rows:
            whole, size = _cut(list(map(mul, row, self.scales)))
            places = b"".join([(n + half).to_bytes(width, "little") for n in whole])
            packed.append(int.from_bytes(places, "little") - _halves(len(whole)))
            sizes.append(size)
        return PackedRows(self.scales, packed, sizes)

    def without_first(self, count: int) -> PackedRows:
        """The same, less so many columns."""
        halves, shift = _halves(count), 8 * _width() * count
        rows = [(row + halves) >> shift for row in self.rows]
        return PackedRows(self.scales[count:], rows, self.sizes)

    def combination(self, c: Sequence[Decimal], count: int) -> list[Decimal]:
        """The first so many entries of Σ cₖ rowₖ."""
        whole, top = _cut(list(map(mul, c, self.sizes)))
        total = sumprod(filter(None, whole), [row for n, row in zip(whole, self.rows) if n])
        width, low = _width(), _bits() // 8  # the low bytes hold less than the error
        places = (total + _halves(len(self.scales))).to_bytes(width * len(self.scales), "little")
        half, unit = 1 << 8 * (width - low) - 1, top / 2 ** (2 * _bits() - 8 * low)
        return [
            (int.from_bytes(places[at + low : at + width], "little") - half) * unit / scale
            for at, scale in zip(range(0, width * count, width), self.scales)
        ]
