"""A user's text on a terminal: made harmless, measured in columns, and padded."""

from collections.abc import Iterable, Sequence
from unicodedata import bidirectional, category, east_asian_width

NAMED_ESCAPES = "\a\b\t\n\v\f\r", "abtnvfr"

UNPRINTABLE = ("Cc", "Cs", "Cn", "Zl", "Zp")
"""Unicode's controls, surrogates, unassigned codes, and line and paragraph separators."""

REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
"""Unicode's marks that would turn the rest of a row around, numbers included."""


def harmless(text: str) -> str:
    r"""The text on one line, with each control character spelt as R spells it.

    >>> print(harmless("a\nb\x1b[0m"))
    a\nb\033[0m
    """
    return text if text.isprintable() else "".join(map(_spelt, text))


def _spelt(character: str) -> str:
    if category(character) not in UNPRINTABLE and bidirectional(character) not in REORDERING:
        return character
    controls, letters = NAMED_ESCAPES
    if character in controls:
        return "\\" + letters[controls.index(character)]
    code = ord(character)
    if code < 0x80:
        return f"\\{code:03o}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{{{code:06x}}}"


def harmless_lines(text: str) -> str:
    """Like `harmless`, for text whose line breaks are meant."""
    return "\n".join(map(harmless, text.split("\n")))


def escaped(names: Iterable[str]) -> list[str]:
    """Names as R prints them in a table: harmless, and with their own backslashes doubled."""
    return [harmless(name.replace("\\", "\\\\")) for name in names]


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes.

    >>> display_width("abc"), display_width("体重")
    (3, 4)
    """
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 1 if character == "\N{SOFT HYPHEN}" else 0
    if "\u1160" <= character <= "\u11ff":  # Korean vowels and endings join the letter before
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def widest(texts: Sequence[str]) -> int:
    """The greatest display width among the texts."""
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def padded(texts: Sequence[str], width: int, left: bool = False) -> list[str]:
    """Each text filled with spaces to a display width, and aligned to the right or the left."""
    pad = str.ljust if left else str.rjust
    if "".join(texts).isascii():
        return [pad(text, width) for text in texts]
    return [pad(text, width + len(text) - display_width(text)) for text in texts]
