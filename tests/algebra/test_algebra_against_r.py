"""Values, names, signs and printed text, against `reference/r/algebra.R`."""

import math

import pytest

import regress as rg
from reference.record import floats, recorded
from regress import Matrix, Vector, cbind, diag, rbind, solve

RECORDED = recorded("algebra")
A = Matrix([[2, 0.5, 4], [1, 3, -2], [-1, 2, 1.5]], "abc", "ABC")
CARS = Matrix(rg.dataset("mtcars"))[:6]
X, y = cbind(cbind(one=[1] * 6), CARS[:, ["wt", "hp"]]), CARS[:, "mpg"]
u = Vector({"p": 1, "q": -2, "r": 0.25})
plain = Matrix(A.to_list())

RESULTS = {
    "transpose": lambda: A.T,
    "product": lambda: X @ A,
    "cross": lambda: X.T @ X,
    "by_vector": lambda: A @ u,
    "vector_by": lambda: u @ A,
    "scaled": lambda: 2 - A / 4,
    "by_column": lambda: A * u,
    "squared": lambda: A**2,
    "names_of_second": lambda: plain + A,
    "names_of_first": lambda: A - A.T,
    "compared": lambda: A > 1,
    "row": lambda: A["b"],
    "column": lambda: A[:, "C"],
    "part": lambda: A[["c", "a"], 1:],
    "masked": lambda: X[X[:, "wt"] > 3],
    "cbind_vectors": lambda: cbind(1, cbind(k=u), [4, 5, 6]),
    "cbind_matrix": lambda: cbind(u, A, 0),
    "cbind_logical": lambda: cbind(yes=u > 0, k=u),
    "rbind_vectors": lambda: rbind(rbind(first=u), 7),
    "rbind_matrices": lambda: rbind(plain, A),
    "identity": lambda: diag(3),
    "from_vector": lambda: diag(u),
    "diagonal": lambda: diag(A),
    "named_diagonal": lambda: diag(X.T @ X),
    "tall_diagonal": lambda: diag(X),
    "inverse": lambda: solve(A),
    "solved": lambda: solve(A, u),
    "solved_matrix": lambda: solve(A, X.T[:, :2]),
    "cholesky": lambda: rg.chol(X.T @ X),
    "coefficients": lambda: rg.qr(X).coef(y),
    "logarithm": lambda: rg.log(X),
    "missing": lambda: rbind([1, None], [2, 3]) @ rbind([0, 1], [math.inf, 1]),
}


def names(recorded_names):
    if isinstance(recorded_names, str):
        return (recorded_names,)
    return recorded_names and tuple(recorded_names)


def assert_same(ours, theirs, noise=0):
    def close(values):
        return pytest.approx(floats(values), rel=1e-12, abs=noise, nan_ok=True)

    if isinstance(ours, Vector):
        assert (ours.to_list(), ours.names) == (close(theirs["values"]), names(theirs["names"]))
        return
    assert [list(row.floats) for row in ours] == list(map(close, theirs["values"]))
    assert ours.row_names == names(theirs["row_names"])
    assert ours.col_names == names(theirs["col_names"])


@pytest.mark.parametrize("case", RECORDED["results"])
def test_a_result_is_as_in_r(case):
    ours, theirs = RESULTS[case](), RECORDED["results"][case]
    assert_same(ours, theirs)
    assert repr(ours) == theirs["text"]


def test_the_determinant_is_as_in_r():
    assert rg.det(A) == pytest.approx(RECORDED["determinant"], rel=1e-14, abs=0)


@pytest.mark.parametrize("case", RECORDED["qr"])
def test_qr_has_the_signs_and_the_order_of_r(case):
    r = RECORDED["qr"][case]
    ours = rg.qr(Matrix(r["x"]["values"], r["x"]["row_names"], r["x"]["col_names"]))
    assert (ours.rank, [j + 1 for j in ours.pivot]) == (r["rank"], r["pivot"])
    assert_same(ours.R, r["R"], noise=1e-13)
    # Past the rank, R reflects its own rounding errors, so the sign of a column is chance.
    Q = {**r["Q"], "values": [row[: ours.rank] for row in r["Q"]["values"]]}
    assert_same(ours.Q[:, : ours.rank], Q, noise=1e-13)
