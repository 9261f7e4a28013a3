"""From terms to the columns of the model matrix X.

A number gives one column. A factor gives an indicator for each level: 1 on the rows at that level
and 0 elsewhere. A term gives every product of one column from each of its variables.

A factor's indicators add up to 1, which the model usually has already. So the first is left out,
and the others measure differences from that level. These are *treatment contrasts*.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from regress.algebra.blocks import Masked
from regress.algebra.column import Column
from regress.data.factor import Factor
from regress.errors import RegressError
from regress.formula.frame import Frame
from regress.formula.gaps import Variable
from regress.formula.terms import MAX_COLUMNS, Term, Terms

INTERCEPT = "(Intercept)"

Choices = frozenset[tuple[str, str]]
"""Which level or power a column takes of each variable. This identifies it, in any order."""


class DesignColumn(NamedTuple):
    """One column of X."""

    name: str
    term: Term
    """Empty for the intercept."""
    choices: Choices
    values: Masked


class _Choice(NamedTuple):
    """One of the columns of one variable."""

    label: str
    suffix: str
    part: Column | int
    """The numbers, or the code of a level."""


def design_columns(terms: Terms, frame: Frame) -> list[DesignColumn]:
    """The columns of X, with R's names and in R's order."""
    choices = _choices(terms, frame)
    _check_size(terms, choices)
    ones = Column([1] * len(frame.rows))
    columns = [DesignColumn(INTERCEPT, Term(), frozenset(), Masked(ones))] * terms.intercept
    for term, options in zip(terms.terms, choices):
        columns += _products(term, options, frame, ones)
    return columns


def column_choices(terms: Terms, frame: Frame) -> list[Choices]:
    """Which columns X would have, without working them out."""
    chosen = (each for options in _choices(terms, frame) for each in product(*options))
    return [Choices()] * terms.intercept + [Choices(c[:2] for c in each) for each in chosen]


def _choices(terms: Terms, frame: Frame) -> list[list[list[_Choice]]]:
    """For each term and each of its variables, the columns to choose from.

    A factor loses its first level when the model has the term's *margin*: the term without that
    factor. For a main effect the margin is the intercept; without one, the first factor stands in.
    """
    choices = []
    has_ones = terms.intercept
    for i, term in enumerate(terms.terms):
        options = []
        for label in terms.ordered(term):
            variable, contrasts = frame.variables[label], False
            if isinstance(variable, Factor):
                margin = term - {label}
                has_margin = not margin or any(margin <= earlier for earlier in terms.terms[:i])
                contrasts, has_ones = has_margin and has_ones, True
            options.append(_columns_of(label, variable)[contrasts:])
        choices.append(options)
    return choices


def _columns_of(label: str, variable: Variable) -> list[_Choice]:
    if isinstance(variable, Factor):
        return [_Choice(label, level, code) for code, level in enumerate(variable.levels)]
    basis = variable if isinstance(variable, dict) else {"": variable}
    return [_Choice(label, suffix, vector.column) for suffix, vector in basis.items()]


def _check_size(terms: Terms, choices: Sequence[Sequence[Sequence[_Choice]]]) -> None:
    sizes = [math.prod(map(len, options)) for options in choices]
    if (total := terms.intercept + sum(sizes)) > MAX_COLUMNS:
        widest = terms.label(terms.terms[sizes.index(max(sizes))])
        raise RegressError(
            f"the model would have {total:,} columns, past the limit of {MAX_COLUMNS:,}; "
            f"the term {widest} alone has {max(sizes):,}"
        )


def _products(
    term: Term, options: Sequence[Sequence[_Choice]], frame: Frame, ones: Column
) -> Iterator[DesignColumn]:
    """The columns of one term. The choice from the first variable changes fastest."""
    factors = [v for first, *_ in options if isinstance(v := frame.variables[first.label], Factor)]
    cells = _cells([(groups.codes, len(groups.levels)) for groups in factors])
    numbers: dict[tuple[Column, ...], Column] = {(): ones}
    for backwards in product(*reversed(options)):
        chosen = backwards[::-1]
        parts = tuple(c.part for c in chosen if isinstance(c.part, Column))
        if parts not in numbers:
            numbers[parts] = math.prod(parts[1:], start=parts[0])
        codes = [c.part for c in chosen if isinstance(c.part, int)]
        cell = _cells([([code], len(groups.levels)) for code, groups in zip(codes, factors)])
        yield DesignColumn(
            ":".join(c.label + c.suffix for c in chosen),
            term,
            frozenset(c[:2] for c in chosen),
            Masked(numbers[parts], cells, cell[0] if cell else 0),
        )


def _cells(factors: Sequence[tuple[Sequence[int], int]]) -> Sequence[int] | None:
    """One number for each row's combination of levels, with each factor's code as a digit."""
    cells = None
    for codes, size in factors:
        cells = codes if cells is None else [cell * size + code for cell, code in zip(cells, codes)]
    return cells
