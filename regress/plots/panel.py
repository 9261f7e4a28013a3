"""A panel: two axes, sized to their labels, and the lines and shapes drawn between them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from regress.plots.lettering import legible, shortened, text_width
from regress.plots.scales import Axis, Scale, Ticks, round_ticks
from regress.plots.svg import (
    GREY,
    GRID,
    LABEL_SIZE,
    LINE_HEIGHT,
    MARGIN,
    SMALL_SIZE,
    Box,
    Point,
    add,
    rectangle,
    strokes,
    upright,
    write,
    write_within,
)

TICK, GAP = 5, 4
"""The length of a tick, and the space between it and its label."""
LABEL_ROOM = 34
"""What the label of an axis takes."""
TICK_LINE = SMALL_SIZE * LINE_HEIGHT
LEVEL_SHARE = 0.3
"""How much of a panel's height the names of levels may take, when they must stand upright."""


class Panel:
    """Axes drawn within `outer`. `box` is the area between them; `x` and `y` give pixels."""

    def __init__(self, parent: Element, outer: Box, x: Axis, y: Axis) -> None:
        self.element = add(parent, "g", "panel")
        longest = max((text_width(legible(level), SMALL_SIZE) for level in x.levels), default=0)
        slot = (outer.width - self._sides(outer, y)) / (len(x.levels) or 1) - 2 * GAP
        standing = (drop := min(longest, LEVEL_SHARE * outer.height)) > slot
        depth = drop if standing else TICK_LINE
        bottom = outer.bottom - LABEL_ROOM - depth - TICK - GAP
        y_ticks = round_ticks(y, bottom - outer.top, across=False)
        left = outer.left + LABEL_ROOM + y_ticks.widest() + TICK + GAP + GAP
        x_ticks, right = _across(x, left, outer.right, depth if standing else 0)
        self.box = Box(left, outer.top, right, bottom)
        self.x, self.y = Scale(x, x_ticks, left, right), Scale(y, y_ticks, bottom, outer.top)
        self._draw_x(x_ticks, standing, grid=not x.levels)
        self._draw_y(y_ticks)
        rectangle(self.element, "frame", self.box, fill="none", stroke=GREY)
        below = self.box.centre[0], outer.bottom - LABEL_ROOM / 2 - 2
        beside = outer.left + LABEL_ROOM / 2 + 2, self.box.centre[1]
        self._name("x-label", x.label, x_ticks.shift, below, self.box.width)
        self._name(
            "y-label", y.label, y_ticks.shift, beside, self.box.height, transform=upright(beside)
        )

    @staticmethod
    def _sides(outer: Box, y: Axis) -> float:
        """The most that the margins at the sides will take."""
        widest = round_ticks(y, outer.height, across=False).widest()
        return LABEL_ROOM + widest + TICK + 2 * GAP + MARGIN + SMALL_SIZE

    def _name(
        self, role: str, label: str, shift: str, at: Point, room: float, **style: str
    ) -> None:
        if shift:
            label = shortened(label, SMALL_SIZE, room - text_width(shift, SMALL_SIZE)) + shift
        write_within(self.element, role, label, at, LABEL_SIZE, room, text_anchor="middle", **style)

    def _draw_x(self, ticks: Ticks, standing: bool, grid: bool) -> None:
        xs, top, bottom = list(map(self.x.at, ticks.labels)), self.box.top, self.box.bottom
        strokes(self.element, "grid", ([(x, top), (x, bottom)] for x in xs if grid), stroke=GRID)
        marks = ([(x, bottom), (x, bottom + TICK)] for x in xs)
        strokes(self.element, "x-ticks", marks, stroke=GREY)
        for x, text in zip(xs, ticks.labels.values()):
            at = x, bottom + TICK + GAP + (0 if standing else TICK_LINE / 2)
            style = {"transform": upright(at)} if standing else {}
            anchor = "end" if standing else "middle"
            write(self.element, "x-tick", text, at, SMALL_SIZE, text_anchor=anchor, **style)

    def _draw_y(self, ticks: Ticks) -> None:
        ys, left, right = list(map(self.y.at, ticks.labels)), self.box.left, self.box.right
        strokes(self.element, "grid", ([(left, y), (right, y)] for y in ys), stroke=GRID)
        strokes(self.element, "y-ticks", ([(left, y), (left - TICK, y)] for y in ys), stroke=GREY)
        for y, text in zip(ys, ticks.labels.values()):
            at = left - TICK - GAP, y
            write(self.element, "y-tick", text, at, SMALL_SIZE, text_anchor="end")

    def pixels(self, xs: Iterable[float], ys: Iterable[float]) -> list[Point]:
        """Where these points are. Only y may lie outside its axis."""
        return list(zip(self.x(xs), map(self.y.at, ys)))

    def line(
        self, role: str, xs: Iterable[float], ys: Iterable[float], **style: str | float
    ) -> list[list[Point]]:
        """Draw a line, which breaks at nan and where it leaves the panel. Returns its pieces."""
        pieces = list(self._inside(self.pixels(xs, ys)))
        strokes(self.element, role, pieces, stroke_linejoin="round", **style)
        return pieces

    def level(self, role: str, y: float, **style: str | float) -> None:
        """Draw a horizontal line across the panel."""
        ends = [(side, self.y.at(y)) for side in (self.box.left, self.box.right)]
        strokes(self.element, role, self._inside(ends), **style)

    def area(
        self,
        role: str,
        xs: Sequence[float],
        lows: Iterable[float],
        highs: Iterable[float],
        **style: str | float,
    ) -> None:
        """Fill between two lines, wherever both are known."""
        top, bottom = self.box.top, self.box.bottom
        pairs = zip(self.pixels(xs, lows), self.pixels(xs, highs))
        shapes = []
        for unknown, run in groupby(pairs, key=lambda pair: math.isnan(pair[0][1] + pair[1][1])):
            lower, upper = zip(*run)
            if not unknown and len(lower) > 1:
                outline = self._with_crossings([*lower, *reversed(upper)])
                shapes.append([(x, max(top, min(bottom, y))) for x, y in outline])
        strokes(self.element, role, shapes, **style)

    def _with_crossings(self, points: Sequence[Point]) -> Iterator[Point]:
        """The points, and between them those at which the line crosses the top or the bottom."""
        yield from points[:1]
        for (x0, y0), (x1, y1) in pairwise(points):
            for edge in sorted((self.box.top, self.box.bottom), reverse=y1 < y0):
                if y0 < edge < y1 or y1 < edge < y0:
                    yield x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge
            yield x1, y1

    def _inside(self, points: Sequence[Point]) -> Iterator[list[Point]]:
        top, bottom = self.box.top, self.box.bottom
        for inside, run in groupby(self._with_crossings(points), lambda p: top <= p[1] <= bottom):
            if inside and len(piece := list(run)) > 1:
                yield piece


def _across(axis: Axis, left: float, limit: float, depth: float) -> tuple[Ticks, float]:
    """The ticks of the x axis, and its right end. `depth` is the room for upright names."""
    right = limit - MARGIN
    if axis.levels:
        every = math.ceil(TICK_LINE * len(axis.levels) / (right - left)) if depth else 1
        shown = range(0, len(axis.levels), every)
        room = depth or (right - left) / len(axis.levels) - GAP
        names = {Fraction(k): shortened(axis.levels[k], SMALL_SIZE, room) for k in shown}
        return Ticks(*axis.limits(), names), right
    ticks = round_ticks(axis, right - left, across=True)
    free = float((ticks.high - max(ticks.labels)) / (ticks.high - ticks.low)) * (right - left)
    return ticks, min(right, limit - GAP - ticks.widest() / 2 + free / 2)
