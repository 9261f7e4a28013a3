"""A line on a terminal that says what is taking so long, and is wiped when the work ends."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from threading import Event

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE, TICK = 0.7, 0.2
"""The seconds before the line first shows, and between its updates."""
MANY_STEPS = 20_000
"""Fewer take about a second at most, even on bounded numbers with hundreds of digits."""


class Progress:
    """The work says here what it is doing. While the stage is empty, nothing is shown."""

    line_is_taken = False
    """A job inside another leaves the line to the outer one."""

    def __init__(self) -> None:
        self.stage = ""
        self.group = ""


def each(work: Callable[[Item], Result], items: Sequence[Item], noun: str) -> list[Result]:
    """The work done on each item in turn, with a line such as "fold 3 of 10... 2 s".

    >>> each(abs, [-1, 2], "number")
    [1, 2]
    """
    results: list[Result] = []
    with shown_progress() as progress:
        for item in items:
            progress.stage = f"{noun} {len(results) + 1:,} of {len(items):,}"
            results.append(work(item))
    return results


def working(stage: str, steps: int) -> AbstractContextManager[object]:
    """A line for a job of about so many steps of arithmetic. A short one starts no thread."""
    return shown_progress(stage) if steps >= MANY_STEPS else nullcontext()


@contextmanager
def shown_progress(stage: str = "") -> Iterator[Progress]:
    """A progress that appears on standard error, if that is a terminal. It can be a decorator."""
    progress = Progress()
    progress.stage = stage
    has_threads = sys.platform not in ("emscripten", "wasi")
    if Progress.line_is_taken or not (has_threads and sys.stderr and sys.stderr.isatty()):
        yield progress
        return
    from threading import Event, Thread

    done = Event()
    painter = Thread(target=_paint, args=(progress, done), daemon=True)
    painter.start()
    try:
        Progress.line_is_taken = True
        yield progress
    finally:
        Progress.line_is_taken = False
        done.set()
        painter.join()


def _paint(progress: Progress, done: Event) -> None:
    start, widest, pause = time.monotonic(), 0, PATIENCE
    with suppress(OSError):  # the terminal may have gone
        while not done.wait(pause):
            pause = TICK
            if progress.stage:
                room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3  # for a ^C
                line = f"{progress.group}{progress.stage}... {time.monotonic() - start:.0f} s"
                widest = min(max(widest, len(line)), room)
                print(f"\r{line[:room]:{widest}}", end="", file=sys.stderr, flush=True)
        if widest:
            print(f"\r{'':{widest + 2}}\r", end="", file=sys.stderr, flush=True)
