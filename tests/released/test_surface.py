"""Every released name, argument, flag and route stays. More may come."""

import itertools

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
    if now[: len(was)] != was:
        yield f"the order was {was}"
    unnamed = released.index("/") if "/" in released else int(released[:1] == ["self"])
    if "/" in today and today.index("/") > unnamed:
        yield "an argument can no longer be named"
    for word in set(released) - {"*", "/"}:
        if word not in today and ("=" in word or word not in map(name, today)):
            yield f"{word} is gone"
    for word in today:
        if word[0] not in "*/" and "=" not in word and word not in released:
            yield f"{word} has no default"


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


def test_routes_and_their_fields(saved):
    today = surface.routes()
    for route, fields in saved("routes").items():
        assert set(fields) <= set(today[route]), route
        # A field of a new, optional part binds only those who send that part.
        demands = new_demands(fields, today[route])
        assert not [name for name in demands if name.rpartition(".")[0] in ("", *fields)], route
