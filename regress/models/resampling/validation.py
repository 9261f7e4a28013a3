"""Cross-validation: how well a model predicts rows that it was not fitted to."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from regress.algebra.blocks import BlockMatrix
from regress.algebra.gram import Gram
from regress.algebra.record import Record
from regress.algebra.sandwiches import Meat, covariances
from regress.algebra.small_fits import whole_coefficients
from regress.algebra.vector import Vector
from regress.data.table import Table
from regress.errors import RegressError, warn
from regress.mathematics.estimates import covariance_between
from regress.mathematics.resampling import adjusted_error, deleted_residual, rss_after_deleting
from regress.models.linear_model import Model
from regress.models.problem import NoEstimate
from regress.models.resampling.folds import folds_of
from regress.models.resampling.shared import observed
from regress.models.solution import Solution
from regress.numbers.batch import Batch
from regress.numbers.bounded import NAN, ZERO, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At, by_row, in_batches
from regress.numbers.column import Column, total
from regress.numbers.elementary import ONE, Real
from regress.numbers.precision import precisely
from regress.printing.numbers import format_number
from regress.printing.progress import each
from regress.printing.text import harmless

UNKNOWN = "the other folds lack their level, or their combination of values"
SEPARATED = "the other folds have no finite estimate, as under separation"

Rows = Sequence[int]


class CrossValidation(Record):
    """What `cross_validate` returns."""

    formula: str
    response: str
    folds: int
    mse: float
    """The mean squared error of the predictions."""
    adjusted_mse: float
    """The same, less what it owes to fitting fewer rows. R's `delta` holds the two."""
    fold: Vector
    observed: Vector
    predicted: Vector
    """Each row's prediction by the fit without its fold, or nan if that has none."""
    lost: dict[str, int]
    """By the reason, how many rows could not be predicted."""

    def _tabulated(self) -> Table:
        columns = {name: vars(self)[name] for name in ("fold", "observed", "predicted")}
        return Table(columns, row_names=self.fold.labels)

    def _losses(self) -> list[str]:
        n, lost = len(self.fold), self.lost.items()
        lines = [f"{k:,} of {n:,} rows could not be predicted: {why}." for why, k in lost]
        return lines + ["The mean squared error is that of the rest."] * bool(lines)

    def __repr__(self) -> str:
        kind = "Leave-one-out" if self.folds == len(self.fold) else f"{self.folds:,}-fold"
        lines = [
            harmless(f"{kind} cross-validation of {self.formula}: {len(self.fold):,} rows"),
            f"Mean squared error: {format_number(self.mse)}"
            + ("" if self.lost else f",  adjusted: {format_number(self.adjusted_mse)}"),
        ]
        return "\n".join(lines + self._losses())


class _Fold(NamedTuple):
    """What the fit without some rows makes of them."""

    predicted: dict[int, float]
    squares: Bounded
    """The sum of their squared errors."""
    all_squares: Bounded
    """That sum over all the rows of the data."""
    why_not: str = UNKNOWN
    """Why any rows are not predicted."""


def cross_validate(model: Model, folds: int | str | Iterable[Any] | None = None) -> CrossValidation:
    """The error of predicting each fold of the rows from a fit to the others.

    `folds` is their number, and the rows are then dealt out at random. Or it is each row's fold, or
    the name of a column that holds that. By default each row is left out alone.

    >>> from regress import lm
    >>> cross_validate(lm("y ~ 1", {"y": [1, 2, 6]})).predicted.to_list()
    [4.0, 3.5, 1.5]
    """
    model = observed(model)
    fold = folds_of(model, folds)
    rows_of: dict[int, list[int]] = {}
    for i, k in enumerate(fold):
        rows_of.setdefault(k, []).append(i)
    if len(rows_of) < 2:
        raise RegressError("cross-validation needs two or more folds, and all the rows are in one")
    mse, adjusted, predicted, lost = precisely(lambda: _validated(model, list(rows_of.values())))
    labels = model.row_labels
    result = CrossValidation(
        formula=model.formula,
        response=model.terms.response,
        folds=len(rows_of),
        mse=mse,
        adjusted_mse=adjusted,
        fold=Vector.of_floats([k + 1.0 for k in fold], labels),
        observed=Vector.of_floats(_responses(model), labels),
        predicted=Vector.of_floats([predicted.get(i, math.nan) for i in range(model.n)], labels),
        lost=lost,
    )
    if lost:
        warn(" ".join(result._losses()))
    return result


def _responses(model: Model) -> Sequence[float]:
    if model.is_least_squares:
        return model.frame.column(model.terms.response).floats()
    return list(map(float, model.response))


def _validated(
    model: Model, folds: Sequence[Rows]
) -> tuple[float, float, dict[int, float], dict[str, int]]:
    """Both mean squared errors, the predictions, and the counts of the rows that have none."""
    if not model.is_least_squares:
        without = _by_refitting(model)
    elif len(folds) == model.n:
        without = _by_leverage(model)
    else:
        without = _by_subtracting(model)
    predicted, lost = dict[int, float](), dict[str, int]()
    results = each(without, folds, "fold")
    for rows, result in zip(folds, results):
        predicted |= result.predicted
        if missed := len(rows) - len(result.predicted):
            lost[result.why_not] = lost.get(result.why_not, 0) + missed
    if not predicted:
        raise RegressError(f"no row can be predicted: {results[0].why_not}")
    mse = sum((result.squares for result in results), bounded(0)) / len(predicted)
    whole, *others = (result.all_squares / model.n for result in (without([]), *results))
    adjusted = NAN if lost else adjusted_error(mse, whole, others, list(map(len, folds)))
    return float(mse), float(adjusted), predicted, lost


