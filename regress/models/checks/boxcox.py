"""`boxcox`: the likelihood of each power of the response, the best power, and its interval."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import inf

from regress.algebra.record import Record
from regress.algebra.vector import Vector
from regress.data.factor import as_numbers
from regress.distributions.tails import critical_z
from regress.errors import RegressError
from regress.mathematics.box_cox import likelihood_cutoff, profile_log_likelihood
from regress.mathematics.roots import find_root
from regress.models.checks.powers import MOST_REACH, Powers
from regress.models.linear_model import Model, checked_linear
from regress.models.problem import Problem
from regress.numbers.bounded import Bounded
from regress.numbers.column import Column
from regress.numbers.exact import to_decimal, to_float, to_fraction, to_number
from regress.numbers.precision import TooFewDigits
from regress.printing.numbers import format_number, format_numbers
from regress.printing.text import harmless

LAMBDAS = tuple(k / 10 for k in range(-20, 21))
"""As in MASS: from −2 to 2, in tenths."""
FIRST_STEP = Decimal("0.1")
"""A search for a change of sign starts with this step in λT, and doubles it."""


class BoxCox(Record):
    """What `boxcox` returns. `plot` draws it."""

    formula: str
    lambdas: Vector
    log_lik: Vector
    """The profile log-likelihood at each of the `lambdas`."""
    best: float
    """The λ at the peak. It need not be among them, nor between them."""
    conf_int: tuple[float, float]
    conf_level: float
    cutoff: float
    """The log-likelihood at both ends of the interval."""

    def _tabulated(self) -> object:
        return {"lambda": self.lambdas, "log_lik": self.log_lik}

    def __repr__(self) -> str:
        return (
            f"\n\tBox-Cox transformation\n\ndata:  {harmless(self.formula)}\n"
            f"best lambda = {format_number(self.best)}\n"
            f"{format_number(100 * self.conf_level)} percent confidence interval:\n"
            f" {' '.join(format_numbers(self.conf_int))}\n"
        )


def boxcox(model: Model, lambdas: Iterable[float] = LAMBDAS, *, conf_level: float = 0.95) -> BoxCox:
    """The power λ of a positive response that suits the model best, where 0 means its logarithm.

    The search for the peak starts from the best of the `lambdas`, at which the profile is given.

    >>> from regress import dataset, lm
    >>> [round(end, 2) for end in boxcox(lm("mpg ~ wt + hp", dataset("mtcars"))).conf_int]
    [-0.68, 0.47]
    """
    _check(checked_linear(model, "boxcox"))
    given, level = as_numbers(lambdas, "lambdas"), to_number(conf_level, "conf_level")
    if given.gaps or not len(given):
        raise RegressError("lambdas must be one or more finite numbers")
    if not 0 < to_float(level) < 1:
        raise RegressError(f"conf_level must be between 0 and 1, like 0.95, not {conf_level!r}")
    grid = sorted(given.floats)
    # Each part gets the digits that it needs: a peak at exactly 0 needs far more than the rest.
    powers = cache(lambda fit: Powers(fit, model.y))
    profile = model.precisely(
        lambda fit: [float(_log_lik(powers(fit), to_decimal(x))) for x in grid]
    )
    peak = cache(lambda fit: _peak(powers(fit), to_decimal(grid[profile.index(max(profile))])))
    low, high, cutoff = model.precisely(
        lambda fit: _interval(powers(fit), peak(fit), to_fraction(level))
    )
    return BoxCox(
        formula=model.formula,
        lambdas=Vector(grid),
        log_lik=Vector(profile),
        best=model.precisely(lambda fit: float(peak(fit)) + 0.0),
        conf_int=(low + 0.0, high + 0.0),
        conf_level=to_float(level),
        cutoff=cutoff,
    )


def _check(model: Model) -> None:
    y, w, response = model.y, model.weights, model.terms.response
    if model.terms.offsets:
        raise RegressError(
            "boxcox takes no offset, as one suits only a single scale of the response; "
            "fit it as a predictor"
        )
    for i, integer in enumerate(y.integers):
        if integer <= 0 and (w is None or w.integers[i]):
            row = model.frame.scope.row_name(model.frame.rows[i])
            raise RegressError(
                f"boxcox needs a positive response, but {response} is {to_float(y[i])!r} in {row}"
            )
    if model.precisely(lambda fit: fit.is_exact):
        raise RegressError(f"the fit is perfect, so no power of {response} could be better")
    if not model.intercept:
        constant = Problem([column.values for column in model.columns], Column([1] * len(y)), w)
        if not constant.precisely(lambda fit: fit.is_exact):
            raise RegressError(
                f"boxcox needs an intercept, or its answer would depend on the unit of {response}; "
                'add one with update(model, "~ . + 1")'
            )


def _log_lik(powers: Powers, power: Decimal) -> Bounded:
    return profile_log_likelihood(powers.rss(power), powers.fit.n)  # type: ignore[no-any-return]


def _peak(powers: Powers, start: Decimal) -> Bounded:
    """The λ, downhill from the start, at which the RSS is lowest."""
    side = -1 if powers.slope(start).value > 0 else 1
    return _crossing(lambda power: side * powers.slope(power), start, side, powers.T)


def _interval(powers: Powers, best: Bounded, level: Fraction) -> list[float]:
    """The two ends of the interval, and the log-likelihood there."""
    rss = powers.rss(best.value)
    slope = powers.slope(best.value + best.error)  # as steep as the RSS gets so near its lowest
    rss = Bounded(rss.value, rss.error + 4 * best.error * (abs(slope.value) + slope.error))
    if not rss:  # some power fits exactly
        return [float(best), float(best), inf]
    peak = profile_log_likelihood(rss, powers.fit.n)
    cutoff = likelihood_cutoff(peak, critical_z((1 - level) / 2))
    ends = (
        _crossing(lambda power: cutoff - _log_lik(powers, power), best.value, side, powers.T)
        for side in (-1, 1)
    )
    return list(map(float, (*ends, cutoff)))


def _crossing(f: Callable[[Decimal], Bounded], a: Decimal, side: int, T: Decimal) -> Bounded:
    """The first root of f to one side of a, where f is not positive."""
    f, step = cache(f), side * FIRST_STEP / T
    while True:
        if abs(a + step) * T > MOST_REACH:
            raise RegressError(
                f"the data do not settle on a power: λ = {float(a):.3g} is still among the likely"
            )
        if (height := f(a + step)).value > 2 * height.error:
            break
        a, step = a + step if height.value < 0 else a, 2 * step
    within = abs(step) * height.error / (height.value - f(a).value)  # the bound allows no closer
    root = find_root(lambda power: f(power).value, a, a + step, within)
    while (within := 4 * within) < abs(step):  # widen, until the change of sign is certain
        below, above = f(root - within), f(root + within)
        if all(abs(x.value) > x.error for x in (below, above)) and below.value * above.value < 0:
            return Bounded(root, 2 * within)
    raise TooFewDigits
