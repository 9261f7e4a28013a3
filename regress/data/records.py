"""From the lines of a file to the cells of each column, with the line that each row is on."""

import csv
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, islice, zip_longest

from regress.data.decimal_mark import JOINER
from regress.data.spelling import is_number, tidy
from regress.errors import RegressError

CHUNK = 256
"""Rows handled at once: enough to keep the loops in C, too few to wake the garbage collector."""

Batch = tuple[list[list[str]], Sequence[int]]
"""Rows, and the number of the line on which each begins."""


def batches(lines: Iterable[str], sep: str, skipped: int) -> Iterator[Batch]:
    """The records in these lines, a chunk at a time. The first comes alone, being the header."""
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
    size = 1
    while True:
        first = skipped + reader.line_num + 1
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, size))
        except csv.Error as error:
            raise _unreadable(_starts(rows, first)[-1], error) from None
        if not rows:
            return
        if skipped + reader.line_num + 1 == first + len(rows):
            yield rows, range(first, first + len(rows))
        else:
            starts = _starts(rows, first)[:-1]
            for row, line in zip(rows, starts):
                _check_line_breaks(row, line, sep)
            yield rows, starts
        size = CHUNK


def _starts(rows: list[list[str]], first: int) -> list[int]:
    """The line on which each row begins, and then the line after them."""
    return list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first))


def _unreadable(line: int, error: csv.Error) -> RegressError:
    if "field limit" in str(error):
        cause = (
            f"an unclosed quote, or a cell past the limit of {csv.field_size_limit():,} characters"
        )
    elif "NUL" in str(error):
        cause = "a null character"
    else:
        cause = "an unclosed quote, or text after a closing quote"
    return RegressError(f"line {line} has {cause}")


def _check_line_breaks(row: list[str], line: int, sep: str) -> None:
    """Two stray quotes are valid CSV, but they swallow the rows between them into one cell."""
    parts = [part.split(sep) for part in sep.join(row).split("\n")]
    like_rows = len(parts) > 1 and all(len(part) == len(row) for part in parts)
    if like_rows and any(sum(map(is_number, map(tidy, cells))) > 1 for cells in zip(*parts)):
        last = line + len(parts) - 1
        raise RegressError(f"line {line} has an unclosed quote, which runs on to line {last}")


def columns_of(body: Iterable[Batch], width: int) -> tuple[list[list[str]], Sequence[int]]:
    """The chunks of each column, and each row's line. Blank rows are left out."""
    columns: list[list[str]] = [[] for _ in range(width)]
    numbers = array("q")
    for rows, lines in body:
        cells = list(zip_longest(*rows, fillvalue=""))
        if not cells or not all(map(str.strip, cells[0])):
            filled = list(map(str.strip, map("".join, rows)))
            rows, lines = list(compress(rows, filled)), list(compress(lines, filled))
            cells = list(zip_longest(*rows, fillvalue=""))
        if min(map(len, rows), default=width) < width or any(
            map(tidy, map("".join, cells[width:]))
        ):
            raise _wrong_length(rows, lines, width)
        for column, chunk in zip(columns, map(JOINER.join, cells)):
            column.append(chunk)
        numbers.extend(lines)
    return columns, numbers


def _wrong_length(rows: list[list[str]], lines: Sequence[int], width: int) -> RegressError:
    row, line = next(
        (row, line)
        for row, line in zip(rows, lines)
        if len(row) < width or tidy("".join(row[width:]))
    )
    cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
    message = f"line {line} has {cells}, but the header names {width}: {row!r:.120}"
    if len(row) > width:
        message += (
            ". A cell that contains the separator needs quotes. Each column needs a name, except "
            "that row names may come first, under an empty cell"
        )
    return RegressError(message)
