"""Matrices: making them, choosing from them, and multiplying them."""

import math
import pickle
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import regress as rg
from regress import Matrix, RegressError, Vector, cbind, diag, rbind

A = Matrix([[1, 2, 3], [4, 5, 6]], ["r", "s"], ["a", "b", "c"])
NUMBERS = st.floats(-1e80, 1e80) | st.integers(-9, 9) | st.fractions(-9, 9, max_denominator=50)


def rows_of(m, n):
    return st.lists(st.lists(NUMBERS, min_size=n, max_size=n), min_size=m, max_size=m)


def exact_product(a, b):
    a, b = ([[Fraction(str(x)) for x in row] for row in rows] for rows in (a, b))
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def rounded(rows):
    return [list(map(float, row)) for row in rows]


def stored_both_ways(rows):
    return [Matrix(rows), Matrix(zip(*rows)).T]


def test_products_by_hand():
    assert (A @ A.T).to_dict() == {"r": {"r": 14, "s": 32}, "s": {"r": 32, "s": 77}}
    assert (A @ [1, 0, -1]).to_dict() == {"r": -2, "s": -2}
    for u in ([1, -1], Vector([1, -1])):
        assert (u @ A).to_dict() == {"a": -3, "b": -3, "c": -3}
    assert ([[1, 1]] @ A).to_list() == [[5, 7, 9]]
    assert ([[1, 2]] @ Vector([3, 4])).to_list() == (Vector([1, 2]) @ [[3], [4]]).to_list() == [11]


@given(st.data(), st.lists(st.integers(1, 4), min_size=4, max_size=4))
def test_a_chain_of_products_is_rounded_once(data, sizes):
    a, b, c = (data.draw(rows_of(m, n)) for m, n in pairwise(sizes))
    expected = rounded(exact_product(exact_product(a, b), c))
    for left in stored_both_ways(a):
        for middle in stored_both_ways(b):
            assert (left @ middle @ c).to_list() == (left @ (middle @ c)).to_list() == expected
        assert (left.T @ left).to_list() == rounded(exact_product(list(zip(*a)), a))


@pytest.mark.parametrize("a", [A, Matrix(A.T.to_list(), "abc", "rs").T], ids=["columns", "rows"])
def test_choosing_and_arithmetic_however_a_matrix_is_stored(a):
    assert a["s", "b"] == a[1, 1] == a[-1][1] == a[:, "b"]["s"] == 5
    assert a["r"].to_dict() == next(iter(a)).to_dict() == {"a": 1, "b": 2, "c": 3}
    assert a[["s"], 1:].to_dict() == {"s": {"b": 5, "c": 6}}
    assert a[a[:, "a"] > 2].row_names == ("s",)
    assert (a[[]].shape, a[:, []].shape, a[:, []].T.shape) == ((0, 3), (2, 0), (0, 2))
    assert (10 - a * [1, -1] + -a).to_list() == [[8, 6, 4], [10, 10, 10]]
    assert (Vector([6, 60]) / a).to_list() == [[6, 3, 2], [15, 12, 10]]
    assert (~(a > 2) | (a == 6)).T.to_list() == [[True, False], [True, False], [False, True]]
    assert pickle.loads(pickle.dumps(a)).to_dict() == A.to_dict()


def test_exact_values_survive_every_rearrangement():
    a = Matrix([[Fraction(1, 3), 0.1], [None, Fraction(1, 7)]])
    for b in (a.T.T, Matrix(list(a)), rbind(*a), cbind(a[:, 0], a[:, 1]), Matrix(a)):
        assert (b * 21)[0].numbers() == [7, Fraction(21, 10)]
        assert math.isnan(b[1, 0])
    assert diag(diag(diag(a))).numbers() == [Fraction(1, 3), Fraction(1, 7)]


