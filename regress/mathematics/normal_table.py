"""The normal distribution by table, for integrals that need it at thousands of points.

You will see how printed tables were used: look up the nearest *mark*, a z that has an entry, and
cover the short way that is left with a series. φ is the normal density, and Φ the area to its left.
"""

from typing import NamedTuple

from regress.mathematics.densities import log_normal_density
from regress.mathematics.strips import strip_series
from regress.numbers.elementary import Real, exp, ln, remembered, sqrt, tolerance


class Entry(NamedTuple):
    """What the table holds for a mark z."""

    density: Real
    """φ(z)."""
    tail: Real
    """1 − Φ(z)."""
    series: list[Real]
    """The c₁, c₂, … of Φ(z + sh/2) − Φ(z) = c₁s + c₂s² + …. At s = ±1 it meets a neighbour's."""


@remembered
def normal_table(h: Real) -> dict[int, Entry]:
    """The entry for each mark z = jh, by j.

    Start so far out that the tail is the fifth power of the tolerance. Then walk in, and add up the
    strips on the way. The left half is the mirror image. The slope of φ(z) is −z φ(z), which is
    the equation that `strip_series` needs.

    >>> round(normal_table(0.25)[-4].tail, 4)
    0.8413
    """
    table, tail, r = {}, 0, h / 2
    for j in range(int(sqrt(-10 * ln(tolerance(h))) / h) + 1, -1, -1):
        z = j * h
        density = exp(log_normal_density(z))
        series = [density * r * c for c in strip_series(0, 0, -z * r, -r * r)]
        while abs(series[-1]) < h * h * tolerance(h) * series[0]:  # a finer table needs more digits
            series.pop()
        mirrored = [-c if n % 2 else c for n, c in enumerate(series)]
        tail += sum(series)
        table[-j], table[j] = Entry(density, 1 - tail, mirrored), Entry(density, tail, series)
        tail += sum(mirrored)
    return table
