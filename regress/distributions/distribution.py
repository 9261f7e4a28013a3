"""What every distribution does in the same way: logarithms of its values, and its quantiles.

A distribution gives its density and its tails, and says how its variable x becomes the w of a
family. The rest follows here. Throughout, `upper` chooses P(X > x) over P(X ≤ x).
"""

from abc import ABC, abstractmethod
from decimal import Decimal

from regress.distributions.digits import uncancelled
from regress.distributions.families import FAINT, HALF, INFINITY, LOG_HALF, Family
from regress.distributions.roots import invert
from regress.elementary import expm1, ln, log1p
from regress.precision import ONE, ZERO


class Distribution(ABC):
    """What the d, p and q functions ask of a distribution."""

    @abstractmethod
    def density(self, x: Decimal) -> Decimal:
        """The height of the curve at x."""

    @abstractmethod
    def tail(self, x: Decimal, upper: bool) -> Decimal:
        """The area on one side of x."""

    @abstractmethod
    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        """The x whose tail is p, or whose tail has the logarithm p."""

    def log_density(self, x: Decimal) -> Decimal:
        """ln density(x)."""
        return logarithm(self.density(x))

    def log_tail(self, x: Decimal, upper: bool) -> Decimal:
        """ln tail(x)."""
        return logarithm(self.tail(x, upper))


class Positive(Distribution):
    """A distribution on x ≥ 0, with w a rising function of x."""

    family: Family

    @abstractmethod
    def to_family(self, x: Decimal) -> Decimal:
        """The w of this x."""

    @abstractmethod
    def from_family(self, w: Decimal) -> Decimal:
        """The x of this w."""

    def log_density(self, x: Decimal) -> Decimal:
        """ln density(x), which is ln(kernel / |x|) wherever the density is positive."""
        if not 0 < self.to_family(x) < INFINITY:
            return super().log_density(x)
        return uncancelled(lambda: self.family.log_kernel(self.to_family(x)) - ln(abs(x)), ONE)

    def log_tail(self, x: Decimal, upper: bool) -> Decimal:
        """ln tail(x). Near 1 it comes from the other tail, which holds the digits that matter."""
        p = self.tail(x, upper)
        if p > HALF:
            return log1p(-self.tail(x, not upper))
        if p > FAINT or not 0 < self.to_family(x) < INFINITY:
            return logarithm(p)
        return self.log_faint_tail(x, upper)

    def log_faint_tail(self, x: Decimal, upper: bool) -> Decimal:
        """ln tail(x), for a tail too small to be held itself."""
        return self.family.log_tail(self.to_family(x), upper)[0]

    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        return self.from_family(invert(self.family, *smaller_tail(p, upper, log)))


class Symmetric(Positive):
    """A distribution mirrored about 0, with w a multiple of x². So P(|X| > x) = 2 P(X > x)."""

    def log_faint_tail(self, x: Decimal, upper: bool) -> Decimal:
        return super().log_faint_tail(x, True) - ln(2)

    def quantile(self, p: Decimal, upper: bool, log: bool) -> Decimal:
        """Find |x| from the area between ±x, or from the two tails: whichever is the smaller."""
        if not log:
            middle = 2 * (p - HALF)
        else:
            middle = expm1(uncancelled(lambda: p + ln(2), ONE)) if p.is_finite() else -ONE
        if abs(middle) < HALF:
            size = self.from_family(invert(self.family, logarithm(abs(middle)), upper=False))
        else:
            size = self.from_family(invert(self.family, log_of_both_tails(p, log), upper=True))
        return size if (middle < 0) == upper else -size


def logarithm(p: Decimal) -> Decimal:
    """ln p, for 0 ≤ p ≤ ∞."""
    return -INFINITY if not p else ln(p) if p.is_finite() else p


def smaller_tail(p: Decimal, upper: bool, log: bool) -> tuple[Decimal, bool]:
    """The same question, asked of the smaller tail: its logarithm, and whether it is the upper."""
    if log:
        return (p, upper) if p < LOG_HALF else (logarithm(-expm1(p)), not upper)
    return (logarithm(p), upper) if p <= HALF else (logarithm(1 - p), not upper)


def log_of_both_tails(p: Decimal, log: bool) -> Decimal:
    """ln(2 min(p, 1 − p))."""
    return smaller_tail(p, True, log)[0] + ln(2) if log else logarithm(2 * min(p, 1 - p))


def density_at_zero(df: Decimal, at_two: Decimal) -> Decimal:
    """The limit at 0 of a density that starts like x^(df/2 − 1)."""
    return INFINITY if df < 2 else at_two if df == 2 else ZERO
