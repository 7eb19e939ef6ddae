"""One person's way of playing."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game import actions
from dudo._game.match import Match
from dudo._game.names import name_key
from dudo._game.past import RoundResult, native_past
from dudo._game.round import Round
from dudo._game.view import View
from dudo._play.intervals import Estimate
from dudo._profiles import words
from dudo._profiles.habits import HABITS, Counts, counts_by_seat, habits_in
from dudo._records.season import RecordsLike, read_season


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Profile:
    """How one person plays, from `dudo.profile`.

    It is also an agent that plays as they do, under any rules, and an opponent for `advise`.

    Attributes:
        name: Theirs, as the first record spells it.
        matches: The matches that it was learned from.
        rounds: The finished rounds in which they had dice.
        moves: Their claims and calls in those.
        habits: How often they did each thing in `Profile.HABITS`, with its 95% interval. One that
            had no occasion is left out. The odds of a claim are those by their own dice alone, and
            a wild die counts as the face claimed.
        counts: For the same habits, the times and the occasions.
        expert_habits: How often `master` would have done so in their place, with their dice
            or with guesses at those that are not known. The last two habits have no such figure.
        tips: A sentence or two on how to play against them.
    """

    HABITS: ClassVar[Mapping[str, str]] = HABITS

    name: str
    matches: int
    rounds: int
    moves: int
    habits: Mapping[str, Estimate] = dataclasses.field(hash=False)
    counts: Mapping[str, tuple[int, int]] = dataclasses.field(hash=False)
    expert_habits: Mapping[str, float] = dataclasses.field(hash=False)
    tips: tuple[str, ...]
    _numbers: tuple[float, ...]  # Those of the core's fitted player.

    def probabilities(self, view: View, /) -> dict[str, float]:
        """How often they would play each action, in the order of `legal_actions`.

        Args:
            view: What the player to move knows.
        """
        mix = self._bot.probabilities(checks.instance("view", view, View)._native)
        return {actions.from_native(move): probability for move, probability in mix}

    def act(self, view: View, seed: int | None = None) -> str:
        """One action, drawn from `probabilities`.

        Args:
            view: What the player to move knows.
            seed: Decides the draw; by default, a fresh one. Give each decision its own.
        """
        native = checks.instance("view", view, View)._native
        return actions.from_native(self._bot.act(native, checks.seed(seed)))

    def to_dict(self) -> dict[str, Any]:
        """What a person can read of it, as plain data for JSON."""
        habits = {
            habit: dict(zip(("times", "occasions"), self.counts[habit], strict=True))
            | share._asdict()
            | {"expert": self.expert_habits.get(habit)}
            for habit, share in self.habits.items()
        }
        sizes = {"matches": self.matches, "rounds": self.rounds, "moves": self.moves}
        return {"name": self.name, **sizes, "habits": habits, "tips": list(self.tips)}

    @functools.cached_property
    def _bot(self) -> _core.Bot:
        return _core.profile_bot(self.name, _core.Profile(self._numbers))

    def _bot_for(self, game: Round | Match) -> _core.Bot:
        return self._bot

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_bot"}

    def __repr__(self) -> str:
        matches = f"{self.matches} match{'es' * (self.matches != 1)}"
        return f"<Profile of {self.name}, from {matches}>"


class _Seat(NamedTuple):
    """What one person did in one match."""

    rounds: list[Counts]
    moves: int


def profile(
    records: RecordsLike, *, players: Iterable[str] | str | None = None
) -> dict[str, Profile]:
    """How each person plays, by name, from the finished rounds of their matches.

    The matches may be under any rules, and from memory: dice that are not known are summed out.
    Names that differ only in case are one person's. A file that cannot be read, or that repeats
    a match, is passed over with a `RecordWarning`.

    Args:
        records: A `Record`, a file or a folder, or a list of them. A folder stands for all the
            files in it and in its folders, but for hidden ones.
        players: Give only these, by name.
    """
    season = read_season(records)
    names, wanted = season.names(), season.names(players)
    numbers = {key: number for number, key in enumerate(names)}
    played = []
    seats: list[list[_Seat]] = [[] for _ in names]
    for record in season.records.values():
        results, people = record.results, [numbers[name_key(name)] for name in record.names]
        played.append((record.match._native, native_past(record.match, results), people))
        for seat, person in enumerate(people):
            if own := [result for result in results if result.hands[seat]]:
                seats[person].append(_seat_in(record.match, own, seat))
    if not any(seats):
        raise InputError("no record has a finished round to learn from")
    learned = _core.learn_profiles(played, len(names))
    return {
        name: _profile(name, own, native)
        for name, own, native in zip(names.values(), seats, learned, strict=True)
        if own and name_key(name) in wanted
    }


def _seat_in(match: Match, results: list[RoundResult], seat: int) -> _Seat:
    moves = sum((*result.claimants, result.caller).count(seat) for result in results)
    return _Seat([counts_by_seat(match, result)[seat] for result in results], moves)


def _profile(name: str, seats: list[_Seat], native: _core.Profile) -> Profile:
    rounds = [counts for seat in seats for counts in seat.rounds]
    habits, moves = habits_in(rounds), sum(seat.moves for seat in seats)
    return Profile(
        name=name,
        matches=len(seats),
        rounds=len(rounds),
        moves=moves,
        habits={key: habit.share for key, habit in habits.items()},
        counts={key: (habit.times, habit.occasions) for key, habit in habits.items()},
        expert_habits={key: h.expert for key, h in habits.items() if h.expert is not None},
        tips=words.tips(name, habits),
        _numbers=tuple(native.numbers()),
    )
