"""Stepwise selection: drop or add whichever term lowers the AIC most, until none does.

The p values of the chosen model take no account of the search, and so look better than they are.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.normal_equations import Elimination
from regress.errors import RegressError
from regress.exact import Number, to_float
from regress.formula.deparse import as_node, wrapped
from regress.formula.design import DesignColumn, design_columns
from regress.formula.frame import Frame
from regress.formula.rewrite import updated, with_terms
from regress.formula.syntax import parse_formula
from regress.formula.terms import Term, Terms
from regress.models.fit import with_formula
from regress.models.least_squares import LeastSquares
from regress.models.likelihood import checked_price
from regress.models.model import LinearModel
from regress.models.selection import HEADINGS, addable, adding, cells, droppable, dropping
from regress.models.tables import AnovaTable
from regress.precision import precisely
from regress.printing.models import step_heading

DIRECTIONS = ("both", "backward", "forward")


class Move(NamedTuple):
    """One row of a step's table, and the terms that the model would have after it."""

    name: str
    cells: Sequence[float]
    terms: Sequence[Term]

    @property
    def aic(self) -> float:
        return self.cells[-1]


def step(
    model: LinearModel,
    scope: str | Mapping[str, str] | None = None,
    *,
    direction: str | None = None,
    k: float = 2,
    trace: bool = True,
    steps: int = 1000,
) -> LinearModel:
    """The model that a stepwise search by AIC ends on. For the BIC, give `k=log(nobs(model))`.

    `scope` is the formula of the largest model to try, or a mapping with "lower" and "upper"
    formulas; in them, `.` is the starting model. `direction` is "both", "backward" or "forward".
    Without a scope, the default is "backward". Unless `trace` is false, each step is printed.
    Every model is fitted to the rows of the first.
    """
    direction = direction or ("backward" if scope is None else "both")
    if direction not in DIRECTIONS:
        raise RegressError(
            f"direction must be one of {', '.join(map(repr, DIRECTIONS))}, not {direction!r}"
        )
    search = _Search(with_formula(model), scope, direction, checked_price(k))
    current, title = search.model(model.terms), "Start"
    while True:
        stay, *moves = search.moves(current)
        if trace:
            print(step_heading(title, stay.aic, wrapped(as_node(current.terms.formula))))
        if stay.aic == -math.inf:
            raise RegressError(
                f"step cannot go on: {current.formula} fits exactly, so its AIC is -inf"
            )
        if not moves or steps < 1:
            return current
        if redundant := [move for move in moves if move.cells[0] == 0]:
            best = redundant[-1]  # it adds nothing to the others, so it goes at once
        else:
            ranked = sorted([stay, *moves], key=lambda move: move.aic)
            if trace:
                print(AnovaTable.of_rows([], [move[:2] for move in ranked], HEADINGS[:4]))
            if (best := ranked[0]) is stay:
                return current
        after = search.model(with_terms(current.terms, best.terms, search.variables))
        if search.stay(after).aic > stay.aic:  # without its margin, a term can change its coding
            return current
        current, title, steps = after, "Step", steps - 1


