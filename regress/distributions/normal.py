"""The normal distribution, with mean μ and standard deviation σ.

    f(x) = e^(−z²/2) / (σ √(2π)),     z = (x − μ) / σ

Its tail has no formula in elementary functions. But z² is chi-squared with 1 degree of freedom.
"""

from decimal import Decimal
from typing import Any

from regress.distributions.arguments import Law, Numbers, density, probability, quantile
from regress.distributions.chi_squared import chi_squared_upper_tail
from regress.distributions.digits import uncancelled
from regress.distributions.distribution import Distribution, Symmetric
from regress.distributions.families import HALF, INFINITY, Gamma
from regress.distributions.limits import DegenerateNormal
from regress.elementary import exp, ln, pi, sqrt
from regress.precision import ONE, ZERO


def normal_upper_tail(z: Decimal) -> Decimal:
    """P(Z > z) = ½ P(χ₁² > z²) for z ≥ 0. For a negative z, it is 1 minus that for −z.

    >>> round(float(normal_upper_tail(Decimal("1.96"))), 3)
    0.025
    """
    tail = chi_squared_upper_tail(z * z, ONE) / 2
    return tail if z > 0 else 1 - tail


def normal_upper_quantile(p: Decimal) -> Decimal:
    """The z with P(Z > z) = p."""
    return Normal(ZERO, ONE).quantile(p, upper=True, log=False)


class Normal(Symmetric):
    """The normal, for a finite mean and 0 < sd < ∞: w = z²/2."""

    family = Gamma(HALF)

    def __init__(self, mean: Decimal, sd: Decimal) -> None:
        self.mean, self.sd = mean, sd

    def density(self, x: Decimal) -> Decimal:
        return exp(-self.to_family(x)) / (self.sd * sqrt(2 * pi())) if x.is_finite() else ZERO

    def log_density(self, x: Decimal) -> Decimal:
        return uncancelled(lambda: -self.to_family(x) - ln(self.sd * sqrt(2 * pi())), ONE)

    def tail(self, x: Decimal, upper: bool) -> Decimal:
        z = (x - self.mean) / self.sd
        return normal_upper_tail(z if upper else -z)

    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        deviation = super().quantile
        return uncancelled(lambda: self.mean + deviation(p, upper, log), abs(self.mean))

    def to_family(self, x: Decimal) -> Decimal:
        return ((x - self.mean) / self.sd) ** 2 / 2

    def from_family(self, w: Decimal) -> Decimal:
        """The distance from the mean."""
        return self.sd * sqrt(2 * w) if w.is_finite() else w


def normal(mean: Decimal, sd: Decimal) -> Distribution:
    """The normal distribution, or one of its limits."""
    proper = mean.is_finite() and 0 < sd < INFINITY
    return Normal(mean, sd) if proper else DegenerateNormal(mean, sd)


NORMAL = Law(normal, ("mean", "sd"))


def dnorm(x: Numbers, mean: Numbers = 0, sd: Numbers = 1, log: bool = False) -> Any:
    """The normal density. Any argument but `log` may be a sequence, and gives a Vector.

    >>> round(dnorm(0), 4)  # 1 / √(2π)
    0.3989
    """
    return density(NORMAL, x, log, mean, sd)


def pnorm(
    q: Numbers, mean: Numbers = 0, sd: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """P(X ≤ q), or with `lower_tail=False` P(X > q). With `log_p`, its logarithm.

    >>> pnorm(100, mean=100, sd=15)
    0.5
    """
    return probability(NORMAL, q, lower_tail, log_p, mean, sd)


def qnorm(
    p: Numbers, mean: Numbers = 0, sd: Numbers = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The q for which `pnorm`, with the same options, gives p.

    >>> round(qnorm(0.975), 2)
    1.96
    """
    return quantile(NORMAL, p, lower_tail, log_p, mean, sd)
