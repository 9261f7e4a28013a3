"""The functions that a formula may call. There are no others, and no way to reach any other."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from regress.algebra.vector import Vector
from regress.data.factor import Factor, factor, label
from regress.errors import RegressError, listed
from regress.formula import recoding
from regress.formula.arguments import FALSE, ONE, TRUE, matched, present, several, single, switches
from regress.formula.bases import Polynomial, orthonormal
from regress.formula.deparse import deparse, quoted
from regress.formula.gaps import gaps_of
from regress.formula.syntax import Node
from regress.formula.values import Basis, Value, Values, elementwise
from regress.mathematics.moments import mean, variance
from regress.mathematics.quantiles import sorted_quantile
from regress.numbers.deviations import exactly
from regress.numbers.shortening import kept_bits, root

MAX_DEGREE = 25
"""The highest degree of poly(). Its exact coefficients lengthen as the square of the degree."""
MAX_POLY_BITS = 100_000
"""The same limit for data that span hundreds of orders of magnitude."""
CURVE_BITS = 300
"""Up to this, measured alike, the columns are short, and quicker written out than as curves."""


def call(scope: Values, node: Node) -> Value:
    """The value of a call."""
    if node.value == "c":
        return tuple(x for part in node.parts for x in several(scope, part))
    if node.value == "cbind":
        return _cbind(scope, node)
    if node.value not in FUNCTIONS:
        known = ", ".join(sorted([*FUNCTIONS, "c", "cbind"], key=str.lower))
        text = deparse(node).replace(" ", "")
        meant = [name for name in scope.table.names if name.replace(" ", "") == text]
        hint = (
            f"the column's name needs backticks: {quoted(meant[0])}" if meant else f"it has {known}"
        )
        raise RegressError(f"a formula has no function {node.value}(); {hint}")
    function, parameters = FUNCTIONS[node.value]
    dots, named = matched(node, parameters.split())
    return function(scope, node, *dots, **named)


def _cbind(scope: Values, call: Node) -> Value:
    """Several columns as one term. Each is known by its name, or else by its place."""
    columns: Basis = {}
    for j, (name, part) in enumerate(zip(call.labels, call.parts), start=1):
        columns[name or (part.value if part.kind == "name" else str(j))] = scope.column(part)
    if len(columns) < max(2, len(call.parts)):
        raise RegressError(f"{deparse(call)} needs two or more columns, with different names")
    return columns


def _identity(scope: Values, call: Node, x: Node) -> Value:
    return scope.value(x)


def _offset(scope: Values, call: Node, x: Node) -> Value:
    return +scope.column(x)


def _as_date(scope: Values, call: Node, x: Node, format: Node | None = None) -> Value:
    from regress.formula.dates import as_date

    return as_date(scope, call, scope.as_written(x), format and single(scope, format))


def _is_na(scope: Values, call: Node, x: Node) -> Value:
    value = scope.as_written(x)
    gaps = gaps_of(value if isinstance(value, Factor) else scope.column(x))
    return Vector([math.isnan(gaps.get(row, 0.0)) for row in range(len(scope.table))])


def _abs(scope: Values, call: Node, x: Node) -> Value:
    return elementwise(abs, scope.numbers(x))


def _elementary(name: str, scope: Values, call: Node, x: Node) -> Value:
    from regress.algebra.functions import ELEMENTWISE

    return elementwise(ELEMENTWISE[name], scope.numbers(x))


def _log(scope: Values, call: Node, x: Node, base: Node | None = None) -> Value:
    from regress.algebra.functions import log_to

    if base is None:
        return _elementary("log", scope, call, x)
    return elementwise(log_to(single(scope, base)), scope.numbers(x))


def _mean(scope: Values, call: Node, x: Node, na_rm: Node = TRUE) -> Value:
    return scope.learn(call, lambda: exactly(mean, present(scope, call, x, 1, na_rm)))


def _sd(scope: Values, call: Node, x: Node, na_rm: Node = TRUE) -> Value:
    return scope.learn(
        call, lambda: root(exactly(variance, present(scope, call, x, 2, na_rm), power=2))
    )


def _poly(scope: Values, call: Node, x: Node, degree: Node = ONE, raw: Node = FALSE) -> Value:
    vector, (k, is_raw) = scope.column(x), switches(scope, degree, raw)
    if k not in range(1, MAX_DEGREE + 1):
        raise RegressError(
            f"in {deparse(call)}, the degree must be a whole number "
            f"from 1 to the limit of {MAX_DEGREE}"
        )

    def from_data() -> tuple[Fraction, list[Polynomial]]:
        values = present(scope, call, x, 1)
        if len(distinct := set(values.integers)) <= k:
            raise RegressError(
                f"{deparse(call)} needs more than {k} distinct values, not {len(distinct)}"
            )
        if k**2 * values.bits() > MAX_POLY_BITS:
            raise RegressError(
                f"{deparse(call)} needs more than the limit of {MAX_POLY_BITS:,} bits"
            )
        middle = sorted_quantile(sorted(distinct), Fraction(1, 2)) * values.unit
        centred = values - middle  # its powers cancel less, and symmetry makes exact zeros
        return middle, orthonormal(centred, int(k), kept_bits(centred, int(k)))

    if is_raw:
        columns = [vector**j for j in range(1, int(k) + 1)]
    else:
        middle, bases = scope.learn(call, from_data)
        source = vector.column - middle
        kept = kept_bits(source, int(k))
        at = Polynomial.curve if k**2 * source.bits() > CURVE_BITS else Polynomial.at
        columns = [Vector.of_column(at(P, source, kept), vector.gaps) for P in bases]
    basis: Basis = {str(j): column for j, column in enumerate(columns, start=1)}
    return basis if k > 1 else columns[0]


def _spline(scope: Values, call: Node, x: Node, **options: Node) -> Value:
    from regress.formula.splines import spline

    given = {name: several(scope, node) for name, node in options.items()}
    return spline(scope, call, scope.column(x), partial(present, scope, call, x, 1), given)


def _groups(scope: Values, x: Node) -> Factor:
    value = scope.as_written(x)
    if not isinstance(value, Vector | Factor):
        raise RegressError(f"{deparse(x)} must be one column to be made a factor")
    return factor(value)


def _factor(
    scope: Values, call: Node, x: Node, levels: Node | None = None, labels: Node | None = None
) -> Value:
    groups = _groups(scope, x)
    if levels is None and labels is None:
        return groups
    known = _listed(scope, levels) if levels else scope.learn(call, lambda: groups.levels)
    try:
        groups = factor(groups, known)
    except RegressError as error:
        raise RegressError(f"in {deparse(call)}, {error}") from None
    names = _listed(scope, labels) if labels else groups.levels
    if len(names) != len(known):
        raise RegressError(f"{deparse(call)} needs a label for each of the levels {listed(known)}")
    return Factor.of_labels(groups.codes, dict(enumerate(names)))


def _listed(scope: Values, node: Node) -> tuple[str, ...]:
    return tuple(map(label, several(scope, node)))


def _relevel(scope: Values, call: Node, x: Node, ref: Node = ONE) -> Value:
    groups, first = _groups(scope, x), single(scope, ref)
    if scope.is_new:
        return groups  # the model puts its own levels back, in its own order
    if not isinstance(first, str):  # as in R, a number is a position
        if first not in range(1, len(groups.levels) + 1):
            raise RegressError(
                f"in {deparse(call)}, a number is a position from 1 to {len(groups.levels)}; "
                f'to name a level, quote it: ref = "{label(first)}"'
            )
        first = groups.levels[int(first) - 1]
    return groups.relevel(first)


FUNCTIONS: dict[str, tuple[Callable[..., Value], str]] = {
    "I": (_identity, "x"),
    "offset": (_offset, "x"),
    "as.numeric": (recoding.as_numeric, "x"),
    "as.Date": (_as_date, "x format"),
    "is.na": (_is_na, "x"),
    "abs": (_abs, "x"),
    "log": (_log, "x base"),
    **{
        name: (partial(_elementary, name), "x")
        for name in ("log2", "log10", "log1p", "exp", "sqrt", "sin", "cos")
    },
    "mean": (_mean, "x na.rm="),
    "sd": (_sd, "x na.rm"),
    "scale": (recoding.scale, "x center scale"),
    "poly": (_poly, "x degree raw="),
    "bs": (_spline, "x df knots degree intercept Boundary.knots"),
    "ns": (_spline, "x df knots intercept Boundary.knots"),
    "rank": (recoding.rank, "x na.last ties.method"),
    "ifelse": (recoding.ifelse, "test yes no"),
    "pmin": (partial(recoding.extreme, operator.le), "... na.rm="),
    "pmax": (partial(recoding.extreme, operator.ge), "... na.rm="),
    "cut": (recoding.cut, "x breaks labels include.lowest right dig.lab"),
    "factor": (_factor, "x levels labels"),
    "as.factor": (_factor, "x"),
    "relevel": (_relevel, "x ref"),
}
"""Each function, with R's names for its parameters."""
