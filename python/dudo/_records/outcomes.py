"""Checking what a record says came of a call against what the rules say."""

from collections.abc import Sequence

from dudo._errors import InputError
from dudo._game.rules import Rules
from dudo._game.table import BareTable, RoundResult, dice_word
from dudo._records.grammar import Count, Fate


def check_outcome(said: Fate | Count, table: BareTable) -> None:
    """`table` stands just after the call."""
    result = table.results[-1]
    if isinstance(said, Count):
        if said.face not in (None, result.claim.face):
            raise InputError(f"the last claim was {result.claim}, so {said.face}s are not counted")
        if said.count != result.count:
            raise InputError(f"by the rules, the count is {result.count}")
    elif not _befell(said, result, table):
        left = f"{table.names[said.seat]} has {table.dice[said.seat]} left"
        outcome = outcome_text(result, table.names, table.match.rules)
        raise InputError(f"by the rules, the count is {outcome}; {left}")


def outcome_text(result: RoundResult, names: Sequence[str], rules: Rules) -> str:
    """Such as "3: Bob loses 1 die"."""
    loses = "sheds" if rules.penalty == "shed" else "loses"
    changes = [
        f"{name} {'gains' if change > 0 else loses} {abs(change)} {dice_word(abs(change))}"
        for name, change in zip(names, result.dice_change, strict=True)
        if change
    ]
    return f"{result.count}: {', '.join(changes) or 'no dice change hands'}"


def _befell(said: Fate, result: RoundResult, table: BareTable) -> bool:
    seat, change = said.seat, result.dice_change[said.seat]
    sides = (result.caller, result.claimant)
    winner, loser = sides if result.caller_right else sides[::-1]
    shedding = table.match.rules.penalty == "shed"
    return {
        "loses dice": change == -said.dice,
        "sheds dice": change == -said.dice,
        "gains dice": change == said.dice,
        "wins the match": seat == table.winner,
        "wins the round": seat == winner,
        "wins": seat in (winner, table.winner),
        "loses": seat == loser or (table.winner not in (None, seat) if shedding else change < 0),
        "is out": table.dice[seat] == 0,
    }[said.kind]
