"""The order of text in an English R session, which decides a factor's reference level.

It is a dictionary's order, not the order of character codes. Words are compared by their bare
letters first. Only a tie is broken by accents, and only a tie in those by case.
"""

from unicodedata import category, combining, decomposition, normalize

SIGNS = "\t\n\v\f\r _-–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%‰†‡•`´^¯¨¸°©®+±÷×<=>¬|¦~−√∞≈≤≥¤¢$£¥€"
"""Spaces, punctuation and symbols, in order. They all come before digits and letters."""
ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
"""Acute, grave, breve, circumflex and so on, in order."""
LIGATURES = {
    "æ": "a\u036fe",
    "œ": "o\u036fe",
    "ß": "s\u036fs",
    "ø": "o\u0338",
    "ł": "l\u0335",
    "đ": "d\u0335",
    "ð": "d\u036f",
    "ħ": "h\u0335",
}
"""Letters that sort as accented ones, although Unicode does not take them apart."""


def dictionary_order(text: str) -> tuple[str, ...]:
    """The key that sorts text as R does.

    >>> sorted(["B", "b", "é", "f", "A", "a", "10", "2", "_"], key=dictionary_order)
    ['_', '10', '2', 'a', 'A', 'b', 'B', 'é', 'f']
    """
    return text.translate(_LETTERS), text.translate(_ACCENTS), text.translate(_CASES), text


def _weights(character: str) -> tuple[str, str, str]:
    """What one character adds to the key: its letters, its accents and its case."""
    parts = character if character in SIGNS else normalize("NFKD", character).lower()
    letters = accents = ""
    for c in "".join(LIGATURES.get(part, part) for part in parts):
        if combining(c):
            accents += chr(1 + ACCENTS.index(c)) if c in ACCENTS else c
        elif c in SIGNS or category(c) not in ("Cc", "Cf"):
            letters += "0" + chr(SIGNS.index(c)) if c in SIGNS else "12"[c.isalnum()] + c
            accents += "\0"
    form = decomposition(character)  # a wide or raised letter comes after the ordinary one
    case = 4 if form.startswith("<su") else 2 * character.isupper() + form.startswith("<")
    return letters, accents, str(case) * (len(letters) // 2)


class _Translation(dict[int, str]):
    """One of the three weights of each character, worked out when it is first met."""

    def __init__(self, which: int) -> None:
        self.which = which

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _weights(chr(code))[self.which])


_LETTERS, _ACCENTS, _CASES = map(_Translation, range(3))
