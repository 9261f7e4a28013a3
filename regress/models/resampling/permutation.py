"""Freedman and Lane's permutation test of some terms, in the presence of the others.

Fit the model without the terms. If they are useless, its residuals e are mere noise, and any order
of them is as likely as another. So shuffle them, add the fitted values back, and work out F again.
Both fits absorb what was added back, so F needs only eᵀe, which stays, and Xᵀe.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import Any

from regress.algebra.blocks import BlockMatrix, gather
from regress.algebra.packing import Packed
from regress.algebra.record import Record
from regress.algebra.runs import Run
from regress.algebra.vector import Vector
from regress.distributions.sampling import even_positions
from regress.errors import RegressError
from regress.mathematics.resampling import permutation_p
from regress.mathematics.variation import f_statistic
from regress.models.linear_model import Model
from regress.models.problem import Problem
from regress.models.resampling.shared import checked_times, observed
from regress.models.selection import Scope, named_terms
from regress.models.solution import Solution
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.column import Column
from regress.numbers.elementary import sqrt
from regress.numbers.precision import current, precisely
from regress.numbers.remainder import PRIME, Remainder, remainder_of
from regress.printing.htest import P_DIGITS, STATISTIC_DIGITS
from regress.printing.numbers import format_number
from regress.printing.progress import each
from regress.printing.text import harmless

BITS_A_DIGIT = 2.3
"""The residuals keep 26 digits of the first try's 38, which is three of Python's 30-bit words."""


class PermutationTest(Record):
    """What `permutation_test` returns."""

    method: str
    formula: str
    term: str
    statistic: float
    """F."""
    df: int
    df_residual: int
    times: int
    as_large: int
    """How many of the permutations gave an F at least as large."""
    p_value: float
    replicates: Vector

    def _tabulated(self) -> dict[str, list[object]]:
        return {name: [value] for name, value in vars(self).items() if name != "replicates"}

    def __repr__(self) -> str:
        f, p = (
            format_number(self.statistic, STATISTIC_DIGITS),
            format_number(self.p_value, P_DIGITS),
        )
        lines = [
            f"\n\t{self.method}\n",
            harmless(f"model:  {self.formula}"),
            harmless(f"tested: {self.term}"),
            f"F = {f}, num df = {self.df}, denom df = {self.df_residual}, p-value = {p}",
            f"{self.as_large:,} of {self.times:,} permutations gave an F at least as large\n",
        ]
        return "\n".join(lines)


def permutation_test(model: Model, term: Scope | None = None, times: int = 1000) -> PermutationTest:
    """Whether a term explains more than shuffled residuals do, given the model's other terms.

    `term` is a name such as "x" or "a:b", or several to test together, as in "a + b". By default
    it is all but the intercept. The p value is never below 1 / (times + 1).

    >>> from regress import lm, set_seed
    >>> set_seed(1)
    >>> m = lm("y ~ x", {"x": range(10), "y": [1, 2, 4, 3, 5, 7, 6, 8, 9, 11]})
    >>> permutation_test(m, "x", times=99).p_value
    0.01
    """
    times, model = checked_times(times), observed(model)
    terms = model.terms.terms if term is None else named_terms(model, term)
    terms = [t for t in terms if model.places[t] != model.intercept]
    if not terms:
        raise RegressError(f"there is no term to test in {model.formula if term is None else term}")
    label, tested = (
        " + ".join(map(model.terms.label, terms)),
        [j for t in terms for j in model.places[t]],
    )
    problem = model.problem if model.is_least_squares else _working_problem(model, tested)
    at = cache(lambda _: _Shuffles(problem.solution(), tested))
    df, df_residual, statistic = precisely(lambda: at(current()).checked(label))

    def replicate(_: int) -> tuple[float, bool]:
        order = even_positions(model.n, model.n, replace=False)
        return precisely(lambda: at(current()).compared(order))

    replicates, is_as_large = zip(*each(replicate, range(times), "permutation"))
    return PermutationTest(
        method="Freedman-Lane permutation test"
        + " of Pearson residuals" * (not model.is_least_squares),
        formula=model.formula,
        term=label,
        statistic=statistic,
        df=df,
        df_residual=df_residual,
        times=times,
        as_large=sum(is_as_large),
        p_value=permutation_p(sum(is_as_large), times),
        replicates=Vector.of_floats(replicates),
    )


def _working_problem(model: Model, tested: Sequence[int]) -> Problem:
    """For a glm, the step from the fit without the terms, which is weighted least squares.

    What the terms explain in it is Rao's score statistic. Its weights and residuals are worked out
    to far more digits than a float has, and then count as data.
    """

    def compute(null: Solution) -> Problem:
        rows = [(row.working, bounded(row.w)) for row in map(null.row, range(model.n))]
        e = Column.of([x.value if abs(x.value) > x.error else 0 for x, _ in rows])
        w = Column.of([x.value for _, x in rows])
        return Problem([column.values for column in model.columns], e, w)

    others = [column for j, column in enumerate(model.columns) if j not in tested]
    return model.refit(others).precisely(compute)


class _Shuffles:
    """F for any order of the residuals, to the precision in use.

    With weights, what is shuffled is √w e, which has the same variance in every row.
    """

    def __init__(self, fit: Solution, tested: Sequence[int]) -> None:
        null, X, w = fit.without(tested), fit.matrix, fit.weights
        self.whole = whole = null.extended(tested).factorisation
        self.null = null.factorisation
        self.p, self.df, self.rss = null.p, len(whole.kept) - null.p, null.rss
        self.df_residual = null.df - self.df
        e = X.times({j: -b for j, b in null.beta.items()} | {len(X.columns) - 1: bounded(1)})
        self.e = e = _shortened(e.times_roots(w) if w else e)
        roots = w and BoundedColumn.exact(Column([1] * X.n)).times_roots(w).column
        unit = e.column.unit * (roots.unit if roots else 1)
        self.units = [bounded(unit * X.units[j]).value for j in whole.kept]
        self.unit_remainders = [remainder_of(X.units[j]) or 0 for j in whole.kept]
        self.remainders = [r for r in e.remainders or () if r is not None and not w]
        most = max(sum(map(abs, e.column.integers)), sum(self.remainders))
        self.X = _packed(X, whole.kept, most, roots)
        # As in `parts_of`, and then for the distance of these residuals from the true ones.
        squared, off = abs(self.rss.value) + self.rss.error, e.error * sqrt(Decimal(X.n))
        doubt = whole.doubt + self.null.doubt
        self.error = 20 * doubt * (squared + off * off) + 2 * off * (2 * sqrt(squared) + off)

    def checked(self, label: str) -> tuple[int, int, float]:
        """Both degrees of freedom and the observed F, if there is one."""
        if not self.df:
            raise RegressError(f"{label} cannot be tested: it is aliased with the other terms")
        if not self.df_residual:
            raise RegressError(f"{label} cannot be tested: no residual degrees of freedom are left")
        if not self.rss:
            raise RegressError(f"{label} cannot be tested: the model fits exactly without it")
        return self.df, self.df_residual, float(self.observed)

    @cached_property
    def observed(self) -> Bounded:
        return self.f(range(len(self.e)))

    def compared(self, order: Sequence[int]) -> tuple[float, bool]:
        """F in this order, and whether it is as large as was observed. 0/0 counts as a tie."""
        f = self.f(order)
        return float(f), not f < self.observed

    def f(self, order: Sequence[int]) -> Bounded:
        """F, with the residuals in this order."""
        e, whole, null = self.e.column.take(order), self.whole, self.null
        xte = self._products(e.integers, self.units)
        remainders: Sequence[int | None] = None, None
        if whole.twin and null.twin and self.remainders and all(self.unit_remainders):
            left = self._products(gather(self.remainders, order), self.unit_remainders)
            twins = self._squares(whole.twin, null.twin, [Remainder(int(u) % PRIME) for u in left])
            remainders = [x % PRIME for x in twins]
        values = self._squares(whole.run, null.run, xte)
        explained, fitted = (Bounded(Decimal(x), self.error, r) for x, r in zip(values, remainders))
        return bounded(f_statistic(explained, self.df, self.rss - fitted, self.df_residual))

    def _squares(self, whole: Run, null: Run, xte: list[Any]) -> tuple[Any, Any]:
        """What the tested columns explain, and what all do. Those of a large factor come first."""
        parts = whole.squares(xte)
        if whole.kept[: self.p] == null.kept:
            return sum(parts[self.p :]), sum(parts)
        product_of = dict(zip(whole.kept, xte))
        return sum(parts) - sum(null.squares([product_of[j] for j in null.kept])), sum(parts)

    def _products(self, e: Sequence[int], units: Sequence[Decimal | int]) -> list[Decimal | int]:
        sums = self.X.dots(e)
        return [sums[j] * unit for j, unit in zip(self.whole.kept, units)]


def _packed(X: BlockMatrix, kept: Sequence[int], most: int, w: Column | None) -> Packed[int]:
    parts = ((rows, {j: x[j] for j in kept if j in x}) for rows, x in X.blocks)
    blocks = ((rows, columns) for rows, columns in parts if columns)
    return Packed(blocks, X.sizes.__getitem__, most, w)


def _shortened(x: BoundedColumn) -> BoundedColumn:
    """The same to fewer digits, which saves a third of the time of Xᵀe."""
    integers, unit = x.column.integers, x.column.unit
    cut = max(0, max(map(abs, integers)).bit_length() - int(BITS_A_DIGIT * current().digits))
    column = Column([n >> cut for n in integers], unit * 2**cut)
    return BoundedColumn(column, x.error + 2 * bounded(column.unit).value, x.remainders)
