"""Gymnasium environments, in which one learner plays against agents. This registers "Dudo-v0"."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import (
    Bot,
    InfosetBatch,
    InputError,
    Match,
    MatchSolution,
    MissingExtraError,
    Round,
    Solution,
    Step,
    Strategy,
    VectorEnv,
)
from dudo._front import adapters
from dudo._public import publish

with MissingExtraError.unless_installed("rl"):
    import gymnasium
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space, iterate

__all__ = ["env", "vector_env"]

_Observation: TypeAlias = Any  # An array, or a dict of the array and the mask.
_Agent: TypeAlias = (
    Bot | str | Strategy | Solution | MatchSolution | Callable[[InfosetBatch], ArrayLike]
)
_Opponents: TypeAlias = _Agent | Iterable[_Agent]

_DUEL = Match()
_AUTORESET_MODES = {mode.name.lower().replace("_", "-"): mode for mode in AutoresetMode}


def env(
    game: Round | Match = _DUEL,
    opponents: _Opponents = "belief",
    *,
    seat: int | Literal["random"] = 0,
    observation: Literal["array", "dict"] = "array",
    on_illegal: Literal["forfeit", "raise"] = "forfeit",
    render_mode: Literal["ansi", "human"] | None = None,
) -> gymnasium.Env[_Observation, int]:
    """A Gymnasium environment of one game at a time. `info["action_mask"]` has the legal actions.

    Args:
        game: A `Match`, or a `Round`, which ends at its call.
        opponents: An agent for each other seat, in order of play after the learner, or one for all.
        seat: The learner's seat, or "random" to draw one for each game.
        observation: "array", or "dict" for that array as "observation" beside an "action_mask".
        on_illegal: With "forfeit", an illegal action ends the episode and sets
            `info["illegal_action"]`. It pays -1, or minus the game's largest payoff if that is
            less. With "raise" it raises `IllegalMoveError`, and the game goes on.
        render_mode: "ansi" returns, and "human" prints, what the learner knows.
    """
    return _Env(_games(game, 1, opponents, seat, 1), observation, on_illegal, render_mode)


def vector_env(
    game: Round | Match,
    num_envs: int,
    opponents: _Opponents = "belief",
    *,
    seat: int | Literal["random"] = 0,
    observation: Literal["array", "dict"] = "array",
    autoreset_mode: Literal["same-step", "next-step", "disabled"] | AutoresetMode = "same-step",
    on_illegal: Literal["forfeit", "raise"] = "forfeit",
    threads: int | None = 1,
) -> gymnasium.vector.VectorEnv[_Observation, ArrayLike, NDArray[Any]]:
    """A Gymnasium vector environment: many games, each as `env` has one.

    Args:
        game: A `Match`, or a `Round`, which ends at its call.
        num_envs: How many games step together.
        opponents: An agent for each other seat, in order of play after the learner, or one for all.
        seat: The learner's seat, or "random" to draw one for each game.
        observation: "array", or "dict" for that array as "observation" beside an "action_mask".
        autoreset_mode: When a finished game makes way for the next, as in Gymnasium's
            `AutoresetMode`. Its observation wrappers need "next-step".
        on_illegal: "forfeit" or "raise", as in `env`.
        threads: How many to use; None is every core. Results do not depend on it.
    """
    mode = _autoreset_mode(autoreset_mode)
    # The `rl` extra requires 1.4, but Gymnasium may have been installed without it.
    if mode is AutoresetMode.SAME_STEP and gymnasium.__version__.startswith(
        ("1.1.", "1.2.", "1.3.")
    ):
        raise MissingExtraError(
            f"RecordEpisodeStatistics in Gymnasium {gymnasium.__version__} reports wrong returns "
            "for games that restart in the same step, as these do: upgrade to 1.4 or later, or "
            'pass autoreset_mode="next-step"'
        )
    games = _games(game, num_envs, opponents, seat, threads)
    return _VectorEnv(games, observation, mode, on_illegal)


def _make_vec(num_envs: int, game: Round | Match = _DUEL, **options: Any) -> Any:
    """Callers of `gymnasium.make_vec` count on Gymnasium's default mode."""
    if options.pop("render_mode", None) is not None:
        raise InputError('this vector environment does not render: use vectorization_mode="sync"')
    options.setdefault("autoreset_mode", "next-step")
    return vector_env(game, num_envs, **options)


