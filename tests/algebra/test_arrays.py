"""Vectors and matrices from the arrays of numpy and the series of pandas and polars."""

import math

import pytest

import regress as rg

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")


@pytest.mark.parametrize(
    "values",
    [
        np.ma.array([0.1, 5, 0.3], mask=[0, 1, 0]),
        np.ma.array([0.1, 5, 0.3], mask=[0, 1, 0], dtype="float32"),
        pd.Series([0.1, None, 0.3], dtype="float32"),
        pd.Series([0.1, None, 0.3], dtype="Float32"),
        pd.Series([0.1, None, 0.3], dtype="Float64"),
        pl.Series([0.1, None, 0.3], dtype=pl.Float32),
        [0.1, pd.NA, 0.3],
    ],
)
def test_a_gap_is_missing_and_a_narrow_float_means_what_it_prints_as(values):
    for v in (rg.Vector(values), rg.cbind(1, values)[:, 1], rg.Matrix([values])[0]):
        assert (v[0], v[2]) == (0.1, 0.3)
        assert math.isnan(v[1])


def test_narrow_floats_in_two_dimensions():
    rows = [[0.1, 0.2], [0.3, 0.7]]
    assert rg.cov(np.array(rows, dtype="float32")).to_list() == [[0.02, 0.05], [0.05, 0.125]]
    assert rg.Matrix(pd.DataFrame(rows, dtype="float32")).to_list() == rows


def test_a_frame_is_not_taken_for_its_column_names():
    with pytest.raises(rg.RegressError, match="one column, not a whole DataFrame"):
        rg.pt(pd.DataFrame([[5, 6], [3, 4]]), 3)


def test_numpy_scalars_serve_as_plain_ones():
    v = rg.Vector([1.26, 2, 3])
    assert v[np.array(1)] == 2
    assert v[[x > 0 for x in np.array([1, 0, 1])]].to_list() == [1.26, 3]
    assert round(v, np.int64(1))[0] == 1.3
    assert rg.quantile(v, np.array(0.5))[0] == 2
    assert sorted(rg.sample(np.array(3))) == [1, 2, 3]
    assert rg.rnorm(1, np.array(4.0), 0)[0] == 4


def test_a_masked_number_is_missing_and_a_duration_is_no_number():
    assert math.isnan(rg.pt(np.ma.masked, 3))
    with pytest.raises(rg.RegressError, match="row 1 must be a number, not the duration"):
        rg.Vector(np.array([1], dtype="timedelta64[s]"))
