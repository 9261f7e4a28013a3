"""Wald's distance bᵀV⁻¹b for many estimates, without a bound on each of its steps.

Covariances are the cross products of something. So they are factorised as cross products are, and
their own errors count as slack.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from regress.algebra.factorisation import Factorisation
from regress.algebra.gram import Gram
from regress.algebra.runs import Bordered, Run
from regress.algebra.sandwiches import Meat
from regress.mathematics.estimates import wald
from regress.mathematics.matrices import dot
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.remainder import Remainder

MOST_BOUNDED = 12
"""For so few estimates, it is quicker to hand the formula bounded numbers."""


class _Given(Gram):
    """Cross products that are known only as decimals, and perhaps as remainders."""

    def __init__(self, G: Any, remainders: Any, apart: Mapping[int, int]) -> None:
        super().__init__(G, [], 1, apart)
        self.given = G, remainders

    def entries(self) -> tuple[list[list[Decimal]], list[list[Remainder]] | None]:
        return self.given


class _Strict(Factorisation):
    """Only a column with nothing at all left over is redundant, however little another has."""

    def _is_nothing(self, leftover: Decimal, gross: Decimal) -> bool:
        """Whether it is within twice its bound of zero, so that `nullity` has to settle it."""
        return leftover <= 4 * self.slack * gross * gross

    def nullity(self) -> int:
        """How many columns are redundant, once each is known to be."""
        if any(regression.rss for regression in self.aliased.values()):
            raise TooFewDigits
        return len(self.aliased)


def _form(factors: Factorisation, a: Mapping[int, Bounded], b: Mapping[int, Bounded]) -> Bounded:
    """aᵀV⁻¹b, from the factors of V. The bounds of its terms would be far wider than this one.

    Let x = V⁻¹a and z = V⁻¹b have the gross lengths g and h. A change Δ in V moves the form by
    xᵀΔz, which is within s g h. As |aⱼ| ≤ √Vⱼⱼ g, so are the roundings of a and of b. Errors α in a
    and β in b move it by α · z + β · x + αᵀV⁻¹β. The code doubles the sum.
    """
    x = factors.inverse_times(a)
    z = x if a is b else factors.inverse_times(b)
    sizes = [[abs(v[j].value) for j in x] for v in (x, z)]
    g, h = (dot(size, factors.lengths) for size in sizes)
    alpha, beta = ([v[j].error for j in x] for v in (a, b))
    c = list(factors.roots.values())
    inherited = dot(alpha, sizes[1]) + dot(beta, sizes[0]) + dot(alpha, c) * dot(beta, c)
    form = dot([a[j] for j in z], list(z.values()))
    return Bounded(form.value, 2 * (3 * factors.slack * g * h + inherited), form.remainder)


def distance(b: list[Bounded], half: list[list[Bounded]]) -> Bounded:
    """bᵀV⁻¹b, given each row of V up to its diagonal. It is nan if V has no inverse."""
    if not all(x.value.is_finite() for row in (b, *half) for x in row):
        return NAN
    if len(b) <= MOST_BOUNDED:
        result: Bounded = wald(b, half)
        return result if result.value.is_finite() else NAN
    if not all(row[-1] for row in half) or (factors := _factorised(half)).nullity():
        return NAN
    by_place = dict(enumerate(b))
    return _form(factors, by_place, by_place)


def _factorised(half: list[list[Bounded]]) -> _Strict:
    """The slack is the largest error over √(Vⱼⱼ Vₖₖ), doubled as those are a little off too."""
    V = [[*row, *(later[j] for later in half[j + 1 :])] for j, row in enumerate(half)]
    known = all(x.remainder is not None for row in half for x in row)
    remainders = [[Remainder(x.remainder or 0) for x in row] for row in V] if known else None
    gram = _Given([[x.value for x in row] for row in V], remainders, {})
    lengths = list(map(gram.length, range(len(V))))
    slack = max(max(x.error / k for x, k in zip(row, lengths)) / j for row, j in zip(half, lengths))
    return _Strict(gram, range(len(V)), 2 * slack)


def slopes_distance(bread: Factorisation, meat: Meat, intercept: Sequence[int]) -> Bounded:
    """Wald's distance of all but the intercept from zero, without the full matrix V = C M C.

    bᵀV⁻¹b is the greatest value of 2 s·b − sᵀVs. With s = XᵀX t, that is 2 t·Xᵀy − tᵀMt, and s
    leaves out the intercept when t·Xᵀ1 = 0. So border M with Xᵀ1, as Lagrange would, and add up the
    squares of Xᵀy along the leftovers. A column with none in M has to wait for that border.
    """
    gram, remainders, ones = bread.gram, meat.remainders(), len(bread.gram.sums)
    M, doubt = meat.gram.entries()[0], 2 * meat.doubt + 6 * current().unit
    if bread.is_wide:
        factors = _Strict(_Given(M, remainders, gram.apart), sorted(bread.kept), doubt)
        if factors.nullity() > len(intercept):
            return NAN
        if not factors.aliased:  # by Lagrange's method, each constraint takes one square away
            y, *others = ({j: gram.entry(k, j) for j in factors.kept} for k in (-1, *intercept))
            taken = (_form(factors, x, y) ** 2 / _form(factors, x, x) for x in others)
            return _form(factors, y, y) - sum(taken, bounded(0))

    def G(j: int, k: int) -> Bounded:
        if ones in (j, k):
            return bounded(0) if j == k else gram.entry(intercept[0], min(j, k))
        error = doubt * meat.gram.length(j) * meat.gram.length(k)
        return Bounded(M[j][k], error, int(remainders[j][k]) if remainders else None)

    waiting: list[int] = []

    def through(run: Run, columns: Sequence[int]) -> Run:
        for j in columns:
            if (longer := run.with_column(j)).D[-1]:
                run = longer
            else:
                waiting.append(j)
        return run

    levels = [through(Run(G), level) for level in gram.by_level(bread.kept[: bread.run.apart])]
    run = through(Bordered(G, levels), bread.kept[bread.run.apart :])
    if len(waiting) > len(intercept):
        return NAN
    for j in [ones] * len(intercept) + waiting:
        run = run.with_column(j)
    xty = [bounded(0) if j == ones else gram.entry(-1, j) for j in run.kept]
    distance = sum(run.squares(xty), bounded(0))
    return distance if distance.value.is_finite() else NAN
