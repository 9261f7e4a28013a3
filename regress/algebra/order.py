"""Order statistics of Xβ, without working out every row in full.

A summary shows five quantiles of the residuals. Ranking the rows needs only the first digits of β,
and those fit in machine integers, which are several times quicker. Just the rows that could be at
one of the wanted ranks are then worked out with all the digits.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import compress

from regress.algebra.blocks import BlockMatrix
from regress.algebra.column import Column, dot

MACHINE_BITS = 62
"""Sums up to this long take the quick way through `math.sumprod`."""
RANKING_BITS = 36
"""The rough values keep at least this many bits, so that few rows are too close to tell apart."""


def sorted_at(
    X: BlockMatrix, beta: Sequence[Decimal], sizes: Sequence[int], ranks: Iterable[int]
) -> Column:
    """Xβ in increasing order, filled in at these ranks only. `sizes` bound the integers of X."""
    whole, unit = X.in_units(beta)
    slack = 2 * sum(sizes)  # cutting each coefficient short moves a row by less than half of this
    kept = max(MACHINE_BITS, slack.bit_length() + RANKING_BITS)
    cut = max(0, dot(map(abs, whole), sizes).bit_length() - kept)
    rough = X.combination([c >> cut for c in whole])
    ordered = sorted(rough)
    windows = {
        k: slice(
            bisect_left(ordered, ordered[k] - slack), bisect_right(ordered, ordered[k] + slack)
        )
        for k in ranks
    }
    exact: dict[int, list[int]] = {x: [] for window in windows.values() for x in ordered[window]}
    for i in compress(range(X.n), map(exact.__contains__, rough)):
        exact[rough[i]].append(dot(X.row(i), whole))
    result = [0] * X.n
    for k, window in windows.items():
        result[k] = sorted([x for near in set(ordered[window]) for x in exact[near]])[
            k - window.start
        ]
    return Column(result, unit)
