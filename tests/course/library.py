"""The library's own functions, taking and giving floats, so that plain `pytest` can test them."""

import ast
from importlib import import_module

from regress.algebra.column import Column
from regress.exact import to_decimal, to_fraction
from regress.precision import precisely
from tests.course.expect import conformed
from tests.course.solutions import result_type
from tests.course.source import definition


def in_floats(exercise):
    """The real function behind an exercise, with its arguments made exact and its result plain."""
    function = getattr(import_module(exercise.module), exercise.function)
    kinds = {a.arg: ast.unparse(a.annotation) for a in definition(exercise).args.args}

    def call(*arguments):
        exact = list(map(_exact, arguments, kinds.values()))
        return conformed(
            _without_columns(precisely(lambda: function(*exact))), result_type(exercise)
        )

    return call


def _exact(value, kind):
    if kind == "int" or isinstance(value, str):
        return value
    if kind == "Column":
        return Column.of(value)
    if callable(value):
        return lambda m: _exact(value(m), "Decimal")
    if isinstance(value, list | tuple):
        return [_exact(item, "Column" if "Column" in kind else "Decimal") for item in value]
    return to_fraction(value) if kind == "Fraction" else to_decimal(value)


def _without_columns(result):
    if isinstance(result, Column):
        return result.floats()
    return list(map(_without_columns, result)) if isinstance(result, list) else result
