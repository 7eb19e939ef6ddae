"""Habits in a player's words: what stands out, and how to play against it."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from dudo._game.match import Match
from dudo._game.names import does, whose
from dudo._game.past import RoundResult
from dudo._game.view import View
from dudo._profiles.habits import Habit, counts_by_seat, habits_in

_MORE, _LESS = 1, -1
# How far a habit's whole interval must be from an expert's share. Many habits are looked at, and
# without a margin one of them would often stand out by luck.
_MARGIN = 0.05
_LEAST_OCCASIONS = 3
_MOST_TIPS = 2
_ENOUGH_RAISES = 50  # With known dice.


class _Tell(NamedTuple):
    """A habit that is more or less common than an expert's. One tip on a topic is enough."""

    habit: str
    side: int
    topic: str
    tip: str


_DONE = {
    "opens_best_face": "opened on the best face in the hand in {} rounds",
    "opens_missing_face": "opened on a face missing from the hand in {} rounds",
    "bluffs": "bluffed on a face missing from the hand in {} raises",
    "follows": "stayed on the same face in {} raises",
    "jumps": "gone higher than was needed in {} raises",
    "challenges": "challenged {} claims",
    "challenges_unlikely": "challenged {} claims that looked unlikely",
    "challenges_doubtful": "challenged {} claims that could go either way",
    "challenges_likely": "challenged {} claims that looked likely",
    "challenges_won": "won {} challenges",
    "caught": "been wrong in {} claims that were challenged",
}
_BELIEVE = "Believe {whose} claims, and count on those dice"
_TRUE_CLAIMS = "Pass on claims that are true, and let the challenge come"
_TELLS = (
    _Tell("opens_best_face", _MORE, "honesty", "Believe {whose} opening, and count on those dice"),
    _Tell("opens_best_face", _LESS, "honesty", "Read little into {whose} opening"),
    _Tell("opens_missing_face", _MORE, "honesty", "Do not build on {whose} opening"),
    _Tell("opens_missing_face", _LESS, "honesty", _BELIEVE),
    _Tell("bluffs", _MORE, "honesty", "Doubt {whose} raises, and go by your own dice"),
    _Tell("bluffs", _LESS, "honesty", _BELIEVE),
    _Tell("follows", _MORE, "raising", "Name a face that you lack, and challenge it later"),
    _Tell("jumps", _MORE, "raising", "Have a challenge ready for {whose} big raises"),
    _Tell("challenges", _LESS, "doubt", "Raise boldly, as a challenge seldom comes"),
    _Tell("challenges", _MORE, "doubt", _TRUE_CLAIMS),
    _Tell("challenges_unlikely", _LESS, "doubt", "Bluff when in trouble, as it often passes"),
    _Tell("challenges_unlikely", _MORE, "doubt", "Do not expect a long shot to get through"),
    _Tell("challenges_doubtful", _LESS, "doubt", "Raise boldly, as a doubtful claim often passes"),
    _Tell("challenges_doubtful", _MORE, "doubt", "Bluff less, and claim high with a good hand"),
    _Tell("challenges_likely", _MORE, "doubt", _TRUE_CLAIMS),
    _Tell("challenges_won", _LESS, "doubt", _TRUE_CLAIMS),
    _Tell("caught", _LESS, "honesty", "Think twice before you challenge {whose} claims"),
)
# Between strong players most challenges win, so only a share below a half says anything.
_EVEN_ODDS = ("challenges_won", "caught")


def tips(name: str, habits: Mapping[str, Habit]) -> tuple[str, ...]:
    """A sentence or two on how to play against someone, each with its evidence."""
    by_topic: dict[str, str] = {}
    for tell in _standing_out(habits):
        tip = tell.tip.format(whose=whose(name))
        by_topic.setdefault(tell.topic, f"{tip}: {does(name, 'has')} {_done(tell, habits)}.")
    if by_topic:
        return tuple(by_topic.values())[:_MOST_TIPS]
    if "bluffs" not in habits or habits["bluffs"].occasions < _ENOUGH_RAISES:
        return (f"It is too early to tell: record more of {whose(name)} rounds, with the dice.",)
    return (f"No habit stands out in {whose(name)} moves, so play as against a strong player.",)


def shown(view: View, seat: int) -> str | None:
    """What stands out most in a seat's past, such as "has won none of 6 challenges"."""
    return _shown(view.match, view.past, seat)


@functools.lru_cache(maxsize=64)
def _shown(match: Match, past: tuple[RoundResult, ...], seat: int) -> str | None:
    habits = habits_in(counts_by_seat(match, result)[seat] for result in past)
    return next((f"has {_done(tell, habits)}" for tell in _standing_out(habits)), None)


def _standing_out(habits: Mapping[str, Habit]) -> list[_Tell]:
    """The clearest first."""

    def gap(tell: _Tell) -> float:
        habit = habits.get(tell.habit)
        if habit is None or habit.occasions < _LEAST_OCCASIONS:
            return 0
        usual = 0.5 if tell.habit in _EVEN_ODDS else habit.expert
        if usual is None:
            return 0
        return habit.share.lower - usual if tell.side == _MORE else usual - habit.share.upper

    return sorted((tell for tell in _TELLS if gap(tell) > _MARGIN), key=gap, reverse=True)


def _done(tell: _Tell, habits: Mapping[str, Habit]) -> str:
    habit = habits[tell.habit]
    only = "only " * (tell.side == _LESS)
    times = f"{only}{habit.times}" if habit.times else "none"
    return _DONE[tell.habit].format(f"{times} of {habit.occasions}")
