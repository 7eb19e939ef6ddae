"""Every released pickle opens whole, and works. New ones name only public paths."""

import inspect
import io
import pickle
import pkgutil
import subprocess
import sys

import pytest

import dudo
from released import surface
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


def named_in(data):
    """The module and the name of each thing of ours that a pickle looks up."""
    found = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            found.add((module, name))
            return super().find_class(module, name)

    Noting(io.BytesIO(data)).load()
    return {(module, name) for module, name in found if module.partition(".")[0] == "dudo"}


def assert_only_public_paths(made):
    for module, name in named_in(pickle.dumps(made)):
        assert module in surface.MODULES, (module, name)
        assert module != "dudo" or name.partition(".")[0] in dudo.__all__, name


def test_new_pickles_of_these_objects_name_only_public_paths(release):
    for path in (release / "pickles").iterdir():
        assert_only_public_paths(opened(release, path.stem))


def test_new_pickles_of_every_function_class_and_method_name_only_public_paths():
    for path in surface.names():
        owner, _, name = path.rpartition(".")
        named = getattr(pkgutil.resolve_name(owner), name, None)
        # A method written in C, such as `Table.apply`, can only name the core's own type.
        if not name.startswith("_") and callable(named) and not inspect.ismethoddescriptor(named):
            assert_only_public_paths(named)


def test_a_name_is_found_after_it_has_left_a_module_that_stays():
    assert pickle.loads(b"cdudo._game.claim\nTable\n.") is dudo.Table
    with pytest.raises(AttributeError, match="Tabel"):
        pickle.loads(b"cdudo._game.claim\nTabel\n.")
