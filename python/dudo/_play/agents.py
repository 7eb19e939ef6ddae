"""Whatever can take a seat: a bot or its name, a strategy, a solution, or a batched policy.

Everything that takes an agent asks here. A class of the library becomes one with a `_bot_for`
method, or with a `strategy` that has it.
"""

from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base.errors import InputError
from dudo._bots import Bot, BuiltinBot, as_bot, bot_label, native_bot, turn_of
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.view import View
from dudo._solution.match_solution import MatchSolution
from dudo._storage.match_file import for_rules
from dudo._strategy.policy import BatchedPolicy, ObservedBatch, checked_answer
from dudo._strategy.strategy import Strategy

Game: TypeAlias = Round | Match


class _MakesBot(Protocol):
    def _bot_for(self, game: Game, /) -> _core.Bot:
        """Raises InputError unless it can play all of `game`."""


class _Solved(Protocol):
    @property
    def strategy(self) -> Strategy | _MakesBot: ...


Agent: TypeAlias = Bot | Strategy | MatchSolution | _Solved | _MakesBot | BatchedPolicy
AgentLike: TypeAlias = Agent | str


def stored_play(agent: object) -> Strategy | MatchSolution | _MakesBot | None:
    """What the core plays for a strategy or a solution."""
    is_solution = not callable(agent) and not hasattr(agent, "probabilities")
    play: Any = getattr(agent, "strategy", agent) if is_solution else agent
    return play if isinstance(play, Strategy | MatchSolution) or hasattr(play, "_bot_for") else None


def as_agent(given: AgentLike) -> Agent:
    """A name's bot, or the agent itself."""
    if isinstance(given, str | type):
        return as_bot(given)  # type: ignore[arg-type]
    if callable(getattr(given, "probabilities", given)) or stored_play(given) is not None:
        return given
    raise TypeError(
        "an agent must be a bot's name, an object with a probabilities(view) method, a Strategy, "
        f"a solution or a batched function, not {given!r}"
    )


def is_policy(agent: Agent) -> bool:
    return callable(agent) and not hasattr(agent, "probabilities")


def is_python_bot(agent: Agent) -> bool:
    """Whether Python is called for each move, so that threads would only queue for the GIL."""
    return not (type(agent) is BuiltinBot or is_policy(agent) or stored_play(agent) is not None)


def agent_label(agent: Agent) -> str:
    """Its `name`, or else that of its function or its class."""
    return bot_label(agent, getattr(agent, "__name__", None))


def native_agent(given: AgentLike, game: Game) -> _core.Bot:
    """Any agent, as the core takes it for this game. One that cannot play it all is refused."""
    agent: Any = as_agent(given)
    play = stored_play(agent)
    if isinstance(play, Strategy):
        return _strategy_bot(play, game)
    if isinstance(play, MatchSolution):
        return _solution_bot(play, game)
    if play is not None:
        return play._bot_for(game)
    if is_policy(agent):
        return _policy_bot(agent, game)
    return native_bot(agent, Match(game.dice, rules=game.rules))


def native_agents(agents: Iterable[Agent], game: Game) -> list[_core.Bot]:
    """An agent that has several seats is made ready once."""
    seated = list(agents)
    distinct = {id(agent): agent for agent in seated}
    natives = {key: native_agent(agent, game) for key, agent in distinct.items()}
    return [natives[id(agent)] for agent in seated]


def _strategy_bot(strategy: Strategy, game: Game) -> _core.Bot:
    strategy._in_whole_round("playing")
    strategy._check_plays("playing", 0, 1)
    refusal = f"a strategy for {strategy.game!r} cannot play {game!r}"
    if game.dice != strategy.game.dice:
        raise InputError(f"{refusal}, which has other dice")
    if isinstance(game, Match) and game.dice != (1, 1):
        raise InputError(
            f"{refusal}, whose later rounds have fewer dice: use dudo.solve(match) or "
            "dudo.presolved(rules)"
        )
    return _core.strategy_bot(strategy.for_game(Round(game.dice, game.rules))._native)


def _solution_bot(solution: MatchSolution, game: Game) -> _core.Bot:
    if game.dice not in solution.states:
        raise InputError(
            f"a solution of {solution.match!r} cannot play {game!r}, which starts with other dice. "
            "dudo.bot('equilibrium', solution=...) leaves such rounds to the bot master"
        )
    return for_rules(solution._native, game.rules).bot()


def _policy_bot(policy: BatchedPolicy, game: Game) -> _core.Bot:
    turn = turn_of(policy)

    def answer(
        seat: int, observation: NDArray[np.uint8], action_mask: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        batch = ObservedBatch(game, seat, observation, action_mask)
        try:
            with turn:
                return checked_answer(policy, batch)
        except AttributeError as error:
            if error.obj is not batch or not hasattr(View, error.name or ""):
                raise
            raise TypeError(
                f"a function is given an InfosetBatch, which has no {error.name}: "
                "to be given a View, write a class with a probabilities(view) method"
            ) from error

    match = Match(game.dice, rules=game.rules)
    return _core.policy_bot(agent_label(policy), match._native, game.num_actions, answer)
