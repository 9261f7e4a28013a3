"""The chapters and their exercises, in order, and the tests of each."""

from functools import cache
from importlib import import_module
from inspect import signature
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

CHAPTERS = [
    import_module(f"tests.course.catalogue.{path.stem}").CHAPTER
    for path in sorted((HERE / "catalogue").glob("ch*.py"))
]
EXERCISES = {exercise.name: exercise for chapter in CHAPTERS for exercise in chapter.exercises}
CHAPTER_OF = {exercise.name: chapter for chapter in CHAPTERS for exercise in chapter.exercises}


def before(exercise):
    """The exercises that come earlier in the course."""
    ordered = list(EXERCISES.values())
    return ordered[: ordered.index(exercise)]


@cache
def checks(exercise):
    """The tests that ask for this exercise's fixture, in the order in which they are written."""
    module = import_module(f"tests.course.chapters.test_{CHAPTER_OF[exercise.name].stem}")
    tests = [test for name, test in vars(module).items() if name.startswith("test_")]
    return [test for test in tests if list(signature(test).parameters) == [exercise.name]]
