"""Two ways to run the command: inside this process, and as a program of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from regress.cli import main

ROOT = Path(__file__).parents[2]
D = "x,y,g,z,w\n1,2,a,1,1\n2,3,a,0,2\n3,7,b,2,0\n4,6,a,5,1\n5,11,b,3,2\n6,13,b,4,1\n"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        """The output, which must be strict JSON."""
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working directory that holds a small file, d.csv."""
    monkeypatch.chdir(tmp_path)
    Path("d.csv").write_text(D)


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def program():
    def start(*arguments, python=(), env=None, **streams):
        return subprocess.Popen(
            [sys.executable, *python, "-m", "regress", *arguments],
            env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
        )

    return start
