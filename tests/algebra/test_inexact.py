"""Results that hold roots: still rounded once, with no false zero, however they are used."""

import math
import pickle
from fractions import Fraction

import mpmath
import pytest

import regress as rg
from regress import Matrix, RegressError, Vector, cbind, chol, det, diag, qr, rbind, solve

A = Matrix([[2, 1, 0], [1, 3, 1], [0, 1, 5]])


def root_of(x):
    return chol([[x]])[0]


def nearest(compute):
    with mpmath.workdps(500):
        return float(mpmath.nstr(compute(), 400))


@pytest.mark.parametrize("tiny", [1e-30, 1e-60, 1e-200, 5e-324])
def test_a_tiny_number_beside_roots_is_not_taken_for_zero(tiny):
    R = chol(A)
    assert (R.T @ R + tiny - A).to_list() == [[tiny] * 3] * 3
    assert (root_of(2) ** 2 + tiny - 2)[0] == tiny
    assert cbind(root_of(2), 2, 1)[0] @ cbind(root_of(2), -1, tiny)[0] == tiny


def test_a_later_step_may_cancel_any_number_of_digits():
    difference = root_of(2 + Fraction(1, 10**250)) - root_of(2)
    expected = nearest(lambda: mpmath.sqrt(2 + mpmath.mpf(10) ** -250) - mpmath.sqrt(2))
    assert difference[0] == expected
    assert (1 / difference)[0] == nearest(lambda: 2 * mpmath.sqrt(2) * 10**250)


def test_digits_from_an_earlier_reading_are_not_rounded_twice():
    just_past_a_tie = 2**53 + 1 + Fraction(1, 10**60)
    x = root_of(just_past_a_tie**2)
    assert (x - just_past_a_tie)[0] == 0
    assert x[0] == 2**53 + 2


def test_a_matrix_of_roots_is_singular_only_if_it_is_exactly_so():
    def matrix(tiny):
        return rbind(cbind(root_of(2), root_of(3)), cbind(root_of(8), root_of(12) + tiny))

    assert det(matrix(0)) == 0
    with pytest.raises(RegressError, match="singular"):
        solve(matrix(0))
    assert det(matrix(1e-150)) == nearest(lambda: mpmath.sqrt(2) / 10**150)
    assert (matrix(1e-150) @ solve(matrix(1e-150))).to_list() == diag(2).to_list()


def test_roots_survive_every_rearrangement():
    R = chol(A)
    for S in (R.T.T, Matrix(list(R)), rbind(*R), R[::-1][::-1], pickle.loads(pickle.dumps(-R))):
        assert (S.T @ S).to_list() == A.to_list()
    assert (diag(diag(R)) ** 2)[1].to_list() == [0, 2.5, 0]
    assert (abs(-R) == R).to_list() == [[True] * 3] * 3


def test_factorisations_of_roots():
    R = chol(A)
    assert chol(R.T @ R).to_list() == abs(qr(R).R).to_list() == R.to_list()
    assert (solve(R) @ solve(R).T).to_list() == solve(A).to_list()


def test_gaps_beside_roots_follow_the_same_rules():
    v = diag(chol(A)) * [1, None, -math.inf]
    assert (v[0], v[2], (v**2)[2], (1 / v)[2]) == (math.sqrt(2), -math.inf, math.inf, 0)
    assert math.isnan(v[1]) and math.isnan(v @ v)
    assert (cbind(v, 1) @ [0, 2])[0] == 2
    assert (diag(chol(A)) / 0).to_list() == [math.inf] * 3


def test_a_root_that_is_a_short_decimal_is_that_decimal_as_data():
    assert round(root_of(0.0225), 1)[0] == round(root_of(0.0625), 1)[0] == 0.2
    assert rg.mean(root_of(2)) == math.sqrt(2)


def test_data_keep_their_digits_after_a_cancellation():
    difference = root_of(2 + Fraction(1, 10**65)) - root_of(2)
    assert rg.mean(difference) == nearest(lambda: mpmath.sqrt(2) / 4 / 10**65)


def test_a_long_vector_remembers_fewer_steps():
    x = root_of(2)[[0] * 2001]
    for _ in range(30):
        x = -x
    assert not x.calculation
    assert x.to_list() == [math.sqrt(2)] * 2001


@pytest.mark.parametrize("reading", [True, False])
def test_a_long_iteration_keeps_its_digits_and_forgets_its_past(reading):
    turn, x = Matrix([[1, -1], [1, 1]]) @ chol(diag(2) / 2), Vector([0.3, 0])  # by 45 degrees
    for _ in range(1000):
        x = turn @ x
        assert not reading or abs(x[0]) <= 0.3
        assert not x.calculation or x.calculation.depth <= 100
    assert x[0] == 0.3
    assert abs(x[1]) < 1e-160


@pytest.mark.parametrize(("start", "end"), [(2, math.inf), (0.5, 0)])
def test_an_iteration_may_leave_the_range_of_floats(start, end):
    x = root_of(start)
    for _ in range(300):
        x = x * x * root_of(1)
    assert x[0] == end


def test_a_tall_matrix_with_redundant_columns_has_perpendicular_columns():
    groups = [[i % 3 == k for i in range(20)] for k in range(3)]
    X = cbind(1, *groups, [0] * 20, [1] + [0] * 19)
    d = qr(X)
    assert (d.rank, d.pivot) == (4, (0, 1, 2, 5, 3, 4))
    assert (d.Q.T @ d.Q).to_list() == diag(6).to_list()
    assert (d.Q @ d.R).to_list() == X[:, d.pivot].to_list()
