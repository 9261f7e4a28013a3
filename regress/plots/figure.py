"""A figure, and the layers that can be added to it."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

import regress.plots.additions as add
import regress.plots.layers as layers
import regress.plots.output as output
from regress.algebra.vector import is_scalar
from regress.data.categorical import label as as_text
from regress.errors import RegressError
from regress.frozen import Frozen
from regress.models.linear_model import Model
from regress.plots.layers import BOLD, Drawing, Layer, Plot
from regress.plots.layout import svg_of
from regress.plots.lettering import shortened
from regress.plots.marks import Key, ink_of
from regress.plots.options import Options, with_options
from regress.plots.scales import straight
from regress.printing.progress import shown_progress

MOST_TEXTS, MOST_ERROR_BARS, MOST_KEYS = 500, 5000, 50
"""More texts find no room, more error bars are a band, and more keys no legend."""


class Figure(Frozen):
    """What the plots return. A notebook shows it, `save` writes it, and `str` gives its SVG.

    Each method that adds a layer gives a new figure, whose axes span that layer too. The layer goes
    into every panel. One value stands for a whole column, and a `label` goes into the legend.

    >>> from regress import plot
    >>> plot([1, 2, 3], [2, 3, 7]).abline(h=4).text(2, 9, "the mean is 4")
    <Figure: y against x>
    """

    title: str
    _made_of: Drawing | None = None
    """None in a figure that was pickled before figures had layers."""

    @staticmethod
    def of(drawing: Drawing, options: Mapping[str, Any], allowed: type = Options) -> Figure:
        """The figure of a drawing, under the user's options."""
        drawing = with_options(drawing, options, allowed)
        figure = Figure(
            title=shortened(drawing.title or drawing.description, 1, 40), _made_of=drawing
        )
        if drawing.size:
            str(figure)  # so that a size that is too small is refused now
        return figure

    def points(
        self, x: Any, y: Any, *, color: str | None = None, label: str | None = None
    ) -> Figure:
        """Add a mark at each x and y."""
        ink = add.ink_for(self._drawing, color)
        layer = layers.points(*add.placed(self._drawing, x, y=y), inks=[ink])
        return self._with(lambda _: [layer], label, Key("", ("mark",), ink))

    def line(
        self,
        x: Any,
        y: Any,
        *,
        color: str | None = None,
        width: float = BOLD,
        dashed: bool = False,
        label: str | None = None,
    ) -> Figure:
        """Add a line through the points, in their order. It breaks where a value is missing."""
        pen = add.pen(self._drawing, color, width, dashed)
        xs, ys = add.placed(self._drawing, x, y=y)
        add.check_zigzag(xs, len(self._drawing.plots))
        return self._with_lines(lambda _: [layers.line("line", xs, ys, *pen)], label, pen)

    def abline(
        self,
        a: float | Model | None = None,
        b: float | None = None,
        *,
        h: Any = None,
        v: Any = None,
        color: str = "black",
        width: float = 1.5,
        dashed: bool = False,
        label: str | None = None,
    ) -> Figure:
        """Add lines from edge to edge: y = a + bx or a model's line, y = h, or x = v."""
        pen, (across, up) = add.pen(self._drawing, color, width, dashed), add.axes_of(self._drawing)
        xs = () if v is None else add.along(across, v, "v").values
        ys = () if h is None else add.along(up, h, "h").values
        add.within(MOST_ERROR_BARS, len(xs) + len(ys), "lines")
        rules = layers.rule("abline", xs, ys, *pen)
        if a is None and b is None and not (h is None and v is None):
            return self._with_lines(lambda _: [rules], label, pen)
        line = add.straight_line(self._drawing, a, b)

        def lines(plot: Plot) -> list[Layer]:
            """If the line would pass the panel by, the y axis stretches to its nearest point."""
            low, high = sorted(straight(add.range_of(plot.x, "a slope"), **line))
            nearest = max(low, min(high, add.range_of(plot.y, "a slope")[0]))
            return [rules, Layer("slope", (), [nearest], {**rules.style, **line})]

        return self._with_lines(lines, label, pen)

    def curve(
        self,
        f: Callable[[float], object],
        start: float | None = None,
        end: float | None = None,
        *,
        color: str | None = None,
        width: float = BOLD,
        dashed: bool = False,
        label: str | None = None,
    ) -> Figure:
        """Add the curve y = f(x), over the x that the figure now has, or from `start` to `end`."""
        pen = add.pen(self._drawing, color, width, dashed)

        def curves(plot: Plot) -> list[Layer]:
            ends = zip((start, end), add.range_of(plot.x, "a curve"), ("start", "end"))
            low, high = (
                own if at is None else add.along(plot.x, at, what).values[0]
                for at, own, what in ends
            )
            if math.isnan(low + high):
                raise RegressError("the start and the end of a curve cannot be missing")
            x, y = add.sampled(f, low, high, plot.x.log)
            if plot.y.log and not any(value > 0 for value in y):
                raise RegressError("cannot draw the curve on a log axis: it has no value above 0")
            return [layers.line("curve", x, y, *pen)]

        return self._with_lines(curves, label, pen)

    def smooth(
        self,
        *,
        color: str | None = None,
        width: float = BOLD,
        dashed: bool = False,
        label: str | None = None,
    ) -> Figure:
        """Add R's lowess curve through the points: one for each group, unless it has a `color`."""
        pen = add.pen(self._drawing, color, width, dashed)
        if not any(layer.kind == "points" for plot in self._drawing.plots for layer in plot.layers):
            raise RegressError("a smooth needs points, and the figure has none")
        return self._with_lines(
            lambda plot: add.smooths(plot, pen, color is None and label is None), label, pen
        )

    def band(
        self, x: Any, low: Any, high: Any, *, color: str = "grey", label: str | None = None
    ) -> Figure:
        """Add the area between `low` and `high`, behind the other layers. x may be in any order."""
        xs, *edges = add.placed(self._drawing, x, low=low, high=high)
        rows = sorted((i for i, at in enumerate(xs) if not math.isnan(at)), key=xs.__getitem__)
        along, lower, upper = ([column[i] for i in rows] for column in (xs, *edges))
        layer = layers.band("band", along, lower, upper, ink := ink_of(color))
        return self._with(lambda _: [layer], label, Key("", ("band",), ink), behind=True)

    def error_bars(
        self,
        x: Any,
        low: Any,
        high: Any,
        *,
        by: Any = None,
        color: str = "black",
        width: float = 1.5,
        label: str | None = None,
    ) -> Figure:
        """Add a bar from `low` to `high` at each x. If the groups run down the side, so does x.

        Where bars or boxes stand side by side, `by` names each one's group in the legend.
        """
        drawing, pen = self._drawing, add.pen(self._drawing, color, width, False)
        if sideways := bool(add.axes_of(drawing)[1].levels):
            drawing = drawing.flipped()
        xs, lows, highs = add.placed(drawing, x, low=low, high=high)
        xs = add.beside(add.axes_of(drawing)[0], xs, by)
        add.within(MOST_ERROR_BARS, len(xs) * len(drawing.plots), "error bars")
        layer = layers.intervals("interval", xs, lows, highs, *pen[:2])
        layer = layer._replace(x=layer.y, y=layer.x) if sideways else layer
        return self._with_lines(lambda _: [layer], label, pen)

    def text(self, x: Any, y: Any, text: Any, *, color: str = "black") -> Figure:
        """Add a text at each x and y. It moves aside from a mark or another text."""
        xs, ys = add.placed(self._drawing, x, y=y)
        texts = [text] * len(xs) if is_scalar(text) else list(text)
        if len(texts) != len(xs):
            raise RegressError(f"there are {len(texts):,} texts for {len(xs):,} places")
        add.within(MOST_TEXTS, len(xs), "texts")
        xs = [math.nan if each is None or each != each else at for at, each in zip(xs, texts)]
        layer = Layer("text", xs, ys, {"texts": list(map(as_text, texts)), "ink": ink_of(color)})
        return self._with(lambda _: [layer], None, Key(""))

    def _with_lines(
        self, lines: Callable[[Plot], Iterable[Layer]], label: str | None, pen: add.Pen
    ) -> Figure:
        return self._with(lines, label, Key("", ("line",), pen[0], dashes=pen[2]))

    def _with(
        self,
        make: Callable[[Plot], Iterable[Layer]],
        label: str | None,
        key: Key,
        behind: bool = False,
    ) -> Figure:
        """The figure with more layers, which `make` gives for each plot once its axes are known."""
        drawing, plots = self._drawing, []
        for plot, spanned in zip(drawing.plots, drawing.spanned()):
            new = () if plot.is_blank else tuple(make(spanned))
            plots.append(plot._replace(layers=new + plot.layers if behind else plot.layers + new))
        legend = drawing.legend + (() if label is None else (key._replace(name=str(label)),))
        add.within(MOST_KEYS, len(legend), "lines in its legend")
        return Figure(
            title=self.title, _made_of=drawing._replace(plots=tuple(plots), legend=legend)
        )

    @property
    def _drawing(self) -> Drawing:
        if self._made_of is None:
            raise RegressError(
                "this figure was stored without its layers: draw it again to add one"
            )
        return self._made_of

    @cached_property
    @shown_progress("drawing")
    def _svg(self) -> str:
        return svg_of(self._drawing)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure to a .svg file, or with the extra `export`, to a .png or a .pdf."""
        output.save(self._svg, path)

    def show(self) -> None:
        """Show the figure now: in the notebook, or from a script, in the browser."""
        output.show(self)

    def to_dict(self) -> dict[str, Any]:
        """Its title, and the numbers of a histogram or a box plot."""
        return {"title": self.title, **deepcopy(self._made_of.numbers if self._made_of else {})}

    def _repr_svg_(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and self._svg == other._svg

    def __hash__(self) -> int:
        return hash(self._svg)
