"""What write_csv writes is R's form, keeps every digit, and reads back as the same table."""

import csv
import io
import math
import os
import stat
import sys
from datetime import date

import pytest
from hypothesis import given, strategies as st

import regress as rg
from reference.record import recorded

CARS, IRIS = rg.dataset("mtcars"), rg.dataset("iris")
LINE = rg.lm("mpg ~ wt", CARS)
MIXED = {
    "x": [-1.5, None, math.inf],
    "n": [1, -20, 3],
    "ok": [True, None, False],
    "g": ['5" nail', None, "a,b"],
}
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "-x", "'=1"]


def written(x, **options):
    rg.write_csv(x, file := io.StringIO(), **options)
    return file.getvalue()


def read_back(x, **options):
    return rg.read_csv(io.StringIO(written(x)), **options)


@pytest.mark.parametrize(
    ("name", "x"),
    [
        ("mixed", rg.Table(MIXED, row_names=["one", "two", "three"])),
        ("chosen", CARS[[2, 0], ["cyl", "mpg"]]),
        ("plain", IRIS[:2, [0, 4]]),
        ("numbered", IRIS[[50, 1], [1, 4]]),
        ("matrix", rg.Matrix([[1, 3], [2, 4]])),
        ("vector", rg.Vector({"a": 1, "b": 2})),
    ],
)
def test_it_is_what_r_writes(name, x):
    assert written(x) == recorded("reports")[name]


def test_row_names_can_be_left_out():
    assert written(CARS[:1, ["cyl"]], row_names=False) == '"cyl"\n6\n'


@pytest.mark.parametrize(
    "data",
    [
        CARS,
        IRIS[[50, 1]],
        rg.dataset("penguins"),
        MIXED,
        {"x": [1.234, 850, 900]},
        {"x": [2**53 + 1, 0.5, -(10**30) - 1, 5e-324, 1e22]},
        {"x": [None, 1], "y": [None, 2]},
        {"only one": ["a b", "c;d", "e,f", None]},
        {"2019": [1, 2], "2020": [3, 4]},
        {"g": ["two\nlines", "é体重", "c\\d"], "x": [1, 2, 3]},
        {"day": [date(2020, 1, 31), None], "x": [1, 2]},
        {"x": [], "y": []},
    ],
)
def test_data_read_back_the_same(data):
    table, back = rg.Table(data), read_back(data)
    assert repr(back.to_dict()) == repr(table.to_dict())
    assert list(back.labels) == list(table.labels)
    assert [type(back[name]) for name in back.names] == [type(table[name]) for name in back.names]


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize(
    "texts",
    [
        ["", ""],
        [None, None],
        ["a", "", " ", "\n", "b", ""],
        ["", "a"] * 300,
        ["# a", "b", "#c"],
        ["#fff", "#000"],
    ],
)
def test_no_row_is_lost_for_looking_blank_or_like_a_comment(texts, width):
    back = read_back(dict.fromkeys("xyz"[:width], texts))
    assert [x if x == x else None for x in back["x"]] == [(x or "").strip() or None for x in texts]


def test_a_lone_empty_text_is_written_so_that_r_keeps_its_row():
    assert written({"x": ["", "a"]}) == '"x"\nNA\n"a"\n'


def test_blank_rows_are_passed_over_in_a_file_that_quotes_every_cell():
    text = '"x","y"\n"1","2"\n"",""\n"3","4"\n"",""\n'
    assert rg.read_csv(io.StringIO(text)).to_dict() == {"x": [1, 3], "y": [2, 4]}


@pytest.mark.parametrize("note", ['"# a note",""', '"# two\nlines",', '"# one, two", '])
def test_a_quoted_comment_beside_empty_cells_is_no_row(note):
    text = f"x,y\n1,2\n{note}\n3,4\n"
    assert rg.read_csv(io.StringIO(text)).to_dict() == {"x": [1, 3], "y": [2, 4]}


def test_quoted_comments_are_dropped_on_request():
    text = '"x","y"\n"1","2"\n"# in","cm"\n"3","4"\n'
    assert rg.read_csv(io.StringIO(text), comments="drop").to_dict() == {"x": [1, 3], "y": [2, 4]}


def test_a_row_is_not_written_as_a_padded_comment():
    data = {"x": ["a", "# b"], "y": ["", ""]}
    assert written(data) == '"x","y"\n"a",""\n"# b",NA\n'
    assert list(read_back(data)["x"]) == ["a", "# b"]


def test_the_header_is_never_blank():
    assert read_back({"": ["a", "b"]}).to_dict() == {"V1": ["a", "b"]}


def test_a_lone_missing_value_as_pandas_writes_it_is_a_row():
    assert repr(list(rg.read_csv(io.StringIO('x\n1\n""\n\n3\n'))["x"])) == "[1.0, nan, 3.0]"


