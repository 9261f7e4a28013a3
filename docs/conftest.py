"""The examples in the docs run as tests, in a folder of their own where they may save files."""

import pytest


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
