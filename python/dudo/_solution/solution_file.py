"""The file of a solved round."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from dudo import _checks
from dudo._errors import InputError
from dudo._files import archive
from dudo._files.atomic import PathLike
from dudo._files.packing import PLAYER_NAMES
from dudo._game.round import Round
from dudo._game.text import parse_action, parse_history
from dudo._solution.pins import Pins
from dudo._strategy.strategy import Strategy

KIND = "solution"


def write_solution(path: PathLike, fields: Mapping[str, Any]) -> None:
    """Save the fields of a `Solution`."""
    strategy, exact_value = fields["strategy"], fields["exact_value"]
    header = {
        "game": strategy.game._describe(),
        "lower": fields["lower"],
        "upper": fields["upper"],
        "converged": bool(fields["converged"]),
        "method": fields["method"],
        "exact_value": None if exact_value is None else _to_text(exact_value),
        "fixed": [
            {"hand": hand, "history": history, "mix": {key: _to_text(p) for key, p in mix.items()}}
            for (hand, history), mix in fields["fixed"].items()
        ],
    }
    arrays = strategy._pack()
    for name, fractions in zip(PLAYER_NAMES, fields["_fractions"] or (), strict=False):
        text = " ".join(map(_to_text, fractions))
        arrays[f"{name}/fractions"] = np.frombuffer(text.encode(), dtype=np.uint8)
    archive.write(path, KIND, header, arrays, version=archive.version_for(header["game"]["rules"]))


def read_solution(file: archive.Archive) -> dict[str, Any]:
    """The fields of a `Solution`."""
    header = file.header
    with file.interpreting():
        game = Round._from_description(header["game"])
        strategy = Strategy._unpack(game, file)
        fractions = None
        if f"{PLAYER_NAMES[0]}/fractions" in file:
            fractions = (_read_fractions(file, strategy, 0), _read_fractions(file, strategy, 1))
        exact_value = header["exact_value"]
        return {
            "strategy": strategy,
            "lower": _checks.real("lower", header["lower"]),
            "upper": _checks.real("upper", header["upper"]),
            "converged": _checks.instance("converged", header["converged"], bool),
            "method": _checks.instance("method", header["method"], str),
            "exact_value": None if exact_value is None else _from_text(exact_value),
            "fixed": _read_pins(game, header["fixed"]),
            "_fractions": fractions,
        }


def _read_fractions(file: archive.Archive, strategy: Strategy, player: int) -> tuple[Fraction, ...]:
    words = file[f"{PLAYER_NAMES[player]}/fractions"].tobytes().decode().split()
    fractions = tuple(map(_from_text, words))
    rounded, stored = np.array(fractions, dtype=float), strategy._native.tree(player).probability
    if rounded.shape != stored.shape or not np.allclose(rounded, stored, rtol=0, atol=1e-9):
        raise InputError("its fractions are not those of its strategy")
    return fractions


def _read_pins(game: Round, listed: list[dict[str, Any]]) -> Pins:
    pins: dict[tuple[tuple[int, ...], tuple[str, ...]], dict[str, Fraction]] = {}
    for pin in listed:
        hand, history = game._faces(pin["hand"]), parse_history(pin["history"])
        game.hand_index(len(history) % 2, hand)
        mix = {parse_action(action): _from_text(text) for action, text in pin["mix"].items()}
        legal = set(mix) <= set(game.legal_actions(history))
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
