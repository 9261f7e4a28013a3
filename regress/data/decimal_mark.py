"""Whether `1,234` is about one or about a thousand. Only the other cells can say.

The searches run over chunks: many cells of one column, with JOINER between them.
"""

import re
from collections.abc import Sequence

from regress.data.spelling import OTHER_MARK, SIGNS, SPACES

JOINER = "\r"
"""No cell contains it, since every line ending is read as a line feed."""

USUAL_MARK = {",": ".", ";": ","}
"""The decimal mark that goes with a separator."""

_EITHER = r"[1-9]\d{{0,2}}[{0}]\d{{3}}"
_DECIMAL = rf"(?!{_EITHER}[^\d\r]*\r)(?:\d[\d{{1}}'’ {SPACES}]*)?[{{0}}]\d+(?:[eE][{SIGNS}]?\d+)?"
_THOUSANDS = rf"{_EITHER}(?:(?:[{{0}}]\d{{{{3}}}})+(?:[{{1}}]\d*)?|[{{1}}]\d*)"


def _first(form: str, mark: str, chunks: Sequence[str]) -> str | None:
    """The first cell that has this form, with `mark` for its {0} and the other mark for its {1}."""
    pattern = rf"\r[^\S\r]*([{SIGNS}]?{form.format(mark, OTHER_MARK[mark])})[^\S\r]*\r"
    matches = (re.search(pattern, JOINER + chunk + JOINER) for chunk in chunks if mark in chunk)
    return next((match[1] for match in matches if match), None)


def marks_shown(chunks: Sequence[str]) -> set[str]:
    """The decimal marks that some cell leaves in no doubt.

    >>> marks_shown(["1,5"]), marks_shown(["1,234,567"]), marks_shown(["1,234"])
    ({','}, {'.'}, set())
    """
    return {
        mark
        for mark, other in OTHER_MARK.items()
        if _first(_DECIMAL, mark, chunks) or _first(_THOUSANDS, other, chunks)
    }


def column_mark(chunks: Sequence[str], in_file: set[str], sep: str) -> tuple[str, str | None]:
    """A column's decimal mark, and a cell that could be read either way, if one remains.

    The column's own cells speak first, and then the marks shown anywhere in the file.

    >>> column_mark(["1,234"], {"."}, ","), column_mark(["1,234"], set(), ",")
    (('.', None), ('.', '1,234'))
    """
    usual, own = USUAL_MARK.get(sep), marks_shown(chunks)
    shown = own or in_file
    mark = next(iter(shown)) if len(shown) == 1 else usual or "."
    other = OTHER_MARK[mark]
    if grouped := _first(_EITHER, other, chunks):
        by_file = not own and in_file == {mark} and usual != other
        return mark, None if by_file or _first(_THOUSANDS, other, chunks) else grouped
    sure = own or in_file == {mark} or (mark == "." and (sep == "," or not in_file))
    return mark, None if sure else _first(_EITHER, mark, chunks)
