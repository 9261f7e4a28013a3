"""The marks for rows of data, and the legend that tells their groups apart.

Rows at the same place share one larger mark. When there are still too many marks for a small
file, the panel is cut into squares of a few pixels, and the rows in each share one darker mark.
A row far from the others has a square to itself, so it is always drawn.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from regress.plots.lettering import shortened, text_width
from regress.plots.svg import (
    MARGIN,
    SMALL_SIZE,
    Page,
    Point,
    add,
    number,
    strokes,
    write,
    write_within,
)

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
"""Okabe and Ito's colours, which colour-blind readers can tell apart, without the faint yellow."""
BLUE, RED = COLOURS[:2]
SHAPES: tuple[Sequence[Point], ...] = (
    (),
    ((0, -1.5), (1.3, 0.75), (-1.3, 0.75)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.2, 0), (0, 1.3), (-1.2, 0)),
    ((0, 1.5), (1.3, -0.75), (-1.3, -0.75)),
)
"""A circle, then the corners of shapes with about the area of a circle of radius 1."""
DASHES = ("none", "9 4", "2 3", "9 3 2 3", "14 4")
MOST_GROUPS = len(COLOURS) * len(SHAPES)
"""The two counts share no factor, so this many groups each get a pair of their own."""
RADII = ((60, 4.5), (400, 3.5), (2000, 2.6))
"""The radius of a single row's mark, by the most rows that it suits."""
SMALLEST, LARGEST = 1.9, 13.0
OPACITY = 0.55
APART, MOST_LONERS = 10, 3
"""A mark stands apart if within about 10 pixels there are at most 3, itself included."""
FIRST_SQUARE = 2.5
SHUFFLE = 7919
"""A prime. It picks a square's row from anywhere in the data, so that no group is favoured."""
LEGEND_ROWS, LEGEND_STEP, KEY_WIDTH, NAME_WIDTH = 18, 20, 38, 170


class Look(NamedTuple):
    """How a group is drawn."""

    colour: str
    shape: Sequence[Point]
    dashes: str

    @staticmethod
    def of(group: int) -> Look:
        """The look of the group at this position."""
        turn, k = divmod(group % MOST_GROUPS, len(COLOURS))
        return Look(COLOURS[k], SHAPES[group % len(SHAPES)], DASHES[turn])

    def pen(self, width: float = 2.5) -> dict[str, str | float]:
        """The style of its line."""
        return {"stroke": self.colour, "stroke_width": width, "stroke_dasharray": self.dashes}


class Mark(NamedTuple):
    """One mark, at one of the rows that it stands for."""

    row: int
    at: Point
    radius: float
    opacity: float
    outlined: bool = False


Kind = tuple[int, bool]
"""A row's group, and whether its mark is hollow."""
PLAIN: Kind = (0, False)


def marks_for(page: Page, points: Sequence[Point], kinds: Sequence[Kind], most: int) -> list[Mark]:
    """At most `most` marks for the points. A note on the page says how to read shared ones."""
    radius = next((r for rows, r in RADII if len(points) <= rows), SMALLEST)
    keys = list(zip(points, kinds))
    ties = Counter(keys)
    if len(ties) > most:
        page.notes.append("Rows that nearly coincide share a mark, which is darker for more rows.")
        return _with_loners(_merged(points, most))
    if (largest := max(ties.values(), default=1)) > 1:
        page.notes.append(f"Tied rows share a larger mark: the largest stands for {largest:,}.")
    growth = min(radius, (LARGEST - radius) / (math.sqrt(largest) - 1 or 1))
    rows, is_crowd = dict(zip(keys, count())), radius == SMALLEST
    marks = [
        Mark(rows[key], key[0], radius + growth * (math.sqrt(size) - 1), OPACITY, not is_crowd)
        for key, size in ties.items()
    ]
    return _with_loners(marks) if is_crowd else marks


