"""A row of decimals, dressed as a single number, so that a formula works out all its columns.

The row is one long integer, with its entries side by side as in `packing.py`. A sum of whole
multiples of those has the sum for every column in its own place, in about a fifth of the time that
decimals take.

The entries of a row share one exponent. So each column comes with a *scale*, by which it is
multiplied to be of the same order as the others. A row's *size* is its largest scaled entry, and
the *top* of a combination Σ cₖ rowₖ is the largest |cₖ| sizeₖ. Cutting an entry, a multiple or a
sum to whole numbers each moves the sum by 2⁻ᵇ top at most, for b bits, and a term meets ten
roundings of decimals. So with m rows, a scaled entry of the result is within m × step × top.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from operator import mul, sub
from typing import Literal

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


class PackedRow:
    """It may stop short of other rows, and is zero from there on."""

    def __init__(self, entries: list[Decimal], scales: Sequence[Decimal]) -> None:
        self.entries, self.scales = entries, scales

    @cached_property
    def packed(self) -> tuple[int, Decimal]:
        """The long integer, and the size. That takes the sign, as a mask is slow on negatives."""
        (whole, size), width = _cut(list(map(mul, self.entries, self.scales))), _width()
        half = 1 << 8 * width - 1
        places = b"".join([(n + half).to_bytes(width, "little") for n in whole])
        n = int.from_bytes(places, "little") - _halves(len(whole))
        return abs(n), -size if n < 0 else size

    def __rmul__(self, c: Decimal) -> Terms | Literal[0]:
        return Terms([(c, self)]) if c else 0

    def __sub__(self, terms: Terms | Literal[0]) -> PackedRow:
        """The difference, as far as this row goes."""
        if not terms:
            return self
        taken = entries_of(terms, self.scales[: len(self.entries)])
        return PackedRow(list(map(sub, self.entries, taken)), self.scales)


class Terms(list[tuple[Decimal, PackedRow]]):
    """Σ cₖ rowₖ, not yet worked out. It is a running total for `sum`, so adding changes it."""

    def __add__(self, other: Terms | Literal[0]) -> Terms:  # type: ignore[override]
        self.extend(other or ())
        return self

    __radd__ = __add__

    def __truediv__(self, d: Decimal) -> Terms:
        return Terms((c / d, row) for c, row in self)


def entries_of(terms: Terms | Literal[0], scales: Sequence[Decimal]) -> list[Decimal]:
    """The first entries of a combination: one for each of these scales."""
    terms = terms or Terms()
    whole, top = _cut([c * row.packed[1] for c, row in terms])
    width, low = _width(), _bits() // 8  # the low bytes hold less than the error
    count = width * len(scales)
    mask = (1 << 8 * count) - 1  # later places carry nothing into these
    rows = [row.packed[0] & mask for _, row in terms]
    places = (sumprod(whole, rows) + _halves(len(scales)) & mask).to_bytes(count, "little")
    half, unit = 1 << 8 * (width - low) - 1, top / 2 ** (2 * _bits() - 8 * low)
    return [
        (int.from_bytes(places[at + low : at + width], "little") - half) * unit / scale
        for at, scale in zip(range(0, count, width), scales)
    ]
