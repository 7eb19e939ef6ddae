"""Positions to practise on: their kinds, where they come from, and the grade of a move."""

import random
from collections.abc import Iterator

import dudo
from dudo._front.sitting import PERSON
from dudo._web import shown

# A kind goes by what the player can see, so choosing one does not give the answer away.
KINDS = {
    "opening": "Opening a round",
    "likely": "Facing a likely claim",
    "doubtful": "Facing a doubtful claim",
    "last-die": "Down to your last die",
    "palifico": "A palifico round",
}
_LIKELY = 0.6
_LEAST_AT_STAKE = 0.05  # In a match that is all but decided, every move is sound.
_MOST_TRIES = 8
_MOST_MATCHES = 30


def kind_of(view: dudo.View) -> str:
    if view.palifico:
        return "palifico"
    if len(view.hand) == 1:
        return "last-die"
    if not view.history:
        return "opening"
    return "likely" if view.claim_probability() >= _LIKELY else "doubtful"


def deal(
    match: dudo.Match,
    kind: str | None,
    chance: random.Random,
    solution: dudo.MatchSolution | None = None,
) -> dudo.View:
    """A turn from a fresh match between `master`s. With no `kind`, each is as likely as another."""
    if kind is not None and kind not in KINDS:
        raise dudo.InputError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")
    if kind == "palifico" and not (match.rules.palifico and match.players > 2):
        raise dudo.InputError("a palifico round needs the palifico rule and three or more players")
    stakes = {}
    for _ in range(_MOST_TRIES):
        view = _any_turn(match, kind, chance)
        kind, to_win = kind_of(view), dudo.advise(view, solution=solution).win_probability or 0
        stakes[view] = min(to_win, 1 - to_win)
        if stakes[view] >= _LEAST_AT_STAKE:
            break
    return max(stakes, key=stakes.__getitem__)


def _any_turn(match: dudo.Match, kind: str | None, chance: random.Random) -> dudo.View:
    for _ in range(_MOST_MATCHES):
        turns: dict[str, list[dudo.View]] = {}
        for view in _turns(match, chance):
            its_kind = kind_of(view)
            if len(view.legal_actions()) > 1 and kind in (None, its_kind):
                turns.setdefault(its_kind, []).append(view)
        if turns:
            return chance.choice(chance.choice(list(turns.values())))
    raise dudo.InputError("that kind of decision hardly comes up under these rules: try another")


def _turns(match: dudo.Match, chance: random.Random) -> Iterator[dudo.View]:
    table, master = dudo.Table(match, chance.getrandbits(64)), dudo.bot("master")
    while not table.over:
        yield (view := table.view())
        table.apply(master.act(view, chance.getrandbits(64)))


def grade(view: dudo.View, action: str, solution: dudo.MatchSolution | None) -> dudo.Decision:
    """As a review grades it. That looks only at the person's hand, so the others may be any."""
    table = dudo.Table(
        view.match,
        hands=[view.hand, *((1,) * count for count in view.dice[1:])],
        opener=view.opener,
        history=view.history,
        palifico=view.palifico,
        had_palifico=view.veterans,
        names=shown.strangers(len(view.dice)),
    )
    table.apply(action)
    return dudo.review(table.record, players=table.names[PERSON], solution=solution).decisions[-1]
