"""Running a learner's code: keep what it prints, stop an endless loop, notice a borrowed answer.

This is a teacher looking over a shoulder. It is not a sandbox.
"""

import io
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from tests.course import solutions

SECONDS = 0.75
"""Of processor time, for one call. The slowest solution needs about a thousandth of it."""
READY_MADE = {"regress", "statistics", "mpmath", "numpy", "scipy", "sympy", "pandas", "statsmodels"}


class TooSlow(BaseException):
    """The time is up. `except Exception` in the learner's loop must not catch this."""


class Watch:
    """What happened while some code ran."""

    def __init__(self, folder, seconds=None, shortcuts=()):
        self.files, self.shortcuts = (str(folder), solutions.FILENAME), shortcuts
        self.deadline, self.next_look = time.process_time() + (seconds or SECONDS), 0
        self.output = io.StringIO()
        self.borrowed = None
        """The first ready-made function that was called, however its name was come by."""

    @contextmanager
    def running(self, notice_calls=True):
        tracer, profiler = sys.gettrace(), sys.getprofile()
        with redirect_stdout(self.output), redirect_stderr(self.output):
            sys.settrace(self._on_entry)
            sys.setprofile(self._on_call if notice_calls else None)
            try:
                yield
            finally:
                sys.settrace(tracer)
                sys.setprofile(profiler)

    def _on_entry(self, frame, event, _):
        return self._on_line if frame.f_code.co_filename.startswith(self.files) else None

    def _on_line(self, frame, event, _):
        if (now := time.perf_counter()) > self.next_look:  # the processor's clock is slow to read
            self.next_look = now + 0.01
            if time.process_time() > self.deadline:
                raise TooSlow
        return self._on_line

    def _on_call(self, frame, event, function):
        if event == "call":
            module, name = frame.f_globals.get("__name__"), None
        elif event == "c_call":
            module, name = function.__module__, function.__name__
        else:
            return
        package = str(module).partition(".")[0]
        if package in READY_MADE:
            self.borrowed = self.borrowed or package
        elif package == "math" and name in self.shortcuts:
            self.borrowed = self.borrowed or f"math.{name}"
