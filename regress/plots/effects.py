"""The prediction along one predictor, with the others held fixed."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from regress.algebra.vector import Vector, is_scalar
from regress.data.categorical import label
from regress.data.dates import Dates
from regress.data.factor import Factor, factor
from regress.data.table import Table
from regress.descriptive.inputs import flag
from regress.descriptive.moments import mean
from regress.descriptive.quantiles import quantile
from regress.errors import RegressError, unknown
from regress.mathematics.smoothing import Floats
from regress.models.linear_model import Model, checked
from regress.plots.additions import within
from regress.plots.figure import Figure
from regress.plots.fits import STOPS, confidence, fit_layers, weight_notes, weightless
from regress.plots.groups import keys
from regress.plots.layers import Drawing, Layer, Plot, intervals, line, points
from regress.plots.lettering import short
from regress.plots.marks import MOST_GROUPS, RED, colour, dashes, rows_by
from regress.plots.options import Options
from regress.plots.scales import Axis
from regress.plots.scene import (
    MOST_STEPS,
    Curve,
    curves_at,
    grid,
    name_of,
    predictors,
    response_of,
    sources,
)
from regress.plots.variables import Variable
from regress.printing.progress import shown_progress

if TYPE_CHECKING:
    from typing import Unpack

MOST_LEVELS = 200
"""Along the axis of an effect."""
FEW_VALUES, QUARTILES = 5, (0.25, 0.5, 0.75)
"""A numeric `by` gets a line for each of so few values, or else for each quartile."""
DODGE, MOST_DODGE = 0.08, 0.6
"""How far apart the groups are within a level, so that their intervals show; and all together."""


@shown_progress("drawing")
def plot_effect(
    model: Model,
    x: str,
    *,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    level: float = 0.95,
    band: bool = True,
    **options: Unpack[Options],
) -> Figure:
    """The prediction along the column x, with its confidence band, and a line for each group `by`.

    Other columns are held at their mean or their commonest level, or where `at` says. For two
    factors, this is the interaction plot.

    >>> from regress import dataset, lm
    >>> plot_effect(lm("mpg ~ wt * factor(am) + hp", dataset("mtcars")), "wt", by="am")
    <Figure: Effect of wt on mpg, by am>
    """
    x, by = _source(checked(model), x), "" if by is None else _source(model, by)
    if not isinstance(at, Mapping | None):
        raise RegressError(f'at must give columns their values, as in {{"x": 3}}, not {at!r:.80}')
    given = {_source(model, name): value for name, value in (at or {}).items()}
    if x == by or x in given:
        raise RegressError(f"{x} runs along the axis, so it cannot be in by= or at= too")
    others = [name for name in sources(model, predictors(model)) if name not in (x, by)]
    held = {n: _one(given[n], n) if n in given else _typical(model, n) for n in others}
    effect = Effect(model, _observed(model, x), by, *_settings(model, by, given), held)
    words = confidence(level)
    return Figure.of(
        effect.drawing(effect.curves(level if flag(band, "band") else None), words), options
    )


class Effect(NamedTuple):
    """The question that is put to the model."""

    model: Model
    x: Variable
    by: str
    settings: list[Any]
    """The value of `by` for each line."""
    lines: Sequence[int]
    """The line of each fitted row, if every row has one."""
    held: dict[str, object]

    def curves(self, level: float | None) -> list[Curve]:
        """Along a number, a line keeps to the range of its own rows."""
        model, x, by, settings, lines, held = self
        members, every = rows_by(() if x.levels else lines), range(len(x.rows))
        steps = [_steps(model, x, members.get(k, every)) for k in range(len(settings))]
        new = {x.label: [value for _, values in steps for value in values]}
        if by:
            new[by] = [setting for setting, (_, values) in zip(settings, steps) for _ in values]
        new |= {name: [value] * len(new[x.label]) for name, value in held.items()}
        return curves_at(model, _like_fitted(model, new), [at for at, _ in steps], level)

    def drawing(self, curves: Sequence[Curve], confidence: str) -> Drawing:
        """It has the rows too, if they are just what the lines predict."""
        model, x, by, settings, lines, held = self
        y, inks = response_of(model), list(map(colour, range(len(curves))))
        fixed = ", ".join(f"{name} = {_short(value)}" for name, value in held.items())
        lowest = (f"a prediction is {v:g}" for curve in curves for v in curve.fit if v <= 0)
        up, marks = Axis(y.label, not_positive=next(lowest, "")), []
        notes = [f"Held fixed: {fixed}."] * bool(held)
        if lines and not (held or x.levels):
            marks = [points(x.values, y.values, inks=inks, groups=lines, hollow=weightless(model))]
            up, notes = y.axis(), weight_notes(model)
        notes += [STOPS] * any(math.isnan(value) for curve in curves for value in curve.fit)
        layers = (
            _means(curves, inks) if x.levels else fit_layers(curves, inks if by else [RED], marks)
        )
        title = f"Effect of {x.label} on {y.label}" + f", by {by}" * bool(by)
        spread = f", with {confidence} {'intervals' if x.levels else 'bands' if by else 'band'}"
        subtitle = f"Predicted by {name_of(model)}" + spread * bool(curves[0].lower)
        looks = ("line", "mark") if marks or x.levels else ("line",)
        legend = keys(by, [_short(setting) for setting in settings if by], inks, *looks)
        plot = Plot(x.axis(), up, layers)
        return Drawing((plot,), title, subtitle, tuple(notes), legend)


def _source(model: Model, name: str) -> str:
    """The column that a user means: by its name, or by a variable made of it, such as log(x)."""
    used = predictors(model)
    columns = sources(model, used)
    if name in used and len(own := sources(model, [name])) == 1:
        return own[0]
    if (real := model.recipe.table.find(str(name))) not in columns or real is None:
        raise unknown("predictor", name, columns)
    return real


def _column(model: Model, name: str) -> Vector | Factor:
    return model.recipe.table[name].take(model.frame.rows)


def _observed(model: Model, name: str) -> Variable:
    """A column in the fitted rows. It is groups if the model has a level for each of its values."""
    column = _column(model, name)
    made = (model.frame.variables[v] for v in predictors(model) if name in sources(model, [v]))
    most = max((len(g.levels) for g in made if isinstance(g, Factor)), default=0)
    if (isinstance(column, Factor) and not isinstance(column, Dates)) or len(set(column)) <= most:
        column = factor(column).without_unused()
    return Variable.of(name, column, model.frame.rows)


def _values(model: Model, name: str, observed: Variable) -> dict[float, Any]:
    """For each position that a column has on its axis, in order, its value."""
    pairs = dict(zip(observed.values, _column(model, name)))
    return {at: pairs[at] for at in sorted(at for at in pairs if at == at)}


def _typical(model: Model, name: str) -> object:
    """A column's mean; or for groups the commonest, and for dates the middle one."""
    observed = _observed(model, name)
    if not (observed.levels or observed.unit):
        return mean(_column(model, name), na_rm=True)
    values, counts = _values(model, name, observed), Counter(observed.values)
    if observed.levels:
        return values[max(values, key=counts.__getitem__)]
    return list(values.values())[len(values) // 2]


def _one(value: object, name: str) -> object:
    if value is None or not is_scalar(value):
        raise RegressError(f"at needs one value for {name}, not {value!r:.80}")
    return value


def _settings(model: Model, by: str, given: Mapping[str, Any]) -> tuple[list[Any], Sequence[int]]:
    """An effect's `settings` and `lines`."""
    if not by:
        return [None], [0] * len(model.frame.rows)
    if by in given:
        settings = [given[by]] if is_scalar(given[by]) else list(given[by]) or [None]
        within(MOST_GROUPS, len(settings), "lines")
        return [_one(setting, by) for setting in settings], ()
    observed = _observed(model, by)
    values = _values(model, by, observed)
    if observed.levels or observed.unit or len(values) <= FEW_VALUES:
        within(MOST_GROUPS, len(values), f"lines for {by}")
        places = {at: k for k, at in enumerate(values)}
        return list(values.values()), [places.get(at, 0) for at in observed.values]
    return list(dict.fromkeys(quantile(_column(model, by), QUARTILES, na_rm=True))), ()


def _steps(model: Model, x: Variable, rows: Sequence[int]) -> tuple[Floats, Sequence[Any]]:
    """The positions at which to predict, over the range of these rows, and the values there."""
    own = sorted({at for i in rows if not math.isnan(at := x.values[i])})
    if not (x.levels or x.unit):
        return (steps := grid(own, MOST_STEPS)), steps
    within(MOST_LEVELS, len(x.levels), f"levels of {x.label}")
    if not x.levels:
        own = [*own[: -1 : len(own) // MOST_STEPS + 1], own[-1]]
    values = _values(model, x.label, x)
    return own, [values[at] for at in own]


def _like_fitted(model: Model, columns: Mapping[str, Sequence[Any]]) -> Table:
    """The new rows, in which what was text or dates in the fit is that again."""
    table = model.recipe.table
    groups = {n: factor(c) for n, c in columns.items() if isinstance(table[n], Factor)}
    dates = {n: Dates.among(g) or g for n, g in groups.items() if isinstance(table[n], Dates)}
    return Table({**columns, **groups, **dates})


def _short(value: object) -> str:
    return short(value) if type(value) is float else label(value)


def _means(curves: Sequence[Curve], inks: Sequence[str]) -> tuple[Layer, ...]:
    """A mark and an interval at each level. With several groups, lines show which go together."""
    layers, n = [], len(curves)
    for k, (curve, ink) in enumerate(zip(curves, inks)):
        x = [at + (k - (n - 1) / 2) * min(DODGE, MOST_DODGE / n) for at in curve.x]
        layers += [line("fit", x, curve.fit, ink, 1.5, dashes(k))] * (n > 1)
        layers += [intervals("interval", x, curve.lower, curve.upper, ink)] * bool(curve.lower)
        layers.append(points(x, curve.fit, inks=inks, groups=[k] * len(x)))
    return tuple(layers)
