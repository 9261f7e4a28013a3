"""The factors of some columns, in any one kind of number: decimals, remainders or bounded ones.

Columns of different levels of a factor share no row, and so are perpendicular. Take them first, and
each level is a small problem of its own. Any other column is then fitted within every level, and
what that leaves of the other columns is one more small problem. These are the steps of LDLᵀ, less
those that multiply by zero, so the work grows as the number of levels, and not as its cube.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from itertools import accumulate
from typing import Any

from regress.mathematics.least_squares import (
    Factors,
    add_column,
    forward_substitute,
    inverse_entry,
    least_squares,
    leftover_recipe,
)
from regress.mathematics.matrices import back_substitute
from regress.mathematics.variation import sequential_squares

Sparse = dict[int, Any]
"""The entries of a vector that are not zero, by their places."""
Entries = Callable[[int, int], Any]
"""A matrix, whose entries are worked out as they are asked for."""


class Run:
    """Columns that are taken one by one. G(j, k) is the cross product of two of them."""

    apart = 0
    """How many of the kept columns are those of a factor's levels."""

    def __init__(self, G: Entries) -> None:
        self.G, self.factors = G, Factors([], [], [])
        self.kept: list[int] = []
        self.D: list[Any] = []
        """The squared length of each column's leftover."""
        self.T: list[list[Any]] = []
        """The recipes of the leftovers, but for those of a factor's levels."""

    def products(self, j: int) -> list[Any]:
        """Xᵀz, where z is column j."""
        return [self.G(j, k) for k in self.kept]

    def with_column(self, j: int) -> Run:
        """The run that goes on to column j. This one stays as it is."""
        longer = Run(self.G)
        longer.factors = add_column(self.factors, self.products(j), self.G(j, j))
        longer.kept, longer.D = [*self.kept, j], longer.factors.D
        longer.T = [*self.T, leftover_recipe(longer.factors, len(self.T))]
        return longer

    def fit(self, xtz: list[Any], ztz: Any) -> tuple[list[Any], Any]:
        """β and the RSS of a column z."""
        return least_squares(self.factors, xtz, ztz)

    def squares(self, xtz: list[Any]) -> list[Any]:
        """By how much each column lowers the RSS of z."""
        return sequential_squares(self.factors, xtz)

    def inverse(self, a: int, b: int) -> Any:
        """The entry of C for the columns taken ath and bth, where a ≤ b."""
        return inverse_entry(self.T, self.D, b, a)

    def within_level(self, a: int, b: int) -> Any:
        """The part of that entry which comes from the leftovers of a factor's levels."""
        return 0

    def recipes(self) -> list[Sparse]:
        """For each leftover, how much of each column goes into it."""
        return [{j: t for j, t in zip(self.kept, recipe) if t} for recipe in self.T]


class Bordered(Run):
    """The runs of a factor's levels, and then the *border*: a run on what they leave of others."""

    def __init__(
        self, G: Entries, levels: Sequence[Run], start: Callable[[Entries], Run] = Run
    ) -> None:
        super().__init__(G)
        self.kept = own = [j for level in levels for j in level.kept]
        self.apart, self.D = len(own), [d for level in levels for d in level.D]
        ends = accumulate(len(level.kept) for level in levels)
        self.levels = [(slice(end - len(run.kept), end), run) for end, run in zip(ends, levels)]
        self.level_of = [level for level in self.levels for _ in level[1].kept]
        spans, D = self.levels, self.D  # what follows must not hold on to self, in a circle
        self.links = links = cache(lambda j: _links(spans, D, [G(j, k) for k in own]))
        self.border = start(lambda j, k: G(j, k) - _shared(links(j), links(k)))

    def _within(self, xtz: list[Any], ztz: Any) -> tuple[Sparse, list[Any], Any]:
        """The links of z; and its products with the border and itself, once levels are fitted."""
        z, border = _links(self.levels, self.D, xtz), zip(self.border.kept, xtz[self.apart :])
        return z[0], [x - _shared(z, self.links(k)) for k, x in border], ztz - _shared(z, z)

    def _completed(self, u: Sparse, x: list[Any]) -> list[Any]:
        """The solution of the triangle U, given the border's part x of it."""
        left = [u.get(a, 0) for a in range(self.apart)]
        for k, x_k in zip(self.border.kept, x):
            for a, entry in self.links(k)[0].items():
                left[a] -= entry * x_k
        parts = (back_substitute(level.factors.U, left[span]) for span, level in self.levels)
        return [x_a for part in parts for x_a in part] + x

    def with_column(self, j: int) -> Bordered:
        longer = copy(self)
        longer.border = border = self.border.with_column(j)
        longer.kept, longer.D = [*self.kept, j], [*self.D, border.D[-1]]
        longer.T = [*self.T, longer._completed({}, border.T[-1])]
        return longer

    def fit(self, xtz: list[Any], ztz: Any) -> tuple[list[Any], Any]:
        u, rest, square = self._within(xtz, ztz)
        beta, rss = self.border.fit(rest, square)
        return self._completed(u, beta), rss

    def squares(self, xtz: list[Any]) -> list[Any]:
        own = [square for span, level in self.levels for square in level.squares(xtz[span])]
        return own + self.border.squares(self._within(xtz, 0)[1])

    def inverse(self, a: int, b: int) -> Any:
        return self.within_level(a, b) + inverse_entry(self.T, self.border.D, b, a)

    def within_level(self, a: int, b: int) -> Any:
        if b >= self.apart or self.level_of[a] is not self.level_of[b]:
            return 0
        span, level = self.level_of[a]
        return level.inverse(a - span.start, b - span.start)

    def recipes(self) -> list[Sparse]:
        return [row for _, level in self.levels for row in level.recipes()] + super().recipes()


Links = tuple[Sparse, Sparse]
"""A column's dot products with the leftovers of the levels, and its shares of them."""


def _links(levels: Sequence[tuple[slice, Run]], D: Sequence[Any], xtz: list[Any]) -> Links:
    u: Sparse = {}
    for span, level in levels:
        if any(part := xtz[span]):
            u.update(enumerate(forward_substitute(level.factors.L, part), span.start))
    return u, {a: u_a / D[a] for a, u_a in u.items()}


def _shared(x: Links, z: Links) -> Any:
    """The part of x · z that lies along the levels."""
    (_, shares), (u, _) = x, z
    return sum([u[a] * shares[a] for a in u.keys() & shares.keys()])
