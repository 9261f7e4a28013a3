"""`hist`, and `curve` for a density or any other function. The bins are in `mathematics/`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, get_args

from regress.algebra.functions import exp
from regress.algebra.vector import is_scalar
from regress.descriptive.inputs import finite, flag
from regress.descriptive.moments import sd
from regress.descriptive.quantiles import quantile
from regress.errors import RegressError, choice
from regress.mathematics.histogram import (
    bin_counts,
    bin_density,
    freedman_diaconis_width,
    round_breaks,
    scott_width,
    sturges,
)
from regress.mathematics.smoothing import Floats
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.exact import to_float, to_fraction
from regress.numbers.precision import precisely
from regress.plots.additions import within
from regress.plots.figure import Figure
from regress.plots.groups import rows_of_one
from regress.plots.layers import MOST_BARS, Drawing, Layer, Plot, bars
from regress.plots.marks import rows_by
from regress.plots.options import Options, check_log
from regress.plots.scales import Axis, logs
from regress.plots.ticks import LN_10
from regress.plots.variables import Variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

Rule = Literal["Sturges", "Scott", "FD"]
COUNT = Axis("Count", 0.0, padding=(0, 5), unit="counts")
DENSITY = Axis("Density", 0.0, padding=(0, 5))
MOST_PIECES = 20_000
"""So many take over a megabyte."""
FUZZ, SLACK = Fraction(1, 10**7), Fraction(1, 10**10)
"""As in R, a value this share of a bin from a break is at the break, so that 0.1 + 0.2 counts as
0.3; and one that passes the last break by the smaller share gets no bin of its own."""


@shown_progress("drawing")
def hist(
    x: Any,
    data: Any = None,
    *,
    breaks: int | Rule | Iterable[float] | None = None,
    right: bool = True,
    density: bool = False,
    color: Any = None,
    facet: Any = None,
    **options: Unpack[Options],
) -> Figure:
    """A histogram with R's bins. `breaks` is about how many, a rule for that, or all their ends.

    A bin includes its `right` end. With `density`, or with bins of unequal widths, the areas add up
    to 1, so that `.curve(f)` can add a density to it.

    >>> from regress import dataset
    >>> hist(dataset("mtcars")["mpg"]).to_dict()["counts"]
    [6, 12, 8, 2, 4]
    """
    rows = rows_of_one(x, data, color, facet)
    [column], of_logs = rows.variables, "x" in str(options.get("log"))
    ends = ends_of(column, breaks, of_logs)
    within(MOST_BARS, count := (len(ends) - 1) * (len(rows.facets.levels) or 1), "bars")
    within(MOST_PIECES, count * len(rows.inks), "coloured pieces of bars")
    widths = [b - a for a, b in pairwise(ends)]
    uneven = max(widths) > min(widths) * (1 + FUZZ) and not of_logs
    density, right = flag(density, "density") or uneven, flag(right, "right")
    of_facets: list[list[int]] = []

    def layers(members: list[int]) -> Iterable[Layer]:
        below = [0] * len(widths)
        for code, places in sorted(rows_by(rows.codes(members)).items()):
            counts = counts_in([column.values[members[i]] for i in places], ends, right)
            above = [a + b for a, b in zip(below, counts)]
            feet, tops = (
                densities(c, len(members), ends) if density else c for c in (below, above)
            )
            yield binned(ends, feet, tops, rows.inks[code])
            below = above
        of_facets.append(below)

    up = DENSITY if density else COUNT
    title = f"Histogram of {column.label}"
    drawing = rows.drawing(column.axis(), up, layers, "fill", title)
    counts = list(map(sum, zip(*of_facets)))
    numbers = {
        "breaks": list(map(to_float, ends)),
        "counts": counts,
        "density": densities(counts, sum(counts), ends),
    }
    return Figure.of(drawing._replace(numbers=numbers), options)


def ends_of(x: Variable, breaks: Any = None, of_logs: bool = False) -> list[Fraction]:
    """The ends of the bins. For a log axis, round ones are even on that scale."""
    if breaks is not None and not is_scalar(breaks):
        return _given(x, sorted(finite(end, "a break") for end in list(breaks)))
    low, high = min(x.values), max(x.values)
    if of_logs:
        check_log(x.axis())
    if of_logs := of_logs and not 0 < high / low - 1 < FUZZ:  # then plain bins look even too
        low, high = (ln / LN_10 for ln in logs([low, high]))
    if breaks is None or isinstance(breaks, str):
        k = _by_rule(breaks or "Sturges", x.values, of_logs)
    elif (k := int(finite(breaks, "breaks"))) < 1:
        raise RegressError(f"breaks must be a number of bins, or their ends, not {breaks!r}")
    within(MOST_BARS, k, "bars")
    a, b = to_fraction(low), to_fraction(high)
    room = Fraction(1, 2) if a.denominator == 1 and abs(a) < 1 / FUZZ else abs(a) / 20
    ends = [a - room, a + room] if a == b else round_breaks(a, b, k, SLACK)
    if of_logs:
        return [Fraction(10) ** int(e // 1) * to_fraction(exp(float(e % 1) * LN_10)) for e in ends]
    if math.isinf(to_float(max(-ends[0], ends[-1]))):
        raise RegressError(
            f"{x.label} is so large that its bins would end beyond the largest float"
        )
    return ends


def _by_rule(name: str, x: Floats, of_logs: bool) -> int:
    """How many bins a rule asks for. Where the quartiles are equal, Scott's stands in for FD."""
    rules = {rule.lower(): rule for rule in get_args(Rule)}
    rule = choice(rules.get(name.lower(), name), "a rule for breaks", get_args(Rule))
    if rule == "Sturges" or min(x) == max(x):
        return sturges(len(x))
    x = logs(x) if of_logs else x
    lower, upper = map(to_fraction, quantile(x, [0.25, 0.75]))
    width_for: Callable[[Bounded, Bounded], Bounded]
    if rule == "FD" and lower < upper:
        width_for, spread = freedman_diaconis_width, upper - lower
    else:
        width_for, spread = scott_width, to_fraction(sd(x))
    share = spread / (to_fraction(max(x)) - to_fraction(min(x)))
    return math.ceil(precisely(lambda: float(1 / width_for(bounded(share), bounded(len(x))))))


