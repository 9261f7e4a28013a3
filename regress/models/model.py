"""A fitted model: its data, its exact cross products, and its solution at any precision."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from regress.algebra.blocks import BlockMatrix, Gram, Masked
from regress.algebra.column import Column
from regress.algebra.normal_equations import Elimination
from regress.algebra.vector import Labels, Vector
from regress.data.table import Table
from regress.errors import RegressError
from regress.exact import to_float
from regress.formula.deparse import as_node, wrapped
from regress.formula.design import DesignColumn, design_columns
from regress.formula.frame import WEIGHTS, Frame
from regress.formula.syntax import Formula, Node
from regress.formula.terms import Term, Terms
from regress.frozen import Frozen
from regress.models.least_squares import LeastSquares
from regress.precision import NAN, SOLVE_DIGITS, current, precisely

T = TypeVar("T")

LEAST_CEILING = 120
"""A quarter of the digits may cancel, and a column that is kept may have cancelled 28."""
MOST_CEILING = 5600
"""A quarter of this spans the squares of all floats, from the largest to the smallest."""
ROUNDED_CEILING = 320
"""For columns that were themselves rounded to 120 digits, as those of a long `poly` are."""
AFFORDABLE = 10**6
"""How many operations, at the starting precision, proving a zero may cost."""


class Recipe(NamedTuple):
    """What `lm` was given."""

    formula: Formula
    table: Table
    weights: Node | Vector | None = None
    subset: Node | Sequence[int] | None = None

    def call(self) -> Node:
        """The call that R would show."""
        arguments = {"formula": as_node(self.formula)}
        if self.table.name:
            arguments["data"] = Node("name", self.table.name)
        for name, given in (("subset", self.subset), ("weights", self.weights)):
            if given is not None:
                arguments[name] = given if isinstance(given, Node) else Node("name", name)
        return Node("call", "lm", tuple(arguments.values()), tuple(arguments))


class LinearModel(Frozen):
    """What `lm` returns. Pass it to `summary`, `coef`, `predict` and the rest.

    It works out nothing until it is asked, and then keeps the result.
    """

    recipe: Recipe
    terms: Terms
    frame: Frame
    columns: Sequence[DesignColumn]
    _solutions: dict[tuple[int, bool], LeastSquares]

    def __init__(self, recipe: Recipe, terms: Terms, frame: Frame) -> None:
        columns = design_columns(terms, frame)
        super().__init__(recipe=recipe, terms=terms, frame=frame, columns=columns, _solutions={})

    @property
    def call(self) -> str:
        """The call, as R shows it."""
        return wrapped(self.recipe.call())

    @property
    def formula(self) -> str:
        """The formula, with any `.` spelled out."""
        return " ".join(map(str.strip, wrapped(as_node(self.terms.formula)).splitlines()))

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the coefficients."""
        return tuple([column.name for column in self.columns])

    @property
    def intercept(self) -> list[int]:
        """The place of the intercept among the columns, or no place."""
        return [0] if self.terms.intercept else []

    @cached_property
    def places(self) -> dict[Term, list[int]]:
        """The places of each term's columns. The intercept is the empty term."""
        places: dict[Term, list[int]] = {}
        for j, column in enumerate(self.columns):
            places.setdefault(column.term, []).append(j)
        return places

    @cached_property
    def row_labels(self) -> Labels:
        """The names of the rows that were fitted."""
        return self.frame.labels()

    @property
    def weights(self) -> Column | None:
        """Each row's weight, if any were given."""
        return self.frame.column(WEIGHTS) if WEIGHTS in self.frame.variables else None

    @property
    def n(self) -> int:
        """The number of observations. A row of weight zero is not one."""
        return len(self.frame.rows) - (self.weights.integers.count(0) if self.weights else 0)

    @cached_property
    def y(self) -> Column:
        """What the columns are fitted to: the response, less any offset."""
        response, offset = (
            self.frame.column(self.terms.response),
            self.frame.total(self.terms.offsets),
        )
        return response if offset is None else response - offset

    @cached_property
    def matrix(self) -> BlockMatrix:
        """X, with y as one more column."""
        return BlockMatrix([*(c.values for c in self.columns), Masked(self.y)], len(self.y))

    @cached_property
    def gram(self) -> Gram:
        """XᵀX, bordered by Xᵀy and yᵀy."""
        return self.matrix.cross_products(self.weights)

    @cached_property
    def ceiling(self) -> int:
        """The digits at which what still cancels is taken to be zero."""
        ceiling = ceiling_for(self.gram, len(self.y))
        return min(ceiling, ROUNDED_CEILING) if self.frame.scope.is_rounded else ceiling

    def solution(self) -> LeastSquares:
        """The fit, to the precision in use."""
        if (key := (current().prec, current().final)) not in self._solutions:
            elimination = Elimination(self.gram.decimals(), range(len(self.columns)))
            self._solutions[key] = LeastSquares(elimination, self.n)
        return self._solutions[key]

    def precisely(self, compute: Callable[[LeastSquares], T], more_digits: int = 0) -> T:
        """`compute(fit)`, with as many digits as its result needs."""
        start = min((digits for digits, _ in self._solutions), default=SOLVE_DIGITS)
        return precisely(lambda: compute(self.solution()), start, self.ceiling + more_digits)

    @cached_property
    def coefficients(self) -> Vector:
        """β, with nan for an aliased column."""
        beta = self.precisely(lambda fit: tuple(map(to_float, fit.spread(fit.beta, NAN))))
        return Vector.of_floats(beta, self.names)

    def __repr__(self) -> str:
        from regress.printing.models import lm_text

        return lm_text(self.call, self.names, self.coefficients.floats)


def ceiling_for(gram: Gram, n: int) -> int:
    """How many digits it takes to tell a true zero from a tiny number.

    By Cramer's rule, every result is a ratio of whole numbers made of at most two determinants of
    the cross products. A determinant is at most the product of the diagonal (Hadamard). So a result
    that cancels more digits than two such products have is zero, and that is a proof.

    For a large model the proof would take too long. There, a result is zero when it cancels 20
    digits more than the longest sum of squares has.
    """
    digits = [row[j].bit_length() * 3 // 10 + 1 for j, row in enumerate(gram.sums)]
    proof = 4 * 2 * sum(digits) + LEAST_CEILING
    work = len(digits) ** 3 + n * len(digits)
    affordable = SOLVE_DIGITS * math.isqrt(AFFORDABLE // work)  # time goes as digits squared
    return min(proof, max(affordable, 4 * (max(digits) + 20), LEAST_CEILING), MOST_CEILING)


def checked(model: Any) -> LinearModel:
    """The argument, if it is a fitted model."""
    if not isinstance(model, LinearModel):
        raise RegressError(f"expected a model fitted by lm, not a {type(model).__name__}")
    return model