gymnasium.register("Dudo-v0", f"{__name__}:env", vector_entry_point=f"{__name__}:_make_vec")


def _autoreset_mode(given: str | AutoresetMode) -> AutoresetMode:
    if given in [mode.value for mode in AutoresetMode] or isinstance(given, AutoresetMode):
        return AutoresetMode(given)
    return _AUTORESET_MODES[adapters.one_of("autoreset_mode", given, tuple(_AUTORESET_MODES))]


def _games(
    game: Round | Match,
    num_envs: int,
    opponents: _Opponents | None,
    seat: int | Literal["random"],
    threads: int | None,
) -> VectorEnv:
    if opponents is None:
        raise InputError("Gymnasium has one learner, so it needs opponents; see dudo.pettingzoo")
    return VectorEnv(game, num_envs, opponents=opponents, seat=seat, threads=threads)


def _observation_space(games: VectorEnv, form: str) -> gymnasium.spaces.Space[Any]:
    array = gymnasium.spaces.Box(0, adapters.highest_observation(games), dtype=np.uint8)
    if adapters.one_of("observation", form, ("array", "dict")) == "array":
        return array
    mask = gymnasium.spaces.Box(0, 1, (games.num_actions,), dtype=np.int8)
    return gymnasium.spaces.Dict(observation=array, action_mask=mask)


def _observation(space: gymnasium.spaces.Space[Any], now: Step, rows: Any) -> _Observation:
    array = now.observation[rows].copy()
    if isinstance(space, gymnasium.spaces.Dict):
        return {"observation": array, "action_mask": now.action_mask[rows].astype(np.int8)}
    return array


