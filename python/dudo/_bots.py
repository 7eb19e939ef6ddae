"""The built-in bots, and the protocol for users' own."""

import dataclasses
import functools
import os
import threading
import weakref
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias, runtime_checkable

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError, InputError
from dudo._game import actions
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._game.view import View
from dudo._storage.match_file import for_rules, read_match
from dudo._storage.paths import as_path
from dudo._storage.presolved import find_match, playable_states

__all__ = ["Bot", "BotInfo", "BotParameter", "BuiltinBot", "bot", "bot_info", "bot_names"]


@runtime_checkable
class Bot(Protocol):
    """A player. An optional `name` attribute labels it in results."""

    def probabilities(self, view: View, /) -> Mapping[str, float]:
        """How often to play each action. They must be legal, and add up to one.

        Args:
            view: What the player to move knows. Its `past` has the match's finished rounds.
        """


BotLike: TypeAlias = Bot | str


@dataclasses.dataclass(frozen=True)
class BotParameter:
    """A setting of a built-in bot.

    Attributes:
        name: Its keyword in `dudo.bot`.
        kind: "integer", "number" or "path".
        default: None for a path.
        lowest: The least value, or None for a path.
        highest: The greatest value, or None for a path.
        help: What it does.
    """

    name: str
    kind: str
    default: float | None
    lowest: float | None
    highest: float | None
    help: str


@dataclasses.dataclass(frozen=True)
class BotInfo:
    """What `bot_info` tells of a built-in bot.

    Attributes:
        name: Its name in `dudo.bot`.
        summary: How it plays, in a sentence.
        parameters: Its settings.
    """

    name: str
    summary: str
    parameters: tuple[BotParameter, ...]


@functools.cache
def _catalogue() -> dict[str, BotInfo]:
    def parameter(name: str, value: float, low: float, high: float, text: str, whole: bool) -> Any:
        if whole:
            return BotParameter(name, "integer", int(value), int(low), int(high), text)
        return BotParameter(name, "number", value, low, high, text)

    return {
        name: BotInfo(
            name,
            summary,
            (
                *(parameter(*fields) for fields in numbers),
                *(BotParameter(key, "path", None, None, None, text) for key, text in files),
            ),
        )
        for name, summary, numbers, files in _core.bot_types()
    }


def bot_names() -> tuple[str, ...]:
    """The names of the built-in bots."""
    return tuple(_catalogue())


def bot_info(name: str) -> BotInfo:
    """What a built-in bot does, and its parameters with their defaults and ranges.

    Args:
        name: One of `bot_names()`.
    """
    return _catalogue()[checks.one_of("a bot", name, bot_names())]


class BuiltinBot:
    """A bot of the core, from `dudo.bot`. `str` gives the text that makes it again.

    Args:
        name: One of `bot_names()`.
        parameters: Values for any of its parameters, by name.
    """

    def __init__(self, name: str, parameters: Mapping[str, object]) -> None:
        self._info = bot_info(name)
        known = {parameter.name: parameter for parameter in self._info.parameters}
        self._values: dict[str, Any] = {key: known[key].default for key in known}
        for key, value in parameters.items():
            if key not in known:
                listed = ", ".join(known) or "none"
                raise InputError(f"{self.name} has no parameter {key!r}; it has {listed}")
            self._values[key] = _checked(f"{self.name}'s {key}", value, known[key])
        self._natives: dict[Rules | None, _core.Bot] = {}
        if self.name != "equilibrium":
            numbers = dict(self._values)
            files = [numbers.pop(key) for key in known if known[key].kind == "path"]
            file = next((as_path(path) for path in files if path is not None), None)
            self._natives[None] = _core.make_bot(self.name, numbers, file)

    @property
    def name(self) -> str:
        """Its name, without any parameters."""
        return self._info.name

    @property
    def parameters(self) -> dict[str, Any]:
        """Every parameter's value, defaults included."""
        return dict(self._values)

    def probabilities(self, view: View, /) -> dict[str, float]:
        """The actions that it may play, in the order of `legal_actions`.

        Args:
            view: What the player to move knows.
        """
        native = self._native(checks.instance("view", view, View).rules)
        return {actions.from_native(move): p for move, p in native.probabilities(view._native)}

    def act(self, view: View, seed: int | None = None) -> str:
        """One action, drawn from `probabilities`. Give each decision a seed of its own.

        Args:
            view: What the player to move knows.
            seed: Decides the draw; by default, a fresh one.
        """
        native = self._native(checks.instance("view", view, View).rules)
        return actions.from_native(native.act(view._native, checks.seed(seed)))

    def _native(self, rules: Rules) -> _core.Bot:
        if None in self._natives:
            return self._natives[None]
        if rules not in self._natives:
            solution = self._solution(rules)
            self._natives[rules] = _equilibrium_of(solution, self._states_used(solution))
        return self._natives[rules]

    def _solution(self, rules: Rules) -> _core.MatchSolution:
        return _solved_match(self._values["solution"], rules)

    def _states_used(self, solution: _core.MatchSolution) -> list[tuple[int, ...]]:
        """A solution that the user names is played as it is, since they may be measuring it."""
        if self._values["solution"] is None:
            return [*playable_states(solution)]
        return [tuple(dice) for dice, *_ in solution.states()]

    def _changes(self) -> dict[str, Any]:
        defaults = {parameter.name: parameter.default for parameter in self._info.parameters}
        return {key: value for key, value in self._values.items() if value != defaults[key]}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BuiltinBot) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self._values)

    def __str__(self) -> str:
        listed = ",".join(
            f"{key}={str(value).removesuffix('.0')}" for key, value in self._changes().items()
        )
        return f"{self.name}:{listed}" if listed else self.name

    def __repr__(self) -> str:
        listed = "".join(f", {key}={value!r}" for key, value in self._changes().items())
        return f"bot({self.name!r}{listed})"


