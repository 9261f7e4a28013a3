"""The two families behind all four distributions, each seen as the law of a variable w > 0.

    Beta(a, b), by its odds w = x / y:    t²/ν is Beta(½, ν/2),    ν₁F/ν₂ is Beta(ν₁/2, ν₂/2)
    Gamma(a):                             z²/2 is Gamma(½),        χ²/2 is Gamma(ν/2)

The kernel of each is the density of ln w. Its logarithm is concave, and so is the logarithm of
either tail. That is why one root finder can be trusted with every quantile.
"""

from abc import ABC, abstractmethod
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal

from regress.distributions import beta, incomplete_gamma
from regress.elementary import exp, expm1, ln, sqrt
from regress.precision import ONE, ZERO

HALF, INFINITY = Decimal("0.5"), Decimal("Infinity")
FAINT = Decimal("1e-100000")
"""A tail below this is found as a logarithm, since it may be too small even for a decimal."""
LOG_HALF = Decimal("-0.69314718055994531")
"""About ln ½, where the smaller tail changes sides."""

_UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])


def half(df: Decimal | int) -> Decimal:
    """df / 2, exactly: the shape that goes with these degrees of freedom."""
    return _UNROUNDED.multiply(df, HALF)


class Family(ABC):
    """The law of w, as the root finder and the logarithms need it."""

    shape: Decimal
    """The smallest shape parameter."""

    @abstractmethod
    def tail(self, w: Decimal, upper: bool) -> Decimal:
        """The probability above w if `upper`, else below."""

    @abstractmethod
    def kernel(self, w: Decimal) -> Decimal:
        """The density of ln w."""

    @abstractmethod
    def log_kernel(self, w: Decimal) -> Decimal:
        """The logarithm of the kernel."""

    @abstractmethod
    def slope(self, w: Decimal) -> Decimal:
        """The derivative of log_kernel with respect to ln w."""

    @abstractmethod
    def fraction(self, w: Decimal, upper: bool) -> Decimal:
        """tail / kernel, far out in that tail."""

    @abstractmethod
    def guess(self, z: Decimal, upper: bool) -> Decimal:
        """Roughly the w whose tail is that of a normal z ≥ 0."""

    def log_tail(self, w: Decimal, upper: bool) -> tuple[Decimal, Decimal]:
        """ln tail, and tail / kernel."""
        tail = self.tail(w, upper)
        if tail > FAINT:
            return ln(tail), tail / max(self.kernel(w), FAINT * FAINT)
        fraction = self.fraction(w, upper)
        return self.log_kernel(w) + ln(fraction), fraction


class Beta(Family):
    """The odds w = x / y of a beta variable x."""

    def __init__(self, a: Decimal, b: Decimal) -> None:
        self.a, self.b, self.shape = a, b, min(a, b)

    def tail(self, w: Decimal, upper: bool) -> Decimal:
        x, y = _shares_of(w)
        if upper:
            return beta.incomplete_beta(y, x, self.b, self.a)
        return beta.incomplete_beta(x, y, self.a, self.b)

    def kernel(self, w: Decimal) -> Decimal:
        return beta.beta_kernel(*_shares_of(w), self.a, self.b)

    def log_kernel(self, w: Decimal) -> Decimal:
        return beta.log_beta_kernel(*_shares_of(w), self.a, self.b)

    def slope(self, w: Decimal) -> Decimal:
        return (self.a - self.b * w) / (1 + w)

    def fraction(self, w: Decimal, upper: bool) -> Decimal:
        x, y = _shares_of(w)
        if upper:
            return beta.beta_fraction(y, self.b, self.a) / self.b
        return beta.beta_fraction(x, self.a, self.b) / self.a

    def guess(self, z: Decimal, upper: bool) -> Decimal:
        a, b = (self.a, self.b) if upper else (self.b, self.a)
        centre = a / (a + b)
        growth = expm1(_fall(z, b * centre, centre) / b)
        w = (a + (a + b) * growth) / b
        return w if upper else 1 / w


class Gamma(Family):
    """A gamma variable w, with scale 1."""

    def __init__(self, a: Decimal) -> None:
        self.shape = a

    def tail(self, w: Decimal, upper: bool) -> Decimal:
        return incomplete_gamma.incomplete_gamma(self.shape, w, upper)

    def kernel(self, w: Decimal) -> Decimal:
        return incomplete_gamma.gamma_kernel(self.shape, w)

    def log_kernel(self, w: Decimal) -> Decimal:
        return incomplete_gamma.log_gamma_kernel(self.shape, w)

    def slope(self, w: Decimal) -> Decimal:
        return self.shape - w

    def fraction(self, w: Decimal, upper: bool) -> Decimal:
        return incomplete_gamma.gamma_fraction(self.shape, w, upper)

    def guess(self, z: Decimal, upper: bool) -> Decimal:
        a = self.shape
        if upper:
            return a + _fall(z, a, ZERO)
        return a * exp(-_fall(z, a, ONE) / a)


def _shares_of(w: Decimal) -> tuple[Decimal, Decimal]:
    """The x and y = 1 − x whose odds x / y are w."""
    y, x = beta.shares(ONE, w)
    return x, y


def _fall(z: Decimal, variance: Decimal, centre: Decimal) -> Decimal:
    """Roughly how far the falling factor of a kernel (yᵇ or e⁻ʷ) has dropped, in logarithms.

    The first term is the normal approximation. The rest is Cornish and Fisher's correction for
    skewness, held back where it would reach past w = 0.
    """
    skew = (z * z * (2 - centre) + 4 * centre - 2) / 6
    return max(z * sqrt(variance) + skew, -variance / 2)
