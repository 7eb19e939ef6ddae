"""A solved round as it is stored, for two players and for more."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.pins import PinKey, Pins, read_key
from dudo._game.round import Round
from dudo._game.subgame import Subgame, shown
from dudo._game.text import parse_action
from dudo._storage import archive
from dudo._storage.packing import (
    PLAYER_NAMES,
    pack_strategy,
    pack_trees,
    seat_names,
    unpack_strategy,
    unpack_trees,
)

# For each player, the exact probability of each entry of the tree.
Fractions: TypeAlias = tuple[tuple[Fraction, ...], tuple[Fraction, ...]]
_Parts: TypeAlias = tuple[dict[str, Any], dict[str, NDArray[Any]]]


class Problem(NamedTuple):
    """What a solution is a solution of. Only three or more players have a `Round` here."""

    game: Subgame | Round
    fixed: Pins

    def __str__(self) -> str:
        return shown(self.game) if isinstance(self.game, Subgame) else repr(self.game)

    def contrasted_with(self, other: Self) -> str:
        """To follow "a solution of"."""
        if self.game == other.game:
            return "this game with other pins"
        return "a subgame with other ranges" if str(self) == str(other) else f"{self}, not {other}"


class StoredRound(NamedTuple):
    scope: Subgame
    strategy: _core.Strategy
    lower: float
    upper: float
    converged: bool
    method: str
    fixed: Pins
    exact_value: Fraction | None = None
    fractions: Fractions | None = None

    @property
    def problem(self) -> Problem:
        return Problem(self.scope, self.fixed)

    @property
    def exploitability(self) -> float:
        return (self.upper - self.lower) / 2

    @property
    def version(self) -> int:
        """A reader of version 1 would take a subgame's bounds for the round's."""
        is_plain = self.scope._is_whole and all(hand is not None for hand, _ in self.fixed)
        return archive.version_for(self.scope.game.rules._describe()) if is_plain else 2

    def parts(self) -> _Parts:
        header = self.scope._describe() | {
            "lower": self.lower,
            "upper": self.upper,
            "converged": bool(self.converged),
            "method": self.method,
            "exact_value": None if self.exact_value is None else _to_text(self.exact_value),
            "fixed": [
                {"hand": hand, "history": history, "mix": {a: _to_text(p) for a, p in mix.items()}}
                for (hand, history), mix in self.fixed.items()
            ],
        }
        arrays = pack_strategy(self.strategy)
        for name, fractions in zip(PLAYER_NAMES, self.fractions or (), strict=False):
            text = " ".join(map(_to_text, fractions))
            arrays[f"{name}/fractions"] = np.frombuffer(text.encode(), dtype=np.uint8)
        return header, arrays

    @classmethod
    def read(cls, file: archive.Archive) -> Self:
        """From a solution's file, or the best one in a checkpoint."""
        header = file.header
        if file.kind == "checkpoint":  # Older ones leave out what is the same in all.
            header = {
                "converged": False,
                "method": "cfr",
                "exact_value": None,
                "fixed": [],
            } | header
        with file.interpreting():
            scope = Subgame._from_description(header)
            strategy, fractions = unpack_strategy(scope.game._native, file), None
            if f"{PLAYER_NAMES[0]}/fractions" in file and scope._is_whole:
                fractions = (_read_fractions(file, strategy, 0), _read_fractions(file, strategy, 1))
            return cls(
                scope,
                strategy,
                checks.real("lower", header["lower"]),
                checks.real("upper", header["upper"]),
                checks.instance("converged", header["converged"], bool),
                checks.instance("method", header["method"], str),
                _read_pins(scope, header["fixed"]),
                None if header["exact_value"] is None else _from_text(header["exact_value"]),
                fractions,
            )


class StoredMultiway(NamedTuple):
    game: Round
    strategy: _core.MultiwayStrategy
    values: tuple[float, ...]
    gains: tuple[float, ...]
    converged: bool

    @property
    def problem(self) -> Problem:
        return Problem(self.game, {})

    @property
    def exploitability(self) -> float:
        return sum(self.gains) / len(self.gains)

    def parts(self) -> _Parts:
        proved = {"values": self.values, "gains": self.gains, "converged": bool(self.converged)}
        trees = {name: self.strategy.tree(seat) for seat, name in enumerate(seat_names(self.game))}
        return {"game": self.game._describe()} | proved, pack_trees(trees)

    @classmethod
    def read(cls, file: archive.Archive) -> Self:
        """From a solution's file, or the best one in a checkpoint."""
        with file.interpreting():
            game = Round._from_description(file.header["game"])
            return cls(
                game,
                _core.MultiwayStrategy(game._multiway, unpack_trees(file, seat_names(game))),
                _by_seat(game, file.header, "values"),
                _by_seat(game, file.header, "gains"),
                checks.instance("converged", file.header["converged"], bool),
            )


def _by_seat(game: Round, header: Mapping[str, Any], name: str) -> tuple[float, ...]:
    if len(header[name]) != game.players:
        raise InputError(f"it has {len(header[name])} {name} for {game.players} seats")
    return tuple(checks.real(name, number) for number in header[name])


def _read_fractions(
    file: archive.Archive, strategy: _core.Strategy, player: int
) -> tuple[Fraction, ...]:
    words = file[f"{PLAYER_NAMES[player]}/fractions"].tobytes().decode().split()
    fractions = tuple(map(_from_text, words))
    rounded, stored = np.array(fractions, dtype=float), strategy.tree(player).probability
    if rounded.shape != stored.shape or not np.allclose(rounded, stored, rtol=0, atol=1e-9):
        raise InputError("its fractions are not those of its strategy")
    return fractions


def _read_pins(scope: Subgame, listed: list[dict[str, Any]]) -> Pins:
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
