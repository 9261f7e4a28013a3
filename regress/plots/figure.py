"""A finished picture."""

from __future__ import annotations

import os

from regress.errors import RegressError
from regress.frozen import Frozen


class Figure(Frozen):
    """What the plots return. A notebook shows it, `save` writes it, and `str` gives its SVG."""

    title: str
    _svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure to a file whose name ends in .svg."""
        if not isinstance(path, str | os.PathLike):
            raise RegressError(f"save needs the path of a file, not {path!r:.80}")
        name = os.fsdecode(path)
        if not name.lower().endswith(".svg"):
            raise RegressError(
                f"cannot write {name!r}: a figure is SVG, so the name must end in .svg"
            )
        try:
            with open(name, "wb") as file:
                file.write(self._svg.encode("ascii"))
        except (OSError, ValueError) as error:
            raise RegressError(
                f"cannot write {name!r}: {getattr(error, 'strerror', error)}"
            ) from None

    def _repr_svg_(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return f"<Figure: {self.title}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and self._svg == other._svg

    def __hash__(self) -> int:
        return hash(self._svg)
