"""What is known of the other seats before a match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.names import name_key
from dudo._play.agents import AgentLike, native_agent
from dudo._profiles import Profile

OpponentsLike: TypeAlias = AgentLike | Iterable[AgentLike]
NamedOpponents: TypeAlias = OpponentsLike | Mapping[str, AgentLike]

_PROFILE_DOUBT = 0.3  # The chance that a person does not play as their profile does today.


class Opponent(NamedTuple):
    """As the core takes it."""

    perfect: bool = False
    bot: _core.Bot | None = None
    doubt: float | None = None


def opponents_of(given: OpponentsLike, match: Match, seat: int | None) -> list[Opponent]:
    """One for each seat. A list that leaves out `seat` goes round the table from there."""
    if isinstance(given, Mapping):
        raise TypeError("a position has no names, so list its opponents in their order of play")
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [_opponent(given, match)] * match.players
    listed = [_opponent(each, match) for each in given]
    if len(listed) == match.players:
        return listed
    if seat is None or len(listed) != match.players - 1:
        wanted = "each seat" if seat is None else "each other seat, from the next one on"
        count = match.players - (seat is not None)
        raise InputError(
            f"opponents must be one for all, or one for {wanted}: {count}, not {len(listed)}"
        )
    from_own = [Opponent(), *listed]
    return [from_own[(each - seat) % match.players] for each in range(match.players)]


def named_opponents(
    given: NamedOpponents, match: Match, names: Sequence[str], seat: int | None
) -> list[Opponent]:
    """The same where the seats have names. One that a mapping lacks is unknown."""
    if isinstance(given, Mapping):
        known = {name_key(checks.instance("a player's name", n, str)): given[n] for n in given}
        given = [known.get(name_key(name), "unknown") for name in names]
    return opponents_of(given, match, seat)


def _opponent(given: AgentLike, match: Match) -> Opponent:
    if isinstance(given, str) and given in ("unknown", "perfect"):
        return Opponent(perfect=given == "perfect")
    if isinstance(given, Profile):
        return Opponent(bot=native_agent(given, match), doubt=_PROFILE_DOUBT)
    try:
        return Opponent(bot=native_agent(given, match))
    except InputError as error:
        raise InputError(f"{error}; an opponent may also be unknown or perfect") from None
