"""The edge of the d, p and q functions: sequences, checks, missing values, and rounding once."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING, Any

from regress.distributions.digits import digits_for, with_more_digits
from regress.distributions.distribution import Distribution
from regress.errors import RegressError
from regress.exact import Number, to_decimal, to_float, to_number
from regress.precision import CEILING, FUNCTION_DIGITS, precisely

if TYPE_CHECKING:
    from regress.algebra.vector import Vector

Numbers = Number | Iterable[Any] | None
"""An argument: one number, or a sequence of them, which makes the result a Vector."""
Law = Callable[..., Distribution]
Question = Callable[[Distribution, Decimal], Decimal]

EXPONENTS = range(-324, 309)
"""The powers of ten that floats reach. Other kinds of number are held to the same limit."""

Rule = tuple[Callable[[Decimal], bool], str]
_POSITIVE: Rule = (lambda df: df > 0, "must be positive")
RULES: dict[str, Rule] = {
    "df": _POSITIVE,
    "df1": _POSITIVE,
    "df2": _POSITIVE,
    "sd": (lambda sd: sd >= 0, "must not be negative"),
    "p": (lambda p: 0 <= p <= 1, "must be a probability, from 0 to 1"),
    "p, with log_p=True,": (lambda p: p <= 0, "must be at most 0"),
}


def density(law: Law, x: Numbers, log: bool, **parameters: Numbers) -> Any:
    """What a d function returns."""
    log = _switch(log, "log")
    return _each(
        law, lambda d, x: d.log_density(x) if log else d.density(x), {"x": x, **parameters}
    )


def probability(law: Law, q: Numbers, lower_tail: bool, log_p: bool, **parameters: Numbers) -> Any:
    """What a p function returns."""
    upper, log = not _switch(lower_tail, "lower_tail"), _switch(log_p, "log_p")
    return _each(
        law, lambda d, q: d.log_tail(q, upper) if log else d.tail(q, upper), {"q": q, **parameters}
    )


def quantile(law: Law, p: Numbers, lower_tail: bool, log_p: bool, **parameters: Numbers) -> Any:
    """What a q function returns."""
    upper, log = not _switch(lower_tail, "lower_tail"), _switch(log_p, "log_p")
    name = "p, with log_p=True," if log else "p"
    return _each(law, lambda d, p: d.quantile(p, upper, log), {name: p, **parameters})


def _switch(value: object, name: str) -> bool:
    """A true boolean. In R the place after the degrees of freedom is `ncp`, so a number is not."""
    if value is True or value is False or type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    raise RegressError(f"{name} must be True or False, not {value!r:.80}")


def _each(law: Law, question: Question, arguments: Mapping[str, Any]) -> "float | Vector":
    """The answer for one set of numbers, or a Vector of answers if any argument is a sequence."""
    for value in arguments.values():
        if type(value) is not float and type(value) is not int and _is_sequence(value):
            return _vector(law, question, arguments)
    return _one(law, question, arguments)


def _is_sequence(value: object) -> bool:
    several = isinstance(value, Iterable) and getattr(value, "shape", None) != ()
    return several and not isinstance(value, str | bytes)


def _vector(law: Law, question: Question, arguments: Mapping[str, Any]) -> "Vector":
    """Element by element. As in R, the names are those of the first sequence that has any."""
    from regress.algebra.vector import Vector

    vectors = {}
    for name, value in arguments.items():
        try:
            if _is_sequence(value):
                vectors[name] = Vector(value)
        except RegressError as error:
            raise RegressError(f"in {name.split(',')[0]}, {error}") from None
    if len(set(map(len, vectors.values()))) > 1:
        lengths = ", ".join(f"{name} has {len(vector)}" for name, vector in vectors.items())
        raise RegressError(f"the sequences have unequal lengths: {lengths}")
    columns: list[Iterable[Any]] = [
        vectors[name].numbers() if name in vectors else repeat(value)
        for name, value in arguments.items()
    ]
    rows = enumerate(zip(*columns), start=1)
    answers = [_one(law, question, dict(zip(arguments, values)), row) for row, values in rows]
    return Vector.of_floats(answers, next((v.labels for v in vectors.values() if v.labels), None))


def _one(law: Law, question: Question, arguments: Mapping[str, Any], row: int = 0) -> float:
    """The nearest float to the answer. A missing argument gives a missing answer."""
    decimals = {name: _checked(value, name, row) for name, value in arguments.items()}
    x, *parameters = decimals.values()
    if any(map(Decimal.is_nan, decimals.values())):
        return math.nan
    digits, trusted = digits_for(() if "sd" in decimals else parameters)
    answer = partial(with_more_digits, lambda: question(law(*parameters), x), digits, trusted)
    return precisely(lambda: to_float(answer()), FUNCTION_DIGITS)


def _checked(value: object, name: str, row: int) -> Decimal:
    """An argument as a decimal, or the error that names it."""
    number = _in_full(value if type(value) is float else to_number(value, name))
    if name in RULES and not number.is_nan() and not RULES[name][0](number):
        complaint = RULES[name][1]
    elif number.adjusted() not in EXPONENTS and number:
        complaint = "must be within the limits of a float, 1e-324 to 1e308 in size"
    else:
        return number
    shown = number.normalize(Context(prec=17, traps=[])) if len(str(number)) > 24 else number
    raise RegressError(f"{name} {complaint}, not {shown:g}" + (f" (row {row})" if row else ""))


def _in_full(x: Number) -> Decimal:
    """x as a decimal. A fraction keeps digits enough for any difference, such as 1 − p."""
    if type(x) is float or not isinstance(x, Fraction):
        return to_decimal(x)
    return Context(prec=CEILING + x.denominator.bit_length(), traps=[]).divide(
        *x.as_integer_ratio()
    )
