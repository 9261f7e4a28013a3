"""From the lines of a file to rows, and to the cells of each column."""

import csv
import io
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, compress, filterfalse, islice, tee
from typing import NamedTuple

from regress.data.decimal_mark import JOINER
from regress.data.spelling import GAPS_IN_NUMBERS, is_error, is_number, is_quantity, tidy
from regress.errors import RegressError

BLANKS = " "
"""As a separator: any run of spaces and tabs."""
ONE_COLUMN = "\x1f"
"""The separator of a file that needs none."""
WIDEST = 100
"""How many cells show what a row is like."""
CHUNK = 256
"""Rows handled at once: enough to keep the loops in C, too few to wake the garbage collector."""


class Options(NamedTuple):
    """What the user has said about the layout."""

    sep: str | None
    skip: int | None
    header: bool | None
    names: list[str] | None
    nrows: int | None
    fill: bool
    comments: str | None

    def fits(self, cells: list[str], names: list[str]) -> bool:
        """Whether a row has a cell for each name, and nothing more."""
        is_short = len(cells) < len(names) and (any(names[len(cells) :]) or not any(names))
        return (self.fill or not is_short) and not tidy("".join(cells[len(names) :]))


class Row(NamedTuple):
    """One of the first records, which is not blank."""

    line: int
    after: int
    cells: list[str]
    text: str
    sep: str

    @property
    def filled(self) -> int:
        """How many columns it would name, where row names need no name."""
        return sum(map(bool, self.cells[1:])) + 1

    @property
    def bare(self) -> str:
        """Its text without the cells that are quoted."""
        if '"' not in self.text:
            return self.text
        edge = " \t" if self.sep == BLANKS else re.escape(self.sep)
        return re.sub(rf'(?<![^{edge}])\s*"(?:\\"|""|[^"])*?" *(?=[{edge}]|$)', "", self.text)

    @property
    def is_miscut(self) -> bool:
        """Whether another separator would do better: this one cuts through quotes, leaves a number
        joined, as in `a;1` or `1.5 2`, or is blanks or nothing and leaves a delimiter."""
        bare = self.bare
        texts = [x for x in self.cells[:WIDEST] if re.search("[ \t;,|]", x) and x in bare]
        for text in filterfalse(is_quantity, texts):
            parts = re.split("[\t;,|]", text)
            if any(map(is_number, parts)) or sum(map(is_number, text.split())) > 1:
                return True
            if len(parts) > 1 and self.sep in (BLANKS, ONE_COLUMN):
                return True
        return bool(re.search(r'(?<![^\s,;|])"', bare))

    @property
    def is_data(self) -> bool:
        return any(map(is_quantity, self.cells[:WIDEST]))

    @property
    def is_comment(self) -> bool:
        if not self.text.lstrip().startswith("#") or is_error(self.cells[0]):
            return False
        return self.text.lstrip()[1:2] in "# \n" or (self.cells[0] != "#" and not self.is_data)


def question(line: int, text: object, readings: Mapping[str, str]) -> str:
    """The message for a line with several readings, each with the option that chooses it."""
    options = ", or ".join(f"{option} for {meaning}" for meaning, option in readings.items())
    meanings = " or ".join(readings)
    return f"line {line} has {text!r:.80}, which could be {meanings}. Say which: {options}"


def mended(block: list[str], sep: str) -> Iterable[str]:
    """Lines as strict CSV: without R's \\" for a quote, padding, or remarks after blanks."""
    text = original = "".join(block)
    if sep == BLANKS and "#" in (text := text.replace("\t", " ")):
        text = re.sub(r'(?m)(?<=[^\s#]) +# [^"\n]*$', "", text)
    if sep == BLANKS and " \n" in text:  # after a quoted row name, it is R's empty last cell
        text = "\n".join(x if x[:1] == '"' else x.rstrip(" ") for x in text.split("\n"))
    if '"' in text and ("\\" in text or (sep != BLANKS and '" ' in text)):
        edge, pad = re.escape(sep), "" if sep == BLANKS else " *"
        of_r, of_csv = r'"(?:\\"|\\(?!")|[^"\\])*"', r'"(?:""|[^"])*"'
        cell = rf"(?m)(?<![^{edge}\n]){pad}(?:({of_r})|({of_csv})){pad}(?={edge}|$)"
        text = re.sub(cell, lambda match: match[2] or match[1].replace('\\"', '""'), text)
    return block if text == original else io.StringIO(text)


def rows_of(sample: list[str], sep: str, first: int) -> list[Row]:
    """The records in these lines. Faults are left for the real reading to report."""
    reader = csv.reader(mended(sample, sep), delimiter=sep, skipinitialspace=True)
    rows, i = [], 0
    with suppress(csv.Error):
        for cells in reader:
            text = "".join(sample[i : reader.line_num])
            cells = list(map(str.strip if text.isascii() else tidy, cells))
            if any(cells):
                rows.append(Row(first + i, first + reader.line_num, cells, text, sep))
            i = reader.line_num
    if not rows:
        raise RegressError("it is empty" + f" after line {first - 1}" * (first > 1))
    return rows


