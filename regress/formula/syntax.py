"""From the text of a formula to a tree, by R's grammar. Nothing in the text is ever run.

The parser climbs precedence: read one operand, then keep taking operators for as long as they
bind at least as tightly as the one that is waiting.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from regress.errors import RegressError

MAX_DEPTH = 100
"""How deeply a formula may nest. Walking such a tree stays well inside Python's stack."""
MAX_LENGTH = 100_000
"""The most characters in a formula."""
SHOWN = 35
"""How many characters an error shows on each side of the place it points at."""

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
BINARY = {
    "|": 1,
    "&": 2,
    **dict.fromkeys(COMPARISONS, 4),
    **dict.fromkeys(("+", "-"), 5),
    **dict.fromkeys(("*", "/"), 6),
    **dict.fromkeys(("%in%", "%%", "%/%"), 7),
    ":": 8,
    "^": 10,
}
UNARY = {"!": 3, "+": 9, "-": 9}

_SLIPS = {
    "=": '"~" between the sides of a formula, and "==" in a condition',
    **dict.fromkeys(("and", "&&"), '"&" for "and"'),
    **dict.fromkeys(("or", "||"), '"|" for "or"'),
}

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? L? )
    | (?P<name>   [^\s\0-\-/:-@\[-^`{-\x7f]+ | `(?:[^`\\]|\\.)+` )
    | (?P<text>   "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
    | (?P<symbol> %in% | %/?% | \*\* | [<>=!]= | \S )
    | (?P<end>    \Z )
    )""",
    re.VERBOSE | re.DOTALL,
)

MISSING_WORDS = ("NA", "NA_real_", "NA_integer_", "NA_character_", "NaN")
"""R's words for no value, which `ifelse` can choose. In backticks, each is a name."""


class Node(NamedTuple):
    """A piece of a formula.

    kind      value            parts           labels
    number    its digits
    name      the name
    text      the text
    missing   NA, as spelt
    group                      (inside,)
    unary     the operator     (operand,)
    chain                      the operands    the operators between them
    call      the function     the arguments   their keywords, or ""

    A chain holds a whole run such as a + b - c, so a long sum is wide and not deep.
    """

    kind: str
    value: str = ""
    parts: tuple[Node, ...] = ()
    labels: tuple[str, ...] = ()

    def names(self) -> Iterator[str]:
        """The names that it mentions, other than those of functions."""
        if self.kind == "name":
            yield self.value
        for part in self.parts:
            yield from part.names()

    def depth(self) -> int:
        """How many levels it has."""
        return 1 + max(map(Node.depth, self.parts), default=0)


class Formula(NamedTuple):
    """The two sides of a ~."""

    left: Node | None
    right: Node


def parse_formula(text: str) -> Formula:
    """The tree of a formula.

    >>> parse_formula("y ~ a + b").right.labels
    ('+',)
    """
    if not isinstance(text, str):
        raise RegressError(f'a formula is text, such as "y ~ x", not {text!r:.80}')
    return _formula(text)


@lru_cache(maxsize=128)
def _formula(text: str) -> Formula:
    parser = _Parser(text)
    left = None if parser.at("~") else parser.expression()
    parser.expect("~", 'a formula has a "~", as in "y ~ x"')
    return Formula(left, parser.finish())


def parse_expression(text: str) -> Node:
    """The tree of an expression, such as "cyl > 4"."""
    return _Parser(text).finish()


class _Parser:
    def __init__(self, source: str) -> None:
        if len(source) > MAX_LENGTH:
            raise RegressError(f"the formula is longer than the limit of {MAX_LENGTH:,} characters")
        self.source = source
        self.tokens = [
            (kind := match.lastgroup or "", match[kind], match.start(kind))
            for match in _TOKEN.finditer(source.rstrip())
        ]
        self.tokens.append(self.tokens[-1])  # so that looking ahead from the end is safe
        self.next = 0

    def symbol(self, ahead: int = 0) -> str:
        kind, text, _ = self.tokens[self.next + ahead]
        return "" if kind != "symbol" else "^" if text == "**" else text

    def at(self, symbol: str) -> bool:
        return self.symbol() == symbol

    def take(self) -> str:
        self.next += 1
        return self.symbol(-1)

    def expect(self, symbol: str, complaint: str) -> None:
        if not self.at(symbol):
            raise self.unexpected(complaint)
        self.take()

    def finish(self) -> Node:
        node = self.expression()
        if self.tokens[self.next][0] != "end":
            raise self.unexpected("the formula should end here")
        return node

    def expression(self, weakest: int = 0, depth: int = 0) -> Node:
        """An operand, and the operators after it that bind at least as tightly as `weakest`."""
        if depth > MAX_DEPTH:
            raise self.too_deep()
        node = self.operand(depth)
        while (binding := BINARY.get(self.symbol(), -1)) >= weakest:
            operands, operators = [node], list[str]()
            while BINARY.get(self.symbol()) == binding:
                if operators and self.symbol() in COMPARISONS:
                    raise self.error("comparisons cannot be chained; join them with &")
                operators.append(self.take())
                leftwards = operators[-1] != "^"  # a^b^c is a^(b^c)
                operands.append(self.expression(binding + leftwards, depth + 1))
            node = Node("chain", "", tuple(operands), tuple(operators))
            if depth + node.depth() > MAX_DEPTH:
                raise self.too_deep()
        return node

    def operand(self, depth: int) -> Node:
        kind, text, _ = self.tokens[self.next]
        if self.symbol() in UNARY:
            return Node("unary", self.take(), (self.expression(UNARY[text], depth + 1),))
        if self.at("("):
            self.take()
            inside = self.expression(depth=depth + 1)
            self.expect(")", 'a ")" is missing')
            return Node("group", "", (inside,))
        if kind in ("symbol", "end"):
            raise self.unexpected("a name or a number should come here")
        self.take()
        if text[0] in "`'\"":
            text = re.sub(r"\\(.)", lambda m: {"n": "\n", "t": "\t"}.get(m[1], m[1]), text[1:-1])
        if kind == "name" and self.at("("):
            return self.call(text, depth)
        return Node(kind, text.rstrip("L") if kind == "number" else text)

    def call(self, function: str, depth: int) -> Node:
        self.take()
        arguments, keywords = list[Node](), []
        while not self.at(")"):
            if arguments:
                self.expect(",", 'a ")" or a "," is missing')
            kind, text, _ = self.tokens[self.next]
            named = kind == "name" and self.symbol(ahead=1) == "="
            keywords.append(text if named else "")
            self.next += 2 * named
            text, part = self.tokens[self.next][1], self.expression(depth=depth + 1)
            is_missing = function == "ifelse" and text in MISSING_WORDS and part.kind == "name"
            arguments.append(Node("missing", text) if is_missing else part)
        self.take()
        return Node("call", function, tuple(arguments), tuple(keywords))

    def too_deep(self) -> RegressError:
        return self.error(f"it nests more deeply than the limit of {MAX_DEPTH} levels")

    def unexpected(self, complaint: str) -> RegressError:
        kind, text, _ = self.tokens[self.next]
        before = self.tokens[self.next - 1][1] if self.next else ""
        if meant := _SLIPS.get(text) or _SLIPS.get(before + text):
            complaint = f"R writes {meant}"
        elif kind in ("name", "number") and self.tokens[self.next - 1][0] in ("name", "number"):
            complaint = "an operator is missing, or a name needs backticks, as in `dose mg`"
        elif kind == "symbol" and text in "`'\"":
            complaint = f"this {text} is never closed, or encloses nothing"
        elif kind == "symbol" and text not in (*BINARY, *"()~,!", "**"):
            complaint = f"{text!r} has no meaning here; a name with it needs `backticks`"
        return self.error(complaint)

    def error(self, complaint: str) -> RegressError:
        place = self.tokens[self.next][2]
        line = "".join(c if c.isprintable() else " " for c in self.source)
        before = ("..." if place > SHOWN else "") + line[max(0, place - SHOWN) : place]
        after = line[place : place + SHOWN] + ("..." if len(line) > place + SHOWN else "")
        return RegressError(
            f"cannot read the formula at character {place + 1}: {complaint}\n"
            f"    {before}{after}\n    {' ' * len(before)}^"
        )
