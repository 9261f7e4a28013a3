"""Writing to standard output and standard error, whatever they turn out to be."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from regress.errors import RegressError

AS_FLAGS = {
    r"(?<= )(sep|decimal|na|encoding)='([^']*)'": r'--\1 "\2"',
    r"(?<= with )skip=(\d+)": r"--skip \1",
    r"\bin the option (sep|decimal|na|skip|encoding)\b": r"with --\1",
    r"^(sep|decimal|skip) must\b": r"--\1 must",
}
"""How the library's messages name an option, and how it is spelled here."""


class ClosedPipe(Exception):
    """Whoever was reading the output has gone, as `head` does."""


def with_flags(message: str) -> str:
    """A message of the library's, with Python's options spelled as flags.

    >>> print(with_flags("Give the file's decimal mark: decimal='.' or decimal=','"))
    Give the file's decimal mark: --decimal "." or --decimal ","
    """
    for python, flag in AS_FLAGS.items():
        message = re.sub(python, flag, message)
    return message


def write(text: str) -> None:
    """Put text on standard output."""
    try:
        _put(sys.stdout, text)
    except OSError as error:
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            raise ClosedPipe from None
        raise RegressError(f"cannot write the output: {error.strerror}") from None


def say(message: str) -> None:
    """Put a message on standard error. If that fails, there is nowhere left to complain."""
    with suppress(OSError):
        _put(sys.stderr, f"regress: {with_flags(message)}\n")


def _put(stream: TextIO | None, text: str) -> None:
    if stream is None:
        raise OSError(errno.EBADF, "it is closed")
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    try:
        stream.write(text)
        stream.flush()
    except OSError:  # Python would try the rest again as it exits, and print a traceback
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
