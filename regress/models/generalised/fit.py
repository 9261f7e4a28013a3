"""`glm`, and the model that it returns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, get_args

from regress.errors import RegressError, choice, listed, warn
from regress.formula.design import DesignColumn
from regress.formula.frame import Frame
from regress.mathematics.families import LOGISTIC, POISSON, deviance
from regress.mathematics.gamma import log_gamma
from regress.models.fit import fitted_model
from regress.models.generalised.ascent import ROUNDINGS, height_at, span
from regress.models.generalised.probit import PROBIT
from regress.models.generalised.response import (
    USUAL_OFFSET,
    WIDEST_OFFSET,
    first_not_whole,
    outcomes,
    row_of,
    why_no_estimate,
    wide_offset,
)
from regress.models.generalised.rows import point_at, row_deviance
from regress.models.generalised.solution import Likelihood, Maximum, Observations
from regress.models.generalised.weighted import WeightedFit, decimals, without_noise
from regress.models.linear_model import FamilyName, LinkName, Model, Recipe
from regress.models.problem import Problem
from regress.models.solution import Solution
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.column import Column
from regress.numbers.elementary import remembered
from regress.numbers.precision import current

LINKS = {"gaussian": ["identity"], "binomial": ["logit", "probit"], "poisson": ["log"]}
"""The links of each family and of its quasi form. The first is the usual one."""
FAMILIES = {"logit": LOGISTIC, "probit": PROBIT, "log": POISSON}


def glm(
    formula: str,
    data: Any,
    *,
    family: FamilyName = "gaussian",
    link: LinkName | None = None,
    subset: Any = None,
    weights: Any = None,
    contrasts: Mapping[str, Any] | None = None,
) -> GeneralisedModel:
    """The generalised linear model that makes the data most likely.

    A "binomial" response is 0 or 1, logical, a factor whose second level is a success,
    `cbind(successes, failures)`, or a proportion whose trials are the `weights`. Its link is
    "logit" or "probit". A "poisson" response is a count. "quasibinomial" and "quasipoisson"
    estimate the dispersion, and do not take it to be 1. The other arguments are those of `lm`.

    >>> g = glm("y ~ x", {"x": [0, 0, 1, 1], "y": [0, 2, 1, 3]}, family="poisson")
    >>> g.coefficients.to_dict()  # the mean count is 1, and then doubles
    {'(Intercept)': 0.0, 'x': 0.6931471805599453}
    """
    family = choice(family, "family", get_args(FamilyName))
    links = LINKS[family.removeprefix("quasi")]
    name = links[0] if link is None else choice(link, "link", get_args(LinkName))
    if name not in links:
        raise RegressError(f"the {family} family has no link {name!r}, only {listed(links)}")
    given = subset, weights, contrasts
    model = fitted_model(GeneralisedModel, formula, data, *given, family=family, link=name)
    if model.offset and not model.is_least_squares and span(model.offset) > USUAL_OFFSET:
        warn(wide_offset(model.frame, model.offset, "which is suspiciously wide"))
    if model.knows_dispersion and (i := model.first_not_whole) is not None:
        what = "the count" if family == "poisson" else "the number of successes or of trials"
        warn(
            f"{what} is not a whole number in {row_of(model.frame, i)}, so there is no likelihood "
            f'or AIC; family="quasi{family}" needs none'
        )
    return model


class GeneralisedModel(Model):
    """What `glm` returns. Pass it to `summary`, `coef`, `predict` and the rest."""

    is_generalised = True
    trials: Column | None
    """Successes plus failures, if the response is `cbind` of them."""
    _outcome: Column

    def __init__(self, recipe: Recipe, frame: Frame | None = None) -> None:
        super().__init__(recipe, frame)
        outcome, trials = outcomes(self.frame, self.terms.response, recipe.family)
        vars(self).update(_outcome=outcome, trials=trials)
        if not self.n:
            raise RegressError("no rows are left to fit: none has both a trial and a weight")
        if self.offset and not self.is_least_squares and span(self.offset) > WIDEST_OFFSET:
            limit = f"but the limit of its range is {WIDEST_OFFSET:,}"
            raise RegressError(wide_offset(self.frame, self.offset, limit))
        self.precisely(lambda fit: None)  # if there is no estimate, now is the time to say so

    @property
    def outcome(self) -> Column:
        return self._outcome

    @cached_property
    def weights(self) -> Column | None:
        """Each row's weight, times any trials."""
        w, trials = super().weights, self.trials
        return w if trials is None else trials if w is None else w * trials

    @cached_property
    def response(self) -> Sequence[Fraction]:
        y, trials = super().response, self.trials
        return y if trials is None else [s and s / trials[i] for i, s in enumerate(y)]

    def _problem(self, columns: Sequence[DesignColumn], weights: Column | None) -> Problem:
        if self.is_least_squares:
            return super()._problem(columns, weights)
        a = copies = weights or Column([1] * len(self.outcome))
        if m := self.trials:  # of which the weights are a multiple
            copies = Column([k and w // k for w, k in zip(a.integers, m.integers)], a.unit / m.unit)
        family, n = FAMILIES[self.recipe.link], len(a) - a.integers.count(0)

        def why_none(places: Sequence[int], rows: Sequence[int]) -> str:
            names, where = [columns[j].name for j in places], [row_of(self.frame, i) for i in rows]
            return why_no_estimate(names, where, n, family is not POISSON)

        seen = Observations(
            family, self.knows_dispersion, self.outcome * copies, a, self.offset,
            lambda i: self.response[i], why_none,
        )  # fmt: skip
        return Likelihood([column.values for column in columns], seen)

    def refit(
        self, columns: Sequence[DesignColumn] | None = None, counts: Column | None = None
    ) -> Problem:
        """A resample on the model's own columns starts from the model's own fit."""
        problem = super().refit(columns, counts)
        if counts is not None and isinstance(problem, Likelihood):
            own, eta = self._own_fit
            problem.start = eta if columns is None or list(columns) == own else None
        return problem

    @cached_property
    def _own_fit(self) -> tuple[list[DesignColumn], Column]:
        """The columns that were kept, and each row's η."""
        kept, line = self.precisely(lambda fit: (fit.kept, fit.fitted.column))
        return [self.columns[j] for j in kept], line + self.offset if self.offset else line

    def _point(self, eta: Bounded) -> Sequence[Bounded]:
        if self.is_least_squares:
            return eta, 1 - eta, bounded(1)
        return point_at(FAMILIES[self.recipe.link], eta)

    def mean(self, eta: Bounded) -> Bounded:
        return eta if self.is_least_squares else self._point(eta)[0]

    def slope(self, eta: Bounded) -> Bounded:
        return self._point(eta)[2]

    def unit_deviance(self, y: Fraction, eta: Bounded) -> Bounded:
        if self.is_least_squares:
            return super().unit_deviance(y, eta)
        family = FAMILIES[self.recipe.link]
        return row_deviance(family, y, point_at(family, eta))  # type: ignore[no-any-return]

    @cached_property
    def _counts(self) -> tuple[Column, Column | None, Column]:
        """Each row's count or successes, any trials, and how many such rows it stands for."""
        y, ones = self.outcome, Column([1] * len(self.outcome))
        w = super().weights or ones
        if self.recipe.link == "log" or self.trials:
            return y, self.trials, w
        is_binary = set(y.integers) <= {0, 1 / y.unit}
        return (y, ones, w) if is_binary else (y * w, w, ones)

    @property
    def can_show_dispersion(self) -> bool:
        """Single trials cannot, and nor can counts whose weights may be frequencies."""
        counts, trials, copies = self._counts
        is_mixed = trials is None or any((counts * (trials - counts)).integers)
        return is_mixed and set(copies.integers) <= {0, 1 / copies.unit}

    @cached_property
    def first_not_whole(self) -> int | None:
        """A row whose count no binomial or Poisson distribution could give."""
        *counts, copies = self._counts
        rows = [i for i, w in enumerate(copies.integers) if w]
        return min({first_not_whole(x, rows) for x in counts if x} - {None}, default=None)  # type: ignore[type-var]

    def log_likelihood(self, deviance: Bounded) -> Bounded:
        if self.is_least_squares:
            return super().log_likelihood(deviance)
        if not self.knows_dispersion or self.first_not_whole is not None:
            return NAN
        return _saturated(self) - deviance / 2

    def iterations(self) -> list[tuple[list[float], float]]:
        """The coefficients and the deviance at the start, and after each step that gets close."""

        def compute(fit: Solution) -> list[tuple[list[float], float]]:
            if not isinstance(fit, Maximum):
                return [(self.coefficients.to_list(), float(fit.deviance))]
            ascent, saturated, record = fit.ascent, fit.problem.saturated().value, []
            (y, a), weighted = ascent.groups.numbers(decimals), WeightedFit(ascent.groups)
            reached, known = None, dict[int, Bounded]()
            for step, target in ascent.path(weighted):
                behind, known = known, weighted.beta
                if step.eta is not reached:  # it is the start, or the step to it was cut short
                    weighted([Decimal(1)] * len(a), step.eta)
                    behind = weighted.beta
                plain = (without_noise(b.value, b.error) for _, b in sorted(behind.items()))
                beta, reached = dict(zip(fit.kept, map(float, plain))), target
                D = deviance(height_at(ascent.family, y, a, step), saturated)
                record.append(([beta.get(j, math.nan) for j in range(len(self.names))], float(D)))
            return [*record, (self.coefficients.to_list(), float(fit.deviance))]

        return self.precisely(compute)

    def __repr__(self) -> str:
        from regress.models.generalised.summary import GeneralisedSummary
        from regress.printing.generalised import glm_text

        totals = GeneralisedSummary(model=self, robust=None).totals()
        return glm_text(self.call, self.names, self.coefficients.floats, totals)


def _saturated(model: GeneralisedModel) -> Bounded:
    """The whole log-likelihood of the saturated fit, with its factorials."""
    counts, trials, copies = model._counts
    times = Counter[int]()  # by k, how often ln k! is added
    rows = zip(counts.integers, (trials or counts).integers, copies.integers)
    for (s, m, w), alike in Counter(rows).items():
        k = round(s * counts.unit)
        times[k] -= w * alike
        if trials:
            times[n := round(m * trials.unit)] += w * alike
            times[n - k] -= w * alike
    constant = sum((_log_factorial(k) * w for k, w in times.items() if k > 1 and w), bounded(0))
    assert isinstance(model.problem, Likelihood)
    return model.problem.saturated() + constant * copies.unit


@remembered
def _log_factorial(k: int) -> Bounded:
    """The series starts at a number near the count of digits, whose ln Γ is under its square."""
    value = log_gamma(Decimal(k + 1))
    return Bounded(value, ROUNDINGS * current().unit * (value + current().digits ** 2))
