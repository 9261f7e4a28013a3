"""The one error and the one warning that the library raises."""

import sys
import warnings
from collections.abc import Iterable, Sequence
from typing import TypeVar

MOST_LISTED = 12
"""How many names a message lists before it counts the rest."""

Choice = TypeVar("Choice", bound=str)


class RegressError(ValueError):
    """The input cannot give an answer. The message names the cause."""


class RegressWarning(UserWarning):
    """There is an answer, but it may not be the one that was meant."""


def warn(message: str) -> None:
    """Issue a RegressWarning, attributed to the nearest caller outside the library."""
    level, frame = 1, sys._getframe()
    inside = ("regress", "contextlib", "functools")  # the last two wrap some of its functions
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in inside:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RegressWarning, stacklevel=level)


def listed(names: Sequence[object]) -> str:
    """Names for a message, cut short when there are many.

    >>> listed(["a", "b"])
    "'a', 'b'"
    """
    shown = ", ".join(map(repr, names[:MOST_LISTED]))
    return shown + (f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else "")


def unknown(kind: str, name: object, known: Iterable[str]) -> RegressError:
    """The error for a name that is not among the known ones, with the nearest as a suggestion.

    >>> print(unknown("column", "wtt", ["mpg", "wt"]))
    there is no column 'wtt'; did you mean 'wt'? The choices are 'mpg', 'wt'
    """
    from difflib import get_close_matches  # slow to import, and only errors need it

    choices = list(known)
    folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(str(name).casefold(), folded, n=1)
    hint = f"; did you mean {folded[nearest[0]]!r}?" if nearest else "."
    rest = f"The choices are {listed(choices)}" if choices else "There are none to choose from"
    return RegressError(f"there is no {kind} {name!r}{hint} {rest}")


def choice(value: object, what: str, choices: Sequence[Choice]) -> Choice:
    """The choice that an option names. As in R its start is enough, and _ or - may stand for a dot.

    >>> choice("pred", "interval", ["none", "confidence", "prediction"])
    'prediction'
    """
    start = value.replace("_", ".").replace("-", ".") if isinstance(value, str) else ""
    matches = [known for known in choices if start and known.startswith(start)]
    if len(matches) != 1 and start not in matches:
        raise unknown(what, value, choices)
    return min(matches, key=len)


def flag(value: object, what: str) -> bool:
    """An option that is on or off."""
    if isinstance(value, Iterable) or value not in (True, False):
        raise RegressError(f"{what} must be True or False, not {value!r:.80}")
    return bool(value)
