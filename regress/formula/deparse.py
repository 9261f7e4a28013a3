"""From a tree back to text, spaced and wrapped as R writes it. This is what names the columns."""

import math
import re
from functools import lru_cache

from regress.formula.syntax import Formula, Node
from regress.printing.numbers import format_number

WIDTH = 60
"""R starts a new line at its first chance after this many characters."""

_TIGHT = ("/", "^", ":", "%%", "%/%")
_UNBROKEN = (*_TIGHT, "~")
_RESERVED = "if else repeat while function for in next break NULL NaN NA"
_PLAIN_NAME = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")


def deparse(node: Node) -> str:
    """A tree as one line.

    >>> from regress.formula.syntax import parse_expression
    >>> deparse(parse_expression("I( a*100000+`b c`/.50 )"))
    'I(a * 1e+05 + `b c`/0.5)'
    """
    return quoted(node.value) if node.kind == "name" else _Writer(math.inf).written(node)


@lru_cache(maxsize=128)  # a simulation prints one call many times
def wrapped(node: Node) -> str:
    """A tree in lines of R's width."""
    return _Writer(WIDTH).written(node)


def as_node(formula: Formula) -> Node:
    """A whole formula as one tree, to be written out."""
    if formula.left is None:
        return Node("unary", "~", (formula.right,))
    return Node("chain", "", (formula.left, formula.right), ("~",))


def quoted(name: str) -> str:
    """A name, in backticks if R's grammar needs them."""
    plain = _PLAIN_NAME.fullmatch(name) and name not in _RESERVED.split()
    return name if plain else _enclosed(name, "`")


def _enclosed(text: str, quote: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", quote: "\\" + quote, "\n": "\\n", "\t": "\\t"})
    return quote + text.translate(escapes) + quote


class _Writer:
    def __init__(self, width: float) -> None:
        self.width = width
        self.lines = [""]

    def written(self, node: Node) -> str:
        self.write(node, indent=0)
        return "\n".join(self.lines)

    def write(self, node: Node, indent: int) -> None:
        if node.kind == "chain":
            self.write(node.parts[0], indent)
            for operator, operand in zip(node.labels, node.parts[1:]):
                self.lines[-1] += operator if operator in _TIGHT else f" {operator} "
                broke = operator not in _UNBROKEN and self.wrap(indent + 1)
                self.write(operand, indent + broke)
        elif node.kind == "call":
            self.lines[-1] += quoted(node.value) + "("
            broke = False
            for i, (keyword, argument) in enumerate(zip(node.labels, node.parts)):
                if i:
                    self.lines[-1] += ", "
                    broke |= self.wrap(indent + 1)
                self.lines[-1] += keyword and f"{keyword} = "
                self.write(argument, indent + broke)
            self.lines[-1] += ")"
        elif node.parts:
            self.lines[-1] += node.value or "("
            self.write(node.parts[0], indent)
            self.lines[-1] += "" if node.value else ")"
        elif node.kind == "missing":
            self.lines[-1] += node.value.partition("_")[0]  # R names a column of NA_real_ by NA
        elif node.kind == "number":
            self.lines[-1] += format_number(float(node.value), 15)
        else:
            self.lines[-1] += (
                quoted(node.value) if node.kind == "name" else _enclosed(node.value, '"')
            )

    def wrap(self, indent: int) -> bool:
        """Start a new line if this one is full. The first four indents are twice as wide."""
        full = len(self.lines[-1].encode(errors="replace")) > self.width  # R counts bytes
        if full:
            self.lines.append("  " * (indent + min(indent, 4)))
        return full
