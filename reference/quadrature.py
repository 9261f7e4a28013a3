"""Tails of the beta and gamma laws by numerical integration, in mpmath.

The library sums series and continued fractions. This oracle shares none of that: it integrates
the density of u = ln w by Gauss–Legendre rules, on panels narrow enough for the local slope and
curvature. `digits` sets the number of nodes, so that two precisions use two different rules.
"""

from functools import cache

from mpmath import mp, mpf

FARTHEST = 4000
"""No quantile that a float can hold has a larger |ln w|."""


@cache
def rule(digits):
    """The nodes and weights of a Gauss–Legendre rule on [0, 1]."""
    with mp.workdps(digits + 10):
        nodes, weights = mp.gauss_quadrature(digits, "legendre")
        return [((x + 1) / 2, w / 2) for x, w in zip(nodes, weights)]


class Curve:
    """A log-concave density of u. Subclasses give `height`, its logarithm up to `constant`."""

    def panel(self, u, direction, width):
        """The widest panel from u, up to `width`, on which the curve is gentle."""
        slope = abs(self.slope(u))
        width = min(width, 20 / slope) if slope else width
        while True:
            end = u + direction * width
            roughness = self.roughness(min(u, end), max(u, end))
            smooth = width <= 3 + max(0, -mp.mag(roughness)) / 3
            if smooth and roughness * width**2 <= 9 and abs(self.slope(end)) * width <= 24:
                return width
            width = min(width / 2, 3 / mp.sqrt(self.roughness(u, u)))

    def side(self, u, direction, digits):
        """The area from u to infinity in one direction."""
        start, area, width = self.height(u), 0, mpf(32)
        while True:
            width = self.panel(u, direction, 2 * width)
            step = direction * width
            heights = [(w, mp.exp(self.height(u + s * step) - start)) for s, w in rule(digits)]
            area += width * mp.fdot(heights)
            u += step
            fall = -direction * self.slope(u)
            if fall > 0:  # what is left is at most that of an exponential, and tends to it
                rest = mp.exp(self.height(u) - start) / fall
                doubt = min(1, 2 * self.bend_beyond(u, direction) / fall)
                if rest * doubt < (area + rest) / 10**digits:
                    return (area + rest) * mp.exp(start + self.constant)

    def tails(self, u, digits):
        """The areas left and right of u, each to its own relative precision."""
        direction = 1 if self.slope(u) < 0 else -1
        outer = self.side(u, direction, digits)
        inner = 1 - outer if outer < 0.9 else self.side(u, -direction, digits)
        return (inner, outer) if direction > 0 else (outer, inner)

    def root(self, p, upper, u, digits):
        """The u whose tail is p, by Newton's method from u inside a shrinking bracket."""
        low, high = mpf(-FARTHEST), self.ceiling(p)
        u, last = min(max(u, low), high), mp.inf
        for _ in range(200):
            tail = self.tails(u, digits)[upper]
            step = mp.log(p / tail) * tail / mp.exp(self.height(u) + self.constant)
            step = -step if upper else step
            if abs(step) < mpf(10) ** (-digits // 2 - 2) / (1 + abs(self.slope(u))) ** 0.5:
                return u + step
            low, high = (u, high) if step > 0 else (low, u)
            if low > FARTHEST - 1000 or high < 1000 - FARTHEST:
                return mp.inf if step > 0 else -mp.inf
            if not low < u + step < high or 0.7 < step / last < 1.3:
                step = (low + high) / 2 - u
            u, last = u + step, step
        return mp.nan


class BetaCurve(Curve):
    """u is the logarithm of the odds of a Beta(a, b) variable."""

    def __init__(self, a, b):
        self.a, self.b, self.total, self.mode = a, b, a + b, mp.log(a / b)
        self.constant = mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b)

    def height(self, u):
        return self.a * u - self.total * mp.log(1 + mp.exp(u))

    def slope(self, u):
        w = mp.exp(u)
        return (self.a - self.b * w) / (1 + w)

    def roughness(self, left, right):
        return max(self.total, 1) / (2 + 2 * mp.cosh(min(max(0, left), right)))

    def bend_beyond(self, u, direction):
        return self.total * mp.exp(-direction * u)

    def ceiling(self, p):
        return mpf(FARTHEST)


class GammaCurve(Curve):
    """u is the logarithm of a Gamma(a) variable."""

    def __init__(self, a):
        self.a, self.mode, self.constant = a, mp.log(a), -mp.loggamma(a)

    def height(self, u):
        return self.a * u - mp.exp(u)

    def slope(self, u):
        return self.a - mp.exp(u)

    def roughness(self, left, right):
        return mp.exp(right)

    def bend_beyond(self, u, direction):
        return mp.inf if direction > 0 else mp.exp(u)

    def ceiling(self, p):
        return mp.log(4 * (self.a - mp.log(p)) + 10)
