"""Names beside points, placed where they cover the least."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from regress.plots.lettering import shortened, text_width
from regress.plots.marks import Mark
from regress.plots.panel import Panel
from regress.plots.svg import GREY, LINE_HEIGHT, NOTE_SIZE, Box, Point, rectangle, strokes, write

DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
DISTANCES = (7, 20, 36, 54, 74, 96)
"""From a point to its name. At all but the first, a line joins the two."""
COST_OF_A_MARK = 40
"""A name moves this many pixels further away to uncover one mark."""
WIDTH_SHARE = 0.42
"""The most of a panel's width that a name takes, so that it fits on one side of any point."""


class Callouts:
    """The names in one panel. They stay inside it, and off each other."""

    def __init__(self, panel: Panel, marks: Sequence[Mark]) -> None:
        self.panel = panel
        self.marks = [_around(mark.at, mark.radius) for mark in marks]
        self.taken: list[Box] = []

    def keep_clear(self, at: Point) -> None:
        """Let no name cover this point."""
        self.taken.append(_around(at, DISTANCES[0] - 2))

    def add(self, role: str, text: str, at: Point, **style: str) -> None:
        """Write a name near a point."""
        text = shortened(text, NOTE_SIZE, WIDTH_SHARE * self.panel.box.width)
        width, height = text_width(text, NOTE_SIZE) + 2, NOTE_SIZE * LINE_HEIGHT
        reach = _around(at, DISTANCES[-1] + width)
        near = [mark for mark in self.marks if reach.meets(mark)]
        best, cost = None, float("inf")
        for distance, box in self._places(at, width, height):
            if distance < cost:
                price = distance + COST_OF_A_MARK * sum(map(box.meets, near))
                best, cost = ((distance, box), price) if price < cost else (best, cost)
        if best:
            self._draw(role, text, at, best[0], best[1], **style)

    def _places(self, at: Point, width: float, height: float) -> Iterator[tuple[float, Box]]:
        for distance in DISTANCES:
            for u, v in DIRECTIONS:
                step = distance * (0.7 if u and v else 1)
                left = at[0] + u * step + (u - 1) * width / 2
                top = at[1] + v * step + (v - 1) * height / 2
                box = Box(left, top, left + width, top + height)
                if self.panel.box.holds(box) and not any(map(box.meets, self.taken)):
                    yield distance, box

    def _draw(
        self, role: str, text: str, at: Point, distance: float, box: Box, **style: str
    ) -> None:
        element, (x, y) = self.panel.element, at
        self.taken.append(box)
        edge = max(box.left, min(box.right, x)), max(box.top, min(box.bottom, y))
        if distance > DISTANCES[0]:
            strokes(element, "leader", [[at, edge]], stroke=GREY, stroke_width=0.8)
        rectangle(element, "backing", box, fill="white", fill_opacity=0.6)
        anchor = {box.left: "start", box.right: "end"}.get(edge[0], "middle")
        place = box.centre if anchor == "middle" else (edge[0], box.centre[1])
        write(element, role, text, place, NOTE_SIZE, text_anchor=anchor, **style)


def _around(at: Point, radius: float) -> Box:
    return Box(at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)
