"""Any rules in plain words, for someone who has never played."""

import functools
from collections.abc import Callable

import dudo

_ROOMY_TABLE = 20  # Dice enough that the examples' claims all exist.

_PENALTIES = {
    "one": "The loser gives up one die. The last player with dice wins.",
    "difference": (
        "The loser gives up as many dice as the claim was off by. If it was exactly right, "
        "everyone but its maker gives up one. The last player with dice wins."
    ),
    "shed": "The winner gets rid of one die, and the first player with none wins the match.",
}
_OPENERS = {
    "winner": "The winner of the call opens the next round.",
    "loser": "The loser of the call opens the next round.",
    "after-loser": "The player after the call's loser opens the next round.",
    "rotate": "The opening goes round the table: the player after the last opener opens next.",
}
_WILD_CLAIMS = {
    "always": "You may claim {wild}s themselves. Then only {wild}s count.",
    "not-opening": "You may claim {wild}s themselves, but not to open. Then only {wild}s count.",
    "never": "You may not claim {wild}s themselves.",
    "cancel": "Once {wild}s themselves are claimed, they are not wild until the next round.",
}
_OPEN_WILD = ("always", "cancel")
_CALZA_PRIZES = {
    "regain": "you win a die back, up to as many as you began with",
    "claimant": "the claim's maker loses a die",
    "others": "every other player loses a die",
}


@functools.lru_cache(maxsize=64)  # Every screen is sent them with every move.
def entries(rules: dudo.Rules, players: int | None = None) -> dict[str, str]:
    """By topic. With a number of `players`, what cannot happen at that table is left out."""
    seated = players or dudo.Match.MAX_PLAYERS
    topics: dict[str, tuple[bool, Callable[[dudo.Rules], str]]] = {
        "Dice": (rules.faces != 6, lambda rules: f"Each die has {rules.faces} faces."),
        "Wilds": (True, _wilds),
        "Raising": (True, _raising),
        "Dudo": (True, _challenge),
        "Opening": (True, _opening),
        "Calza": (rules.calza and seated >= rules.calza_players, _calza),
        "Palifico": (rules.palifico and seated > 2, _palifico),
    }
    return {topic: words(rules) for topic, (applies, words) in topics.items() if applies}


def _wilds(rules: dudo.Rules) -> str:
    if rules.wild is None:
        return "No face is wild: a die counts only as the face that it shows."
    claiming = _WILD_CLAIMS[rules.wild_claims].format(wild=rules.wild)
    return f"{rules.wild}s are wild: they count as whichever face is claimed. {claiming}"


def _raising(rules: dudo.Rules) -> str:
    if rules.order == "face":
        return "Claim more dice of the same face, or any number of a higher face."
    if rules.order == "strict":
        return "Claim more dice, a higher face, or both. Neither may ever go down."
    plain = "Claim more dice of any face, or as many of a higher face."
    if rules.order == "quantity" or rules.wild is None or rules.wild_claims == "never":
        return plain
    if rules.order == "wild-high":
        return f"{plain} The highest face is the {rules.wild}."
    # Read off the ladder, so that the example is true under any faces.
    ladder, wilds = rules.claims(_ROOMY_TABLE), dudo.Claim(2, rules.wild)
    rung = ladder.index(wilds)
    return (
        f"{plain} {rules.wild}s have no wilds to help them, so they count about double: "
        f"{wilds} beats {ladder[rung - 1]}, and it takes {ladder[rung + 1]} to beat {wilds}."
    )


def _challenge(rules: dudo.Rules) -> str:
    return (
        "“Dudo!” says that the last claim is false. If there are fewer dice than it claimed, its "
        f"maker loses the call; otherwise you do. {_PENALTIES[rules.penalty]}"
    )


def _opening(rules: dudo.Rules) -> str:
    if rules.min_opening == 1:
        return _OPENERS[rules.next_opener]
    doubled = rules.wild and rules.order in ("dudo", "perudo") and rules.wild_claims in _OPEN_WILD
    return (
        f"{_OPENERS[rules.next_opener]} An opening claims at least {rules.min_opening} dice, or "
        f"all that are left{f'; {rules.wild}s count double' if doubled else ''}."
    )


def _calza(rules: dudo.Rules) -> str:
    return " ".join(
        sentence
        for sentence in (
            "“Calza!” says that the last claim is exactly right. If it is, "
            f"{_CALZA_PRIZES[rules.calza_prize]}. If not, you lose one die.",
            rules.next_opener != "rotate" and "Either way you open the next round.",
            rules.calza_anyone and "You may call it out of turn, on any claim but your own.",
            rules.calza_players > 2 and f"It needs {rules.calza_players} players still in.",
        )
        if sentence
    )


def _palifico(rules: dudo.Rules) -> str:
    keeping = {
        "never": "the opening's face.",
        "veterans": "the face, unless its maker has had an earlier palifico round of their own.",
    }
    return (
        "The first time that a player drops to one die, with three or more still in, they open a "
        f"palifico round. It has no wilds{' and no calza' * rules.calza}, and every raise keeps "
    ) + keeping[rules.palifico_change]