class _Env(gymnasium.Env[_Observation, int]):
    metadata = {"render_modes": list(adapters.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, games: VectorEnv, observation: str, on_illegal: str, render_mode: str | None
    ) -> None:
        self._games = games
        self._forfeits = adapters.forfeits(on_illegal)
        self._now: Step | None = None
        self._picture = ""
        self.render_mode = adapters.checked_render_mode(render_mode)
        self.observation_space = _observation_space(games, observation)
        self.action_space = gymnasium.spaces.Discrete(games.num_actions)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        super().reset(seed=seed)
        return self._show(self._games.reset(adapters.draw_seed(self.np_random)))

    def step(self, action: int) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        before = self._now
        if before is None:
            raise gymnasium.error.ResetNeeded("there is no game in play: call reset()")
        action = adapters.action_id(action)
        if self._forfeits and not adapters.is_legal(before, action):
            self._now = None
            reward = adapters.forfeit_reward(self._games.game)
            return self._seen(before), reward, True, False, self._info(True)
        after = self._games.step([action])
        terminated, truncated = bool(after.terminated[0]), bool(after.truncated[0])
        if not (terminated or truncated):
            observation, info = self._show(after)
            return observation, 0.0, False, False, info
        self._now = None
        reward = float(after.rewards[0, before.player[0]])
        return self._seen(before), reward, terminated, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that libraries for masked policies look for."""
        if self._now is None:
            return np.zeros(self._games.num_actions, dtype=bool)
        return np.array(self._now.action_mask[0])

    def render(self) -> Any:
        return adapters.render(self.render_mode, self._picture)

    def _show(self, now: Step) -> tuple[_Observation, dict[str, Any]]:
        self._now = now
        if self.render_mode:
            self._picture = repr(self._games.view(0))
            adapters.render(self.render_mode, self._picture)
        return self._seen(now), self._info()

    def _seen(self, now: Step) -> _Observation:
        return _observation(self.observation_space, now, 0)

    def _info(self, illegal: bool = False) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_action": illegal}


class _VectorEnv(gymnasium.vector.VectorEnv[_Observation, ArrayLike, NDArray[Any]]):
    """The games always restart at once. In the other modes, a new one waits unseen for its turn."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012
    # Which environments still show a game that has ended; None if none does.
    _over: NDArray[np.bool_] | None = None

    def __init__(
        self, games: VectorEnv, observation: str, mode: AutoresetMode, on_illegal: str
    ) -> None:
        self._games = games
        self._forfeits = adapters.forfeits(on_illegal)
        self._now: Step | None = None
        self.metadata = {"autoreset_mode": mode}
        self.num_envs = games.num_envs
        self.single_observation_space = _observation_space(games, observation)
        self.single_action_space = gymnasium.spaces.Discrete(games.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Iterable[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[_Observation, dict[str, Any]]:
        chosen = (options or {}).get("reset_mask")
        if chosen is not None and isinstance(seed, int):
            seed = range(seed, seed + self.num_envs)
        if isinstance(seed, Iterable):
            seeds = list(map(self._game_seed, seed))
            now = self._games.reset(seeds, where=chosen)
            self.np_random = np.random.default_rng(seeds)  # So that later resets repeat too.
        elif chosen is not None:
            now = self._games.reset(seed, where=chosen)
        else:
            super().reset(seed=seed)
            now = self._games.reset(adapters.draw_seed(self.np_random))
        left = None if chosen is None or self._over is None else self._over & ~np.asarray(chosen)
        return self._show(now, left), self._info(np.zeros(self.num_envs, dtype=bool))

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        before, mode = self._current(), self.metadata["autoreset_mode"]
        if self._over is not None and mode is AutoresetMode.DISABLED:
            raise gymnasium.error.ResetNeeded(
                f"the game in environment {self._over.argmax()} is over: reset it with reset_mask"
            )
        ids, illegal = self._playable(before, np.asarray(actions))
        after = self._games.step(ids, where=None if self._over is None else ~self._over)
        # A forfeited game took a stand-in move with the rest, and is now dropped.
        dropped = illegal & ~(after.terminated | after.truncated)
        now = self._games.reset(where=dropped) if dropped.any() else after

        rewards = after.rewards[np.arange(self.num_envs), before.player]
        if illegal.any():
            rewards[illegal] = adapters.forfeit_reward(self._games.game)
        terminated, truncated = after.terminated | illegal, after.truncated & ~illegal
        ended = terminated | truncated
        if mode is not AutoresetMode.SAME_STEP:
            return self._show(now, ended), rewards, terminated, truncated, self._info(illegal)
        observation, info = self._show(now, None), self._info(illegal)
        if ended.any():
            info |= self._final(before, ended, illegal)
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that libraries for masked policies look for."""
        return self._current().action_mask.copy()

    def _current(self) -> Step:
        if self._now is None:
            raise gymnasium.error.ResetNeeded("there are no games in play: call reset()")
        return self._now

    def _game_seed(self, seed: int | None) -> int:
        """What `env` makes of this seed."""
        whole = int(seed) if isinstance(seed, np.integer) else seed
        return adapters.draw_seed(self.np_random if whole is None else seeding.np_random(whole)[0])

    def _show(self, now: Step, over: NDArray[np.bool_] | None) -> _Observation:
        """Where a game is `over`, its last decision stays on show, so no mask is ever empty."""
        self._over = over if over is not None and over.any() else None
        if self._over is not None:
            now.observation[self._over] = self._current().observation[self._over]
            now.action_mask[self._over] = self._current().action_mask[self._over]
        self._now = now
        return _observation(self.observation_space, now, slice(None))

    def _playable(self, now: Step, ids: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The actions with a legal one in place of each that forfeits, and which those are."""
        well_formed = ids.shape == (self.num_envs,) and ids.dtype.kind in "iu"
        if not (self._forfeits and well_formed):  # the games themselves refuse what is wrong
            return ids, np.zeros(self.num_envs, dtype=bool)
        ids = ids.astype(np.int64)
        known = (ids >= 0) & (ids < self._games.num_actions)
        illegal = ~(known & now.action_mask[np.arange(self.num_envs), ids * known])
        if self._over is not None:
            illegal &= ~self._over
        ids[illegal] = now.action_mask[illegal].argmax(axis=1)
        return ids, illegal

    def _final(
        self, before: Step, ended: NDArray[np.bool_], illegal: NDArray[np.bool_]
    ) -> dict[str, Any]:
        last = _observation(self.observation_space, before, ended)
        final = np.full(self.num_envs, None, dtype=object)
        final[ended] = np.fromiter(iterate(self.observation_space, last), dtype=object)
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {"illegal_action": illegal.copy(), "_illegal_action": ended.copy()},
            "_final_info": ended.copy(),
        }

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        return {
            "action_mask": self._current().action_mask.astype(np.int8),
            "_action_mask": np.ones(self.num_envs, dtype=bool),
            "illegal_action": illegal,
            "_illegal_action": np.ones(self.num_envs, dtype=bool),
        }


publish(globals(), __name__)
