"""The best subset of each size: among all there are, or a column at a time."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from regress.algebra.factorisation import ALIAS_TOLERANCE
from regress.errors import RegressError
from regress.mathematics.subsets import after_fitting, contenders
from regress.models.selection import adding, dropping
from regress.models.solution import Fit
from regress.numbers.precision import TooFewDigits

INFINITY = Decimal("Infinity")
MOST_SEEN = 10**7
"""Working out the RSS of so many subsets takes about a minute."""
WIDEST_MARGIN = Decimal("1e-9")
"""As a share of the RSS. A wider margin would be as right, but leave many subsets to fit."""


def exhaustive(whole: Fit, base: Fit, offered: Sequence[int], most: int) -> list[Fit]:
    """The best fit with each number of the offered columns, up to `most`, added to the base.

    Branch and bound runs on raw decimals, and only proposes. Each bar stands a margin above the
    best RSS so far, so that no rounding can hide a better subset. What passes is fitted as `lm`
    would fit it, and compared exactly. A subset with an aliased column does not count.

    Ties go to the earlier columns. Two kinds need no search. All subsets as large as the whole fit
    alike. And once one fits as well as the whole, each larger one adds the first column it can.
    """
    G, margin = _for_search(whole, base, offered)
    best: dict[int, Fit] = {}
    bars = [INFINITY] * (most + 1)
    if base.p + most == whole.p == (first := whole.on([*base.kept, *offered])).p:
        best[most], bars[most] = first, -INFINITY
    for seen, (subset, rss) in enumerate(contenders(G, list(offered), [], bars, most)):
        if seen == MOST_SEEN:
            raise RegressError(
                f"the search passed the limit of {MOST_SEEN:,} subsets, as so many fit about "
                'equally well; use a smaller nvmax, or method="forward"'
            )
        if rss >= bars[len(subset)]:
            continue
        fit, size = whole.on(sorted([*base.kept, *subset])), len(subset)
        if fit.p == base.p + size and _is_better(fit, best.get(size)):
            best[size] = fit
            bars[size] = fit.rss.value + fit.rss.error + margin
            if fit.rss <= whole.rss:
                bars[size + 1 :] = [-INFINITY] * (most - size)
    for size in range(1, most):
        if size in best and best[size].rss <= whole.rss:
            kept = best[size].kept
            larger = (whole.on(sorted([*kept, j])) for j in offered if j not in kept)
            if longer := next((fit for fit in larger if fit.p > len(kept)), None):
                best[size + 1] = longer
    return [best[size] for size in sorted(best)]


def _is_better(fit: Fit, other: Fit | None) -> bool:
    """Of two that tie, the one with the earlier columns is."""
    return other is None or (fit.rss, fit.kept) < (other.rss, other.kept)


def _for_search(
    whole: Fit, base: Fit, offered: Sequence[int]
) -> tuple[list[list[Decimal]], Decimal]:
    """The cross products left by the base, and by how much an RSS from them can be too high.

    In the terms of `algebra/factorisation.py`, each ‖x‖² is raised by the share τ, which outweighs
    all roundings. So no leftover is zero, even of an aliased column. That raises an RSS by at most
    τ g² ≤ τ κ ‖y‖². The κ of all the columns holds for any subset; if some are aliased, there is
    still that of any subset that has none.
    """
    factorisation, places = whole.factorisation, [*base.kept, *offered, -1]
    entries, tau = factorisation.gram.entries()[0], 2 * len(places) * factorisation.slack
    G = [[entries[j][k] for k in places] for j in places]
    for j, row in enumerate(G[:-1]):
        row[j] *= 1 + tau
    kappa = factorisation.doubt / factorisation.slack
    if factorisation.aliased.keys() & places:
        kappa = len(places) / ALIAS_TOLERANCE**2
    margin = 4 * tau * kappa * G[-1][-1]
    if margin > WIDEST_MARGIN * (base if whole.is_exact else whole).rss.value:
        raise TooFewDigits
    for _ in base.kept:
        G = after_fitting(G, 0, list(range(1, len(G))))
    return G, margin


def forward(whole: Fit, base: Fit, offered: Sequence[int], most: int) -> list[Fit]:
    """The fits reached by adding, each time, the column that lowers the RSS most."""
    fits = [base]
    for _ in range(most):
        changes = {j: adding(fits[-1], [j]) for j in offered if j not in fits[-1].beta}
        if not (rss := {j: change.rss for j, change in changes.items() if change.df}):
            break
        longer = fits[-1].factorisation.extended([min(rss, key=rss.__getitem__)])
        fits.append(Fit(longer, whole.n))
    return fits[1:]


def backward(whole: Fit, base: Fit, offered: Sequence[int], most: int) -> list[Fit]:
    """Those reached from the whole by dropping, each time, the column that raises it least."""
    fits = [whole.on(whole.on([*base.kept, *offered]).kept)]
    while fits[0].p > base.p + 1:
        rss = {j: dropping(fits[0], [j]).rss for j in reversed(fits[0].kept) if j not in base.beta}
        fits.insert(0, fits[0].without([min(rss, key=rss.__getitem__)]))
    return fits[:most]
