"""Sentences that the terminal and the browser share. They are in the past tense, which suits "You"
as well as any other name."""

from collections.abc import Sequence

from dudo import Claim, RoundResult, Table

_ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORDS = dict(enumerate(_ONE_TO_TEN, 1))


def dice_count(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def percent(share: float) -> str:
    """Never rounds a doubt to a certainty."""
    if 1e-9 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 - 1e-9 else f"{share:.0%}"


def spoken(claim: Claim) -> str:
    if claim.quantity not in _NUMBER_WORDS:
        return claim
    return f"{_NUMBER_WORDS[claim.quantity]} {claim.face}{'s' * (claim.quantity > 1)}"


def reveal(result: RoundResult, names: Sequence[str]) -> list[str]:
    """The call, the count, and what it cost."""
    surplus = result.count - result.claim.quantity
    if result.call == "calza":
        call = f"called calza on {spoken(result.claim)}"
        verdict = "exactly right" if result.caller_right else "not exact"
    else:
        call = f"challenged {spoken(result.claim)}"
        verdict = "was false" if surplus < 0 else "held" if surplus else "held exactly"
        verdict = f"the claim {verdict}"
    changes = []
    for name, hand, change in zip(names, result.hands, result.dice_change, strict=True):
        if change:
            out = " and went out" * (len(hand) + change == 0)
            changes.append(
                f"{name} {'won' if change > 0 else 'lost'} {dice_count(abs(change))}{out}."
            )
    return [
        f"{names[result.caller]} {call}.",
        f"There {'was' if result.count == 1 else 'were'} {result.count or 'none'}: {verdict}.",
        " ".join(changes) or "No dice changed hands.",
    ]


def ending(table: Table) -> str:
    """Empty while the match goes on."""
    if table.truncated:
        return "The match stopped with no winner."
    return "" if table.winner is None else f"{table.names[table.winner]} won the match!"
