"""The area up to a point near the centre of a very narrow peak, as with 10¹⁵ degrees of freedom.

The series and fractions of `beta.py` would need some √a terms there. You will see a way round:
take a tail from further out, where it is quick, and add the strip between, term by term.
"""

from regress.mathematics.beta import MOST_TERMS, beta_fraction, log_beta
from regress.numbers.elementary import Real, powers_over, spare_digits, sqrt, tolerance

NARROW = 5000
"""The a and b beyond which a peak is narrow: a strip is then less work than the series."""


def tail_start(variance: Real) -> Real:
    """A distance from the centre that is no longer `near_centre`, but not by much.

    >>> tail_start(100.0)  # 1 + √100
    11.0
    """
    k = 1 + spare_digits(variance)
    return k + sqrt(k * variance)


def strip_series(p1: Real, p2: Real, q0: Real, q1: Real) -> list[Real]:
    """What multiplies s, s², … in the area from 0 to s ≤ 1 under the curve g with g(0) = 1 and

        (1 + p₁s + p₂s²) g′(s) = (q₀ + q₁s) g(s)

    Every density here obeys such an equation (Pearson's). Put g = Σ cₙ sⁿ and compare powers of s:

        (n + 1) cₙ₊₁ = (q₀ − n p₁) cₙ + (q₁ − (n − 1) p₂) cₙ₋₁,     area = Σ cₙ sⁿ⁺¹ / (n + 1)

    >>> round(sum(strip_series(0, 0, 1, 0)), 6)  # g = eˢ, whose area up to 1 is e − 1
    1.718282
    """
    before, c, series, small = 1, q0, [1], tolerance(q0)
    for n in range(1, MOST_TERMS):
        series.append(c / (n + 1))
        if abs(before) + abs(c) < small:
            return series
        before, c = c, ((q0 - n * p1) * c + (q1 - (n - 1) * p2) * before) / (n + 1)
    raise ArithmeticError("the area of a strip did not converge")


def f_strip_series(f: Real, r: Real, df1: Real, df2: Real) -> list[Real]:
    """`strip_series` for the density of F at f (1 + rs). One of the df may be infinite.

    With a = ν₁/2, b = ν₂/2 and y = af / (b + af), that is its height at f times

        (1 + rs)ᵃ⁻¹ / (1 + yrs)ᵃ⁺ᵇ

    >>> round(sum(f_strip_series(f=1, r=0.5, df1=2, df2=2)), 6)  # under 1 / (1 + s/4)²
    0.8
    """
    z = 1 / (2 / df1 + 2 * f / df2)
    y = 2 * f * z / df2
    return strip_series((1 + y) * r, y * r * r, ((1 - f) * z - 1) * r, -(y + f * z) * r * r)


def beta_by_strip(x: Real, y: Real, a: Real, b: Real) -> Real:
    """Iₓ(a, b) near the centre of a narrow peak: the tail left of x − h, and the strip up to x.

    Across the strip, at u = x − hs, the curve is its height at x times (1 + αs)ᵃ⁻¹ (1 + βs)ᵇ⁻¹.

    >>> round(beta_by_strip(x=0.5, y=0.5, a=100, b=100), 6)
    0.5
    """
    left_of_centre = a * y - b * x
    if left_of_centre < 0:
        return 1 - beta_by_strip(y, x, b, a)
    h = (tail_start(min(a, b)) - left_of_centre) / (a + b)
    alpha, beta = -h / x, h / y
    q0, q1 = (a - 1) * alpha + (b - 1) * beta, (a + b - 2) * alpha * beta
    height = sum(strip_series(alpha + beta, alpha * beta, q0, q1))
    tail = powers_over(x - h, a, y + h, b, log_beta(a, b)) / a * beta_fraction(x - h, a, b)
    return tail + h * height * powers_over(x, a - 1, y, b - 1, log_beta(a, b))
