"""An end of a profile interval, by Newton's method on all the coefficients at once.

At an end, the best log-likelihood with coefficient j held there has fallen to a `level`, which is
reach²/2 below the top. The reach is z times the root of the dispersion.

At β + δ, the log-likelihood is close to q(δ) = ℓ + g·δ − ½ δᵀHδ, with g = Xᵀu and H = XᵀWX. The
top of q is at d = Cg, where C = H⁻¹. Hold coefficient j at t√Cⱼⱼ from there, and the best that q
can do is t²/2 lower. So it falls to the level at

    t² = 2 (ℓ − level) + g·d,      δ = d + t × (column j of C) / √Cⱼⱼ

That is the step. Measure it in standard errors, s = √(δᵀHδ). Within ρ of them, no η moves by over
Rρ, nor any weight by over a share of about KRρ (see `ascent.py`), so

    |ℓ − q| ≤ ε = KRρ³ + (the doubt of H) ρ² + (the noise in ℓ, in u, in cutting u, and in w)

If q's best is within ρ/2, and 16ε < ρ², then ℓ is lower all round it, at ρ/2, than it is there. ℓ
is concave, so its own best is inside too, and within ε of q's. The true end is then one that the
formula gives for a level within ε. The error is the step's cube, so one on decimals will do.
"""

from __future__ import annotations

from contextlib import suppress
from decimal import Decimal
from operator import add

from regress.mathematics.matrices import dot
from regress.mathematics.reweighting import parabolas, total_log_likelihood
from regress.models.generalised.ascent import (
    NEAR,
    ROUNDINGS,
    has_settled,
    height_at,
    steepness,
    wanted,
)
from regress.models.generalised.probit import with_spare_digits
from regress.models.generalised.solution import Maximum
from regress.models.generalised.weighted import (
    FLOAT_DIGITS,
    Weighted,
    curvature,
    decimals,
    largest_error,
    line,
    products,
    sizes,
)
from regress.numbers.bounded import ZERO, Bounded
from regress.numbers.column import Column
from regress.numbers.elementary import ONE, Real, sqrt
from regress.numbers.precision import current

MOST_STEPS = 12
"""If so many are not enough, ℓ is too far from a parabola."""
RADIUS = 4
"""ρ is so many steps, and so many times the end's error. That keeps q's best within ρ/2."""
HANDOVER = Decimal("1e-9")
"""Floats stop when the next step promises to be this share of the interval. Its cube is nothing."""


def near_end(fit: Maximum, j: int, reach: Bounded, side: int) -> Bounded | None:
    """The lower end or the upper, if the steps settle."""
    search, goal, unit = _Search(fit, j, reach, side), wanted(), current().unit
    with suppress(ArithmeticError, ValueError):
        search.roughly()
        return with_spare_digits(fit.seen.family, lambda: search.precisely(goal, unit))
    return None


class _Search:
    """It starts from Wald's end, which is the step from the top."""

    def __init__(self, fit: Maximum, j: int, reach: Bounded, side: int) -> None:
        self.family, self.groups, self.mass = fit.seen.family, fit.ascent.groups, fit.peak.mass
        self.j, self.side, self.reach = fit.kept.index(j), side, reach.value
        self.level = fit.log_likelihood - reach * reach / 2
        C, share = fit.factorisation.inverse, side * reach.value / fit.factorisation.roots[j]
        self.beta = [fit.beta[k].value + share * C(k, j).value for k in fit.kept]

    def _step(self, H: Weighted, g: list[Decimal], height: Real) -> Decimal:
        """Move β, and give s. By q, the end is centre ± √(C t²), and those three are kept."""
        j, places = self.j, range(len(g))
        d, c = H.solution(g), H.solution([Decimal(k == j) for k in places])
        self.t_squared = sum((d[k] * g[k] for k in places), 2 * (height - self.level))
        self.centre, self.C = d[j] + self.beta[j], c[j]
        share = self.side * sqrt(max(self.t_squared.value, ZERO) / self.C.value)
        delta = [d[k].value + share * c[k].value for k in places]
        self.beta = list(map(add, self.beta, delta))
        s: Decimal = sqrt(abs(dot(delta, g) + share * delta[j]))
        return s

    def roughly(self) -> None:
        """Get close on floats. Steps shrink by their square, so the next is length³ / before²."""
        (y, a), X, before = self.groups.numbers(Column.floats), self.groups.X, ONE
        for _ in range(MOST_STEPS):
            eta = line(self.groups, self.beta, FLOAT_DIGITS).column.floats()
            here = parabolas(self.family, y, a, eta)
            height = total_log_likelihood(self.family, y, a, here.points)
            H, _ = curvature(X, here.w)
            length = self._step(H, products(X, here.u), height) / self.reach
            if length**3 <= HANDOVER * before**2 or has_settled(length, before, 0):
                return
            before = length
        raise ArithmeticError

    def precisely(self, goal: Decimal, unit: Decimal) -> Bounded:
        """Step on decimals until ε is under the goal's share of reach², and then bound the end."""
        (y, a), X = self.groups.numbers(decimals), self.groups.X
        for _ in range(MOST_STEPS):
            fitted = line(self.groups, self.beta, current().digits)
            eta = decimals(fitted.column)
            here = parabolas(self.family, y, a, eta)
            K, height = steepness(eta), height_at(self.family, y, a, here)
            noise = K * (ROUNDINGS * K + X.n) * unit * (self.mass + sum(here.w) + abs(height))
            scale, (H, doubt) = ONE.scaleb(-(noise / X.n).adjusted()), curvature(X, here.w)
            g = [g_k / scale for g_k in products(X, [int(u * scale) for u in here.u])]
            s, KR = self._step(H, g, height), K * largest_error(X, H)
            if (KR * s + doubt) * s * s * RADIUS**3 > goal * self.reach**2:
                continue
            rho = RADIUS * (s + RADIUS * sqrt(noise + self.t_squared.error))
            epsilon = (KR * rho + doubt) * rho * rho + 4 * noise
            t_squared = self.t_squared + Bounded(ZERO, 2 * epsilon)
            cut = Bounded(ZERO, fitted.error / sizes(X)[self.j])  # what `line` leaves off βⱼ
            end: Bounded = self.centre + cut + self.side * sqrt(self.C * t_squared)
            if KR * rho + doubt < NEAR and RADIUS * end.error < rho * H.roots[self.j]:
                return end
            break
        raise ArithmeticError
