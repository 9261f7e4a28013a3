"""Redraw the book's figures by running its examples: python docs/book/draw_figures.py [FOLDER]"""

import doctest
import os
import sys
from pathlib import Path

BOOK = Path(__file__).resolve().parent


def main(folder=BOOK / "figures"):
    """Run every chapter in the folder, where it saves its figures. True if an example failed."""
    sys.path.insert(0, str(BOOK.parents[1]))
    os.chdir(folder)
    chapters = sorted(BOOK.glob("*.md"))
    results = [doctest.testfile(str(c), module_relative=False, encoding="utf-8") for c in chapters]
    return any(result.failed for result in results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
