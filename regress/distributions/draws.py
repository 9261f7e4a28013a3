"""Draws from the binomial, Poisson, exponential, chi-squared and t distributions.

Every method is exact but for the rounding of floats. Each function says when its draws are R's.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import copysign, factorial, inf, isnan, nan, prod, sqrt

from regress.algebra.pairing import check_paired
from regress.algebra.vector import Vector
from regress.distributions.arguments import RULES
from regress.distributions.floats import LN2, exp, ln, log1p
from regress.distributions.inversion import normal_deviates
from regress.distributions.random import AT_RANDOM, MAX_DRAWS, Parameter, per_draw, whole
from regress.distributions.twister import fine_uniforms, uniform
from regress.errors import RegressError, warn
from regress.printing.progress import working

FEW_SUCCESSES, FEW_EVENTS = 30, 10
"""Below these means, R inverts one uniform draw for a binomial and for a Poisson count."""
SQUEEZE = 0.0331
"""Marsaglia and Tsang's bound: 1 − 0.0331 z⁴ lies under their curve for every shape."""
POWERS_OF_LN2 = list(accumulate(prod([LN2] * k) / factorial(k) for k in range(1, 13)))
"""The running sums of ln 2 + (ln 2)²/2! + … = 1, until they pass every uniform draw."""


def rbinom(n: int, size: Parameter, prob: Parameter) -> Vector:
    """n counts of the successes in `size` trials. Each parameter is one number, or one a draw.

    They are R's draws while fewer than 30 successes, or fewer than 30 failures, are expected.

    >>> from regress import set_seed
    >>> set_seed(1)
    >>> rbinom(4, 10, 0.5).to_list()
    [4.0, 4.0, 5.0, 7.0]
    """
    return _draws(_binomial, n, size=size, prob=prob)


def rpois(n: int, lambda_: Parameter) -> Vector:
    """n Poisson counts with the mean `lambda_`. They are R's draws while that is below 10.

    >>> from regress import set_seed
    >>> set_seed(1)
    >>> rpois(4, 3).to_list()
    [2.0, 2.0, 3.0, 5.0]
    """
    return _draws(_poisson, n, lambda_=lambda_)


def rexp(n: int, rate: Parameter = 1.0) -> Vector:
    """n waiting times with the mean 1 / `rate`. They are R's draws.

    >>> from regress import set_seed
    >>> set_seed(1)
    >>> [round(x, 4) for x in rexp(3)]
    [0.7552, 1.1816, 0.1457]
    """
    return _draws(lambda rate: _exponential() / rate, n, rate=rate)


def rchisq(n: int, df: Parameter) -> Vector:
    """n draws of χ². They follow `set_seed`, but are not R's."""
    return _draws(lambda df: 2 * _gamma(df / 2), n, df=df)


def rt(n: int, df: Parameter) -> Vector:
    """n draws of t = z / √(χ² / df). They follow `set_seed`, but are not R's."""
    return _draws(_t, n, df=df)


def _draws(draw: Callable[..., float], n: int, **given: Parameter) -> Vector:
    """One draw for each set of parameters. A missing one gives a missing draw, and spends none."""
    n = whole(n, "n", 0, MAX_DRAWS)
    check_paired(given)
    columns = [per_draw(value, n, name) for name, value in given.items()]
    for name, column in zip(given, columns):
        allowed, complaint = RULES[name]
        for x in dict.fromkeys(column):
            if x == x and not allowed(x):
                raise RegressError(f"{name} {complaint}, but is {x} for draw {column.index(x) + 1}")
    with working(AT_RANDOM, n):
        values = [nan if isnan(sum(row)) else float(draw(*row)) for row in zip(*columns)]
    if any(map(isnan, values)):
        warn("some draws are missing, because their parameters are")
    return Vector.of_floats(values)


def _binomial(n: float, p: float) -> float:
    """How many of n uniform numbers are below p.

    When many are, draw the a-th smallest, x, for an a near np. Those on either side of x are
    uniform there, and only the side with p is left to count (Devroye, 1986, chapter X).
    """
    if p > 0.5:
        return n - _binomial(n, 1 - p)
    if n * p < FEW_SUCCESSES:
        odds = p / (1 - p)
        return _inverted(_no_success(n, p), n * odds, odds) if n and p else 0
    a = n * p // 1
    x = 1 / (1 + _gamma(n + 1 - a) / _gamma(a))
    return _binomial(a - 1, p / x) if x >= p else a + _binomial(n - a, (p - x) / (1 - x))


def _poisson(mean: float) -> float:
    """How many events come by the time `mean`, at one in each unit of time.

    When many do, draw the time x of the a-th. Those before it are uniform, and those after it
    start afresh.
    """
    if mean < FEW_EVENTS:
        return _inverted(_no_event(mean), mean, 0.0) if mean else 0
    a = mean // 1
    x = _gamma(a)
    return _binomial(a - 1, mean / x) if x > mean else a + _poisson(mean - x)


_no_success = lru_cache(maxsize=1)(lambda n, p: exp(n * log1p(-p)))
_no_event = lru_cache(maxsize=1)(lambda mean: exp(-mean))


def _inverted(chance: float, top: float, fall: float) -> int:
    """Lay the chances of 0, 1, 2, … end to end, and see in which one a uniform draw lands.

    Given that of 0, each follows from the last: P(k + 1) = P(k) (top − k fall) / (k + 1).
    """
    u, k = uniform(), 0
    while u >= chance:
        u, k = u - chance, k + 1
        chance, top = chance * top / k, top - fall
    return k


def _exponential() -> float:
    """Algorithm SA of Ahrens and Dieter (1972), which needs no logarithm.

    Half of all waits end within each further ln 2, so the leading zero bits of a uniform draw count
    those that pass. The rest is ln 2 times the least of k uniforms, with the chance (ln 2)ᵏ / k!.
    """
    wait, u = 0.0, 2 * uniform()
    while u <= 1:
        wait, u = wait + LN2, 2 * u
    u -= 1
    k = next(k for k, total in enumerate(POWERS_OF_LN2, start=1) if u <= total)
    return wait + (u if k == 1 else LN2 * min(uniform() for _ in range(k)))


def _gamma(shape: float) -> float:
    """The method of Marsaglia and Tsang (2000): d (1 + t)³ for a normal t has nearly the right
    density, and a few draws are turned away to make it exact.
    """
    if shape < 1:
        return _gamma(shape + 1) * exp(-_exponential() / shape) if shape else 0.0
    d = shape - 1 / 3
    while True:
        z, u = _normal(), uniform()
        t = z / (3 * sqrt(d))
        growth = t * (3 + t * (3 + t))  # (1 + t)³ − 1, with its digits even when t is tiny
        if t > -1 and (
            u < 1 - SQUEEZE * z * z * z * z or ln(u) < z * z / 2 + d * (3 * log1p(t) - growth)
        ):
            return d * (1 + t) * (1 + t) * (1 + t)


def _t(df: float) -> float:
    z, half = _normal(), _gamma(df / 2)
    return z * sqrt(df / 2) / sqrt(half) if half else copysign(inf, z)


def _normal() -> float:
    return normal_deviates(fine_uniforms(1))[0]
