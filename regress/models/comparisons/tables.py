"""What the comparisons share: Lβ where the model may have aliased columns, and a table of it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from regress.algebra.blocks import MOST_DENSE, BlockMatrix
from regress.algebra.matrix import Matrix
from regress.models.estimates import Estimates, Row
from regress.models.tables import NamedRow, columns_of
from regress.numbers.bounded import bounded
from regress.numbers.column import Column
from regress.printing.arrays import matrix_text
from regress.printing.numbers import DIGITS
from regress.printing.rounding import rounded
from regress.printing.text import harmless


def shifted(b: Estimates, L: Sequence[Row], plus: Sequence[Fraction]) -> Estimates:
    """Lβ and a constant. An aliased β counts as 0, which is right for a row that is estimable."""
    combined = b.combined([{j: bounded(x) for j, x in row.items() if j in b.beta} for row in L])
    return combined._replace(beta={i: x + plus[i] for i, x in combined.beta.items()})


def combination(b: Estimates, L: BlockMatrix, plus: Column) -> Estimates:
    """The same, for an L that is given by its columns.

    The average over a large factor is the same in every row. So it is made one more estimate first.
    """
    columns = {j: L.columns[j].values for j in b.beta}
    same = {j: x[0] for j, x in columns.items() if x.integers[0] and len(set(x.integers)) == 1}
    if len(same) > MOST_DENSE:
        others = [j for j in columns if j not in same]
        b = b.combined([same, *({j: 1} for j in others)])
        columns = dict(enumerate([Column([1] * L.n), *map(columns.__getitem__, others)]))
    rows = [{j: x[i] for j, x in columns.items() if x.integers[i]} for i in range(L.n)]
    return shifted(b, rows, [plus[i] for i in range(L.n)])


class MeansTable(Matrix):
    """A table from `emmeans` or `tukey_hsd`: a matrix under some lines that say what it holds."""

    heading: Sequence[str]

    @staticmethod
    def of_rows(
        heading: Sequence[str],
        rows: Sequence[NamedRow],
        headings: Sequence[str],
        robust: str | None,
    ) -> MeansTable:
        """The table of these named rows, rounded."""
        columns = columns_of((row for _, row in rows), len(headings))
        names = tuple(name for name, _ in rows)
        lines = (*heading, f"Robust errors: {robust}") if robust else tuple(heading)
        return MeansTable.of_columns(columns, names, tuple(headings), heading=lines)

    def _shown(self) -> list[list[float]]:
        """As in R, a p value has seven decimals."""
        named = zip(self.col_labels or (), self.columns)
        return [[rounded(x, DIGITS) if name == "p adj" else x for x in xs] for name, xs in named]

    def __repr__(self) -> str:
        table = matrix_text(self._shown(), self.row_labels, self.col_labels)
        return "\n".join([*map(harmless, self.heading), "", table])

    def _repr_html_(self) -> str:
        from regress.printing.html import matrix_html

        return matrix_html(self._shown(), self.row_labels, self.col_labels, ". ".join(self.heading))
