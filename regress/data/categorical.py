"""A factor: a column that puts each row in one of a few groups, called its levels."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import repeat
from typing import Any, NoReturn, SupportsIndex, overload
from unicodedata import normalize

from regress.algebra.labels import position
from regress.algebra.pairing import check_paired, chosen, filtered
from regress.algebra.vector import Vector
from regress.data.collation import dictionary_order
from regress.errors import RegressError, listed, unknown
from regress.frozen import Frozen, Tabular
from regress.numbers.exact import Number, to_float, to_fraction, to_number

MISSING = -1
"""The code of a missing value. As a position, it finds whatever is put after the last level."""
EXACT_INTEGERS = 2**53
"""Below this, a float holds every integer."""


class Factor(Tabular):
    """Rows in groups. The first level is the one that a model compares the others with.

    >>> g = Factor([1, 0, MISSING, 1], ["a", "b"])
    >>> list(g), list(g == "b")
    (['b', 'a', None, 'b'], [True, False, nan, True])
    """

    levels: tuple[str, ...]
    codes: Sequence[int]
    """For each row, the position of its level."""
    name: str | None = None
    """The column of a table that it was taken from."""

    def __init__(self, codes: Iterable[int], levels: Iterable[str]) -> None:
        super().__init__(codes=tuple(codes), levels=tuple(levels))

    @staticmethod
    def of_labels(values: Sequence[Any], labels: Mapping[Any, str], sort: bool = False) -> Factor:
        """The factor that gives each value its label. A value without one is missing."""
        distinct = dict.fromkeys(labels.values())
        levels = sorted(distinct, key=dictionary_order) if sort else distinct
        where = {level: code for code, level in enumerate(levels)}
        codes = {x: where[text] for x, text in labels.items()}
        return Factor(map(codes.get, values, repeat(MISSING)), levels)

    def take(self, rows: Iterable[int]) -> Factor:
        """The rows at these positions, which are not checked. Every level is kept."""
        return Factor(map(self.codes.__getitem__, rows), self.levels)

    def with_levels(self, levels: Sequence[str]) -> Factor:
        """The same rows under other levels. A row whose level is left out becomes missing."""
        where = {level: code for code, level in enumerate(levels)}
        codes = [*(where.get(level, MISSING) for level in self.levels), MISSING]
        return Factor(map(codes.__getitem__, self.codes), levels)

    def without_unused(self) -> Factor:
        """The factor without the levels that no row has."""
        used = sorted(set(self.codes) - {MISSING})
        if len(used) == len(self.levels):
            return self
        return self.with_levels([self.levels[code] for code in used])

    def spelling(self, text: str) -> str:
        """A label as these levels have it. R writes the integer 100000 so, and the float 1e+05.
        A date may come with its midnight or without."""
        if text[4:5] == "-" and (dates := self._dates):
            return dates.get(text) or dates.get(without_midnight(text), text)
        if not re.fullmatch(r"-?[1-9]\d{1,5}0000|-?\d(\.\d{1,4})?e\+0[5-9]", text):
            return text
        spellings = text, label(float(text)), f"{float(text):.0f}"
        return next((x for x in spellings if x in self.levels), text)

    @cached_property
    def _dates(self) -> dict[str, str]:
        dated = [level for level in self.levels if level[4:5] == "-"]
        return dict(zip([*map(without_midnight, dated), *dated], dated * 2))

    def relevel(self, ref: object) -> Factor:
        """The factor with the level `ref` moved to the front.

        >>> Factor([0, 1, 2], ["a", "b", "c"]).relevel("c").levels
        ('c', 'a', 'b')
        """
        first = self.spelling(label(ref))
        if first not in self.levels:
            raise unknown("level", first, self.levels)
        return self.with_levels([first, *(level for level in self.levels if level != first)])

    @cached_property
    def lookalikes(self) -> list[str]:
        """The levels in use that differ from another only in case, spacing or a final period."""
        alike: dict[str, list[str]] = {}
        for level in self.without_unused().levels:
            words = normalize("NFKC", level).casefold().split()
            alike.setdefault(" ".join(words).rstrip("."), []).append(level)
        return [level for levels in alike.values() if len(levels) > 1 for level in levels]

    def counts(self) -> list[int]:
        """How many rows have each level."""
        found = Counter(self.codes)
        return [found[code] for code in range(len(self.levels))]

    def to_list(self) -> list[str | None]:
        """Each row's level, or None where it is missing."""
        return list(self)

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str | None]:
        return map((*self.levels, None).__getitem__, self.codes)

    @overload
    def __getitem__(self, key: SupportsIndex) -> str | None: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> Factor: ...
    def __getitem__(self, key: Any) -> str | Factor | None:
        if isinstance(key, SupportsIndex) and not isinstance(key, Iterable):
            code = self.codes[position(key, None, len(self), "row")]
            return None if code == MISSING else self.levels[code]
        rows = chosen(key, self, None, "row")
        return self.take(rows)._but(origin=filtered(self, rows, key), name=self.name)

    def __eq__(self, other: object) -> Vector:  # type: ignore[override]
        origin = check_paired({"one factor": self, "the other": other})
        if isinstance(other, str) or not isinstance(other, Iterable):
            wanted = self._label_or_none(other)
            answers = [_same(level, wanted) for level in (*self.levels, None)]
            same = tuple(map(answers.__getitem__, self.codes))
        elif len(theirs := list(map(self._label_or_none, other))) != len(self):
            raise RegressError(f"the factors have unequal lengths: {len(self)} and {len(theirs)}")
        else:
            same = tuple(map(_same, self, theirs))
        return Vector.of_floats(same, logical=True)._but(origin=origin)

    def __ne__(self, other: object) -> Vector:  # type: ignore[override]
        return ~(self == other)

    def _label_or_none(self, x: object) -> str | None:
        return None if x is None or (isinstance(x, float) and x != x) else self.spelling(label(x))

    __hash__ = None  # type: ignore[assignment]

    def not_numbers(self, what: str) -> RegressError:
        """The error for using these rows as numbers."""
        row = next((i for i, code in enumerate(self.codes) if code != MISSING), None)
        found = "it is a factor" if row is None else f"row {row + 1} is the text {self[row]!r:.80}"
        return RegressError(f"{what} must be numbers, but {found} (levels {listed(self.levels)})")

    def _refuse(self, other: object = None) -> NoReturn:
        raise self.not_numbers("a column in arithmetic")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _refuse
    __truediv__ = __rtruediv__ = __pow__ = __rpow__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __repr__(self) -> str:
        from regress.printing.arrays import factor_text

        return factor_text(list(self), self.levels)


