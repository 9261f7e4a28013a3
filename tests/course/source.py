"""An exercise's `def` line and its solution, both made from the library's source."""

import ast
import re
from copy import deepcopy
from functools import cache
from textwrap import indent

from tests.course.plain import HELPERS, Plain, plain_type, text
from tests.course.syllabus import EXERCISES, ROOT

WIDTH = 100
PREAMBLE = "from collections.abc import Callable\nfrom math import exp, log, pi, sqrt\n"
"""What every file of the workbook imports. A solution brings its own OTHER_IMPORTS."""
OTHER_IMPORTS = {"Fraction": "fractions", "mul": "operator", "repeat": "itertools"}


def path_of(exercise):
    return ROOT.joinpath(*exercise.module.split(".")).with_suffix(".py")


@cache
def _functions(path):
    tree = ast.parse(path.read_bytes())
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def definition(exercise):
    """The syntax tree of the library's function."""
    return _functions(path_of(exercise))[exercise.function]


def rewording(exercise, columns=()):
    """Rewords the library's code, and calls its functions by the names of their exercises."""
    names = {each.function: each.name for each in EXERCISES.values() if not each.trap}
    return Plain(names | {exercise.function: exercise.name}, columns)


@cache
def header(exercise):
    """The `def` line, in plain types."""
    node = definition(exercise)
    parameters = [f"{a.arg}: {plain_type(a.annotation)}" for a in node.args.args]
    for i, default in enumerate(reversed(node.args.defaults), start=1):
        parameters[-i] += f" = {ast.unparse(default)}"
    parts = f"def {exercise.name}(", ", ".join(parameters), f") -> {plain_type(node.returns)}:"
    return "".join(parts) if len("".join(parts)) <= WIDTH else "{}\n    {}\n{}".format(*parts)


@cache
def _body(exercise):
    node = deepcopy(definition(exercise))
    columns = [a.arg for a in node.args.args if ast.unparse(a.annotation) == "Column"]
    lines = [f"{x} = [Fraction(str(value)) for value in {x}]" for x in columns if exercise.exact]
    plain = rewording(exercise, columns)
    steps = [text(plain.visit(step)).strip() for step in node.body[1:]]
    helpers = [helper for name, helper in HELPERS.items() if f"{name}(" in "".join(steps)]
    body = "\n".join([*helpers, *lines, *steps])
    if exercise.exact:
        body = re.sub(r"(?m)^return (.*)", r"return float(\1)", body)
    return body


@cache
def names_in(exercise):
    """The names that the solution uses, but for its own variables."""
    nodes = [node for node in ast.walk(ast.parse(_body(exercise))) if isinstance(node, ast.Name)]
    own = {node.id for node in nodes if isinstance(node.ctx, ast.Store)}
    return {node.id for node in nodes} - own - {a.arg for a in definition(exercise).args.args}


@cache
def solution(exercise):
    """The library's function in plain floats, ready to be pasted into the workbook."""
    needed = sorted(names_in(exercise) & OTHER_IMPORTS.keys())
    imports = "".join(f"from {OTHER_IMPORTS[name]} import {name}\n" for name in needed)
    body = imports + "\n" * bool(needed) + _body(exercise)
    return f"{header(exercise)}\n{indent(body, '    ')}\n"


def mistaken(exercise, mistake):
    """The source of a wrong answer."""
    if isinstance(mistake.wrong, tuple):
        return solution(exercise).replace(*mistake.wrong)
    right = indent(solution(exercise).replace(f"def {exercise.name}(", "def right("), "    ")
    return f"{header(exercise)}\n{right}\n    return {mistake.wrong}\n"
