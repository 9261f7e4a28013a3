"""A run through many columns of decimals, which hands the formulas whole rows as numbers.

LU = XᵀX and LT = I. So `forward_substitute` turns the rows of XᵀX into those of U, and the rows of
I into the recipes T. The bounds of `factorisation.py` hold, in its names, if the slack s includes
twice p × step.

U is scaled by 1/‖xᵢ‖, so row k has a size of at most ‖rₖ‖, and the top is at most ‖xⱼ‖. That makes
an error of s ‖xⱼ‖ ‖xᵢ‖ / 2 in one cross product.

T is scaled by ‖xᵢ‖, so row k has a size of at most gₖ, and the top is at most ‖xⱼ‖ √κ. Then
LT = I + F, with |Fⱼᵢ| ≤ s √κ ‖xⱼ‖ / 2‖xᵢ‖, and T is off by TF. That is within s √κ g / 2‖xᵢ‖ for
an entry of a recipe. It moves column i of T/√D by δ / 2‖xᵢ‖ in length, and so Cᵢₖ by δ √(Cᵢᵢ Cₖₖ).

The entry for a large factor's column a is made of the q entries of the border, each times a
coefficient of at most ‖xᵢ‖ √Cₐₐ. Their errors add up, so the slack then needs q times as much.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from decimal import Decimal
from functools import cache, cached_property
from itertools import zip_longest

from regress.algebra.packed_rows import PackedRow, entries_of
from regress.algebra.runs import Entries, Run
from regress.mathematics.least_squares import Factors, add_column, forward_substitute, inverse_entry
from regress.numbers.bounded import ZERO


def _continued(
    solved: list[PackedRow], shares: list[Decimal], b: list[Decimal], scales: Sequence[Decimal]
) -> list[PackedRow]:
    """One more row of L⁻¹B. Those that are solved already have no shares left to take away."""
    return forward_substitute([*[[]] * len(solved), shares], [*solved, PackedRow(b, scales)])


class Wide(Run):
    """Its columns are known beforehand, in their order and with their lengths."""

    def __init__(self, G: Entries, columns: Sequence[int], lengths: Sequence[Decimal]) -> None:
        self.G, self.kept, self.D, self.T = G, [], [], []
        self.L, self.columns_of_U = list[list[Decimal]](), list[list[Decimal]]()
        self.later, self.lengths = columns[::-1], lengths[::-1]
        """The columns to come, from the last. So a row of U stops short of those before it."""
        self.scales = [1 / (length or Decimal(1)) for length in self.lengths]
        self.packed_T: list[PackedRow] = []
        self.packed_U: Callable[[], list[PackedRow]] = list
        """Worked out only on demand, as a redundant column needs no row."""

    @cached_property
    def factors(self) -> Factors:  # type: ignore[override]
        U = zip_longest(*self.columns_of_U, fillvalue=ZERO)
        return Factors(self.L, self.D, list(map(list, U)))

    def with_column(self, j: int) -> Run:
        if j not in self.later:
            return super().with_column(j)
        G, scales, at, U = self.G, self.scales, self.later.index(j), self.packed_U()
        later, u = self.later[:at], [row.entries[at] for row in U]
        # u has the dot products with the leftovers, which have no shares of one another.
        L, D, _ = add_column(Factors([[]] * len(u), self.D, []), u, G(j, j))
        shares, lengths = L[-1], [*(self.packed_T[-1].scales if u else ()), self.lengths[at]]
        T = _continued(self.packed_T, shares, [*[ZERO] * len(u), Decimal(1)], lengths)
        longer = copy(self)
        vars(longer).pop("factors", None)
        longer.kept, longer.later = [*self.kept, j], later
        longer.L, longer.D = [*self.L, shares], D
        longer.columns_of_U = [*self.columns_of_U, [*u, D[-1]]]
        longer.packed_U = cache(lambda: _continued(U, shares, [G(j, k) for k in later], scales))
        longer.packed_T, longer.T = T, [*self.T, T[-1].entries]
        return longer


def inverse_rows(run: Run, lengths: Sequence[Decimal]) -> Callable[[int], list[Decimal]]:
    """Each row of TᵀD⁻¹T up to its diagonal. With a large factor, these T are the border's.

    It is the entry for two columns of T: column j, and one whose numbers are the whole rows.
    The top for row j is at most max |Tₖⱼ| gₖ / Dₖ ≤ √(κ Cⱼⱼ). So Cⱼₖ is off by δ √(Cⱼⱼ Cₖₖ) / 2.
    """
    rows, D = [PackedRow(t, lengths) for t in run.T], run.D[run.apart :]

    @cache
    def row(j: int) -> list[Decimal]:
        T = [[whole, *whole.entries[j : j + 1]] for whole in rows]
        return entries_of(inverse_entry(T, D, 1, 0), lengths[: j + 1])

    return row