# A bot of the core unpacks the strategies that it meets, so seats with one solution share a bot.
_EQUILIBRIA: "weakref.WeakValueDictionary[object, _core.Bot]" = weakref.WeakValueDictionary()


def _equilibrium_of(solution: _core.MatchSolution, used: list[tuple[int, ...]]) -> _core.Bot:
    is_whole = len(used) == len(solution.states())
    made = solution.bot() if is_whole else solution.bot(used)
    return _EQUILIBRIA.setdefault((solution, *used), made)


def _solved_match(given: Any, rules: Rules) -> _core.MatchSolution:
    """Python finds `equilibrium` its solution, as the core reads neither zips nor the cache."""
    try:
        if given is None:
            return find_match(rules)
        return for_rules(read_match(given) if isinstance(given, str) else given._native, rules)
    except FileError:
        raise
    except InputError as error:
        raise type(error)(f"{error}. The bot master plays any rules") from None


def _checked(label: str, value: Any, parameter: BotParameter) -> object:
    """The value in its parameter's type. The core checks the range."""
    if parameter.kind == "path":
        solved = isinstance(getattr(value, "_native", None), _core.MatchSolution)
        if value is None or (solved and parameter.name == "solution"):
            return value
        if not isinstance(value, str | os.PathLike):
            also = " or a MatchSolution" if parameter.name == "solution" else ""
            raise TypeError(f"{label} must be a path{also}, not {type(value).__name__}")
        return os.fsdecode(value)
    number = checks.real(label, value)
    return int(number) if parameter.kind == "integer" and number.is_integer() else number


def bot(name: str, /, **parameters: object) -> BuiltinBot:
    """A built-in bot: `bot("basic", tolerance=1)`, or the same as `bot("basic:tolerance=1")`.

    Args:
        name: One of `bot_names()`, perhaps with parameters after a colon.
        **parameters: Values for any that `bot_info(name)` lists.
    """
    name, _, listed = checks.instance("a bot's name", name, str).partition(":")
    kinds = {parameter.name: parameter.kind for parameter in bot_info(name).parameters}
    typed: dict[str, object] = {}
    while listed.strip():
        key, equals, rest = listed.partition("=")
        if not equals:
            raise InputError(f"cannot read {listed!r}: write parameters like basic:tolerance=1")
        key = key.strip().lower().replace("-", "_")
        # A path may hold commas, so it takes the rest of the text.
        text, _, listed = (rest, "", "") if kinds.get(key) == "path" else rest.partition(",")
        try:
            typed[key] = text.strip() if kinds.get(key, "path") == "path" else float(text)
        except ValueError:
            raise InputError(f"{name}'s {key} must be a number, not {text!r}") from None
    return BuiltinBot(name, typed | parameters)


def as_bot(given: BotLike) -> Bot:
    if isinstance(given, str):
        return bot(given)
    if isinstance(given, type):
        raise TypeError(f"a bot must be an instance: write {given.__name__}()")
    if not callable(getattr(given, "probabilities", None)):
        raise TypeError(f"a bot must be a name, or have a probabilities(view) method: {given!r}")
    return given


def bot_label(player: object, unnamed: str | None = None) -> str:
    name = str(player) if isinstance(player, BuiltinBot) else getattr(player, "name", None)
    return name if isinstance(name, str) and name.strip() else unnamed or type(player).__name__


# A Python bot need not be thread-safe, so all that ask it share a lock. A bot may be unhashable;
# its id is safe, as whatever holds the lock holds the bot too.
_TURNS: "weakref.WeakValueDictionary[int, threading.RLock]" = weakref.WeakValueDictionary()
_NEW_TURN = threading.Lock()


def turn_of(player: object) -> "threading.RLock":
    """The lock to hold while asking a user's bot or policy."""
    with _NEW_TURN:
        return _TURNS.setdefault(id(player), threading.RLock())


def native_bot(given: BotLike, match: Match) -> _core.Bot:
    """Any bot, as the core takes it for this match."""
    player = as_bot(given)
    if type(player) is BuiltinBot:
        return player._native(match.rules)
    if isinstance(native := getattr(player, "_bot", None), _core.Bot):  # A profile has one.
        return native

    turn = turn_of(player)

    def decide(view: _core.View) -> list[tuple[tuple[int, int], float]]:
        with turn:
            mix = player.probabilities(View._wrap(match, view))
            if not isinstance(mix, Mapping):
                raise TypeError(
                    f"probabilities must return a dict like {{'3x4': 1.0}}, not {mix!r}"
                )
            items = list(mix.items())  # The bot may use the same dict for its next answer.
        return [(actions.to_native(a), checks.real("a probability", p)) for a, p in items]

    return _core.python_bot(bot_label(player), match._native, decide)


def bot_in_round(game: Round, given: BotLike, match: Match | None, opener: int) -> _core.BotInRound:
    """A bot in both seats of a round of `match`; by default, of one that starts with this round."""
    opener = checks.integer("opener", opener, 0, 1)
    if match is None:
        match = Match(game.dice[::-1] if opener else game.dice, rules=game.rules)
    native = native_bot(given, checks.instance("match", match, Match))
    return _core.BotInRound(game._native, native, match._native, opener)
