"""What distributions become when a parameter is 0 or infinite. The conventions are R's."""

from decimal import Decimal

from regress.distributions.distribution import Distribution, smaller_tail
from regress.distributions.families import HALF, INFINITY
from regress.precision import NAN, ONE, ZERO


class Point(Distribution):
    """All the probability at one place ≥ 0. `below` is what counts as P(X ≤ x) at that place."""

    def __init__(self, place: Decimal, below: Decimal) -> None:
        self.place, self.below = place, below

    def density(self, x: Decimal) -> Decimal:
        return INFINITY if x == self.place and x.is_finite() else ZERO

    def tail(self, x: Decimal, upper: bool) -> Decimal:
        below = self.below if x == self.place else ONE if x > self.place else ZERO
        return 1 - below if upper else below

    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        log_p, upper = smaller_tail(p, upper, log)
        return self.place if log_p.is_finite() else INFINITY if upper else ZERO


class DegenerateNormal(Distribution):
    """A normal distribution whose mean is infinite, or whose sd is 0 or infinite."""

    def __init__(self, mean: Decimal, sd: Decimal) -> None:
        self.mean, self.sd = mean, sd

    def density(self, x: Decimal) -> Decimal:
        if x != self.mean or self.sd.is_infinite():
            return ZERO
        return INFINITY if x.is_finite() else NAN

    def tail(self, x: Decimal, upper: bool) -> Decimal:
        if x == self.mean and x.is_infinite():
            return NAN
        if self.sd.is_infinite() and self.mean.is_finite() and x.is_finite():
            return HALF
        return ONE if (x < self.mean) == upper else ZERO

    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        log_p, upper = smaller_tail(p, upper, log)
        end = INFINITY if upper else -INFINITY
        if log_p.is_infinite():
            return end
        if self.sd.is_finite():
            return self.mean
        return NAN if p == HALF or self.mean == -end else end  # 0 · ∞, and ∞ − ∞
