"""How the learner starts the course, so that advice names a command that they have."""

import sys
from pathlib import Path

NO_INSTALLING = "python3 tests/run.py --exercises"
INSTALLED = "pytest --exercises"


def command():
    """Someone who came by `tests/run.py` may have no `pytest` on their path."""
    return INSTALLED if Path(sys.argv[0]).stem == "pytest" else NO_INSTALLING
