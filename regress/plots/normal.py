"""The normal Q-Q plot: sorted data against where sorted draws from the normal are expected."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from regress.distributions.functions import qnorm
from regress.mathematics.quantiles import sorted_quantile
from regress.mathematics.smoothing import Floats, local_line
from regress.plots.figure import Figure
from regress.plots.groups import rows_of_one
from regress.plots.layers import DASHED, Layer, line, points
from regress.plots.marks import RED, rows_by
from regress.plots.options import Options
from regress.plots.scales import BENT_STEPS, Axis, spaced
from regress.plots.thinning import half_normal_scores, normal_scores
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

QUARTILES = 0.25, 0.75


@shown_progress("drawing")
def qqnorm(
    x: Any, data: Any = None, *, color: Any = None, facet: Any = None, **options: Unpack[Options]
) -> Figure:
    """R's qqnorm and qqline. Data from a normal distribution lie near the line.

    >>> from regress import dataset
    >>> qqnorm("mpg", dataset("mtcars"))
    <Figure: Normal Q-Q plot of mpg>
    """
    rows = rows_of_one(x, data, color, facet)
    [y] = rows.variables

    def layers(members: list[int]) -> list[Layer]:
        xs, ys, codes, lines = list[float](), list[float](), list[int](), []
        for code, places in sorted(rows_by(rows.codes(members)).items()):
            scores = scores_of(values := [y.values[members[i]] for i in places])
            xs, ys, codes = xs + scores, ys + values, codes + [code] * len(values)
            ink = rows.inks[code] if rows.colours.levels else RED
            lines.append(quartile_line(scores, values, ink))
        return [points(xs, ys, inks=rows.inks, groups=codes, crowd=len(y.values)), *lines]

    title = f"Normal Q-Q plot of {y.label}"
    across = Axis("Theoretical quantiles", not_positive="half of them are negative")
    drawing = rows.drawing(across, y.axis(), layers, "mark", title)
    subtitle = f"{rows.in_words}; the line goes through the quartiles"
    return Figure.of(drawing._replace(subtitle=subtitle), options)


def scores_of(y: Floats, half: bool = False) -> list[float]:
    """The normal score of each value, by its rank. The `half` normal is that of sizes, |z|."""
    n = len(y)
    ordered = half_normal_scores(n) if half else normal_scores(n)
    scores = dict(zip(sorted(range(n), key=y.__getitem__), ordered))
    return [scores[i] for i in range(n)]


def quartile_line(scores: Floats, y: Floats, ink: str = RED, half: bool = False) -> Layer:
    """The line through the quartiles of the values and of the normal."""
    z = qnorm([(1 + p) / 2 if half else p for p in QUARTILES]).floats
    ordered = sorted(y)
    q = [sorted_quantile(ordered, p) for p in QUARTILES]
    x = spaced(min(scores), max(scores), BENT_STEPS, of_logs=False)
    heights = [local_line(at, z, q, [1, 1]) for at in x]
    return line("quartiles", x, heights, ink, 1.5, DASHED, "none")
