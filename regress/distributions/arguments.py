"""The edge of the d, p and q functions: sequences, checks, missing values, and rounding once."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from regress.algebra.pairing import check_paired
from regress.algebra.vector import Vector, as_vector, is_scalar
from regress.errors import RegressError
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.elementary import exp
from regress.numbers.exact import Number, to_fraction, to_number
from regress.numbers.precision import current, precisely
from regress.numbers.series import series_precision
from regress.printing.progress import working

T = TypeVar("T")
One = Number | None
Many = One | Iterable[Any]
"""An argument: one number, or a sequence of them, which makes the result a Vector."""
Law = Callable[..., Bounded]

SMALLEST, TOO_LARGE = Decimal("1e-324"), Decimal("1e309")
"""The range of a float. Other kinds of number are held to the same limits."""
SHOWN = 24
"""The most digits of a number that a message shows."""
STEPS = 200
"""The slower answers take as long as this many steps of arithmetic."""
DEGREES = ("df", "df1", "df2")
MOST_MEANS = 1000
"""The most means in a studentised range. They make half a million pairs."""
RULES: dict[str, tuple[Callable[[Number], bool], str]] = {
    **dict.fromkeys(DEGREES, (lambda df: df > 0, "must be positive")),
    **dict.fromkeys(("scale", "rate"), (lambda x: 0 < x < math.inf, "must be positive and finite")),
    **dict.fromkeys(("sd", "lambda_"), (lambda x: x >= 0, "must not be negative")),
    **dict.fromkeys(("p", "prob"), (lambda p: 0 <= p <= 1, "must be a probability, from 0 to 1")),
    "size": (lambda n: 0 <= n < math.inf and n == int(n), "must be a whole number, 0 or more"),
    "nmeans": (
        lambda k: k in range(2, MOST_MEANS + 1),
        f"must be a whole number from 2 to {MOST_MEANS:,}",
    ),
    "p (a logarithm)": (lambda p: p <= 0, "must be at most 0"),
}


def density(law: Law, x: Many, log: bool, **parameters: Many) -> float | Vector:
    """What a d function returns. The law gives the logarithm."""
    return _each(law if _switch(log, "log") else lambda *v: exp(law(*v)), {"x": x, **parameters})


def probability(law: Law, q: Many, lower: bool, log: bool, **parameters: Many) -> float | Vector:
    """What a p function returns."""
    return _each(_with_switches(law, lower, log), {"q": q, **parameters})


def quantile(law: Law, p: Many, lower: bool, log: bool, **parameters: Many) -> float | Vector:
    """What a q function returns."""
    law = _with_switches(law, lower, log)
    return _each(law, {"p (a logarithm)" if log else "p": p, **parameters})


def _with_switches(law: Law, lower_tail: bool, log_p: bool) -> Law:
    return partial(law, upper=not _switch(lower_tail, "lower_tail"), log=_switch(log_p, "log_p"))


def _switch(value: object, name: str) -> bool:
    """A true boolean: a number here is more likely a misplaced parameter."""
    if type(value).__name__ in ("bool", "bool_"):  # Python's, or numpy's
        return bool(value)
    raise RegressError(f"{name} must be True or False, not {value!r:.80}")


def _each(law: Law, given: dict[str, Many]) -> float | Vector:
    """The answer for one set of numbers, or a Vector of answers if any argument is a sequence."""
    vectors = {name: as_vector(x, name) for name, x in given.items() if not is_scalar(x)}
    numbers: dict[str, Number] = dict.fromkeys(given, math.nan)  # in the law's order
    numbers.update((name, _checked(x, name)) for name, x in given.items() if name not in vectors)
    if not vectors:
        return _answer(law, numbers)
    if len(set(map(len, vectors.values()))) > 1:
        lengths = ", ".join(f"{name} has {len(vector)}" for name, vector in vectors.items())
        raise RegressError(f"the sequences have unequal lengths: {lengths}")
    origin = check_paired(vectors)
    rows = list(zip(*map(_elements, vectors.values(), vectors)))
    known: dict[tuple[Number, ...], float] = {}  # counts repeat themselves
    with working("calculating", STEPS * len(rows)):
        for row, values in enumerate(rows, start=1):
            if values in known:
                continue
            try:
                numbers.update(zip(vectors, map(_checked, values, vectors)))
                known[values] = _answer(law, numbers)
            except RegressError as error:
                raise RegressError(f"{error} (row {row})") from None
    answers = [known[values] for values in rows]
    labels = next((v.labels for v in vectors.values() if v.labels), None)  # R keeps the first
    return Vector.of_floats(answers, labels)._but(origin=origin)


def _elements(vector: Vector, name: str) -> Sequence[Number]:
    """The numbers of an argument. Floats are the quickest, if no digits lie behind them.

    But if one will be refused, they are made exact, so that the message says 2 and not 2.0.
    """
    if vector.from_floats and (name not in RULES or all(map(RULES[name][0], vector.floats))):
        return vector.floats
    return vector.numbers()


def _answer(law: Law, numbers: dict[str, Number]) -> float:
    """The nearest float to the answer. A missing argument gives a missing answer."""
    if any(x != x for x in numbers.values()):
        return math.nan
    return with_degrees(lambda: float(law(*numbers.values())), *_acting_degrees(numbers))


def with_degrees(compute: Callable[[], T], *degrees: Number) -> T:
    """`precisely`, with the digits that series need for these degrees of freedom."""
    return precisely(lambda: series_precision(current(), *degrees).run(compute))


def _acting_degrees(numbers: dict[str, Number]) -> list[Number]:
    """The degrees of freedom, and what costs as many digits as they would."""
    degrees = [numbers[df] for df in DEGREES if df in numbers]
    if "size" in numbers or "lambda_" in numbers:  # counts are halves of df
        finite = [x for x in numbers.values() if x not in (-math.inf, math.inf)]
        degrees.append(max([Fraction(1), *(abs(to_fraction(x)) for x in finite)]))
    return degrees


def _checked(given: object, name: str) -> Number:
    """An argument as a plain number, or the error that names it."""
    x = to_number(given, name)
    size: Any = x.copy_abs() if isinstance(x, Decimal) else abs(x)  # which rounds no decimal
    if name in RULES and x == x and not RULES[name][0](x):
        complaint = RULES[name][1]
    elif x and not isinstance(x, float) and not SMALLEST <= size < TOO_LARGE:
        complaint = "must be within the limits of a float, 1e-324 to 1e308 in size"
    else:
        return x
    raise RegressError(f"{name} {complaint}, not {precisely(partial(_shown, x))}")


def _shown(x: Number) -> str:
    value = bounded(x).value
    return (str(value) if len(str(value)) < SHOWN else f"{value.normalize():.{SHOWN}g}").lower()
