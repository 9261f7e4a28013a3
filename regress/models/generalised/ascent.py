"""`mathematics/reweighting.py` at work: first on floats, then with digits, and then a bound.

The bound comes from the last step, which moves no η by more than m. No weight's logarithm has a
slope above k, which is K = 2(1 + |η|) for the probit, and 2 for the others. So a row's parabola
misses the slope u at the new η by at most k m² w. Let R² bound every row's xᵀCx. The next step
would move βⱼ by at most ν √Cⱼⱼ, and η by Rν, where

    ν = k m² √Σw + R × (the roundings of each row, added up: the sums over rows are exact)

While k R ν is small, the weights barely change over twice that distance. So the top exists, and
lies within it.

The link is known only at the step's start, so ℓ is worked out there, and Σ u × move is added. That
misses the curvature, and the last stretch d from the target to the top. The step solves
Xᵀu = XᵀW × move, so that stretch gains Σ w × move × d. Both parts are below Σw (m + d)².
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from operator import mul, sub
from typing import NamedTuple

from regress.errors import RegressError
from regress.mathematics.families import POISSON, Family, Point
from regress.mathematics.matrices import dot
from regress.mathematics.reweighting import Place, climb, total_log_likelihood
from regress.models.generalised.groups import Groups
from regress.models.generalised.probit import PROBIT, with_spare_digits
from regress.models.generalised.weighted import RoughFit, WeightedFit, decimals, largest_error
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.column import Column, total
from regress.numbers.elementary import ONE, Real, ln, sqrt
from regress.numbers.precision import TooFewDigits, current

CLOSE = 3e-8
"""A step this short leaves an error of about its square, which is all that floats can do."""
QUICK = 1e-5
"""Steps this short get much shorter each time, until rounding stops them."""
MARGIN = 1e-10
"""Far more than the last digits of a platform's exp can add to the length of a step."""
USUAL_STEPS, FAR_FROM_SETTLED = 9, 1e-3
"""A fit whose steps are still this long after so many may be running away."""
STILL_MOVING, RUNNING = 1e-4, 0.5
"""A row whose η moves by more than the first may be running away. Most that are move by about 1."""
WILD = 4
"""A step so many times as long as η, and as the step before, is an early sign of separation."""
MOST_ROUGH_STEPS = 100
"""After so many, it may be the rounding of floats that keeps the steps from shrinking."""
MOST_STEPS = 2000
"""Far from the top a step gains a factor of e, and two floats differ by less than e¹⁵⁰⁰."""
WANTED = 0.58
"""The share of the digits that a fit gets right: 22 of the first 38, which one step can give."""
ROUNDINGS = 100
"""More than the units in the last place that the formulas of one row can lose."""
NEAR = Decimal("0.01")
"""With a relative change below this, the second-order terms are within the factors of 2."""
WIDE = 30
"""An offset that spans more than this makes the weights at a level start too unequal for floats."""
LEAST_CHANCE = Decimal("1e-20")
"""The product of millions of larger ones is within a decimal's range, even on a 32-bit machine."""

Step = tuple[Place, list[Real]]


class Separated(Exception):
    """There is no top, because of these groups at least."""

    def __init__(self, ascent: Ascent, gone: set[int], are_all: bool) -> None:
        self.ascent, self.gone, self.are_all = ascent, gone, are_all

    def in_full(self) -> set[int]:
        """All such groups. There are no more if the others, by themselves, have a top."""
        if self.are_all or len(self.gone) == self.ascent.groups.X.n:
            return self.gone
        rest = self.ascent.groups.without(self.gone)
        first, latest = [rows[0] for rows in rest.members], self.ascent.latest
        start = latest and Column.of(latest[0].eta).take(first)
        try:
            Ascent(self.ascent.family, rest, start).peak()
        except Separated as more:
            return self.gone.union(*(rest.members[g] for g in more.in_full()))
        return self.gone


class Peak(NamedTuple):
    """The top of the likelihood, which is the target of the last step."""

    beta: dict[int, Bounded]
    start: Place
    target: list[Decimal]
    doubt: Decimal
    """The relative error of the link there, and of the weights that it gives."""
    mass: Decimal
    """Σ (a + ay + w). Times a point's relative error, it bounds that of Σ aℓ."""
    R: Decimal
    """A bound on the standard error of every η."""
    gain: Bounded
    """ℓ at the top, less what `height_at` gives at the start."""


