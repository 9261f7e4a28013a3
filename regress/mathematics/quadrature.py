"""The area under a smooth hump that stretches along the whole line.

You will see that the simplest rule, to add up evenly spaced heights times their spacing, is then
also among the best. Its errors on the way up and on the way down cancel so well that halving the
step at least doubles the right digits (the trapezoid rule; Trefethen and Weideman, 2014).
"""

from collections.abc import Callable

from regress.numbers.elementary import Real, ln, pi_like, tolerance


def area(height: Callable[[int], Real], centre: Real, h: Real) -> Real:
    """∫ f(x) dx, for a positive f with one peak near `centre`. `height(j)` must give f(jh).

        ∫ f(x) dx ≈ h Σ f(jh),     over all whole j

    Go each way until the terms no longer matter. If f by then falls at least as fast as e⁻ˣ, all
    that are left add up to less than the last one divided by h.

    >>> round(area(lambda j: 2 ** -((j * 0.5) ** 2), centre=0, h=0.5), 9)  # √(π / ln 2)
    2.128934039
    """
    start, small = round(centre / h), h * tolerance(h)
    total = height(start)
    for step in (1, -1):
        j, term = start, total
        while term > small * total:
            j += step
            term = height(j)
            total += term
    return h * total


def longest_step(theta: Real, log_growth: Real) -> Real:
    """The h for which that rule's relative error is the tolerance. It takes complex numbers.

    Suppose that the area under |f(x + iθ)| is at most G times that under f(x). Then

        relative error ≤ 2G / (exp(2πθ / h) − 1)

    >>> round(longest_step(theta=6.0, log_growth=36), 2)  # for f(x) = exp(−x²), where ln G = θ²
    0.52
    """
    return 2 * pi_like(theta) * theta / (log_growth + ln(1 + 2 / tolerance(theta)))
