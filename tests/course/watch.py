"""Running a learner's code: keep what it prints, stop an endless loop, notice a borrowed answer.

This is a teacher looking over a shoulder. It is not a sandbox.
"""

import _thread
import io
import signal
import sys
import threading
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from traceback import walk_stack

SECONDS = 0.75
"""Of processor time, for one call. The slowest solution needs about a thousandth of it."""
INTERVAL = 0.05
"""How often the clock is read."""
READY_MADE = {"regress", "statistics", "mpmath", "numpy", "scipy", "sympy", "pandas", "statsmodels"}


class TooSlow(BaseException):
    """The time is up. `except Exception` in the learner's loop must not catch this."""


class Watch:
    """What happened while some code ran."""

    def __init__(self, folder, seconds=None, shortcuts=()):
        self.folder, self.shortcuts = str(folder), shortcuts
        self.deadline = time.process_time() + (seconds or SECONDS)
        self.output = io.StringIO()
        self.borrowed = None
        """The first ready-made function that was called, however its name was come by."""

    @contextmanager
    def running(self, notice_calls=True):
        profiler = sys.getprofile()
        with self._timed(), redirect_stdout(self.output), redirect_stderr(self.output):
            sys.setprofile(self._on_call if notice_calls else None)
            try:
                yield
            finally:
                sys.setprofile(profiler)

    @contextmanager
    def _timed(self):
        """Past the deadline, a thread presses Ctrl-C again and again. Windows has no alarm."""
        done = threading.Event()

        def keep_time():
            while not done.wait(INTERVAL):
                if time.process_time() > self.deadline:
                    _thread.interrupt_main()

        usual = signal.signal(signal.SIGINT, self._on_interrupt)
        (clock := threading.Thread(target=keep_time, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            clock.join()
            signal.signal(signal.SIGINT, usual)

    def _on_interrupt(self, _, frame):
        if time.process_time() <= self.deadline:
            raise KeyboardInterrupt
        if any(each.f_code.co_filename.startswith(self.folder) for each, _ in walk_stack(frame)):
            raise TooSlow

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
