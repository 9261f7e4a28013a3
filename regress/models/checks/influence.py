"""`dffits` and `dfbetas`: what leaving out each row would change.

DFBETAS needs (Cx)ⱼ for every row x and column j, which takes a pass over the rows for each column.
A large factor needs far less. Call the other columns the *border*, and let x̃ be what is left of a
row's border once each level has been fitted on its own. Then for a level's column j,

    (Cx)ⱼ = Σ Cⱼₖ x̃ₖ   over the border,

in every row outside that level. Most of those terms are 0, and often all of them.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from operator import mul

from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector
from regress.mathematics.diagnostics import coefficient_shifts, fit_shift, studentized_residual
from regress.mathematics.matrices import dot
from regress.models.diagnostics import of_each_row
from regress.models.linear_model import Model, checked
from regress.models.rows import Row
from regress.models.solution import Solution
from regress.numbers.batch import Batch
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import At, by_row, columns_by_row
from regress.numbers.elementary import ONE, Real, sqrt

WIDEST_BORDER = 12
"""With more columns in the border, a pass for each level is quicker than a sum over them."""


def dffits(model: Model) -> Vector:
    """By how many standard errors each row moves its own fitted value.

    For a glm this is an approximation, from the deviance residuals, as in R.
    """
    return of_each_row(model, lambda fit, row: fit_shift(_studentized(fit, row), row.h))


def dfbetas(model: Model) -> Matrix:
    """By how many standard errors each row moves each coefficient that is not aliased.

    For a glm this is an approximation, from the deviance residuals, as in R.
    """
    kept, rows = checked(model).precisely(lambda fit: (fit.kept, fit.observed))
    levels = [j for j in kept if j in model.matrix.apart]
    if len(kept) - len(levels) > WIDEST_BORDER or not model.is_least_squares:
        levels = []  # a glm has no remainders, and would need 600 digits to show that an x̃ is 0
    found = _by_border(model, rows, sorted(set(kept).difference(levels)), levels)
    if levels:
        place = {i: a for a, i in enumerate(rows)}
        for (i, j), shift in model.precisely(_within_levels):
            found[j][place[i]] = shift
    columns, names = [Vector.of_floats(found[j]) for j in kept], [model.names[j] for j in kept]
    return Matrix.of_columns(columns, take_labels(model.row_labels, rows), tuple(names))


def _passes(border: list[int], levels: list[int], fit: Solution) -> list[BoundedColumn]:
    """(Cx)ₖ for each column k of the border, and then x̃ₖ."""
    C, within = fit.factorisation.inverse, fit.factorisation.on(levels)
    products = [{j: C(j, k) for j in fit.kept} for k in border]
    fits = {k: within.fit(k).beta for k in border if levels}
    left = [{j: -b for j, b in beta.items()} | {k: bounded(1)} for k, beta in fits.items()]
    return list(map(fit.matrix.times, products + left))


def _by_border(
    model: Model, rows: Sequence[int], border: list[int], levels: list[int]
) -> dict[int, array[float]]:
    """The shifts in each column. Those of a level's column hold only outside that level."""
    passes = cache(partial(_passes, border, levels))

    def find_zeros(fit: Solution) -> tuple[list[list[int]], list[list[bool]]]:
        C = fit.factorisation.inverse
        return [x.zeros() for x in passes(fit)], [[not C(j, k) for k in border] for j in levels]

    # With factors many are zero. That can take far more digits to show than all the rest needs.
    zeros, unlinked = model.precisely(find_zeros)

    def compute(fit: Solution) -> list[array[float]]:
        C = fit.factorisation.inverse
        columns = list(map(BoundedColumn.with_zeros, passes(fit), zeros))
        scales, b = [1 / sqrt(C(j, j)) for j in border + levels], len(border)
        links = [
            [0 if is_zero else C(j, k) for k, is_zero in zip(border, each)]
            for j, each in zip(levels, unlinked)
        ]

        def rule(i: At) -> list[Real]:
            Cx = [x.at(i) for x in columns[:b]]
            left = [x.at(i) or 0 for x in columns[b:]]  # rows with a 0 go apart, and do without it
            if any(isinstance(x, Batch) for x in left):  # shifts are linear: one product serves all
                shifts = _shifts(fit, i, Cx + left)
                shifts[b:] = [dot(link, shifts[b:]) for link in links]
            else:  # the sum goes first, as it may be 0 and the row's t infinite
                shifts = _shifts(fit, i, Cx + [dot(link, left) for link in links])
            return list(map(mul, shifts, scales))

        return columns_by_row(rule, rows, len(scales))

    return dict(zip(border + levels, model.precisely(compute)))


def _within_levels(fit: Solution) -> Iterable[tuple[tuple[int, int], float]]:
    """Each row i with each column j of its own level, and the shift there.

    Each scale 1/√Cⱼⱼ is taken as exact, which keeps the remainders, and its doubt is added after.
    """
    X, C, observed = fit.matrix, fit.factorisation.inverse, set(fit.observed)
    columns_of = defaultdict[int, list[int]](list)
    for j in fit.beta.keys() & X.apart.keys():
        columns_of[X.apart[j]].append(j)
    rows: dict[tuple[int, int], dict[int, int]] = {}
    for members, block in X.blocks:
        used = [k for k in block if k in fit.beta]
        own = next((columns_of[X.apart[k]] for k in used if k in X.apart), [])
        for i, *x in zip(members or (), *map(block.__getitem__, used)):
            rows |= {(i, j): dict(zip(used, x)) for j in own if i in observed}
    places, pairs = list(rows), {(j, k) for (_, j), x in rows.items() for k in x}
    scales = {j: 1 / sqrt(C(j, j)) for own in columns_of.values() for j in own}
    one = Bounded(ONE, max(scale.error / scale.value for scale in scales.values()))

    def sums(whole: Sequence[int]) -> list[int]:
        entry = dict(zip(pairs, whole))
        return [sum(entry[j, k] * x[k] for k in x) for (_, j), x in rows.items()]

    c = [C(j, k) * X.units[k] * scales[j].value for j, k in pairs]
    pulls = BoundedColumn.of_sums(sums, c, [X.sizes[k] for _, k in pairs])

    def rule(a: At) -> Real:
        i = places[a][0] if isinstance(a, int) else [places[each][0] for each in a]
        return _shifts(fit, i, [pulls.at(a) * one])[0]

    return zip(places, by_row(rule, range(len(places))))


def _shifts(fit: Solution, i: At, pulls: list[Real]) -> list[Real]:
    row = fit.row(i)
    return coefficient_shifts(pulls, _studentized(fit, row), row.h, row.w)


def _studentized(fit: Solution, row: Row) -> Real:
    if fit.df < 2 or row.h == 1:  # without the row, σ or some coefficient would be unknown
        return NAN
    return studentized_residual(row.deviance, row.h, fit.deviance, fit.df)
