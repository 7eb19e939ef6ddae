import dataclasses
import re

import pytest

import dudo
from dudo._web.rulebook import entries

BOXED = dudo.Rules.preset("perudo-boxed")


@pytest.mark.parametrize("option", dudo.Rules.options(), ids=lambda option: option.name)
def test_each_value_of_each_option_reads_differently(option):
    """So a new option, or a new word of one, cannot go unexplained."""
    ranged = {"switch": (False, True), "number": (2, 3), "face": (None, 1, 6)}
    values = list(option.words) or ranged[option.kind]
    base = dudo.Rules.preset("perudo") if option.name == "penalty" else BOXED
    books = [entries(dataclasses.replace(base, **{option.name: value})) for value in values]
    assert len(set(map(str, books))) == len(values)


@pytest.mark.parametrize("order", ["dudo", "perudo"])
@pytest.mark.parametrize(("faces", "wild"), [(6, 1), (6, 6), (2, 2), (12, 5)])
def test_the_example_of_a_raise_is_legal_and_tight(order, faces, wild):
    rules = dudo.Rules(order=order, faces=faces, wild=wild)
    wilds, below, above, _ = re.findall(r"\d+x\d+", entries(rules)["Raising"])
    game = dudo.Round(5, rules)
    assert (game.legal_actions([below])[0], game.legal_actions([wilds])[0]) == (wilds, above)


def test_a_table_of_two_hears_nothing_of_palifico_or_calza():
    assert set(entries(BOXED, 3)) - set(entries(BOXED, 2)) == {"Palifico", "Calza"}