class Spoilt(Factor):
    """A column that is neither numbers nor plainly groups: numbers with stray text, say, or times.

    It can be looked at, and `factor` makes groups of it. Any other use is an error.
    """

    problem: str
    """What is wrong, and where."""
    reread: Callable[[Iterable[int]], Vector | Factor]
    """The column that these rows alone would make. They may be free of the problem."""

    def __init__(
        self, text: Factor, problem: str, reread: Callable[[Iterable[int]], Vector | Factor]
    ) -> None:
        Frozen.__init__(self, codes=text.codes, levels=text.levels, problem=problem, reread=reread)

    def take(self, rows: Iterable[int]) -> Factor:
        kept = list(rows)
        return Spoilt(super().take(kept), self.problem, partial(_reread, self, kept))

    def __eq__(self, other: object) -> Vector:  # type: ignore[override]
        if isinstance(other, Number):
            self._refuse()
        return super().__eq__(other)

    def not_numbers(self, what: str) -> RegressError:
        return RegressError(f"{what} cannot be used: {self.problem}")


def _reread(whole: Spoilt, kept: Sequence[int], rows: Iterable[int]) -> Vector | Factor:
    return whole.reread([kept[row] for row in rows])


def label(value: object) -> str:
    """The name of a value as a level. Whole numbers that differ never share one.

    >>> label(4.0), label(100000), label(True), label("a"), label(2**53 + 1)
    ('4', '1e+05', 'TRUE', 'a', '9007199254740993')
    """
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if not isinstance(value, Number):
        return normalize("NFC", str(value))
    from regress.printing.numbers import as_character

    x = to_float(to_number(value))
    text = as_character(x)
    if math.isfinite(x) and x.is_integer():
        exact = to_fraction(value)
        if exact.denominator == 1 and exact != to_fraction(float(text)):
            return str(exact)
    return text


def without_midnight(text: str) -> str:
    """A date and time as R shows it, which leaves midnight unsaid."""
    return re.sub(r"(?<=-\d\d)[T ]00[:.0]*$", "", text)


def _same(a: str | None, b: str | None) -> float:
    return math.nan if a is None or b is None else float(a == b)
