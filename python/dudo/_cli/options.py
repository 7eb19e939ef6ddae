"""Flags that several commands share."""

import argparse
import json
from typing import Any

import dudo
from dudo._cli import typed

_RULE_FLAGS = (
    "faces",
    "wild",
    "order",
    "wild_claims",
    "penalty",
    "next_opener",
    "palifico",
    "calza",
)


def add_rules(parser: argparse.ArgumentParser, default: str = "dudo") -> None:
    group = parser.add_argument_group("rules")
    presets = ", ".join(dudo.Rules.preset_names())
    group.add_argument("--rules", metavar="PRESET", help=f"{presets} (default: {default})")
    group.add_argument("--faces", type=int, help="sides of a die, 2 to 12")
    group.add_argument("--wild", metavar="FACE", help="the wild face, or none")
    group.add_argument("--order", help="dudo, perudo, quantity or face")
    group.add_argument("--wild-claims", metavar="WHEN", help="always, not-opening or never")
    group.add_argument("--penalty", help="one or difference")
    group.add_argument("--next-opener", metavar="WHO", help="winner or loser")
    group.add_argument("--palifico", action=argparse.BooleanOptionalAction)
    group.add_argument("--calza", action=argparse.BooleanOptionalAction)
    parser.set_defaults(default_rules=default)


def has_rules(arguments: argparse.Namespace) -> bool:
    """Whether any flag of `add_rules` was given."""
    return any(getattr(arguments, flag) is not None for flag in ("rules", *_RULE_FLAGS))


def read_rules(arguments: argparse.Namespace) -> dudo.Rules:
    given = {flag: getattr(arguments, flag) for flag in _RULE_FLAGS}
    changes = {flag: value for flag, value in given.items() if value is not None}
    if "wild" in changes:
        changes["wild"] = _read_wild(changes["wild"])
    preset = arguments.default_rules if arguments.rules is None else arguments.rules
    return dudo.Rules.preset(preset, **changes)


def _read_wild(text: str) -> int | None:
    if text.strip().lower() == "none":
        return None
    try:
        return int(text)
    except ValueError:
        raise dudo.InputError(f"--wild must be a face or none, not {text!r}") from None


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


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))
