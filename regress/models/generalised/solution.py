"""A generalised fit at the precision in use. It stands in for its last weighted least squares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.factorisation import Factorisation, Symmetric
from regress.errors import RegressError
from regress.mathematics.families import POISSON, Family, Point, deviance, working_weight
from regress.mathematics.inference import residual_standard_error
from regress.models.generalised.ascent import (
    Ascent,
    Separated,
    height_at,
)
from regress.models.generalised.groups import grouped
from regress.models.generalised.rows import GeneralisedRow, saturated_at
from regress.models.generalised.weighted import Inexact, Weighted, decimals, information
from regress.models.problem import NoEstimate, Problem
from regress.models.solution import Solution
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At
from regress.numbers.column import Column
from regress.numbers.precision import Precision, current

MOST_DIGITS = 2000
"""Enough for weights that differ by a thousand digits. With more, each row takes seconds."""


class Observations(NamedTuple):
    """All that a likelihood depends on, besides X. Each row has a weight a and a total ay."""

    family: Family
    knows_dispersion: bool
    totals: Column
    weights: Column
    offset: Column | None
    response: Callable[[int], Fraction]
    why_none: Callable[[Sequence[int], Sequence[int]], str]
    """What to say of these columns, which these separated rows leave with no estimate."""


class Likelihood(Problem):
    """Maximum likelihood. The exact cross products serve only to find the aliased columns."""

    start: Column | None = None
    """Each row's η in a fit to the same columns, if one is known."""

    def __init__(self, columns: Sequence[Masked], seen: Observations) -> None:
        super().__init__(columns, seen.totals, seen.weights)
        self.seen = seen
        self._ascents: dict[tuple[int, ...], Ascent] = {}
        self._fits: dict[tuple[Precision, tuple[int, ...]], Maximum] = {}

    def _solve(self) -> Maximum:
        return self.fit(range(len(self.matrix.columns) - 1))

    def fit(self, places: Sequence[int]) -> Maximum:
        if (key := (current(), tuple(places))) not in self._fits:
            exact = Factorisation(self.gram, places)
            try:
                self._fits[key] = Maximum(self, exact)
            except Separated as found:
                raise NoEstimate(self._why_none(sorted(exact.kept), found)) from None
        return self._fits[key]

    def _why_none(self, kept: list[int], found: Separated) -> str:
        from regress.models.generalised.separation import runaways

        gone, groups = found.in_full(), found.ascent.groups
        rows = sorted(i for g in gone for i in groups.members[g])
        return self.seen.why_none([kept[j] for j in runaways(groups, gone)], rows)

    def ascent(self, kept: tuple[int, ...]) -> Ascent:
        """The search on these columns. Each precision carries it on from the last."""
        if kept not in self._ascents:
            family, _, totals, weights, offset, *_ = self.seen
            groups = grouped([self.matrix.columns[j] for j in kept], offset, totals, weights)
            start = self.start and self.start.take(rows[0] for rows in groups.members)
            self._ascents[kept] = Ascent(family, groups, start)
        return self._ascents[kept]

    def saturated(self) -> Bounded:
        """The log-likelihood of a fit that goes through every row."""
        family, _, totals, weights, *_ = self.seen
        ratio, weight_of = totals.unit / weights.unit, Counter[Fraction]()
        for (t, a), times in Counter(zip(totals.integers, weights.integers)).items():
            if t and (family is POISSON or t * ratio != a):
                weight_of[t * ratio / a] += a * times
        parts = (saturated_at(family, y) * a for y, a in weight_of.items())
        return sum(parts, bounded(0)) * weights.unit


