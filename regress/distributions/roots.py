"""The root finder: the w at which a tail has a given probability.

Newton's method follows the tangent to the root. It is applied to g = ln tail as a function of
u = ln w, which is nearly straight far out and concave everywhere. On a concave curve the first
step may overshoot, but every later one approaches the root from that same side.

Near the root, Halley's correction for the bend of the curve triples the right digits each step.
"""

from decimal import Decimal

from regress.distributions.expansions import not_converged
from regress.distributions.families import HALF, INFINITY, LOG_HALF, Family
from regress.elementary import exp, sqrt
from regress.precision import ONE, ZERO, epsilon

SMALLEST, LARGEST = Decimal("1e-2000"), Decimal("1e2000")
"""Past these, a quantile rounds to 0 or to infinity whatever the degrees of freedom."""
MOST_STEPS = 100
"""Three steps are usual, and extreme degrees of freedom can take a dozen or so."""


def invert(family: Family, log_p: Decimal, upper: bool) -> Decimal:
    """The w whose upper or lower tail has the logarithm log_p, for a tail of at most about ½."""
    if log_p.is_infinite():
        return INFINITY if upper else ZERO
    # A tiny shape makes the curve flat, so that an error in the tail moves the root a long way.
    tolerance = epsilon() / min(ONE, 10 * family.shape)
    w = min(max(family.guess(rough_deviate(log_p), upper), SMALLEST), LARGEST)
    for _ in range(MOST_STEPS):
        step, error = _step(family, w, log_p, upper)
        if w == (LARGEST if step > 0 else SMALLEST):
            return INFINITY if step > 0 else ZERO
        w = min(max(w * exp(step), SMALLEST), LARGEST)
        if error < tolerance:
            return w
    raise not_converged("the search for a quantile")


def _step(family: Family, w: Decimal, log_p: Decimal, upper: bool) -> tuple[Decimal, Decimal]:
    """The next change in u = ln w, and about how far from the root it will end.

    g′ = ± kernel / tail,    g″ / g′ = slope − g′
    Newton: δ = (ln p − g) / g′,    Halley: δ / (1 + ½ δ g″ / g′)
    """
    g, fraction = family.log_tail(w, upper)
    run = -fraction if upper else fraction  # 1 / g′
    gap, slope = log_p - g, family.slope(w)
    newton = gap * run
    bend = newton * slope - gap
    if abs(gap) > ONE or abs(bend) > ONE:
        return newton, abs(newton)
    # The length of the step, beside the distance over which the curve changes its course.
    reach = abs(newton) * (ONE + abs(slope)) + abs(gap)
    return newton / (ONE + bend * HALF), abs(newton) * reach * reach


def rough_deviate(log_p: Decimal) -> Decimal:
    """Roughly the normal z with upper tail p: z² ≈ 2d² / (d + 3/2), where d = −ln 2p."""
    d = abs(LOG_HALF - log_p)
    return 2 * d / sqrt(2 * d + 3)
