import dataclasses
import pickle
import random

import pytest

import dudo
from models.rules import random_house_rules

OPTIONS = {option.name: option for option in dudo.Rules.options()}


def test_the_options_describe_the_fields():
    assert {name: each.default for name, each in OPTIONS.items()} == dataclasses.asdict(
        dudo.Rules()
    )
    assert list(OPTIONS["calza_prize"].words) == ["regain", "claimant", "others"]
    assert (OPTIONS["wild"].kind, OPTIONS["wild"].lowest) == ("face", 1)


def test_rules_survive_their_text_and_the_random_mixes_cover_every_option():
    rng = random.Random(1)
    mixes = [random_house_rules(rng) for _ in range(200)]
    for rules in mixes:
        typed = {name: each.read(str(getattr(rules, name))) for name, each in OPTIONS.items()}
        assert rules == dudo.Rules(**typed) == eval(repr(rules), vars(dudo))
        assert rules == pickle.loads(pickle.dumps(rules)) == dudo.Rules(**rules._describe())
    for name, option in OPTIONS.items():
        drawn = {getattr(rules, name) for rules in mixes}
        assert len(drawn) > 1
        assert drawn >= set(option.words)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("next_opener", " After Loser", "after-loser"), ("calza", "ON", True), ("wild", "None", None)],
)
def test_a_value_is_read_as_people_type_it(name, text, value):
    assert OPTIONS[name].read(text) == value


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"penalty": "shed", "calza": True}, dudo.InputError, "shed cannot .* calza, which"),
        ({"penalty": "shed", "palifico": True}, dudo.InputError, "shed cannot .* palifico, which"),
        ({"min_opening": 0}, dudo.InputError, "min_opening must be from 1 to 100, not 0"),
        ({"calza_players": 4}, dudo.InputError, "from 2 to 3, not 4"),
        ({"calza_prize": "all"}, dudo.InputError, "regain, claimant, others"),
        ({"calza_anyone": 1}, TypeError, "must be a bool"),
        ({"min_opening": None}, TypeError, "must be an integer"),
    ],
)
def test_bad_options_and_barred_mixes_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        dudo.Rules(**options)
