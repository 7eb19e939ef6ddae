"""The review of a match, decision by decision."""

import dataclasses
import random
from collections.abc import Callable, Iterable

from dudo import _checks
from dudo._coach.advice import Advice, advice_from, advice_out_of_turn
from dudo._coach.estimates import estimate, estimate_out_of_turn
from dudo._coach.solved import SolutionLike, solution_for
from dudo._errors import InputError
from dudo._files.atomic import PathLike
from dudo._files.spreadsheet import csv_text, listed
from dudo._game.claim import Claim
from dudo._game.names import name_key
from dudo._game.view import View
from dudo._records.record import Record
from dudo._solution import MatchSolution, Solution


@dataclasses.dataclass(frozen=True, kw_only=True)
class Decision:
    """One move, judged by what its player could see. Rounds and moves count from 1.

    `action_probability` is the chance that the claim made was true, given the hand alone.
    `win_probability` (after `action`) and `given_up` (against `best`) are estimates, and `method`
    says of which kind: "solution" or "roll-outs". For a call out of turn, `best` may be "wait".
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
        "hand": " ".join(map(str, view.hand)),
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

    `solution` is a solved match, or its file, to use instead of the shipped or cached one.
    After each move comes a call of `progress(done, total)`.
    """
    record = record if isinstance(record, Record) else Record.load(record)
    seats = _seats(record, players)
    every = range(1, len(record.rounds) + 1)
    chosen = (
        every if rounds is None else {_checks.integer("round", n, 1, len(every)) for n in rounds}
    )
    solved = solution_for(record.match.rules, solution)
    if isinstance(solved, Solution):
        raise InputError("a review needs a solved match, not one round: use dudo solve --match")
    seed = _checks.seed(seed)
    moves = sum(len(played.actions) for played in record.rounds)
    decisions = []
    for replayed, (table, action) in enumerate(record.replay(), 1):
        number = len(table.results) + 1
        seat = record.rounds[number - 1].mover(table)
        if seat in seats and number in chosen:
            name = record.names[seat]
            decisions.append(_grade(number, name, table.view(seat), action, solved, seed))
        if progress is not None:
            progress(replayed, moves)
    return Review(record, tuple(decisions))


def _seats(record: Record, players: Iterable[str] | str | None) -> set[int]:
    seats = {name_key(name): seat for seat, name in enumerate(record.names)}
    if players is None:
        return set(seats.values())
    names = [players] if isinstance(players, str) else list(players)
    for name in names:
        if name_key(_checks.instance("a player's name", name, str)) not in seats:
            raise InputError(f"{name!r} is not one of the players, {', '.join(record.names)}")
    return {seats[name_key(name)] for name in names}


def _grade(
    number: int, name: str, view: View, action: str, solution: MatchSolution | None, seed: int
) -> Decision:
    move = len(view.history) + 1
    # A seed of its own keeps a decision's grade the same whichever others are graded.
    own_seed = random.Random(f"{seed} {number} {move}").getrandbits(64)
    if view.seat == view.player:
        advice = advice_from(solution, view)
        found = estimate(view, action, advice.actions, solution, own_seed)
    else:
        found = estimate_out_of_turn(view, solution, own_seed)
        advice = advice_out_of_turn(view, found.best)
    return Decision(
        round=number,
        move=move,
        player=name,
        view=view,
        action=action,
        action_probability=view.claim_probability(action) if isinstance(action, Claim) else None,
        advice=advice,
        best=found.best,
        win_probability=found.chances[action],
        given_up=found.chances[found.best] - found.chances[action],
        method=found.method,
    )