def wanted() -> Decimal:
    """The relative error to aim at, with the digits in use."""
    return Decimal(1).scaleb(-int(WANTED * current().digits))


def steepness(eta: Iterable[Decimal]) -> Decimal:
    """K. It also bounds the slopes of the logarithms of μ, of 1 − μ and of dμ/dη."""
    return 2 * (1 + max(map(abs, eta)))


def length_of(here: Place, target: list[Real]) -> Real:
    """A step's longest move, as a share of 1 + |η|."""
    return max([abs(new - old) / (1 + abs(old)) for old, new in zip(here.eta, target)])


def has_settled(length: Real, before: Real, goal: Real) -> bool:
    """Whether a step is no longer than the goal, or than rounding allows."""
    return bool(length <= goal or before <= 2 * length < QUICK)


def height_at(family: Family, y: list[Real], a: list[Real], here: Place) -> Decimal:
    """`total_log_likelihood`, with few logarithms, for they are slow.

    For counts, ln μ is η. A binomial row whose y is 0 or 1 adds a ln c, where c is the chance of
    that outcome. So the rows that share a weight a are taken as one, with the product of their c.
    """
    if family is POISSON:
        rest = total_log_likelihood(family, [0] * len(y), a, here.points)
        return Decimal(dot(list(map(mul, a, y)), here.eta) + rest)
    products, rows = dict[Decimal, Decimal](), []
    for y_i, a_i, point in zip(y, a, here.points):
        if (not y_i or y_i == ONE) and (c := point[0 if y_i else 1]) > LEAST_CHANCE:
            products[a_i] = products.get(a_i, ONE) * c
        else:
            rows.append((y_i, a_i, point))
    rows += [(1, a_i, (c, 1 - c, 0)) for a_i, c in products.items()]
    y, a, points = map(list, zip(*rows))
    return Decimal(total_log_likelihood(family, y, a, points))


def _start(family: Family, groups: Groups) -> Column:
    """β = 0, but for an intercept that about fits the mean response. Or, twice the top for half
    of a wide offset, where the rows that matter already have an η of the right size.
    """
    X, offset, totals, weights, _ = groups
    if offset and span(offset) > WIDE:
        half = Ascent(family, groups._replace(offset=offset * Fraction(1, 2)))
        return Column.of(half.peak().target) * 2
    eta, mean = offset or Column([0] * X.n), total(totals) / total(weights)
    odds = mean if family is POISSON or mean == 1 else mean / (1 - mean)
    if not (odds and any(not x.cells and len(set(x.values.integers)) == 1 for x in X.columns)):
        return eta
    level = ln(bounded(odds).value) / (2 if family is PROBIT else 1)
    return eta + Fraction(round(100 * (Fraction(level) - total(eta) / X.n)), 100)


def span(x: Column) -> Fraction:
    """The largest less the smallest."""
    return (max(x.integers) - min(x.integers)) * x.unit