def columns_of(
    lines: Iterable[str], sep: str, start: int, names: list[str], options: Options
) -> tuple[list[list[str]], Sequence[int]]:
    """The chunks of each column, and each row's line. Blank rows and comments are left out."""
    lines, as_written = tee(lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
    columns: list[list[str]] = [[] for _ in names]
    numbers, width, is_numeric = array("q"), len(names), False
    while size := CHUNK if options.nrows is None else min(CHUNK, options.nrows - len(numbers)):
        first, rows = start + reader.line_num, list[list[str]]()
        try:
            rows.extend(islice(reader, size))
        except csv.Error as error:
            raise _unreadable(_starts(rows, first, sep)[-1], error) from None
        if not rows:
            break
        starts: Sequence[int] = range(first, start + reader.line_num)
        texts = list(islice(as_written, len(starts)))
        starts = starts if len(starts) == len(rows) else _starts(rows, first, sep)[:-1]
        is_numeric = is_numeric if numbers else any(is_number(row[0]) for row in rows[:9] if row)
        cells = list(zip(*rows))
        chunks = list(map(JOINER.join, cells))
        is_even = max(map(len, rows)) == len(cells) >= width and options.fits(chunks, names)
        if not (is_even and all(map(str.strip, cells[0])) and "#" not in chunks[0]):
            kept = [
                (_is_quoted(row, texts[n - first], options) and options.fits(row, names))
                or _is_row(row, n, names, is_numeric, options)
                for row, n in zip(rows, starts)
            ]
            rows, starts = list(compress(rows, kept)), list(compress(starts, kept))
            for i, row in enumerate(rows):
                if len(row) != width and not options.fits(row, names):
                    raise _wrong_length(row, starts[i], len(numbers) + i, width, options.skip)
            chunks = list(map(JOINER.join, zip(*(row + [""] * (width - len(row)) for row in rows))))
        for column, chunk in zip(columns, chunks):
            column.append(chunk)
        numbers.extend(starts)
    return columns, numbers


def _is_quoted(row: list[str], line: str, options: Options) -> bool:
    """Whether quotes mark a line as data, though it looks like a comment or is one empty cell.

    Some programs quote a comment or a blank line too, but then pad it with empty cells.
    """
    is_padded = len(row) > 1 and not "".join(row[1:]).strip()
    is_dropped = options.comments == "drop" and "".join(row[:1]).startswith("#")
    return line.startswith('"') and not (is_padded or is_dropped)


def _is_row(row: list[str], line: int, names: list[str], numeric: bool, options: Options) -> bool:
    """Whether a record is neither blank nor a comment. `numeric` is said of the first column."""
    if not (row and row[0].startswith("#")) or is_error(tidy(row[0])) or options.comments == "keep":
        return bool("".join(row).strip())
    has_value = any(is_number(x) or x in GAPS_IN_NUMBERS for x in map(tidy, row[1:]))
    fits, is_spaced = options.fits(row, names), row[0][1:2] in " #"
    if not (options.comments or numeric) and (fits or has_value) and re.match(r"#\w*\d", row[0]):
        return True  # a label such as #1
    is_prose = (is_spaced or not has_value) if numeric else (is_spaced and not has_value)
    if options.comments or is_prose or not fits:
        return False
    readings = {"a comment": "comments='drop'", "a row": "comments='keep'"}
    raise RegressError(question(line, row, readings))


def _starts(rows: list[list[str]], first: int, sep: str) -> list[int]:
    """The line on which each row begins, and then the line after them."""
    starts = list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first))
    for row, line, after in zip(rows, starts, starts[1:]):  # two stray quotes swallow whole rows
        parts = [part.split(sep) for part in sep.join(row).split("\n")]
        like_rows = len(parts) > 1 and all(len(part) == len(row) for part in parts)
        if like_rows and any(sum(map(is_number, map(tidy, cells))) > 1 for cells in zip(*parts)):
            raise RegressError(
                f"line {line} has an unclosed quote, which runs on to line {after - 1}"
            )
    return starts


def _unreadable(line: int, error: csv.Error) -> RegressError:
    cause = "an unclosed quote, or text after a closing quote"
    if "field limit" in str(error):
        limit = csv.field_size_limit()
        cause = f"an unclosed quote, or a cell past the limit of {limit:,} characters"
    return RegressError(f"line {line} has {'a null character' if 'NUL' in str(error) else cause}")


def _wrong_length(
    row: list[str], line: int, before: int, width: int, skip: int | None
) -> RegressError:
    is_title = line == (skip or 0) + 1  # only without a header are there data on the first line
    could_begin = is_title or ((before < 2 or len(row) > width) and not any(map(is_number, row)))
    begin, is_named = line + is_title, len(row) == width + 1 and not (before or is_title)
    remedies = {
        f"If the table ends above it, give nrows={before}": before,
        f"If the table begins on line {begin}, give skip={begin - 1}": could_begin,
        "If its last cells are missing values, give fill=True": len(row) < width,
        "If its first cell names the row, give header=True": is_named,
        "Quote a cell that has the separator, or name all in the option names": len(row) > width,
    }
    found = f"{len(row)} cell{'s' * (len(row) > 1)}, but the table has {width}: {row!r:.120}"
    return RegressError(". ".join([f"line {line} has {found}", *filter(remedies.get, remedies)]))
