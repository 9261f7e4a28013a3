"""What the cells of a file mean: numbers, gaps, truth values, groups, or none of them."""

import io
import math
import pickle
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import regress as rg
from regress.data.cells import Style, _Numbers
from regress.data.records import CHUNK


def table(cells, sep=",", beside="0", **options):
    rows = "".join(f'"{cell}"{sep}"{beside}"\n' for cell in cells)
    return rg.read_csv(io.StringIO(f"x{sep}z\n{rows}"), **options)


def column(cells, **options):
    return table(cells, **options).variable("x")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("+.5", 0.5),
        ("5.", 5),
        ("1E+05", 100000),
        ("007", 7),
        ("\u22122.5", -2.5),
        ("1e\u22123", 0.001),
        ("\u00a03\u200b", 3),
        ("１２．５", 12.5),
        ("٤٢", 42),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("0,125", 0.125),
        ("0.10000000000000001", 0.1),
        ("5e-324", 5e-324),
        ("0e-999", 0),
        ("Inf", math.inf),
        ("-inf", -math.inf),
    ],
)
def test_a_number_is_read_however_it_is_spelt(cell, value):
    assert list(column([cell, "2"])) == [value, 2]


@pytest.mark.parametrize("gap", ["", " ", "NA", " NA ", "N/A", "NaN", "#N/A", "#DIV/0!", "."])
@pytest.mark.parametrize("number", ["1.5", "1,50"])
def test_gaps_among_numbers_are_missing(gap, number):
    assert str(list(column([number, gap, "2"]))) == "[1.5, nan, 2.0]"


def test_the_users_code_for_a_gap_matches_by_value():
    assert list(column(["1", "-999", "-999.0", "?", "NA"], na=[-999, "?"]).gaps) == [1, 2, 3, 4]


def test_long_integers_stay_exact():
    cells = ["1.5"] * CHUNK + ["9007199254740993", "-9007199254740995.0", "NA"]
    assert column(cells).numbers()[-4:-1] == [1.5, 2**53 + 1, -(2**53) - 3]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234", "5,5"], {"sep": ";"}, [1.234, 5.5]),
        (["1.234", "5.5"], {"sep": ";"}, [1.234, 5.5]),
        (["1.234", "1.234.567"], {"sep": ";"}, [1234, 1234567]),
        (["1,234", "1,234.5"], {}, [1234, 1234.5]),
        (["1,234", "5"], {"beside": "2.5"}, [1234, 5]),
        (["1,234", "5"], {"sep": ";", "beside": "2,5"}, [1.234, 5]),
        (["1.234", "5"], {"sep": ";", "beside": "2,5"}, [1234, 5]),
        (["1.234", "5"], {"sep": ";", "beside": "0.5"}, [1.234, 5]),
        (["1.234", "5"], {}, [1.234, 5]),
        (["1.234", "5"], {"sep": "\t", "beside": "a, b"}, [1.234, 5]),
        (["1,234", "5"], {"decimal": ","}, [1.234, 5]),
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
    ],
)
def test_other_cells_say_what_a_mark_before_three_digits_means(cells, options, expected):
    assert list(column(cells, **options)) == expected


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["1,234", "5"], {}),
        (["1,234", "5"], {"sep": ";"}),
        (["1,234", "5"], {"sep": "\t"}),
        (["1.234", "5"], {"sep": ";"}),
        (["1,234", "5.5"], {}),
        (["1.234", "5"], {"beside": "2,5"}),
        (["1,234", "5"], {"sep": ";", "beside": "2.5"}),
    ],
)
def test_a_mark_that_could_mean_either_is_never_guessed(cells, options):
    with pytest.raises(rg.RegressError, match=f"line 2 has '{cells[0]}'.*decimal="):
        column(cells, **options)


@pytest.mark.parametrize(
    "stray", ["about 7", "<0.5", "mg", "1_000", "1e999", "1e-999", "2²", "0x10", "-", "12%", "2,5"]
)
@pytest.mark.parametrize("row", [0, CHUNK + 5])
def test_stray_text_among_numbers_is_an_error_on_use(stray, row):
    cells = ["1.5"] * 300
    cells[row] = stray
    spoilt = pickle.loads(pickle.dumps(table(cells)))
    with pytest.raises(rg.RegressError, match=f"column 'x' .*line {row + 2} has '{stray}'"):
        spoilt.variable("x")
    assert sum(spoilt.variable("z")) == 0
    assert set(rg.factor(spoilt["x"]).levels) == {"1.5", stray}
    assert list(spoilt[spoilt["x"] != stray].variable("x")) == [1.5] * 299


