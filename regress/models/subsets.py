"""`best_subsets`: the columns that fit best, for each number of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import comb
from operator import index
from typing import Any, Literal, SupportsIndex, get_args

from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector, is_scalar
from regress.errors import RegressError, choice, unknown
from regress.frozen import Tabular
from regress.mathematics.inference import residual_variance
from regress.mathematics.likelihood import selection_criterion
from regress.mathematics.subsets import mallows_cp
from regress.mathematics.variation import adjusted_r_squared, r_squared
from regress.models.accessors import model_matrix
from regress.models.fit import lm_fit
from regress.models.linear_model import LinearModel, Model, checked_linear
from regress.models.solution import Fit
from regress.models.subset_search import MOST_SEEN, backward, exhaustive, forward
from regress.models.tables import matrix_of
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.elementary import ln
from regress.printing.arrays import cells
from regress.printing.layout import Grid, grid_lines
from regress.printing.progress import shown_progress
from regress.printing.text import harmless

Method = Literal["exhaustive", "forward", "backward"]
Criterion = Literal["adjr2", "cp", "bic"]

SEARCHES = {"exhaustive": exhaustive, "forward": forward, "backward": backward}
HEADINGS = ("rss", "rsq", "adjr2", "cp", "bic")
MOST_SUBSETS, FEW_COLUMNS = 2**32, 40
"""Among so few columns, the bounds usually rule out nearly all of so many subsets. Among more, or
with too few rows, any large set of columns fits well, and nearly every subset must be seen."""


class BestSubsets(Tabular):
    """What `best_subsets` returns. A subset's size is its number of columns, less the intercept."""

    model: Model
    method: Method
    subsets: dict[int, tuple[int, ...]]
    """By size, the places of the chosen columns among the model's."""

    @cached_property
    def table(self) -> Matrix:
        """For each size: rss, rsq, adjr2, cp and bic, as in R's leaps."""

        def compute(whole: Fit) -> Matrix:
            null = whole.on(self.model.intercept)
            rows = (_criteria(whole.on(places), whole, null) for places in self.subsets.values())
            return matrix_of(rows, tuple(map(str, self.subsets)), HEADINGS)

        return self.model.precisely(compute)

    @property
    def which(self) -> Matrix:
        """For each size, whether each column is in the subset."""
        names, subsets = self.model.names, self.subsets.values()
        columns = [Vector([j in places for places in subsets]) for j in range(len(names))]
        return Matrix.of_columns(columns, self.table.row_labels, names)

    def size(self, criterion: Criterion = "bic") -> int:
        """The size with the lowest BIC or Cp, or with the highest adjusted R²."""
        criterion = choice(criterion, "criterion", get_args(Criterion))
        sign, values = -1 if criterion == "adjr2" else 1, self.table[:, criterion]
        if not (known := [(sign * x, size) for x, size in zip(values, self.subsets) if x == x]):
            raise RegressError(f"{criterion} is undefined, as the whole model has no residuals")
        return min(known)[1]

    def coef(self, size: int) -> Vector:
        """The coefficients of the subset of this size."""
        places = self._places(size)
        beta = self.model.precisely(
            lambda fit: {j: float(b) for j, b in fit.on(places).beta.items()}
        )
        return Vector([beta[j] for j in places], [self.model.names[j] for j in places])

    def fit(self, size: int) -> LinearModel:
        """That subset's fit, by `lm_fit` on the columns of the model matrix."""
        y, w = (x and Vector.of_column(x, {}) for x in (self.model.y, self.model.weights))
        return lm_fit(model_matrix(self.model)[:, self._places(size)], y, weights=w)

    def _places(self, size: int) -> list[int]:
        if size not in (sizes := list(self.subsets)):
            raise RegressError(f"the sizes are from {sizes[0]} to {sizes[-1]}, not {size!r:.80}")
        return list(self.subsets[size])

    def __getitem__(self, key: tuple[Any, Any]) -> Any:
        """The table, in which a number stands for a size as it does in `coef`, and not a place."""
        if isinstance(key, tuple) and isinstance(key[0], SupportsIndex):
            self._places(size := index(key[0]))
            key = str(size), key[1]
        return self.table[key]

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """For each heading of the table, and for "columns", the value at each size."""
        names = self.model.names
        columns = {str(size): [names[j] for j in places] for size, places in self.subsets.items()}
        return {**{h: self.table[:, h].to_dict() for h in HEADINGS}, "columns": columns}

    def _tabulated(self) -> Matrix:
        columns, names = (*self.table.columns, *self.which.columns), HEADINGS + self.model.names
        return Matrix.of_columns(columns, self.table.row_labels, names)

    def _shown(self) -> tuple[str, list[str], list[Sequence[Any]]]:
        """A title, and the headings and the columns of the table with its stars."""
        names, subsets = self.model.names, self.subsets.values()
        shown = [j for j in range(len(names)) if j not in self.model.intercept]
        stars = [["*" if j in places else "" for places in subsets] for j in shown]
        title = f"Best subsets for {self.model.terms.response}, by {self.method} search"
        numbers = [column.floats for column in self.table.columns]
        return title, [*HEADINGS, *(names[j] for j in shown)], [*numbers, *stars]

    def __repr__(self) -> str:
        title, headings, columns = self._shown()
        grid = Grid(list(map(str, self.subsets)), headings, list(map(cells, columns)))
        return "\n".join([harmless(title), *map(str.rstrip, grid_lines(grid))])

    def _repr_html_(self) -> str:
        from regress.printing.html import matrix_html

        title, headings, columns = self._shown()
        return matrix_html(columns, self.table.row_labels, headings, title)


