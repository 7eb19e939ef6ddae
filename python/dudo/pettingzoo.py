"""A PettingZoo environment, in which agents take turns at every seat."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from dudo import InputError, Match, MissingExtraError, Round, Step, VectorEnv, View
from dudo._front import adapters
from dudo._public import publish

with MissingExtraError.unless_installed("rl"):
    import pettingzoo
    from gymnasium import spaces

__all__ = ["env"]


def env(
    game: Round | Match,
    *,
    on_illegal: Literal["forfeit", "raise"] = "forfeit",
    render_mode: Literal["ansi", "human"] | None = None,
) -> pettingzoo.AECEnv:
    """An AEC environment with the agents "player_0", "player_1" and so on, one to a seat.

    Args:
        game: A `Match`, or a `Round`, which ends at its call.
        on_illegal: With "forfeit", an illegal action ends the episode and sets its agent's
            `info["illegal_action"]`. That agent gets -1, or minus the game's largest payoff if that
            is less. With "raise" it raises `IllegalMoveError`, and the game goes on.
        render_mode: "ansi" returns, and "human" prints, what the agent to move knows.
    """
    return _Env(VectorEnv(game), on_illegal, render_mode)


class _Env(pettingzoo.AECEnv):  # type: ignore[misc]
    metadata = {  # noqa: RUF012
        "name": f"dudo_v{VectorEnv.OBSERVATION_VERSION}",
        "render_modes": list(adapters.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(self, games: VectorEnv, on_illegal: str, render_mode: str | None) -> None:
        super().__init__()
        self._games = games
        self._forfeits = adapters.forfeits(on_illegal)
        self._now: Step | None = None
        self._views: dict[str, View] = {}
        self.render_mode = adapters.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(games.players)]
        self.agents: list[str] = []
        self.action_spaces = {a: spaces.Discrete(games.num_actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, adapters.highest_observation(games), dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (games.num_actions,), dtype=np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        now = self._games.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self._show(now)

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise InputError("there is no game in play: call reset()")
        if self._now is None:
            self._was_dead_step(action)
            return
        action = adapters.action_id(action)
        if self._forfeits and not adapters.is_legal(self._now, action):
            offender = self.agent_selection
            self.infos[offender] = {"illegal_action": True}
            forfeit = adapters.forfeit_reward(self._games.game)
            self._end([forfeit if a == offender else 0.0 for a in self.agents])
            return
        after = self._games.step([action])
        if after.terminated[0] or after.truncated[0]:
            self._end(after.rewards[0].tolist(), truncated=bool(after.truncated[0]))
        else:
            self._show(after)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        if agent not in self._views:
            raise InputError(f"after reset() the agents are {self.possible_agents}, not {agent!r}")
        mask = np.zeros(self._games.num_actions, dtype=np.int8)
        if self._now is not None and agent == self.agent_selection:
            mask[:] = self._now.action_mask[0]
        return {"observation": self._games.encode(self._views[agent]), "action_mask": mask}

    def render(self) -> str | None:
        """What the agent to move knows."""
        picture = repr(self._views[self.agent_selection]) if self._views else ""
        return adapters.render(self.render_mode, picture)

    def close(self) -> None:
        """There is nothing to release."""

    def _show(self, now: Step) -> None:
        self._now = now
        self.agent_selection = self.possible_agents[now.player[0]]
        # Kept now, as the last move of a game replaces it with the next.
        self._views = {agent: self._games.view(0, seat) for seat, agent in enumerate(self.agents)}
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: list[float], truncated: bool = False) -> None:
        self._now = None
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, not truncated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self._accumulate_rewards()


publish(globals(), __name__)
