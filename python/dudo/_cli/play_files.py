"""Which match `dudo play` plays: a saved one, or a new one from its flags."""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path

import dudo
from dudo._cli import coaching, options
from dudo._front.sitting import PERSON, Sitting

_DEFAULT_NAME = "dudo-match-{}.txt"


def open_sitting(arguments: argparse.Namespace) -> tuple[Sitting, bool]:
    """The match, and whether it was resumed. No file is ever written over."""
    path = arguments.resume or arguments.save
    path = path and path.expanduser()
    if path is None:
        for sitting in () if arguments.new else _unfinished():
            if not any(_conflicts(arguments, sitting)):
                return sitting, True
        names = (Path(_DEFAULT_NAME.format(number)) for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
    if not arguments.resume and not (path.exists() and path.stat().st_size):
        return _start(arguments, path), False
    if arguments.new:
        raise dudo.InputError(f"--new would write over {path}: name another file with --save")
    sitting = Sitting.resume(path)
    if conflicts := ", ".join(_conflicts(arguments, sitting)):
        raise dudo.InputError(
            f"{path} holds a match that differs in {conflicts}: "
            "leave those out to resume it, or name another file with --save"
        )
    return sitting, True


def _unfinished() -> Iterator[Sitting]:
    """Those in this folder, the latest first."""
    paths = Path().glob(_DEFAULT_NAME.format("*"))
    for path in sorted(paths, key=lambda path: -path.stat().st_mtime):
        try:
            sitting = Sitting.resume(path)
        except dudo.InputError as error:
            print(f"Passing over a saved match: {error}")
            continue
        if not sitting.table.over:
            yield sitting


def _bots(arguments: argparse.Namespace, names: list[str]) -> list[dudo.BuiltinBot]:
    bots = list(map(dudo.bot, names))
    if arguments.solution is None:
        return bots
    solved = dudo.bot("equilibrium", solution=arguments.solution.expanduser().resolve())
    return [solved if str(bot) == "equilibrium" else bot for bot in bots]


def _start(arguments: argparse.Namespace, path: Path) -> Sitting:
    solution = coaching.read_solution(arguments)
    rules = coaching.read_rules(arguments, solution)
    # One die each is in every solved match, so this tells whether there is one, and checks it.
    solved = dudo.advise([1], (1, 1), rules=rules, solution=solution).source == "equilibrium"
    bots = _bots(arguments, arguments.bots or ["equilibrium" if solved else "belief"])
    usual = min(solution.match.dice) if isinstance(solution, dudo.MatchSolution) else 5
    dice = usual if arguments.dice is None else options.read_dice(arguments)
    return Sitting.start(
        path,
        dudo.Match(dice, len(bots) + 1, rules),
        "You" if arguments.name is None else arguments.name,
        bots,
        opener=arguments.opener or "you",
        seed=arguments.seed,
        notes={"solution": str(arguments.solution.expanduser().resolve())} if solution else {},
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
    if arguments.solution and str(arguments.solution.expanduser().resolve()) != table.notes.get(
        "solution"
    ):
        yield "solution"
