"""Running an exercise's tests on the learner's function, up to the first that fails."""

from copy import deepcopy
from typing import Any, NamedTuple

from tests.course.expect import conformed
from tests.course.solutions import result_type
from tests.course.syllabus import checks
from tests.course.watch import Watch


class Borrowed(Exception):
    """The answer came from a ready-made function."""


class Changed(Exception):
    """The function changed what it was given."""


class Call:
    """One call of a learner's function, and all that came of it."""

    def __init__(self, answers, exercise, arguments):
        self.answers, self.exercise, self.arguments = answers, exercise, arguments
        self.watch = Watch(answers.folder, shortcuts=exercise.shortcuts)
        self.returned, self.result = False, None

    def run(self):
        """The result, in lists and floats. It raises whatever makes the call unacceptable."""
        given, kind = deepcopy(self.arguments), result_type(self.exercise)
        try:
            with self.watch.running():
                self.result = self.answers.call(self.exercise, *given)
                self.returned = True
                self.result = conformed(self.result, kind)
        finally:
            if self.watch.borrowed:
                raise Borrowed(self.watch.borrowed)
        for was, now in zip(self.arguments, given):
            if was != now:
                raise Changed(was, now)
        return self.result


class Failure(NamedTuple):
    """Why an exercise is not solved. With no `call`, there was nothing to test."""

    error: BaseException | None = None
    call: Call | None = None
    test: Any = None


class Examiner:
    """Calls the learner's functions, and remembers the last call for the report."""

    def __init__(self, answers):
        self.answers, self.last = answers, None

    def function(self, exercise):
        def call(*arguments):
            self.last = Call(self.answers, exercise, arguments)
            return self.last.run()

        return call

    def attempt(self, work, test=None):
        """The result of `work()`, or a Failure."""
        try:
            return work()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return Failure(error, self.last, test)


def mark(answers, exercise):
    """The first Failure of the learner's answer, or None if it is solved."""
    if exercise.name not in answers.own:
        return Failure()
    answers.isolate(exercise)
    examiner = Examiner(answers)
    function = examiner.function(exercise)
    for test in checks(exercise):
        if failure := examiner.attempt(lambda test=test: test(function), test):
            return failure
    return None
