"""Whether a generalised model's data are separated, decided exactly, and which terms suffer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from regress.algebra.factorisation import Factorisation
from regress.mathematics.reweighting import Place
from regress.mathematics.separation import Sparse, along, separating_direction
from regress.models.generalised.groups import Groups
from regress.numbers.column import Column
from regress.numbers.elementary import Real

FEW_COLUMNS = 20
"""Up to so many, the simplex method is quick. Its fractions lengthen with each column."""
FAR = 15
"""A row whose η is beyond this may be running away, however little it moves."""


def free_columns(
    groups: Groups, hint: tuple[Place, list[Real]] | None, least: float
) -> Sequence[int]:
    """Where to search: all the columns, or if they are many, those that settled rows leave free.

    A row has settled if the step that is the `hint` moves its η by no more than `least`.
    """
    if hint is None or len(groups.X.columns) <= FEW_COLUMNS:
        return range(len(groups.X.columns))
    moves = enumerate(zip(hint[0].eta, hint[1]))
    return runaways(groups, {g for g, (a, b) in moves if abs(a - b) > least or abs(b) > FAR})


def separated(groups: Groups, is_binomial: bool, free: Sequence[int]) -> set[int]:
    """The groups that some direction in these columns fits ever more closely, at no one's cost."""
    X, rows = groups.X, dict[tuple[int, int], Sparse]()
    for block, columns in X.blocks:
        places = {k: columns[j] for k, j in enumerate(free) if j in columns}
        for g, entries in zip(block or range(X.n), zip(*places.values())):
            y = groups.mean(g)
            for sign in [1] * (y > 0) + [-1] * (y < 1 or not is_binomial):
                rows[g, sign] = {k: sign * x for k, x in zip(places, entries) if x}
    found: set[int] = set()
    while d := _direction(rows, len(free)):  # what is left may be separated in its turn
        found.update(g for (g, _), v in rows.items() if along(v, d))
        rows = {key: v for key, v in rows.items() if key[0] not in found}
    return found


def _direction(rows: Mapping[tuple[int, int], Sparse], p: int) -> list[int] | None:
    """Only signs matter, so the many rows meet a direction of whole numbers, which is quicker."""
    vectors = [v for v in rows.values() if v]

    def worst(d: list[Fraction]) -> Sparse | None:
        whole = list(Column.of(d).integers)
        v = min(vectors, key=lambda v: along(v, whole))
        return v if along(v, whole) < 0 else None

    d = separating_direction(vectors, p, Fraction(1), worst)
    return None if d is None else list(Column.of(d).integers)


def runaways(groups: Groups, gone: set[int]) -> list[int]:
    """The columns whose coefficients the other groups leave undetermined."""
    gram = groups.X.cross_products(Column([int(g not in gone) for g in range(groups.X.n)]))
    rest = Factorisation(gram, range(len(groups.X.columns)))
    return sorted({k for j in rest.aliased for k in (j, *rest.stand_ins(j))})
