"""Choosing terms: what each is worth when it is dropped or added, and a search by AIC.

With least squares, every candidate comes from the cross products, and never from the rows again.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, SupportsFloat, get_args

from regress.algebra.factorisation import Factorisation
from regress.distributions.tails import chi_squared_p, f_test_p
from regress.errors import RegressError, choice, unknown, warn
from regress.formula.deparse import as_node, wrapped
from regress.formula.rewrite import updated
from regress.formula.syntax import parse_formula
from regress.formula.terms import Term, Terms
from regress.mathematics.likelihood import likelihood_ratio, selection_criterion
from regress.mathematics.variation import f_statistic
from regress.models.estimates import Estimates
from regress.models.likelihood import checked_price, criterion
from regress.models.linear_model import Model, checked
from regress.models.solution import Fit
from regress.models.tables import AnovaTable
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.exact import Number

Test = Literal["none", "F", "Chisq", "LRT"]
Scope = str | Sequence[str] | Model
"""Some terms: as a formula, as a list, or as those of a fit."""
Cells = dict[str, SupportsFloat]
STAY = "<none>", None


class Change(NamedTuple):
    """What dropping or adding one term does."""

    df: int
    explained: Bounded
    """The sum of squares, or the deviance, that the term accounts for."""
    rss: Bounded
    """The RSS, or the deviance, after the change."""
    p: int


def between(small: Fit, large: Fit, to: Fit) -> Change:
    """The difference between two fits, and which of them is the new one."""
    is_same = small.kept == large.kept
    explained = bounded(0) if is_same else small.deviance - large.deviance
    return Change(large.p - small.p, explained, to.deviance, to.p)


def dropping(fit: Fit, columns: Sequence[int]) -> Change:
    """The fit without some of its columns.

    Forcing their coefficients to zero raises the RSS by Wald's bᵀB⁻¹b, where B is their block of
    (XᵀX)⁻¹. For one column that is β²/Cⱼⱼ = t²σ², which is why its F is its t squared.
    """
    gone = [j for j in columns if j in fit.beta]
    if not gone:
        return Change(0, bounded(0), fit.deviance, fit.p)
    if fit.is_most_of_the_work(gone) or _has_stand_in(fit.factorisation, columns, gone):
        smaller = _still_saturated(fit, columns) or fit.without(columns)
        df = fit.p - smaller.p
        explained = smaller.deviance - fit.deviance if df else bounded(0)
        return Change(df, explained, smaller.deviance, smaller.p)
    estimates = Estimates(fit.beta, fit.sigma, fit.factorisation.inverse, fit.df)
    explained = estimates.wald([{j: 1} for j in gone])
    return Change(len(gone), explained, fit.rss + explained, fit.p - len(gone))


def _still_saturated(fit: Fit, columns: Sequence[int]) -> Fit | None:
    """With more columns than rows, the first few spare ones mostly go through every row again."""
    if fit.df or not (spare := [j for j in fit.factorisation.aliased if j not in columns]):
        return None
    if len(columns) == 1 and fit.factorisation.surely_replaces(spare[0], columns[0]):
        return fit
    smaller = fit.on([*(j for j in fit.kept if j not in columns), *spare[: len(columns)]])
    return None if smaller.df else smaller


def _has_stand_in(whole: Factorisation, columns: Sequence[int], gone: Sequence[int]) -> bool:
    """Whether an aliased column that stays would step in for one that goes."""
    return any(set(whole.stand_ins(j)) & set(gone) for j in whole.aliased if j not in columns)


def adding(fit: Fit, columns: Sequence[int]) -> Change:
    """The fit with more columns."""
    larger = fit.extended(columns)
    return between(fit, larger, to=larger)


def droppable(terms: Sequence[Term]) -> list[Term]:
    """The terms that are not part of an interaction in the model."""
    interactions = [term for term in terms if len(term) > 1]
    return [term for term in terms if not any(term < other for other in interactions)]


def addable(terms: Sequence[Term], upper: Sequence[Term]) -> list[Term]:
    """The terms of `upper` that the model lacks, but of which it lacks no part."""
    lacking = [term for term in upper if term not in terms]
    return [term for term in lacking if not any(other < term for other in lacking)]


def cells(model: Model, fit: Fit, change: Change | None, k: Number, test: str = "none") -> Cells:
    """A row of the table, by heading. With no change, it is the row <none>."""
    df, explained, rss, p = change or (NAN, NAN, fit.deviance, fit.p)
    if not model.is_generalised:
        aic = selection_criterion(rss, fit.n, p, bounded(k))
        row = {"Df": df, "Sum of Sq": explained, "RSS": rss, "AIC": aic}
    else:
        row = {"Df": df, "Deviance": rss}
        if not model.recipe.family.startswith("quasi"):
            row["AIC"] = criterion(model, rss, p, bounded(k))
    return row if test == "none" else row | _tested(model, fit, change, test)


def _tested(model: Model, fit: Fit, change: Change | None, test: str) -> Cells:
    """As in R, F takes the noise from the larger fit's deviance, and χ² from the model itself."""
    df, explained, rss, p = change or Change(0, NAN, fit.deviance, fit.p)
    deviance, df_left = (rss, fit.n - p) if p > fit.p else (fit.deviance, fit.df)
    if test == "F":
        f = f_statistic(explained, df, deviance, df_left) if df else NAN
        return {"F value": f, "Pr(>F)": f_test_p(f, df, df_left)}
    if model.is_least_squares:
        statistic = likelihood_ratio(explained, deviance, fit.n) if change else NAN
    else:
        statistic = explained / fit.sigma**2
    shown = {"LRT" if model.knows_dispersion else "scaled dev.": statistic}
    return {**(shown if model.is_generalised else {}), "Pr(>Chi)": chi_squared_p(statistic, df)}


