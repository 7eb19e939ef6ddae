"""What `dudo review` prints of many matches."""

import textwrap
from typing import Any

import dudo
from dudo._cli import options
from dudo._cli.runs import print_table
from dudo._front import season_wording

_LISTED_COSTS = 3
_LEGEND = """\
A move: the points of the chance to win the match that a move gave up, on
average, against the advice. It is an estimate. Range: its 95% interval."""


def show(season: dudo.SeasonReview, *, as_json: bool) -> None:
    if as_json:
        options.print_json(_plain(season))
    else:
        _print(season)


def _plain(season: dudo.SeasonReview) -> dict[str, Any]:
    return {
        "players": {name: _plain_player(player) for name, player in season.players.items()},
        "clearly_better": season.clearly_better,
        "matches": list(season.reviews),
        "passed_over": season.passed_over,
    }


def _plain_player(player: dudo.PlayerReview) -> dict[str, Any]:
    costs = [vars(cost) | {"worst": _place(*cost.worst)} for cost in player.costs]
    return vars(player) | {"charge": player.charge._asdict(), "costs": costs}


def _place(source: str, decision: dudo.Decision) -> dict[str, Any]:
    fields = ("round", "move", "action", "best", "given_up")
    return {"match": source} | {field: getattr(decision, field) for field in fields}


def _print(season: dudo.SeasonReview) -> None:
    if not season.players:
        print("There is no decision to grade: a move needs all of its player's dice.")
        return
    rows = [("Player", "Matches", "Moves", "A move", "Range")]
    for player in season.players.values():
        charge, lower, upper = (f"{100 * each:.2f}" for each in player.charge)
        counts = f"{player.matches:,}", f"{player.moves:,}"
        rows.append((player.name, *counts, charge, f"{lower}-{upper}"))
    print_table("Points given up, in the order of the names", rows)
    print()
    for sentence in season_wording.standings(season):
        print(textwrap.fill(sentence, 80))
    for player in season.players.values():
        if player.costs:
            _print_costs(player)
    if skipped := sum(len(review.skipped) for review in season.reviews.values()):
        rounds = f"{skipped} round{'s' * (skipped > 1)}"
        print(f"\nSkipped, in whole or in part: {rounds}. The review of each match says why.")
    print(f"\n{_LEGEND}")


def _print_costs(player: dudo.PlayerReview) -> None:
    print(f"\nWhat cost {player.name} most")
    for cost in player.costs[:_LISTED_COSTS]:
        source, worst = cost.worst
        print(f"  {season_wording.cost(cost)}")
        print(f"    Worst: {worst.action} instead of {worst.best}, round {worst.round} of {source}")
