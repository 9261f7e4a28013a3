"""The model matrix X as a list of columns: how they are made, and the products XᵀX, Xβ and xᵀCx.

These run on the integers behind exact columns, so nothing is rounded.
"""

from collections.abc import Hashable, Sequence
from itertools import repeat
from operator import mul

from regress.algebra.column import Column, dot

Integers = Sequence[int]


def with_intercept(columns: Sequence[Column], n: int) -> list[Column]:
    """The columns of X, given those of the predictors, each n long. A column of ones goes first.

        ŷ = β₀ · 1 + β₁ x₁ + β₂ x₂ + …

    The intercept β₀ is then a coefficient like any other. There may be no predictors at all.

    >>> [x.floats() for x in with_intercept([Column.of([2, 3, 5])], n=3)]
    [[1.0, 1.0, 1.0], [2.0, 3.0, 5.0]]
    """
    return [Column([1] * n), *columns]


def indicator(groups: Sequence[Hashable], level: Hashable) -> list[int]:
    """The column of X for one level of a factor: 1 on the rows at that level, and 0 elsewhere.

    >>> indicator(["oak", "elm", "ash", "elm"], level="elm")
    [0, 1, 0, 1]
    """
    return [1 if group == level else 0 for group in groups]


def interaction(x: Integers, z: Integers) -> list[int]:
    """The column of X for the term x:z, which lets the slope of x depend on z.

        (x:z)ᵢ = xᵢ zᵢ

    If z is an indicator, this is x on the rows of that level, and 0 elsewhere.

    >>> interaction([5, 6, 7], [0, 1, 1])
    [0, 6, 7]
    """
    return list(map(mul, x, z))


def cross_products(columns: Sequence[Integers], weights: Integers | None = None) -> list[list[int]]:
    """XᵀX, as a list of rows: the dot product of every column of X with every other.

        (XᵀX)ⱼₖ = Σᵢ xᵢⱼ xᵢₖ

    Unless `weights` is None it is XᵀWX, in which each product is also multiplied by its row's
    weight wᵢ. The result is symmetric, so only half of it needs working out.

    >>> cross_products([[1, 1, 1], [1, 2, 3]])
    [[3, 6], [6, 14]]
    """
    half = []
    for j, x in enumerate(columns):
        weighted = x if weights is None else list(map(mul, weights, x))
        half.append([dot(weighted, other) for other in columns[: j + 1]])
    return [row + [below[j] for below in half[j + 1 :]] for j, row in enumerate(half)]


def linear_combination(columns: Sequence[Integers], beta: Integers) -> list[int]:
    """Xβ: each column of X times its coefficient, added up. For a fit, these are the fitted values.

        ŷᵢ = β₀ xᵢ₀ + β₁ xᵢ₁ + …

    >>> linear_combination([[1, 1, 1], [1, 2, 3]], [10, 2])
    [12, 14, 16]
    """
    return list(map(dot, zip(*columns), repeat(beta)))


def quadratic_forms(columns: Sequence[Integers], C: Sequence[Integers]) -> list[int]:
    """xᵀCx for each row x of X, where C is symmetric. With C = (XᵀX)⁻¹, these are the leverages.

    X is given as a list of its columns, and there is one result for each row.

        xᵀCx = Σⱼ Σₖ xⱼ Cⱼₖ xₖ = Σⱼ xⱼ (Cⱼⱼ xⱼ + 2 Σₖ﹤ⱼ Cⱼₖ xₖ)

    >>> quadratic_forms([[1, 1], [0, 2]], [[5, -1], [-1, 3]])
    [5, 13]
    """
    forms = [0] * len(columns[0])
    for j, x in enumerate(columns):
        inner = linear_combination(columns[: j + 1], [*(2 * c for c in C[j][:j]), C[j][j]])
        forms = [form + a * b for form, a, b in zip(forms, x, inner)]
    return forms
