"""The rows of L for marginal means: rows of X, averaged over a grid that is perfectly balanced.

The grid has every combination of the factors' levels, with each covariate at its mean. It can be
huge, but a column of X depends only on the few variables of its own term. So each term gets a
small grid of its own.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from regress.algebra.blocks import BlockMatrix, Masked, gather
from regress.algebra.vector import Vector, is_scalar
from regress.data.dates import Dates
from regress.data.factor import Factor, factor, label
from regress.data.table import Table
from regress.errors import RegressError, unknown
from regress.formula.deparse import deparse
from regress.formula.design import Design
from regress.formula.gaps import gaps_of
from regress.formula.syntax import parse_expression
from regress.formula.terms import Term
from regress.mathematics.moments import mean
from regress.models.linear_model import Model
from regress.numbers.column import Column
from regress.numbers.deviations import exactly

MAX_GRID = 20_000
"""The most means, and the most rows in the grid of a term. Each is multiplied out."""

Names = str | Sequence[str]
Sources = Mapping[str, Sequence[str]]
"""By each variable that helps to predict, the columns of the data that it is made of."""
Cell = Mapping[str, int]
"""A place on each of some axes."""


class Axis(NamedTuple):
    """The values that one column of the data takes in the grid."""

    values: Vector | Factor
    labels: Sequence[str]
    is_mean: bool = False


class Margins(NamedTuple):
    """Marginal means as Lβ + offset. The first factor changes fastest, and those of `by` last."""

    L: BlockMatrix
    offset: Column
    levels: list[str]
    """What each mean within a group is called."""
    groups: list[str]
    """What is put after that for each group of `by`."""
    scale: str
    """What says that they are on the scale of a link, if they are."""
    notes: list[str]


def margins(model: Model, term: Names, by: Names | None, at: Mapping[str, Any] | None) -> Margins:
    """The mean at each level of a term, within each level of `by`."""
    sources = _sources(model)
    axes = {name: _axis(model, name, sources) for name in dict.fromkeys(chain(*sources.values()))}
    if not isinstance(at, Mapping | None):
        raise RegressError(f'at gives values by column, as in {{"x": [1, 2]}}, not {at!r:.80}')
    for name, values in (at or {}).items():
        if (real := model.recipe.table.find(str(name))) not in axes:
            raise unknown("predictor", name, axes)
        axes[real] = _given_axis(real, values)
    inner, outer = _named(model, term, axes), [] if by is None else _named(model, by, axes)
    shown = [*inner, *outer]
    if len(set(shown)) < len(shown):
        raise RegressError(f"{max(shown, key=shown.count)} is named twice")
    *columns, offset = _averaged(model, axes, sources, shown)

    def labels(names: Sequence[str]) -> list[str]:
        cells = _cells(axes, names)
        return [":".join(axes[name].labels[cell[name]] for name in names) for cell in cells]

    L = BlockMatrix(list(map(Masked, columns)), len(offset))
    groups = [f" | {group}" for group in labels(outer)] if outer else [""]
    scale = f", on the {model.recipe.link} scale" * (model.recipe.link != "identity")
    return Margins(L, offset, labels(inner), groups, scale, _notes(axes, shown))


def _sources(model: Model) -> Sources:
    terms, find = model.terms, model.recipe.table.find
    return {
        variable: list(dict.fromkeys(filter(None, map(find, terms.variables[variable].names()))))
        for variable in (*terms.predictors(), *terms.offsets)
    }


def _axis(model: Model, name: str, sources: Sources) -> Axis:
    """A value from each group that a column makes. A covariate with just two values makes two."""
    values = model.recipe.table[name].take(model.frame.rows)
    own = (model.frame.variables[v] for v in sources if sources[v] == [name])
    factors = [groups for groups in own if isinstance(groups, Factor)]
    if len(factors) < sum(name in names for names in sources.values()):  # it has other uses
        numbers = values.days if isinstance(values, Dates) else values
        most = max([2, *(len(groups.levels) for groups in factors)])
        if isinstance(numbers, Vector) and len(set(numbers.column.integers)) > most:
            centre = Vector([math.nan if numbers.gaps else exactly(mean, numbers.column)])
            return Axis(centre, [f"{centre[0]:.7g}"], is_mean=True)
        factors.append(factor(values))
    row_of = {key: row for row, key in enumerate(zip(*(groups.codes for groups in factors)))}
    rows = [row_of[key] for key in sorted(row_of)]
    naming = max(factors, key=lambda groups: len(groups.levels))
    return Axis(values.take(rows), list(map(str, naming.take(rows))))


def _given_axis(name: str, given: Any) -> Axis:
    values = Table({name: [given] if is_scalar(given) else list(given)})[name]
    if not len(values) or gaps_of(values):
        raise RegressError(f"at gives no value for {name}, or one that is missing or infinite")
    if len(set(labels := list(map(label, values)))) < len(labels):
        raise RegressError(f"at gives {max(labels, key=labels.count)} twice for {name}")
    return Axis(values, labels)


def _named(model: Model, term: Names, axes: Mapping[str, Axis]) -> list[str]:
    """The columns of the data behind "g", "factor(g)", "g:h" or a list of such names."""
    if isinstance(term, list | tuple) and term:
        return [name for part in term for name in _named(model, part, axes)]
    if not isinstance(term, str):
        raise RegressError(f'expected the name of a factor, such as "g" or "g:h", not {term!r:.80}')
    names = [model.recipe.table.find(term) or ""]
    if names[0] not in axes:
        names = list(_sources(model).get(model.terms.find(term) or "", ()))
    if len(names) > 1:
        raise RegressError(f"{term} is made of several columns; fit it as a column of its own")
    if not names:
        if len(parts := _parts(term)) > 1:
            return _named(model, parts, axes)
        raise unknown("factor", term, axes)
    if axes[names[0]].is_mean:
        raise RegressError(
            f"{names[0]} is a covariate, and has no levels; fit factor({names[0]}), "
            f"or give values, as in at={{{names[0]!r}: [1, 2]}}"
        )
    return names


def _parts(term: str) -> list[str]:
    """The variables of "g:h", or of "g * h"."""
    try:
        node = parse_expression(term)
    except RegressError:
        return []
    is_term = node.kind == "chain" and set(node.labels) <= {":", "*", "+"}
    return list(map(deparse, node.parts)) if is_term else []


def _cells(axes: Mapping[str, Axis], names: Sequence[str]) -> list[Cell]:
    """Every combination of places on these axes."""
    sizes = [len(axes[name].labels) for name in reversed(names)]
    if math.prod(sizes) > MAX_GRID:
        raise RegressError(
            f"{', '.join(names)} have {math.prod(sizes):,} combinations, "
            f"past the limit of {MAX_GRID:,}"
        )
    return [dict(zip(reversed(names), cell)) for cell in product(*map(range, sizes))]


def _averaged(
    model: Model, axes: Mapping[str, Axis], sources: Sources, shown: Sequence[str]
) -> list[Column]:
    """Each column of X, and then the offset, averaged over the axes that are not shown."""
    wanted, grid, averagers = _cells(axes, shown), list[Cell](), {}
    offsets = Term(model.terms.offsets)
    for term in dict.fromkeys([*model.places, offsets]):
        names = [name for name in axes if any(name in sources[v] for v in term)]
        kept, rows = [name for name in names if name in shown], defaultdict(list)
        for cell in _cells(axes, names):
            rows[tuple(cell[name] for name in kept)].append(len(grid))
            grid.append(cell)
        place = {key: i for i, key in enumerate(rows)}
        chosen = [place[tuple(cell[name] for name in kept)] for cell in wanted]
        averagers[term] = list(rows.values()), chosen
    design = _design_on(model, axes, grid)
    columns = [(column.term, column.values.dense()) for column in design.columns()]
    offset = design.frame.total(model.terms.offsets) or Column([0] * len(grid))
    return [_means(x, *averagers[term]) for term, x in (*columns, (offsets, offset))]


def _means(x: Column, groups: Sequence[Sequence[int]], chosen: Sequence[int]) -> Column:
    """The mean of each chosen group of rows. The groups are all of one size."""
    sums = [sum(map(x.integers.__getitem__, rows)) for rows in groups]
    return Column(gather(sums, chosen), x.unit / len(groups[0]))


def _design_on(model: Model, axes: Mapping[str, Axis], grid: Sequence[Cell]) -> Design:
    columns = {}
    for name, (values, _, is_mean) in axes.items():
        if is_mean and gaps_of(values):  # as it may be in ifelse(is.na(x), 0, x)
            raise RegressError(f"{name} has missing values, and so no mean; give a value in `at`")
        columns[name] = values.take([cell.get(name, 0) for cell in grid])
        if is_mean and isinstance(dates := model.recipe.table[name], Dates):
            columns[name] = dates.take([0] * len(grid))._but(days=columns[name])
    return model.design.on(Table(columns))


def _notes(axes: Mapping[str, Axis], shown: Sequence[str]) -> list[str]:
    hidden = {name: axis.labels for name, axis in axes.items() if name not in shown}
    averaged = ", ".join(name for name, labels in hidden.items() if len(labels) > 1)
    held = ", ".join(f"{name} = {labels[0]}" for name, labels in hidden.items() if len(labels) == 1)
    notes = {"Averaged over the levels of": averaged, "At": held}
    return [f"{title}: {names}" for title, names in notes.items() if names]
