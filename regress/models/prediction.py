"""Prediction at new rows, with the two kinds of doubt: about the line, and about the noise."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, get_args, overload

from regress.algebra.blocks import BlockMatrix
from regress.algebra.matrix import Matrix
from regress.algebra.pairing import check_paired
from regress.algebra.vector import Labels, Vector, is_scalar
from regress.data.columns import snapshot
from regress.data.table import Table, as_table
from regress.distributions.tails import critical_t
from regress.errors import RegressError, choice, warn
from regress.formula.design import Design
from regress.formula.frame import WEIGHTS, Frame, check_weights, given_weights
from regress.frozen import Tabular
from regress.mathematics.estimates import prediction_error
from regress.mathematics.inference import confidence_interval, standard_error
from regress.models.fit import MatrixModel
from regress.models.intervals import tail_of
from regress.models.linear_model import Model, checked
from regress.models.solution import Solution
from regress.numbers.bounded import NAN, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At, columns_by_row, exact_at
from regress.numbers.elementary import Real, sqrt
from regress.numbers.precision import current, precision

Interval = Literal["none", "confidence", "prediction"]
Scale = Literal["link", "response"]


class Prediction(Tabular):
    """What `predict` returns with `se_fit=True`."""

    fit: Vector | Matrix
    se_fit: Vector
    df: int
    residual_scale: float

    def to_dict(self) -> dict[str, Any]:
        """The same, as plain dicts and numbers."""
        return {**vars(self), "fit": self.fit.to_dict(), "se_fit": self.se_fit.to_dict()}

    def _tabulated(self) -> dict[str, Vector]:
        fit = self.fit
        columns = (
            zip(fit.col_labels or (), fit.columns) if isinstance(fit, Matrix) else [("fit", fit)]
        )
        return {**dict(columns), "se.fit": self.se_fit}

    def __repr__(self) -> str:
        from regress.printing.arrays import list_text

        numbers = {"df": Vector([self.df]), "residual.scale": Vector([self.residual_scale])}
        return list_text({"fit": self.fit, "se.fit": self.se_fit, **numbers})


# fmt: off
@overload
def predict(model: Model, newdata: Any = None, *, interval: Literal["none"] = "none",
            level: float = ..., se_fit: Literal[False] = False, weights: Any = None,
            type: Scale = ...) -> Vector: ...
@overload
def predict(model: Model, newdata: Any = None, *, se_fit: Literal[False] = False,
            interval: Literal["confidence", "prediction"], level: float = ...,
            weights: Any = None, type: Scale = ...) -> Matrix: ...
@overload
def predict(model: Model, newdata: Any = None, *, interval: Interval = "none",
            level: float = ..., se_fit: Literal[True], weights: Any = None,
            type: Scale = ...) -> Prediction: ...
# fmt: on
def predict(
    model: Model,
    newdata: Any = None,
    *,
    interval: Interval = "none",
    level: float = 0.95,
    se_fit: bool = False,
    weights: Any = None,
    type: Scale = "link",
) -> Vector | Matrix | Prediction:
    """What the model predicts for each row of `newdata`, or for the rows it was fitted to.

    The result is a Vector. With `interval="confidence"` (for the mean) or `"prediction"` (for one
    new observation, of the given `weights`), it is a Matrix with the columns fit, lwr and upr.
    With `se_fit=True`, either comes inside a Prediction. A row with a missing value gives nan.
    A `glm` predicts on the scale of its link, or with `type="response"` the mean itself.

    >>> from regress import lm
    >>> predict(lm("y ~ x", {"x": [1, 2, 3], "y": [2, 3, 7]}), {"x": [4, None]}).to_list()
    [9.0, nan]
    """
    interval = choice(interval, "interval", get_args(Interval))
    is_bent = choice(type, "type of prediction", get_args(Scale)) == "response"
    is_bent &= not checked(model).is_least_squares
    if interval == "prediction" and not model.is_least_squares:
        raise RegressError(
            f"a {model.recipe.family} glm has no prediction interval, as a new observation is not "
            'normal; interval="confidence" gives one for its mean'
        )
    tail, design = tail_of(level), _design(model, newdata, weights, interval)
    frame, offset = design.frame, design.frame.total(model.terms.offsets)
    X = BlockMatrix([column.values for column in design.columns()], len(frame.rows))

    names = ["fit", *["se"] * bool(se_fit), *["lwr", "upr"] * (interval != "none")]
    mean = model.mean if is_bent else lambda eta: eta

    def compute(fit: Solution) -> tuple[dict[str, Sequence[float]], Sequence[int]]:
        y_hat = X.times(fit.beta)
        y_hat = y_hat if offset is None else y_hat + BoundedColumn.exact(offset)
        forms = fit.forms_at(X) if len(names) > 1 else None
        finer = precision(current().digits * 3 // 2, current().again)  # t is right to only half
        t = finer.run(lambda: critical_t(tail, fit.df_dispersion)) if interval != "none" else NAN

        def results(i: At) -> Iterator[Real]:
            yield mean(eta := y_hat.at(i))
            error = standard_error(fit.sigma, forms.at(i)) if forms else NAN
            if se_fit:
                yield model.slope(eta) * error if is_bent else error
            if interval == "prediction":
                error = prediction_error(error, _noise(fit, frame, i))
            if interval != "none":
                yield from map(mean, confidence_interval(eta, error, t))

        columns = dict(zip(names, columns_by_row(results, range(X.n), len(names))))
        return {**columns}, fit.unknown if newdata is None else fit.not_estimable(X)

    return _result(model, frame, *model.precisely(compute), newdata is None)


def _noise(fit: Solution, frame: Frame, i: At) -> Real:
    """The standard deviation of a new observation: σ/√w."""
    if WEIGHTS not in frame.variables:
        return fit.sigma
    return fit.sigma / sqrt(bounded(1) * exact_at(frame.column(WEIGHTS), i))


def _design(model: Model, newdata: Any, weights: Any, interval: str) -> Design:
    if newdata is None and weights is None:
        return model.design
    if newdata is None:
        table = model.recipe.table.take(model.frame.rows)
    else:
        table = _new_table(model.named(newdata) if isinstance(model, MatrixModel) else newdata)
    if interval == "prediction" and weights is None and model.weights is not None:
        warn("the fit is weighted, so the new rows need weights too; 1 is assumed (see `weights`)")
    if not isinstance(weights, str | None) and is_scalar(weights):
        weights = [weights] * len(table)
    check_paired({"the weights": weights, "the data": table})
    design = model.design.on(table, given_weights(weights))
    if weights is not None:
        check_weights(design.frame)
    return design


def _new_table(data: Any) -> Table:
    """As in R's data.frame(x = 5, z = 1:3), a single value stands for a whole column."""
    if isinstance(data, Mapping) and any(map(is_scalar, data.values())):
        columns = {name: x if is_scalar(x) else snapshot(x, name) for name, x in data.items()}
        n = max((len(x) for x in columns.values() if not is_scalar(x)), default=1)
        data = {name: [x] * n if is_scalar(x) else x for name, x in columns.items()}
    return as_table(data)


