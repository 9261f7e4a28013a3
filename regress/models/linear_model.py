"""A fitted model: its data, its columns, and its solution at any precision."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple, TypeVar, get_args

from regress.algebra.blocks import BlockMatrix
from regress.algebra.gram import Gram
from regress.algebra.vector import Labels, Vector
from regress.data.table import Table
from regress.errors import RegressError, choice, warn
from regress.formula.deparse import as_node, quoted, wrapped
from regress.formula.design import Contrasts, Design, DesignColumn
from regress.formula.frame import WEIGHTS, Frame, model_frame
from regress.formula.rewrite import with_columns
from regress.formula.subset import Subset
from regress.formula.syntax import Formula, Node
from regress.formula.terms import Term, Terms, expand
from regress.frozen import Frozen
from regress.models.estimates import Estimates
from regress.models.problem import Problem
from regress.models.solution import Solution
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.column import Column
from regress.printing.progress import working

T = TypeVar("T")
M = TypeVar("M", bound="Model")
Robust = Literal["HC0", "HC1", "HC2", "HC3"]
FamilyName = Literal["gaussian", "binomial", "poisson", "quasibinomial", "quasipoisson"]
LinkName = Literal["identity", "logit", "probit", "log"]


class Recipe(NamedTuple):
    """What `lm` or `glm` was given."""

    formula: Formula
    table: Table
    weights: Node | Vector | None = None
    subset: Subset = None
    unused: tuple[Node, ...] = ()
    """Variables that `step` took out. The rows in which they are missing stay out too."""
    contrasts: Mapping[str, Contrasts] = {}
    family: str = "gaussian"
    link: str = "identity"

    def frame(self, terms: Terms) -> Frame:
        """The data for these terms."""
        is_binomial = self.family.endswith("binomial")
        return model_frame(terms, self.table, self.weights, self.subset, self.unused, is_binomial)

    def call(self, function: str) -> Node:
        """The call that R would show."""
        arguments = {"formula": as_node(self.formula)}
        if function == "glm":
            probit = Node("call", self.family, (Node("text", self.link),), ("link",))
            arguments["family"] = probit if self.link == "probit" else Node("name", self.family)
        if self.table.name:
            arguments["data"] = Node("name", self.table.name)
        options = ("subset", self.subset), ("weights", self.weights)
        for name, given in options if function == "lm" else options[::-1]:
            if given is not None:
                arguments[name] = given if isinstance(given, Node) else Node("name", name)
        if self.contrasts:
            kinds = [
                Node("text", f"contr.{c}") if isinstance(c, str) else Node("name", "matrix")
                for c in self.contrasts.values()
            ]
            names = tuple(k if k[0] == "`" else quoted(k) for k in self.contrasts)
            arguments["contrasts"] = Node("call", "list", tuple(kinds), names)
        return Node("call", function, tuple(arguments.values()), tuple(arguments))


class Model(Frozen):
    """What linear and generalised models share. As it stands, it fits by least squares."""

    is_generalised = False
    """Whether `glm` made it, so that its tables speak of deviances."""

    recipe: Recipe
    terms: Terms
    frame: Frame
    design: Design
    columns: Sequence[DesignColumn]
    _warned: set[str]

    def __init__(self, recipe: Recipe, frame: Frame | None = None) -> None:
        terms = expand(with_columns(recipe.formula, recipe.table))
        with working("making the columns", len(recipe.table) * len(terms.variables)):
            design = Design(terms, frame or recipe.frame(terms), recipe.contrasts)
            super().__init__(recipe=recipe, design=design, columns=design.columns())
        vars(self).update(terms=terms, frame=design.frame, _warned=set())

    @property
    def call(self) -> str:
        """The call, as R shows it."""
        return wrapped(self.recipe.call("glm" if self.is_generalised else "lm"))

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
    def is_least_squares(self) -> bool:
        """Whether its deviance is an RSS, so that the cross products say all there is to say."""
        return self.recipe.family == "gaussian"

    @property
    def knows_dispersion(self) -> bool:
        """Whether the mean fixes the variance, so that tests are by z and χ², and not t and F."""
        return self.recipe.family in ("binomial", "poisson")

    @property
    def weights(self) -> Column | None:
        """Each row's weight, if any were given."""
        return self.frame.column(WEIGHTS) if WEIGHTS in self.frame.variables else None

    @cached_property
    def n(self) -> int:
        """The number of observations. A row of weight zero is not one."""
        return len(self.frame.rows) - (self.weights.integers.count(0) if self.weights else 0)

    @cached_property
    def offset(self) -> Column | None:
        """The sum of the offsets, if there are any."""
        return self.frame.total(self.terms.offsets)

    @property
    def outcome(self) -> Column:
        """The response as it was given. With `cbind`, it is the successes."""
        return self.frame.column(self.terms.response)

    @cached_property
    def y(self) -> Column:
        """What least squares fits the columns to: the response, less any offset."""
        return self.outcome if self.offset is None else self.outcome - self.offset

    @cached_property
    def response(self) -> Sequence[Fraction]:
        """What was observed in each row, on the scale of the fitted values."""
        return [self.outcome[i] for i in range(len(self.outcome))]

    def refit(
        self, columns: Sequence[DesignColumn] | None = None, counts: Column | None = None
    ) -> Problem:
        """The same kind of model with other columns, or with each row counted so many times."""
        w = self.weights
        w = w if counts is None else counts if w is None else w * counts
        return self._problem(self.columns if columns is None else columns, w)

    def _problem(self, columns: Sequence[DesignColumn], weights: Column | None) -> Problem:
        return Problem([column.values for column in columns], self.y, weights)

    @cached_property
    def problem(self) -> Problem:
        """Its own columns, response and weights."""
        return self.refit()

    @property
    def matrix(self) -> BlockMatrix:
        """X, with y as one more column."""
        return self.problem.matrix

    @property
    def gram(self) -> Gram:
        """XᵀX, bordered by Xᵀy and yᵀy."""
        return self.problem.gram

    def solution(self) -> Solution:
        """The fit, to the precision in use."""
        return self.problem.solution()

    def precisely(self, compute: Callable[[Solution], T], lossy: bool = False) -> T:
        """`compute(fit)`, with as many digits as its result needs."""
        return self.problem.precisely(compute, lossy)

    def mean(self, eta: Bounded) -> Bounded:
        """The mean μ of the response, where the linear predictor is η."""
        return eta

    def slope(self, eta: Bounded) -> Bounded:
        """dμ/dη."""
        return bounded(1)

    def unit_deviance(self, y: Fraction, eta: Bounded) -> Bounded:
        """What a row of weight 1 adds to the deviance."""
        return (y - eta) ** 2

    def log_likelihood(self, deviance: Bounded) -> Bounded:
        """That of a fit to these rows which has this deviance."""
        from regress.mathematics.likelihood import log_likelihood  # a summary does without

        product = bounded(1)
        if (w := self.weights) is not None:
            product = prod(filter(None, w.integers), start=product) * bounded(w.unit) ** self.n
        return log_likelihood(deviance, self.n, product)  # type: ignore[no-any-return]

    def estimates(self, robust: Robust | None = None) -> Estimates:
        """β and its covariances, to the precision in use."""
        fit = self.solution()
        estimates = fit.estimates(robust)
        if robust and fit.df and estimates.C(0, 0) is NAN and robust not in self._warned:
            i = next(i for i in fit.observed if fit.row(i).h == 1)
            row = self.frame.scope.row_name(self.frame.rows[i])
            self._warned.add(robust)
            warn(
                f"{robust} errors are undefined, as {row} has a leverage of 1: "
                "the fit goes through it whatever its value"
            )
        return estimates

    @cached_property
    def coefficients(self) -> Vector:
        """β, with nan for an aliased column."""
        places = range(len(self.columns))
        beta = self.precisely(lambda fit: tuple([float(fit.beta.get(j, NAN)) for j in places]))
        return Vector.of_floats(beta, self.names)


class LinearModel(Model):
    """What `lm` returns. Pass it to `summary`, `coef`, `predict` and the rest.

    It works out nothing until it is asked, and then keeps the result.
    """

    def __repr__(self) -> str:
        from regress.printing.models import lm_text

        return lm_text(self.call, self.names, self.coefficients.floats)


def checked(model: M) -> M:
    """The argument, if it is a fitted model."""
    if not isinstance(model, Model):
        raise RegressError(f"expected a model fitted by lm or glm, not a {type(model).__name__}")
    return model


def checked_linear(model: M, what: str) -> M:
    """The argument, if it is a model fitted by least squares."""
    if not checked(model).is_least_squares:
        raise RegressError(f"{what} is for linear models, and this is a {model.recipe.family} glm")
    return model


def checked_robust(robust: object) -> Robust | None:
    """A user's kind of robust errors."""
    return None if robust is None else choice(robust, "kind of robust errors", get_args(Robust))
