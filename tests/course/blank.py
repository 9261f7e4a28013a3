"""An exercise as the learner first meets it: the library's docstring, over an empty body."""

import ast
import re
from functools import cache
from textwrap import fill, indent

from tests.course import source
from tests.course.plain import text
from tests.course.solutions import solved

PLACEHOLDER = "...  # your code here"


def blank(exercise):
    body = f'"""{docstring(exercise)}\n"""\n{PLACEHOLDER}\n'
    return f"{source.header(exercise)}\n{indent(body, '    ')}"


@cache
def docstring(exercise):
    """The library's docstring, with its examples in plain Python."""
    prose, _, examples = ast.get_docstring(source.definition(exercise)).partition(">>> ")
    trap = fill(f"Harder. {exercise.trap}", source.WIDTH - 4) + "\n\n" if exercise.trap else ""
    return prose + trap + "\n".join(_examples(exercise, f">>> {examples}"))


def _examples(exercise, examples):
    """Each line of code, reworded, and what it shows when the solution runs it."""
    namespace = {exercise.name: solved(exercise)}
    for code, comment in re.findall(r"(?m)^>>> (.*?)(  # .*|)$", examples):
        tree = source.rewording(exercise).visit(ast.parse(code))
        yield f">>> {text(tree)}{comment}"
        if isinstance(tree.body[0], ast.Expr):
            yield repr(eval(text(tree), namespace))
        else:
            exec(text(tree), namespace)
