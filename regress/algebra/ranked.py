"""The quantiles of many residuals, of which only a few are worked out in full.

A rough pass with short integers is several times as quick as one with all the digits. If each row
is then known to within δ, so is the kth smallest, and only the rows within 2δ of it can be it.
The others are certainly above or below it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import compress, count
from math import ceil, floor

from regress.algebra.blocks import BlockMatrix
from regress.mathematics.quantiles import sorted_quantile
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.products import SHORT

ROUGHEST = Decimal("1e-7")
"""The largest relative error of the rough pass. Any more would leave too many rows in doubt."""


def quantiles_of_residuals(
    Xy: BlockMatrix, beta: Mapping[int, Bounded], shares: Sequence[float]
) -> list[Bounded]:
    """The quantiles of y − Xβ, where y is the last column."""
    c = {j: -beta_j for j, beta_j in beta.items()} | {len(Xy.columns) - 1: bounded(1)}
    ordered = _sorted_at(Xy, c, {side((Xy.n - 1) * p) for p in shares for side in (floor, ceil)})
    return [sorted_quantile(ordered, p) for p in shares]


def _sorted_at(X: BlockMatrix, c: Mapping[int, Bounded], ranks: set[int]) -> list[Bounded]:
    """Xc in increasing order, but only at these ranks. The others are nan."""
    share = min(Decimal(sum(X.sizes)) / SHORT, ROUGHEST)  # the sums then fit a machine's integers
    rough = X.times({j: Bounded(x.value, x.error + abs(x.value) * share) for j, x in c.items()})
    values, doubt = rough.column.integers, rough.error_in_units(3)
    ordered = sorted(values)
    ends = {
        (bisect_left(ordered, ordered[k] - doubt), bisect_right(ordered, ordered[k] + doubt))
        for k in ranks
    }
    near = sorted({k for first, last in ends for k in range(first, last)})
    is_near = {ordered[k] for k in near}.__contains__
    full = X.take(list(compress(count(), map(is_near, values)))).times(c).sorted()
    found = [NAN] * X.n
    for k in ranks:
        found[k] = full[bisect_left(near, k)]
    return found
