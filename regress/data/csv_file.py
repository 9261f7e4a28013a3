"""Reading a table from a CSV file, as people and their spreadsheets save one."""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from regress.data import layout
from regress.data.cells import Cells, Style
from regress.data.decimal_mark import marks_shown
from regress.data.records import batches, columns_of
from regress.data.spelling import tidy
from regress.data.table import Table
from regress.data.totals import without_totals
from regress.errors import RegressError

SAMPLE = 100
"""How many lines the layout is judged from."""
ENCODINGS = (
    "Name its encoding in the option encoding: 'cp1252' is usual from Windows, and 'utf-16' for "
    "Excel's Unicode text. A workbook or an archive must first be saved as CSV"
)


def read_csv(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    na: str | float | Iterable[str | float] | None = None,
    skip: int | None = None,
    encoding: str | None = None,
) -> Table:
    """The table in a file, given by its path or already open.

    The options are for what the file itself leaves in doubt: the separator, the decimal mark, the
    words for a missing value, the number of lines above the header, and an encoding other than
    UTF-8.

    >>> read_csv(io.StringIO("Trial 2\\ndose;group\\n1,5;a\\nNA;b\\n")).to_dict()
    {'dose': [1.5, nan], 'group': ['a', 'b']}
    """
    sep = "\t" if sep == "\\t" else sep  # as typed in a shell
    _check_options(sep, decimal, skip)
    path = file if isinstance(file, str | bytes | os.PathLike) else getattr(file, "name", None)
    path = os.fsdecode(path) if isinstance(path, str | bytes | os.PathLike) else ""
    path = "" if path.startswith("<") and file != path else path  # "<stdin>"
    what = repr(path[:200]) if path else "the file"
    gaps = None if na is None else _words(na)
    try:
        with _opened(file, encoding or "utf-8") as stream:
            columns, row_names = _read(stream, sep, decimal, gaps, skip)
    except RegressError as error:
        raise RegressError(f"cannot read {what}: {error}") from None
    except UnicodeError as error:
        codec = getattr(error, "encoding", encoding)
        raise RegressError(f"cannot read {what}: it is not {codec} text. {ENCODINGS}") from None
    except (OSError, ValueError) as error:  # a closed file and a null in a path raise the second
        raise RegressError(
            f"cannot read {what}: {getattr(error, 'strerror', 0) or error}"
        ) from None
    name = os.path.splitext(os.path.basename(path))[0] or None
    return Table(columns, name, row_names)


def _check_options(sep: object, decimal: object, skip: object) -> None:
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n\0'):
        raise RegressError(f"sep must be one character, such as ',' or ';', not {sep!r}")
    if decimal not in (None, ".", ","):
        raise RegressError(f"decimal must be '.' or ',', not {decimal!r}")
    if skip is not None and not (type(skip) is int and 0 <= skip < 2**31):
        raise RegressError(f"skip must be a number of lines, not {skip!r}")


def _words(na: object) -> frozenset[str]:
    words = na if isinstance(na, Iterable) and not isinstance(na, str) else [na]
    return frozenset(tidy(str(word)) for word in words)


def _opened(file: Any, encoding: str) -> IO[str]:
    """The file as text of our own to close, with every line ending made a line feed."""
    try:
        if isinstance(file, str | bytes | os.PathLike):
            return open(file, encoding=encoding)
        if not hasattr(file, "read"):
            raise RegressError(f"it must be a path or an open file, not {file!r:.80}")
        content = file.read()
        if isinstance(content, str):
            content, encoding = content.encode(), "utf-8"
        return io.TextIOWrapper(io.BytesIO(content), encoding)
    except (LookupError, TypeError):
        raise RegressError(f"there is no encoding {encoding!r}") from None


def _read(
    stream: IO[str],
    sep: str | None,
    decimal: str | None,
    na: frozenset[str] | None,
    skip: int | None,
) -> tuple[dict[str, Cells], list[str] | None]:
    """The columns by name, and the row names if there are any."""
    lines, sep, skipped = _from_header(stream, sep, skip)
    records = batches(lines, sep, skipped)
    (header,), (line,) = next(records)
    names = [tidy(cell).replace("\n", " ") for cell in header]
    while names and not names[-1]:
        names.pop()
    chunks, numbers = columns_of(records, len(names))
    everything = list(chain.from_iterable(chunks))
    continental = sep == ";" and len(names) > 1  # where a point may separate thousands
    if not (decimal or continental or any("," in chunk for chunk in everything)):
        decimal = "."
    style = Style(sep, decimal, set() if decimal else marks_shown(everything), na)
    return _named(names, without_totals([Cells(column, numbers, style) for column in chunks]), line)


def _from_header(
    stream: IO[str], sep: str | None, skip: int | None
) -> tuple[Iterator[str], str, int]:
    """The lines from the header on, their separator, and the number of lines before them."""
    lines = islice(chain([stream.readline().lstrip("\ufeff")], stream), skip, None)
    skipped, first = next(((i, x) for i, x in enumerate(lines, skip or 0) if tidy(x)), (0, ""))
    sample = [first, *islice(lines, SAMPLE)]
    if any("\0" in line for line in sample):
        raise RegressError(f"it has null characters, so it is not plain text. {ENCODINGS}")
    if declared := re.match(r'"?sep=(.)"?[\s,;]*$', first) if "sep=" in first else None:
        sep, sample[0] = sep or declared[1], "\n"
        _check_options(sep, None, None)
    sep = sep or layout.separator(sample)
    if not (rows := layout.rows_of(sample, sep)):
        raise RegressError(f"it is empty after line {skip}" if skip else "it is empty")
    rows = rows[layout.header_position(rows, sample) if skip is None else 0 :]
    if skip is None and not layout.is_header(rows):
        above = skipped + rows[0].start
        raise RegressError(
            f"it has no header: line {above + 1} holds data, {rows[0].filled!r:.80}. Add a line "
            f"of column names or, if these are the names, say so with skip={above}"
        )
    rest: Iterator[str] = chain(sample[rows[0].start :], lines)
    if layout.pads_quotes(sample[rows[0].start :], sep):
        rest = map(partial(re.compile(rf'" +(?={re.escape(sep)}|$)').sub, '"'), rest)
    return rest, sep, skipped + rows[0].start


def _named(
    names: Sequence[str], columns: Sequence[Cells], line: int
) -> tuple[dict[str, Cells], list[str] | None]:
    """Without a name, an empty column is nothing, and a first column holds the row names."""
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise RegressError(f"the header on line {line} repeats the column name {name!r}")
    unnamed = [i for i, name in enumerate(names) if not name and any(map(tidy, columns[i].chunks))]
    if nameless := [i for i in unnamed if i]:
        raise RegressError(f"the header on line {line} has no name for column {nameless[0] + 1}")
    row_names = list(map(tidy, columns[0].texts())) if unnamed else None
    return {name: column for name, column in zip(names, columns) if name}, row_names