class _Search:
    """The models within a scope, which share one frame and one set of cross products."""

    def __init__(
        self, start: LinearModel, scope: str | Mapping[str, str] | None, direction: str, k: Number
    ) -> None:
        self.start, self.k, self.drops = start, k, direction != "forward"
        self.lower, upper = _bounds(start.terms, scope)
        self.upper = upper._replace(terms=()) if direction == "backward" else upper
        self.variables = start.terms.variables | upper.variables
        self.columns: dict[frozenset[tuple[str, str]], DesignColumn] = {}
        largest = with_terms(start.terms, [*start.terms.terms, *self.upper.terms], self.variables)
        self.recipe = start.recipe._replace(
            unused=(*start.recipe.unused, *start.terms.variables.values())
        )
        enough = largest.variables.keys() <= start.frame.variables.keys()
        self.frame = start.frame if enough else self._wider_frame(largest)
        self._include([*start.columns, *design_columns(largest, self.frame)])

    def _wider_frame(self, largest: Terms) -> Frame:
        frame = self.recipe.frame(largest)
        if lost := set(self.start.frame.rows).difference(frame.rows):
            raise RegressError(
                f"a variable in the scope is missing in {frame.scope.row_name(min(lost))}, which "
                f"the model uses ({len(lost)} such rows in all); leave those rows out first"
            )
        return frame

    def _include(self, columns: Sequence[DesignColumn]) -> None:
        """Have the cross products of these columns too. This is the only pass over the rows."""
        if not self.columns or any(column.choices not in self.columns for column in columns):
            self.columns |= {column.choices: column for column in columns}
            matrix = [*(column.values for column in self.columns.values()), Masked(self.start.y)]
            self.gram = BlockMatrix(matrix, len(self.start.y)).cross_products(self.start.weights)

    def model(self, terms: Terms) -> LinearModel:
        """The model with these terms."""
        model = LinearModel(self.recipe._replace(formula=terms.formula), self.frame)
        self._include(model.columns)
        places = {choices: j for j, choices in enumerate(self.columns)}
        vars(model)["gram"] = self.gram.part([*(places[c.choices] for c in model.columns), -1])
        return model

    def stay(self, model: LinearModel) -> Move:
        """The row <none>."""
        row = model.precisely(lambda fit: list(map(to_float, cells(fit, None, self.k))))
        return Move("<none>", row, model.terms.terms)

    def moves(self, model: LinearModel) -> list[Move]:
        """The row <none>, then each term that may be dropped, then each that may be added."""
        return [
            self.stay(model),
            *model.precisely(lambda fit: self._drops(model, fit)),
            *self._adds(model),
        ]

    def _drops(self, model: LinearModel, fit: LeastSquares) -> list[Move]:
        terms = model.terms
        return [
            Move(
                f"- {terms.label(term)}",
                list(map(to_float, cells(fit, dropping(fit, model.places[term]), self.k))),
                [other for other in terms.terms if other != term],
            )
            for term in droppable(terms.terms)
            if self.drops and term not in self.lower
        ]

    def _adds(self, model: LinearModel) -> list[Move]:
        terms = model.terms.terms
        if not (candidates := addable(terms, self.upper.terms)):
            return []
        wider = self.model(with_terms(model.terms, [*terms, *candidates], self.variables))
        inside = [j for j, column in enumerate(wider.columns) if column.term not in candidates]

        def compute() -> list[Move]:
            fit = LeastSquares(Elimination(wider.gram.decimals(), inside), model.n)
            changes = {term: adding(fit, wider.places[term]) for term in candidates}
            return [
                Move(
                    f"+ {self.upper.label(term)}",
                    list(map(to_float, cells(fit, change, self.k))),
                    [*terms, term],
                )
                for term, change in changes.items()
                if change.df
            ]

        return precisely(compute, ceiling=lambda: wider.ceiling)


def _bounds(terms: Terms, scope: str | Mapping[str, str] | None) -> tuple[Sequence[Term], Terms]:
    """The terms that must stay, and the model of all that may be added."""
    given = scope if isinstance(scope, Mapping) else {"upper": "~ ." if scope is None else scope}
    if given.keys() - {"lower", "upper"}:
        raise RegressError(f'the keys of scope are "lower" and "upper", not {list(given)}')
    lower, upper = (
        updated(terms, parse_formula(given.get(key, default)))
        for key, default in (("lower", "~ 1"), ("upper", "~ ."))
    )
    for inner, outer, complaint in (
        (lower, terms, "the lower scope has the term {}, which the model lacks"),
        (terms, upper, "the model has the term {}, which the upper scope lacks"),
    ):
        if extra := [term for term in inner.terms if term not in outer.terms]:
            raise RegressError(complaint.format(inner.label(extra[0])))
    return lower.terms, upper
