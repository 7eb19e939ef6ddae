"""The review of a match, decision by decision."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._coach.advice import Advice, advice_from
from dudo._coach.analysis import Analysis, analyse
from dudo._coach.opponents import NamedOpponents, named_opponents
from dudo._coach.solved import SolutionLike, solution_for
from dudo._game.claim import Claim
from dudo._game.names import name_key
from dudo._game.view import View
from dudo._records.record import Record, RecordedMove
from dudo._solution import Solution
from dudo._storage.atomic import PathLike
from dudo._storage.spreadsheet import csv_text, listed

_METHODS = {"equilibrium": "solution", "search": "search", "master": "roll-outs"}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Decision:
    """One move, judged by what its player could see.

    Args:
        round: The number of its round, from 1.
        move: Its number in that round, from 1.
        player: The name of whoever made it.
        view: What they could see.
        action: The move.
        action_probability: The chance that the claim made was true, given the hand alone.
        advice: What `advise` says there.
        best: `action` if nothing was wrong with it, and otherwise the advice's likeliest, which for
            a call out of turn may be "wait".
        win_probability: The estimated chance to win the match after `action`.
        given_up: The smaller of its two losses beside the advice, against experts and against the
            table as it is read, beyond the estimates' error.
        method: The kind of those estimates: "solution", "search" or "roll-outs".
        action_odds: As in `Advice.odds`.
        action_kind: As in `Advice.kinds`.
        provable_blunder: Whether the player's own dice show the move to be wrong.
    """

    # The least that a move must give up to get each grade.
    GRADES: ClassVar[Mapping[str, float]] = {
        "sound": 0,
        "slip": 0.01,
        "mistake": 0.04,
        "blunder": 0.1,
    }

    round: int
    move: int
    player: str
    view: View
    action: str
    action_probability: float | None
    advice: Advice
    best: str
    win_probability: float
    given_up: float
    method: str
    action_odds: float | None = None
    action_kind: str | None = None
    provable_blunder: bool = False

    @property
    def grade(self) -> str:
        """By what it gave up: "sound", "slip", "mistake" or "blunder".

        A provable blunder is one however little was left to lose.
        """
        if self.provable_blunder:
            return "blunder"
        reached = [grade for grade, least in self.GRADES.items() if self.given_up >= least]
        return reached[-1] if reached else "sound"


@dataclasses.dataclass(frozen=True, kw_only=True)
class Skip:
    """The part of a round that a review could not grade.

    Args:
        round: The number of the round, from 1.
        move: The first move that is skipped: 1 for the whole round.
        reason: A line for each fault, which names the record's line.
    """

    round: int
    move: int
    reason: str


@dataclasses.dataclass(frozen=True, repr=False)
class Review:
    """The graded decisions of a match.

    Args:
        record: The match, without the hands that `in_play` hides.
        decisions: In the order of play.
        skipped: What could not be graded, for a slip at the table or a gap in the record.
        in_play: Whether the last round is still being played against bots. Their dice in it are
            then unknown here, and their moves in it are not graded.
    """

    record: Record
    decisions: tuple[Decision, ...]
    skipped: tuple[Skip, ...] = ()
    in_play: bool = False

    @property
    def given_up(self) -> dict[str, float]:
        """The estimates added up, for each player who was graded."""
        totals: dict[str, float] = {}
        for decision in self.decisions:
            totals[decision.player] = totals.get(decision.player, 0) + decision.given_up
        return totals

    def to_csv(self) -> str:
        """A row for each decision, and one with the grade "skipped" for each of `skipped`."""
        return csv_text(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        rows = list(map(_row, self.decisions))
        blank = dict.fromkeys(rows[0] if rows else ("round", "move", "grade", "reason"))
        rows += [blank | vars(skip) | {"grade": "skipped"} for skip in self.skipped]
        return sorted(rows, key=lambda row: (row["round"], row["move"]))

    def __repr__(self) -> str:
        return f"<Review of {len(self.decisions)} decisions in {self.record!r}>"


def _row(decision: Decision) -> dict[str, object]:
    advice, view = decision.advice, decision.view
    return {
        "round": decision.round,
        "move": decision.move,
        "player": decision.player,
        "hand": listed(view.hand),
        "history": " ".join(view.history),
        "action": decision.action,
        "claim_probability": advice.claim_probability,
        "source": advice.source,
        "advice": " ".join(f"{action}={share:.4g}" for action, share in advice.actions.items()),
        "best": decision.best,
        "estimated_win_probability": decision.win_probability,
        "estimated_given_up": decision.given_up,
        "method": decision.method,
        "rules": str(view.rules),
        "dice": listed(view.dice),
        "seat": view.seat,
        "informed_probability": advice.informed_probability,
        "advised_win_probability": advice.win_probability,
        "grade": decision.grade,
        "reason": advice.reason,
    }


def review_match(
    record: Record | PathLike,
    *,
    players: Iterable[str] | str | None = None,
    rounds: Iterable[int] | None = None,
    solution: SolutionLike = None,
    opponents: NamedOpponents = "unknown",
    seed: int | None = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """The public `review` describes the arguments."""
    given = record if isinstance(record, Record) else Record.load(record, strict=False)
    record = given._concealed()
    seats = _seats(record, players)
    every = range(1, len(record.rounds) + 1)
    chosen = (
        every if rounds is None else {checks.integer("round", n, 1, len(every)) for n in rounds}
    )
    solved = solution_for(record.match.rules, solution)
    if isinstance(solved, Solution):
        raise InputError("a review needs a solved match, not one round: use dudo solve --match")
    only_seat = min(seats) if len(seats) == 1 else None
    seated = named_opponents(opponents, record.match, record.names, only_seat)
    seed = checks.seed(seed)
    moves = sum(len(played.actions) for played in record.rounds)
    decisions = []
    for replayed, move in enumerate(record.moves(), 1):
        if move.seat in seats and move.round in chosen and move.view is not None:
            found = analyse(move.view, solved, seated, seed, move.action)
            decisions.append(_grade(move, record.names[move.seat], found))
        if progress is not None:
            progress(replayed, moves)
    skipped = tuple(
        Skip(round=number, move=len(played.actions) + 1, reason=played.skipped)
        for number, played in enumerate(record.rounds, 1)
        if played.skipped and number in chosen
    )
    return Review(record, tuple(decisions), skipped, in_play=record is not given)


def _seats(record: Record, players: Iterable[str] | str | None) -> set[int]:
    seats = {name_key(name): seat for seat, name in enumerate(record.names)}
    if players is None:
        return set(seats.values())
    names = [players] if isinstance(players, str) else list(players)
    for name in names:
        if name_key(checks.instance("a player's name", name, str)) not in seats:
            raise InputError(f"{name!r} is not one of the players, {', '.join(record.names)}")
    return {seats[name_key(name)] for name in names}


def _grade(move: RecordedMove, name: str, found: Analysis) -> Decision:
    view, action, played = found.view, move.action, found.played
    assert played is not None
    return Decision(
        round=move.round,
        move=move.move,
        player=name,
        view=view,
        action=action,
        action_probability=view.claim_probability(action) if isinstance(action, Claim) else None,
        advice=advice_from(found),
        best=found.moves[0].action if played.given_up or played.provable_blunder else action,
        win_probability=played.win,
        given_up=played.given_up,
        method=_METHODS[found.source],
        action_odds=played.odds,
        action_kind=played.kind,
        provable_blunder=played.provable_blunder,
    )
