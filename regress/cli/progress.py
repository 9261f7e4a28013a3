"""A line on a terminal that says what is taking so long, and is wiped when the work ends."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threading import Event

PATIENCE, TICK = 0.7, 0.2
"""The seconds before the line first shows, and between its updates."""


class Progress:
    """The work says here what it is doing. While the stage is empty, nothing is shown."""

    def __init__(self) -> None:
        self.stage = ""
        self.group = ""


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A progress that appears on standard error, if that is a terminal."""
    progress = Progress()
    if sys.stderr is None or not sys.stderr.isatty():
        yield progress
        return
    from threading import Event, Thread

    done = Event()
    painter = Thread(target=_paint, args=(progress, done), daemon=True)
    painter.start()
    try:
        yield progress
    finally:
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
