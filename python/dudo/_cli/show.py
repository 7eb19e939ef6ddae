"""`dudo show`: a strategy as a table to play from."""

import argparse
import collections
import dataclasses
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import dudo
from dudo._cli import describe, options, typed

_DEFAULT_ROWS = 500

_Solved: TypeAlias = "dudo.Solution | dudo.MultiwaySolution"
_History: TypeAlias = tuple[str, ...]
# A history, and the hands that have a row under it.
_Position: TypeAlias = tuple[_History, NDArray[np.int64]]


@dataclasses.dataclass(frozen=True)
class _Row:
    hand: tuple[int, ...]
    reached: bool
    mix: dict[str, float]
    exact: dict[str, Fraction] | None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a solution; without one, the shipped or cached match, or one die each solved now",
    )
    parser.add_argument(
        "--dice",
        action=typed.Counts,
        nargs="+",
        metavar="N",
        help="the state of a match: opener, responder",
    )
    parser.add_argument("--hand", action=typed.Once, help="only this hand, such as 1,3,3")
    parser.add_argument(
        "--history",
        action=typed.History,
        help='only the turn after these claims, such as "1x4 1x6"',
    )
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--limit",
        type=int,
        default=_DEFAULT_ROWS,
        metavar="ROWS",
        help=f"stop at the last whole turn that fits (default: {_DEFAULT_ROWS})",
    )
    size.add_argument("--all", action="store_true", help="print every turn")
    options.add_rules(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.limit < 1:
        raise dudo.InputError(f"--limit must be at least 1, not {arguments.limit}")
    solution = _solution(arguments)
    game = solution.game
    hands = _chosen_hands(game, arguments.hand)
    positions: Iterable[_Position]
    if arguments.history is not None:
        history = dudo.parse_history(arguments.history)
        game.legal_actions(history)
        if arguments.hand is not None:
            game.hand_index(len(history) % game.players, arguments.hand)
        positions = [(history, hands[len(history) % game.players])]
    elif isinstance(solution, dudo.MultiwaySolution):
        positions = _reached_positions(solution.strategy, hands)
    else:
        positions = _listed_positions(solution.strategy, hands)

    turns: dict[_History, list[_Row]] = {}
    room, complete = arguments.limit, True
    for turn, listed in positions:
        room -= len(listed)
        if turns and room < 0 and not arguments.all:
            complete = False
            break
        turns[turn] = [_row(solution, tuple(hand), turn) for hand in listed.tolist()]
    if arguments.json:
        rows = [_as_json(game, turn, row) for turn, listed in turns.items() for row in listed]
        options.print_json(describe.summary(solution) | {"complete": complete, "rows": rows})
        return
    _print_table(solution, turns)
    if not complete:
        print("\nThere is more: choose with --history or --hand, or give --limit or --all.")
        if arguments.hand is None:
            print("Under a turn above, a hand that is not listed calls dudo or never gets there.")
    elif arguments.history is None:
        print("\nAnywhere else that this play leads, call dudo.")
        if game.players > 2:
            print("For the answer to a claim that it never makes, give --history.")


def _solution(arguments: argparse.Namespace) -> _Solved:
    dice = None if arguments.dice is None else dudo.Round(options.read_dice(arguments)).dice
    solved: dudo.Solution | dudo.MultiwaySolution | dudo.MatchSolution
    if arguments.file is not None:
        if options.has_rules(arguments):
            raise dudo.InputError("a FILE holds its own rules: leave out the rule flags")
        solved = dudo.load(arguments.file)
    elif dice is not None and len(dice) > 2:
        raise dudo.InputError(
            f"no round of {len(dice)} players is shipped: save one with "
            f"dudo solve --dice {' '.join(map(str, dice))} --out FILE, and show that FILE"
        )
    elif dice in (None, (1, 1)):  # A match's last round is a round on its own.
        solved = dudo.solve(dudo.Round(1, options.read_rules(arguments)))
    else:
        solved = dudo.presolved(options.read_rules(arguments))
    if isinstance(solved, dudo.MatchSolution):
        return solved.round(dice or solved.game.dice)
    if dice not in (None, solved.game.dice):
        raise dudo.InputError(f"{arguments.file} is for the dice {solved.game.dice}, not {dice}")
    return solved


def _chosen_hands(game: dudo.Round, text: str | None) -> list[NDArray[np.int64]]:
    """For each player, the hands to list."""
    if text is None:
        return [game.hands(seat) for seat in range(game.players)]
    hand = dudo.parse_hand(text, faces=game.rules.faces)
    if len(hand) not in game.dice:
        raise dudo.InputError(
            f"the hand has {len(hand)} dice, but the players hold {describe.dice_text(game.dice)}"
        )
    return [np.array(hand * (len(hand) == n), dtype=np.int64).reshape(-1, n) for n in game.dice]


def _listed_positions(
    strategy: dudo.Strategy, hands: list[NDArray[np.int64]]
) -> Iterator[_Position]:
    """Each turn that a player's own claims allow, with the hands that do not always call dudo.

    The shortest come first.
    """
    game = strategy.game
    start: _History = () if strategy.subgame is None else strategy.subgame.history
    mover, waiter = (
        hands[player][strategy.reach(hands[player], start, player) > 0]
        for player in (len(start) % 2, 1 - len(start) % 2)
    )
    waiting = collections.deque[_Position]([(start, mover)])
    waiting.extend(((*start, claim), waiter) for claim in _raises(game, start))
    while waiting:
        history, present = waiting.popleft()
        if not len(present):
            continue
        moving, played = _moves(strategy, history, present)
        if not len(moving):
            continue
        yield history, moving
        for claim in _raises(game, history):
            claimants = present[played[:, game.action_id(claim)]]
            if len(claimants):
                replies = _raises(game, (*history, claim))
                waiting.extend(((*history, claim, reply), claimants) for reply in replies)


def _reached_positions(
    strategy: dudo.MultiwayStrategy, hands: list[NDArray[np.int64]]
) -> Iterator[_Position]:
    """The same, where all keep to the strategy: several others' claims have too many forms."""
    game = strategy.game
    waiting = collections.deque[_History]([()])
    while waiting:
        history = waiting.popleft()
        seat = len(history) % game.players
        _, played = _moves(strategy, history, _present(strategy, history, game.hands(seat)))
        for claim in _raises(game, history):
            if played[:, game.action_id(claim)].any():
                waiting.append((*history, claim))
        moving, _ = _moves(strategy, history, _present(strategy, history, hands[seat]))
        if len(moving):
            yield history, moving


def _present(
    strategy: dudo.MultiwayStrategy, history: _History, hands: NDArray[np.int64]
) -> NDArray[np.int64]:
    return hands[strategy.reach(hands, history) > 0]


def _moves(
    strategy: "dudo.Strategy | dudo.MultiwayStrategy", history: _History, hands: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The hands that do not always call dudo, and by hand and action id what else is played."""
    game = strategy.game
    ids = np.array([game.action_id(claim) for claim in history], dtype=np.int64)
    played = strategy.probabilities(hands, np.tile(ids, (len(hands), 1))) > 0
    played[:, game.action_id("dudo")] = False
    return hands[played.any(axis=1)], played


def _raises(game: dudo.Round, history: _History) -> list[dudo.Claim]:
    return [action for action in game.legal_actions(history) if isinstance(action, dudo.Claim)]


def _row(solution: _Solved, hand: tuple[int, ...], history: _History) -> _Row:
    return _Row(
        hand,
        solution.strategy.reach(hand, history) > 0,
        solution.strategy.probabilities(hand, history),
        solution.exact_probabilities(hand, history)
        if isinstance(solution, dudo.Solution)
        else None,
    )


def _as_json(game: dudo.Round, history: _History, row: _Row) -> dict[str, Any]:
    exact = {action: describe.fraction_text(p) for action, p in (row.exact or {}).items()}
    return {
        "player": len(history) % game.players,
        "history": history,
        "hand": row.hand,
        "reached": row.reached,
        "actions": row.mix,
        "exact": exact or None,
    }


def _print_table(solution: _Solved, turns: dict[_History, list[_Row]]) -> None:
    print(describe.game_text(solution.game), *describe.pin_lines(solution), sep="\n")
    print(describe.value_text(solution))
    for history, rows in turns.items():
        print(f"\nThe {describe.position_text(history, solution.game.players)}")
        width = max(len(describe.hand_text(row.hand)) for row in rows)
        for row in rows:
            play = describe.mix_text(row.exact or row.mix)
            note = (
                "" if row.reached else "  (this hand never gets here: the bounds do not cover it)"
            )
            print(f"  roll {describe.hand_text(row.hand):<{width}}  {play}{note}")
