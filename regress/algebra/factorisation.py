"""`mathematics/least_squares.py` at work on exact cross products, with a bound on all it gives.

The formulas run on raw decimals, which are ten times as quick as bounded numbers, and from the
second try on, on remainders beside them. One number then bounds every error.

What comes out of LDLᵀ is exactly right for cross products that are each off by at most
s ‖xⱼ‖ ‖xₖ‖, where the *slack* s is about 3p roundings (Higham, Accuracy and Stability of Numerical
Algorithms, chapter 10). So the squared length of any combination Σ tₖ xₖ is off by at most s g²,
with g its gross length, Σ |tₖ| ‖xₖ‖. Write the combination in the leftovers rₖ, and Cauchy's
inequality gives g² ≤ κ ‖Σ tₖ xₖ‖², where κ = Σ gₖ² / ‖rₖ‖². With the *doubt* δ = s κ,

    RSS is within s g²,      βⱼ within δ g / ‖xⱼ‖,      Cⱼₖ within 3δ √(Cⱼⱼ Cₖₖ)

for the g of y − Xβ. The code doubles each, which covers their own errors.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, NamedTuple

from regress.algebra.gram import Gram
from regress.algebra.runs import Bordered, Entries, Run
from regress.mathematics.collinearity import gross_length
from regress.numbers.bounded import ZERO, Bounded, Operand, bounded
from regress.numbers.elementary import sqrt
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.remainder import PRIME, Remainder

ALIAS_TOLERANCE = Decimal("1e-14")
"""A column is redundant when a change in the data's 15th digit could leave nothing over."""
MOST_DOUBT = Decimal("1e-18")
"""With more, no float could be decided, and the bounds would need their second-order terms."""
BORDERLINE = Decimal("1e-30"), Decimal("1e-24")
"""Shares of a squared gross length that are near the square of the tolerance."""
MOST_NARROW = 45
"""With more columns than these, besides a large factor's, it pays to pack them (`wide.py`)."""

Symmetric = Callable[[int, int], Bounded]
"""A symmetric matrix, whose entries are worked out as they are asked for."""


class Regression(NamedTuple):
    """One column, fitted to others."""

    beta: dict[int, Bounded]
    rss: Bounded
    gross: Decimal
    """The gross length of its residuals."""
    is_exact: bool
    """Whether it is a combination of the others, as far as the data can tell."""


def _fit(run: Run, j: int) -> tuple[list[Any], Any]:
    return run.fit(run.products(j), run.G(j, j))


