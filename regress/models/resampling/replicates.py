"""What a bootstrap works out on each resample: coefficients, or a function of the fit or data.

XᵀX and Xᵀy are sums with one term for each row, so a row drawn three times is a row of weight 3.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from regress.algebra.blocks import BlockMatrix
from regress.algebra.factorisation import Factorisation
from regress.algebra.gram import Gram
from regress.algebra.matrix import Matrix
from regress.algebra.packing import reweigher
from regress.algebra.small_fits import whole_coefficients
from regress.algebra.vector import Vector, is_scalar
from regress.data.factor import Factor
from regress.data.table import Table
from regress.errors import RegressError
from regress.models.linear_model import Model
from regress.models.resampling.shared import on_rows
from regress.models.solution import Fit
from regress.numbers.column import Column
from regress.numbers.exact import quotient
from regress.numbers.precision import precisely

Rows = Sequence[int]
Replicate = tuple[Sequence[float], str]
"""The statistics of one resample; and if some or all of them are lacking, why."""
Job = tuple[Vector, Callable[[Rows], Replicate]]
"""The statistics of the data, and the way to those of a resample."""
Statistic = Callable[[Any], Any]


def of_coefficients(model: Model) -> Job:
    """A resample is a set of weights. A coefficient is lost if any aliased column involves it."""
    if not (kept := model.precisely(lambda fit: fit.kept)):
        raise RegressError(f"{model.formula} has no coefficients to bootstrap")
    columns = [model.columns[j] for j in kept]

    def estimable(fit: Fit) -> dict[int, float]:
        aliased = set(range(len(kept))).difference(fit.beta)
        arbitrary = {k for j in aliased for k in fit.factorisation.stand_ins(j)}
        return {kept[k]: float(b) for k, b in fit.beta.items() if k not in arbitrary}

    if model.is_least_squares:
        X = model.refit(columns).matrix
        gram_of, units = _grams(model, X), [X.units[-1] / unit for unit in X.units]

    def coefficients(rows: Rows) -> dict[int, float]:
        if not model.is_least_squares:
            return model.refit(columns, _counts(rows)).precisely(estimable)
        if t := whole_coefficients(gram := gram_of(rows)):
            steps = zip(kept, t, units)
            return {j: quotient(b * u.numerator, -t[-1] * u.denominator) for j, b, u in steps}
        return precisely(lambda: estimable(Fit(Factorisation(gram, range(len(kept))), model.n)))

    def replicate(rows: Rows) -> Replicate:
        beta = coefficients(rows)
        values = [beta.get(j, math.nan) for j in range(len(model.columns))]
        return values, _why_aliased(model, rows) if len(beta) < len(kept) else ""

    return model.coefficients, replicate


def of_fit(model: Model, statistic: Statistic) -> Job:
    """With a column newly aliased, the others change their meaning. So such a fit is not used."""
    estimate, kept = _estimate(statistic(model)), model.precisely(lambda fit: fit.kept)
    gram_of = _grams(model, model.matrix) if model.is_least_squares else None

    def replicate(rows: Rows) -> Replicate:
        resampled = on_rows(model, rows)
        if gram_of:
            resampled.problem.gram = gram_of(rows)
        if resampled.precisely(lambda fit: fit.kept) != kept:
            return (), _why_aliased(model, rows)
        return _like(estimate, statistic(resampled))

    return estimate, replicate


def _counts(rows: Rows) -> Column:
    """How often each row was drawn."""
    counts = [0] * len(rows)
    for i in rows:
        counts[i] += 1
    return Column(counts)


def _grams(model: Model, X: BlockMatrix) -> Callable[[Rows], Gram]:
    """The way from a resample to its cross products."""
    cross_products = reweigher(X, model.weights)
    return lambda rows: cross_products(_counts(rows))


def of_data(data: Table | Matrix | Vector | Factor, statistic: Statistic) -> Job:
    """The statistic meets the data themselves first, so what it converts is converted once."""
    if not len(data):
        raise RegressError("the data have no rows")
    estimate = _estimate(statistic(data))

    def replicate(rows: Rows) -> Replicate:
        resampled = data[list(rows), :] if isinstance(data, Matrix) else data.take(rows)
        return _like(estimate, statistic(resampled))

    return estimate, replicate


def _why_aliased(model: Model, rows: Rows) -> str:
    used = set[str]().union(*model.places)
    for label, x in model.frame.variables.items():
        if isinstance(x, Factor) and label in used and set(x.take(rows).codes) != set(x.codes):
            return f"lost a level of {label}"
    return "had too few distinct rows to estimate every coefficient"


def _numbers(value: Any) -> Vector:
    """What a user's statistic returned."""
    try:
        return Vector([value] if is_scalar(value) else value)
    except RegressError as error:
        raise RegressError(f"the statistic must return one number or several: {error}") from None


def _estimate(value: Any) -> Vector:
    estimate = _numbers(value)
    if len(estimate.gaps) == len(estimate):
        raise RegressError(
            f"the statistic of the data themselves is {value!r:.80}, where a finite number is "
            "needed. If the data have missing values, rg.na_omit leaves them out"
        )
    return estimate


def _like(estimate: Vector, value: Any) -> Replicate:
    """A resample's statistics, if they are the same ones as those of the data."""
    numbers = _numbers(value)
    if len(numbers) != len(estimate) or numbers.names != estimate.names:
        return (), "gave other statistics than the data do, as when a level is lost"
    is_lacking = numbers.gaps.keys() - estimate.gaps.keys()
    return numbers.floats, "gave a missing or infinite statistic" if is_lacking else ""
