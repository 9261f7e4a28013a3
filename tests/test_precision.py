"""A calculation gets more digits for as long as it is in doubt, in a context of its own."""

import decimal
from decimal import Decimal

import pytest

from regress.precision import CEILING, ONE, current, difference, precisely, undecided


def test_a_cancellation_is_worked_out_again_with_more_digits():
    tiny = Decimal("1e-200")
    assert float(precisely(lambda: difference(ONE / 3 + tiny / 7, ONE / 3) * 7)) == 1e-200


def test_what_cancels_for_ever_is_exactly_zero():
    assert precisely(lambda: difference(Decimal(2).sqrt() ** 2, Decimal(2))) == 0


def test_the_digits_grow_until_the_ceiling():
    tried = []
    precisely(lambda: (tried.append(current().prec), undecided()))
    assert tried == sorted(set(tried))
    assert (len(tried) > 2, tried[-1]) == (True, CEILING)


def test_an_inner_calculation_hands_the_outer_its_context_back():
    def outer():
        return precisely(lambda: current().prec, 30), current().prec

    assert precisely(outer, 80) == (30, 80)


def test_the_callers_context_is_neither_used_nor_changed_even_by_an_error():
    with decimal.localcontext(decimal.Context(2, decimal.ROUND_UP, traps=[decimal.Inexact])) as own:
        assert precisely(lambda: ONE / 3, 30) == Decimal("0." + "3" * 30)
        with pytest.raises(KeyError):
            precisely(lambda: {}[ONE / 3])
        assert decimal.getcontext() is own
        assert not any(own.flags.values())
