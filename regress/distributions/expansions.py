"""What the incomplete beta and gamma functions share: three ways to the area under a density.

* In a tail, a continued fraction converges quickly, and gives the small area directly.
* Near the centre it is slow. There a power series does better, and since
  neither area is small, one may be found as 1 minus the other.
* Near the centre of a very narrow peak both are slow: the series needs about 10√a terms. There
  the area is that of a tail, plus a strip from the tail to x, integrated term by term.
"""

from collections.abc import Callable
from decimal import Decimal

from regress.elementary import sqrt
from regress.errors import RegressError
from regress.precision import ONE, ZERO, current, epsilon

NARROW = 5000
"""The shape beyond which a peak is narrow: a strip is then less work than the series."""
SERIES_MARGIN = 100
"""A series goes this far past `epsilon`, because 1 minus its result must be right as well."""
MOST_TERMS = 20_000
"""Many times what any expansion needs where it is used."""


def not_converged(what: str) -> RegressError:
    """The error for an iteration that has used up its steps."""
    return RegressError(f"{what} did not converge")


def in_tail(distance: Decimal, shape: Decimal) -> bool:
    """Whether a point this far from the centre, where the variance is about `shape`, is in a tail.

    That is, whether distance > tail_start(shape), but without the square root.
    """
    k = current().trusted // 2
    beyond = distance - k
    return beyond > 0 and beyond * beyond > k * shape


def tail_start(shape: Decimal) -> Decimal:
    """How far from the centre a tail starts: a good 3 standard deviations, more for more digits."""
    k = current().trusted // 2
    return k + sqrt(k * shape)


def continued_fraction(pair: Callable[[int], tuple[Decimal, Decimal]]) -> Decimal:
    """1 / (1 + d₁ / (1 + d₂ / (1 + …))), where pair(m) gives d₂ₘ₊₁ and d₂ₘ₊₂ for m = 0, 1, …

    Cut off after dₙ, the fraction is Aₙ / Bₙ. Both follow one rule, so it can be worked from the
    top down, until it stops changing:

        Aₙ = Aₙ₋₁ + dₙ Aₙ₋₂,     Bₙ = Bₙ₋₁ + dₙ Bₙ₋₂,     from A₋₁ = 0 and A₀ = B₋₁ = B₀ = 1

    >>> round(float(continued_fraction(lambda m: (ONE, ONE))), 6)  # the golden section
    0.618034
    """
    A_odd, B_odd, A_even, B_even = ZERO, ONE, ONE, ONE
    value, small = ZERO, epsilon()
    for m in range(MOST_TERMS):
        odd, even = pair(m)
        A_odd, B_odd = A_even + odd * A_odd, B_even + odd * B_odd
        A_even, B_even = A_odd + even * A_even, B_odd + even * B_even
        previous, value = value, A_odd / B_odd
        if not abs(value - previous) > small * abs(value):  # so that NaN ends it too
            return value
    raise not_converged("a continued fraction")


def mean_height(p1: Decimal, p2: Decimal, q0: Decimal, q1: Decimal) -> Decimal:
    """The mean over 0 ≤ s ≤ 1 of the curve g with g(0) = 1 and

        (1 + p₁s + p₂s²) g′(s) = (q₀ + q₁s) g(s)

    Every density here obeys such an equation (Pearson's). Put g = Σ cₙ sⁿ and compare powers of s:

        (n + 1) cₙ₊₁ = (q₀ − n p₁) cₙ + (q₁ − (n − 1) p₂) cₙ₋₁,     mean = Σ cₙ / (n + 1)

    >>> round(float(mean_height(ZERO, ZERO, ONE, ZERO)), 6)  # g = eˢ, whose mean is e − 1
    1.718282
    """
    before, c, mean = ZERO, ONE, ZERO
    small = epsilon() / SERIES_MARGIN
    for n in range(MOST_TERMS):
        mean += c / (n + 1)
        if abs(before) + abs(c) < small:
            return mean
        before, c = c, ((q0 - n * p1) * c + (q1 - (n - 1) * p2) * before) / (n + 1)
    raise not_converged("the area of a strip")
