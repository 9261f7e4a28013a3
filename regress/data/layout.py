"""The layout of a file, judged from its first lines: its separator, and where its header is."""

import csv
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from regress.data.spelling import GAPS_IN_NUMBERS, GAPS_IN_TEXT, is_number, resemblance, tidy

SEPARATORS = "\t;,|"
"""In order of preference when two fit equally well: a comma may well be a decimal mark."""
ONE_COLUMN = ";"
"""The separator for a file that needs none. It leaves decimal commas whole."""
MOST_DETAILS = 10
"""How many lines such as `Rows,150` may come before the header of two columns."""


class Row(NamedTuple):
    """A record that is not blank."""

    start: int
    """The position of its first line."""
    end: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in map(tidy, self.cells) if text]

    @property
    def names(self) -> int:
        """How many columns it would name as a header, where row names need no name."""
        return len(self.filled) + (len(self.cells) > 1 and not tidy(self.cells[0]))


def rows_of(lines: Sequence[str], sep: str) -> list[Row]:
    """The records in these lines. Faults are left for the real reading to report."""
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(start, reader.line_num, cells))
            start = reader.line_num
    except csv.Error:
        rows.append(Row(start, start + 1, lines[start].split(sep)))
    return rows


def pads_quotes(lines: Sequence[str], sep: str) -> bool:
    """Whether spaces follow a closing quote, which strict CSV forbids."""
    try:
        list(csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True))
    except csv.Error:
        return any('" ' in line for line in lines)
    return False


def separator(lines: Sequence[str]) -> str:
    """The separator that splits the longest run of lines.

    >>> separator(["x;y", "1,5;2,25"]), separator(["name,tags", "a,x;y"])
    (';', ',')
    """
    texts = [text for text in map(tidy, lines) if text]
    unpadded = "\n".join(texts).replace(",\t", ",").replace(";\t", ";")
    present = [sep for sep in SEPARATORS if sep in unpadded]
    if present in ([], [","]) and _is_word_table(lines):
        return " "
    if present == [","] and all(is_number(text) for text in texts if "," in text):
        return "," if "," in texts[0] else ONE_COLUMN
    if present:
        return max(present, key=lambda sep: _longest_run(rows_of(lines, sep)))
    return " " if _is_spaced(texts) else ONE_COLUMN


def _longest_run(rows: list[Row]) -> int:
    """The most lines in succession that are split into several cells."""
    runs = (run for is_split, run in groupby(rows, lambda row: len(row.cells) > 1) if is_split)
    return max((sum(row.end - row.start for row in run) for run in runs), default=0)


def _is_value(text: str) -> bool:
    return text in GAPS_IN_NUMBERS or is_number(text)


def _is_word_table(lines: Sequence[str]) -> bool:
    """Whether each line has as many words as the first, with numbers under one of those."""
    if not lines or "," in lines[0]:
        return False
    header, *body = [re.findall(r"[^ \n]+", line) for line in lines if line.strip()] or [[]]
    if len(header) < 2 or any(len(row) != len(header) for row in body):
        return False
    has_numbers = any(all(map(_is_value, column)) for column in zip(*body))
    return has_numbers and not resemblance(" ".join(body[-1]))


def _is_spaced(texts: list[str]) -> bool:
    """Whether spaces alone separate the cells: quoted names, or the numbers of the last line."""
    if len(texts) < 2 or is_number(texts[-1]) or resemblance(texts[-1]):
        return False
    return '" "' in texts[0] or sum(map(is_number, texts[-1].split())) > 1


def is_data(row: Row) -> bool:
    """Whether a row holds a number, a date or the like, as a header seldom does."""
    return any(is_number(text) or resemblance(text) for text in row.filled)


def is_header(rows: Sequence[Row]) -> bool:
    """Whether the first of these rows names the columns of the others.

    It does if it holds no number or date, or only years, or else if a name in it stands over
    numbers alone.
    """
    if not is_data(rows[0]) or _are_years(rows):
        return True
    for name, *below in zip(*(map(tidy, row.cells) for row in rows)):
        named = any(map(str.isalpha, name)) and not (_is_value(name) or resemblance(name))
        if named and below and all(map(is_number, below)) and not any(map(str.isdigit, name)):
            return all(text.isdigit() or not is_number(text) for text in rows[0].filled)
    return False


