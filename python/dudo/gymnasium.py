"""Gymnasium environments, in which one learner plays against bots."""

import warnings
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import Bot, InputError, Match, MissingExtraError, Round, Step, VectorEnv
from dudo._front import adapters

with MissingExtraError.unless_installed("rl"):
    import gymnasium
    from gymnasium.vector.utils import batch_space

__all__ = ["env", "vector_env"]

_Observation = NDArray[np.uint8]
_Opponents = Bot | str | Iterable[Bot | str]


def env(
    game: Round | Match,
    opponents: _Opponents = "belief",
    *,
    seat: int | Literal["random"] = 0,
    on_illegal: Literal["forfeit", "raise"] = "forfeit",
    render_mode: Literal["ansi", "human"] | None = None,
) -> gymnasium.Env[_Observation, int]:
    """One game at a time. `info["action_mask"]` holds the legal actions.

    An illegal action ends the episode with -1 and sets `info["illegal_action"]`, unless
    `on_illegal` is "raise".
    """
    return _Env(_games(game, 1, opponents, seat, 1), on_illegal, render_mode)


def vector_env(
    game: Round | Match,
    num_envs: int,
    opponents: _Opponents = "belief",
    *,
    seat: int | Literal["random"] = 0,
    on_illegal: Literal["forfeit", "raise"] = "forfeit",
    threads: int | None = 1,
) -> gymnasium.vector.VectorEnv[_Observation, ArrayLike, NDArray[Any]]:
    """Many games, as `env` has one. A finished game restarts in the same step."""
    # The `rl` extra requires 1.4, but Gymnasium may have been installed without it.
    if gymnasium.__version__.startswith(("1.1.", "1.2.", "1.3.")):
        warnings.warn(
            f"RecordEpisodeStatistics in Gymnasium {gymnasium.__version__} reports wrong returns "
            "for games that restart in the same step, as these do: upgrade to 1.4 or later",
            stacklevel=2,
        )
    return _VectorEnv(_games(game, num_envs, opponents, seat, threads), on_illegal)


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


def _observation_space(games: VectorEnv) -> gymnasium.spaces.Space[Any]:
    return gymnasium.spaces.Box(0, adapters.highest_observation(games), dtype=np.uint8)


class _Env(gymnasium.Env[_Observation, int]):
    metadata = {"render_modes": list(adapters.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, games: VectorEnv, on_illegal: str, render_mode: str | None) -> None:
        self._games = games
        self._forfeits = adapters.forfeits(on_illegal)
        self._now: Step | None = None
        self._picture = ""
        self.render_mode = adapters.checked_render_mode(render_mode)
        self.observation_space = _observation_space(games)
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
            return before.observation[0], adapters.FORFEIT_REWARD, True, False, self._info(True)
        after = self._games.step([action])
        terminated, truncated = bool(after.terminated[0]), bool(after.truncated[0])
        if not (terminated or truncated):
            observation, info = self._show(after)
            return observation, 0.0, False, False, info
        self._now = None
        reward = float(after.rewards[0, before.player[0]])
        return before.observation[0], reward, terminated, truncated, self._info()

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
        return now.observation[0].copy(), self._info()

    def _info(self, illegal: bool = False) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_action": illegal}


class _VectorEnv(gymnasium.vector.VectorEnv[_Observation, ArrayLike, NDArray[Any]]):
    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(self, games: VectorEnv, on_illegal: str) -> None:
        self._games = games
        self._forfeits = adapters.forfeits(on_illegal)
        self._now: Step | None = None
        self.num_envs = games.num_envs
        self.single_observation_space = _observation_space(games)
        self.single_action_space = gymnasium.spaces.Discrete(games.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        if options and "reset_mask" in options:
            self._now = self._games.reset(seed, where=options["reset_mask"])
        else:
            super().reset(seed=seed)
            self._now = self._games.reset(adapters.draw_seed(self.np_random))
        return self._now.observation.copy(), self._info(np.zeros(self.num_envs, dtype=bool))

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        before = self._current()
        ids, illegal = self._playable(before, np.asarray(actions))
        after = self._games.step(ids)
        # A forfeited game took a stand-in move with the rest, and is now dropped.
        dropped = illegal & ~(after.terminated | after.truncated)
        self._now = self._games.reset(where=dropped) if dropped.any() else after

        rewards = after.rewards[np.arange(self.num_envs), before.player]
        rewards[illegal] = adapters.FORFEIT_REWARD
        terminated, truncated = after.terminated | illegal, after.truncated & ~illegal
        info = self._info(illegal)
        if (ended := terminated | truncated).any():
            final = np.full(self.num_envs, None, dtype=object)
            final[ended] = np.fromiter(before.observation[ended], dtype=object)
            final_info = {"illegal_action": illegal.copy(), "_illegal_action": ended.copy()}
            info |= {"final_obs": final, "_final_obs": ended}
            info |= {"final_info": final_info, "_final_info": ended.copy()}
        return self._now.observation.copy(), rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that libraries for masked policies look for."""
        return self._current().action_mask.copy()

    def _current(self) -> Step:
        if self._now is None:
            raise gymnasium.error.ResetNeeded("there are no games in play: call reset()")
        return self._now

    def _playable(self, now: Step, ids: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The actions with a legal one in place of each that forfeits, and which those are."""
        well_formed = ids.shape == (self.num_envs,) and ids.dtype.kind in "iu"
        if not (self._forfeits and well_formed):  # the games themselves refuse what is wrong
            return ids, np.zeros(self.num_envs, dtype=bool)
        ids = ids.astype(np.int64)
        known = (ids >= 0) & (ids < self._games.num_actions)
        illegal = ~(known & now.action_mask[np.arange(self.num_envs), ids * known])
        ids[illegal] = now.action_mask[illegal].argmax(axis=1)
        return ids, illegal

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        return {
            "action_mask": self._current().action_mask.astype(np.int8),
            "_action_mask": np.ones(self.num_envs, dtype=bool),
            "illegal_action": illegal,
            "_illegal_action": np.ones(self.num_envs, dtype=bool),
        }
