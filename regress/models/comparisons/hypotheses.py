"""A test of any linear equations in the coefficients, Lβ = c, by Wald's distance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.distances import MOST_BOUNDED
from regress.algebra.factorisation import Factorisation
from regress.algebra.gram import Gram
from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector, is_scalar
from regress.distributions.tails import chi_squared_p, f_test_p
from regress.errors import RegressError, choice, listed, unknown
from regress.formula.deparse import as_node, wrapped
from regress.mathematics.matrices import linear_combination, transpose
from regress.models.comparisons.equations import Equation, equation
from regress.models.comparisons.tables import shifted
from regress.models.linear_model import Model, Robust, checked, checked_robust
from regress.models.solution import Fit, Solution
from regress.models.tables import AnovaTable
from regress.numbers.bounded import NAN
from regress.numbers.column import Column
from regress.numbers.precision import precisely

Written = tuple[str, Equation]


def linear_hypothesis(
    model: Model,
    hypothesis: str | Iterable[str] | Iterable[float] | Iterable[Iterable[float]],
    rhs: float | Iterable[float] | None = None,
    *,
    test: Literal["F", "Chisq"] | None = None,
    robust: Robust | None = None,
) -> AnovaTable:
    """A test that some equations in the coefficients all hold, such as ["a = 0", "b = 2 * c"].

    They can also be a matrix L, with a column for each coefficient, and its right side `rhs`.
    One row of it can be given by name, as in {"a": 1, "b": -2}.
    The test is by F for a linear model, and by χ² for a glm. `robust` is one of "HC0" to "HC3".

    >>> from regress import lm
    >>> table = linear_hypothesis(lm("y ~ x", {"x": [1, 2, 3], "y": [2, 3, 7]}), "x = 1")
    >>> table[1, "Sum of Sq"], table[1, "F"]
    (4.5, 3.0)
    """
    robust, usual = checked_robust(robust), "Chisq" if checked(model).is_generalised else "F"
    name = choice(usual if test is None else test, "test", ("F", "Chisq"))
    texts, equations = zip(*_equations(hypothesis, rhs, model.names))
    (rows, c), q = zip(*equations), len(texts)
    _check_independent(texts, rows)
    note = [f"Note: {robust} robust covariances.\n"] if robust else []
    formula = wrapped(as_node(model.terms.formula))
    models = f"\nModel 1: restricted model\nModel 2: {formula}\n"
    heading = ["\nLinear hypothesis test:", *texts, models, *note]

    def compute(fit: Solution) -> AnovaTable:
        if aliased := [model.names[j] for j in fit.factorisation.aliased]:
            columns = (Column.of([row.get(j, 0) for row in rows]) for j in range(len(model.names)))
            for i in fit.not_estimable(BlockMatrix(list(map(Masked, columns)), q)):
                raise RegressError(
                    f"the data cannot test {texts[i]!r}: {listed(aliased)} are aliased"
                )
        estimates, is_rss = model.estimates(robust), model.is_least_squares and not robust
        if is_rss and not aliased and (restricted := _restricted(fit, equations)):
            distance = restricted.rss - fit.rss
        else:
            distance = shifted(estimates, rows, [-c_i for c_i in c]).distance()
        chi = distance / estimates.scale**2
        p = f_test_p(chi / q, q, fit.df) if name == "F" else chi_squared_p(chi, q)
        cells: dict[str, tuple[Any, Any]] = {
            "Res.Df": (fit.df + q, fit.df),
            "RSS": (fit.rss + distance, fit.rss),
            "Df": (NAN, q),
            "Sum of Sq": (NAN, distance),
            name: (NAN, chi / q if name == "F" else chi),
            f"Pr(>{name})": (NAN, p),
        }
        if robust or model.is_generalised:  # the distance is then no rise in an RSS
            del cells["RSS"], cells["Sum of Sq"]
        return AnovaTable.of_rows(heading, list(zip("12", zip(*cells.values()))), list(cells))

    return model.precisely(compute, lossy=bool(robust))


def _restricted(fit: Fit, equations: Sequence[Equation]) -> Fit | None:
    """The fit in which the equations hold, if each ties a new coefficient to one other at most.

    Every coefficient is then a multiple of a free one, and a constant. Its column joins the free
    one's, and the constant's part leaves y. What is left of a large factor is as quick as ever.
    """
    whole, y = fit.factorisation.gram, len(fit.beta)
    ties: dict[int, tuple[int, Fraction, Fraction]] = {}
    for row, c in equations:
        *others, j = sorted(row, key=lambda j: j not in ties)
        if j in ties or len(others) > 1:
            return None
        ties[j] = y, Fraction(0), c / row[j]
        for k in others:
            free, multiple, constant = ties.setdefault(k, (k, Fraction(1), Fraction(0)))
            ties[j] = free, -multiple * row[k] / row[j], (c - constant * row[k]) / row[j]
    tied = [j for j in ties if ties[j][0] != j]
    if len(tied) <= MOST_BOUNDED or not fit.is_most_of_the_work(tied):
        return None
    parts = {j: {j: whole.units[j]} for j in sorted(set(range(y + 1)).difference(tied))}
    for j in tied:
        free, multiple, constant = ties[j]
        parts[free][j], parts[y][j] = multiple * whole.units[j], -constant * whole.units[j]
    columns = [(list(part), Column.of(list(part.values()))) for part in parts.values()]
    sums = whole.sums
    for _ in "rows", "columns":
        joined = (
            linear_combination([sums[j] for j in places], list(x.integers))
            if list(x.integers) != [1] else sums[places[0]]
            for places, x in columns
        )  # fmt: skip
        sums = transpose(list(joined))
    alone = {a: places[0] for a, (places, _) in enumerate(columns[:-1]) if len(places) == 1}
    apart = {a: whole.apart[j] for a, j in alone.items() if j in whole.apart}
    gram = Gram(sums, [x.unit for _, x in columns], whole.factor, apart)
    restricted = Fit(Factorisation(gram, range(len(columns) - 1)), fit.n)
    return None if restricted.factorisation.aliased else restricted


def _equations(hypothesis: Any, rhs: Any, names: tuple[str, ...]) -> list[Written]:
    if not isinstance(hypothesis, Matrix) and not hasattr(hypothesis, "columns"):
        if isinstance(hypothesis, Vector) or hasattr(hypothesis, "keys"):
            hypothesis = [_in_order(Vector(hypothesis), names)]
        hypothesis = [hypothesis] if is_scalar(hypothesis) else list(hypothesis)
        if not hypothesis:
            raise RegressError('there is no hypothesis to test; give one such as "a = b"')
        if all(isinstance(text, str) for text in hypothesis):
            if rhs is not None:
                raise RegressError("rhs goes with a matrix; an equation has its own right side")
            return [(x if "=" in x else f"{x} = 0", equation(x, names)) for x in hypothesis]
        if all(map(is_scalar, hypothesis)):
            hypothesis = [hypothesis]
    return _rows(Matrix(hypothesis), 0 if rhs is None else rhs, names)


def _in_order(row: Vector, names: Sequence[str]) -> Vector:
    """One row of L. If it has names, it goes by them, and any that it leaves out count as 0."""
    for name in row.names or ():
        if name not in names:
            raise unknown("coefficient", name, names)
    given = dict(zip(row.names or (), row.numbers()))
    return Vector([given.get(name, 0) for name in names]) if given else row


def _rows(L: Matrix, rhs: Any, names: Sequence[str]) -> list[Written]:
    """A matrix and its right side. Columns that have names are matched by them."""
    c = Vector([rhs] * len(L) if is_scalar(rhs) else rhs)
    if not len(L) or L.shape != (len(c), len(names)) or set(L.col_names or names) != set(names):
        raise RegressError(
            "a hypothesis needs a row for each value of rhs, "
            f"and a column for each coefficient: {listed(names)}"
        )
    if any(x.gaps for x in (*L.columns, c)):
        raise RegressError("a hypothesis must be finite numbers, with none missing")
    equations: list[Written] = []
    for i, row in enumerate(L[:, names] if L.col_names else L):
        left = " + ".join(f"{x:.7g} {name}" for x, name in zip(row, names) if x) or "0"
        exact = {j: row.column[j] for j, n in enumerate(row.column.integers) if n}
        equations.append((f"{left} = {c[i]:.7g}".replace("+ -", "- "), (exact, c.column[i])))
    return equations


def _check_independent(texts: Sequence[str], rows: Sequence[Mapping[int, Fraction]]) -> None:
    """Each equation takes a degree of freedom, so each must say something new.

    It surely does if it has a coefficient that no earlier one has, and that outweighs theirs.
    """
    named, is_sure = set[int](), True
    for text, row in zip(texts, rows):
        if not row:
            raise RegressError(f"{text!r} says nothing about the coefficients")
        new = max((abs(x) for j, x in row.items() if j not in named), default=0)
        is_sure &= new >= sum(abs(x) for j, x in row.items() if j in named)
        named.update(row)
    if is_sure:
        return
    columns = [Masked(Column.of([row.get(j, 0) for j in named])) for row in rows]
    gram = BlockMatrix(columns, len(named)).cross_products()
    for i in precisely(lambda: Factorisation(gram, range(len(rows))).aliased):
        raise RegressError(
            f"{texts[i]!r} follows from the equations before it, or contradicts them"
        )