def test_a_spoilt_column_stays_spoilt_in_any_rows_that_are_not_all_numbers():
    spoilt = table(["1", "few", "many", "2"])
    for rows in (spoilt[1:], spoilt[1:3], spoilt[1:3][:1]):
        with pytest.raises(rg.RegressError, match="line 3 has 'few'"):
            rows.variable("x")
    for use in (rg.mean, lambda x: x > 1, lambda x: x == 1):
        with pytest.raises(rg.RegressError, match="line 3 has 'few'"):
            use(spoilt["x"])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["2024-01", "2024-02"], "date"),
        (["31/01/2024", "1/2/24"], "date"),
        (["31.01.2024", "01.02.2024"], "date"),
        (["31-Jan", "Feb-24"], "date"),
        (["Jan 31, 2024", "1 February 2024"], "date"),
        (["3. Mär 24", "4. Okt 24"], "date"),
        (["03-janv-24", "4 de enero de 2024"], "date"),
        (["3. 1. 2024"], "date"),
        (["2024. 01. 03."], "date"),
        (["2024年1月3日"], "date"),
        (["2024-01-03 10:00:00 CET"], "date"),
        (["Wed Jan  3 10:00:00 2024"], "date"),
        (["1.5m", "20cm", "3mm"], "unit"),
        (["5 mg / L", "6 mg / L"], "unit"),
        (["45°30'N", "46°10'N"], "number in a form"),
        (["1,23,456"], "number in a form"),
        (["1.5×10^3"], "number in a form"),
        (["10:30", "1:05:10 PM"], "time"),
        (["12%", "7,5 %"], "percentage"),
        (["$5", "-$1,200.50"], "money"),
        (["5,00 €", "EUR 7"], "money"),
        (["5 kg", "7 kg"], "unit"),
        (["1_000", "2_000"], "number in a form"),
        (["<0.5", "<0.1"], "number in a form"),
        (["1e999", "2e999"], "range of a float"),
    ],
)
def test_quantities_that_are_not_plain_numbers_never_pass_for_a_factor(cells, cause):
    with pytest.raises(rg.RegressError, match=f"line 2 has .*{cause}"):
        column(cells)


@pytest.mark.parametrize(
    "cells",
    [
        ["F", "M"],
        ["F"],
        ["T", "C"],
        ["Inf", "Ctrl"],
        ["None", "Some"],
        ["1st", "2nd", "3rd"],
        ["<18", "18-25", "65+"],
        ["1_1", "1_2"],
        ["1A", "1B", "2A", "2B"],
        ["Marker 1", "Decile 2"],
        ["May", "June"],
        ["12:12 LD", "1-ctrl-12"],
        ["1. Never married", "2. Married"],
    ],
)
def test_names_of_groups_are_a_factor(cells):
    assert list(column(cells)) == cells


@pytest.mark.parametrize("pair", ["TRUE FALSE", "True False", "true false", "T F"])
def test_truth_values_are_logical(pair):
    assert str(list(column([*pair.split(), "NA"]))) == "[True, False, nan]"


@pytest.mark.parametrize("error", ["#NV", "#WERT!", "#N/D", "#¡DIV/0!", "#ERROR!"])
def test_a_spreadsheets_error_in_another_language_is_no_level(error):
    assert list(column(["oak", error])) == ["oak", None]


def test_na_in_text_is_missing_unless_it_could_be_a_code():
    assert list(column(["oak", "NA", "", " oak "])) == ["oak", None, None, "oak"]
    with pytest.raises(rg.RegressError, match=r"line 3 has 'NA'.*na=''"):
        column(["EU", "NA", "AS"])
    assert list(column(["EU", "NA", "AS"], na="")) == ["EU", "NA", "AS"]
    assert list(column(["EU", "NA", "AS"], na="NA")) == ["EU", None, "AS"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"0123.,-+eE_ ", "999", "nan", "inf", "NA"]), max_size=5).map(
        "".join
    ),
    st.sampled_from(".,"),
)
def test_the_quick_reading_of_a_chunk_agrees_with_the_careful_one(cell, mark):
    numbers = _Numbers(mark, Style(",", mark, set(), None))
    quick = numbers.plain(f"1\r{cell}")
    assert quick is None or str(quick) == str([1.0, numbers.number(cell)])


@pytest.mark.parametrize(
    "odd", ["0.12345", "1e-7", "2E-7", "−0.12345", "NA", "0.30000000000000004", "123456789012.25"]
)
@pytest.mark.parametrize("n", [10, 25_000])
def test_one_cell_with_more_decimals_than_the_rest_keeps_them(odd, n):
    x = column(["1.5"] * (n - 3) + [odd, "2.5", "2.5"])
    value = 0 if odd == "NA" else Fraction(odd.replace("−", "-"))
    assert (x.column[0], x.column[n - 3]) == (Fraction(3, 2), value)


@pytest.mark.parametrize("cell", ["1e999", "1e-999", f"0.{'0' * 250}1e-99", f"1{'0' * 250}e99"])
def test_a_number_that_no_float_is_near_is_not_read_quickly(cell):
    assert _Numbers(".", Style(",", ".", set(), None)).plain(f"1\r{cell}") is None


@settings(max_examples=500)
@given(
    st.sampled_from(["1", "1.5", "-0.25", "2.", " 1.5"]),
    st.lists(st.sampled_from([*"0125.,-+e_ \n٣", "999", "NA"]), max_size=5).map("".join),
    st.sampled_from(".,"),
)
def test_cells_that_seem_to_have_equal_decimals_are_read_as_each_alone(first, cell, mark):
    numbers, first = _Numbers(mark, Style(",", mark, set(), None)), first.replace(".", mark)
    if numbers.is_read(cell):
        expected = [numbers.number(first) + 0.0, numbers.number(cell) + 0.0]
        assert str([x + 0.0 for x in numbers.vector([first, cell])]) == str(expected)
    else:
        with pytest.raises(ValueError):
            numbers.vector([first, cell])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("0.10000000000000001", Fraction(1, 10)),  # as C prints a tenth to 17 digits
        ("9007199254740.993", Fraction("9007199254740.992")),
        ("999999999999.999", Fraction("999999999999.999")),
        ("-2147483.649", Fraction("-2147483.649")),
        ("9007199254740993", 9007199254740993),
    ],
)
@pytest.mark.parametrize("n", [3, 25_000])
def test_among_cells_with_equal_decimals_a_long_one_still_means_its_float(cell, value, n):
    zero = f"{0:.{len(cell.partition('.')[2])}f}"
    x = column([zero] * (n - 2) + [cell, zero], decimal=".")
    assert [x.column[i] for i in (0, n - 2, n - 1)] == [0, value, 0]
