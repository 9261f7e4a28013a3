"""The incomplete beta function, from which come the tails of t and F.

    Iₓ(a, b) = ∫₀ˣ uᵃ⁻¹ (1 − u)ᵇ⁻¹ du / B(a, b)

It is the share of the area under a curve on 0 ≤ u ≤ 1 that lies to the left of x. The centre of
that area is a / (a + b). The functions here take y = 1 − x beside x, since a tiny y could not be
recovered from x. `expansions` says which method serves where.
"""

from decimal import Decimal
from functools import lru_cache

from regress.distributions.expansions import (
    NARROW,
    SERIES_MARGIN,
    continued_fraction,
    in_tail,
    mean_height,
    tail_start,
)
from regress.distributions.gamma import known_log_gamma
from regress.elementary import exp, ln, sqrt
from regress.precision import ONE, ZERO, current, epsilon

LARGEST_POWER = 10**6
"""Up to this exponent a power cannot leave the range of a decimal. Past it, add logarithms."""


def beta_by_fraction(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b), the share of the area under uᵃ⁻¹ (1 − u)ᵇ⁻¹ to the left of x, where y = 1 − x.

        Iₓ(a, b) = xᵃ yᵇ / (a B(a, b)) · beta_fraction(x, a, b),   B(a, b) = Γ(a) Γ(b) / Γ(a + b)

    The fraction converges well left of the centre, for x < (a + 1) / (a + b + 2). Otherwise
    look at the curve in a mirror: Iₓ(a, b) = 1 − I_y(b, a), with I_y straight from the
    formula. Also I₀ = 0 and I₁ = 1.

    >>> x, y = Decimal("0.25"), Decimal("0.75")
    >>> round(float(beta_by_fraction(x, y, a=Decimal(2), b=Decimal(1))), 6)  # x²
    0.0625
    """
    if x * (b + 1) < y * (a + 1):  # x < (a + 1) / (a + b + 2), in a form that keeps a tiny y
        return beta_kernel(x, y, a, b) / a * beta_fraction(x, a, b)
    return 1 - beta_kernel(x, y, a, b) / b * beta_fraction(y, b, a)


def beta_fraction(x: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """The continued fraction of the incomplete beta function: 1 / (1 + d₁ / (1 + d₂ / (1 + …))).

    For m = 0, 1, 2, …

        d₂ₘ₊₁ = −(a + m) (a + b + m) x / ((a + 2m) (a + 2m + 1))
        d₂ₘ₊₂ = (m + 1) (b − m − 1) x / ((a + 2m + 1) (a + 2m + 2))

    Take terms until the value stops changing.

    >>> float(beta_fraction(x=Decimal("0.2"), a=ONE, b=ONE))  # d₁ = −x, d₂ = 0: 1 / (1 − x)
    1.25
    """

    def pair(m: int) -> tuple[Decimal, Decimal]:
        k = a + 2 * m
        odd = -(a + m) * (a + b + m) * x / (k * (k + 1))
        even = (m + 1) * (b - m - 1) * x / ((k + 1) * (k + 2))
        return odd, even

    return continued_fraction(pair)


def beta_by_series(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b) as a series in the odds w = x/y ≤ ½. It comes from integrating by parts.

        Iₓ(a, b) = xᵃ yᵇ⁻¹ / (a B(a, b)) · (1 + (b−1)/(a+1) w + (b−1)(b−2)/((a+1)(a+2)) w² + …)

    For whole a and b it ends, and is a sum of binomial probabilities.
    """
    w = x / y
    top, bottom, small = b * w, a, epsilon() / SERIES_MARGIN
    term = total = ONE
    while abs(term) > small:
        top, bottom = top - w, bottom + ONE
        term = term * top / bottom
        total += term
    return beta_kernel(x, y, a, b) / (a * y) * total


def beta_by_strip(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b) near the centre of a narrow peak: the tail left of x − h, and the strip up to x.

    Across the strip, at u = x − hs, the curve is its height at x times (1 + αs)ᵃ⁻¹ (1 + βs)ᵇ⁻¹.
    """
    left_of_centre = a * y - b * x
    if left_of_centre < 0:
        return 1 - beta_by_strip(y, x, b, a)
    h = (tail_start(min(a, b)) - left_of_centre) / (a + b)
    α, β = -h / x, h / y
    height = mean_height(α + β, α * β, (a - 1) * α + (b - 1) * β, (a + b - 2) * α * β)
    tail = beta_kernel(x - h, y + h, a, b) / a * beta_fraction(x - h, a, b)
    return tail + h * height * beta_kernel(x, y, a, b) / (x * y)


def incomplete_beta(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """Iₓ(a, b), by the quickest method. `beta_by_fraction` alone would do, but for its speed."""
    left_of_centre, shape = a * y - b * x, min(a, b)
    if not in_tail(abs(left_of_centre), shape):
        if shape > NARROW:
            return beta_by_strip(x, y, a, b)
        if x + x <= y:
            return beta_by_series(x, y, a, b)
        if y + y <= x:
            return 1 - beta_by_series(y, x, b, a)
    return beta_by_fraction(x, y, a, b)


def beta_kernel(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """xᵃ yᵇ / B(a, b), the factor in front of every expansion.

    With whole degrees of freedom 2a and 2b, one square root does the work of exp and ln.
    """
    known = _constants(a, b, current().prec)
    if known.whole:
        return sqrt(x ** (a + a) * y ** (b + b)) / known.beta
    return exp(log_beta_kernel(x, y, a, b))


def log_beta_kernel(x: Decimal, y: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """ln(xᵃ yᵇ / B(a, b))."""
    return a * ln(x) + b * ln(y) - _constants(a, b, current().prec).log_beta


def log_beta(a: Decimal, b: Decimal) -> Decimal:
    """ln B(a, b) = ln Γ(a) + ln Γ(b) − ln Γ(a + b)."""
    return known_log_gamma(a) + known_log_gamma(b) - known_log_gamma(a + b)


def beta(a: Decimal, b: Decimal) -> Decimal:
    """The beta function, the whole area under uᵃ⁻¹ (1 − u)ᵇ⁻¹.

        B(a, b) = Γ(a) Γ(b) / Γ(a + b)

    >>> round(float(beta(Decimal(2), Decimal(3))), 6)  # 1! 2! / 4!
    0.083333
    """
    return _constants(a, b, current().prec).beta


class _Constants:
    """What depends on a and b alone. A summary asks for the same pair once per coefficient."""

    def __init__(self, a: Decimal, b: Decimal, digits: int) -> None:
        self.log_beta = log_beta(a, b)
        self.beta = exp(self.log_beta)
        self.whole = a + b < LARGEST_POWER and not (2 * a % 1 or 2 * b % 1)


_constants = lru_cache(maxsize=1024)(_Constants)


def shares(u: Decimal, v: Decimal) -> tuple[Decimal, Decimal]:
    """The shares x and y = 1 − x that u and v have in u + v. Only v may be infinite.

    >>> shares(Decimal(1), Decimal(3))
    (Decimal('0.25'), Decimal('0.75'))
    """
    whole = Decimal(u + v)
    return (ZERO, ONE) if whole.is_infinite() else (u / whole, v / whole)
