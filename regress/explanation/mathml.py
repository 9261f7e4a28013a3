"""A formula, written as in the docstrings, typeset as MathML. Browsers draw that unaided.

A slash makes a fraction of the one item on each side of it, and √ takes one item. An item is a
name, a number or a pair of brackets, with any subscript and power. SE(β) is one item too.

Inside a root or another fraction, a slash stays a slash: without a font for mathematics, a browser
cannot stretch a root over two storeys.
"""

from __future__ import annotations

import re
from collections import deque
from html import escape
from typing import NamedTuple
from unicodedata import normalize

SUBSCRIPT = "[₀-₉ᵢⱼₖ﹐]+"
TOKEN = rf"−?[0-9][0-9.]*(?:e[-+][0-9]+)?|p value|[A-Za-z]+\u0304?\(?|{SUBSCRIPT}|⁻¹|\S"
POWERS = {"²": "<mn>2</mn>", "⁻¹": "<mn>−1</mn>", "ᵀ": '<mi mathvariant="normal">T</mi>'}
ACCENTED = ("x̄", "ȳ", "z̄", "ŷ")
SUBSCRIPTED = ("Sxx", "Sxy", "Syy", "sx", "sy")
WORDS = ("adjusted", "almost")
BREAKS = ('<mo form="infix">=</mo>', '<mo form="infix">+</mo>')


class _Item(NamedTuple):
    stacked: str
    flat: str
    """With slashes in place of fractions."""
    bare: str
    """Flat, and without the brackets that a fraction or a root makes needless."""


def mathml(formula: str) -> str:
    """The formula as `math` elements. Each = and + starts a new one, so that a long sum can wrap.

    >>> mathml("(a) / 2")
    '<math displaystyle="true"><mfrac><mrow><mi>a</mi></mrow><mn>2</mn></mfrac></math>'
    """
    pieces = [""]
    for item in _sequence(deque(re.findall(TOKEN, formula))):
        pieces += [""] * (item.stacked in BREAKS)
        pieces[-1] += item.stacked
    return "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)


def _sequence(tokens: deque[str]) -> list[_Item]:
    """Items up to a closing bracket or the end."""
    items = []
    while tokens and tokens[0] != ")":
        item = _scripted(tokens)
        if tokens and tokens[0] == "/":
            slash, below = _atom(tokens.popleft()), _scripted(tokens)
            flat = f"<mrow>{item.flat}{slash}{below.flat}</mrow>"
            item = _Item(f"<mfrac>{item.bare}{below.bare}</mfrac>", flat, flat)
        items.append(item)
    return items


def _scripted(tokens: deque[str]) -> _Item:
    """The next item, with its subscript and its power."""
    item = _base(tokens)
    if tokens and re.fullmatch(SUBSCRIPT, tokens[0]):
        subscript = "".join(map(_atom, re.findall("[0-9]+|.", normalize("NFKC", tokens.popleft()))))
        item = _plain(f"<msub>{item.flat}<mrow>{subscript}</mrow></msub>")
    if tokens and tokens[0] in POWERS:
        item = _plain(f"<msup>{item.flat}{POWERS[tokens.popleft()]}</msup>")
    return item


def _base(tokens: deque[str]) -> _Item:
    token = tokens.popleft()
    if token == "√":
        return _plain(f"<msqrt>{_scripted(tokens).bare}</msqrt>")
    if not token.endswith("("):
        return _plain(_atom(token))
    name, inside = token[:-1], "".join(item.flat for item in _sequence(tokens))
    whole = f"<mrow>{name and _atom(name)}{_atom('(')}{inside}{_atom(tokens.popleft())}</mrow>"
    return _Item(whole, whole, whole if name else f"<mrow>{inside}</mrow>")


def _plain(markup: str) -> _Item:
    return _Item(markup, markup, markup)


def _atom(token: str) -> str:
    if token in ACCENTED:
        return f'<mi style="font-style:italic">{token}</mi>'
    if token in SUBSCRIPTED:
        return f"<msub><mi>{token[0]}</mi><mi>{token[1:]}</mi></msub>"
    if token in WORDS:
        return f'<mrow><mi>{token}</mi><mspace width="0.3em"></mspace></mrow>'
    if token[-1].isdigit():
        mantissa, _, power = token.partition("e")
        if not power:
            return f"<mn>{token}</mn>"
        ten = f"<msup><mn>10</mn><mn>{str(int(power)).replace('-', '−')}</mn></msup>"
        return f'<mrow><mn>{mantissa}</mn><mo lspace="0" rspace="0">×</mo>{ten}</mrow>'
    if token == "Σ":
        return '<mo largeop="false">∑</mo>'
    if token[0].isalpha() or token in "∞…":
        return f"<mi>{token}</mi>"
    if token in "()|":
        return f'<mo stretchy="false" lspace="0" rspace="0">{token}</mo>'
    return f'<mo form="infix">{escape(token)}</mo>'
