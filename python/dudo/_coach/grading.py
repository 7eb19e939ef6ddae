"""The review of a match, decision by decision."""

import dataclasses
from collections.abc import Callable, Iterable

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._coach.advice import Advice, advice_from, analyse
from dudo._coach.analysis import chance_right
from dudo._coach.solved import SolutionLike, solution_for
from dudo._coach.words import kind_of
from dudo._game.claim import Claim
from dudo._game.names import name_key
from dudo._game.view import View
from dudo._records.record import Record, RecordedMove
from dudo._solution import MatchSolution, Solution
from dudo._storage.atomic import PathLike
from dudo._storage.spreadsheet import csv_text, listed

# The least that a move must give up to get each grade below "sound".
_GRADES = {"blunder": 0.1, "mistake": 0.04, "slip": 0.01}
_METHODS = {"equilibrium": "solution", "search": "search", "master": "roll-outs"}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Decision:
    """One move, judged by what its player could see. Rounds and moves count from 1.

    `win_probability` is the chance to win the match after `action`, and `given_up` how far that is
    below the advice's, beyond the error. They are estimates, and `method` says of which kind:
    "solution", "search" or "roll-outs". `best` is `action` if that gave up nothing, and otherwise
    the advice's likeliest, which for a call out of turn may be "wait".

    `action_probability` is the chance that the claim made was true, given the hand alone.
    `action_odds` and `action_kind` are as in `Advice.odds` and `Advice.kinds`.
    """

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

    @property
    def grade(self) -> str:
        """By what it gave up: "sound", "slip", "mistake" or "blunder"."""
        return next((grade for grade, least in _GRADES.items() if self.given_up >= least), "sound")


@dataclasses.dataclass(frozen=True, repr=False)
class Review:
    record: Record
    decisions: tuple[Decision, ...]

    @property
    def given_up(self) -> dict[str, float]:
        """The estimates added up, for each player who was graded."""
        totals: dict[str, float] = {}
        for decision in self.decisions:
            totals[decision.player] = totals.get(decision.player, 0) + decision.given_up
        return totals

    def to_csv(self) -> str:
        """A row for each decision."""
        return csv_text(map(_row, self.decisions))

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


def review(
    record: Record | PathLike,
    *,
    players: Iterable[str] | str | None = None,
    rounds: Iterable[int] | None = None,
    solution: SolutionLike = None,
    seed: int | None = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Grade the decisions of a record or its file: all, or those of some `players` and `rounds`.

    A move is skipped if its player's dice are not remembered. `solution` is a solved match, or its
    file, to use instead of the shipped or cached one. With the `seed` 0, the advice is `advise`'s.
    After each move comes a call of `progress(done, total)`.
    """
    record = record if isinstance(record, Record) else Record.load(record)
    seats = _seats(record, players)
    every = range(1, len(record.rounds) + 1)
    chosen = (
        every if rounds is None else {checks.integer("round", n, 1, len(every)) for n in rounds}
    )
    solved = solution_for(record.match.rules, solution)
    if isinstance(solved, Solution):
        raise InputError("a review needs a solved match, not one round: use dudo solve --match")
    seed = checks.seed(seed)
    moves = sum(len(played.actions) for played in record.rounds)
    decisions = []
    for replayed, move in enumerate(record.moves(), 1):
        if move.seat in seats and move.round in chosen and move.view is not None:
            decisions.append(_grade(move, move.view, record.names[move.seat], solved, seed))
        if progress is not None:
            progress(replayed, moves)
    return Review(record, tuple(decisions))


def _seats(record: Record, players: Iterable[str] | str | None) -> set[int]:
    seats = {name_key(name): seat for seat, name in enumerate(record.names)}
    if players is None:
        return set(seats.values())
    names = [players] if isinstance(players, str) else list(players)
    for name in names:
        if name_key(checks.instance("a player's name", name, str)) not in seats:
            raise InputError(f"{name!r} is not one of the players, {', '.join(record.names)}")
    return {seats[name_key(name)] for name in names}


def _grade(
    move: RecordedMove, view: View, name: str, solution: MatchSolution | None, seed: int
) -> Decision:
    action = move.action
    found = analyse(view, solution, seed, also=[action])
    advice, given_up = advice_from(found, solution), found.given_up(action)
    return Decision(
        round=move.round,
        move=move.move,
        player=name,
        view=view,
        action=action,
        action_probability=view.claim_probability(action) if isinstance(action, Claim) else None,
        advice=advice,
        best=next(iter(advice.actions)) if given_up else action,
        win_probability=found.chance(action),
        given_up=given_up,
        method=_METHODS[found.source],
        action_odds=chance_right(view, found.readings, action),
        action_kind=kind_of(found, action),
    )