def loner(row: int, at: Point) -> Mark:
    """A mark that stands out from a crowd."""
    return Mark(row, at, RADII[-1][1], OPACITY, outlined=True)


def _with_loners(marks: Sequence[Mark]) -> list[Mark]:
    """The marks of a crowd, with those that stand apart made easy to see."""
    places = [(mark.at[0] // APART, mark.at[1] // APART) for mark in marks]
    counts = Counter(places)
    around = {
        (u, v): sum(counts[u + i, v + j] for i in (-1, 0, 1) for j in (-1, 0, 1)) for u, v in counts
    }
    return [
        loner(mark.row, mark.at)
        if around[place] <= MOST_LONERS and mark.radius < RADII[-1][1]
        else mark
        for mark, place in zip(marks, places)
    ]


def _merged(points: Sequence[Point], most: int) -> list[Mark]:
    side = FIRST_SQUARE
    while len(set(keys := [(x // side, y // side) for x, y in points])) > most:
        side += 0.5
    squares: dict[Point, list[int]] = {}
    for row, key in enumerate(keys):
        squares.setdefault(key, []).append(row)
    darkest = max(map(len, squares.values()))
    marks = []
    for k, rows in enumerate(squares.values()):
        row, depth = rows[k * SHUFFLE % len(rows)], math.sqrt((len(rows) - 1) / darkest)
        marks.append(Mark(row, points[row], max(SMALLEST, side / 2), round(4 + 6 * depth) / 10))
    return marks


def draw_marks(parent: Element, marks: Sequence[Mark], kinds: Sequence[Kind]) -> None:
    """Draw the marks, each in the look of its row's group."""

    def style(mark: Mark) -> tuple[float, bool, Kind]:
        return mark.opacity, mark.outlined, kinds[mark.row]

    for (opacity, outlined, (group, hollow)), alike in groupby(sorted(marks, key=style), style):
        look = Look.of(group)
        fill = "none" if hollow else look.colour
        stroke = look.colour if outlined or hollow else "none"
        element = add(parent, "g", "points", fill=fill, fill_opacity=str(opacity), stroke=stroke)
        for mark in alike:
            _shape(element, look, mark.at, mark.radius)


def _shape(parent: Element, look: Look, at: Point, radius: float, **style: str) -> None:
    x, y = at
    if not look.shape:
        add(parent, "circle", cx=x, cy=y, r=radius, **style)
        return
    corners = " ".join(f"{number(x + radius * u)},{number(y + radius * v)}" for u, v in look.shape)
    add(parent, "polygon", points=corners, **style)


def draw_legend(page: Page, top: float, heading: str, levels: Sequence[str]) -> None:
    """Widen the page by a legend: a line, a mark and a name for each level."""
    names = [shortened(level, SMALL_SIZE, NAME_WIDTH) for level in levels]
    columns = math.ceil(len(names) / LEGEND_ROWS)
    rows = math.ceil(len(names) / columns)
    width = KEY_WIDTH + max(text_width(name, SMALL_SIZE) for name in names) + MARGIN
    heading = shortened(heading, SMALL_SIZE, KEY_WIDTH + NAME_WIDTH)
    room = max(columns * width - MARGIN, text_width(heading, SMALL_SIZE))
    legend, left = add(page.body, "g", "legend"), page.width
    write_within(legend, "heading", heading, (left, top + 8), SMALL_SIZE, room)
    for group, name in enumerate(names):
        look, (column, row) = Look.of(group), divmod(group, rows)
        x, y = left + column * width, top + 12 + LEGEND_STEP * (row + 1)
        strokes(legend, "key", [[(x, y), (x + KEY_WIDTH - 6, y)]], **look.pen(2))
        _shape(legend, look, (x + (KEY_WIDTH - 6) / 2, y), 5, fill=look.colour)
        write(legend, "level", name, (x + KEY_WIDTH, y), SMALL_SIZE)
    page.width += math.ceil(room + MARGIN)
