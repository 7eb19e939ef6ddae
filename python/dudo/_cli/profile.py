"""`dudo profile`"""

import argparse
import textwrap

import dudo
from dudo._cli import options, typed
from dudo._cli.runs import print_table
from dudo._front import season_wording
from dudo._percent import percent

_LEGEND = """\
Range: the share's 95% interval. Expert: what the bot master would have done
with the same dice. How likely a claim is goes by the player's own dice alone."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "records", nargs="+", type=typed.path, help="records of matches, or folders of them"
    )
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="show only this player; may be repeated"
    )
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    people = dudo.profile(arguments.records, players=arguments.player)
    if arguments.json:
        options.print_json({name: person.to_dict() for name, person in people.items()})
        return
    for person in people.values():
        _print(person)
    print(f"\n{_LEGEND}")


def _print(person: dudo.Profile) -> None:
    rows = [("Habit", "Count", "Share", "Range", "Expert")]
    for habit, (share, lower, upper) in person.habits.items():
        expert = person.expert_habits.get(habit)
        rows.append(
            (
                dudo.Profile.HABITS[habit],
                "{} of {}".format(*person.counts[habit]),
                percent(share),
                f"{100 * lower:.0f}-{upper:.0%}",
                "-" if expert is None else percent(expert),
            )
        )
    print_table(f"{person.name}: {season_wording.evidence(person.moves, person.matches)}", rows)
    for tip in person.tips:
        print(textwrap.fill(tip, 80, initial_indent="  * ", subsequent_indent="    "))