@given(st.lists(st.tuples(st.floats(), st.floats(), st.integers(-999, 999)), min_size=1))
def test_every_float_reads_back_the_same(rows):
    data = dict(zip("xyn", zip(*rows)))
    for name, values in read_back(data).to_dict().items():
        assert all(a == b or (a != a and b != b) for a, b in zip(values, data[name], strict=True))


@pytest.mark.parametrize(
    ("result", "matrix"),
    [
        (rg.anova(LINE),) * 2,
        (rg.confint(LINE),) * 2,
        (rg.Matrix([[1, 2], [3, 4]], ["4", "6"], ["0", "1"]),) * 2,
        (rg.summary(LINE), rg.summary(LINE).coefficients),
        (rg.resid(LINE), rg.cbind(x=rg.resid(LINE))),
        ({"e": rg.resid(LINE)}, rg.cbind(e=rg.resid(LINE))),
        ([1, 2], rg.Matrix([[1], [2]], col_names=["x"])),
        (rg.model_table(LINE), rg.model_table(LINE).numbers),
    ],
)
def test_results_read_back_the_same(result, matrix):
    assert repr(rg.Matrix(read_back(result)).to_dict()) == repr(matrix.to_dict())


def test_predictions_keep_the_names_of_their_rows():
    back = read_back(rg.predict(LINE, CARS[[2, 0]], se_fit=True, interval="confidence"))
    assert list(back.labels) == ["Datsun 710", "Mazda RX4"]
    assert back.names == ("fit", "lwr", "upr", "se.fit")


def test_a_test_is_one_row():
    test = rg.t_test([1, 2, 6])
    (row,) = read_back(test)
    assert (row["estimate"], row["parameter"], row["p_value"]) == (3, 2, test.p_value)
    assert (row["conf_int_1"], row["conf_int_2"]) == test.conf_int


def test_repeated_and_absent_names_are_told_apart():
    assert written(rg.Matrix([[1, 2, 3]], col_names=["a", "a", ""])) == '"a","a.1","V3"\n1,2,3\n'


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_stays_text_in_a_cell_a_name_and_a_label(text):
    table = rg.Table({text: [text], "x": [-1.5]}, row_names=[text])
    safe = "'" + text
    cells = csv.reader(io.StringIO(written(table), newline=""))
    assert list(cells) == [["", safe, "x"], [safe, safe, "-1.5"]]
    assert f'"{text}","{text}",-1.5' in written(table, escape=False)
    back, text = read_back(table), text.strip()
    assert (back.to_dict(), list(back.labels)) == ({text: [text], "x": [-1.5]}, [text])


@pytest.mark.parametrize("text", ["-1", "-2.5e-07", "+3", "-", "+", "--", "a=1", "'tis"])
def test_numbers_and_bare_signs_are_left_alone(text):
    assert written(rg.factor([text])) == f'"x"\n"{text}"\n'


def test_a_file_is_utf8_and_keeps_its_permissions_and_its_links(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    rg.write_csv({"é": [1]}, link)
    assert real.read_bytes() == '"é"\n1\n'.encode()
    assert link.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    import resource

    (path := tmp_path / "old.csv").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(rg.RegressError, match=r"cannot write .*old\.csv.*too large"):
            rg.write_csv(IRIS, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["old.csv"])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"g": ["\ud800"]}, "surrogates"),
        ({}, "no columns"),
        (LINE, r"rg\.summary"),
        (3, "not int"),
    ],
)
def test_what_cannot_be_written_leaves_the_old_file(tmp_path, table, message):
    (path := tmp_path / "old.csv").write_text("old")
    with pytest.raises(rg.RegressError, match=message):
        rg.write_csv(table, path)
    assert path.read_text() == "old"


def test_a_bad_destination_is_named(tmp_path):
    with pytest.raises(rg.RegressError, match="the table and then a path"):
        rg.write_csv("cars.csv", CARS)
    with pytest.raises(rg.RegressError, match=r"cannot write the table.*bytes"):
        rg.write_csv(CARS, io.BytesIO())
    for path in (tmp_path, tmp_path / "absent" / "a.csv"):
        with pytest.raises(rg.RegressError, match=f"cannot write .*{path.name}"):
            rg.write_csv(CARS, path)


def test_to_pandas_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(rg.RegressError, match="pip install pandas"):
        CARS.to_pandas()


def test_numbers_that_r_would_misread_get_the_digits_that_it_needs():
    close = list(map(float, recorded("reports")["misread"]))
    assert len(close) == 4
    assert recorded("reports")["read_in_full"]
    assert written({"x": close}).split()[1:] == [f"{x:.16e}" for x in close]
