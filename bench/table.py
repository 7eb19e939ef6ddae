"""`Table` as a state for searches in Python, beside OpenSpiel's `State`."""

import functools
import random
import timeit

import pyspiel

import dudo
from harness import best_seconds, report
from peers import liars_dice


def walk_ours(table: dudo.Table) -> int:
    """The nodes of the whole tree, with all that CFR asks at each."""
    if table.over:
        return len(table.payoffs) - 1
    table.infoset_key()
    nodes = 1
    for action in table.legal_action_ids():
        child = table.copy()
        child.apply(action)
        nodes += walk_ours(child)
    return nodes


def walk_peer(state: pyspiel.State) -> int:
    if state.is_terminal():
        return len(state.returns()) - 1
    state.information_state_string()
    nodes = 1
    for action in state.legal_actions():
        child = state.clone()
        child.apply_action(action)
        nodes += walk_peer(child)
    return nodes


def play_ours(start: dudo.Table, rounds: int) -> int:
    """The moves of random rounds, each with a key, the legal actions, a copy and the move."""
    draw, moves = random.Random(1).random, 0
    for _ in range(rounds):
        table = start
        while not table.over:
            table.infoset_key()
            legal = table.legal_action_ids()
            table = table.copy()
            table.apply(legal[int(draw() * len(legal))])
            moves += 1
    return moves


def play_peer(start: pyspiel.State, rounds: int) -> int:
    draw, moves = random.Random(1).random, 0
    for _ in range(rounds):
        state = start
        while not state.is_terminal():
            state.information_state_string()
            legal = state.legal_actions()
            state = state.clone()
            state.apply_action(legal[int(draw() * len(legal))])
            moves += 1
    return moves


def dealt(dice: int) -> tuple[dudo.Table, pyspiel.State]:
    table = dudo.Table(dudo.Round(dice, "liars-dice"), seed=1)
    state = liars_dice(dice).new_initial_state()
    for die in sum(table.hands, ()):
        state.apply_action(die - 1)
    return table, state


def compare(work: str, ours: functools.partial[int], peer: functools.partial[int]) -> None:
    count = ours()
    if count != peer():
        raise SystemExit(f"{work}: the two did different work")
    rate, peer_rate = (count / best_seconds(each, repeats=7) for each in (ours, peer))
    measured = f"{rate:,.0f}, {rate / peer_rate:.2f} times the peer's {peer_rate:,.0f}"
    report(work, measured, "level", rate >= peer_rate)


def time_call(work: str, statement: str, target: float | None = None, **names: object) -> None:
    calls = 500  # A run is shorter than a time slice, so that other processes do not count.
    micros = min(timeit.repeat(statement, number=calls, repeat=150, globals=names)) / calls * 1e6
    if target is None:
        report(work, f"{micros:.2f} µs")
    else:
        report(work, f"{micros:.2f} µs", f"under {target} µs", micros < target)


def time_calls() -> None:
    for dice in ((1, 1), (5, 5), (2, 2, 2)):
        game = dudo.Round(dice, "perudo")
        table = dudo.Table(game, 1, history=game.legal_actions()[1:8:2])
        names = {"Table": dudo.Table, "game": game, "table": table}
        time_call(f"A new table of {dice}", "Table(game, 1)", 5, **names)
        time_call("The same, with a fresh seed", "Table(game)", 5, **names)
        time_call("Its index after four claims", "table.infoset_index()", 0.5, **names)
        time_call("A resampled copy", "table.resample(0, 1)", **names)


def main() -> None:
    time_calls()
    table, state = dealt(5)
    ours, peer = (
        functools.partial(play_ours, table, 5000),
        functools.partial(play_peer, state, 5000),
    )
    compare("Key, legal actions, copy and apply a second, five dice each", ours, peer)
    table, state = dealt(1)
    ours, peer = functools.partial(walk_ours, table), functools.partial(walk_peer, state)
    compare("Nodes a second in a walk of the whole tree, one die each", ours, peer)


if __name__ == "__main__":
    main()
