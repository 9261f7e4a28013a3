"""chol and qr: the nearest floats and true zeros, against Gram-Schmidt in fractions."""

import math
import pickle
import random
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, strategies as st

from regress import Matrix, RegressError, Vector, cbind, chol, diag, qr, solve

ENTRIES = [
    st.integers(-2, 2),
    st.floats(-100, 100).map(lambda x: round(x, 1)),
    st.floats(1e-20, 1e20),
    st.sampled_from([0, 1, -1, 1e-60, -3e-90, 1e50]),
]
TALL = st.tuples(st.integers(1, 4), st.sampled_from(ENTRIES)).flatmap(
    lambda t: st.lists(st.lists(t[1], min_size=t[0], max_size=t[0]), min_size=t[0], max_size=6)
)


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def over_root(x, square):
    """The float nearest to x / √square."""
    with mpmath.workdps(400):
        x, square = (mpmath.mpf(v.numerator) / v.denominator for v in (x, square))
        return float(mpmath.nstr(x / mpmath.sqrt(square), 300))


def gram_schmidt(rows):
    """Qᵀ and R, with a positive diagonal. None if a column is a combination of earlier ones."""
    columns, leftovers = [[Fraction(str(x)) for x in column] for column in zip(*rows)], []
    for x in columns:
        for r in leftovers:
            share = dot(r, x) / dot(r, r)
            x = [a - share * b for a, b in zip(x, r)]
        if not any(x):
            return None
        leftovers.append(x)
    Q = [[over_root(a, dot(r, r)) for a in r] for r in leftovers]
    return Q, [[over_root(dot(r, x), dot(r, r)) for x in columns] for r in leftovers]


def test_cholesky_by_hand():
    A = [[4, 12, -16], [12, 37, -43], [-16, -43, 98]]
    assert chol(A).to_list() == [[2, 6, -8], [0, 1, 5], [0, 0, 3]]


@given(TALL)
def test_chol_gives_the_nearest_floats_or_the_right_refusal(rows):
    X, factors = Matrix(rows), gram_schmidt(rows)
    if factors:
        assert chol(X.T @ X).to_list() == factors[1]
    else:
        with pytest.raises(RegressError, match=r"not positive definite.*is singular"):
            chol(X.T @ X)


@given(TALL)
def test_qr_gives_the_nearest_floats(rows):
    d = qr(rows)
    kept = Matrix(rows)[:, d.pivot[: d.rank]]
    if d.rank:
        signs = [math.copysign(1, r) for r in diag(d.R)[: d.rank]]
        Q, R = d.Q.T[: d.rank] * signs, d.R[: d.rank, : d.rank] * signs
        assert (Q.to_list(), R.to_list()) == gram_schmidt(kept.to_list())
    assert (d.Q.T @ d.Q).to_list() == diag(len(d.R)).to_list()


@given(TALL)
def test_the_coefficients_from_qr_solve_the_normal_equations(rows):
    X, y = cbind(1, rows)[:, :-1], Matrix(rows)[:, -1]
    d = qr(X)
    kept = X[:, d.pivot[: d.rank]]
    beta = d.coef(y)[d.pivot]
    assert beta[: d.rank].to_list() == solve(kept.T @ kept, kept.T @ y).to_list()
    assert all(map(math.isnan, beta[d.rank :]))


def test_the_factors_multiply_back_with_their_zeros():
    X = cbind(1, [-1, 0, 1, 0], [0.1, 0, 0, 0.7])
    (Q, R), root = pickle.loads(pickle.dumps(qr(X))), chol(X.T @ X)
    assert R[0, 1] == root[0, 1] == 0
    assert (Q @ R).to_list() == X.to_list()
    assert (root.T @ root - X.T @ X).to_list() == [[0] * 3] * 3
    assert solve(R, Q.T @ (X @ [0.3, 0, 7])).to_list() == [0.3, 0, 7]


def test_a_zero_that_comes_from_cancellation_counts_as_positive():
    # The first reflection takes the second column to (−3, 0, 3).
    R = qr([[1, -1], [2, 1], [2, 4]]).R
    assert R.to_list() == [[-3, -3], [0, -3]]


def test_a_tiny_negative_number_counts_as_negative():
    assert qr([[-1e-200], [1]]).R[0, 0] == 1


def test_qr_keeps_the_columns_that_lm_keeps():
    year = Vector(range(1990, 2010))
    X = cbind(1, year, year**2, year**3, year * 0.1 + 1)
    d = qr(X)
    assert (d.rank, d.pivot) == (4, (0, 1, 2, 3, 4))
    assert d.coef(2 - year**3)[:4].to_list() == [2, 0, 0, -1]
    assert (d.Q @ d.R).to_list() == X.to_list()


def test_a_matrix_of_zeros_has_rank_zero():
    d = qr([[0, 0], [0, 0]])
    assert (d.rank, d.R.to_list()) == (0, [[0, 0], [0, 0]])
    assert all(map(math.isnan, d.coef([1, 2])))


def test_chol_of_a_matrix_that_hides_a_huge_condition_number():
    draw, n = random.Random(3), 30
    R = Matrix([[draw.randint(1, 999) * (j > i) + (i == j) for j in range(n)] for i in range(n)])
    assert chol(R.T @ R * 2).to_list() == [
        [over_root(Fraction(2 * int(x)), Fraction(2)) for x in row] for row in R
    ]


def test_asymmetry_from_rounding_is_allowed():
    assert chol([[1, 0.3], [0.1 + 0.2, 1]])[0, 1] == 0.3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: chol([[1, 2]]), "chol needs a square matrix"),
        (lambda: chol([[2, 1], [0, 2]]), "not symmetric: row 2, column 1 is 0.0, but row 1, col"),
        (lambda: chol([[1, 2], [2, 1]]), "up to column 2 has a negative determinant"),
        (lambda: chol([[0, 0], [0, 1]]), "up to column 1 is singular"),
        (lambda: qr([[1, None]]), "missing value in row 1, column 2"),
        (lambda: qr([]), "at least one row and one column"),
        (lambda: qr(diag(2)).coef([1]), "y has 1 rows, but the matrix has 2"),
        (lambda: qr(diag(2)).coef(diag(2)), "y must be one column"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(RegressError, match=message):
        call()
