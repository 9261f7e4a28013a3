"""The model frame: every variable of a formula, worked out, on the rows that can be used.

As in R, the variables are worked out on the whole table first. Then `subset` chooses rows, and
those in which anything is missing are dropped.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from regress.algebra.column import Column
from regress.algebra.labels import positions, take_labels
from regress.algebra.vector import Vector
from regress.data.columns import converted, snapshot
from regress.data.factor import MISSING, Factor, as_numbers, factor
from regress.data.table import Table
from regress.errors import RegressError, listed
from regress.formula.deparse import deparse
from regress.formula.evaluate import Basis, Scope, Value
from regress.formula.syntax import Node, parse_expression
from regress.formula.terms import Terms

Variable = Vector | Factor | Basis
Subset = Node | Vector | Sequence[int] | None
"""A condition, a boolean for each row, or the positions of rows."""

WEIGHTS = "(weights)"
"""The label of the weights among the variables."""
LOGICAL_LEVELS = ("FALSE", "TRUE")
MAX_IDENTIFIERS = 100
"""A factor with a level for each row is nearly always a slip, and a long one would take minutes."""


class Frame(NamedTuple):
    """The variables by label, with nothing missing and nothing infinite."""

    variables: dict[str, Variable]
    rows: Sequence[int]
    """Where each of its rows is in the table."""
    dropped: int
    """How many rows were left out because something was missing."""
    scope: Scope

    def labels(self) -> Sequence[str] | None:
        """The names of its rows."""
        labels = self.scope.table.labels
        return labels if self.rows == range(len(labels)) else take_labels(labels, self.rows)

    def column(self, label: str) -> Column:
        """A numeric variable, exactly."""
        variable = self.variables[label]
        assert isinstance(variable, Vector)
        return variable.column

    def total(self, labels: Sequence[str]) -> Column | None:
        """The sum of these numeric variables, if there are any."""
        columns = list(map(self.column, labels))
        return sum(columns[1:], columns[0]) if columns else None


def model_frame(
    terms: Terms,
    table: Table,
    weights: Node | Vector | None = None,
    subset: Subset = None,
    unused: Iterable[Node] = (),
) -> Frame:
    """The frame to fit to. Rows are also dropped where one of the `unused` variables is missing."""
    if not len(table):
        raise RegressError("the data have no rows")
    scope = Scope(table)
    nodes = {deparse(node): node for node in unused} | terms.variables
    variables: dict[str, Variable] = {terms.response: _response(scope, nodes[terms.response])}
    used = set(terms.offsets).union(*terms.terms)
    for label, node in nodes.items():
        if label != terms.response:
            only_named = label not in used and node.kind == "name"  # as in y ~ . - date
            variables[label] = table[node.value] if only_named else _variable(scope, node)
    if weights is not None:
        variables[WEIGHTS] = _weights(scope, weights)
        nodes[WEIGHTS] = weights if isinstance(weights, Node) else Node("text")
    chosen, undecided = _chosen(scope, subset)
    used |= {terms.response, WEIGHTS}
    frame = _complete(scope, variables, nodes, chosen, used)
    if undecided:
        frame = frame._replace(dropped=frame.dropped + undecided)
    if not frame.rows:
        raise RegressError(_why_empty(variables, chosen))
    for label in frame.variables.keys() & used - {terms.response, WEIGHTS}:
        frame.variables[label] = _for_contrasts(label, frame)
    if weights is not None:
        check_weights(frame)
    return frame


def new_frame(terms: Terms, fitted: Frame, table: Table, weights: Node | Vector | None) -> Frame:
    """The frame to predict from: the predictors alone, with the fitted levels, means and bases."""
    scope = Scope(table, fitted.scope.learned)
    used = set(terms.offsets).union(*terms.terms)
    nodes = {label: node for label, node in terms.variables.items() if label in used}
    variables = {
        label: _like(fitted.variables[label], scope, node) for label, node in nodes.items()
    }
    if weights is not None:
        variables[WEIGHTS] = _weights(scope, weights)
        nodes[WEIGHTS] = weights if isinstance(weights, Node) else Node("text")
    return _complete(scope, variables, nodes, range(len(table)), set(variables))


def check_weights(frame: Frame) -> None:
    """Refuse weights that are negative, or all zero."""
    w = frame.column(WEIGHTS)
    if min(w.integers, default=0) < 0:
        i = next(i for i, integer in enumerate(w.integers) if integer < 0)
        row = frame.scope.row_name(frame.rows[i])
        raise RegressError(f"a weight cannot be negative, but in {row} it is {w.floats()[i]!r}")
    if w.integers and not any(w.integers):
        raise RegressError("no rows are left to use: all the weights are zero")


def _value(scope: Scope, node: Node) -> Value:
    """A name that stands alone is a column, even if it is T or pi."""
    return scope.table.variable(node.value) if node.kind == "name" else scope.value(node)


def _response(scope: Scope, node: Node) -> Vector:
    value = _value(scope, node)
    try:
        value = scope.numeric(value, node)
    except RegressError as error:
        raise RegressError(f"the response {error}") from None
    if not isinstance(value, Vector):
        raise RegressError(f"the response {deparse(node)} is a single number, not a column")
    return value


def _variable(scope: Scope, node: Node) -> Variable:
    value = _value(scope, node)
    if not isinstance(value, Vector | Factor | dict):
        raise RegressError(f"{deparse(node)} is not a column: it has no value for each row")
    return value


def _weights(scope: Scope, weights: Node | Vector) -> Vector:
    vector = scope.column(weights) if isinstance(weights, Node) else weights
    if len(vector) != len(scope.table):
        raise RegressError(f"there are {len(vector)} weights for {len(scope.table)} rows")
    return vector


def _chosen(scope: Scope, subset: Subset) -> tuple[Sequence[int], int]:
    """The rows that the subset chooses, and the number at which its condition is missing."""
    if isinstance(subset, Node):
        mask = scope.value(subset)
        if not isinstance(mask, Vector) or not mask.logical:
            raise RegressError(f"the subset {deparse(subset)} must be a condition, such as x > 0")
        subset = mask
    if isinstance(subset, Vector):
        return [row for row, value in enumerate(subset.floats) if value == 1], len(subset.gaps)
    return range(len(scope.table)) if subset is None else subset, 0


def _gaps(variable: Variable) -> Mapping[int, float]:
    """The rows where a variable is missing or infinite."""
    if isinstance(variable, Vector):
        return variable.gaps
    if isinstance(variable, dict):
        return {row: x for column in variable.values() for row, x in column.gaps.items()}
    codes = variable.codes if MISSING in variable.codes else ()
    return {row: math.nan for row, code in enumerate(codes) if code == MISSING}


def _complete(
    scope: Scope,
    variables: dict[str, Variable],
    nodes: Mapping[str, Node],
    chosen: Sequence[int],
    used: set[str],
) -> Frame:
    """The chosen rows without those that have a missing value.

    Only the data can be missing. If the formula makes a nan of good data, as in log(-1), that is
    an error, as an infinite value is.
    """
    missing: set[int] = set()
    faults: dict[int, tuple[str, float]] = {}
    for label, variable in variables.items():
        if gaps := _gaps(variable):
            sources = _sources(scope, nodes[label]).values() or [variable]
            absent = {row for s in sources for row, x in _gaps(s).items() if math.isnan(x)}
            missing |= absent & gaps.keys()
            faults = {row: (label, x) for row, x in gaps.items() if label in used} | faults
    rows = [row for row in chosen if row not in missing] if missing else chosen
    if faults.keys() - missing and (bad := faults.keys() & rows):
        label, x = faults[min(bad)]
        raise _not_finite(scope, label, nodes[label], min(bad), x)
    if rows != range(len(scope.table)):
        variables = {label: _take(variable, rows) for label, variable in variables.items()}
    return Frame(variables, rows, len(chosen) - len(rows), scope)


def _take(variable: Variable, rows: Sequence[int]) -> Variable:
    if isinstance(variable, dict):
        return {suffix: column.take(rows) for suffix, column in variable.items()}
    return variable.take(rows)


def _sources(scope: Scope, node: Node) -> dict[str, Vector | Factor]:
    return {name: scope.table[name] for name in node.names() if scope.table.find(name)}


def _not_finite(scope: Scope, label: str, node: Node, row: int, x: float) -> RegressError:
    message = f"{label} is {'not a number' if math.isnan(x) else x} in {scope.row_name(row)}"
    if node.kind != "name" and (sources := _sources(scope, node)):
        message += ", where " + ", ".join(f"{name} = {v[row]!r}" for name, v in sources.items())
    return RegressError(f"{message}; a model needs finite values")


def _why_empty(variables: Mapping[str, Variable], chosen: Sequence[int]) -> str:
    if not chosen:
        return "no rows are left to fit: the subset chooses none"
    counts = {label: len(_gaps(v).keys() & chosen) for label, v in variables.items()}
    worst = ", ".join(f"{label} in {count}" for label, count in counts.items() if count)
    return f"no rows are left to fit: each has a missing value ({worst})"


def _for_contrasts(label: str, frame: Frame) -> Variable:
    """A predictor as the model codes it: True and False are two levels, and unused levels go."""
    variable = frame.variables[label]
    if isinstance(variable, Vector) and variable.logical:
        return Factor(map(int, variable.floats), LOGICAL_LEVELS)
    if not isinstance(variable, Factor):
        return variable
    groups = variable.without_unused()
    if len(groups.levels) < 2:
        when = " left after rows with missing values were dropped" if frame.dropped else ""
        raise RegressError(
            f"{label} has only one level{when}, {groups.levels[0]!r}; a factor needs two or more"
        )
    if len(frame.rows) == len(groups.levels) > MAX_IDENTIFIERS:
        raise RegressError(
            f"{label} has a different value in each of the {len(frame.rows):,} rows, like an ID. "
            f"As a factor it would explain everything; the limit for that is {MAX_IDENTIFIERS} "
            "rows. Leave the term out"
        )
    return groups


def _like(fitted: Variable, scope: Scope, node: Node) -> Variable:
    """A variable of the new data, of the same kind as in the fit."""
    if isinstance(fitted, Vector):
        return Vector(scope.numeric(_variable(scope, node), node))  # type: ignore[arg-type]
    if isinstance(fitted, dict):
        return _variable(scope, node)
    value: Any = scope.table[node.value] if node.kind == "name" else _variable(scope, node)
    groups = factor(value).without_unused()
    if unseen := set(groups.levels) - set(fitted.levels):
        row, level = next((row, x) for row, x in enumerate(groups) if x in unseen)
        raise RegressError(
            f"{deparse(node)} is {level!r} in {scope.row_name(row)} of the new data, "
            f"but the model knows only the levels {listed(fitted.levels)}"
        )
    return groups.with_levels(fitted.levels)


def given_weights(weights: Any) -> Node | Vector | None:
    """A user's weights: an expression in the columns, or a number for each row."""
    if isinstance(weights, str):
        return parse_expression(weights)
    return None if weights is None else as_numbers(weights, "weights")


def given_subset(subset: Any, table: Table) -> Subset:
    """A user's subset: a condition on the columns, a boolean for each row, or rows to take."""
    if subset is None or isinstance(subset, str):
        return None if subset is None else parse_expression(subset)
    if not isinstance(subset, slice):
        subset = converted(snapshot(subset, "the subset"))
    try:
        rows = positions(subset, table.labels, len(table), "row")
    except IndexError as error:
        raise RegressError(f"in the subset, {error}") from None
    return subset if isinstance(subset, Vector) and subset.logical else rows
