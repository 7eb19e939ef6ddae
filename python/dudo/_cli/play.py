"""`dudo play`"""

import argparse
import contextlib
import shlex

import dudo
from dudo._cli import coaching, options, typed
from dudo._cli.play_files import open_sitting
from dudo._cli.play_screen import Screen, is_watched
from dudo._front import wording
from dudo._front.sitting import OPENERS, PERSON, Sitting

_INTERRUPTED = 130
_HELP = """\
  3x4, three fours   claim that at least three of all the dice show a four
  dudo               challenge the last claim
  calza, spot on     call the last claim exact, where the rules allow it
  hint               what to do, and the odds
  moves              the lowest legal claim on each face
  rules              the rules of this match
  dice               show the round again
  quit               stop; the match is saved"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs="*",
        metavar="BOT",
        help=f"your opponents, such as basic:tolerance=1, from {', '.join(dudo.bot_names())} "
        "(default: equilibrium, or master under unsolved rules)",
    )
    parser.add_argument("--name", help="your name (default: You)")
    parser.add_argument(
        "--dice",
        action=typed.Counts,
        nargs="+",
        metavar="N",
        help="one number for all, or yours and then each bot's (default: 5, or the solution's)",
    )
    parser.add_argument(
        "--opener", type=str.lower, choices=OPENERS, help="who opens the match (default: you)"
    )
    parser.add_argument("--seed", type=int, help="for the dice and the bots")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--save",
        type=typed.path,
        metavar="FILE",
        help="keep the match here, and resume it if it is there (default: dudo-match-N.txt)",
    )
    files.add_argument(
        "--resume", type=typed.path, metavar="FILE", help="go on with this saved match"
    )
    parser.add_argument(
        "--new", action="store_true", help="do not resume an unfinished match in this folder"
    )
    coaching.add_solution(parser)
    options.add_rules(parser)


def run(arguments: argparse.Namespace) -> int:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  Importing it gives the prompt line editing.
    with open_sitting(arguments) as (sitting, resumed):
        sitting.save_afresh()
        return _sit(sitting, resumed)


def _sit(sitting: Sitting, resumed: bool) -> int:
    screen = Screen()
    path = shlex.quote(str(sitting.path))
    rules = sitting.table.match.rules
    if resumed:
        screen.say(f"Resuming {path} (rules: {rules}). dudo play --new starts another match.")
    else:
        screen.say(f"A new match (rules: {rules}). Every move is saved in {path}.")
    for line in wording.rule_lines(rules):
        screen.say(line, "dim")
    try:
        _play(sitting, screen)
    except (EOFError, KeyboardInterrupt) as stop:
        screen.say(f"\nThe match is saved. To go on: dudo play --resume {path}")
        return _INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    screen.say(f"\n{wording.ending(sitting.table)}", "bold")
    name, solution = sitting.table.names[PERSON], sitting.table.notes.get("solution")
    flags = [f"--player={name}", *(["--solution", solution] if solution else [])]
    screen.say(f"To see what your moves cost: dudo review {path} {shlex.join(flags)}")
    return 0


def _play(sitting: Sitting, screen: Screen) -> None:
    while not sitting.table.over and sitting.table.dice[PERSON]:
        screen.round(sitting.table)
        result = None
        while result is None:
            seat, action = _next_move(sitting, screen)
            wild = sitting.table.view().wild
            result = sitting.move(action, seat)
            screen.move(sitting.table.names[seat], action)
            if result is None and wild and not sitting.table.view().wild:
                screen.wild_cancelled(wild)
        screen.reveal(result, sitting.table)
        if not sitting.table.over and sitting.table.dice[PERSON] and is_watched():
            _pause(screen)
    if not sitting.table.over:
        screen.say("\nThe bots play on without you.")
        sitting.play_out()


def _next_move(sitting: Sitting, screen: Screen) -> tuple[int, str]:
    """Who makes it, and what it is."""
    if sitting.persons_turn:
        return PERSON, _ask(sitting.table, screen)
    if sitting.may_cut_in and _cuts_in(sitting.table, screen):
        return PERSON, "calza"
    return sitting.table.player, sitting.bots_choice()


def _cuts_in(table: dudo.Table, screen: Screen) -> bool:
    mover = wording.whose(table.names[table.player])
    while answer := _read(f"Is {table.history[-1]} exact? (calza, hint, or Enter to wait)> "):
        if answer.lower() in ("n", "no", "wait"):
            break
        if answer.lower() in ("h", "hint"):
            _hint(table, screen)
            continue
        with contextlib.suppress(dudo.InputError):
            if answer.lower() in ("y", "yes") or dudo.parse_action(answer) == "calza":
                return True
        screen.say(f"No move made: it is {mover} turn, so you may only call calza.", "yellow")
    return False


def _read(prompt: str) -> str:
    answer = input(prompt).strip()
    if answer.lower() in ("q", "quit", "exit"):
        raise EOFError
    return answer


def _pause(screen: Screen) -> None:
    if _read("Press Enter for the next round. "):
        screen.say("That was not taken as a move: you had not seen your dice.", "dim")


def _ask(table: dudo.Table, screen: Screen) -> str:
    """Ask until the answer is a legal action."""
    calls = [action for action in table.legal_actions() if not isinstance(action, dudo.Claim)]
    example = table.legal_actions()[0]
    choices = dict.fromkeys([example, *calls, "hint", "help"])
    while True:
        match (answer := _read(f"Your move ({', '.join(choices)})> ")).lower():
            case "hint" | "h":
                _hint(table, screen)
            case "help" | "?":
                screen.say(_HELP)
            case "moves":
                screen.say(_lowest_moves(table))
            case "rules":
                screen.say("\n".join(wording.rule_lines(table.match.rules, every=True)))
            case "dice":
                screen.round(table)
            case "":
                pass
            case _:
                try:
                    action = dudo.parse_action(answer)
                    table.copy().apply(action)
                except dudo.InputError as error:
                    screen.say(f"No move made: {error}.", "yellow")
                else:
                    return action


def _hint(table: dudo.Table, screen: Screen) -> None:
    view = table.view(PERSON)
    advice = dudo.advise(view, solution=table.notes.get("solution"))
    screen.say("\n".join(coaching.advice_lines(advice, view, table.names)))


def _lowest_moves(table: dudo.Table) -> str:
    lowest: dict[object, str] = {}
    for action in table.legal_actions():
        lowest.setdefault(action.face if isinstance(action, dudo.Claim) else action, action)
    return f"The lowest on each face: {', '.join(lowest.values())}"
