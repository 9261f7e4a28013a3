"""A quicker way through the same elimination, for the columns of a factor with many levels.

One level's indicator is perpendicular to every other's. So its cross products with the earlier
columns, b, are zero but for a few: the intercept's, and those of any numbers. Solving is linear in
b, so it is enough to keep the solutions for those few unit vectors up to date, and to add them up.
That takes p steps for a column in place of p².
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from regress.algebra.column import dot
from regress.algebra.normal_equations import Elimination
from regress.precision import ONE, ZERO, current

FEW = 8
"""The short way is taken when at most one cross product in so many is not zero."""


class SparseElimination(Elimination):
    """An `Elimination` with the same results, which makes use of zeros in the cross products."""

    def solved(self, b: Sequence[Decimal]) -> tuple[list[Decimal], list[Decimal]]:
        touched = [i for i, b_i in enumerate(b) if b_i]
        if FEW * len(touched) >= len(b) or not self._has_digits_to_spare():
            return super().solved(b)
        if not touched:
            return list(b), list(b)
        weights, units = [b[i] for i in touched], list(map(self._solved_unit, touched))
        u, c = ([dot(row, weights) for row in zip(*part)] for part in zip(*units))
        return u, c

    def _has_digits_to_spare(self) -> bool:
        """Adding up solutions can lose twice the digits that solving afresh does."""
        least = min(x.leftover / (x.reach * x.reach) for x in self.kept.values())
        return least * least > current().cancelled

    @cached_property
    def _units(self) -> dict[int, tuple[list[Decimal], list[Decimal]]]:
        return {}

    def _solved_unit(self, i: int) -> tuple[list[Decimal], list[Decimal]]:
        """`solved` for a b of zeros with a 1 at i: row i of T, and column i of T D⁻¹ Tᵀ."""
        u, c = self._units.setdefault(i, ([ZERO] * i, [ZERO] * i))
        for k, x in list(enumerate(self.kept.values()))[len(u) :]:
            u.append(ONE if k == i else -x.c[i])
            share = u[k] / x.leftover
            c[:] = [*(a - share * c_j for a, c_j in zip(c, x.c)), share]
        return u, c
