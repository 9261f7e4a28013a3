"""The true values of the d, p and q functions, from mpmath, checked at two precisions.

Arguments are Fractions, or infinite floats. Densities come from their textbook formulas, tails
from `quadrature`, and quantiles from a bracketed search on those tails.
"""

import math
from fractions import Fraction
from functools import lru_cache

from mpmath import mp, mpf

from reference.quadrature import BetaCurve, GammaCurve

PRECISIONS = (28, 36, 60, 76)
"""The digits of successive tries. A value stands once two in a row agree."""
AGREEMENT = mpf("1e-22")


class Undecided(ArithmeticError):
    """No two precisions agreed."""


def to_mpf(x):
    return mpf(x) if isinstance(x, float) else mpf(x.numerator) / x.denominator


def nearest_float(x):
    """The float nearest to an mpf. Its own float() rounds subnormal numbers twice."""
    if not x or not mp.isfinite(x) or abs(mp.mag(x)) > 1100:
        return float(x)
    sign, mantissa, exponent, _ = x._mpf_
    try:
        return float((-1) ** sign * mantissa * Fraction(2) ** exponent)
    except OverflowError:
        return -math.inf if sign else math.inf


class Law:
    """A distribution as a curve in u = ln w, with w = scale · |x − centre|^power."""

    def __init__(self, name, parameters):
        self.name, self.parameters = name, list(map(to_mpf, parameters))
        first, last, half = self.parameters[0], self.parameters[-1], mpf(0.5)
        self.centre, self.power = 0, 2 if name in ("norm", "t") else 1
        if name == "norm":
            self.curve, self.scale, self.centre = GammaCurve(half), half / last**2, first
        elif name == "t" and first == mp.inf:
            self.curve, self.scale = GammaCurve(half), half
        elif name == "t":
            self.curve, self.scale = BetaCurve(half, first / 2), 1 / first
        elif name == "chisq":
            self.curve, self.scale = GammaCurve(first / 2), half
        elif last == mp.inf:
            self.curve, self.scale = GammaCurve(first / 2), first / 2
        elif first == mp.inf:
            self.curve, self.scale, self.power = GammaCurve(last / 2), last / 2, -1
        else:
            self.curve, self.scale = BetaCurve(first / 2, last / 2), first / last

    def to_u(self, x):
        return mp.log(self.scale * abs(x - self.centre) ** self.power)

    def distance(self, u):
        return mp.exp((u - mp.log(self.scale)) / self.power)

    def tails(self, x, digits):
        """P(X ≤ x) and P(X > x)."""
        left, right = self.curve.tails(self.to_u(x), digits)
        if self.power == 2:
            left, right = (1 + left) / 2, right / 2
        return (right, left) if self.power < 0 or x < self.centre else (left, right)

    def quantile(self, p, upper, log, start, digits):
        p, other = (mp.exp(p), -mp.expm1(p)) if log else (p, 1 - p)
        p, upper, middle = (p, upper, other - p) if p < other else (other, not upper, p - other)
        u = self.curve.mode if start is None else self.to_u(start)
        if self.power != 2:
            return self.distance(self.curve.root(p, upper == (self.power > 0), u, digits))
        if not middle:
            return mpf(self.centre)
        u = self.curve.root(min(2 * p, middle), 2 * p < middle, u, digits)
        return self.centre + (1 if upper else -1) * self.distance(u)

    def log_density(self, x):
        m, n, log, gamma = self.parameters[0], self.parameters[-1], mp.log, mp.loggamma
        if self.name == "norm" or (self.name == "t" and n == mp.inf):
            return log(mp.npdf(x, m, n) if self.name == "norm" else mp.npdf(x))
        if self.name == "t":
            constant = gamma((n + 1) / 2) - gamma(n / 2) - log(n * mp.pi) / 2
            return constant - (n + 1) / 2 * mp.log1p(x * x / n)
        if self.name == "chisq":
            return log_chi_squared(x, n)
        if n == mp.inf:
            return log(m) + log_chi_squared(m * x, m)
        if m == mp.inf:
            return log(n / x**2) + log_chi_squared(n / x, n)
        constant = gamma((m + n) / 2) - gamma(m / 2) - gamma(n / 2) + m / 2 * log(m / n)
        return constant + (m / 2 - 1) * log(x) - (m + n) / 2 * mp.log1p(m * x / n)


def log_chi_squared(x, df):
    return (df / 2 - 1) * mp.log(x) - x / 2 - df / 2 * mp.log(2) - mp.loggamma(df / 2)


def lost_digits(name, x, parameters):
    """The digits that the largest term in the logarithm of a density takes up."""
    sizes = [abs(to_mpf(v)) for v in parameters if v != math.inf and name != "norm"]
    with mp.workdps(40):
        law = Law(name, parameters)
        if isinstance(law.curve, GammaCurve) and x is not None:
            sizes.append(mp.exp(law.to_u(to_mpf(x))))
        return 8 + int(mp.log10(max([1, *sizes])))


@lru_cache(maxsize=8)
def tails(name, x, parameters, digits):
    with mp.workdps(digits + lost_digits(name, x, parameters)):
        return Law(name, parameters).tails(to_mpf(x), digits)


def evaluate(function, x, parameters, upper, log, start, digits):
    """One try at a value. `start` is where the search for a quantile begins."""
    kind, name = function[0], function[1:]
    if kind == "q":
        depth = int(mp.log10(1 + abs(to_mpf(x))))
        with mp.workdps(digits + depth + lost_digits(name, None, parameters)):
            return Law(name, parameters).quantile(to_mpf(x), upper, log, start, digits)
    if kind == "p":
        with mp.workdps(digits):
            p, other = tails(name, x, parameters, digits)[:: -1 if upper else 1]
            return p if not log else mp.log(p) if p < other else mp.log1p(-other)
    near_zero = int(-mp.log10(min(1, abs(to_mpf(x)) or 1)))  # a log density can be as small as x
    with mp.workdps(digits + near_zero + lost_digits(name, x, parameters)):
        value = Law(name, parameters).log_density(to_mpf(x))
        return value if log else mp.exp(value)


def true_value(function, x, parameters, upper=False, log=False, start=None):
    """The float nearest to function(x, *parameters), such as "pt" or "qchisq"."""
    previous = mp.nan
    for digits in PRECISIONS:
        value = evaluate(function, x, parameters, upper, log, start, digits)
        rounded = nearest_float(value)
        close = rounded in (0, math.inf, -math.inf) or abs(previous / value - 1) < AGREEMENT
        if close and rounded == nearest_float(previous):
            return rounded
        previous = value
        start = value if function[0] == "q" and value and mp.isfinite(value) else start
    raise Undecided(function, x, parameters, upper, log)
