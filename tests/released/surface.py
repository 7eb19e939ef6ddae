"""What programs can see of the installed package, as plain data that a later one must contain."""

import argparse
import dataclasses
import importlib
import inspect
import tempfile
from pathlib import Path
from unittest import mock

import dudo
from dudo._cli import main
from dudo._web.app import create_app

MODULES = ("dudo", "dudo.gymnasium", "dudo.openspiel", "dudo.pettingzoo", "dudo.plot")
_OPERATORS = ("__init__", "__new__", "__len__", "__matmul__", "__rmatmul__")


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
            if name in _OPERATORS or not name.startswith("_"):
                member = getattr(kind, name)
                found[f"{path}.{name}"] = {"method": callable(member)}
                if callable(member) and _users_may_call(kind, name):
                    found[f"{path}.{name}"]["arguments"] = _arguments(member)
    return found


def _users_may_call(kind, name):
    """A `MatchSolution` is made of private parts, so only the package can make one."""
    return (kind.__name__, name) != ("MatchSolution", "__init__")


def _arguments(function):
    """In order, each as `name`, `name=default`, `*name` or `**name`; `/` and `*` as in a `def`."""
    signature = inspect.signature(function)
    listed = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.kind is not parameter.KEYWORD_ONLY or not parameter.name.startswith("_")
    ]
    kinds = [parameter.kind for parameter in listed]
    words = list(map(str, listed))
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    if count := kinds.count(inspect.Parameter.POSITIONAL_ONLY):
        words.insert(count, "/")
    return words


class _Built(Exception):
    """Carries a parser out of `main`, just before it would parse."""


def _subparsers(command):
    def stop(parser, *_):
        raise _Built(parser)

    try:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", stop):
            main([command])
    except _Built as built:
        return next(action.choices for action in built.args[0]._actions if action.choices)


def commands():
    """For each command, its flags and its positional arguments by place."""
    found = {}
    for command in _subparsers("--help"):
        found[command] = flags = {}
        actions = _subparsers(command)[command]._actions
        places = (f"argument {place}" for place in range(len(actions)))
        for action in actions:
            for flag in action.option_strings or [next(places)]:
                flags[flag] = {
                    "values": action.nargs,
                    "required": action.required,
                    "choices": action.choices and list(action.choices),
                }
    return found


def routes():
    """For each of the server's routes, its parameters and the fields of its body."""
    with tempfile.TemporaryDirectory() as folder:
        guard = create_app(Path(folder))
        schema = next(app for app in vars(guard).values() if hasattr(app, "openapi")).openapi()

    def fields(node, prefix=""):
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        found = {}
        for inner in (*node.get("anyOf", ()), *([node["items"]] if "items" in node else ())):
            found |= fields(inner, prefix)
        for name, inner in node.get("properties", {}).items():
            found[prefix + name] = {"required": name in node.get("required", ())}
            found |= fields(inner, f"{prefix}{name}.")
        return found

    found = {}
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
            asked = {
                one["name"]: {"required": one["required"]} for one in route.get("parameters", ())
            }
            found[f"{method.upper()} {path}"] = asked | fields(body.get("schema", {}))
    return found
