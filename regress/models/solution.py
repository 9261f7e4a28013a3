"""A fit at the precision in use: its numbers, still unrounded, and each with its bound."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import TYPE_CHECKING

from regress.algebra.blocks import MOST_DENSE, BlockMatrix
from regress.algebra.factorisation import ALIAS_TOLERANCE, Factorisation, Symmetric
from regress.algebra.gram import Gram
from regress.mathematics.estimates import noise_variance
from regress.mathematics.inference import residual_standard_error
from regress.mathematics.variation import residuals
from regress.models.estimates import Estimates
from regress.models.rows import Row
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At, Weights, as_weights, in_batches
from regress.numbers.column import Column, total
from regress.numbers.elementary import Real, sqrt
from regress.numbers.precision import TooFewDigits

if TYPE_CHECKING:
    from regress.algebra.sandwiches import Meat

BOUNDED_COST = 10
"""About how many times as long a step takes on bounded numbers as on raw decimals."""
LENIENCE = 100
"""A new row may miss an equality by so many times what all the fitted rows together do."""


class Fit:
    """The last column of some cross products, which is y, fitted to others. It needs no rows."""

    def __init__(self, factorisation: Factorisation, n: int) -> None:
        self.factorisation = factorisation
        self.beta, self.rss, _, self.is_exact = factorisation.fit(-1)
        self.kept = sorted(self.beta)
        self.n, self.p, self.df = n, len(self.kept), n - len(self.kept)
        if not self.df:  # it goes through every row, which digits alone could not show
            self.rss = bounded(0)

    @property
    def deviance(self) -> Bounded:
        """How badly it fits. For least squares, that is the RSS."""
        return self.rss

    @cached_property
    def sigma(self) -> Bounded:
        """σ."""
        return residual_standard_error(self.rss, self.n, self.p)  # type: ignore[no-any-return]

    @property
    def df_dispersion(self) -> int | float:
        """The degrees of freedom of σ. They are infinite if it is known."""
        return self.df

    def on(self, columns: Sequence[int]) -> Fit:
        """The fit of the same y to other columns."""
        return Fit(self.factorisation.on(columns), self.n)

    def without(self, columns: Sequence[int]) -> Fit:
        """The fit of the same y to the rest of its columns."""
        return self.on([j for j in self.factorisation.columns if j not in columns])

    def extended(self, columns: Sequence[int]) -> Fit:
        """The fit with more columns: the factorisation simply carries on through them."""
        if sum(j in self.factorisation.gram.apart for j in columns) > MOST_DENSE:  # these go first
            return self.on([*self.factorisation.columns, *columns])
        return Fit(self.factorisation.extended(columns), self.n)

    def is_most_of_the_work(self, columns: Sequence[int]) -> bool:
        """Whether fitting again without these columns is quicker than using their block of C."""
        border = set(self.factorisation.kept[self.factorisation.run.apart :]).difference(columns)
        return BOUNDED_COST * len(columns) ** 3 > (self.p - len(columns)) * len(border) ** 2

    def sequential_squares(self, terms: Iterable[Sequence[int]]) -> Iterator[tuple[int, Bounded]]:
        """The degrees of freedom and the squares that each term adds to those before it."""
        whole = self.factorisation
        squares, last = dict(zip(whole.kept, whole.parts_of(-1))), whole.last_apart

        @cache
        def rss_before(j: int) -> Bounded:
            if j <= last:
                return self.on(range(j)).rss
            return sum((square for k, square in squares.items() if k >= j), self.rss)

        for places in terms:
            own = [squares[j] for j in places if j in squares]
            if own and places[0] <= last:  # a large factor went first, and took a part of these
                yield len(own), rss_before(places[0]) - rss_before(places[-1] + 1)
            else:
                yield len(own), sum(own, bounded(0))


class Solution(Fit):
    """A fit together with its rows. `matrix` is X, with y as one more column."""

    def __init__(self, matrix: BlockMatrix, weights: Column | None, gram: Gram, n: int) -> None:
        super().__init__(Factorisation(gram, range(len(matrix.columns) - 1)), n)
        self.matrix, self.weights = matrix, weights
        self._estimates: dict[str | None, Estimates] = {}
        self._meats: dict[str, Meat] = {}
        self._nulls: dict[tuple[int, ...], Fit] = {}

    def null(self, intercept: Sequence[int]) -> Fit:
        """The fit of the mean alone, or of zero if there is no intercept. Its RSS is the TSS."""
        if (key := tuple(intercept)) not in self._nulls:
            self._nulls[key] = self.on(intercept)
        return self._nulls[key]

    @cached_property
    def fitted(self) -> BoundedColumn:
        """Xβ."""
        return self.matrix.times(self.beta)

    @cached_property
    def residuals(self) -> BoundedColumn:
        """y − Xβ."""
        y = BoundedColumn.exact(self.matrix.columns[-1].values)
        return residuals([y], [self.fitted])[0]  # type: ignore[no-any-return]

    @cached_property
    def forms(self) -> BoundedColumn:
        """xᵀCx for each row x. Times the row's weight, it is the leverage."""
        return self.forms_at(self.matrix)

    def forms_at(self, X: BlockMatrix) -> BoundedColumn:
        """The same for other rows."""
        return X.quadratic_forms(self.factorisation.inverse, self.kept)

    def row(self, i: At) -> Row:
        """One row, or a batch of them."""
        return Row(self, i)

    @cached_property
    def observed(self) -> Sequence[int]:
        """The rows whose weight is not zero."""
        w = self.weights
        return range(self.n) if w is None else [i for i, w_i in enumerate(w.integers) if w_i]

    @cached_property
    def unknown(self) -> list[int]:
        """The rows of weight zero that lie where the fit knows nothing."""
        if self.n == self.matrix.n:
            return []
        return sorted(set(self.not_estimable(self.matrix)).difference(self.observed))

    def not_estimable(self, X: BlockMatrix) -> list[int]:
        """The rows at which the data cannot tell what the model predicts.

        In the data, an aliased column equals a combination of the others, so its effect cannot be
        told from theirs. That does no harm at a row where the same equality holds: to the same
        tolerance of the row's own terms, or about as well as it does in the data. Anywhere else,
        the prediction depends on how the effect is shared out, which is arbitrary.
        """
        aliased, w, found = self.factorisation.aliased, self.weights, set[int]()
        magnitudes = abs(X) if aliased else X
        weight = 1 if w is None else total(w) / self.n
        if empty := {j: 1 for j in aliased if not aliased[j].gross}:  # zero in all the data
            found.update(i for i, size in enumerate(magnitudes.combination(empty)) if size)
        for j, (beta, rss, _, _) in aliased.items():
            if j in empty:
                continue
            relation = beta | {j: bounded(-1)}
            gap = X.times(relation)
            own = magnitudes.times({k: abs(c) * ALIAS_TOLERANCE for k, c in relation.items()})
            found.update(gap.larger_than(own, LENIENCE * sqrt(rss / weight)))
        if found and w is not None:  # a row of next to no weight may miss by more, yet was fitted
            light = [i for i in self.observed if w[i] * LENIENCE**2 < weight]
            fitted = set(self._entries(self.matrix, light))
            rows = self._entries(X, list(found) if light else [])
            found -= {i for i, row in zip(found, rows) if row in fitted}
        return sorted(found)

    def _entries(self, X: BlockMatrix, rows: Sequence[int]) -> Iterator[tuple[float, ...]]:
        """Some rows of X, without any y."""
        columns = X.take(rows).columns[: len(self.matrix.columns) - 1]
        return zip(*(column.dense().floats() for column in columns))

    def estimates(self, robust: str | None = None) -> Estimates:
        """β with its usual covariances, or with robust ones."""
        if robust not in self._estimates:
            scale = self.sigma if robust is None else bounded(1)
            V = self.factorisation.inverse if robust is None else self._robust(robust)
            whole = None if robust else self.factorisation
            self._estimates[robust] = Estimates(self.beta, scale, V, self.df_dispersion, whole)
        return self._estimates[robust]

    def slopes_distance(self, robust: str, intercept: Sequence[int]) -> Bounded:
        """Wald's distance of all but the intercept from zero, by robust covariances."""
        from regress.algebra.distances import slopes_distance

        estimates = self.estimates(robust)
        is_large = self.factorisation.run.apart or self.factorisation.is_wide
        if is_large and (meat := self._meats.get(robust)):
            return slopes_distance(
                self.factorisation, meat, [j for j in intercept if j in self.beta]
            )
        return estimates.wald([{j: 1} for j in self.kept if j not in intercept])

    def _robust(self, kind: str) -> Symmetric:
        """C (Xᵀ diag(ω) X) C. It is all nan if some row's ω is, as at a leverage of 1."""
        from regress.algebra.sandwiches import Meat, covariances  # most summaries do without

        def omega(i: At) -> Real:
            row = self.row(i)
            h = row.h if kind in ("HC2", "HC3") else NAN
            return noise_variance(kind, row.w * row.working, h, self.n, self.p)

        rows = range(self.matrix.n if self.df else 0)
        has_remainders = self.factorisation.twin  # which a batch would lose
        parts = list(zip(rows, map(omega, rows)) if has_remainders else in_batches(omega, rows))
        if not (parts and all(x.settled().is_finite() for _, x in parts if type(x) is Bounded)):
            return lambda j, k: NAN
        self._meats[kind] = Meat(*self._meat(as_weights(parts, len(rows))))
        return covariances(self.factorisation, self._meats[kind])

    def _meat(self, omega: Weights) -> tuple[Gram, Decimal, Gram | None]:
        """Xᵀ diag(ω) X, its relative doubt, and the same of any remainders.

        Rows whose ω is below the floor add at most n × floor × sizeⱼ² to the jth squared length.
        """
        X, (weights, doubt, floor, remainders) = self.matrix, omega
        meat = X.cross_products(weights)
        for j in self.kept if floor else ():
            if not meat.sums[j][j]:
                raise TooFewDigits
            doubt += floor * X.n * X.sizes[j] ** 2 / bounded(meat.factor).value / meat.sums[j][j]
        return meat, doubt, X.cross_products(remainders) if remainders else None
