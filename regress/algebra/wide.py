"""A run through many columns of decimals, which handles whole rows of U and T at a time.

A column is its own leftover and a share of each earlier one: rⱼ = xⱼ − Σ Lⱼₖ rₖ. So the same holds
of its dot products with the columns to come, which are its row of U, and of its recipe, which is
its row of T. Each is one combination of packed rows.

The bounds of `factorisation.py` hold, in its names, if the slack s includes twice p × step.

U is scaled by 1/‖xᵢ‖, so row k has a size of at most ‖rₖ‖, and the top is at most ‖xⱼ‖. That makes
an error of s ‖xⱼ‖ ‖xᵢ‖ / 2 in one cross product.

T is scaled by ‖xᵢ‖, so row k has a size of at most gₖ, and the top is at most ‖xⱼ‖ √κ. Then
LT = I + F, with |Fⱼᵢ| ≤ s √κ ‖xⱼ‖ / 2‖xᵢ‖, and T is off by TF. That is within δ g / 2‖xᵢ‖ for an
entry of a recipe. It moves column i of T/√D by δ / 2‖xᵢ‖ in length, and so Cᵢₖ by δ √(Cᵢᵢ Cₖₖ).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, cached_property
from operator import sub, truediv

from regress.algebra.packed_rows import PackedRows
from regress.algebra.runs import Entries, Run
from regress.mathematics.least_squares import Factors
from regress.mathematics.matrices import dot
from regress.numbers.bounded import ZERO

MOST_PASSED = 8
"""The columns that have been taken are cut from the packed U so many at a time."""


class Wide(Run):
    """Its columns are known beforehand, in their order and with their lengths."""

    def __init__(self, G: Entries, columns: Sequence[int], lengths: Sequence[Decimal]) -> None:
        self.G, self.columns, self.lengths = G, columns, lengths
        self.kept, self.T, self.D = [], [], []
        self.L: list[list[Decimal]] = []
        self.places: list[int] = []
        """Where each kept column is among the `columns`."""
        inverses = [1 / (length or Decimal(1)) for length in lengths]
        self.earlier = list[list[Decimal]](), PackedRows(inverses), PackedRows([])
        """What `rows` has, less the last column's. Those are not needed if it is redundant."""

    @cached_property
    def rows(self) -> tuple[list[list[Decimal]], PackedRows, PackedRows]:
        """U, with an entry for each of the `columns`; the end of it packed; and T packed."""
        if not self.kept:
            return self.earlier
        (U, packed, T), j, at = self.earlier, self.kept[-1], self.places[-1]
        later = self.columns[at + 1 :]
        if len(packed.scales) > len(later) + MOST_PASSED:
            packed = packed.without_first(len(packed.scales) - len(later))
        passed = len(packed.scales) - len(later)
        shared = packed.combination(self.L[-1], len(packed.scales))[passed:]
        row = list(map(sub, [self.G(j, k) for k in later], shared))
        return (
            [*U, [*[ZERO] * at, self.D[-1], *row]],
            packed.with_rows([ZERO] * passed + row),
            T._replace(scales=[*T.scales, self.lengths[at]]).with_rows(self.T[-1]),
        )

    @cached_property
    def factors(self) -> Factors:  # type: ignore[override]
        return Factors(self.L, self.D, [[row[at] for at in self.places] for row in self.rows[0]])

    def with_column(self, j: int) -> Run:
        try:
            at = self.columns.index(j, self.places[-1] + 1 if self.kept else 0)
        except ValueError:
            return super().with_column(j)
        U, _, T = self.rows
        u = [row[at] for row in U]
        shares = list(map(truediv, u, self.D))
        longer = Wide.__new__(Wide)
        longer.G, longer.columns, longer.lengths = self.G, self.columns, self.lengths
        longer.kept, longer.places, longer.earlier = [*self.kept, j], [*self.places, at], self.rows
        longer.L, longer.D = [*self.L, shares], [*self.D, self.G(j, j) - dot(shares, u)]
        longer.T = [*self.T, [*(-t for t in T.combination(shares, len(u))), 1]]
        return longer


def inverse_rows(run: Run, lengths: Sequence[Decimal]) -> Callable[[int], list[Decimal]]:
    """Each row of TᵀD⁻¹T up to its diagonal. With a large factor, these T are the border's.

    The top for row j is at most max |Tₖⱼ| gₖ / Dₖ ≤ √(κ Cⱼⱼ). So Cⱼₖ is off by δ √(Cⱼⱼ Cₖₖ) / 2.
    """
    T, D = PackedRows(lengths).with_rows(*run.T), run.D[run.apart :]

    @cache
    def row(j: int) -> list[Decimal]:
        return T.combination([t[j] / d if j < len(t) else ZERO for t, d in zip(run.T, D)], j + 1)

    return row
