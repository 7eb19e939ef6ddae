"""What simulations and tournaments report."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._play import intervals
from dudo._play.intervals import Estimate
from dudo._storage.spreadsheet import csv_text, listed

_COUNTS = ("matches", "wins", "challenges_won", "challenges_lost", "calzas_won", "calzas_lost")
_ESTIMATES = ("win_rate", "mean_place", "challenge_success")


@dataclasses.dataclass(frozen=True, kw_only=True)
class PlayerResult:
    """One bot's totals.

    Attributes:
        name: The bot's name, with any parameters.
        matches: How many it played.
        places: How often it came first, second and so on.
        challenges_won: Its own challenges that were right.
        challenges_lost: Its own challenges that were wrong.
        calzas_won: Its exact calls that were right.
        calzas_lost: Its exact calls that were wrong.
    """

    name: str
    matches: int
    places: tuple[int, ...]
    challenges_won: int
    challenges_lost: int
    calzas_won: int
    calzas_lost: int
    _challenge_moments: tuple[int, int, int] = dataclasses.field(repr=False)

    @property
    def wins(self) -> int:
        """The matches that it won."""
        return self.places[0]

    @property
    def win_rate(self) -> Estimate:
        """The share of its matches that it won."""
        return intervals.proportion(self.wins, self.matches)

    @property
    def place_rates(self) -> tuple[Estimate, ...]:
        """The share of its matches in which it took each place, from the first."""
        return tuple(intervals.proportion(count, self.matches) for count in self.places)

    @property
    def mean_place(self) -> Estimate | None:
        """Over the matches in which it took a place, which one still in at truncation does not."""
        placed, total, squares = (
            sum(count * place**power for place, count in enumerate(self.places, 1))
            for power in range(3)
        )
        return intervals.mean(total, squares, placed, (1, len(self.places))) if placed else None

    @property
    def challenge_success(self) -> Estimate | None:
        """The share of its own challenges that it won; None if it made none."""
        return intervals.clustered_proportion(
            self.challenges_won, self.challenges_lost, self._challenge_moments
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain data, fit for JSON."""
        estimates = {name: getattr(self, name) for name in _ESTIMATES}
        return {
            "name": self.name,
            **{name: getattr(self, name) for name in _COUNTS},
            "places": list(self.places),
            **{name: estimate and estimate._asdict() for name, estimate in estimates.items()},
        }

    def _row(self) -> dict[str, object]:
        row: dict[str, object] = {name: getattr(self, name) for name in ("name", *_COUNTS)}
        for name in _ESTIMATES:
            columns = (name, f"{name}_lower", f"{name}_upper")
            row.update(zip(columns, getattr(self, name) or (None,) * 3, strict=True))
        return row | {f"place_{place}": count for place, count in enumerate(self.places, 1)}


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class SimulationResult:
    """The totals of many matches at one table.

    Attributes:
        match: The rules, and each seat's dice.
        matches: How many were played.
        seed: What repeats the run.
        seating: "random" or "fixed".
        players: Each bot's totals, in the order given.
        truncated: The matches that were stopped after 1,000 rounds, with no winner.
        rounds: The rounds of all matches.
        decisions: The moves of all matches.
    """

    match: Match
    matches: int
    seed: int
    seating: str
    players: tuple[PlayerResult, ...]
    truncated: int
    rounds: int
    decisions: int

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `dudo simulate --json` prints it."""
        return _settings(self) | {
            "truncated": self.truncated,
            "rounds": self.rounds,
            "decisions": self.decisions,
            "players": [player.to_dict() for player in self.players],
        }

    def to_csv(self) -> str:
        """A row for each player."""
        return csv_text(
            player._row() | _setting_cells(self, seat) for seat, player in enumerate(self.players)
        )

    def __repr__(self) -> str:
        return f"<SimulationResult of {self.matches:,} matches: {_win_rates(self.players)}>"


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class TournamentResult:
    """A duel for each pair of bots.

    Attributes:
        match: The rules, and each seat's dice.
        matches: How many each pair played.
        seed: What repeats the run.
        seating: "random" or "fixed".
        players: Each bot's totals over all of its duels, in the order given.
        duels: Each pair's result, by the two bots' places in `players`, the earlier one first.
    """

    match: Match
    matches: int
    seed: int
    seating: str
    players: tuple[PlayerResult, ...]
    duels: Mapping[tuple[int, int], SimulationResult]

    def win_rate(self, bot: int, opponent: int) -> Estimate:
        """How often one bot beat another.

        Args:
            bot: The winner's place in `players`.
            opponent: The other's place there.
        """
        return self._side(bot, opponent).win_rate

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `dudo tournament --json` prints it."""
        return _settings(self) | {
            "players": [player.to_dict() for player in self.players],
            "duels": [duel.to_dict() for duel in self.duels.values()],
        }

    def to_csv(self) -> str:
        """A row for each bot against each opponent."""
        return csv_text(
            {"name": player.name, "opponent": other.name}
            | self._side(i, j)._row()
            | _setting_cells(self, int(i > j))
            for i, player in enumerate(self.players)
            for j, other in enumerate(self.players)
            if i != j
        )

    def _side(self, bot: int, opponent: int) -> PlayerResult:
        last = len(self.players) - 1
        if checks.integer("bot", bot, 0, last) == checks.integer("opponent", opponent, 0, last):
            raise InputError("a bot does not play itself")
        return self.duels[min(bot, opponent), max(bot, opponent)].players[int(bot > opponent)]

    def __repr__(self) -> str:
        return f"<TournamentResult of {self.matches:,} matches a pair: {_win_rates(self.players)}>"


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Comparison:
    """Two agents, each in the same seat of the same matches.

    Attributes:
        match: The rules, and each seat's dice.
        matches: How many each of the two played.
        seed: What repeats the run.
        seating: "random" or "fixed".
        names: Those of the two.
        among: Those of the agents in the other seats.
        difference: The first's chance to win less the second's, with luck taken out.
        win_rates: How often each won, luck and all.
    """

    match: Match
    matches: int
    seed: int
    seating: str
    names: tuple[str, str]
    among: tuple[str, ...]
    difference: Estimate
    win_rates: tuple[Estimate, Estimate]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `dudo compare --json` prints it."""
        return _settings(self) | {
            "names": list(self.names),
            "among": list(self.among),
            "difference": self.difference._asdict(),
            "win_rates": [rate._asdict() for rate in self.win_rates],
        }

    def to_csv(self) -> str:
        """One row."""
        row: dict[str, object] = dict(zip(("first", "second"), self.names, strict=True))
        row |= {"among": "; ".join(self.among), "matches": self.matches}
        columns = "difference", "first_win_rate", "second_win_rate"
        for name, (value, lower, upper) in zip(
            columns, (self.difference, *self.win_rates), strict=True
        ):
            row |= {name: value, f"{name}_lower": lower, f"{name}_upper": upper}
        return csv_text([row | _setting_cells(self, 0)])

    def __repr__(self) -> str:
        difference = "{:+.2%} ({:+.2%} to {:+.2%})".format(*self.difference)
        return f"<Comparison of {self.matches:,} matches: {' less '.join(self.names)} {difference}>"


_Result: TypeAlias = SimulationResult | TournamentResult | Comparison


def _settings(result: _Result) -> dict[str, Any]:
    return {
        "rules": dataclasses.asdict(result.match.rules),
        "dice": list(result.match.dice),
        "matches": result.matches,
        "seed": result.seed,
        "seating": result.seating,
    }


def _setting_cells(result: _Result, seat: int) -> dict[str, object]:
    """What it takes to run it again. A bot has a seat of its own only with fixed seating."""
    return {
        "rules": str(result.match.rules),
        "dice": listed(result.match.dice),
        "seating": result.seating,
        "seat": seat if result.seating == "fixed" else None,
        "seed": result.seed,
    }


def _win_rates(players: Iterable[PlayerResult]) -> str:
    return ", ".join(f"{player.name} {player.win_rate.value:.1%}" for player in players)
