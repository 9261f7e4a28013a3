"""The base of every result: immutable, picklable, and free to cache what it works out."""

from typing import NoReturn


class Frozen:
    """An object whose attributes are set once, by `__init__` or a `cached_property`.

    A frozen dataclass would do, but importing `dataclasses` takes longer than a small fit.
    """

    def __init__(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot set {name!r}")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot delete {name!r}")
