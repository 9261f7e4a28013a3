"""From the cells of one column of a file to numbers, truth values or a factor."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from regress.algebra.vector import Vector
from regress.data import spelling
from regress.data.categorical import Factor, Spoilt
from regress.data.dates import Dates
from regress.data.decimal_mark import JOINER, SHAPES, column_mark
from regress.data.records import CHUNK, question
from regress.data.spelling import GAPS_IN_NUMBERS, GAPS_IN_TEXT, OTHER_MARK, read_number, tidy
from regress.data.text import problem_with
from regress.errors import RegressError
from regress.numbers.column import Column
from regress.numbers.exact import FLOAT_DIGITS, FLOAT_POWERS, packed, short_integers

MOST_CODES = 1024
"""A column with more different numbers than this is too wide a factor for any model."""
REGIONS = {"EU", "EMEA", "APAC", "LATAM"}
"""Beside these, NA may be North America."""
LONG, VERY_LONG = b"0" * 16, b"0" * 100
"""So many digits may be an integer that no float holds; or, with an exponent, out of its range."""


class Style(NamedTuple):
    """What holds for all the columns of a file."""

    sep: str
    decimal: str | None
    """The decimal mark, if it is known without looking at a column."""
    marks: set[str]
    """Otherwise, the marks that the file's cells show."""
    na: frozenset[str] | None
    """The user's words for a missing value."""
    changes: Mapping[str, bool] = {}
    """The words that the user has put on the usual list, or taken off it."""

    def is_gap(self, text: str, gaps: Container[str]) -> bool:
        return self.changes.get(text, text in gaps or spelling.is_error(text))


