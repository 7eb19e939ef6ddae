"""Flags that several commands share."""

import argparse
import json
from typing import Any

import dudo
from dudo._cli import typed


def add_rules(parser: argparse.ArgumentParser, default: str = "dudo") -> None:
    group = parser.add_argument_group("rules")
    presets = ", ".join(dudo.Rules.preset_names())
    group.add_argument("--rules", metavar="PRESET", help=f"{presets} (default: {default})")
    for option in dudo.Rules.options():
        flag, about = f"--{option.name.replace('_', '-')}", option.help[0].lower() + option.help[1:]
        if option.kind == "switch":
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=about[:-1])
        else:
            metavar = {"number": "N", "face": "FACE", "word": "WORD"}[option.kind]
            group.add_argument(flag, metavar=metavar, help=f"{about[:-1]}: {_allowed(option)}")
    parser.set_defaults(default_rules=default)


def _allowed(option: dudo.RuleOption) -> str:
    if option.words:
        return ", ".join(option.words)
    return f"{option.lowest} to {option.highest}{', or none' * (option.kind == 'face')}"


def has_rules(arguments: argparse.Namespace) -> bool:
    """Whether any flag of `add_rules` was given."""
    return arguments.rules is not None or bool(_changes(arguments))


def read_rules(arguments: argparse.Namespace) -> dudo.Rules:
    preset = arguments.default_rules if arguments.rules is None else arguments.rules
    return dudo.Rules.preset(preset, **_changes(arguments))


def _changes(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        option.name: given if option.kind == "switch" else option.read(given)
        for option in dudo.Rules.options()
        if (given := getattr(arguments, option.name)) is not None
    }


def add_dice(parser: argparse.ArgumentParser, default: int = 1) -> None:
    parser.add_argument(
        "--dice",
        action=typed.Counts,
        nargs="+",
        default=[default],
        metavar="N",
        help=f"one number for everyone, or one per seat from the opener (default: {default})",
    )


def read_dice(arguments: argparse.Namespace) -> int | tuple[int, ...]:
    dice: list[int] = arguments.dice
    return dice[0] if len(dice) == 1 else tuple(dice)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace an output file even if it holds something else, or a better result",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))
