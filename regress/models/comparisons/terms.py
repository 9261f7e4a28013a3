"""Tests of each term that do not depend on the terms' order: `anova` of Type II and Type III.

Both ask how much worse the fit is without a term's columns. Type II first leaves out the
interactions that contain the term. Type III keeps them, but coded so that each adds up to zero
over a factor's levels: what the term's own columns hold is then its average effect. A large factor
is quick only with treatment contrasts, so it keeps them, and the average is taken afterwards.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod

from regress.algebra.blocks import MOST_DENSE
from regress.algebra.vector import Vector
from regress.data.factor import Factor
from regress.distributions.tails import chi_squared_p, f_test_p
from regress.errors import RegressError, choice, warn
from regress.formula.contrasts import coded_columns
from regress.formula.design import INTERCEPT, Contrasts
from regress.formula.terms import Term
from regress.mathematics.variation import f_statistic
from regress.models.estimates import Row
from regress.models.linear_model import Model, checked
from regress.models.selection import Change, dropping
from regress.models.solution import Fit, Solution
from regress.models.tables import AnovaTable, NamedRow
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.column import total

NUMERALS = {2: "II", 3: "III"}
EMPTY_CELLS = "Some columns are aliased, so each row tests only what the data can estimate."


def term_tests(model: Model, others: Sequence[Model], kind: int, test: str | None) -> AnovaTable:
    """The table of car's Anova: by F for a linear model, and by likelihood ratio for a glm."""
    if kind not in (2, 3):
        raise RegressError(f"the type of an anova is 1, 2 or 3, not {kind!r:.80}")
    if others:
        raise RegressError(
            f"an anova of type {kind} is of one model; to compare several, omit type"
        )
    tests = ("Chisq", "LRT", "F") if checked(model).is_generalised else ("F",)
    by_f = choice(tests[0] if test is None else test, "test", tests) == "F"
    spared = _large_factors(model) if kind == 3 else {}
    model = _balanced(model, spared) if kind == 3 else model
    averages = _averages(model, spared)
    terms = [term for term in model.places if term or (kind == 3 and not model.is_generalised)]
    title = "Analysis of Deviance Table" if model.is_generalised else "Anova Table"
    heading = [f"{title} (Type {NUMERALS[kind]} tests)\n", f"Response: {model.terms.response}"]

    def compute(fit: Solution) -> AnovaTable:
        rows: list[NamedRow] = []
        for term in terms:
            L = [averages[j] for j in model.places[term]]
            if model.is_least_squares and any(len(row) > 1 for row in L):
                testable = _estimable_part(L, fit)
                df, loss = len(testable), fit.estimates().wald(testable) if testable else NAN
            else:
                df, loss, *_ = _without(model, fit, term, kind)
            cells = _tested(loss if df else NAN, df, fit, by_f)
            rows.append((model.terms.label(term) or INTERCEPT, cells))
        lines = [*heading, EMPTY_CELLS] if fit.factorisation.aliased else heading
        if not by_f:
            return AnovaTable.of_rows(lines, rows, ("LR Chisq", "Df", "Pr(>Chisq)"))
        rows.append(("Residuals", (fit.rss, fit.df, NAN, NAN)))
        return AnovaTable.of_rows(lines, rows, ("Sum Sq", "Df", "F value", "Pr(>F)"))

    if model.precisely(lambda fit: model.is_least_squares and fit.df and fit.is_exact):
        warn("the fit is essentially perfect, so its F tests mean little")
    return model.precisely(compute)


def _tested(loss: Bounded, df: int, fit: Fit, by_f: bool) -> Sequence[Bounded | int]:
    """As in car, the F of a glm always estimates the dispersion, from Pearson's residuals."""
    if by_f:
        f = f_statistic(loss, df, fit.rss, fit.df)
        return loss, df, f, f_test_p(f, df, fit.df)
    ratio = loss / fit.sigma**2
    return ratio, df, chi_squared_p(ratio, df)