class Cells:
    """A column as it stands in a file. Its text is kept in chunks, which take little memory."""

    name, is_text = "", False

    def __init__(self, chunks: Sequence[str], lines: Sequence[int], style: Style) -> None:
        self.chunks = chunks
        self.lines = lines
        self.style = style

    def __len__(self) -> int:
        return len(self.lines)

    def texts(self) -> list[str]:
        """Each cell, as it was written."""
        return JOINER.join(self.chunks).split(JOINER) if self.chunks else []

    def first(self) -> str:
        return tidy(self.chunks[0].partition(JOINER)[0])

    def last(self, count: int = 12) -> list[str]:
        """The last cells, among which totals and notes are looked for."""
        return list(map(tidy, JOINER.join(self.chunks[-2:]).rsplit(JOINER, count)[-count:]))

    def line_over_number(self, text: str) -> int | None:
        """The line of an early cell that has this text, and a number below it, as a name would."""
        cells = list(map(tidy, self.chunks[0].split(JOINER))) if self.chunks else []
        rows = zip(self.lines, cells, cells[1:])
        return next((n for n, x, below in rows if x == text and spelling.is_number(below)), None)

    def take(self, rows: Iterable[int]) -> Cells:
        """The cells at these positions."""
        texts, chosen = self.texts(), list(rows)
        chunks = [JOINER.join(map(texts.__getitem__, chosen))] if chosen else []
        part = Cells(chunks, [self.lines[row] for row in chosen], self.style)
        part.name = self.name
        return part

    def reread(self, rows: Iterable[int]) -> Vector | Factor:
        """The column that these rows alone would make."""
        return self.take(rows).column()

    def column(self) -> Vector | Factor:
        """Numbers if every cell is a number or a gap, and otherwise whatever the text is."""
        style = self.style
        mark, doubtful = style.decimal or ".", None
        if not (style.decimal or self.is_text):
            mark, doubtful = column_mark(self.chunks, style.marks, style.sep)
        numbers = _Numbers(mark, style)
        if not (doubtful or self.is_text):
            with suppress(ValueError):
                x = numbers.vector(self.chunks)
                first = self.chunks[: 2 * MOST_CODES // CHUNK]
                if len(x) <= MOST_CODES or len(set(JOINER.join(first).split(JOINER))) <= MOST_CODES:
                    vars(x)["check_codes"] = partial(self.check_codes, mark)
                return x
        cells = self.texts()
        gaps = GAPS_IN_TEXT if style.na is None else {"", *style.na}
        labels = {x: text for x in dict.fromkeys(cells) if not style.is_gap(text := tidy(x), gaps)}
        if not self.is_text and (truths := _truths(cells, labels)) is not None:
            return truths
        levels = dict(zip(labels, map(spelling.unescaped, labels.values())))
        groups = Factor.of_labels(cells, levels, sort=True)
        if self.is_text:
            return groups
        if (dates := Dates.among(groups)) is not None:
            return dates
        problem = self._problem(cells, list(dict.fromkeys(labels.values())), numbers, doubtful)
        return Spoilt(groups, problem, self.reread) if problem else groups

    def check_codes(self, mark: str) -> None:
        """Refuse to make one group of numbers that are written differently, as 1.1 and 1.10."""
        numbers, spelt = _Numbers(mark, self.style), dict[float, str]()
        for text in map(tidy, dict.fromkeys(self.texts())):
            first = spelt.setdefault(x := numbers.number(text), text)
            if x == x and len({y.removesuffix(mark + "0") for y in (first, text)}) > 1:
                raise RegressError(
                    f"in column {self.name!r}, {self._place(first)} has {first!r} and "
                    f"{self._place(text)} has {text!r}. If they name different groups, give "
                    f"text={self.name!r}; if not, write +x for the column x, as in factor(+x)"
                )

    def _row(self, text: str) -> int:
        return list(map(tidy, self.texts())).index(text)

    def _place(self, text: str) -> str:
        return f"line {self.lines[self._row(text)]}"

    def _remedy(self, text: str) -> str:
        words = list(dict.fromkeys([text[:80], *(self.style.na or ["NA"])]))
        above = self._row(text) if isinstance(self.lines, array) else 0  # unless rows were chosen
        ends = f", or nrows={above} if the table ends above it" * (above > 0)
        return f"Correct it; or give na={words} if it stands for a missing value{ends}"

    def _problem(
        self, cells: list[str], texts: list[str], numbers: _Numbers, doubtful: str | None
    ) -> str | None:
        if doubtful and all(spelling.is_number(x) or numbers.is_read(x) for x in texts):
            return (
                f"{self._place(tidy(doubtful))} has {doubtful!r}, which can be read in more than "
                "one way. Give the file's decimal mark, decimal='.' or decimal=','; "
                f"or text={self.name!r} if these are labels"
            )
        codes = all(len(x) == 2 and x.isalpha() and x.isupper() for x in texts)
        unsaid = self.style.na is None and "NA" not in self.style.changes
        if texts and (codes or REGIONS.intersection(texts)) and unsaid and "NA" in map(tidy, cells):
            readings = {"missing": "na='NA'", f"a code like {texts[0]!r}": "na=''"}
            return question(self.lines[self._row("NA")], "NA", readings)
        return problem_with(texts, self._place, numbers.is_read, self._remedy)


def _truths(cells: list[str], labels: dict[str, str]) -> Vector | None:
    """The logical column, if it is one. T and F count only together: F alone may mean female."""
    texts = set(labels.values())
    if not texts or not (texts <= spelling.TRUTHS.keys() or texts == spelling.SHORT_TRUTHS.keys()):
        return None
    meanings = spelling.TRUTHS | spelling.SHORT_TRUTHS
    values = {cell: meanings.get(labels.get(cell, ""), math.nan) for cell in set(cells)}
    return Vector.of_floats(array("d", map(values.__getitem__, cells)), logical=True)


class _Numbers:
    """The reading of cells as numbers. Its methods raise ValueError at a cell that is none."""

    def __init__(self, mark: str, style: Style) -> None:
        self.mark, self.style = mark, style
        self.decimals, self.is_plain = 0, True
        """The most digits after the mark so far, and whether that is the way to count them."""
        na = {*(style.na or ()), *filter(style.changes.get, style.changes)}
        self.gaps = {gap for gap in GAPS_IN_NUMBERS | na if style.changes.get(gap, True)}
        self.respelt = {gap: "nan" for gap in self.gaps if OTHER_MARK[mark] not in gap}
        codes = (read_number(text, mark) for text in na)  # so that -999 also matches -999.0
        self.codes = {code: math.nan for code in codes if code is not None}

    def number(self, cell: str) -> float:
        """The value of any one cell."""
        text = tidy(cell)
        if self.style.is_gap(text, self.gaps) or text.lower().lstrip("+-") == "nan":
            return math.nan
        if (x := read_number(text, self.mark)) is None:
            raise ValueError(cell)
        return x

    def is_read(self, cell: str) -> bool:
        """Whether a cell is a number or a gap."""
        with suppress(ValueError):
            self.number(cell)
            return True
        return False

    def plain(self, chunk: str) -> list[float] | None:
        """A chunk's values, if `float` alone gives what `number` would. That is far quicker."""
        if "_" in chunk or OTHER_MARK[self.mark] in chunk or not chunk.isascii():
            return None
        shape = (text := chunk.replace(self.mark, ".")).encode().translate(SHAPES)
        if b"e" in shape and re.search(r"[eE][-+]?0*[1-9]\d\d", text):  # maybe past a float
            return None
        if LONG in shape and (VERY_LONG in shape or re.search(rb"\r[^\r.]{16}", b"\r" + shape)):
            return None
        while b"." + b"0" * (self.decimals + 1) in shape:
            self.decimals += 1
        self.is_plain &= b"e" not in shape and self.decimals < FLOAT_DIGITS
        cells, values = text.split(JOINER), list[float]()
        with suppress(ValueError):
            values.extend(map(float, cells))  # as far as the first gap
            return values
        rest = list(map(str.strip, cells[len(values) :])) if " " in chunk else cells[len(values) :]
        with suppress(ValueError):
            return values + list(map(float, map(self.respelt.get, rest, rest)))
        return None

    def vector(self, chunks: Sequence[str]) -> Vector:
        """The values of a whole column."""
        with suppress(ValueError, OverflowError):
            if chunks and not self.codes:
                return _alike(chunks, self.mark)
        floats, long = array("d"), {}
        for chunk in chunks:
            values = plain = self.plain(chunk)
            if values is None:
                values, self.is_plain = list(map(self.number, chunk.split(JOINER))), False
            if self.codes:
                values = list(map(self.codes.get, values, values))
            if plain is None:
                long.update({i: x for i, x in enumerate(values, len(floats)) if type(x) is int})
            floats += packed("d", values)
        if long:
            return Vector([long.get(i, x) for i, x in enumerate(floats)])
        return Vector.of_floats(floats)._but(decimals=self.decimals if self.is_plain else None)


def _alike(chunks: Sequence[str], mark: str) -> Vector:
    """A column whose cells all have as many decimals as the first. Any other is an error.

    Without the mark, such cells are the column's integers, so no float need be made. An
    integer has no negative zero, so -0.00 is read as 0.
    """
    decimals = len(chunks[0].partition(JOINER)[0].partition(mark)[2])
    ending = f"{mark}{'0' * decimals}{JOINER}".encode()

    def integers(text: str) -> list[int]:
        digits = text.translate({ord(mark): None})
        cells, marks = digits.split(JOINER), len(text) - len(digits)
        endings = (text + JOINER).encode().translate(SHAPES).count(ending)
        if not marks == endings == len(cells) * bool(decimals) or "_" in text or not text.isascii():
            raise ValueError
        return list(map(int, cells))

    if decimals > FLOAT_POWERS:
        raise OverflowError
    column = Column(short_integers(map(integers, chunks)), Fraction(1, 10**decimals))
    return Vector._of(column=column, gaps={}, labels=None, from_floats=True)
