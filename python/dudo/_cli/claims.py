"""`dudo claims`: the ladder."""

import argparse

import dudo
from dudo._cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_dice(parser)
    options.add_rules(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    match = dudo.Match(options.read_dice(arguments), rules=options.read_rules(arguments))
    rules, claims = match.rules, match.rules.claims(sum(match.dice))
    openings = dudo.Table(match).legal_actions()
    if arguments.json:
        options.print_json(
            {
                "dice": match.dice,
                "claims": claims,
                "action_ids": [match.action_id(claim) for claim in claims],
                "openings": openings,
            }
        )
        return
    print(f"{len(claims)} claims, lowest first, for {sum(match.dice)} dice under {rules}")
    print("rung  claim    id")
    for rung, claim in enumerate(claims):
        notes = ["wild"] * (claim.face == rules.wild) + ["may not open"] * (claim not in openings)
        print(f"{rung:>4}  {claim:<6}{match.action_id(claim):>5}  {', '.join(notes)}".rstrip())
