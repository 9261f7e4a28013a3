"""The laws of counts as bounded numbers, with R's values at the edges, in the way of `laws.py`."""

from fractions import Fraction
from functools import partial
from math import ceil, exp, floor, inf, isqrt
from sys import float_info

from regress.distributions.arguments import Law, with_degrees
from regress.distributions.inversion import normal_deviates
from regress.distributions.laws import f_probability, logarithm, raw, smaller_tail
from regress.errors import warn
from regress.mathematics.counts import (
    binomial_as_f,
    farthest_count,
    log_binomial_probability,
    log_poisson_probability,
    poisson_as_f,
)
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.elementary import remembered
from regress.numbers.exact import Number, to_float, to_fraction
from regress.numbers.precision import current

GUESSES = 3
"""The counts that are tried from a guess on. It is seldom off by more than one."""

_log_tail = remembered(lambda law, k, upper, *parameters: law(k, *parameters, upper, log=True))


def binomial_density(x: Number, size: Number, prob: Number) -> Bounded:
    """The logarithm of the chance of x successes."""
    n, p = to_fraction(size), to_fraction(prob)
    if not _is_count(x) or to_fraction(x) > n:
        return bounded(-inf)
    if not n or p in (0, 1):
        return bounded(0 if to_fraction(x) == n * p else -inf)
    return logarithm(log_binomial_probability, x, size, p, 1 - p)


def binomial_probability(x: Number, size: Number, prob: Number, upper: bool, log: bool) -> Bounded:
    """A tail of the binomial, as the opposite tail of F."""
    k, n, p = _floor(x), int(to_fraction(size)), to_fraction(prob)
    if not 0 <= k < n or p == 1:
        return _certain(k >= n, upper, log)
    return f_probability(*binomial_as_f(int(k), n, p), not upper, log)


def binomial_quantile(p: Number, size: Number, prob: Number, upper: bool, log: bool) -> Bounded:
    """The smallest count whose tail reaches p."""
    n, chance = to_fraction(size), to_fraction(prob)
    mean, variance = n * chance, n * chance * (1 - chance)
    return _quantile(binomial_probability, (n, chance), p, upper, log, mean, variance, most=int(n))


def poisson_density(x: Number, mean: Number) -> Bounded:
    """The logarithm of the chance of x events."""
    if not _is_count(x) or mean == inf:
        return bounded(-inf)
    return logarithm(log_poisson_probability, x, mean) if mean else bounded(-inf if x else 0)


def poisson_probability(x: Number, mean: Number, upper: bool, log: bool) -> Bounded:
    """A tail of the Poisson, as the opposite tail of F."""
    k = _floor(x)
    if not 0 <= k < inf or mean == inf:
        return _certain(k == inf, upper, log)
    return f_probability(*poisson_as_f(int(k), to_fraction(mean)), not upper, log)


def poisson_quantile(p: Number, mean: Number, upper: bool, log: bool) -> Bounded:
    """The smallest count whose tail reaches p."""
    if mean == inf:
        return NAN
    mu = to_fraction(mean)
    return _quantile(poisson_probability, (mu,), p, upper, log, mu, mu, most=inf)


def _quantile(
    law: Law, parameters: tuple[Fraction, ...], p: Number, upper: bool, log: bool,
    mean: Fraction, variance: Fraction, most: float,
) -> Bounded:  # fmt: skip
    """Narrow the counts that it could be, until all that are left round to one float.

    First try a guess and its neighbours, and then halve. Each count is tried with its own digits,
    as only one that is exactly on a step needs very many.
    """
    log_p, side = smaller_tail(p, upper, log)
    if log_p.value.is_infinite() or not mean:
        return bounded(most if side and mean else 0)
    reach = ceil(farthest_count(raw(variance), log_p.value))
    low, high = max(0, floor(mean) - reach), int(min(most, ceil(mean) + reach))
    longest, guess = high if most == inf else most, _guess(log_p, side, mean, variance)

    def reaches(k: int) -> bool:
        target = smaller_tail(p, upper, log)[0] if current().again else log_p
        tail = _log_tail(law, k, side, *parameters)
        return bool(tail <= target if side else tail >= target)

    tries = 0
    while to_float(low) != to_float(high):
        tries += 1
        # The geometric middle is also quick when the ends differ in length.
        k = min(max(low, guess), high - 1) if tries <= GUESSES else isqrt(low * high)
        if with_degrees(partial(reaches, k), longest):
            high = k
        else:
            low = k + 1
    return bounded(high)


def _guess(log_p: Bounded, upper: bool, mean: Fraction, variance: Fraction) -> int:
    """The normal quantile, moved for the skew (Cornish and Fisher). The tails have the last word.

    For both laws, the third central moment is 2σ²/μ − 1 times the variance.
    """
    (z,) = normal_deviates([max(exp(log_p.value), float_info.min)])
    skew = (z * z - 1) * float(2 * variance / mean - 1) / 6
    return round(raw(mean) + raw(-z if upper else z) * raw(variance).sqrt() + raw(skew))


def _certain(below: bool, upper: bool, log: bool) -> Bounded:
    """A tail at a point that the count is sure to be at or below, or else sure to be above."""
    return bounded((-inf, 0)[below != upper] if log else int(below != upper))


def _floor(x: Number) -> float:
    return float(x) if x in (-inf, inf) else floor(to_fraction(x))


def _is_count(x: Number) -> bool:
    if x in (-inf, inf):
        return False
    if x != int(x):
        warn("an x that is not a whole number has the probability 0")
    return x == int(x) >= 0
