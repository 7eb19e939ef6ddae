"""A strategy as a table: one row for each action that a hand may take after a stored history."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from dudo import _core
from dudo._game.claim import CALZA, CHALLENGE
from dudo._game.round import Round
from dudo._game.sizes import num_hands, num_histories
from dudo._storage.spreadsheet import listed
from dudo._strategy.multiway import MultiwayStrategy
from dudo._strategy.strategy import Strategy

_AnyStrategy: TypeAlias = Strategy | MultiwayStrategy

_COLUMNS = ("player", "hand", "history", "action", "probability")
# Two columns, because a spreadsheet reads 1/2 as a date.
_EXACT_COLUMNS = ("numerator", "denominator")
_BYTES_PER_ROW = 60
_LONGEST_ROW = 100_000
_NEGLIGIBLE = 1e-12


def estimate_bytes(strategy: _AnyStrategy) -> int:
    game, rows = strategy.game, 0
    for player in range(strategy.game.players):
        tree = strategy._native.tree(player)
        rows += num_histories(game) * num_hands(game, player) if tree.uniform else 2 * tree.entries
    return (_BYTES_PER_ROW + sum(map(len, _game_cells(game).values()))) * rows


def is_of(path: Path, game: Round) -> bool:
    """The oldest exports do not name their game, and pass."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        row = next(csv.DictReader(file.readline(_LONGEST_ROW) for _ in range(2)), {})
    return all(row.get(column, cell) == cell for column, cell in _game_cells(game).items())


def write(
    file: TextIO, strategy: _AnyStrategy, fractions: Sequence[Sequence[Fraction]] | None
) -> None:
    table = csv.writer(file)
    game = _game_cells(strategy.game)
    table.writerow((*_COLUMNS, *(() if fractions is None else _EXACT_COLUMNS), *game))
    for player in range(strategy.game.players):
        labels = list(map(listed, strategy.game.hands(player)))
        exact = None if fractions is None else fractions[player]
        for hand, history, action, chance in _choices(strategy, player, exact):
            ratio = () if exact is None else chance.as_integer_ratio()
            choice = player, labels[hand], " ".join(history), action, float(chance)
            table.writerow((*choice, *ratio, *game.values()))


def _game_cells(game: Round) -> dict[str, str]:
    return {"rules": str(game.rules), "dice": listed(game.dice)}


def _pass(game: Round, tree: _core.Tree, number: int) -> str:
    """The openings below the floor that one node answers."""
    if not tree.pass_of:
        return f"<{game.claims[tree.floor]}"
    openings = (rung for rung in game._moves[0] if rung < tree.floor)
    return "|".join(game.claims[rung] for rung in openings if tree.pass_of[rung] == number)


def _choices(
    strategy: _AnyStrategy, player: int, exact: Sequence[Fraction] | None
) -> Iterator[tuple[int, tuple[str, ...], str, Any]]:
    """What each hand does wherever the tree has a node and the hand's own claims lead."""
    claims, native = strategy.game._actions, strategy._native
    tree = (
        native.explicit_tree(player) if isinstance(native, _core.Strategy) else native.tree(player)
    )
    rungs, first_child = tree.rung.tolist(), tree.first_child.tolist()
    first_entry, hands = tree.first_entry.tolist(), tree.hand.tolist()
    chances: Sequence[Any] = tree.probability.tolist() if exact is None else exact
    negligible = _NEGLIGIBLE if exact is None else 0

    def walk(
        node: int, history: tuple[str, ...], present: Sequence[int]
    ) -> Iterator[tuple[int, tuple[str, ...], str, Any]]:
        children = range(first_child[node], first_child[node + 1])
        if len(history) % strategy.game.players != player:
            for child in children:
                claim = (
                    claims[rungs[child]]
                    if rungs[child] >= 0
                    else _pass(strategy.game, tree, child - 1)
                )
                yield from walk(child, (*history, claim), present)
            return
        if history[-1:] == (CALZA,):
            return
        mixes: dict[int, dict[str, Any]] = {hand: {} for hand in present}
        claimants = defaultdict(list)
        for child in children:
            for entry in range(first_entry[child], first_entry[child + 1]):
                if hands[entry] in mixes and chances[entry] > 0:
                    mixes[hands[entry]][claims[rungs[child]]] = chances[entry]
                    claimants[child].append(hands[entry])
        for hand, mix in mixes.items():
            if (left := 1 - sum(mix.values())) > negligible:
                mix[CHALLENGE] = left
            yield from ((hand, history, action, chance) for action, chance in mix.items())
        for child, claiming in claimants.items():
            yield from walk(child, (*history, claims[rungs[child]]), claiming)

    return walk(0, (), range(num_hands(strategy.game, player)))
