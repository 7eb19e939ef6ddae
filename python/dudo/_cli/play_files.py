"""Which match `dudo play` plays: a saved one, or a new one from its flags."""

import argparse
import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import dudo
from dudo._cli import coaching, options
from dudo._cli.play_screen import is_watched
from dudo._cli.play_solving import offer_to_solve
from dudo._front.seats import Seat, is_shared
from dudo._front.sitting import PERSON, Sitting, saved_sittings
from dudo._front.strongest import strongest_bot

_DEFAULT_NAME = "dudo-match-{}.txt"


@contextlib.contextmanager
def open_sitting(arguments: argparse.Namespace) -> Iterator[tuple[Sitting, bool]]:
    """The match, locked, and whether it was resumed. No file is ever written over."""
    path = arguments.resume or arguments.save
    with contextlib.ExitStack() as locks:
        if path is not None:
            locks.enter_context(dudo.locked(path, "dudo play"))
            is_new = not arguments.resume and not (path.exists() and path.stat().st_size)
            yield (_start(arguments, path), False) if is_new else (_named(arguments, path), True)
        elif sitting := None if arguments.new else _latest(arguments):
            holder = "dudo play: go on there, or start another match with --new"
            locks.enter_context(dudo.locked(sitting.path, holder))
            yield sitting, True
        else:
            yield _start(arguments, _free_name(locks)), False


def _named(arguments: argparse.Namespace, path: Path) -> Sitting:
    if arguments.new:
        raise dudo.InputError(f"--new would write over {path}: name another file with --save")
    sitting = Sitting.resume(path)
    if is_shared(sitting.table):
        raise dudo.FileError(f"{path} is a match between friends: only dudo serve can resume it")
    if sitting.lost_solution and not sitting.table.over:
        print(sitting.replace_solution(arguments.solution))
    if conflicts := ", ".join(_conflicts(arguments, sitting)):
        raise dudo.InputError(
            f"{path} holds a match that differs in {conflicts}: "
            "leave those out to resume it, or name another file with --save"
        )
    return sitting


def _latest(arguments: argparse.Namespace) -> Sitting | None:
    """Of the unfinished matches in this folder that fit the flags."""
    for sitting in saved_sittings(Path(), _DEFAULT_NAME.format("*"), print):
        if sitting.table.over or is_shared(sitting.table):
            continue
        try:
            notice = sitting.lost_solution and sitting.replace_solution(arguments.solution)
        except dudo.InputError as error:
            print(f"Passing over a saved match: {error}")
            continue
        if not any(_conflicts(arguments, sitting)):
            if notice:
                print(notice)
            return sitting
    return None


def _free_name(locks: contextlib.ExitStack) -> Path:
    """The first that is neither a file nor about to be one."""
    number = 0
    while True:
        number += 1
        path = Path(_DEFAULT_NAME.format(number))
        if not os.path.lexists(path):
            with contextlib.suppress(dudo.FileError):
                locks.enter_context(dudo.locked(path))
                if not os.path.lexists(path):
                    return path


def _bots(arguments: argparse.Namespace, names: list[str]) -> list[dudo.BuiltinBot]:
    bots = list(map(dudo.bot, names))
    if arguments.solution is None:
        return bots
    solved = dudo.bot("equilibrium", solution=os.path.realpath(arguments.solution))
    return [solved if str(bot) == "equilibrium" else bot for bot in bots]


def _start(arguments: argparse.Namespace, path: Path) -> Sitting:
    solution = coaching.read_solution(arguments)
    rules = coaching.read_rules(arguments, solution)
    usual = min(solution.match.dice) if isinstance(solution, dudo.MatchSolution) else 5
    dice = usual if arguments.dice is None else options.read_dice(arguments)
    match = dudo.Match(dice, max(len(arguments.bots), 1) + 1, rules)
    wanted = map(str, _bots(arguments, arguments.bots or ["equilibrium"]))
    if "equilibrium" in wanted and is_watched():
        offer_to_solve(match)
    dudo.advise([1], (1, 1), rules=rules, solution=solution)  # Refuses one for other rules.
    bots = _bots(arguments, arguments.bots or [strongest_bot(rules, solution)])
    return Sitting.start(
        path,
        match,
        [Seat("You" if arguments.name is None else arguments.name), *map(Seat.of, bots)],
        opener=arguments.opener or "you",
        seed=arguments.seed,
        notes={"solution": os.path.realpath(arguments.solution)} if solution else {},
    )


def _conflicts(arguments: argparse.Namespace, sitting: Sitting) -> Iterator[str]:
    """What the flags ask for that a saved match does not have."""
    table = sitting.table
    if arguments.bots and _bots(arguments, arguments.bots) != list(sitting.bots.values()):
        yield "bots"
    if options.has_rules(arguments) and options.read_rules(arguments) != table.match.rules:
        yield "rules"
    if arguments.dice not in (None, list(table.match.dice), list(set(table.match.dice))):
        yield "dice"
    if arguments.seed not in (None, table.seed):
        yield "seed"
    if arguments.name is not None and arguments.name.split() != table.names[PERSON].split():
        yield "name"
    opener = "you" if table.record.rounds[0].opener == PERSON else "bot"
    if arguments.opener not in (None, "random", opener):
        yield "opener"
    if arguments.solution and os.path.realpath(arguments.solution) != table.notes.get("solution"):
        yield "solution"
