"""Matrix arithmetic for checking answers, written apart from the library's."""

from fractions import Fraction
from itertools import combinations, permutations
from math import prod

from tests.course.expect import expect


def flipped(A):
    return [[row[j] for row in A] for j in range(len(A[0]))]


def times(A, B):
    inner, width = range(len(B)), range(len(B[0]))
    return [[sum(row[k] * B[k][j] for k in inner) for j in width] for row in A]


def volume(A):
    """The determinant of the square part of A, exactly, by Leibniz's formula."""
    return sum(
        (-1) ** sum(a > b for a, b in combinations(order, 2))
        * prod(Fraction(row[j]) for row, j in zip(A, order))
        for order in permutations(range(len(A)))
    )


def expect_size(A, rows, columns, name):
    expect([len(row) for row in A], [columns] * rows, f"the length of each row of {name}")


def expect_triangle(U):
    below = [entry for i, row in enumerate(U) for entry in row[:i]]
    expect(below, [0] * len(below), "the part below the diagonal")
