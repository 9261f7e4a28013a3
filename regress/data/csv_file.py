"""Reading a table from a text file, as people and their programs save one.

There is one rule: take a reading only when the file allows no other that a person could have
meant. Otherwise stop, and name the line and the option that settles it. `layout` applies it to the
separator and the header, `totals` to rows that may be no observations, and `cells` to the values.
"""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any, Literal, SupportsIndex

from regress.data.cells import Cells, Style
from regress.data.decimal_mark import marks_in_file
from regress.data.layout import Layout, layout_of
from regress.data.records import Options, columns_of, mended
from regress.data.spelling import tidy, unescaped
from regress.data.table import Table
from regress.data.totals import check_notes, without_totals
from regress.errors import RegressError, choice, unknown
from regress.printing.progress import shown_progress

SAMPLE = 100
"""How many lines the layout is judged from."""
BLOCK = 2**16
"""About how many characters are read at once."""
ENCODINGS = (
    "If it is a workbook or an archive, first save it as CSV. Otherwise name its encoding: "
    "encoding='cp1252' is usual from Windows, and encoding='utf-16' for Excel's Unicode text"
)

KeepOrDrop = Literal["keep", "drop"]


def read_csv(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    na: str | float | Iterable[str | float] | Mapping[Any, bool] | None = None,
    skip: SupportsIndex | None = None,
    header: bool | None = None,
    names: Iterable[str] | None = None,
    nrows: SupportsIndex | None = None,
    fill: bool = False,
    text: str | Iterable[str] = (),
    totals: KeepOrDrop | None = None,
    comments: KeepOrDrop | None = None,
    encoding: str | None = None,
) -> Table:
    """The table in a file, given by its path or already open.

    The options settle what the file itself leaves in doubt, and an error names the one to give.

    >>> read_csv(io.StringIO("Trial 2\\ndose;group\\n1,5;a\\nNA;b\\n")).to_dict()
    {'dose': [1.5, nan], 'group': ['a', 'b']}
    """
    sep = "\t" if sep == "\\t" else sep  # as typed in a shell
    if not (sep is None or (isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n\0')):
        raise RegressError(f"sep must be one character, such as ',' or ';', not {sep!r}")
    for name, x in {"header": header, "fill": fill}.items():
        if x not in (True, False, None):
            raise RegressError(f"{name} must be True or False, not {x!r}")
    mark = _choice(decimal, "decimal mark", ".", ",")
    summaries = _choice(totals, "choice for totals", "keep", "drop")
    options = Options(
        sep,
        _count(skip, "skip"),
        None if header is None else bool(header),
        None if names is None else _words(names),
        _count(nrows, "nrows"),
        fill,
        _choice(comments, "choice for comments", "keep", "drop"),
    )
    changes = dict(zip(_words(na), na.values())) if isinstance(na, Mapping) else {}
    gaps = None if na is None or changes else frozenset(_words(na))
    path = file if isinstance(file, str | bytes | os.PathLike) else getattr(file, "name", None)
    path = os.fsdecode(path) if isinstance(path, str | bytes | os.PathLike) else ""
    path = "" if path.startswith("<") and file != path else path  # "<stdin>"
    try:
        stream = _opened(file, encoding or "utf-8")
        with stream, shown_progress("" if stream.isatty() else "reading the data"):
            layout, chunks, lines = _read(stream, options)
        marks = set() if mark else marks_in_file(list(chain(*chunks)), layout.sep)
        style = Style(layout.sep, mark, marks, gaps, changes)
        columns = without_totals([Cells(column, lines, style) for column in chunks], summaries)
        if nrows is None:
            check_notes(columns)
        named, row_names = _named(layout, columns, _words(() if text is None else text))
    except UnicodeError as error:
        cause = f"it is not {getattr(error, 'encoding', encoding)} text. {ENCODINGS}"
    except (OSError, ValueError) as error:  # ours, a closed file, and a null in a path
        cause = str(getattr(error, "strerror", 0) or error)
    else:
        return Table(named, os.path.splitext(os.path.basename(path))[0] or None, row_names)
    raise RegressError(f"cannot read {repr(path[:200]) if path else 'the file'}: {cause}")


def _choice(value: object, what: str, *choices: str) -> str | None:
    return None if value is None else choice(value, what, choices)


def _count(value: SupportsIndex | None, what: str) -> int | None:
    if not (value is None or (isinstance(value, SupportsIndex) and 0 <= int(value) < 2**31)):
        raise RegressError(f"{what} must be a whole number, 0 or more, not {value!r}")
    return None if value is None else int(value)


def _words(given: object) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [tidy(str(word)) for word in several]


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


def _read(stream: IO[str], options: Options) -> tuple[Layout, list[list[str]], Sequence[int]]:
    """The layout, the chunks of each column, and the line of each row."""
    lines = islice(chain([stream.readline().lstrip("\ufeff")], stream), options.skip, None)
    sample, first = [""], (options.skip or 0) + 1
    while sample[-1][:1] in "#\n" and (line := next(lines, "")):  # however long the comments are
        is_open = line[0] == "#" and re.search(r'[\s,;|]"[^"]*$', line)
        sample.append(line.replace('"', "") if is_open else line)
    sample = [*sample[1:], *islice(lines, SAMPLE)] or [""]
    if any("\0" in line for line in sample):
        raise RegressError(f"it has null characters, so it is not plain text. {ENCODINGS}")
    if "sep=" in sample[0] and (declared := re.match(r'"?sep=([^"\n])"?[\s,;]*$', sample[0])):
        options, sample[0] = options._replace(sep=options.sep or declared[1]), "\n"
    sep, names, start = layout = layout_of(sample, first, options)
    blocks = chain([sample[start - first :]], iter(partial(stream.readlines, BLOCK), []))
    body = chain.from_iterable(mended(block, sep) for block in blocks)
    return layout, *columns_of(body, sep, start, names, options)


def _named(
    layout: Layout, columns: Sequence[Cells], text: list[str]
) -> tuple[dict[str, Cells], list[str] | None]:
    """Without a name, an empty column is nothing, the first has row names, and the third is V3."""
    named = [
        (unescaped(name) or f"V{j}", column)
        for j, (name, column) in enumerate(zip(layout.names, columns), start=1)
        if name or any(map(tidy, column.chunks))
    ]
    has_row_names = any(layout.names) and not layout.names[0] and named[0][1] is columns[0]
    row_names = [unescaped(tidy(x)) for x in named.pop(0)[1].texts()] if has_row_names else None
    counts = Counter(name for name, _ in named)
    if repeated := [name for name in counts if counts[name] > 1]:
        found = f"line {layout.start - 1} repeats the column name {repeated[0]!r}"
        raise RegressError(f"{found}. Give others in the option names")
    if absent := [name for name in text if name not in counts]:
        raise unknown("column", absent[0], counts)
    for name, column in named:
        column.name, column.is_text = name, name in text
    return dict(named), row_names
