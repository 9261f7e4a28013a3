"""Long work says so on a terminal, and an interruption wipes the line and spoils nothing."""

import io
import os
import re
import sys
import threading

import pytest

import regress as rg
from regress.numbers.precision import Precision
from regress.printing import progress

SIZE = 30
SQUARE = [[(i * j * j + i) % 7 + (i == j) * 1e20 for j in range(SIZE)] for i in range(SIZE)]
DATA = {"g": [f"g{i // 2}" for i in range(2 * SIZE)], "y": [i * i % 7 for i in range(2 * SIZE)]}
COLUMNS = "working on 60 rows and 30 columns"


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.painted = threading.Event()

    def isatty(self):
        return True

    def fileno(self):
        return 2

    def flush(self):
        self.painted.set()


@pytest.mark.parametrize(
    ("make", "job", "stage"),
    [
        (lambda: rg.lm("y ~ g", DATA), lambda m: rg.summary(m).sigma, COLUMNS),
        (lambda: rg.lm("y ~ g", DATA), lambda m: rg.step(m, trace=False), COLUMNS),
        (lambda: SQUARE, rg.det, "eliminating"),
        (lambda: SQUARE, rg.solve, "eliminating"),
        (lambda: SQUARE, rg.qr, "finding the rank"),
        (lambda: rg.qr(SQUARE).R, str, "calculating"),
    ],
)
def test_long_work_shows_a_line_until_it_is_interrupted(monkeypatch, make, job, stage):
    def interrupted(self, compute):
        assert terminal.painted.wait(20)
        raise KeyboardInterrupt

    subject, terminal, threads = make(), Terminal(), threading.active_count()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        patch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((80, 9)))
        patch.setattr(progress, "PATIENCE", 0.001)
        patch.setattr(Precision, "run", interrupted)
        with pytest.raises(KeyboardInterrupt):
            job(subject)
    assert f"\r{stage}... " in terminal.getvalue()
    assert re.search(r"\r +\r$", terminal.getvalue())
    assert threading.active_count() == threads
    assert str(job(subject)) == str(job(make()))


LONG = [i % 7 / 2 for i in range(progress.MANY_STEPS)]


@pytest.mark.parametrize(
    ("job", "stage"),
    [
        (lambda: rg.read_csv(io.StringIO("x\n1\n")), "reading the data"),
        (lambda: rg.write_csv({"x": LONG}, io.StringIO()), "writing"),
        (lambda: rg.summary({"x": [1, 2]}), "summarising"),
        (lambda: rg.aggregate("y ~ g", DATA, rg.mean), "summarising"),
        (lambda: rg.pairs({"x": [1, 2], "y": [2, 1]}), "drawing"),
        (lambda: rg.mean(LONG), "making the numbers exact"),
        (lambda: rg.sqrt(range(len(LONG))), "calculating"),
        (lambda: rg.cor(LONG, LONG, method="kendall"), "calculating"),
        (lambda: rg.rnorm(len(LONG)), "drawing at random"),
        (lambda: rg.rpois(len(LONG), 1), "drawing at random"),
        (lambda: rg.sample(len(LONG)), "drawing at random"),
    ],
)
def test_work_on_data_is_watched_too(monkeypatch, job, stage):
    stages = []
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "_paint", lambda shown, done: stages.append(shown.stage))
    job()
    assert stage in stages


def test_a_warning_from_watched_work_points_at_its_caller():
    with pytest.warns(rg.RegressWarning) as heard:
        rg.aggregate("y ~ g", {"g": ["a", "b"], "y": [-1, 1]}, rg.log)
    assert heard[0].filename == __file__


def test_short_work_starts_no_thread(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.delattr(threading, "Thread")
    assert rg.summary(rg.lm("y ~ x", {"x": [1, 2, 3, 4], "y": [1, 3, 2, 4]})).r_squared == 0.64
