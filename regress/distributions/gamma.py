"""The gamma function, which extends the factorial to every positive number.

    Γ(x) = ∫₀^∞ uˣ⁻¹ e⁻ᵘ du,     Γ(x + 1) = x Γ(x),     Γ(n + 1) = n!

It is the constant that makes the area under a density equal 1. It grows so fast that it is
best handled through its logarithm.
"""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, count

from regress.elementary import ln, pi
from regress.precision import ONE, ZERO, current


def log_gamma(x: Decimal) -> Decimal:
    """ln Γ(x), for x > 0.

    For a large x, Stirling's series gives it. From x = 20 on, these terms fill a float:

        ln Γ(x) = (x − ½) ln x − x + ½ ln(2π) + 1/(12x) − 1/(360x³) + 1/(1260x⁵) − 1/(1680x⁷) + …

    A small x first climbs there, a step at a time, by ln Γ(x) = ln Γ(x + 1) − ln x.

    >>> round(float(log_gamma(Decimal(5))), 6)  # ln 4! = ln 24
    3.178054
    """
    product, large = ONE, stirling_start()
    while x < large:
        product, x = product * x, x + 1
    return (2 * x - 1) * ln(x) / 2 - x + ln(2 * pi()) / 2 + stirling_series(x) - ln(product)


def known_log_gamma(x: Decimal) -> Decimal:
    """log_gamma(x), remembered: the same few degrees of freedom come up again and again."""
    return _remembered(x, current().prec)


@lru_cache(maxsize=1024)
def _remembered(x: Decimal, digits: int) -> Decimal:
    return log_gamma(x)


def stirling_start() -> int:
    """An x from which Stirling's series reaches the digits in use, long before it diverges."""
    return 2 * current().prec


def stirling_series(x: Decimal) -> Decimal:
    """1/(12x) − 1/(360x³) + 1/(1260x⁵) − …, for x ≥ stirling_start()."""
    total, square = ZERO, x * x
    for coefficient in reversed(_stirling_coefficients(current().prec)):
        total = coefficient + total / square
    return total / x


@lru_cache(maxsize=64)
def _stirling_coefficients(digits: int) -> list[Decimal]:
    """B₂ₖ / (2k (2k − 1)) for k = 1, 2, …, as many as these digits need."""
    coefficients: list[Decimal] = []
    start = Decimal(stirling_start())
    for k, (top, bottom) in enumerate(bernoulli_numbers(), start=1):
        coefficients.append(Decimal(top) / (bottom * 2 * k * (2 * k - 1)))
        if (coefficients[-1] / start ** (2 * k - 1)).adjusted() < -digits:
            break
    return coefficients


def bernoulli_numbers() -> Iterator[tuple[int, int]]:
    """B₂, B₄, B₆, … = 1/6, −1/30, 1/42, …, each as a numerator and a denominator.

    In Seidel's triangle each row holds the running sums of the one above, read backwards. Every
    second row ends in a tangent number Tₖ = 1, 2, 16, 272, …, and

        B₂ₖ = (−1)ᵏ⁻¹ 2k Tₖ / (4ᵏ (4ᵏ − 1))

    >>> next(bernoulli_numbers())
    (2, 12)
    """
    row = [1]
    for n in count(2):
        row = list(accumulate(reversed(row), initial=0))
        if n % 2 == 0:
            yield (n if n % 4 else -n) * row[-1], 2**n * (2**n - 1)
