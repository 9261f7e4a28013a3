"""The incomplete gamma function, from which come the tails of the normal and of chi-squared.

    P(a, x) = ∫₀ˣ uᵃ⁻¹ e⁻ᵘ du / Γ(a),     Q(a, x) = 1 − P(a, x)

They are the shares of the area under a curve on u ≥ 0 that lie left and right of x. The centre
of that area is a, and so is its variance. `expansions` says which method serves where.
"""

from decimal import Decimal

from regress.distributions.expansions import (
    NARROW,
    SERIES_MARGIN,
    continued_fraction,
    in_tail,
    mean_height,
    tail_start,
)
from regress.distributions.gamma import known_log_gamma
from regress.elementary import exp, ln
from regress.precision import ONE, ZERO, epsilon


def incomplete_gamma(a: Decimal, x: Decimal, upper: bool) -> Decimal:
    """P(a, x), or Q(a, x) if `upper`.

    >>> round(float(incomplete_gamma(a=ONE, x=ONE, upper=True)), 6)  # Q(1, x) = e⁻ˣ
    0.367879
    """
    right = x > a
    if x <= 0 or x.is_infinite():
        area = ZERO
    elif in_tail(abs(x - a), a):
        area = gamma_kernel(a, x) * gamma_fraction(a, x, right)
    elif a > NARROW:
        area = gamma_by_strip(a, x, right)
    else:
        area, right = gamma_by_series(a, x), False
    return area if right == upper else 1 - area


def gamma_fraction(a: Decimal, x: Decimal, upper: bool) -> Decimal:
    """P(a, x) or Q(a, x) divided by the kernel xᵃ e⁻ˣ / Γ(a), from a continued fraction.

    With F = 1 / (1 + d₁ / (1 + d₂ / (1 + …))), and for m = 0, 1, 2, …

        Q = kernel · F / x,   d₂ₘ₊₁ = (m + 1 − a) / x
                              d₂ₘ₊₂ = (m + 1) / x
        P = kernel · F / a,   d₂ₘ₊₁ = −(a + m) x / ((a + 2m) (a + 2m + 1))
                              d₂ₘ₊₂ = (m + 1) x / ((a + 2m + 1) (a + 2m + 2))

    >>> float(gamma_fraction(a=Decimal(2), x=Decimal(4), upper=True))  # (x + 1) / x²
    0.3125
    """
    if upper:
        return continued_fraction(lambda m: ((m + 1 - a) / x, (m + 1) / x)) / x

    def pair(m: int) -> tuple[Decimal, Decimal]:
        k = a + (2 * m + 1)
        return (a + m) * x / (k - k * k), (m + 1) * x / (k + k * k)

    return continued_fraction(pair) / a


def gamma_by_series(a: Decimal, x: Decimal) -> Decimal:
    """P(a, x) = xᵃ e⁻ˣ / (a Γ(a)) · (1 + x/(a+1) + x²/((a+1)(a+2)) + …)."""
    term = total = ONE
    bottom, small = a, epsilon() / SERIES_MARGIN
    while term > small:
        bottom += ONE
        term = term * x / bottom
        total += term
    return gamma_kernel(a, x) / a * total


def gamma_by_strip(a: Decimal, x: Decimal, upper: bool) -> Decimal:
    """P or Q near the centre of a narrow peak: the tail beyond x + h, and the strip back to x.

    Across the strip, at u = x + hs, the curve is its height at x times (1 + αs)ᵃ⁻¹ e⁻ʰˢ.
    """
    h = a - x + (tail_start(a) if upper else -tail_start(a))
    α = h / x
    height = mean_height(α, ZERO, (a - 1) * α - h, -h * α)
    tail = gamma_kernel(a, x + h) * gamma_fraction(a, x + h, upper)
    return tail + abs(h) * height * gamma_kernel(a, x) / x


def gamma_kernel(a: Decimal, x: Decimal) -> Decimal:
    """xᵃ e⁻ˣ / Γ(a), the factor in front of every expansion."""
    return exp(log_gamma_kernel(a, x))


def log_gamma_kernel(a: Decimal, x: Decimal) -> Decimal:
    """ln(xᵃ e⁻ˣ / Γ(a))."""
    return a * ln(x) - x - known_log_gamma(a)
