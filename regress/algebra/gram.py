"""The exact cross products of some columns, which are all that a fit needs of the rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import add, sub
from typing import Any

from regress.mathematics.estimates import covariance_between
from regress.mathematics.matrices import cross_products, dot
from regress.numbers.bounded import ZERO, Bounded
from regress.numbers.elementary import sqrt
from regress.numbers.precision import Precision, current
from regress.numbers.products import Stretch
from regress.numbers.remainder import PRIME, Remainder, remainder_of

STRETCH = 2048
"""So many rows are multiplied at a time. They then stay in the processor's cache."""


def exact_cross_products(
    columns: Sequence[Sequence[int]], weights: Sequence[int] | None = None
) -> list[list[int]]:
    """XᵀX or XᵀWX of integers. Cross products add up, so take the rows a stretch at a time."""
    sums: list[list[int]] = []
    for start in range(0, max(1, len(columns[0])), STRETCH):
        rows = slice(start, start + STRETCH)
        w = None if weights is None else [weights[rows]]
        part = cross_products([[Stretch(x[rows])] for x in columns], w)
        sums = [list(map(add, a, b)) for a, b in zip(sums, part)] if start else part
    return sums


class Gram:
    """Entry j, k is sums[j][k] × units[j] × units[k] × factor."""

    def __init__(
        self,
        sums: list[list[int]],
        units: Sequence[Fraction],
        factor: Fraction | int = 1,
        apart: Mapping[int, int] = {},
    ) -> None:
        self.sums, self.units, self.factor = sums, units, factor
        self.apart = apart
        """For the columns of a large factor, the one level on whose rows each is not zero."""
        self._entries: dict[Precision, Any] = {}
        self._lengths: dict[int, Decimal] = {}

    def entries(self) -> tuple[list[list[Decimal]], list[list[Remainder]] | None]:
        """The entries as decimals, each after six roundings at most, and any remainders."""
        if current() not in self._entries:
            self._entries[current()] = self._decimals(), self._remainders()
        return self._entries[current()]  # type: ignore[no-any-return]

    def entry(self, j: int, k: int) -> Bounded:
        """One entry, with its bound."""
        G, twin = self.entries()
        return Bounded(
            G[j][k], 6 * current().unit * abs(G[j][k]), int(twin[j][k]) if twin else None
        )

    def by_level(self, columns: Iterable[int]) -> Iterable[list[int]]:
        """Some of the columns that are apart, sorted into their levels."""
        levels: dict[int, list[int]] = {}
        for j in columns:
            levels.setdefault(self.apart[j], []).append(j)
        return levels.values()

    def length(self, j: int) -> Decimal:
        """‖xⱼ‖, for bounds and tolerances, which need no more digits than the first try has."""
        if j not in self._lengths:
            self._lengths[j] = sqrt(self.entries()[0][j][j])
        return self._lengths[j]

    def __sub__(self, part: Gram) -> Gram:
        """The cross products without some of the rows, whose own are in the same units."""
        sums = [list(map(sub, a, b)) for a, b in zip(self.sums, part.sums)]
        return Gram(sums, self.units, self.factor, self.apart)

    def squared_length(self, t: Mapping[int, Bounded]) -> Bounded:
        """‖Σ tⱼ xⱼ‖² = tᵀGt.

        The combination is no longer than g = Σ |tⱼ| ‖xⱼ‖, and is off by no more than
        ε = Σ errorⱼ ‖xⱼ‖. So its square is off by ε (2g + ε), and by the roundings of g².
        """

        def form(G: Sequence[Sequence[Any]], c: list[Any]) -> Any:
            return covariance_between(c, [[G[j][k] for k in t] for j in t], c)

        G, twin = self.entries()
        values, remainders = [x.value for x in t.values()], [x.remainder for x in t.values()]
        sizes = list(map(self.length, t))
        g, off = dot(list(map(abs, values)), sizes), dot([x.error for x in t.values()], sizes)
        return Bounded(
            form(G, values),
            2 * off * (2 * g + off) + (2 * len(t) + 6) * current().unit * g * g,
            form(twin, remainders) % PRIME if twin and None not in remainders else None,
        )

    def _decimals(self) -> list[list[Decimal]]:
        factor, *units = [Decimal(x.numerator) / x.denominator for x in (self.factor, *self.units)]
        rows = zip(self.sums, [factor * unit for unit in units])
        return [[s * u * v if s else ZERO for s, v in zip(row, units)] for row, u in rows]

    def _remainders(self) -> list[list[Remainder]] | None:
        if not current().again:
            return None
        factor, *units = [remainder_of(unit) or 0 for unit in (self.factor, *self.units)]
        if not (factor and all(units)):
            return None
        rows = zip(self.sums, [factor * unit for unit in units])
        return [[Remainder(s * u * v % PRIME) for s, v in zip(row, units)] for row, u in rows]