class Maximum(Solution):
    """The fit of greatest likelihood. Its `rss` is Pearson's χ², and its weights the prior ones."""

    def __init__(self, problem: Likelihood, exact: Factorisation) -> None:
        self.problem, self.exact, self.seen = problem, exact, problem.seen
        self.matrix, self.weights, self.kept = problem.matrix, problem.weights, sorted(exact.kept)
        self.n, self.p, self.df = problem.n, len(self.kept), problem.n - len(self.kept)
        if current().digits > MOST_DIGITS:
            raise RegressError(
                "this result rests on rows whose fitted means, or weights, differ by hundreds of "
                "digits, and it did not converge. Look for an extreme predictor, offset or weight"
            )
        self.ascent = problem.ascent(tuple(self.kept))
        self.peak = self.ascent.peak()
        self.beta = {j: self.peak.beta[k] for k, j in enumerate(self.kept)}
        self.is_exact, self._estimates, self._meats, self._nulls = False, {}, {}, {}

    def on(self, columns: Sequence[int]) -> Maximum:
        return self.problem.fit(columns)

    def without(self, columns: Sequence[int]) -> Maximum:
        return self.on([j for j in self.exact.columns if j not in columns])

    def extended(self, columns: Sequence[int]) -> Maximum:
        return self.on([*self.exact.columns, *columns])

    def is_most_of_the_work(self, columns: Sequence[int]) -> bool:
        return True  # C belongs to these weights, and says nothing exact of another fit

    @cached_property
    def at_top(self) -> list[Point]:
        """The link at each group, on raw decimals."""
        return self.ascent.points(self.peak)

    @cached_property
    def log_likelihood(self) -> Bounded:
        """Without the terms that do not depend on β."""
        y, a = self.ascent.groups.numbers(decimals)
        value = height_at(self.seen.family, y, a, self.peak.start)
        return Bounded(value, len(y) * current().unit * abs(value)) + self.peak.gain

    @cached_property
    def deviance(self) -> Bounded:
        if not self.df:
            return bounded(0)
        return deviance(self.log_likelihood, self.problem.saturated())  # type: ignore[no-any-return]

    @cached_property
    def rss(self) -> Bounded:  # type: ignore[override]
        """Σ a (y − μ)²/V. A point's relative error ε moves a term t by under 8ε(t + a + ay)."""
        if not self.df:
            return bounded(0)
        t, a, value = decimals(self.seen.totals), decimals(self.seen.weights), ZERO
        for rows, (mu, rest, _) in zip(self.ascent.groups.members, self.at_top):
            for i in rows:
                residual, V = self.seen.family.scatter(t[i] / a[i], mu, rest)
                value += residual and a[i] * residual * residual / V
        doubt = self.peak.doubt + self.n * current().unit
        return Bounded(value, 8 * doubt * (value + self.peak.mass))

    @cached_property
    def sigma(self) -> Bounded:
        """The root of the dispersion."""
        known = self.seen.knows_dispersion
        return bounded(1) if known else residual_standard_error(self.rss, self.n, self.p)

    @property
    def df_dispersion(self) -> int | float:
        return float("inf") if self.seen.knows_dispersion else self.df

    @cached_property
    def factorisation(self) -> Factorisation:  # type: ignore[override]
        """That of XᵀWX, with the working weights, and with each column back in its place."""
        scatter, a = self.seen.family.scatter, decimals(self.ascent.groups.weights)
        w = [
            a_i * working_weight(slope, scatter(0, mu, rest)[1])
            for a_i, (mu, rest, slope) in zip(a, self.at_top)
        ]
        part, _, cut = information(self.ascent.groups.X, w, current().digits)
        sums = [[0] * len(self.matrix.units) for _ in self.matrix.units]
        for j, row in zip(self.kept, part.sums):
            for k, entry in zip(self.kept, row):
                sums[j][k] = entry
        apart = {self.kept[k]: level for k, level in part.apart.items()}
        gram = Inexact(sums, self.matrix.units, part.factor, apart)
        share = 4 * self.peak.doubt
        factors = Weighted(gram, self.kept, share + cut)
        factors.aliased, factors.inverse = self.exact.aliased, _unmagnified(factors, share)
        return factors

    @cached_property
    def unknown(self) -> list[int]:
        return super().unknown if self.exact.aliased else []  # which needs no XᵀWX

    @cached_property
    def eta(self) -> BoundedColumn:
        """Xβ, plus any offset."""
        offset = self.seen.offset
        return self.fitted if offset is None else self.fitted + BoundedColumn.exact(offset)

    def forms_at(self, X: BlockMatrix) -> BoundedColumn:
        """The weights' share ε moves no xᵀCx by more than 2ε of itself (see `_unmagnified`)."""
        whole, share = self.factorisation, 4 * self.peak.doubt
        assert isinstance(whole, Weighted)
        rest = whole.weight_doubt * (1 + 2 * current().unit) - share
        forms = X.quadratic_forms(Weighted(whole.gram, self.kept, rest).inverse, self.kept)
        largest = bounded(max(forms.column.integers, default=0) * forms.column.unit).value
        return BoundedColumn(forms.column, forms.error + 2 * share * (largest + forms.error), None)

    def row(self, i: At) -> GeneralisedRow:
        return GeneralisedRow(self, i)


def _unmagnified(factors: Weighted, share: Decimal) -> Symmetric:
    """C with closer bounds. If no weight is off by more than a `share` ε, then nor is any vᵀXᵀWXv,
    and so uᵀCv is within 2ε √(uᵀCu vᵀCv).

    The factors bound Cⱼₖ by 6κ s √(Cⱼⱼ Cₖₖ), for their slack s. Of that, 6κε gives way to 2ε.
    """
    C, slack = factors.inverse, factors.slack
    left = slack * (1 + 4 * current().unit) - share + share / (3 * factors.magnification)
    return lambda j, k: Bounded((c := C(j, k)).value, c.error * left / slack, c.remainder)
