"""Arithmetic on remainders, which tells a true zero from a tiny number.

Sums, products and even quotients of integers can be worked out from their remainders on division
by a prime. Nothing is rounded and nothing grows. A result whose remainder is not zero is certainly
not zero. For a remainder of zero to mislead takes a coincidence of 1 in 10³⁷.
"""

from __future__ import annotations

PRIME = 31415926535897932384626433832795028841
"""The first 38 digits of π happen to be prime, and no ordinary matrix is built on them."""


class Residue:
    """An integer or a fraction, known only by its remainder. It mixes with plain integers.

    >>> bool(Residue(1) / 3 * 3 - 1), bool(Residue(1) / 3)
    (False, True)
    """

    __slots__ = ("real",)  # the name under which an int has its own value

    def __init__(self, n: int) -> None:
        self.real = n % PRIME

    def __add__(self, other: Residue | int) -> Residue:
        return Residue(self.real + other.real)

    def __sub__(self, other: Residue | int) -> Residue:
        return Residue(self.real - other.real)

    def __mul__(self, other: Residue | int) -> Residue:
        return Residue(self.real * other.real)

    def __truediv__(self, other: Residue | int) -> Residue:
        return Residue(self.real * pow(other.real, -1, PRIME))

    def __abs__(self) -> int:
        return self.real

    def __bool__(self) -> bool:
        return self.real != 0

    __radd__, __rmul__ = __add__, __mul__
