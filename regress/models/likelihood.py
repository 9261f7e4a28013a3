"""Likelihood, and the criteria that weigh a model's fit against its size."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from regress.algebra.labels import RowNumbers
from regress.elementary import ln, pi
from regress.errors import RegressError, warn
from regress.exact import Number, to_decimal, to_float, to_number
from regress.models import rows
from regress.models.least_squares import LeastSquares
from regress.models.model import LinearModel, checked
from regress.precision import ONE, settled


def log_likelihood(rss: Decimal, n: int) -> Decimal:
    """The log of the density of the data, if the noise is normal with the best variance, RSS/n.

        ℓ = −(n/2) (ln(2π RSS/n) + 1)

    >>> round(float(log_likelihood(rss=Decimal(4), n=4)), 4)  # −2 (ln 2π + 1)
    -5.6758
    """
    return -n * (ln(2 * pi() * rss / n) + 1) / 2


def information_criterion(log_lik: Decimal, parameters: int, k: Decimal) -> Decimal:
    """Badness of fit, plus a price k for each parameter. The smaller, the better.

        −2ℓ + k × parameters

    With k = 2 it is Akaike's AIC. With k = ln n it is the BIC, which likes smaller models.

    >>> information_criterion(log_lik=Decimal(-10), parameters=3, k=Decimal(2))
    Decimal('26')
    """
    return -2 * log_lik + k * parameters


def selection_criterion(fit: LeastSquares, rss: Decimal, p: int, k: Decimal) -> Decimal:
    """The AIC of `step` and `drop1`: n ln(RSS/n) + kp. It leaves out what all models share."""
    return settled(fit.n * ln(rss / fit.n) + k * p, fit.n * ONE)


def _log_lik(model: LinearModel, fit: LeastSquares) -> Decimal:
    """ℓ. A row of weight w has variance σ²/w, which adds ½ ln w."""
    weights = () if model.weights is None else filter(None, rows.decimals(model.weights))
    value = log_likelihood(fit.rss, fit.n) + ln(math.prod(weights, start=ONE)) / 2
    return settled(value, fit.n * ONE)


def log_lik(model: LinearModel) -> float:
    """The log-likelihood of the fit."""
    return checked(model).precisely(lambda fit: to_float(_log_lik(model, fit)))


def _criterion(model: LinearModel, k: Number | None) -> float:
    def compute(fit: LeastSquares) -> float:
        price = ln(fit.n) if k is None else to_decimal(k)
        return to_float(information_criterion(_log_lik(model, fit), fit.p + 1, price))  # and σ

    return checked(model).precisely(compute)


def _compared(name: str, models: Sequence[LinearModel], k: Number | None) -> Any:
    values = [_criterion(model, k) for model in models]
    if len(models) == 1:
        return values[0]
    if len({(model.n, model.terms.response) for model in models}) > 1:
        warn(f"the models differ in their rows or response, so their {name}s cannot be compared")
    from regress.models.tables import matrix_of

    sizes = [model.precisely(lambda fit: fit.p + 1) for model in models]
    return matrix_of(zip(sizes, values), RowNumbers(range(len(models))), ("df", name))


def aic(model: LinearModel, *others: LinearModel, k: float = 2) -> Any:
    """Akaike's information criterion, or a table of it for several models.

    σ counts as a parameter, beside the coefficients.
    """
    return _compared("AIC", [model, *others], checked_price(k))


def bic(model: LinearModel, *others: LinearModel) -> Any:
    """The Bayesian information criterion, or a table of it for several models."""
    return _compared("BIC", [model, *others], None)


def checked_price(k: object) -> Number:
    """A user's k."""
    price = to_number(k, "k")
    if not 0 <= float(price) < math.inf:
        raise RegressError(f"k must be a finite number, 0 or more, not {k!r}")
    return price
