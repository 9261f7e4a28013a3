"""SVG elements, and the page that holds them.

A figure has no ids and no style sheet, so any number of them can share a web page.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from regress.plots.figure import Figure
from regress.plots.lettering import FONTS, legible, shortened, text_width

Point = tuple[float, float]

INK, GREY, GRID = "#222222", "#666666", "#e8e8e8"
MARGIN = 16
HEADER = 70
"""The height of the title and the line under it."""
TITLE_SIZE, LABEL_SIZE, SMALL_SIZE, NOTE_SIZE = 20, 16, 14, 12
LINE_HEIGHT = 1.3
MIDDLE = 0.35
"""How far the baseline lies below the middle of a digit, as a share of the font's size."""


class Box(NamedTuple):
    """A rectangle in pixels, which count to the right and down."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other: Box) -> bool:
        """Whether the other lies wholly inside."""
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def meets(self, other: Box) -> bool:
        """Whether the two overlap."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def number(x: float) -> str:
    """A length, to a tenth of a pixel."""
    return f"{x:.1f}".removesuffix(".0")


def add(parent: Element, tag: str, role: str = "", **attributes: str | float) -> Element:
    """A new child. `role` is its class, and `_` in the name of an attribute stands for `-`."""
    named = {"class": role} if role else {}
    for name, value in attributes.items():
        named[name.replace("_", "-")] = value if isinstance(value, str) else number(value)
    return SubElement(parent, tag, named)


def rectangle(parent: Element, role: str, box: Box, **style: str | float) -> None:
    """Draw a box."""
    add(parent, "rect", role, x=box.left, y=box.top, width=box.width, height=box.height, **style)


def strokes(
    parent: Element, role: str, lines: Iterable[Sequence[Point]], **style: str | float
) -> None:
    """Draw each list of points as a line, or with a `fill`, as a shape."""
    pieces = (" ".join(f"{number(x)},{number(y)}" for x, y in line) for line in lines)
    if path := "".join(f"M{piece}" for piece in pieces):
        add(parent, "path", role, d=path, **{"fill": "none", **style})


def write(
    parent: Element, role: str, text: str, at: Point, size: float, **style: str | float
) -> None:
    """Draw a line of text, with its middle at the height of `at`."""
    x, y = at[0], at[1] + MIDDLE * size
    add(parent, "text", role, x=x, y=y, font_size=size, **style).text = text


def write_within(
    parent: Element, role: str, text: str, at: Point, size: float, room: float, **style: str | float
) -> None:
    """`write` for a user's text. To fit the room, it first shrinks a little and then is cut."""
    while text_width(legible(text), size) > room and size > NOTE_SIZE + 1:
        size -= 1
    write(parent, role, shortened(text, size, room), at, size, **style)


def upright(at: Point) -> str:
    """The transform that makes text at this point read upwards."""
    return f"rotate(-90 {number(at[0])} {number(at[1])})"


class Page:
    """A figure in the making. Draw in `body`, below the header."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.body = Element("g")
        self.notes: list[str] = []
        """Lines for the foot of the page, which grows to hold them."""

    def finish(self, title: str, subtitle: str, description: str) -> Figure:
        """The figure, with its headings, its notes, and a description for a screen reader."""
        notes = list(dict.fromkeys(self.notes))
        step, room = NOTE_SIZE + 5, self.width - 2 * MARGIN
        box = Box(0, 0, self.width, self.height + step * len(notes) + 6 * bool(notes))
        width, height = number(box.width), number(box.height)
        svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
        svg.attrib |= {"viewBox": f"0 0 {width} {height}", "role": "img"}
        svg.attrib |= {"font-family": FONTS, "fill": INK}
        add(svg, "title").text = legible(title or description)
        add(svg, "desc").text = " ".join(map(legible, [description, f"{subtitle}.", *notes]))
        rectangle(svg, "background", box, fill="white")
        write_within(svg, "title", title, (MARGIN, 23), TITLE_SIZE, room)
        write_within(svg, "subtitle", subtitle, (MARGIN, 47), SMALL_SIZE, room, fill=GREY)
        svg.append(self.body)
        for i, note in enumerate(notes):
            at = MARGIN, self.height + step * i + 6
            write_within(svg, "note", note, at, NOTE_SIZE, room, fill=GREY)
        text = tostring(svg, encoding="us-ascii").decode("ascii") + "\n"
        return Figure(title=shortened(title or description, 1, 40), _svg=text)


def chosen(given: object, default: str) -> str:
    """The user's title or label, if there is one."""
    return default if given is None else str(given)
