"""The reference lists every public name, and each has a docstring that names its arguments."""

import importlib
import inspect
import re
from pathlib import Path

import dudo
from released import surface

DOCS = Path(__file__).parents[2] / "docs"


def listed(page):
    """The words in backticks in the first column of a page's tables."""
    cells = re.findall(r"^\| `.*?` \|", (DOCS / page).read_text(encoding="utf-8"), re.MULTILINE)
    return re.findall(r"`(.+?)`", "".join(cells))


def public_values():
    for module in map(importlib.import_module, surface.MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}".removeprefix("dudo."), getattr(module, name)


def test_the_reference_lists_each_name_and_command_once():
    names = [name for name, _ in public_values()]
    commands = [f"dudo {command}" for command in surface.commands()]
    assert sorted(listed("reference.md")) == sorted(names + commands)


def test_the_manual_lists_each_preset_option_and_bot():
    options = {option.name for option in dudo.Rules.options()}
    assert options <= set(listed("playing/rules.md"))
    rules, bots = (
        (DOCS / page).read_text(encoding="utf-8")
        for page in ("playing/rules.md", "library/bots.md")
    )
    words = [word for option in dudo.Rules.options() for word in option.words]
    assert not [word for word in (*dudo.Rules.preset_names(), *words) if f"`{word}`" not in rules]
    assert not [name for name in dudo.bot_names() if f"`{name}`" not in bots]


def arguments(function):
    names = inspect.signature(function).parameters
    return {name for name in names if name not in ("self", "cls") and not name.startswith("_")}


def documented(path, value):
    """Each function, class and method, as its path, its docstring and its arguments."""
    if not inspect.isclass(value):
        yield path, value.__doc__, arguments(value)
        return
    ours = [base for base in value.__mro__ if base.__module__.startswith("dudo")]
    # A dataclass or a named tuple with no docstring is given its signature for one.
    if not value.__doc__ or value.__doc__.startswith(f"{value.__name__}("):
        yield path, None, set()
    else:
        makers = [each for each in (value.__init__, value.__new__) if inspect.isfunction(each)]
        makers = [each for each in makers if each.__module__ != "typing"]  # As a protocol's is.
        text = "\n".join(each.__doc__ or "" for each in ours + makers)
        yield path, text, {name for maker in makers for name in arguments(maker)}
    for name in {name for base in ours for name in vars(base) if not name.startswith("_")}:
        if inspect.isfunction(method := getattr(value, name)) or inspect.ismethod(method):
            yield f"{path}.{name}", inspect.getdoc(method), arguments(method)


def test_each_docstring_names_its_arguments():
    found = [each for path, value in public_values() for each in documented(path, value)]
    assert len(found) > 150
    faults = [f"{path} has no docstring" for path, text, _ in found if not text]
    faults += [
        f"{path} does not describe {name}"
        for path, text, names in found
        for name in sorted(names)
        if not re.search(rf"^\s*\**{name}:|`{name}`", text or "", re.MULTILINE)
    ]
    assert not faults, "\n".join(faults)
