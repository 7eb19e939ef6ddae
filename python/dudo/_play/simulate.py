"""Many matches between agents."""

import dataclasses
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.rules import RulesLike
from dudo._play.agents import Agent, AgentLike, agent_label, as_agent
from dudo._play.batches import Batch, Totals, added, play_all, reporter
from dudo._play.results import PlayerResult, SimulationResult, TournamentResult

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress: TypeAlias = Callable[[int, int], object]
Until: TypeAlias = Callable[[SimulationResult], object]

_MOST_MATCHES = 10**12
_MOST_ENTRANTS = 100


def simulate(
    bots: Iterable[AgentLike],
    *,
    rules: RulesLike = "dudo",
    dice: int | Iterable[int] = 5,
    matches: int = 10_000,
    seating: str = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    until: Until | None = None,
) -> SimulationResult:
    """Play matches with all of `bots` at one table.

    Args:
        bots: Two to ten agents. Each is a bot or its name, a `Strategy`, a solved round or match,
            or a batched policy, which is asked about many tables at once.
        rules: A preset's name, or a `Rules`.
        dice: How many dice each seat starts with: one number, or one for each seat.
        matches: How many to play.
        seating: "random" draws seats for each match. With "fixed" the bots sit in the order given,
            and the first opens.
        seed: Gives the same result for any `threads` and any `executor`. By default a fresh one is
            drawn, which the result reports.
        threads: By default every core, or one for each task of an executor.
        executor: A `concurrent.futures` executor or a Dask client, to share out the matches.
        progress: Called now and then with the matches done and their total. It stops the run if it
            raises.
        until: Called now and then with the result so far. It ends the run there by returning true.
    """
    if until is not None and not callable(until):
        raise TypeError(f"until must be a function of the result so far, not {until!r}")
    if until is not None and executor is not None:
        raise InputError("until needs the matches in their order, so it takes no executor")
    players = _entrants(bots, _core.MAX_PLAYERS)
    match = Match(dice, len(players), rules)
    return _play(match, [players], matches, seating, seed, threads, executor, progress, until)[0][0]


def tournament(
    bots: Iterable[AgentLike],
    *,
    rules: RulesLike = "dudo",
    dice: int | Iterable[int] = 5,
    matches: int = 10_000,
    seating: str = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> TournamentResult:
    """Play matches between each pair of `bots`.

    Args:
        bots: Two or more agents, of the kinds that `simulate` takes.
        rules: A preset's name, or a `Rules`.
        dice: How many dice each seat starts with: one number, or a pair.
        matches: How many each pair plays.
        seating: "random" draws seats for each match. With "fixed" the earlier bot opens.
        seed: That of the first pair, and one higher for each pair in turn. By default a fresh one
            is drawn, which the result reports.
        threads: By default every core, or one for each task of an executor.
        executor: A `concurrent.futures` executor or a Dask client, to share out the matches.
        progress: Called now and then with the matches done and their total.
    """
    players = _entrants(bots, _MOST_ENTRANTS)
    match = Match(dice, 2, rules)
    pairs = list(itertools.combinations(range(len(players)), 2))
    tables = [(players[i], players[j]) for i, j in pairs]
    played = _play(match, tables, matches, seating, seed, threads, executor, progress)
    rows: list[list[Sequence[int]]] = [[] for _ in players]
    for pair, (_, totals) in zip(pairs, played, strict=True):
        for index, row in zip(pair, totals.rows, strict=True):
            rows[index].append(row)
    first = played[0][0]
    return TournamentResult(
        match=match,
        matches=first.matches,
        seed=first.seed,
        seating=first.seating,
        players=tuple(
            _player_result(player, first.matches * len(own), added(*own))
            for player, own in zip(players, rows, strict=True)
        ),
        duels={pair: duel for pair, (duel, _) in zip(pairs, played, strict=True)},
    )


def _entrants(bots: Iterable[AgentLike], most: int) -> tuple[Agent, ...]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a list such as ['basic', 'belief'], not {bots!r}")
    players = tuple(map(as_agent, bots))
    if not 2 <= len(players) <= most:
        raise InputError(f"this needs 2 to {most} bots, not {len(players)}")
    return players


def _play(
    match: Match,
    tables: Sequence[tuple[Agent, ...]],
    matches: int,
    seating: str,
    seed: int | None,
    threads: int | None,
    executor: "Executor | None",
    progress: Progress | None,
    until: Until | None = None,
) -> list[tuple[SimulationResult, Totals]]:
    matches = checks.integer("matches", matches, 1, _MOST_MATCHES)
    seating = checks.one_of("seating", seating, ("fixed", "random"))
    seed = checks.seed(seed)
    # A seed for each table keeps the duels independent, as the interval of a bot's total assumes.
    batches = [
        Batch(match, table, seating, (seed + number) % 2**64, matches)
        for number, table in enumerate(tables)
    ]
    if until is None:
        totals = play_all(batches, threads, executor, progress)
        return [(_result(*pair), pair[1]) for pair in zip(batches, totals, strict=True)]
    return [_play_until(batches[0], checks.threads(threads), reporter(progress, matches), until)]


def _play_until(
    batch: Batch, threads: int, progress: Callable[[int], object], until: Until
) -> tuple[SimulationResult, Totals]:
    done, totals = 0, None

    def report(in_part: int) -> None:
        progress(done + in_part)

    for part in batch.parts(batch.matches):
        played = part.play(threads, report)
        totals = played if totals is None else totals + played
        done += part.matches
        progress(done)
        so_far = _result(dataclasses.replace(batch, matches=done), totals), totals
        if until(so_far[0]):
            break
    return so_far


def _result(batch: Batch, totals: Totals) -> SimulationResult:
    truncated, rounds, decisions = totals.table
    return SimulationResult(
        match=batch.match,
        matches=batch.matches,
        seed=batch.seed,
        seating=batch.seating,
        players=tuple(
            _player_result(player, batch.matches, row)
            for player, row in zip(batch.bots, totals.rows, strict=True)
        ),
        truncated=truncated,
        rounds=rounds,
        decisions=decisions,
    )


def _player_result(player: Agent, matches: int, row: Sequence[int]) -> PlayerResult:
    won, lost, calzas_won, calzas_lost, won_squared, lost_squared, product, *places = row
    return PlayerResult(
        name=agent_label(player),
        matches=matches,
        places=tuple(places),
        challenges_won=won,
        challenges_lost=lost,
        calzas_won=calzas_won,
        calzas_lost=calzas_lost,
        _challenge_moments=(won_squared, lost_squared, product),
    )
