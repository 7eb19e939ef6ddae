"""Choices that `fixed=` makes part of the game."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from dudo import _core
from dudo._errors import IllegalMoveError, InputError
from dudo._game.claim import CHALLENGE
from dudo._game.round import Round
from dudo._game.text import native_history, parse_action, parse_history
from dudo._solution.rationals import simple_fraction

# (sorted hand, history) -> action -> probability
Pins: TypeAlias = Mapping[tuple[tuple[int, ...], tuple[str, ...]], Mapping[str, Fraction]]
NativePin: TypeAlias = tuple[list[tuple[int, int]], tuple[int, ...], list[tuple[int, float]]]

_ROUNDING = 1e-9
_SHAPE = 'such as {((2,), ()): {"1x4": 0.5, "1x5": 0.5}}'


class Pin(NamedTuple):
    """A pin in the core's numbers: rungs, a hand's index, and a mix by rung or CHALLENGE."""

    history: tuple[int, ...]
    hand: int
    mix: dict[int, Fraction]


def read_pins(game: Round, fixed: object) -> Pins:
    """Check `fixed`, and spell it one way: sorted hands, claims, and fractions above 0."""
    if fixed is None:
        return {}
    if not isinstance(fixed, Mapping):
        raise TypeError(f"fixed must be a mapping, {_SHAPE}, not {type(fixed).__name__}")
    pins: dict[tuple[tuple[int, ...], tuple[str, ...]], dict[str, Fraction]] = {}
    for key, mix in fixed.items():
        if not (isinstance(key, tuple) and len(key) == 2 and isinstance(mix, Mapping)):
            raise TypeError(f"fixed maps (hand, history) to a mix, {_SHAPE}, not {key!r}: {mix!r}")
        try:
            hand, history = game._faces(key[0]), parse_history(key[1])
            game.hand_index(len(history) % 2, hand)
            if (hand, history) in pins:
                raise InputError("this hand and history are pinned twice")
            pins[hand, history] = _read_mix(mix, game.legal_actions(history))
        except (InputError, TypeError) as error:
            raise type(error)(f"fixed[{key!r}]: {error}") from None
    return pins


def _read_mix(given: Mapping[str, object], legal: tuple[str, ...]) -> dict[str, Fraction]:
    mix: dict[str, Fraction] = {}
    for text, chance in given.items():
        action = parse_action(text)
        if action not in legal:
            raise IllegalMoveError(f"{action} is not legal there; these are: {' '.join(legal)}")
        if action in mix:
            raise InputError(f"{action} is given twice")
        mix[action] = simple_fraction(f"the probability of {action}", chance)
        if not 0 <= mix[action] <= 1 + _ROUNDING:
            raise InputError(f"the probability of {action} must be from 0 to 1, not {chance}")
    total = sum(mix.values(), Fraction(0))
    if abs(float(total) - 1) > _ROUNDING:
        raise InputError(f"the probabilities must add up to 1, not {float(total):.10g}")
    return {action: mix[action] / total for action in legal if mix.get(action)}


def numbered(game: Round, fixed: Pins) -> list[Pin]:
    rungs = {CHALLENGE: _core.CHALLENGE} | {move: rung for rung, move in enumerate(game._actions)}
    return [
        Pin(
            tuple(game._rungs(history)),
            game.hand_index(len(history) % 2, hand),
            {rungs[action]: chance for action, chance in mix.items()},
        )
        for (hand, history), mix in fixed.items()
    ]


def native_pins(game: Round, fixed: Pins) -> list[NativePin]:
    """Pins as the core takes them."""
    return [
        (native_history(history), hand, [(rung, float(p)) for rung, p in pin.mix.items()])
        for (hand, history), pin in zip(fixed, numbered(game, fixed), strict=True)
    ]
