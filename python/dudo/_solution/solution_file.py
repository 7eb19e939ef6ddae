"""The file of a solved round."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.subgame import Subgame
from dudo._game.text import parse_action
from dudo._solution.pins import PinKey, Pins, read_key
from dudo._storage import archive
from dudo._storage.atomic import PathLike
from dudo._storage.packing import PLAYER_NAMES
from dudo._strategy.strategy import Strategy

KIND = "solution"

_SUBGAME_VERSION = 2


def write_solution(path: PathLike, fields: Mapping[str, Any]) -> None:
    """Save the fields of a `Solution`."""
    strategy, exact_value = fields["strategy"], fields["exact_value"]
    header = strategy._scope._describe() | {
        "lower": fields["lower"],
        "upper": fields["upper"],
        "converged": bool(fields["converged"]),
        "method": fields["method"],
        "exact_value": None if exact_value is None else _to_text(exact_value),
        "fixed": describe_pins(fields["fixed"]),
    }
    arrays = strategy._pack()
    for name, fractions in zip(PLAYER_NAMES, fields["_fractions"] or (), strict=False):
        text = " ".join(map(_to_text, fractions))
        arrays[f"{name}/fractions"] = np.frombuffer(text.encode(), dtype=np.uint8)
    # A reader of version 1 would take a subgame's bounds for the round's.
    is_plain = strategy.subgame is None and all(hand is not None for hand, _ in fields["fixed"])
    version = archive.version_for(header["game"]["rules"]) if is_plain else _SUBGAME_VERSION
    archive.write(path, KIND, header, arrays, version=version)


def read_solution(file: archive.Archive) -> dict[str, Any]:
    """The fields of a `Solution`."""
    header = file.header
    with file.interpreting():
        scope = Subgame._from_description(header)
        strategy = Strategy._unpack(scope, file)
        fractions = None
        if f"{PLAYER_NAMES[0]}/fractions" in file and strategy.subgame is None:
            fractions = (_read_fractions(file, strategy, 0), _read_fractions(file, strategy, 1))
        exact_value = header["exact_value"]
        return {
            "strategy": strategy,
            "lower": checks.real("lower", header["lower"]),
            "upper": checks.real("upper", header["upper"]),
            "converged": checks.instance("converged", header["converged"], bool),
            "method": checks.instance("method", header["method"], str),
            "exact_value": None if exact_value is None else _from_text(exact_value),
            "fixed": pins_described(scope, header["fixed"]),
            "_fractions": fractions,
        }


def _read_fractions(file: archive.Archive, strategy: Strategy, player: int) -> tuple[Fraction, ...]:
    words = file[f"{PLAYER_NAMES[player]}/fractions"].tobytes().decode().split()
    fractions = tuple(map(_from_text, words))
    rounded, stored = np.array(fractions, dtype=float), strategy._native.tree(player).probability
    if rounded.shape != stored.shape or not np.allclose(rounded, stored, rtol=0, atol=1e-9):
        raise InputError("its fractions are not those of its strategy")
    return fractions


def describe_pins(fixed: Pins) -> list[dict[str, Any]]:
    return [
        {"hand": hand, "history": history, "mix": {key: _to_text(p) for key, p in mix.items()}}
        for (hand, history), mix in fixed.items()
    ]


def pins_described(scope: Subgame, listed: list[dict[str, Any]]) -> Pins:
    pins: dict[PinKey, dict[str, Fraction]] = {}
    for pin in listed:
        hand, history = read_key(scope, pin["hand"], pin["history"])
        mix = {parse_action(action): _from_text(text) for action, text in pin["mix"].items()}
        legal = set(mix) <= set(scope.game.legal_actions(history))
        if not legal or abs(float(sum(mix.values())) - 1) > 1e-9 or min(mix.values()) < 0:
            raise InputError(f"the pin on hand {hand} is not a mix of legal actions")
        pins[hand, history] = mix
    return pins


def _to_text(fraction: Fraction) -> str:
    """In hexadecimal, since Python refuses to convert very long decimals."""
    return f"{fraction.numerator:#x}/{fraction.denominator:#x}"


def _from_text(text: str) -> Fraction:
    numerator, denominator = text.split("/")
    return Fraction(int(numerator, 16), int(denominator, 16))