def _without(model: Model, fit: Fit, term: Term, kind: int) -> Change:
    above = [j for j, column in enumerate(model.columns) if kind == 2 and term < column.term]
    return dropping(fit.without(above) if above else fit, model.places[term])


def _large_factors(model: Model) -> dict[str, int]:
    """The number of levels of each, if the model has an effect at every level to average."""
    terms, found = {*model.places}, {}
    for label in model.terms.predictors():
        groups, given = model.frame.variables[label], model.recipe.contrasts.get(label, "")
        levels = len(groups.levels) if isinstance(groups, Factor) else 0
        is_crossed = any({label} < term for term in terms)  # a glm has to be fitted again
        is_large = levels - 1 > MOST_DENSE and isinstance(given, str)
        if is_large and (model.is_least_squares or not is_crossed):
            found[label] = levels
    has_margins = all(term - {label} in terms for term in terms for label in term)
    if not (found and has_margins):
        return {}
    return {} if model.is_least_squares and model.precisely(_is_nearly_aliased) else found


def _is_nearly_aliased(fit: Solution) -> bool:
    """Whether some column is redundant only to the tolerance, and not exactly."""
    return any(regression.rss for regression in fit.factorisation.aliased.values())


def _estimable_part(L: Sequence[Row], fit: Solution) -> list[Row]:
    """As many independent combinations of these rows as the data can estimate.

    Each aliased column gives an n with Xn = 0, so β and β + n fit alike. A row is estimable when
    it is perpendicular to every n. If some rows are not, one is spent to make the others so.
    """
    rows = [{j: bounded(x) for j, x in row.items()} for row in L]
    for aliased, regression in fit.factorisation.aliased.items():
        n = regression.beta | {aliased: bounded(-1)}
        along = [sum(row[j] * n[j] for j in row.keys() & n.keys()) for row in rows]
        if moved := [i for i, x in enumerate(along) if x]:
            first, *others = moved
            for i in others:
                multiple = along[i] / along[first]
                rows[i] |= {j: rows[i].get(j, 0) - multiple * x for j, x in rows[first].items()}
            del rows[first]
    return [{j: x for j, x in row.items() if j in fit.beta} for row in rows]


def _averages(model: Model, spared: Mapping[str, int]) -> list[dict[int, Fraction]]:
    """The row of L for each coefficient's average over these factors' levels."""
    place = {column.choices: j for j, column in enumerate(model.columns)}
    rows = [{j: Fraction(1)} for j in range(len(model.columns))]
    for j, column in enumerate(model.columns):
        own = [part for part in column.choices if part[0] in spared]
        for size in range(len(own)):
            for some in combinations(own, size + 1):
                levels = prod(spared[label] for label, *_ in some)
                rows[place[column.choices.difference(some)]][j] = Fraction(1, levels)
    return rows


def _balanced(model: Model, spared: Mapping[str, int]) -> Model:
    """The same model, with contrasts that add up to zero for every factor that is not spared."""
    contrasts: dict[str, Contrasts] = {}
    for label in model.terms.predictors():
        if isinstance(groups := model.frame.variables[label], Factor) and label not in spared:
            given = model.recipe.contrasts.get(label, "sum")
            contrasts[label] = "sum" if isinstance(given, str) else _centred(label, given, groups)
    if not (contrasts or model.recipe.contrasts):
        return model
    recoded = type(model)(model.recipe._replace(contrasts=contrasts), model.frame)
    before, after = (m.precisely(lambda fit: float(fit.deviance)) for m in (model, recoded))
    if before != after:
        raise RegressError(
            f"{model.formula} lacks a margin of an interaction, so that its fit depends on the "
            "contrasts and it has no Type III table; add the lower terms"
        )
    return recoded


def _centred(label: str, given: Contrasts, groups: Factor) -> Contrasts:
    """A matrix may have too few columns to tell all the levels apart, so it cannot be replaced."""
    columns = coded_columns(label, given, groups.levels).items()
    return {end: Vector.of_column(x - total(x) / len(x), {}) for end, x in columns}
