"""The incomplete gamma function, from which come the tails of chi-squared and of the normal.

    P(a, x) = ∫₀ˣ uᵃ⁻¹ e⁻ᵘ du / Γ(a),     Q(a, x) = 1 − P(a, x)

They are the shares of the area under a curve on u ≥ 0 that lie left and right of x. The centre of
that area is a, and so is its variance. You will find the methods of `beta.py` again, since this is
what the incomplete beta function becomes as b grows.
"""

from regress.mathematics.beta import continued_fraction, near_centre
from regress.mathematics.gamma import log_gamma
from regress.mathematics.strips import NARROW, strip_series, tail_start
from regress.numbers.elementary import Real, exp, ln, remembered, tolerance

_log_gamma = remembered(log_gamma)


def log_incomplete_gamma(a: Real, x: Real, upper: bool) -> Real:
    """ln P(a, x), or ln Q(a, x) if `upper`, for x > 0.

    Find the tail on x's own side of the centre by its fraction, and the other as the rest.

    >>> round(log_incomplete_gamma(a=1, x=5000, upper=True), 6)  # Q(1, x) = e⁻ˣ
    -5000.0
    """
    is_right = x > a + 1
    if not near_centre(x - a, a):
        log_area = log_gamma_factor(a, x) + ln(gamma_fraction(a, x, is_right))
    elif a > NARROW:  # this and the next are short cuts, which floats never take
        log_area = ln(gamma_by_strip(a, x, is_right))
    else:
        log_area, is_right = log_gamma_factor(a, x) + ln(gamma_series(a, x)), False
    return log_area if is_right == upper else ln(1 - exp(log_area))


def log_gamma_factor(a: Real, x: Real) -> Real:
    """ln(xᵃ e⁻ˣ / Γ(a)), the factor in front of the fractions and of the series.

    >>> round(log_gamma_factor(a=2, x=1), 6)
    -1.0
    """
    return a * ln(x) - x - _log_gamma(a)


def gamma_fraction(a: Real, x: Real, upper: bool) -> Real:
    """P(a, x) or Q(a, x) without the factor in front. It converges well on that side of the centre.

    With F = 1 / (1 + d₁ / (1 + d₂ / (1 + …))), and for m = 0, 1, 2, …

        Q = factor · F / x,   d₂ₘ₊₁ = (m + 1 − a) / x
                              d₂ₘ₊₂ = (m + 1) / x
        P = factor · F / a,   d₂ₘ₊₁ = −(a + m) x / ((a + 2m) (a + 2m + 1))
                              d₂ₘ₊₂ = (m + 1) x / ((a + 2m + 1) (a + 2m + 2))

    >>> round(gamma_fraction(a=2, x=4, upper=True), 6)  # (x + 1) / x²
    0.3125
    """
    if upper:
        return continued_fraction(lambda m: ((m + 1 - a) / x, (m + 1) / x)) / x

    def pair(m: int) -> tuple[Real, Real]:
        k = a + 2 * m
        return -(a + m) * x / (k * (k + 1)), (m + 1) * x / ((k + 1) * (k + 2))

    return continued_fraction(pair) / a


def gamma_series(a: Real, x: Real) -> Real:
    """P(a, x) without the factor in front: (1 + x/(a + 1) + x²/((a + 1)(a + 2)) + …) / a.

    >>> round(gamma_series(a=1, x=1), 6)  # e − 1
    1.718282
    """
    term, total, bottom, small = 1, 1, a, tolerance(x)
    while term > small:
        bottom += 1
        term = term * x / bottom
        total += term
    return total / a


def gamma_by_strip(a: Real, x: Real, upper: bool) -> Real:
    """P or Q near the centre of a narrow peak: the tail beyond x + h, and the strip back to x.

    In the strip, at u = x + hs, the curve is its height at x times (1 + αs)ᵃ⁻¹ e⁻ʰˢ, α = h/x.

    >>> round(gamma_by_strip(a=3, x=4, upper=True) * exp(4), 6)  # 1 + x + x²/2
    13.0
    """
    h = a - x + (tail_start(a) if upper else -tail_start(a))
    alpha = h / x
    height = sum(strip_series(alpha, 0, (a - 1) * alpha - h, -h * alpha))
    tail = exp(log_gamma_factor(a, x + h)) * gamma_fraction(a, x + h, upper)
    return tail + abs(h) * height * exp(log_gamma_factor(a, x)) / x
