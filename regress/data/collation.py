"""The order of text in an English R session, which decides a factor's reference level.

It is a dictionary's order, not the order of character codes. Words are compared by their bare
letters first. Only a tie is broken by accents, and only a tie in those by case.
"""

from functools import cache
from unicodedata import category, combining, normalize

SIGNS = "\t\n\v\f\r _-–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%‰†‡•`´¨^¯°©®+±÷×<=>¬|¦~−√∞≈≤≥¤¢$£¥€"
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
    return (*map("".join, zip(("", "", ""), *map(_weights, text))), text)


@cache
def _weights(character: str) -> tuple[str, str, str]:
    """What one character adds to the key: its letters, its accents and its case."""
    if character in SIGNS:
        return "0" + chr(SIGNS.index(character)), "\0", "0"
    letters = accents = ""
    for part in normalize("NFKD", character).lower():
        for c in LIGATURES.get(part, part):
            if combining(c):
                accents += chr(1 + ACCENTS.index(c)) if c in ACCENTS else c
            elif category(c)[0] != "C":
                rank = "2" if c.isalnum() else "1"
                letters += "0" + chr(SIGNS.index(c)) if c in SIGNS else rank + c
                accents += "\0"
    variant = normalize("NFKD", character) != normalize("NFD", character)
    return letters, accents, str(2 * character.isupper() + variant) * (len(letters) // 2)