def _criteria(fit: Fit, whole: Fit, null: Fit) -> list[Bounded]:
    """The BIC of leaps is measured from that of the intercept alone, before its price."""
    n, price = fit.n, ln(bounded(fit.n))
    variance = residual_variance(whole.rss, n, whole.p)
    return [
        fit.rss,
        r_squared(fit.rss, null.rss),
        adjusted_r_squared(fit.rss, fit.df, null.rss, null.df),
        NAN if whole.is_exact else mallows_cp(fit.rss, fit.p, n, variance),
        selection_criterion(fit.rss, n, fit.p, price) - selection_criterion(null.rss, n, 0, price),
    ]


def best_subsets(
    model: Model,
    *,
    nvmax: int | None = None,
    method: Method = "exhaustive",
    force_in: str | Sequence[str] = (),
) -> BestSubsets:
    """For each size up to `nvmax`, the columns of the model that leave the smallest RSS.

    "forward" and "backward" add or drop one column at a time: quickly, but not always for the best.
    The intercept is always in, and so are the columns named in `force_in`.
    Of subsets with equal RSS, the one with the earlier columns is chosen.

    >>> from regress import dataset, lm
    >>> best = best_subsets(lm("mpg ~ .", dataset("mtcars")))
    >>> best.coef(best.size("bic")).names
    ('(Intercept)', 'wt', 'qsec', 'am')
    """
    checked_linear(model, "best_subsets")
    method = choice(method, "method", get_args(Method))
    if nvmax is not None and not (hasattr(nvmax, "__index__") and nvmax >= 1):
        raise RegressError(f"nvmax must be a whole number, 1 or more, not {nvmax!r:.80}")
    forced = set(model.intercept)
    for name in [str(force_in)] if is_scalar(force_in) else force_in:
        if name not in model.names:
            raise unknown("column", name, model.names)
        forced.add(model.names.index(name))
    offered = [j for j in range(len(model.names)) if j not in forced and model.gram.sums[j][j]]

    def compute(whole: Fit) -> dict[int, tuple[int, ...]]:
        base, ones = whole.on(sorted(forced)), len(model.intercept)
        most = (whole.p if nvmax is None else min(whole.p, nvmax + ones)) - base.p
        if most < 1:
            raise RegressError(
                "there are no columns to choose from, beyond those that are forced in"
            )
        if base.is_exact:
            raise RegressError(f"{model.terms.response} leaves nothing for the columns to explain")
        _check_size(method, whole, len(offered), most)
        return {
            fit.p - ones: tuple(fit.kept) for fit in SEARCHES[method](whole, base, offered, most)
        }

    with shown_progress() as progress:
        progress.stage = "searching subsets"
        return BestSubsets(model=model, method=method, subsets=model.precisely(compute))


def _check_size(method: Method, whole: Fit, columns: int, most: int) -> None:
    if method == "backward" and not whole.df and whole.factorisation.aliased:
        raise RegressError('"backward" needs as many rows as columns; use method="forward"')
    limit = MOST_SUBSETS if whole.df and columns <= FEW_COLUMNS else MOST_SEEN
    subsets = 0
    for size in range(1, most + 1) if method == "exhaustive" else ():
        if (subsets := subsets + comb(columns, size)) > limit:
            raise RegressError(
                f"{columns} columns have more than the limit of {limit:,} subsets to search; "
                f'use nvmax={size - 1}, or method="forward"'
            )
