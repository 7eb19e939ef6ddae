"""A whole match."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, ClassVar

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.action_ids import ActionIds
from dudo._game.rules import Rules, RulesLike, as_rules


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Match:
    """The rules and starting dice of a match. Seat 0 opens its first round.

    Args:
        dice: One number for everyone, or one for each seat.
        players: From 2 to 10. By default two, or the length of `dice`.
        rules: A preset's name, or a `Rules`.
    """

    MAX_PLAYERS: ClassVar[int] = _core.MAX_PLAYERS
    MAX_DICE: ClassVar[int] = _core.MAX_DICE  # For each player.

    dice: tuple[int, ...]
    rules: Rules

    def __init__(
        self, dice: int | Iterable[int] = 5, players: int | None = None, rules: RulesLike = "dudo"
    ) -> None:
        if players is not None:
            players = checks.integer("players", players, 2, _core.MAX_PLAYERS)
        given = dice if isinstance(dice, Iterable) else (dice,) * (players or 2)
        counts = tuple(checks.integer("dice", count, 1, _core.MAX_DICE) for count in given)
        if players not in (None, len(counts)):
            raise InputError(f"{players} players need {players} numbers of dice, not {counts}")
        checks.integer("players", len(counts), 2, _core.MAX_PLAYERS)
        vars(self).update(dice=counts, rules=as_rules(rules))

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.dice)

    @property
    def num_actions(self) -> int:
        """One more than the largest action id."""
        return len(self._ids)

    def action_id(self, action: str) -> int:
        """An action's id, which stays the same as dice are lost.

        Args:
            action: A claim such as "3x4", "dudo" or "calza".
        """
        return self._ids.of(action)

    def action(self, action_id: int) -> str:
        """The `Claim` with this id, "dudo" or "calza".

        Args:
            action_id: From 0 to below `num_actions`.
        """
        return self._ids.action(action_id)

    @property
    def _ids(self) -> ActionIds:
        return ActionIds(sum(self.dice), self.rules.faces, self.rules.calza)

    @property
    def _native(self) -> _core.Match:
        return _native_match(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.dice, None, self.rules)

    def __repr__(self) -> str:
        return f"Match(dice={self.dice}, rules={self.rules.name or self.rules!r})"


@functools.lru_cache(maxsize=64)
def _native_match(match: Match) -> _core.Match:
    return _core.Match(match.rules._native, match.dice)
