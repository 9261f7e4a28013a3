"""Values that are not finite numbers. Only data and NA are missing; any other gap is an error."""

from __future__ import annotations

import math
from collections.abc import Mapping

from regress.algebra.vector import Vector
from regress.data.factor import MISSING, Factor
from regress.errors import RegressError
from regress.formula.deparse import deparse
from regress.formula.syntax import Node
from regress.formula.values import Basis, Values

Variable = Vector | Factor | Basis


def gaps_of(variable: Variable) -> Mapping[int, float]:
    """The rows where a variable is missing, undefined or infinite."""
    if isinstance(variable, Vector):
        return variable.gaps
    if isinstance(variable, dict):
        return {row: x for column in variable.values() for row, x in column.gaps.items()}
    codes = variable.codes if MISSING in variable.codes else ()
    return {row: math.nan for row, code in enumerate(codes) if code == MISSING}


def missing_rows(scope: Values, node: Node, variable: Variable) -> set[int]:
    """The gaps that come from missing data or from an NA in the formula, unlike that of log(-1)."""
    sources = _sources(scope, node).values() or [variable]
    absent = {row for s in sources for row, x in gaps_of(s).items() if math.isnan(x)}
    return (absent | scope.made_missing(node)) & gaps_of(variable).keys()


def check_finite(scope: Values, node: Node, x: Vector, infinite: bool = False) -> None:
    """Refuse a value that is undefined in any row, or infinite unless that is allowed."""
    gaps = {row for row, gap in x.gaps.items() if not (infinite and math.isinf(gap))}
    if gaps and (faults := gaps - missing_rows(scope, node, x)):
        raise not_finite(scope, deparse(node), node, min(faults), x.gaps[min(faults)])


def not_finite(scope: Values, label: str, node: Node, row: int, x: float) -> RegressError:
    """The error for the value x of a variable in a row."""
    is_cut = node[:2] == ("call", "cut")
    value = x if math.isinf(x) else "outside its breaks" if is_cut else "not a number"
    message = f"{label} is {value} in {scope.row_name(row)}"
    if node.kind != "name" and (sources := _sources(scope, node)):
        message += ", where " + ", ".join(f"{name} = {v[row]!r}" for name, v in sources.items())
    remedy = "choose breaks that take in every row" if is_cut else "a model needs finite values"
    return RegressError(f"{message}; {remedy}")


def _sources(scope: Values, node: Node) -> dict[str, Vector | Factor]:
    return {name: scope.table[name] for name in node.names() if scope.table.find(name)}
