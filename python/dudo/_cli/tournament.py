"""`dudo tournament`."""

import argparse

import dudo
from dudo._cli import runs
from dudo._percent import percent_interval


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_arguments(parser, "how many each pair plays")


def run(arguments: argparse.Namespace) -> None:
    runs.run(arguments, dudo.tournament, _show)


def _show(result: dudo.TournamentResult) -> None:
    rows = [("duel", "first wins", "second wins")]
    for duel in result.duels.values():
        first, second = duel.players
        rates = percent_interval(first.win_rate), percent_interval(second.win_rate)
        rows.append((f"{first.name} v {second.name}", *rates))
    runs.print_table(f"{result.matches:,} matches a pair, with 95% intervals", rows)
    runs.print_players("All duels", sorted(result.players, key=lambda player: -player.wins))
