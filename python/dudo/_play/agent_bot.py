"""Any agent, asked one decision at a time."""

from typing import Any

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import actions
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.view import View
from dudo._play.agents import AgentLike, Game, agent_label, as_agent, native_agent


class AgentBot:
    """A `Bot` that plays as an agent does in one game."""

    def __init__(self, agent: AgentLike, game: Game) -> None:
        if not isinstance(game, Round | Match):
            raise TypeError(f"game must be a Round or a Match, not {game!r}")
        self._agent, self._game = as_agent(agent), game
        self._native = native_agent(self._agent, game)
        self.name = agent_label(self._agent)

    def probabilities(self, view: View, /) -> dict[str, float]:
        """The actions that it may play, in the order of `legal_actions`."""
        mix = self._native.probabilities(self._checked(view)._native)
        return {actions.from_native(move): probability for move, probability in mix}

    def act(self, view: View, seed: int | None = None) -> str:
        """One action, drawn from `probabilities`. Give each decision a seed of its own."""
        move = self._native.act(self._checked(view)._native, checks.seed(seed))
        return actions.from_native(move)

    def _checked(self, view: View) -> View:
        game, dice = self._game, checks.instance("view", view, View).dice
        if view.rules != game.rules:
            raise InputError(f"the view's rules are {view.rules}, not {game.rules}")
        if isinstance(game, Round):
            fits = (dice, view.opener, view.palifico) == (game.dice, 0, False)
        else:
            fits = len(dice) == game.players and all(map(int.__le__, dice, game.dice))
        if not fits:
            raise InputError(f"{view!r} is not from {game!r}")
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        return bot_for, (self._agent, self._game)

    def __repr__(self) -> str:
        return f"bot_for({self._agent!r}, {self._game!r})"


def bot_for(agent: AgentLike, game: Game) -> AgentBot:
    """Any agent as a bot with `probabilities(view)` and `act(view)`, such as to play at a `Table`.

    Args:
        agent: A bot or its name, a strategy, a solution or a batched policy. One that cannot play
            all of `game` is refused.
        game: The `Round` or `Match` whose views the bot will be asked about.
    """
    return AgentBot(agent, game)
