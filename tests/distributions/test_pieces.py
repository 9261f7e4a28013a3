"""A tail that is asked for often comes from a polynomial, and so do most quantiles."""

from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest
from mpmath import mp, mpf

import regress as rg
from regress.distributions import laws, pieces
from regress.numbers.bounded import Bounded
from tests.distributions.test_bounds import FIRST, assert_covers, big, f_tail, in_series

LAWS = [(1, 1), (1, 30), (2.5, 7), (40, 45), (1, inf), (300, inf), (inf, 3), (3, 10**7)]


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(120):
        yield


def true_tail(f, df1, df2, upper):
    if df1 == inf:
        return true_tail(1 / f, df2, df1, not upper)
    if upper or df2 == inf:
        lower = mp.gammainc(big(df1) / 2, 0, df1 * f / 2, regularized=True)
        return f_tail(f, df1, df2) if upper else lower
    return f_tail(1 / f, df2, df1)


@pytest.mark.parametrize(("df1", "df2"), LAWS)
@pytest.mark.parametrize("f", [1e-3, 0.8, 1, 2, 30])
@pytest.mark.parametrize("upper", [False, True])
def test_the_widest_piece_is_within_its_bound_from_end_to_end(f, df1, df2, upper):
    law = df1, df2, upper
    piece = in_series(FIRST, law[:2], laws.f_piece, f, 1 / pieces.steepness(f, law), law)
    for s in ("-0.999", "0", "0.3", "0.999"):
        x = FIRST.run(lambda s=s: piece.centre + piece.width * Decimal(s))
        p = FIRST.run(lambda x=x: piece.at(x))
        assert_covers(p, true_tail(big(x), *law))
        assert p.error < p.value.scaleb(-20)
    assert FIRST.run(lambda: piece.at(piece.centre + piece.width * Decimal("1.01"))) is None


def straight(tail_error="0", height_error="0"):
    """The tail ½ − s/10, at f = 8 + s."""
    tail = Bounded(Decimal("0.5"), Decimal(tail_error))
    height = Bounded(Decimal("-0.1"), Decimal(height_error))
    return pieces.Piece(Decimal(8), Decimal(1), tail, height, [Decimal(1)])


def test_a_piece_inherits_the_errors_of_what_it_is_made_from():
    assert_covers(straight(tail_error="1e-6").at(Decimal(9)), mpf("0.400001") - mpf("1e-99"))
    assert_covers(straight(height_error="1e-6").at(Decimal(9)), mpf("0.400001"))


def test_a_solution_inherits_the_errors_of_the_piece_and_of_p():
    p, nearly = Decimal("0.45"), mpf("8.50001") - mpf("1e-99")
    assert_covers(straight(tail_error="1e-6").solved(Bounded(p)), nearly)
    assert_covers(straight().solved(Bounded(p, Decimal("1e-6"))), nearly)


def test_a_solution_allows_for_the_flatter_end():
    """½ − s/10 + s²/100 is 0.4181 at s = 0.9, and 0.41810082 at 0.89999."""
    tail, height = Bounded(Decimal("0.5")), Bounded(Decimal("-0.1"))
    piece = pieces.Piece(Decimal(8), Decimal(1), tail, height, [Decimal(1), Decimal("-0.1")])
    assert_covers(piece.solved(Bounded(Decimal("0.4181"), Decimal("8.21e-7"))), mpf("8.89999"))


@pytest.mark.parametrize("p", ["0.39", "0.61", "1e-9"])
def test_there_is_no_solution_off_the_piece(p):
    assert straight().solved(Bounded(Decimal(p))) is None


def test_a_long_vector_works_out_few_of_its_tails(monkeypatch):
    calls, formula = [], laws.f_upper_tail
    monkeypatch.setattr(laws, "f_upper_tail", lambda *v: calls.append(v) or formula(*v))
    f = [3 + Fraction(i, 1000) for i in range(300)]
    assert rg.pf(f, 2, 2, lower_tail=False).to_list() == [float(1 / (1 + x)) for x in f]
    assert len(calls) < 30


def test_a_vector_of_quantiles_needs_no_search_in_decimals(monkeypatch):
    monkeypatch.setattr(laws, "found", None)
    p = [Fraction(i, 200) for i in range(1, 200)]
    assert rg.qf(p, 2, 2).to_list() == [float(x / (1 - x)) for x in p]