class Factorisation:
    """Some columns of a Gram, from left to right, without those that are redundant.

    The columns of a large factor go first, level by level (see `runs.py`). If that makes the wrong
    one of several columns redundant, the right one, which is the last, goes back to its own place.
    If a column is so near the tolerance that the order might matter, they all do.
    """

    def __init__(self, gram: Gram, columns: Iterable[int], slack: Decimal = ZERO) -> None:
        """`slack` is what the cross products themselves have, if they are not exact."""
        self.gram, self.columns = gram, list(columns)
        self.slack = slack + (2 * len(gram.sums) + 4) * current().unit
        apart = {j for j in self.columns if j in gram.apart and gram.sums[j][j]}
        while misplaced := self._factorise(apart):
            apart -= misplaced

    def _factorise(self, apart: set[int]) -> set[int]:
        G, remainders = self.gram.entries()
        others = [j for j in self.columns if j not in apart]
        self.is_wide = len(others) > MOST_NARROW
        start = self._wide(others, bool(apart)) if self.is_wide else Run
        self.run = (Run if apart else start)(lambda j, k: G[j][k])
        self.twin = Run(lambda j, k: remainders[j][k]) if remainders else None
        self.lengths: list[Decimal] = []
        self.aliased: dict[int, Regression] = {}
        self.doubt, self.is_borderline = ZERO, False
        if apart:
            self._take_levels([j for j in self.columns if j in apart], start)
        for j in others:
            self._take(j)
        if not apart or self.is_borderline:
            return apart
        self.aliased = {j: self.aliased[j] for j in self.columns if j in self.aliased}
        place = {j: i for i, j in enumerate(self.columns)}.__getitem__
        last = (max([j, *self.stand_ins(j)], key=place) for j in self.aliased if j not in apart)
        return apart.intersection(last)

    def _wide(self, columns: list[int], is_border: bool) -> Callable[[Entries], Run]:
        from regress.algebra.packed_rows import step  # most fits do without
        from regress.algebra.wide import Wide

        self.slack += 2 * len(self.columns) * step() * (len(columns) if is_border else 1)
        lengths = list(map(self.gram.length, columns))
        if not all(x.is_finite() for x in lengths):  # a glm's first steps are on floats
            raise TooFewDigits
        return lambda G: Wide(G, columns, lengths)

    def _take_levels(self, columns: list[int], border: Callable[[Entries], Run]) -> None:
        start, twin, runs, twins = self.run, self.twin, [], []
        for level in self.gram.by_level(columns):
            self.run, self.twin, self.lengths = start, twin, []
            for j in level:
                self._take(j)
            runs.append(self.run)
            twins += [self.twin] if self.twin else []
        self.run = Bordered(start.G, runs, border)
        self.twin = Bordered(twin.G, twins) if twin and len(twins) == len(runs) else None
        self.lengths = list(map(self.gram.length, self.kept))

    def _take(self, j: int) -> None:
        if not self.gram.sums[j][j]:  # all zeros, as an empty cell of an interaction is
            self.aliased = self.aliased | {j: Regression({}, bounded(0), ZERO, True)}
            return
        run = self.run.with_column(j)
        recipe, leftover = run.T[-1], run.D[-1]
        lengths = [*self.lengths, self.gram.length(j)]
        gross = gross_length(recipe, lengths)
        if self.gram.apart and BORDERLINE[0] < leftover / (gross * gross) < BORDERLINE[1]:
            self.is_borderline = True
        if self._is_nothing(leftover, gross):
            beta = [-t for t in recipe[:-1]]
            self.aliased = self.aliased | {j: self._bounded(j, beta, leftover, gross)}
            return
        self.run, self.lengths = run, lengths
        self.doubt += self.slack * gross * gross / leftover
        if self.doubt > MOST_DOUBT:
            raise TooFewDigits
        twin = self.twin and self.twin.with_column(j)
        self.twin = twin if twin and twin.D[-1] else None  # a multiple of the prime

    def _is_nothing(self, leftover: Decimal, gross: Decimal) -> bool:
        least = (ALIAS_TOLERANCE * gross) ** 2
        error = 2 * (self.slack * gross * gross + 2 * self.doubt * least)
        return Bounded(leftover - least, error).settled() <= 0

    @property
    def kept(self) -> list[int]:
        """The columns that are not redundant, in the order in which they were taken."""
        return self.run.kept

    def on(self, columns: Iterable[int]) -> Factorisation:
        """That of other columns of the same cross products."""
        return Factorisation(self.gram, columns)

    def extended(self, columns: Sequence[int]) -> Factorisation:
        """This factorisation, carried on through more columns."""
        longer = Factorisation.__new__(Factorisation)
        vars(longer).update({k: v for k, v in vars(self).items() if not hasattr(Factorisation, k)})
        longer.columns = [*self.columns, *columns]
        for j in columns:
            longer._take(j)
        return longer

    def fit(self, j: int) -> Regression:
        """The least-squares fit of column j to the columns that were kept."""
        beta, rss = _fit(self.run, j)
        gross = gross_length([*beta, 1], [*self.lengths, self.gram.length(j)])
        return self._bounded(j, beta, rss, gross)

    def _bounded(self, j: int, beta: list[Decimal], rss: Decimal, gross: Decimal) -> Regression:
        remainders, left = _fit(self.twin, j) if self.twin else ([None] * len(beta), None)
        error, steps = 2 * self.doubt * gross, zip(self.kept, beta, self.lengths, remainders)
        return Regression(
            {k: Bounded(b, error / length, r and int(r)) for k, b, length, r in steps},
            Bounded(rss, 2 * self.slack * gross * gross, left and int(left)),
            gross,
            self._is_nothing(rss, gross),
        )

    def stand_ins(self, j: int) -> list[int]:
        """The columns of which the redundant column j is a combination."""
        beta, _, gross, _ = self.aliased[j]
        least = ALIAS_TOLERANCE * gross
        return [k for k, b in beta.items() if abs(b.value) * self.gram.length(k) > least]

    def surely_replaces(self, j: int, k: int) -> bool:
        """Whether the redundant column j would be kept, were it taken last and k left out.

        It then has a leftover of ℓ = |βₖ|/cₖ, for cₖ = √Cₖₖ. No combination has a gross length of
        more than S = Σ cᵢ‖xᵢ‖ times its own, so the gross length grows by ℓS at most. A margin of 4
        covers the errors of these, and what little the column had left over before.
        """
        beta, _, gross, _ = self.aliased[j]
        left = abs(beta[k].value) / self.roots[k] if k in beta else ZERO
        S = gross_length(list(self.roots.values()), self.lengths)
        return bool(left > 4 * ALIAS_TOLERANCE * (gross + left * S))

    @property
    def last_apart(self) -> int:
        """The last column that went ahead. Those after it have their leftovers in either order."""
        return max(self.kept[: self.run.apart], default=-1)

    def shorter_than(self, share: Decimal) -> list[int]:
        """The kept columns of which less than about this share of the length is new."""

        def is_short(j: int, leftover: Decimal) -> bool:
            return leftover < (share * self.gram.length(j)) ** 2

        short = {j for j, leftover in zip(self.kept, self.run.D) if is_short(j, leftover)}
        suspects, last = set[int](), self.last_apart
        for j, recipe in zip(self.kept[self.run.apart :], self.run.T):
            if j in short and j < last:  # in their own order, a later part of it may lose instead
                sizes = zip(self.kept, recipe, self.lengths)
                parts = sorted(k for k, t, size in sizes if not is_short(j, (t * size) ** 2))
                level = [self.gram.apart.get(k, -1) for k in parts]  # it falls where a term ends
                ends = (k for k, a, b in zip(parts, level, level[1:]) if b < a)
                suspects |= {j, parts[-1], *ends}
        own = (j for j in suspects if is_short(j, self.on(range(j)).fit(j).rss.value))
        return sorted((short - suspects).union(own))

    def leftovers(self) -> list[Bounded]:
        """D: the squared length of what is new in each kept column."""
        return self._beside(lambda run: run.D, lambda d: 2 * self.doubt * d)

    def parts_of(self, j: int) -> list[Bounded]:
        """Column j's squared length along each leftover: a difference of RSS, with g² ≤ 4κ‖x‖²."""
        error = 16 * self.doubt * self.run.G(j, j)
        return self._beside(lambda run: run.squares(run.products(j)), lambda _: error)

    def _beside(
        self, compute: Callable[[Run], list[Any]], error: Callable[[Decimal], Decimal]
    ) -> list[Bounded]:
        values = compute(self.run)
        remainders = [r % PRIME for r in compute(self.twin)] if self.twin else [None] * len(values)
        return [Bounded(x, error(x), r) for x, r in zip(values, remainders)]

    @cached_property
    def inverse(self) -> Symmetric:
        """C = (XᵀX)⁻¹, with zeros for a redundant column."""
        run, twin, doubt = self.run, self.twin, 6 * self.doubt
        place = {j: a for a, j in enumerate(self.kept)}
        known: dict[tuple[int, int], Bounded] = {}
        root = cache(lambda j: sqrt(entry(j, j).value))

        def entry(j: int, k: int) -> Bounded:
            if j not in place or k not in place:
                return bounded(0)
            a, b = sorted((place[j], place[k]))
            if (a, b) not in known:
                value = ZERO + (run.inverse(a, a) if a == b else self.raw_inverse(a, b))
                size = value if a == b else root(j) * root(k)
                remainder = twin.inverse(a, b) % PRIME if twin else None
                known[a, b] = Bounded(value, doubt * size, remainder)
            return known[a, b]

        return entry

    @cached_property
    def raw_inverse(self) -> Entries:
        """The decimals of C, for the columns taken ath and bth, where a ≤ b."""
        if not self.is_wide:
            return self.run.inverse
        from regress.algebra.wide import inverse_rows

        run, row = self.run, inverse_rows(self.run, self.lengths)
        return lambda a, b: run.within_level(a, b) + row(b)[a]

    @cached_property
    def roots(self) -> dict[int, Decimal]:
        """cⱼ = √Cⱼⱼ for each kept column. The terms of Cⱼₖ add up to no more than cⱼcₖ."""
        return {j: sqrt(self.inverse(j, j).value) for j in self.kept}

    def inverse_times(self, row: Mapping[int, Operand]) -> dict[int, Bounded]:
        """Cb for a vector b, by solving. Its bound is the sum of those of the terms Cⱼₖbₖ."""
        b, c = [bounded(row.get(j, 0)) for j in self.kept], self.roots.values()
        error = sum(
            ((6 * self.doubt * abs(x.value) + 2 * x.error) * c_k for x, c_k in zip(b, c)), ZERO
        )
        values, _ = self.run.fit([x.value for x in b], ZERO)
        known = [Remainder(x.remainder) for x in b if x.remainder is not None]
        twin = self.twin if len(known) == len(b) else None
        remainders = twin.fit(known, Remainder(0))[0] if twin else [None] * len(b)
        parts = zip(self.kept, values, c, remainders)
        return {j: Bounded(x, error * c_j, r and int(r)) for j, x, c_j, r in parts}