def table_of(heading: Sequence[str], rows: Sequence[tuple[str, Cells]]) -> AnovaTable:
    """The table of these named rows."""
    named = [(name, list(row.values())) for name, row in rows]
    return AnovaTable.of_rows(heading, named, list(rows[0][1]))


def checked_test(model: Model, test: object) -> str:
    """A user's test, for `drop1` or `add1`."""
    chosen: str = choice(test, "test", get_args(Test))
    if checked(model).knows_dispersion and chosen == "F":
        warn(f"an F test estimates the dispersion, as the quasi{model.recipe.family} family does")
    return chosen


def drop1(
    model: Model, scope: Scope | None = None, *, test: Test = "none", k: float = 2
) -> AnovaTable:
    """What the model loses without each term in turn. `test` is "F", or "Chisq" (or "LRT").

    A term that is part of an interaction stays, unless `scope` (a formula such as "~ a + b", or
    a list of terms) names it. For `lm`, the AIC is n ln(RSS/n) + kp.
    """
    tested, price, terms = checked_test(model, test), checked_price(k), model.terms
    chosen = droppable(terms.terms) if scope is None else named_terms(model, scope)

    def compute(fit: Fit) -> AnovaTable:
        changes = [(terms.label(term), dropping(fit, model.places[term])) for term in chosen]
        rows = [(name, cells(model, fit, c, price, tested)) for name, c in [STAY, *changes]]
        heading = ["Single term deletions", "\nModel:", wrapped(as_node(terms.formula))]
        return table_of(heading, rows)

    return model.precisely(compute)


def terms_in(model: Model, scope: Scope) -> Terms:
    """The terms of a scope, in which a `.` stands for those of the model."""
    if isinstance(scope, Model):
        return updated(model.terms, scope.terms.formula, model.recipe.table)
    if isinstance(scope, list | tuple) and all(isinstance(term, str) for term in scope):
        scope = " + ".join(["1", *scope])
    if not isinstance(scope, str):
        raise RegressError(f'a scope is a formula such as "~ a + b", or a fit, not {scope!r:.80}')
    return updated(
        model.terms, parse_formula(scope if "~" in scope else f"~ {scope}"), model.recipe.table
    )


def named_terms(model: Model, scope: Scope) -> Sequence[Term]:
    terms, wanted = model.terms, terms_in(model, scope)
    for term in wanted.terms:
        if term not in terms.terms:
            raise unknown("term", wanted.label(term), map(terms.label, terms.terms))
    return wanted.terms
