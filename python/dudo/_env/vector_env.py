"""Many games that step together."""

import contextlib
import dataclasses
import itertools
import threading
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import IllegalMoveError, InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.view import View
from dudo._play.agents import Agent, AgentLike, as_agent, is_python_bot, native_agents

# In the order of the core's ObservationLayout.
_PARTS = ("hand", "dice", "seat", "opener", "palifico", "last_claim", "claims")


@dataclasses.dataclass(frozen=True, eq=False)
class Step:
    """Arrays with a row for each environment. They are new, and no later step changes them.

    `observation` and `action_mask` belong to `player`, who moves next. `rewards` has a column for
    each seat. Where `terminated` or `truncated` is set, the rewards are those of the game that has
    just ended, and the other arrays already show the next one.
    """

    observation: NDArray[np.uint8]
    action_mask: NDArray[np.bool_]
    player: NDArray[np.int64]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class VectorEnv:
    """`num_envs` games of a `Round` or a `Match`, stepped together in the core.

    With three or more players, the opponents may end a game before the caller's first move. It
    still counts, so that the mean return is that of a real table: the caller is shown a stand-in
    turn after the highest claims, and whichever legal action it plays gets the real game's rewards.

    Args:
        game: A `Match`, or a `Round`, which ends at its call.
        num_envs: How many games step together.
        seed: Fixes the dice and the opponents' choices. By default a fresh one is drawn.
        opponents: An agent for each other seat, in order of play after the caller, or one for all.
            Without them the caller moves for every seat.
        seat: The caller's seat among opponents, or "random" to draw one for each game.
        threads: How many to use; None is every core. Results do not depend on it.
    """

    OBSERVATION_VERSION: ClassVar[int] = _core.OBSERVATION_VERSION

    def __init__(
        self,
        game: Round | Match,
        num_envs: int = 1,
        *,
        seed: int | None = None,
        opponents: AgentLike | Iterable[AgentLike] | None = None,
        seat: int | Literal["random"] = 0,
        threads: int | None = 1,
    ) -> None:
        if not isinstance(game, Round | Match):
            raise TypeError(f"game must be a Round or a Match, not {game!r}")
        self._game = game
        self._match = Match(game.dice, rules=game.rules)
        self._num_envs = checks.integer("num_envs", num_envs, 1, _core.MAX_ENVS)
        self._opponents = _agents(opponents, self.players - 1)
        self._seat = _seat(seat, self.players)
        if self._seat != 0 and not self._opponents:
            raise InputError("seat needs opponents: without them the caller plays every seat")
        self._threads = checks.threads(threads)
        self._open(checks.seed(seed))

    def _open(self, seed: int) -> None:
        self._lock = threading.Lock()
        one_round = isinstance(self._game, Round) and self.players > 2
        self._native = _core.VectorEnv(
            (self._match if one_round else self._game)._native,
            self._num_envs,
            seed,
            native_agents(self._opponents, self._game),
            self._seat,
            1 if any(map(is_python_bot, self._opponents)) else self._threads,
            one_round,
        )

    @property
    def game(self) -> Round | Match:
        """The game that every environment plays."""
        return self._game

    @property
    def num_envs(self) -> int:
        """How many games step together."""
        return self._num_envs

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._match.players

    @property
    def num_actions(self) -> int:
        """The number of action ids, and so of columns in an action mask."""
        return self._game.num_actions

    @property
    def observation_size(self) -> int:
        """The number of columns in an observation."""
        return self._native.offsets()[-1]

    @property
    def layout(self) -> dict[str, slice]:
        """The columns that hold each part of an observation."""
        spans = itertools.pairwise(self._native.offsets())
        return {part: slice(*span) for part, span in zip(_PARTS, spans, strict=True)}

    def reset(
        self, seed: int | Iterable[int] | None = None, *, where: ArrayLike | None = None
    ) -> Step:
        """Begin a new game in every environment, or in some.

        Args:
            seed: Starts the games over, as in a new `VectorEnv` with that seed. With one for each
                environment, each starts over as a `VectorEnv` of one game would.
            where: A boolean for each environment, true where a game is to begin.
        """
        seeds = None
        if isinstance(seed, Iterable) and not isinstance(seed, str):
            listed = [checks.integer("a seed", each, 0, 2**64 - 1) for each in seed]
            seeds = self._column("seed", np.array(listed, dtype=np.uint64), "u", "seeds")
        elif where is None:
            with self._exclusive() as native:
                return Step(*native.reset(None if seed is None else checks.seed(seed)))
        elif seed is not None:
            raise InputError(
                "a seed starts every environment over, so it cannot go with where: "
                "give a list, with one for each"
            )
        chosen = np.ones(self._num_envs, dtype=bool) if where is None else where
        with self._exclusive() as native:
            return Step(*native.reset_where(self._column("where", chosen, "b", "booleans"), seeds))

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None) -> Step:
        """Play an action in each environment. If any is illegal, none is played.

        Args:
            actions: An action id for each environment.
            where: A boolean for each environment, false where its action is to be ignored.
        """
        ids = self._column("actions", actions, "iu", "integer action ids")
        chosen = None if where is None else self._column("where", where, "b", "booleans")
        if ids.dtype == np.uint64:  # int64 could not hold every one
            ids = ids if chosen is None else ids * chosen
            if ids.max() >= self.num_actions:
                raise IllegalMoveError(
                    f"environment {ids.argmax()} cannot play action {ids.max()}: "
                    f"ids run from 0 to {self.num_actions - 1}"
                )
        with self._exclusive() as native:
            return Step(*native.step(ids.astype(np.int64, copy=False), chosen))

    def observe(self) -> Step:
        """The games as they stand, with no rewards."""
        return self.reset(where=np.zeros(self._num_envs, dtype=bool))

    def view(self, index: int, seat: int | None = None) -> View:
        """One environment as a bot would see it.

        Args:
            index: Which environment.
            seat: Whose view; by default, the seat to move.
        """
        index = checks.integer("index", index, 0, self._num_envs - 1)
        seat = None if seat is None else checks.integer("seat", seat, 0, self.players - 1)
        with self._exclusive() as native:
            return View._wrap(self._match, native.view(index, seat))

    def encode(self, view: View) -> NDArray[np.uint8]:
        """The observation of any view of this game, so that a trained policy can play as a bot.

        Args:
            view: What a seat knows, under this game's rules.
        """
        if checks.instance("view", view, View).rules != self._match.rules:
            raise InputError(f"the view's rules are {view.rules}, not {self._match.rules}")
        return self._native.encode(view._native)

    def _column(self, name: str, values: ArrayLike, kinds: str, what: str) -> NDArray[Any]:
        try:
            column = np.asarray(values)
        except ValueError:
            raise InputError(f"{name} must be a flat list of {what}") from None
        if column.shape != (self._num_envs,):
            raise InputError(
                f"{name} needs one entry for each environment: "
                f"shape ({self._num_envs},), not {column.shape}"
            )
        if column.dtype.kind not in kinds:
            raise TypeError(f"{name} must be {what}, not {column.dtype}")
        return column

    @contextlib.contextmanager
    def _exclusive(self) -> Iterator[_core.VectorEnv]:
        # The core runs without the GIL, so a second call could see its games half changed.
        if not self._lock.acquire(blocking=False):
            raise InputError("this VectorEnv is in the middle of another call")
        try:
            yield self._native
        finally:
            self._lock.release()

    def __getstate__(self) -> dict[str, Any]:
        with self._exclusive() as native:
            settings = {k: v for k, v in vars(self).items() if k not in {"_lock", "_native"}}
            games = {"seed": native.seed(), "seeds": native.seeds(), "games": native.save()}
            return {"settings": settings, "past_moves": native.past_moves()} | games

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state["settings"])
        self._open(state["seed"])
        seeds = state.get("seeds", np.empty(0, dtype=np.uint64))
        past_moves = state.get("past_moves", np.empty(0, dtype=np.uint16))
        self._native.restore(state["games"], seeds, past_moves)

    def __repr__(self) -> str:
        seat = "random" if self._seat is None else self._seat
        against = f", opponents={list(self._opponents)}, seat={seat!r}" if self._opponents else ""
        return f"VectorEnv({self._game!r}, num_envs={self._num_envs}{against})"


def _agents(opponents: AgentLike | Iterable[AgentLike] | None, seats: int) -> tuple[Agent, ...]:
    if opponents is None:
        return ()
    # A network's container of layers is both a policy and iterable.
    if isinstance(opponents, str) or callable(opponents) or not isinstance(opponents, Iterable):
        return (as_agent(opponents),) * seats
    agents = tuple(map(as_agent, opponents))
    if len(agents) != seats:
        raise InputError(f"opponents needs a bot for each other seat: {seats}, not {len(agents)}")
    return agents


def _seat(seat: int | str, players: int) -> int | None:
    if not isinstance(seat, str):
        return checks.integer("seat", seat, 0, players - 1)
    if seat.lower() != "random":
        raise InputError(f"seat must be from 0 to {players - 1}, or 'random', not {seat!r}")
    return None