def _given(x: Variable, ends: list[Fraction]) -> list[Fraction]:
    if len(ends) < 2 or len(set(ends)) < len(ends):
        raise RegressError("breaks must be two or more different numbers")
    fuzz = FUZZ * min(b - a for a, b in pairwise(ends))
    low, high = to_float(ends[0] - fuzz), to_float(ends[-1] + fuzz)
    for row, value in zip(x.rows, x.values):
        if not low <= value <= high:
            span = f"{to_float(ends[0]):g} to {to_float(ends[-1]):g}"
            raise RegressError(
                f"the breaks span {span}, but in row {row + 1}, {x.label} is {value:g}"
            )
    return ends


def counts_in(x: Iterable[float], ends: Sequence[Fraction], right: bool = True) -> list[int]:
    """How many values each bin has. A bin that includes its left end is the mirror image."""
    if not right:
        return counts_in((-value for value in x), [-end for end in reversed(ends)])[::-1]
    fuzz = FUZZ * min(b - a for a, b in pairwise(ends))
    return bin_counts(sorted(x), [to_float(end + fuzz) for end in ends[1:-1]])


def densities(counts: Sequence[int], n: int, ends: Sequence[Fraction]) -> list[float]:
    """The counts on the scale of a density."""
    return [to_float(bin_density(count, n, b - a)) for count, (a, b) in zip(counts, pairwise(ends))]


def binned(
    ends: Sequence[Fraction], feet: Sequence[float], tops: Sequence[float], ink: str
) -> Layer:
    """A bar on each bin that is not empty."""
    bins = zip(pairwise(map(to_float, ends)), feet, tops)
    return bars("bars", [(a, b, foot, top) for (a, b), foot, top in bins if top > foot], ink)


@shown_progress("drawing")
def curve(
    f: Callable[[float], object],
    start: float = 0,
    end: float = 1,
    *,
    color: str | None = None,
    label: str | None = None,
    **options: Unpack[Options],
) -> Figure:
    """The curve y = f(x), from `start` to `end`. `.curve(g)` adds another.

    >>> from regress import dnorm
    >>> curve(dnorm, -4, 4)
    <Figure: dnorm(x)>
    """
    low, high = sorted([to_float(finite(start, "start")), to_float(finite(end, "end"))])
    if low == high:
        raise RegressError(f"a curve needs a start and an end that differ, but both are {low:g}")
    name = f"{name if str(name := getattr(f, '__name__', '')).isidentifier() else 'f'}(x)"
    across = Axis("x", low, high, not_positive=f"it starts at {low:g}" * (low <= 0))
    drawing = Drawing((Plot(across, Axis(name), ()),), "", "", description=name)
    return Figure.of(drawing, options).curve(f, low, high, color=color, label=label)
