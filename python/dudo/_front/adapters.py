"""What the Gymnasium and PettingZoo adapters share."""

import numbers

import numpy as np
from numpy.typing import NDArray

from dudo import InputError, Match, Round, Step, VectorEnv

RENDER_MODES = ("ansi", "human")


def forfeits(on_illegal: str) -> bool:
    return one_of("on_illegal", on_illegal, ("forfeit", "raise")) == "forfeit"


def forfeit_reward(game: Round | Match) -> float:
    """What an illegal action pays: -1, or the worst that any player can do if that is less."""
    rows = (*game.payoffs, *(game.calza_payoffs or ())) if isinstance(game, Round) else ()
    return -max([1.0, *(abs(payoff) for row in rows for payoff in row)])


def checked_render_mode(render_mode: str | None) -> str | None:
    return None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)


def render(render_mode: str | None, picture: str) -> str | None:
    if render_mode == "human":
        print(picture)
    return picture if render_mode == "ansi" else None


def highest_observation(games: VectorEnv) -> NDArray[np.uint8]:
    """The largest value that each entry of an observation can take."""
    dice = games.game.dice
    bounds: dict[str, int | tuple[int, int]] = {
        "hand": max(dice),
        "dice": max(dice),
        "seat": games.players - 1,
        "opener": games.players - 1,
        "palifico": 1,
        "last_claim": (sum(dice), games.game.rules.faces),
        "claims": games.players,
    }
    highest = np.empty(games.observation_size, dtype=np.uint8)
    for part, columns in games.layout.items():
        highest[columns] = bounds[part]
    return highest


def action_id(action: object) -> int:
    """One action as an integer. Policies often give an array of no dimensions."""
    value = action[()] if isinstance(action, np.ndarray) else action
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"an action id must be an integer, not {value!r}")
    if not -(2**63) <= int(value) < 2**63:
        raise InputError("an action id must fit in 64 bits")
    return int(value)


def is_legal(now: Step, action: int) -> bool:
    """Whether the first environment's player may play this action id."""
    return 0 <= action < now.action_mask.shape[1] and bool(now.action_mask[0, action])


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**64, dtype=np.uint64))


def one_of(name: str, value: object, allowed: tuple[str, ...]) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if (word := value.strip().lower()) not in allowed:
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
    return word
