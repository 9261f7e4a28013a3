"""`python -m regress`: the command line."""

import sys

from regress.cli import script

if __name__ == "__main__":
    sys.exit(script())
