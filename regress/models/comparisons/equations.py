"""Equations in the names of coefficients, such as "factor(cyl)6 = 2 * wt", as rows of L.

Such a name may hold any character. So the names are found first, the longest first, and what is
left between them is plain arithmetic for the parser of formulas.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from regress.errors import RegressError, unknown
from regress.formula.syntax import Node, parse_expression
from regress.numbers.column import Column
from regress.numbers.exact import to_number

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
WORD = r"[^\s=()*/+-][^\s=*/+-]*"
"""What the user may have meant for a name, where none is known."""
NOTHING = "(?!)"
"""A pattern that never matches, for a model with no coefficients."""


Equation = tuple[dict[int, Fraction], Fraction]
"""A row of L without its zeros, and the number that it must come to."""


def equation(text: str, names: tuple[str, ...]) -> Equation:
    """The multiples of the coefficients, by their places, and what they must add up to.

    >>> equation("(a:b + I(x^2)) / 2 = 3", ("ga-b", "a:b", "I(x^2)"))
    ({1: Fraction(1, 2), 2: Fraction(1, 2)}, Fraction(3, 1))
    """
    plain = _plain(text, names)
    left, equals, right = plain.partition("=")
    used = sorted(set(map(int, re.findall(r"b(\d+) ", plain))))
    try:
        a, b = (_linear(parse_expression(x), used) for x in (left, right if equals else "0"))
    except (RegressError, ArithmeticError):
        raise RegressError(
            f'{text!r:.200} is not a linear equation in the coefficients, such as "a = 2 * b + 1"'
        ) from None
    form = a - b
    return {j: form[i] for i, j in enumerate(used) if form[i]}, -form[-1]


@lru_cache(maxsize=1)  # there may be hundreds of equations in hundreds of names
def _any_of(names: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or NOTHING


def _plain(text: str, names: tuple[str, ...]) -> str:
    """The text with b0, b1, … for the names. As in R, "2 x" is "2 * x" and "==" is "="."""

    def replaced(match: re.Match[str]) -> str:
        name, number, word = match.groups()
        if word:
            raise unknown("coefficient", word.rstrip(")") if "(" not in word else word, names)
        if name and (names.count(name) > 1 or re.fullmatch(NUMBER, name)):
            raise RegressError(
                f"{name} could mean two things here; give the hypothesis as a matrix"
            )
        return number or f" b{names.index(name)} "

    plain = re.sub(rf"({_any_of(names)})(?![\w.])|({NUMBER})|({WORD})", replaced, text)
    return re.sub(r"(?<![\w.])(" + NUMBER + r")\s+(?=b)", r"\1 * ", plain).replace("==", "=")


def _linear(node: Node, used: Sequence[int]) -> Column:
    """The multiples of the coefficients at these places, and then a constant."""
    if node.kind == "number":
        return Column.of([*[0] * len(used), to_number(Decimal(node.value))])
    if node.kind == "name":
        return Column([*(int(node.value == f"b{j}") for j in used), 0])
    if node.kind == "call":
        raise RegressError("a * is missing")
    form, *others = (_linear(part, used) for part in node.parts)
    for operator, other in zip(node.labels, others):
        if operator in ("+", "-"):
            form = form + other if operator == "+" else form - other
        elif operator == "*" and _is_constant(form):
            form = other * form[-1]
        elif operator in ("*", "/") and _is_constant(other):
            form = form * (other[-1] if operator == "*" else 1 / other[-1])
        else:
            raise RegressError("it is not linear")
    return -form if node.value == "-" else form


def _is_constant(form: Column) -> bool:
    return not any(form.integers[:-1])
