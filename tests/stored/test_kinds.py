"""Every kind of object, in each format there has been, is as it was when it was recorded."""

import pickle
import subprocess
import sys
from datetime import date, datetime
from importlib import import_module
from pathlib import Path

import pytest

import regress as rg
from tests.stored.examples import DAYS, X, Y, seen

RECORDINGS = {
    path.stem: pickle.loads(path.read_bytes())
    for path in sorted(Path(__file__).parent.glob("kinds/*.pickle"))
}
FIRST = RECORDINGS["0.1.0"]


def old(name):
    return pickle.loads(FIRST[name][0][5])


@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RECORDINGS for name in RECORDINGS[release]]
)
def test_a_stored_object_is_as_it_was_and_can_be_stored_again(release, name):
    pickles, expected = RECORDINGS[release][name]
    assert {2, 5} <= pickles.keys()
    for x in map(pickle.loads, pickles.values()):
        assert seen(x) == seen(pickle.loads(pickle.dumps(x))) == expected


@pytest.mark.parametrize("name", ["exact vector", "file", "dates", "lm_fit", "summary", "t test"])
@pytest.mark.parametrize("release", RECORDINGS)
def test_it_opens_in_a_process_that_has_imported_nothing(release, name):
    program = (
        "import pickle, sys; x = pickle.load(sys.stdin.buffer);"
        "from tests.stored.examples import seen; print(ascii(seen(x)))"
    )
    pickles, expected = RECORDINGS[release][name]
    home = Path(rg.__file__).parent.parent
    shown = subprocess.check_output([sys.executable, "-c", program], input=pickles[5], cwd=home)
    assert shown.decode().strip() == ascii(expected)


def test_an_old_qr_works_out_its_factors_again():
    Q = old("qr").Q
    assert (Q.T @ Q).to_list() == rg.diag(3).to_list()


def test_an_old_model_can_be_changed_and_searched():
    fresh = rg.lm("y ~ x", {"x": X, "y": Y})
    changed = rg.update(old("dates"), "~ x")
    assert list(rg.coef(rg.step(changed, trace=False))) == list(rg.coef(fresh))


def test_an_old_explanation_is_still_typeset():
    assert "How y ~ x was fitted" in old("explanation")._repr_html_()


@pytest.mark.parametrize("day", [date(2020, 1, 3), DAYS[2], "2020-01-03", "2020-01-03 00:00:00"])
@pytest.mark.parametrize(("name", "column"), [("dates", "day"), ("made of dates", "made day")])
def test_a_level_is_the_same_with_or_without_its_midnight(name, column, day):
    assert list(rg.predict(old(name), {column: [day]})) == [(7 + 13) / 2]
    with pytest.raises(rg.RegressError, match="knows only the levels"):
        rg.predict(old(name), {column: [datetime(2020, 1, 3, 12)]})


def test_other_modules_are_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("regress.models.absent")
