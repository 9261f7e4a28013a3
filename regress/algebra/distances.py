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
from regress.algebra.sandwiches import Meat
from regress.mathematics.collinearity import gross_length
from regress.mathematics.estimates import wald
from regress.mathematics.matrices import dot
from regress.numbers.bounded import NAN, ZERO, Bounded, bounded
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

    The errors of z cancel only if it stays as it was solved, even where it is known to be 0.
    """
    kept, c = factors.kept, list(factors.roots.values())
    x, z = (factors.run.fit([v[j].value for j in kept], ZERO)[0] for v in (a, b))
    g, h = (gross_length(v, factors.lengths) for v in (x, z))
    alpha, beta = ([v[j].error for j in kept] for v in (a, b))
    inherited = gross_length(z, alpha) + gross_length(x, beta) + dot(alpha, c) * dot(beta, c)
    return Bounded(
        ZERO + dot([a[j].value for j in kept], z),
        2 * (3 * factors.slack * g * h + inherited),
        _dot(a, factors.inverse_times(b)).remainder if factors.twin else None,
    )


def _dot(a: Mapping[int, Bounded], n: Mapping[int, Bounded]) -> Bounded:
    return bounded(dot([a[j] for j in n], list(n.values())))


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

    bᵀV⁻¹b is the greatest value of 2 s·b − sᵀVs. With s = XᵀX t, that is 2 t·v − tᵀMt for v = Xᵀy,
    and s leaves out the intercept when t·a = 0 for a = Xᵀ1. By Lagrange's method Mt = v − λa, so
    the distance is that of v − λa by M, for the λ that makes it least. That takes one square away.
    If M has an n with Mn = 0, only one λ will do: that which makes v − λa perpendicular to n.
    """
    gram, doubt = bread.gram, 2 * meat.doubt + 6 * current().unit
    M = _Given(meat.gram.entries()[0], meat.remainders(), gram.apart)
    factors = _Strict(M, sorted(bread.kept), doubt)
    if factors.nullity() > len(intercept):
        return NAN
    v, *ones = ({j: gram.entry(k, j) for j in bread.kept} for k in (-1, *intercept))
    if not factors.aliased:
        return _form(factors, v, v) - sum(
            _form(factors, a, v) ** 2 / _form(factors, a, a) for a in ones
        )
    (a,), (n,) = ones, (fit.beta | {j: bounded(-1)} for j, fit in factors.aliased.items())
    if not (along := _dot(a, n)):
        return NAN
    multiple = _dot(v, n) / along
    b = {j: v[j] - multiple * a[j] for j in v}
    return _form(factors, b, b)
