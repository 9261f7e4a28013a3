"""`cov` and `cor`. Their formulas are in `mathematics/correlation.py` and `mathematics/ranks.py`.

All three correlations are Sxy / √(Sxx Syy). Pearson's sums are of the numbers themselves,
Spearman's are of their ranks, and Kendall's count pairs of rows.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, overload

from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector
from regress.data.in_order import in_same_order
from regress.descriptive.inputs import Tabular, Use, columns_of, complete, is_table, same_rows
from regress.errors import RegressError, choice, listed, warn
from regress.mathematics.correlation import correlation, covariance, sum_of_cross_products
from regress.mathematics.moments import sum_of_squared_deviations
from regress.mathematics.ranks import concordance, ranks, untied_pairs
from regress.numbers.bounded import bounded
from regress.numbers.deviations import exactly
from regress.numbers.exact import to_float
from regress.numbers.precision import precisely
from regress.printing.progress import working

Method = Literal["pearson", "spearman", "kendall"]


@overload
def cov(x: Tabular, y: object = None, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cov(x: Iterable[Any], y: Tabular, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cov(x: Iterable[Any], y: None = None, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cov(x: Iterable[Any], y: Iterable[Any], use: Use = ..., method: Method = ...) -> float: ...
def cov(
    x: Any, y: Any = None, use: Use = "everything", method: Method = "pearson"
) -> float | Matrix:
    """The covariance of two columns, or a Matrix of them for tables. See `cor` for the options.

    >>> cov([1, 2, 3], [0.2, 0.3, 0.7])
    0.25
    """
    return _tabulated(x, y, use, method, standardised=False)


@overload
def cor(x: Tabular, y: object = None, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cor(x: Iterable[Any], y: Tabular, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cor(x: Iterable[Any], y: None = None, use: Use = ..., method: Method = ...) -> Matrix: ...
@overload
def cor(x: Iterable[Any], y: Iterable[Any], use: Use = ..., method: Method = ...) -> float: ...
def cor(
    x: Any, y: Any = None, use: Use = "everything", method: Method = "pearson"
) -> float | Matrix:
    """The correlation of two columns.

    If x or y is a table or a matrix, the result is a Matrix with a row for each column of x and a
    column for each column of y. Without y, it is x against itself.

    `method` is "pearson", "spearman" or "kendall" (τ-b). `use` says what a missing value does:

        "everything"              makes nan of each result that it touches
        "all.obs"                 is an error
        "complete.obs"            drops its row from every column; no row left is an error
        "na.or.complete"          the same, but no row left gives nan
        "pairwise.complete.obs"   drops its row only from the results that it touches

    A constant column has no correlation: that gives nan, with a warning.

    >>> cor([1, 2, 3], [0.1, 0.2, 0.3]), cor([1, 2, 3], [1, 10, 5], method="spearman")
    (1.0, 0.5)
    """
    return _tabulated(x, y, use, method, standardised=True)


def warn_of_constants(names: Sequence[object]) -> None:
    """Say why a correlation is nan, if any column is named."""
    if names:
        warn(f"the standard deviation of {listed(names)} is zero, so the correlation is undefined")


class _Scores(NamedTuple):
    """A column's numbers or ranks, with their Sxx."""

    values: Vector
    sxx: Fraction | int


def _scores(x: Vector, method: str) -> _Scores:
    if method == "kendall":
        return _Scores(x, untied_pairs(in_same_order(x)))
    x = Vector.of_floats(ranks(in_same_order(x))) if method == "spearman" else x
    return _Scores(x, exactly(sum_of_squared_deviations, x.column, power=2))


def _covariance(x: Vector, y: Vector, method: str) -> float:
    if method == "kendall":  # R counts pairs in both orders
        return to_float(2 * concordance(in_same_order(x), in_same_order(y)))
    return to_float(exactly(covariance, x.column, y.column))


def _correlation(x: _Scores, y: _Scores, method: str) -> float:
    """When a column is constant, this is 0/0, which is nan."""
    u, v = x.values, y.values
    sxy = (
        concordance(in_same_order(u), in_same_order(v))
        if method == "kendall"
        else exactly(sum_of_cross_products, u.column, v.column)
    )
    return precisely(lambda: float(correlation(*map(bounded, (sxy, x.sxx, y.sxx)))))


def _tabulated(x: Any, y: Any, use: str, method: str, standardised: bool) -> float | Matrix:
    """The covariance or the correlation of each column of x with each column of y."""
    use, method = choice(use, "`use`", get_args(Use)), choice(method, "method", get_args(Method))
    if y is None and not is_table(x):
        raise RegressError("give both x and y, or a table or matrix as x")
    xs, x_names = columns_of(x, "x")
    ys, y_names = ([], x_names) if y is None else columns_of(y, "y")
    same_rows(x, y, xs[0], (ys or xs)[0])
    names = [*_called(x_names, len(xs), "x"), *_called(y_names, len(ys), "y")]
    columns = _rows_in_use([*xs, *ys], names, use)
    scores = cache(lambda i: _scores(columns[i], method))
    constants: set[int] = set()

    @cache
    def cell(i: int, j: int) -> float:
        pair: Sequence[Vector] = columns[i], columns[j]
        has_gaps = any(v.gaps for v in pair)
        if use == "pairwise.complete.obs":
            pair = complete(*pair)
        if len(pair[0]) < 2:
            return math.nan
        if any(v.gaps for v in pair):
            return 1.0 if standardised and i == j else math.nan  # as in R, whatever is missing
        u, v = (_scores(w, method) for w in pair) if has_gaps else map(scores, (i, j))
        if not standardised:
            return _covariance(u.values, v.values, method)
        constants.update(k for k, w in ((i, u), (j, v)) if not w.sxx)
        return _correlation(u, v, method)

    left = range(len(xs))
    right = range(len(xs), len(columns)) or left
    with working("calculating", len(left) * len(right) * len(xs[0])):
        cells = [[cell(*sorted((i, j))) for i in left] for j in right]
    warn_of_constants(list(dict.fromkeys(names[k] for k in sorted(constants))))
    if not is_table(x) and not is_table(y):
        return cells[0][0]
    return Matrix.of_columns(list(map(Vector.of_floats, cells)), x_names, y_names)


def _called(names: Sequence[str] | None, count: int, what: str) -> Sequence[str]:
    """What messages call the columns of one argument."""
    if names is not None:
        return names[:count]
    return [what] if count == 1 else [f"{what}[:, {j}]" for j in range(count)]


def _rows_in_use(columns: list[Vector], names: list[str], use: str) -> Sequence[Vector]:
    if use == "all.obs":
        for x, name in zip(columns, names):
            if x.gaps:
                row = min(x.gaps) + 1
                raise RegressError(f"{name!r} is missing in row {row}, and use is 'all.obs'")
    if use not in ("complete.obs", "na.or.complete"):
        return columns
    kept = complete(*columns)
    if use == "complete.obs" and not len(kept[0]):
        raise RegressError("every row has a missing value, so there are no complete ones to use")
    return kept