def test_empty_shapes():
    assert Matrix([]).shape == cbind().shape == diag(0).shape == (0, 0)
    assert Matrix([[], []]).to_list() == [[], []]
    assert repr(Matrix([[], []])) == "    \n[1,]\n[2,]"
    assert (A[:, []] @ A[[]]).to_list() == [[0, 0, 0], [0, 0, 0]]
    assert (A[[]] @ A.T).shape == (0, 2)
    assert diag(A[[]]).to_list() == []


def test_a_table_becomes_its_columns():
    table = rg.Table({"x": [1, 2], "yes": [True, False]})
    assert repr(cbind(0, table)) == "       x yes\n[1,] 0 1   1\n[2,] 0 2   0"
    assert rbind(table, [7, 8]).to_list() == [[1, 1], [2, 0], [7, 8]]
    assert Matrix(rg.dataset("mtcars"))["Valiant", "wt"] == 3.46


def test_rows_may_bring_the_names_of_the_columns():
    assert Matrix([{"a": 1, "b": 2}, [3, 4]])[:, "b"].to_list() == [2, 4]


def test_a_vector_of_one_is_not_a_size():
    assert diag([3]).to_list() == [[3]]


def test_repeated_products_stay_short_and_reach_the_right_limit():
    draw = random.Random(1)
    weights = [[0] * 12 for _ in range(12)]
    for i in range(12):
        for j in range(i + 1):
            weights[i][j] = weights[j][i] = draw.randrange(1, 100)
    P = Matrix([[Fraction(w, sum(row)) for w in row] for row in weights])
    for _ in range(40):
        P = P @ P
    assert max(column.column.bits() for column in P.columns) < 20_000
    steady = [sum(row) / sum(map(sum, weights)) for row in weights]  # of a reversible chain
    assert P.to_list() == [steady] * 12


def test_html_holds_the_names_as_text():
    assert "&lt;b&gt;" in Matrix([[1]], col_names="<b>")._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Matrix(5), "a list of rows"),
        (lambda: Matrix({"x": [1]}), "a list of rows"),
        (lambda: Matrix([1, 2]), "row 1 is 1"),
        (lambda: Matrix([[1, 2], [3]]), "row 2 has 1 values, but row 1 has 2"),
        (lambda: Matrix([[1, 2], [3, "x"]]), "column 2, row 2 must be a number, not 'x'"),
        (lambda: Matrix([{"a": 1}, {"b": 1}]), "different names"),
        (lambda: Matrix([[1]], ["a", "b"]), "2 names for 1 rows"),
        (lambda: Matrix(rg.dataset("iris")), "column 'Species', row 1 must be a number"),
        (lambda: A @ A, "cannot multiply 2 x 3 by 2 x 3"),
        (lambda: A @ [1, 2], "cannot multiply 2 x 3 by 2 x 1"),
        (lambda: A + A.T, "unequal shapes: 2 x 3 and 3 x 2"),
        (lambda: A * [1, 2, 3], "vector of 3 cannot meet each column"),
        (lambda: A + "a", "must be a number"),
        (lambda: A["t", 0], "no row 't'"),
        (lambda: A[0, 3], "outside the 3 columns"),
        (lambda: A[0, 0, 0], "3 indices"),
        (lambda: bool(A == A), "neither true nor false"),
        (lambda: cbind([1, 2], [1]), "argument 2 has 1 rows, but argument 1 has 2"),
        (lambda: rbind(A, [1, 2]), "argument 2 has 2 columns, but argument 1 has 3"),
        (lambda: cbind([1], "a"), "argument 2 must be a number"),
        (lambda: cbind(g=rg.factor(["u"])), "argument 'g', row 1 must be a number, not 'u'"),
        (lambda: diag(2.5), "whole number"),
        (lambda: diag(-1), "whole number"),
        (lambda: diag(None), "whole number"),
        (lambda: diag(10**5), "past the limit"),
        (lambda: cbind(range(10**4)) @ rbind(range(10**4)), "past the limit"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(RegressError, match=message):
        call()
