"""Every released pickle opens whole, and works."""

import pickle
import subprocess
import sys

import dudo
from released.facts import adapter_facts, differences, facts


def opened(release, name):
    return pickle.loads((release / "pickles" / f"{name}.pickle").read_bytes())


def test_public_objects_hold_what_they_held(release, saved):
    for name, released in saved("pickles").items():
        made = opened(release, name)
        assert repr(made)
        again = pickle.loads(pickle.dumps(made))
        assert not list(differences(released, facts(made), name))
        assert not list(differences(released, facts(again), name))


def test_values_equal_those_made_today(release):
    today = {
        "Claim": dudo.Claim(3, 4),
        "Rules": dudo.Rules.preset("perudo", faces=5),
        "Match": dudo.Match(2, 3, "perudo"),
        "Round": dudo.Round((2, 1), "bluff", payoffs=[[-0.25, -1], [0.5]]),
        "BuiltinBot": dudo.bot("basic", tolerance=1),
    }
    for name, made in today.items():
        released = opened(release, name)
        assert (released, hash(released), repr(released)) == (made, hash(made), repr(made))


def test_adapters_play_on(release, saved):
    for name, released in saved("adapters").items():
        assert adapter_facts(opened(release, name)) == released, name


def test_functions_and_classes_are_found_by_a_fresh_process(release):
    code = """if True:
        import pickle, sys
        named = pickle.load(sys.stdin.buffer)
        import dudo
        print([name for name, value in named.items() if value is not getattr(dudo, name)])
    """
    given = (release / "pickles" / "names.pickle").read_bytes()
    assert subprocess.check_output([sys.executable, "-c", code], input=given).strip() == b"[]"
