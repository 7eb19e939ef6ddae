"""Every name, argument and flag that a release's manual showed stays. More may come."""

import itertools
import string

import pytest

from released import surface
from released.facts import differences


def broken_calls(released, today):
    """How a call that suited the released arguments could fail, or change its meaning."""

    def positional(words):
        before = itertools.takewhile(lambda word: not word.startswith("*"), words)
        return [word for word in before if word != "/"]

    def name(word):
        return word.partition("=")[0]

    was, now = (list(map(name, positional(words))) for words in (released, today))
    if len(now) < len(was) or any(
        old not in ("_", new) for old, new in zip(was, now, strict=False)
    ):
        yield f"the order was {was}"
    by_place = set(was[: released.index("/")] if "/" in released else ())
    if "/" in today and set(now[: today.index("/")]) & (set(was) - by_place - {"_"}):
        yield "an argument can no longer be named"
    for word in released:
        if name(word) not in ("_", "*", "/") and not any(is_kept(word, new) for new in today):
            yield f"{word} is gone"
    required = {at for at, word in enumerate(positional(released)) if "=" not in word}
    for at, word in enumerate(word for word in today if word != "/"):
        if word[0] != "*" and "=" not in word and word not in released and at not in required:
            yield f"{word} has no default"


def is_kept(released, today):
    name, _, default = released.partition("=")
    if name.startswith("*"):
        return today.rstrip(string.ascii_letters + "_") == name[:-1] != today
    if default == "...":
        return today.startswith(f"{name}=")
    return today == released or (not default and today.startswith(f"{name}="))


def new_demands(released, today):
    return [
        name
        for name, asked in today.items()
        if asked["required"] and not released.get(name, {}).get("required")
    ]


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        ("a b=1 c=2 * d=3 e=4", False),
        ("a=0 b=1 d=3", False),
        ("b=1 a * d=3", True),
        ("a * b=1 d=3", True),
        ("a b=2 * d=3", True),
        ("a b=1", True),
        ("a b=1 * d=3 e", True),
        ("a / b=1 * d=3", True),
    ],
)
def test_what_counts_as_a_broken_call(today, breaks):
    assert any(broken_calls(["a", "b=1", "*", "d=3"], today.split())) == breaks


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        ("x y=1 c=2 *rest", False),
        ("x=0 y=1 c=5 *others d=1", False),
        ("x y c=2 *rest", True),
        ("x c=2 *rest", True),
        ("x y=1 c=2 * d=1", True),
    ],
)
def test_what_a_manual_did_not_show_may_change(today, breaks):
    assert any(broken_calls(["_", "_=...", "c=...", "*_"], today.split())) == breaks


def test_names_and_their_arguments(saved):
    released, today = saved("names"), surface.names()
    calls = {
        path: entry.pop("arguments") for path, entry in released.items() if "arguments" in entry
    }
    assert not list(differences(released, today))
    for path, arguments in calls.items():
        assert not list(broken_calls(arguments, today[path]["arguments"])), path


def test_commands_and_their_flags(saved):
    today = surface.commands()
    # From a number of values, as argparse writes it, to those that allow as much.
    wider = {None: (1, "?", "+", "*"), "?": ("*",), "+": ("*",), 2: ("+", "*")}
    for command, flags in saved("commands").items():
        assert not new_demands(flags, today[command]), command
        for flag, was in flags.items():
            now = today[command][flag]
            assert now["values"] in (was["values"], *wider.get(was["values"], ())), (command, flag)
            if now["choices"]:
                assert set(was["choices"]) <= set(now["choices"]), (command, flag)
