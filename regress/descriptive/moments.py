"""The mean and the variance: where a column's numbers lie, and how widely they spread."""

from fractions import Fraction

from regress.algebra.column import Column, sum_of_products, total


def exact_mean(x: Column) -> Fraction:
    """The mean: the value that each of the n numbers would have if they shared their sum equally.

        x̄ = Σ xᵢ / n

    >>> exact_mean(Column.of([1, 2, 6]))
    Fraction(3, 1)
    """
    return total(x) / len(x)


def sum_of_squared_deviations(x: Column) -> Fraction:
    """How far the numbers lie from their mean, squared and added up.

        Sxx = Σ (xᵢ − x̄)² = Σ xᵢ² − n x̄²

    The two forms are equal in exact arithmetic. In floats only the first is safe, because the
    second subtracts two large numbers that may be nearly the same.

    >>> sum_of_squared_deviations(Column.of([1, 2, 6]))  # (−2)² + (−1)² + 3²
    Fraction(14, 1)
    """
    return sum_of_products(x, x) - len(x) * exact_mean(x) ** 2


def exact_variance(x: Column) -> Fraction:
    """The sample variance of at least two numbers: their typical squared distance from the mean.

        s² = Σ (xᵢ − x̄)² / (n − 1)

    The deviations from x̄ add up to zero, so only n − 1 of them are free to vary.

    >>> exact_variance(Column.of([1, 2, 6]))  # 14 / 2
    Fraction(7, 1)
    """
    return sum_of_squared_deviations(x) / (len(x) - 1)
