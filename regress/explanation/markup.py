"""An explanation for a notebook: HTML, with its formulas in MathML. A user's names stay text."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from regress.explanation.mathml import mathml
from regress.explanation.steps import GAP, PREAMBLE, Array, Line, Step
from regress.printing.html import NOT_MATHEMATICS
from regress.printing.text import harmless

# Notebooks stripe and align tables in their own way, so the layout uses grids with inline styles.
INSET = "margin:0.6em 0 0.6em 2em;overflow-x:auto;overflow-y:hidden;padding:0.2em 0"
LINES = f"{INSET};display:grid;gap:0.4em 0;grid-template-columns:auto 1fr;align-items:baseline"
LABEL = "opacity:0.7;font-size:0.9em;white-space:pre"
CELL = "padding:0.1em 0.6em;text-align:right;white-space:pre"
BRACKETS = "position:absolute;grid-area:2/2;inset:0;border-inline:1.5px solid;border-radius:0.6em"
FORMULA = "font-size:1.1em;line-height:1.8"


def explanation_html(title: str, steps: Sequence[Step]) -> str:
    """The steps, numbered."""
    parts = [f"<h3>{_text(title)}</h3><p>{PREAMBLE}</p>"]
    for count, step in enumerate(steps, start=1):
        functions = ", ".join(f"<code>{name}</code>" for name in step.functions)
        parts += [
            f"<h4>{count}. {_text(step.title)}</h4>",
            _lines([Line(formula) for formula in step.formulas]),
            f"<p>{_text(step.meaning)}</p>",
            *map(_array, step.arrays),
            _lines(step.lines),
            *(f"<p>{_text(note)}</p>" for note in step.notes),
            f'<p style="font-size:0.9em">Read: {functions}</p>',
        ]
    return f'<div class="{NOT_MATHEMATICS}" style="max-width:60em">{"".join(parts)}</div>'


def _text(text: str) -> str:
    return escape(harmless(text))


def _div(style: str, content: str) -> str:
    return f'<div style="{style}">{content}</div>'


def _lines(lines: Sequence[Line]) -> str:
    label_style = LABEL + ";padding-right:1.5em" * any(line.label for line in lines)
    cells = [
        _div(label_style, _text(line.label)) + _div(FORMULA, mathml(line.formula)) for line in lines
    ]
    return _div(LINES, "".join(cells)) if lines else ""


def _array(array: Array) -> str:
    """A table without a symbol has our own symbols for the names of its columns."""
    width, heading = len(array.col_names), _text if array.symbol else mathml
    style = f"{CELL};{LABEL}" if array.symbol else f"{CELL};font-size:1.1em"
    cells = [_div(CELL, ""), *(_div(style, heading(name or GAP)) for name in array.col_names)]
    for name, row in zip(array.row_names, array.rows):
        cells.append(_div(f"{CELL};{LABEL}", "⋮" if name is None else _text(name)))
        cells += [_div(CELL, "⋮" if name is None else x) for x in row]
    cells += [_div(BRACKETS, "")] if array.symbol else []
    layout = f"display:grid;grid-template-columns:repeat({width + 1},auto);align-items:baseline"
    grid = _div(f"{layout};position:relative", "".join(cells))
    symbol = _div("font-size:1.1em;flex:none", mathml(f"{array.symbol} =")) if array.symbol else ""
    return _div(f"{INSET};display:flex;align-items:center;gap:0.5em", symbol + grid)
