"""A bot's play in one round, written out as a strategy."""

from dudo import _checks, _core
from dudo._bots import BotLike, native_bot
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._strategy.strategy import Strategy


def strategy_from_bot(game: Round, bot: BotLike) -> Strategy:
    """The bot in both seats, at every history that its own claims can reach."""
    game = _checks.instance("game", game, Round)
    native = native_bot(bot, Match(game.dice, rules=game.rules))
    return Strategy._wrap(game, _core.strategy_from_bot(game._native, native))