def _are_years(rows: Sequence[Row]) -> bool:
    """Whether the first row's numbers are years in order, over numbers that are mostly not."""
    is_year = re.compile(r"(?:18|19|20)\d\d").fullmatch
    columns = [x for x in zip(*(map(tidy, row.cells) for row in rows)) if is_number(x[0])]
    years, below = [x[0] for x in columns], [text for x in columns for text in x[1:]]
    in_order = len(years) > 1 and years == sorted(set(years)) and all(map(is_year, years))
    return in_order and 10 * len(list(filter(is_year, below))) < len(below)


def header_position(rows: Sequence[Row], lines: Sequence[str]) -> int:
    """Which of the rows is the header. Those above it are a title or details of the export.

    It is the first row as wide as the data, unless that one is only a remark.
    """
    sizes = [len(row.filled) for row in rows]
    late = sizes[len(rows) // 2 :]
    filled = max(set(late), key=lambda size: (late.count(size), sizes.count(size), size))
    width = max(len(row.cells) for row in rows[len(rows) // 2 :])

    def fits(row: Row) -> bool:
        return filled <= row.names and len(row.filled) <= width

    first = next((i for i, row in enumerate(rows) if fits(row)), 0)
    if (details := _details(rows[first:])) and fits(rows[first + details]):
        return first + details
    for i in range(first + 1, len(rows) - 1):
        if fits(rows[i]) and not is_data(rows[i]) and _ends_preamble(rows[first : i + 2], lines):
            return i
        numbers = any(map(is_number, rows[i].filled)) and not _is_remark(rows[i])
        if numbers and fits(rows[i]) and (i > first + MOST_DETAILS or not is_data(rows[first])):
            break  # the data have begun
    if first and not is_header(rows[first:]):  # then the header is above, and of the wrong length
        above = rows[first - 1].filled
        return first - 1 if len(above) > 1 or set(SEPARATORS) & set("".join(above)) else first
    return first


def _details(rows: Sequence[Row]) -> int:
    """How many lines such as `Serial,12345` lie above a header whose first column is quantities."""
    keys = 0
    while keys < min(len(rows), MOST_DETAILS + 1) and _is_key(rows[keys]):
        if keys and _is_key(rows[-1]):
            return 0
        keys += 1
    if not 2 < keys < len(rows) or any(map(_is_key, rows[keys:])):
        return 0
    *above, header = rows[:keys]
    is_named = not is_data(header) and GAPS_IN_NUMBERS.isdisjoint(header.filled)
    return len(above) * (is_named and (above[-1].end < header.start or any(map(is_data, above))))


def _is_key(row: Row) -> bool:
    text = tidy(row.cells[0])
    return text[:1].isalpha() and text not in GAPS_IN_NUMBERS


def _is_remark(row: Row) -> bool:
    """Whether a row is a comment, or a detail such as `Exported:,today`."""
    first = row.cells[0].rstrip()
    return (first.startswith("#") and first != "#") or first.endswith(":")


def _ends_preamble(rows: Sequence[Row], lines: Sequence[str]) -> bool:
    """Whether the last row but one is the header, although a row above it is as wide."""
    *above, header, below = rows
    if not is_data(below):
        return False
    set_apart = above[-1].end < header.start and header.end == below.start
    if set_apart and len(header.filled) <= 2 and GAPS_IN_TEXT.isdisjoint(header.filled):
        return True  # a title is as wide as one column, and `Source,survey` as wide as two
    spaced = ", " in lines[header.start] or ", " in lines[below.start]

    def is_prose(row: Row) -> bool:
        line = lines[row.start]
        return ", " in line and not spaced and len(line.split()) > len(row.filled)

    return all(_is_remark(r) or is_prose(r) or r.names < len(header.filled) for r in above)