def _by_subtracting(model: Model) -> Callable[[Rows], _Fold]:
    """The cross products of the other folds are those of all the rows, less those of this one."""
    X, w, offset = model.matrix, model.weights, model.offset
    everywhere = X.cross_products() if w else model.gram  # the errors are not weighted

    def without(rows: Rows) -> _Fold:
        held = X.take(rows)
        own = held.cross_products(w and w.take(rows))
        gram, own = model.gram - own, held.cross_products() if w else own
        if t := whole_coefficients(gram):
            return exactly(t, rows, held, own)
        fit = Solution(X, w and _zero_at(rows, w), gram, model.n - len(rows))
        if unknown := set(fit.not_estimable(held)):
            rows = [row for i, row in enumerate(rows) if i not in unknown]
            held = X.take(rows)
            own = held.cross_products()
        y_hat, misses = held.times(fit.beta), fit.beta | {len(X.columns) - 1: bounded(-1)}
        y_hat = y_hat + BoundedColumn.exact(offset.take(rows)) if offset else y_hat
        predicted = dict(zip(rows, y_hat.floats()))
        return _Fold(predicted, own.squared_length(misses), everywhere.squared_length(misses))

    def exactly(t: list[int], rows: Rows, held: BlockMatrix, own: Gram) -> _Fold:
        y_hat = Column(held.combination(dict(enumerate(t[:-1]))), X.units[-1] / -t[-1])
        unit = bounded(y_hat.unit) ** 2
        y_hat = y_hat + offset.take(rows) if offset else y_hat
        mine, whole = (unit * covariance_between(t, G.sums, t) for G in (own, everywhere))
        return _Fold(dict(zip(rows, y_hat.floats())), mine, whole)

    return without


def _zero_at(rows: Rows, weights: Column) -> Column:
    """The weights of a fit without these rows."""
    integers = list(weights.integers)
    for i in rows:
        integers[i] = 0
    return Column(integers, weights.unit)


def _by_leverage(model: Model) -> Callable[[Rows], _Fold]:
    """One row at a time needs no new fit. At a leverage of 1, the others say nothing about it."""
    fit = model.solution()
    own, after_deleting = _plain_squares(fit)

    def without(rows: Rows) -> _Fold:
        if not rows:
            return _Fold({}, bounded(0), own)
        (i,) = rows
        if (row := fit.row(i)).h == 1:
            return _Fold({}, bounded(0), NAN)
        d = deleted_residual(row.response, row.h)
        return _Fold({i: float(model.response[i] - d)}, d**2, after_deleting(i, d * row.w))

    return without


def _plain_squares(fit: Solution) -> tuple[Bounded, Callable[[int, Bounded], Bounded]]:
    """eᵀe, not weighted, and what it becomes when a row is left out of the fit.

    The residuals then move by m XCx, where m is the row's weight times its deleted residual. So

        eᵀe + 2m xᵀCXᵀe + m² xᵀCXᵀXCx

    Without weights, Xᵀe is 0 and CXᵀXC is C.
    """
    if fit.weights is None:
        return fit.rss, lambda i, m: rss_after_deleting(fit.rss, m, fit.forms[i])
    X, factors = fit.matrix, fit.factorisation
    G, misses = X.cross_products(), {len(X.columns) - 1: bounded(-1)} | fit.beta
    xte = {j: -sum(G.entry(j, k) * t for k, t in misses.items() if G.sums[j][k]) for j in fit.kept}
    own, along = G.squared_length(misses), X.times(factors.inverse_times(xte))
    lengths = X.quadratic_forms(covariances(factors, Meat(G, ZERO, G)), fit.kept)
    return own, lambda i, m: own + 2 * m * along[i] + m**2 * lengths[i]


def _by_refitting(model: Model) -> Callable[[Rows], _Fold]:
    """A glm is fitted again, with a weight of zero for the fold. Its errors are those of μ."""
    own: Any = model.solution()

    def without(rows: Rows) -> _Fold:
        held = set(rows)
        counts = _zero_at(rows, Column([1] * model.n))
        try:
            fit: Any = model.refit(counts=counts).solution() if held else own
        except NoEstimate:
            return _Fold({}, bounded(0), NAN, SEPARATED)

        def mean(i: At) -> Real:
            return model.mean(fit.eta.at(i))

        def squares(rows: Rows) -> Bounded:
            parts = in_batches(lambda i: (own.row(i).y - mean(i)) ** 2, rows)
            return sum((_total(i, x) for i, x in parts), bounded(0))

        known = sorted(held.difference(fit.unknown))
        predicted = dict(zip(known, by_row(mean, known)))
        return _Fold(predicted, squares(known), squares(range(model.n)))

    return without


def _total(i: At, x: Batch | Bounded) -> Bounded:
    """The sum of x over the rows i. None is negative, so it has the same relative doubt as each."""
    if isinstance(x, Batch):
        return bounded(total(x.column)) * Bounded(ONE, x.doubt)
    return x if isinstance(i, int) else x * len(i)  # one number stands for rows that are all alike
