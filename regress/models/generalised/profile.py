"""Profile intervals: how far a coefficient can go before the deviance has risen by z².

`near_end.py` finds nearly every end. This slower search is for a likelihood that is no parabola.
With the coefficient held at b, the others are fitted again. The rise in deviance f(b) is convex,
and its slope is −2 Σ xᵢuᵢ, so Newton's method finds each end. Since f″ is at most 2 Σ wᵢxᵢ², a step
of h leaves an error below h² max f″ / |f′|. The other columns have no slope there, so x may be the
coefficient's column less any combination of them. Its leftover is the one that cancels least.

Far from the top, a held fit can be flat in some direction, with a best β that no few digits could
find. But only its height matters. The likelihood is concave, so it lies below its tangent plane:
what is left to gain is at most the slope along each column, times how far that column's coefficient
could be from its best. That is under 2t√Cⱼⱼ. For within 1/KR standard errors of the top (see
`ascent.py`) the rise is over a quarter of their square, and beyond that it grows at least in
proportion. So a rise of f is reached within t = (1 + 4f K²R²) / KR of them.
"""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from itertools import islice
from operator import sub

from regress.errors import RegressError
from regress.mathematics.families import Family, Point, deviance
from regress.mathematics.matrices import dot
from regress.mathematics.reweighting import Place, climb, parabolas
from regress.models.generalised.ascent import (
    NEAR,
    ROUNDINGS,
    height_at,
    length_of,
    steepness,
    wanted,
)
from regress.models.generalised.groups import matrix_of
from regress.models.generalised.near_end import near_end
from regress.models.generalised.probit import with_spare_digits
from regress.models.generalised.solution import Maximum
from regress.models.generalised.weighted import WeightedFit, decimals, products
from regress.models.solution import Solution
from regress.numbers.bounded import NAN, ZERO, Bounded, bounded
from regress.numbers.elementary import Real
from regress.numbers.precision import TooFewDigits, current, precision

FARTHEST_START = 4
"""The first try moves no η by more than this and half of itself. Wald's end can be far out."""
DEEPEST = 10**19
"""Such an η, or such a deviance for each unit of weight, is a chance that no decimal can hold."""
MOST_STEPS = 200
"""For a held fit, and for the search for an end. Each takes a few, or a few dozen if it is flat."""


def profile_interval(fit: Solution, j: int, z: Bounded) -> tuple[Bounded, Bounded]:
    """The two values of coefficient j at which the deviance has risen by z² dispersions."""
    assert isinstance(fit, Maximum)
    if j not in fit.beta or (reach := z * fit.sigma).value.is_nan():
        return NAN, NAN
    if not reach:
        return fit.beta[j], fit.beta[j]

    def end(side: int) -> Bounded:
        found = near_end(fit, j, reach, side)
        return _Profile(fit, j, reach).end(side) if found is None else found

    try:
        return end(-1), end(1)
    except (ArithmeticError, ValueError) as error:
        if isinstance(error, TooFewDigits) and steepness(fit.peak.target) <= DEEPEST:
            raise
        raise RegressError(
            "the search for an end of the profile interval did not converge: it reaches means far "
            'beyond those of the data. confint(m, robust="HC0") needs no profile'
        ) from None


def _damped(family: Family, least: Real) -> Family:
    """The family with a little more weight in each row, so that a flat direction gets no step."""

    def derivatives(eta: Real, point: Point, residual: Real, V: Real) -> tuple[Real, Real]:
        u, w = family.derivatives(eta, point, residual, V)
        return u, w + least / (1 + eta * eta)

    return family._replace(derivatives=derivatives)


