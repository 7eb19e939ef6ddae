"""The names, arguments and flags of the installed package, and which of them a manual shows."""

import argparse
import dataclasses
import importlib
import inspect
import re
from unittest import mock

import dudo
from dudo._cli import main

MODULES = ("dudo", "dudo.gymnasium", "dudo.openspiel", "dudo.pettingzoo", "dudo.plot")
_CONSTRUCTORS = ("__init__", "__new__")


def names():
    """Each public function's and method's arguments, and each class's bases and attributes."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value):
                found |= _members(path, value)
            else:
                found[path] = {"arguments": _arguments(value)} if callable(value) else {}
    return found


def _members(path, kind):
    bases = [base for base in kind.__mro__ if base.__module__ == "builtins"]
    bases += [base for base in kind.__mro__ if base.__name__ in dudo.__all__]
    found = {path: {"bases": dict.fromkeys((base.__name__ for base in bases), True)}}
    if dataclasses.is_dataclass(kind):
        fields = (field.name for field in dataclasses.fields(kind))
        found |= {f"{path}.{name}": {"method": False} for name in fields if name[0] != "_"}
    for base in reversed(kind.__mro__):
        for name in vars(base) if base.__module__.startswith("dudo") else ():
            if name in _CONSTRUCTORS or not name.startswith("_"):
                member = getattr(kind, name)
                found[f"{path}.{name}"] = {"method": callable(member)}
                if callable(member):
                    found[f"{path}.{name}"]["arguments"] = _arguments(member)
    return found


def _arguments(function):
    """In order, each as `name`, `name=default`, `*name` or `**name`; `/` and `*` as in a `def`."""
    signature = inspect.signature(function)
    listed = [
        parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()
    ]
    kinds = [parameter.kind for parameter in listed]
    words = list(map(str, listed))
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    if count := kinds.count(inspect.Parameter.POSITIONAL_ONLY):
        words.insert(count, "/")
    return words


def shown_names(found, manual):
    """The part of `names` that the manual shows. A class's members may be shown without it."""
    shown = {}
    for path, entry in found.items():
        *_, owner, name = path.split(".")
        if manual.calls(owner) if name in _CONSTRUCTORS else manual.shows(name):
            shown[path] = kept = dict(entry)
            if "bases" in entry:
                kept["bases"] = {base: True for base in entry["bases"] if manual.shows(base)}
            if "arguments" in entry:
                kept["arguments"] = list(_shown_arguments(entry["arguments"], manual))
    return shown


def _shown_arguments(words, manual):
    """An argument that is not named keeps only its place, as `_`. A default not shown is `...`."""
    by_place = True
    for word in words:
        name, optional, default = word.partition("=")
        by_place &= not word.startswith("*")
        if word[0] in "*/":
            yield re.sub(r"\w+", "_", word)
        elif name != "self" and manual.shows(name):
            yield word if not optional or manual.shows_default(name, default) else f"{name}=..."
        elif by_place or not optional:
            yield "_" + "=..." * bool(optional)


class _Built(Exception):
    """Carries a parser out of `main`, just before it would parse."""


def parser_for(command):
    def stop(parser, *_):
        raise _Built(parser)

    try:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", stop):
            main([command])
    except _Built as built:
        return built.args[0]


def _subparsers(command):
    return next(action.choices for action in parser_for(command)._actions if action.choices)


def commands():
    """For each command, its flags."""
    return {
        command: {
            flag: {
                "values": action.nargs,
                "required": action.required,
                "choices": action.choices and list(action.choices),
            }
            for action in _subparsers(command)[command]._actions
            for flag in action.option_strings
        }
        for command in _subparsers("--help")
    }


def shown_commands(found, manual, rule_options):
    """The part of `commands` that the manual shows. It says that each rule option is a flag."""
    rule_flags = {f"--{name.replace('_', '-')}" for name in rule_options}
    return {
        command: {
            flag: entry | {"choices": list(filter(manual.shows, entry["choices"] or ()))}
            for flag, entry in flags.items()
            if flag.startswith("-")
            and (manual.shows(flag) or flag in rule_flags or entry["required"])
        }
        for command, flags in found.items()
        if manual.shows(command)
    }
