"""`cut`, `ifelse`, `scale` and the like in a formula.

The public functions do the work. What they find in the fitted data, such as breaks and means, is
kept, so that a new row is coded as it would have been in the fit.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from regress.algebra.vector import Vector
from regress.data import ordering, recoding
from regress.data.dates import Dates
from regress.data.factor import MISSING, Factor, factor
from regress.data.intervals import intervals_for
from regress.data.spelling import is_number
from regress.errors import RegressError
from regress.formula.arguments import FALSE, TRUE, present, several, single, switches
from regress.formula.deparse import deparse
from regress.formula.gaps import check_finite
from regress.formula.syntax import Node
from regress.formula.values import Value, Values
from regress.mathematics.ranks import rank_among

T = TypeVar("T")

KEEP, AVERAGE = Node("text", "keep"), Node("text", "average")
MAKE_FACTORS = ("factor", "as.factor", "relevel", "cut")
"""Anything else could be text in R, of which as.numeric reads the digits."""


def _within(call: Node, function: Callable[..., T], *values: Any, **options: Any) -> T:
    """The function's result, or its error with the name of the call."""
    try:
        return function(*values, **options)
    except RegressError as error:
        if deparse(call) in str(error):
            raise
        raise RegressError(f"in {deparse(call)}, {error}") from None


def scale(scope: Values, call: Node, x: Node, center: Node = TRUE, scale: Node = TRUE) -> Value:
    """With the fitted mean and standard deviation."""
    data, settings = partial(present, scope, call, x), switches(scope, center, scale)
    find = partial(_within, call, recoding.centre_and_spread, data, *settings, deparse(x))
    return recoding.rescaled(scope.column(x), *scope.learn(call, find))


def cut(
    scope: Values, call: Node, x: Node, breaks: Node, labels: Node | None = None, **options: Node
) -> Value:
    """With the fitted breaks."""
    data = partial(present, scope, call, x, 1)
    ends = scope.learn(call, lambda: _within(call, intervals_for, several(scope, breaks), data))
    names: Any = labels and (False if labels.value in ("FALSE", "F") else several(scope, labels))
    given = {name: single(scope, node) for name, node in options.items()}
    return _within(call, recoding.binned, scope.column(x), ends, names, **given)


def ifelse(scope: Values, call: Node, test: Node, yes: Node, no: Node) -> Value:
    """Dates count as their days. A row in which NA is chosen is missing, as if the data were."""

    def value(node: Node) -> Value:
        if node.kind != "missing":
            return x.days if isinstance(x := scope.value(node), Dates) else x
        if node.value in scope.table.names and not scope.is_new:
            raise RegressError(
                f"{node.value} could be the column or a missing value; "
                f"write `{node.value}` or NA_real_"
            )
        return math.nan

    sides = list(map(value, (yes, no)))
    for node, side in zip((yes, no), sides):
        if isinstance(side, dict | tuple):
            scope.numeric(side, node)  # which refuses it
    if test.kind == "missing":
        raise RegressError(f"the test of {deparse(call)} is missing in every row")
    truths = (condition := scope.column(test)).floats
    undecided, if_yes, if_no = map(scope.made_missing, (test, yes, no))
    chosen = {row for row in if_yes if truths[row]} | {row for row in if_no if not truths[row]}
    scope.chosen_missing[call] = chosen | (undecided & condition.gaps.keys())
    return _within(call, recoding.ifelse, condition, *sides)


def extreme(
    beats: Callable[[Vector, Vector], Vector],
    scope: Values,
    call: Node,
    *parts: Node,
    na_rm: Node = FALSE,
) -> Value:
    """pmin and pmax: the least or the greatest in each row."""
    best, *others = columns = list(map(scope.column, parts))
    if skipping := switches(scope, na_rm)[0]:
        for node, column in zip(parts, columns):
            check_finite(scope, node, column, infinite=True)  # log(-1) is not to be skipped
    for other in others:
        keep = beats(best, other)
        if skipping:
            keep = Vector([t == 1 or y != y for t, y in zip(keep.floats, other.floats)])
        best = recoding.ifelse(keep, best, other)
    return +best


def rank(
    scope: Values, call: Node, x: Node, na_last: Node = KEEP, ties_method: Node = AVERAGE
) -> Value:
    """A new row gets its place among the fitted values. A missing value gets no rank."""
    column, options = scope.column(x), [single(scope, node) for node in (na_last, ties_method)]
    check_finite(scope, x, column, infinite=True)
    keys = ordering.keys_of(column)
    fitted = scope.learn(call, lambda: sorted(key for key in keys if key == key))
    if not scope.is_new:
        return _within(call, ordering.rank, column, *options)
    if options != [KEEP.value, AVERAGE.value]:
        raise RegressError(
            f"{deparse(call)} has no meaning for new rows. Plain rank({deparse(x)}) gives each its "
            "place among the fitted values"
        )
    return Vector.of_floats([rank_among(key, fitted) if key == key else key for key in keys])


def as_numeric(scope: Values, call: Node, x: Node) -> Value:
    """Numbers, the days of dates, or as in R the position of each level, among the fitted ones."""
    value = scope.value(x)
    levels = scope.learn(call, lambda: value.levels if type(value) is Factor else None)
    if levels is None or not isinstance(value, Vector | Factor):
        return +scope.column(x)
    if not (x.kind == "call" and x.value in MAKE_FACTORS) and (
        number := next(filter(is_number, levels), None)
    ):
        raise RegressError(
            f"{deparse(call)} could mean the numbers that are written, such as {number!r}, or the "
            f"positions of the levels. For those, write as.numeric(factor({deparse(x)}))"
        )
    codes = _within(call, factor, value, levels).codes
    return Vector.of_floats([math.nan if code == MISSING else code + 1.0 for code in codes])
