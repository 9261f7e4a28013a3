"""Robust covariances C M C, where M = Xᵀ diag(ω) X is the *meat*, with a bound on each entry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from regress.algebra.factorisation import Factorisation, Symmetric
from regress.algebra.gram import Gram
from regress.algebra.runs import Entries, Run, Sparse
from regress.mathematics.estimates import sandwich
from regress.mathematics.matrices import dot, transpose
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.remainder import PRIME

SOLVING_COST = 5
"""For each column, solving takes about as long as so many products of bounded numbers."""


class Meat(NamedTuple):
    """Cross products whose weights have a relative doubt, and the same of any remainders."""

    gram: Gram
    doubt: Decimal
    twin: Gram | None

    def remainders(self) -> Sequence[Sequence[int]] | None:
        return self.twin.entries()[1] if self.twin else None


def sandwiched(
    L: Sequence[Mapping[int, Any]], V: Entries, whole: Factorisation | None = None, met: int = 0
) -> Entries:
    """The entries of LVLᵀ as they are asked for, where the rows of L leave out their zeros.

    If V is the inverse of a `whole` factorisation, a long row is solved for and not multiplied out.
    That pays sooner if each row will meet other rows, which have `met` entries in all.
    """

    @cache
    def solved(b: int) -> Sparse:
        is_long = whole and len(L[b]) * max(len(L[b]), met) > SOLVING_COST * len(whole.kept)
        return whole.inverse_times(L[b]) if whole and is_long else {}

    @cache
    def with_row(j: int, b: int) -> Any:
        if j in solved(b):
            return solved(b)[j]
        return dot([V(j, k) for k in L[b]], list(L[b].values()))

    @cache
    def entry(a: int, b: int) -> Any:
        if (len(L[a]), a) > (len(L[b]), b):  # so that the sums over the longer row are shared
            return entry(b, a)
        return dot([with_row(j, b) for j in L[a]], list(L[a].values()))

    return entry


def _around(run: Run, M: Sequence[Sequence[Any]]) -> Entries:
    """C M C, by the order in which the columns were taken.

    A large factor leaves C full, but T and M mostly zeros. So use C = S T, where S = TᵀD⁻¹.
    """
    kept, places = run.kept, range(len(run.kept))
    if not run.apart:
        half = [[run.inverse(a, b) for a in places[: b + 1]] for b in places]
        C = [[half[max(a, b)][min(a, b)] for a in places] for b in places]
        V = sandwich(C, [[M[j][k] for k in kept] for j in kept])
        return lambda a, b: V[a][b]
    T = run.recipes()
    S: dict[int, Sparse] = {j: {} for j in kept}
    for a, (recipe, d) in enumerate(zip(T, run.D)):
        for j, t in recipe.items():
            S[j][a] = t / d
    return sandwiched(list(S.values()), sandwiched(T, lambda j, k: M[j][k]))


def _around_wide(bread: Factorisation, meat: Gram) -> Entries:
    """The same by packed rows: MC, and then a row of C times that for an entry off the diagonal.

    Column k is scaled by 1/cₖ. Then row i of MC has a top of at most mᵢ Σ cm, and row j of the
    result one of cⱼ (Σ cm)². So each product adds less than the slack to the relative error.
    """
    from regress.algebra.packed_rows import PackedRow, entries_of

    M, kept, places = meat.entries()[0], bread.kept, range(len(bread.kept))
    C = [[bread.raw_inverse(min(a, b), max(a, b)) for b in places] for a in places]
    scales = [1 / c for c in bread.roots.values()]
    packed = [PackedRow(row, scales) for row in C]
    MC = [entries_of(dot([M[j][k] for k in kept], packed), scales) for j in kept]
    diagonal, rows = list(map(dot, C, transpose(MC))), [PackedRow(row, scales) for row in MC]
    row = cache(lambda a: entries_of(dot(C[a], rows), scales[:a]))
    return lambda a, b: diagonal[a] if a == b else row(max(a, b))[min(a, b)]


def covariances(bread: Factorisation, meat: Meat) -> Symmetric:
    """C M C, with zeros for a redundant column.

    The terms of Cⱼₖ add up to at most cⱼcₖ, where cⱼ = √Cⱼⱼ, and likewise for M. So those of entry
    j, k add up to at most cⱼcₖ (Σ cᵢmᵢ)², and each is off by the relative errors of three factors.
    """
    M, remainders = meat.gram.entries()[0], meat.remainders()
    V = _around_wide(bread, meat.gram) if bread.is_wide else _around(bread.run, M)
    R = _around(bread.twin, remainders) if bread.twin and remainders else None
    c = list(bread.roots.values())
    size = dot(c, list(map(meat.gram.length, bread.kept)))
    error = 2 * (meat.doubt + 12 * bread.doubt) * size**2
    place = {j: a for a, j in enumerate(bread.kept)}

    def entry(j: int, k: int) -> Bounded:
        if j not in place or k not in place:
            return bounded(0)
        a, b = place[j], place[k]
        return Bounded(ZERO + V(a, b), error * c[a] * c[b], R(a, b) % PRIME if R else None)

    return entry