class Ascent:
    """The search for the best β. It looks for separation only when it is in trouble."""

    def __init__(self, family: Family, groups: Groups, start: Column | None = None) -> None:
        self.family, self.groups = family, groups
        self.start = _start(family, groups) if start is None else start
        self.reached: list[Real] = []
        """The η from which the next try goes on."""
        self.latest: Step | None = None
        self.has_top = False

    def _check(self, hint: Step | None, least: float = STILL_MOVING) -> None:
        """Raise if the data are separated. With no hint, the search rules it out otherwise."""
        from regress.models.generalised.separation import free_columns, separated

        if not self.has_top:
            free = free_columns(self.groups, hint, least)
            is_full = len(free) == len(self.groups.X.columns)
            if gone := separated(self.groups, self.family is not POISSON, free):
                raise Separated(self, gone, is_full)
            self.has_top = is_full

    def _check_in_full(self) -> None:
        self._check(self.latest)  # which is quicker, if it finds anything
        self._check(None)

    def climb(self, fit: WeightedFit, start: list[Real], goal: Real) -> Iterator[Step]:
        """The steps, until they have settled."""
        family, self.lengths = self.family, [math.inf]
        if current().again:  # a result of exactly 0 comes of a symmetry, which repeats each η
            family = family._replace(link=lru_cache(len(start), typed=True)(family.link))
        steps = climb(family, *self.groups.numbers(fit.convert), start, fit)
        for taken, step in enumerate(islice(steps, MOST_STEPS), start=1):
            self.latest = step
            yield step
            length = length_of(*step)
            if taken % USUAL_STEPS == 0 and length > FAR_FROM_SETTLED:
                self._check(step)
            elif length > WILD * max(1, self.lengths[-1]):
                self._check(step, RUNNING)
            self.lengths.append(length)
            if has_settled(length, self.lengths[-2], goal):
                return
        self._check_in_full()
        raise RegressError(f"the fit did not converge in {MOST_STEPS:,} steps")

    @cached_property
    def rough_steps(self) -> int | None:
        """Get close on floats. The count of steps, if no platform's rounding could change it."""
        start = self.start.floats()
        try:
            steps = islice(self.climb(RoughFit(self.groups, start), start, CLOSE), MOST_ROUGH_STEPS)
            [(taken, (_, target))] = deque(enumerate(steps, start=1), maxlen=1)
        except RegressError:
            raise
        except (ArithmeticError, ValueError):
            self._check(self.latest)
            return None
        if taken < MOST_ROUGH_STEPS:
            self.reached = list(map(Decimal, target))
        *_, before, last = self.lengths
        is_clear = taken <= 2 * USUAL_STEPS and last + MARGIN < CLOSE < before - MARGIN
        return taken if is_clear else None

    def count(self) -> int:
        """How many steps it takes to get close."""
        return self.rough_steps or sum(1 for _ in self.path())

    def path(self, fit: WeightedFit | None = None) -> Iterator[Step]:
        """Those steps, on decimals."""
        return self.climb(fit or WeightedFit(self.groups), decimals(self.start), CLOSE)

    def peak(self) -> Peak:
        """The top, to the precision in use."""
        _ = self.rough_steps  # which are taken once, before the first precision
        fit, unit, goal = WeightedFit(self.groups), current().unit, wanted()

        def finish() -> Peak:
            for step in self.climb(fit, self.reached or decimals(self.start), goal):
                peak = self._bounded(*step, fit, unit)
                if peak.doubt * fit.factors.magnification <= goal:
                    break  # there is room for what XᵀWX magnifies an error by
            self.reached = peak.target
            if not peak.doubt < NEAR:
                raise TooFewDigits
            self.has_top = True
            return peak

        try:
            return with_spare_digits(self.family, finish)
        except RegressError:
            raise
        except (ArithmeticError, ValueError) as error:
            self._check_in_full()
            raise TooFewDigits from error

    def _bounded(self, here: Place, target: list[Real], fit: WeightedFit, unit: Decimal) -> Peak:
        X, _, totals, weights, _ = self.groups
        K, weight, roots = steepness(here.eta), sum(here.w, ZERO), fit.factors.roots
        mass = bounded(total(totals) + total(weights)).value + weight
        noise, k = K * ROUNDINGS * unit, K if self.family is PROBIT else 2
        roundings = noise * (K * mass + sum(map(abs, fit.wz))) + K * X.n / fit.scale
        moves = list(map(sub, target, here.eta))
        m = max(map(abs, moves)) + fit.eta_error + noise
        R = largest_error(X, fit.factors)
        nu = k * m * m * sqrt(weight) + R * roundings
        doubt = 2 * k * (2 * R * nu + fit.eta_error) + (k * m) ** 2 + noise
        beta = {j: Bounded(b.value, b.error + 2 * nu * roots[j]) for j, b in fit.beta.items()}
        summing = K * (noise + X.n * unit) * mass  # the roundings of ℓ itself
        gain = Bounded(dot(here.u, moves), 4 * weight * (m + doubt) ** 2 + summing)
        doubt = doubt if k * m < NEAR else Decimal("Infinity")
        return Peak(beta, here, target, doubt, mass, R, gain)

    def points(self, peak: Peak) -> list[Point]:
        """The link at the top. The last step is so short that its tangent is off by under k²m²."""
        points, is_natural = [], self.family is not PROBIT
        for old, new, (mu, rest, slope) in zip(peak.start.eta, peak.target, peak.start.points):
            move = new - old
            mu, rest = mu + slope * move, rest - slope * move
            slope = self.family.scatter(0, mu, rest)[1] if is_natural else slope * (1 - old * move)
            points.append((mu, rest, slope))
        return points
