"""The package as a whole: its lazy names, and the checks that every function shares."""

import ast
import contextlib
import inspect
import os
import pickle
import pkgutil
import pydoc
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import dudo
from released import surface


def fresh(code, given=b""):
    return subprocess.check_output([sys.executable, "-c", code], input=given).decode().strip()


def test_importing_loads_nothing_and_a_star_loads_no_optional_library():
    code = """if True:
        import sys, dudo
        print([name for name in sys.modules if name.startswith(("dudo.", "numpy"))])
        from dudo import *
        print(sorted({"highspy", "rich", "scipy", "matplotlib", "fastapi"} & set(sys.modules)))
    """
    assert fresh(code).split() == ["['dudo._released']", "[]"]


def test_the_package_can_be_reloaded():
    code = "import importlib, dudo; print(importlib.reload(dudo).Claim(3, 4))"
    assert fresh(code) == "3x4"


def test_only_front_ends_use_the_public_face_and_only_the_library_uses_the_core():
    """import-linter cannot tell these two imports apart, as the core is compiled."""
    front_ends = {"_cli", "_front", "_web", "plot", "gymnasium", "openspiel", "pettingzoo"}
    package = Path(dudo.__file__).parent
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        in_front = path.relative_to(package).with_suffix("").parts[0] in front_ends
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module == "dudo":
                assert all(name.name.startswith("_") != in_front for name in node.names), path
            elif isinstance(node, ast.Import):
                assert in_front or "dudo" not in (name.name for name in node.names), path


def test_every_name_is_listed_once_and_a_wrong_one_is_refused():
    assert len(set(dudo.__all__)) == len(dudo.__all__)
    assert all(getattr(dudo, name).__name__ == name for name in dudo.__all__)
    with pytest.raises(AttributeError, match="slove"):
        _ = dudo.slove


def public_callables():
    for path in surface.names():
        with contextlib.suppress(AttributeError):  # A dataclass's field.
            if inspect.isfunction(found := pkgutil.resolve_name(path)) or inspect.ismethod(found):
                yield path, found


def test_help_shows_short_signatures_in_public_names():
    signatures = {path: str(inspect.signature(found)) for path, found in public_callables()}
    assert len(signatures) > 150
    for path, signature in signatures.items():
        assert len(signature) <= 300, path
        assert "._" not in signature, path
    shown = pydoc.render_doc(dudo.simulate, renderer=pydoc.plaintext)
    assert "simulate(bots, *, rules='dudo', dice=5, " in shown
    assert ") -> dudo.SimulationResult" in shown
    assert str(inspect.signature(dudo.Round)).startswith("(dice=")


@pytest.mark.parametrize(
    "make",
    [
        lambda: dudo.solve(dudo.Round(1, dudo.Rules(faces=2))),
        lambda: dudo.Table(dudo.Match(), seed=1),
        lambda: dudo.VectorEnv(dudo.Match(), num_envs=2, seed=1, opponents=["basic"]),
    ],
    ids=["solution", "table", "environment"],
)
def test_a_pickle_opens_in_a_fresh_process(make):
    made = make()
    code = "import pickle, sys; print(repr(pickle.load(sys.stdin.buffer)))"
    assert fresh(code, pickle.dumps(made)) == repr(made)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dudo.solve(dudo.Round(), target=10**400), "target must fit in a float"),
        (lambda: dudo.bot("basic", tolerance=Fraction(10**400)), "tolerance must fit in a float"),
        (lambda: dudo.Round().infoset(0, 10**5000), "not a number of 16610 bits"),
        (lambda: dudo.load("a\0b"), "must name a file"),
        (lambda: dudo.Table(dudo.Match()).record.save(""), "must name a file"),
    ],
)
def test_extreme_values_are_bad_input(call, message):
    with pytest.raises(dudo.InputError, match=message):
        call()


def test_a_command_prints_text_that_the_terminal_cannot_show(tmp_path):
    command = [sys.executable, "-m", "dudo", "solve", "--faces", "2", "--out", tmp_path / "é.dudo"]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert rb"\xe9.dudo" in shown