def _result(
    model: Model,
    frame: Frame,
    results: dict[str, Sequence[float]],
    unknown: Sequence[int],
    fitted_rows: bool,
) -> Vector | Matrix | Prediction:
    """The results, with nan at the rows that were missing something or are not estimable."""
    if unknown:
        more = f" and {len(unknown) - 1} more" * (len(unknown) > 1)
        warn(
            f"the prediction is not estimable at {frame.scope.row_name(frame.rows[unknown[0]])}"
            f"{more}: the model has aliased columns, and the data had no such combination of them"
        )
    labels: Labels = model.row_labels if fitted_rows else frame.scope.table.labels
    places, blank = range(len(frame.rows)) if fitted_rows else frame.rows, set(unknown)

    def column(name: str) -> Vector:
        floats = [math.nan] * len(labels or ())
        for i, (place, x) in enumerate(zip(places, results[name])):
            floats[place] = math.nan if i in blank else x
        return Vector.of_floats(tuple(floats), labels)

    fit: Vector | Matrix = column("fit")
    if "lwr" in results:
        names = ("fit", "lwr", "upr")
        fit = Matrix.of_columns(list(map(column, names)), labels, names)
    if "se" not in results:
        return fit
    sigma, df = model.precisely(lambda solved: (float(solved.sigma), solved.df))
    return Prediction(fit=fit, se_fit=column("se"), df=df, residual_scale=sigma)
