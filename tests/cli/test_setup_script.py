"""tests/run.py, on a copy of it in a tiny project. No test here uses a network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "run.py"


@pytest.fixture
def script():
    Path("tests").mkdir()
    shutil.copy(SCRIPT, "tests")
    Path("pyproject.toml").write_text('test = [\n    "pytest>=8",\n    "extra[x]",\n]\n')

    def run(*arguments):
        env = {**os.environ, "REGRESS_VENV": "", "PIP_NO_INDEX": "1"}
        command = [sys.executable, "tests/run.py", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)

    return run


def environment_with(**modules):
    """A virtual environment in which stand-ins play these modules."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    (packages,) = Path(".venv").glob("[Ll]ib/**/site-packages")
    for name, source in modules.items():
        (packages / f"{name}.py").write_text(f"import sys\n{source}")


def test_it_installs_once_and_passes_on_the_arguments_and_the_status(script):
    environment_with(pip="", pytest="print(sys.argv[1:]); sys.exit(5)")
    first, second = script(), script("-k", "a b")
    assert first.stdout == "Installing pytest>=8, extra[x]\n[]\n"
    assert (second.returncode, second.stdout) == (5, "['-k', 'a b']\n")


def test_a_failure_of_pip_is_explained_and_tried_again(script):
    environment_with(pip="sys.exit('no route' if 'install' in sys.argv else 0)")
    for result in (script(), script()):
        assert result.returncode == 1
        assert result.stderr.startswith("no route\n\npip could not install")


def test_a_failure_of_venv_is_explained(script):
    Path(".venv").write_text("a file in the way")
    result = script()
    assert result.returncode == 1
    assert "Could not make the virtual environment" in result.stderr