class _Profile:
    """The fits with one coefficient held. Each starts on the line through the last two."""

    def __init__(self, fit: Maximum, j: int, reach: Bounded) -> None:
        self.fit, self.family, self.rise = fit, fit.seen.family, reach * reach
        groups, C = fit.ascent.groups, fit.factorisation.inverse
        k, X, roots = fit.kept.index(j), groups.X, fit.factorisation.roots
        self.others = groups._replace(X=matrix_of([*X.columns[:k], *X.columns[k + 1 :]], X.n))
        shares = [bounded(C(i, j).value / C(j, j).value) for i in fit.kept if i != j]
        self.x = X.columns[k].dense() + self.others.X.times(dict(enumerate(shares))).column
        """The leftover of the column, which is also how η moves with b near the top."""
        self.size = max(map(abs, decimals(self.x)))
        self.top, self.width = fit.beta[j].value, reach.value * roots[j]
        self.roots = [roots[i] for i in fit.kept if i != j]

    def end(self, side: int) -> Bounded:
        """The lower end, or the upper."""
        self.b, self.eta, self.trend = self.top, self.fit.peak.target, decimals(self.x)
        """The last held fit, and how its η was moving with b."""
        room = ((FARTHEST_START + abs(eta) / 2) / abs(x) for eta, x in zip(self.eta, self.trend))
        self.trial = self.top + side * min(self.width, *room)
        goal, unit = wanted(), current().unit
        return with_spare_digits(self.family, lambda: self._precisely(side, goal, unit))

    def _hold(self, goal: Decimal) -> Place:
        """The fit at the trial value, to this share of the rise."""
        b, own, before = self.trial, self.others.offset, self.eta
        offset = self.x * Fraction(b) if own is None else self.x * Fraction(b) + own
        groups, move = self.others._replace(offset=offset), b - self.b
        start = [eta + move * trend for eta, trend in zip(before, self.trend)]
        fit, (y, a), small = WeightedFit(groups), groups.numbers(decimals), goal * self.rise.value
        wider = precision(2 * current().digits, False)  # for what a flat direction magnifies
        family = _damped(self.family, small / sum(a))
        steps = climb(family, y, a, start, lambda w, wz: wider.run(lambda: fit(w, wz)))
        for here, target in islice(steps, MOST_STEPS):
            moves = list(map(sub, target, here.eta))
            is_short = 2 * max(map(abs, moves)) < 1
            is_level = dot(here.w, [m * m for m in moves]) <= small
            if length_of(here, target) < goal or (is_level and is_short):
                break
        else:
            raise ArithmeticError
        self.b, self.eta = b, target
        if abs(move) > abs(b - self.top) / 10:  # a short move would show only its noise
            self.trend = [(new - old) / move for new, old in zip(self.eta, before)]
        return parabolas(self.family, y, a, self.eta)

    def _aim(self, gap: Decimal, slope: Decimal) -> None:
        """Newton's step, but to at most four times as far from the top as now."""
        distance = self.b - self.top
        is_far = gap < 0 and -gap >= 3 * slope * distance
        self.trial = self.top + 4 * distance if is_far else self.b - gap / slope
        if not self.trial.is_finite() or -gap > DEEPEST * self.fit.peak.mass:
            raise ArithmeticError

    def _precisely(self, side: int, goal: Decimal, unit: Decimal) -> Bounded:
        (y, a), x, peak = self.others.numbers(decimals), decimals(self.x), self.fit.peak
        for _ in range(MOST_STEPS):
            held = self._hold(goal)
            K, weight = steepness(held.eta), sum(held.w)
            noise = K * (ROUNDINGS * K + len(x)) * unit * (peak.mass + weight)
            value = height_at(self.family, y, a, held)
            height = Bounded(value, noise + abs(value) * len(x) * unit)
            rise = deviance(height, self.fit.log_likelihood)
            left = self._left_to_gain(held.u, noise, max(rise.value + rise.error, self.rise.value))
            gap = rise - self.rise + Bounded(ZERO, 2 * left)
            slope = -2 * Bounded(dot(x, held.u), self.size * noise)
            if side * slope.value > 2 * slope.error:
                step = gap / slope
                move = self.size * (abs(step.value) + step.error)
                error = 16 * weight * move * move / abs(slope.value)
                is_done = error <= goal * abs(self.b - self.top) or abs(step.value) <= step.error
                if is_done and K * move < NEAR:  # so the weights hold over the whole step
                    return Bounded(self.b, error) - step  # type: ignore[no-any-return]
            if abs(gap.value) <= gap.error:
                raise TooFewDigits
            self._aim(gap.value, slope.value)
        raise ArithmeticError

    def _left_to_gain(self, u: list[Decimal], noise: Decimal, rise: Decimal) -> Decimal:
        """A bound on how far a held fit's log-likelihood is below its best."""
        peak, per_error = self.fit.peak, dot(list(map(abs, products(self.others.X, u))), self.roots)
        KR = steepness(peak.target) * peak.R
        return 2 * (1 / KR + 4 * rise * KR) * Decimal(per_error + 4 * noise * peak.R)
