"""The numbers, the names and the printed text are R's."""

import pytest

import regress as rg
from reference.record import floats, recorded

R = recorded("descriptive")
COLUMNS = {name: floats(values) for name, values in R["columns"].items()}


def close(expected, rel=1e-13):
    return pytest.approx(floats(expected), rel=rel, abs=0, nan_ok=True)


@pytest.mark.parametrize("name", R["described"])
def test_one_column(name):
    x, expected = COLUMNS[name], R["described"][name]
    for f in "mean", "var", "sd", "median":
        assert getattr(rg, f)(x, na_rm=True) == close(expected[f])
    assert str(rg.quantile(x, na_rm=True)) == expected["quartiles"]


@pytest.mark.parametrize("case", R["quantiles"])
def test_quantiles_and_their_names(case):
    q = rg.quantile(COLUMNS["mpg"], floats(case["probs"]))
    assert list(q) == close(case["values"])
    assert list(q.names) == case["names"]


@pytest.mark.parametrize("case", R["tables"])
def test_matrices_by_every_method_and_use(case):
    tables = [{name: COLUMNS[name] for name in names} for names in case["shape"].values()]
    m = getattr(rg, case["f"])(*tables, **case["options"])
    assert m.to_list() == list(map(close, case["values"]))
    assert str(m) == case["text"]


@pytest.mark.filterwarnings("ignore:the standard deviation of 'y' is zero")
@pytest.mark.parametrize("case", R["tests"])
def test_tests_print_as_r_prints_them(case):
    options = {name.replace(".", "_"): value for name, value in case["options"].items()}
    test = getattr(rg, case["f"])(*map(COLUMNS.get, case["columns"]), **options)
    assert str(test) == case["text"]
    numbers = [test.statistic, test.parameter, test.p_value, *(test.conf_int or ())]
    numbers += test.estimate if isinstance(test.estimate, tuple) else [test.estimate]
    numbers += [test.stderr] if case["f"] == "t_test" else []
    assert numbers == close(case["numbers"], rel=1e-11)
