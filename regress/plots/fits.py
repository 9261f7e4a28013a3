"""Plots of a model with its data: the fit and its band, or the residuals."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from regress.descriptive.inputs import flag
from regress.mathematics.smoothing import Floats
from regress.models.accessors import fitted
from regress.models.intervals import tail_of
from regress.models.linear_model import Model, checked
from regress.plots.figure import Figure
from regress.plots.groups import keys
from regress.plots.layers import BOLD, Drawing, Layer, Plot, Pull, band, intervals, line, points
from regress.plots.lettering import counted, percent, rows_in_words
from regress.plots.marks import BLUE, MOST_GROUPS, RED, colour, dashes
from regress.plots.options import Options
from regress.plots.scene import Curve, Scene, name_of, scene_of
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

SPREAD_OUT = "Within a level, the rows are spread from left to right in their order."
STOPS = "A line stops where the model gives it no value."
CROSSBAR = 12
"""How far the mark for a fitted value that stands alone reaches to each side."""


def plot_model(model: Model, level: float, banded: bool) -> Drawing:
    """The data, the fit and perhaps its confidence band."""
    words = confidence(level)
    scene = scene_of(model, level if flag(banded, "band") else None)
    if not all(math.isnan(end) for curve in scene.curves for end in curve.lower):
        scene = scene._replace(
            lines=f"{scene.lines}, with {words} band{'s' * (len(scene.curves) > 1)}"
        )
    return _drawing(model, scene, (), name_of(model))


@shown_progress("drawing")
def plot_residuals(model: Model, **options: Unpack[Options]) -> Figure:
    """The data and the fit, with a dashed segment for each residual.

    Least squares makes the sum of the squared lengths of these segments as small as it can be.
    """
    scene = scene_of(checked(model), level=None)
    scene = scene._replace(lines=f"{scene.lines}; each dashed segment is a residual")
    title = f"Residuals of {name_of(model)}"
    return Figure.of(_drawing(model, scene, list(fitted(model).floats), title), options)


def confidence(level: float) -> str:
    """A user's level, in words."""
    return f"{percent(float(1 - 2 * tail_of(level)))} confidence"


def weightless(model: Model) -> list[bool]:
    """For each row, whether its weight is zero. Its mark is then hollow."""
    return [not w for w in model.weights.integers] if model.weights else []


def weight_notes(model: Model) -> list[str]:
    """What to say of the weights, if the user gave any."""
    zeros = sum(weightless(model))
    hollow = f" Hollow marks have weight zero: {counted(zeros, 'row')}." * bool(zeros)
    return [f"The fit is weighted.{hollow}"] * (model.recipe.weights is not None)


def _drawing(model: Model, scene: Scene, feet: Floats, title: str) -> Drawing:
    """From the back: bands, residuals as far as their `feet`, points, lines."""
    x, y, curves, groups, heading, words = scene
    levels = groups.levels if groups else ()
    distinct, notes = 0 < len(levels) <= MOST_GROUPS, [SPREAD_OUT] * bool(x.levels)
    if heading and not distinct:
        notes.append(f"{len(levels):,} levels are too many for a legend: {heading}.")
    notes += weight_notes(model) + [STOPS] * any(
        math.isnan(v) for curve in curves for v in curve.fit
    )
    if lost := sum(not math.isfinite(value) for value in x.values):
        notes.append(f"Not shown, for want of a fitted value: {counted(lost, 'row')}.")
    inks = [colour(k) if distinct else RED for k in range(len(curves))]
    codes = groups.codes if groups and distinct else ()
    marks = points(
        x.values,
        y.values,
        inks=inks if distinct else [BLUE],
        groups=codes,
        hollow=weightless(model),
        feet=feet,
    )
    width = 1 if heading and not distinct else BOLD
    layers = fit_layers(curves, inks, [marks], width, patterned=bool(heading) and distinct)
    known = list(filter(math.isfinite, feet))
    up = y.axis()._replace(low=min(known), high=max(known)) if known else y.axis()
    subtitle = f"{rows_in_words(len(y.values), model.frame.dropped)}; {words}"
    description = f"A scatter plot of {y.label} against {x.label}, for {name_of(model)}."
    legend = keys(heading, levels if heading and distinct else (), inks, "line", "mark")
    plot = Plot(x.axis(), up, layers)
    return Drawing((plot,), title, subtitle, tuple(notes), legend, description=description)


def fit_layers(
    curves: Sequence[Curve],
    inks: Sequence[str],
    marks: Sequence[Layer],
    width: float = BOLD,
    patterned: bool = True,
) -> tuple[Layer, ...]:
    """Bands behind the marks, and lines in front. Neither may stretch y and crush the marks."""
    pull: Pull = "some" if marks else "all"
    layers = [band("band", c.x, c.lower, c.upper, ink, pull=pull) for c, ink in zip(curves, inks)]
    layers += marks
    for k, (curve, ink) in enumerate(zip(curves, inks)):
        layers.append(line("fit", curve.x, curve.fit, ink, width, dashes(k * patterned), pull))
        layers += _lone_values(curve, ink, width, pull)
    return tuple(layers)


def _lone_values(curve: Curve, ink: str, width: float, pull: Pull) -> Iterator[Layer]:
    """Where the model has a value at a single x, a cross of that and its interval."""
    for unknown, run in groupby(range(len(curve.x)), lambda i: math.isnan(curve.fit[i])):
        i, *others = run
        if not unknown and all(curve.x[j] == curve.x[i] for j in others):
            x, fit, lower, upper = (part[i : i + 1] for part in curve)
            yield intervals("lone", x, fit, fit, ink, width, CROSSBAR, pull)
            if lower:
                yield intervals("interval", x, lower, upper, ink, caps=0, pull=pull)
