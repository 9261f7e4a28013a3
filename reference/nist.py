"""NIST's Statistical Reference Datasets for linear regression, with their certified results.

The files in `reference/nist_sets/` are NIST's own, unchanged, and in the public domain.
"""

import re
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"] + [
    f"Wampler{k}" for k in range(1, 6)
]
CERTIFIED_DIGITS = 15


class Certified(NamedTuple):
    formula: str
    data: dict[str, list[float]]
    coefficients: list[Decimal]
    errors: list[Decimal]
    sigma: Decimal
    r_squared: Decimal


def load(name):
    """One set: the model as a formula, the data, and NIST's results to 15 digits."""
    text = (Path(__file__).parent / "nist_sets" / f"{name}.dat").read_text(encoding="ascii")
    header, *lines = text.rpartition("Data:")[2].strip().splitlines()
    rows = [list(map(float, line.split())) for line in lines if line.strip()]
    data = dict(zip(header.split(), map(list, zip(*rows))))
    powers, estimates, errors = zip(*re.findall(r"^ +B(\d+) +(\S+) +(\S+)\s*$", text, re.MULTILINE))
    terms = list(data)[1:]
    if terms == ["x"]:
        terms += [f"I(x^{k})" for k in powers if int(k) > 1]
    return Certified(
        "y ~ " + " + ".join(terms if "0" in powers else ["0", *terms]),
        data,
        list(map(Decimal, estimates)),
        list(map(Decimal, errors)),
        Decimal(re.search(r"Standard Deviation +([-\d]\S*)", text)[1]),
        Decimal(re.search(r"R-Squared +(\S+)", text)[1]),
    )


def correct_digits(value, certified):
    """The number of digits in agreement: NIST's log relative error, from 0 to 15."""
    if value != value:
        return 0.0
    error = abs(Decimal(repr(float(value))) - certified) / (abs(certified) or 1)
    return float(max(0, min(CERTIFIED_DIGITS, -error.log10())))
