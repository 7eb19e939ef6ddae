"""The top of a record: its titles, its header and its players."""

import contextlib
import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence

from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.names import name_key, seat_names
from dudo._game.words import OCCASION, ROUND, any_of
from dudo._records.faults import Fault
from dudo._records.grammar import Grammar, is_heading
from dudo._records.header import Header, presets_in
from dudo._records.lines import HOLDS, Line
from dudo._records.players import could_be_a_title, first_names, only_names, unread_hands

_START = (
    "a record starts with settings such as 'rules: perudo' and 'players: Ann, Bob', "
    "and goes on with hands such as 'Ann: rolls 1 3 3 5 6'; start a comment with #"
)
_LISTED_TITLES = 10
_OCCASION = re.compile(rf"{any_of(OCCASION)} ?:(?! ?{HOLDS})", re.IGNORECASE)
_ROUND = re.compile(any_of(ROUND), re.IGNORECASE)


class Top:
    """`settings` has the line of each key of the header, and `body` the lines of the rounds.

    Without `names`, the body cannot be read, and the `faults` say why.
    """

    def __init__(self, lines: Sequence[Line], warn: Callable[[str], None]) -> None:
        self.header = Header()
        self.titles: list[Line] = []
        self.settings: dict[str, Line] = {}
        self.body: list[Line] = []
        self.faults: list[Fault] = []
        self.names: tuple[str, ...] = ()
        said = [line for line in lines if line.text]
        if not said:
            raise InputError(_START)
        for index, line in enumerate(said):
            if not self._take(line):
                self.body += said[index:]
                break
        self._seat(said[0], warn)
        if self.names:
            self._read_titles(lines, warn)
        self._check_settings()

    @contextlib.contextmanager
    def _blaming(self, line: Line) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(Fault(line, error))

    def _take(self, line: Line) -> bool:
        """Whether the line is above the first hand or move."""
        in_a_round = any(_ROUND.search(above.text) for above in self.body)
        players = tuple(f"{name_key(name)}:" for name in self.header.names)
        if in_a_round and name_key(line.text).startswith(players):
            return False  # A player may be called Dice.
        with self._blaming(line):
            for text in dict.fromkeys((line.typed, line.text, line.relayed)):
                if key := self.header.read(text):
                    self.settings[key] = line
                    return True
            if self._is_a_title(line):
                self.titles.append(line)
            elif is_heading(line.text) or line.may_be_a_remark:
                self.body.append(line)  # Settings may follow `Game 1`, or talk.
            else:
                return False
        return True

    def _is_a_title(self, line: Line) -> bool:
        """Below a setting, only a line that names the rules or the occasion is one."""
        if not self.settings and could_be_a_title(line):
            return True
        # A player may be called Date, and below a hand `dudo` is a call.
        is_named = name_key(line.text).startswith(tuple(map(name_key, self.header.names)))
        said = (above.text for above in self.body if not is_heading(above.text))
        if (is_named and not line.is_message) or any(text[-1].isdigit() for text in said):
            return False
        named, rest = presets_in(line.relayed or line.text)
        is_free = not rest or is_heading(rest) or line.may_be_a_remark or could_be_a_title(line)
        return bool((named and is_free) or _OCCASION.match(line.typed))

    def _seat(self, first: Line, warn: Callable[[str], None]) -> None:
        header = self.header
        names = header.names or first_names(self.body, warn)
        if not header.names and len(names) < 2 and (unread := unread_hands(self.body)):
            error = InputError("cannot read it as a hand, such as 'Ann: rolls 1 3 3'")
            self.faults += [Fault(line, error) for line in unread]
            return
        at_fault = (
            self.settings["players"] if header.names else (self.titles or self.body or [first])[0]
        )
        with self._blaming(at_fault):
            if not names and header.players is None:
                raise InputError(_START)
            if not header.names and 0 < len(names) < (header.players or 2):
                raise InputError(
                    f"the hands name only {', '.join(names)}. List all the players first, in seat "
                    "order, as in 'players: Ann, Bob'"
                )
            if len(set(map(name_key, names))) < len(names):
                raise InputError(f"the players need different names, not {', '.join(names)}")
            players = Match(players=header.players or len(names)).players
            self.names = seat_names(names or None, players)

    def _read_titles(self, lines: Sequence[Line], warn: Callable[[str], None]) -> None:
        """A title may name the rules, even as Markdown's `# Perudo`."""
        first = lines[0]
        if first.comment and not first.text and not presets_in(first.comment)[1]:
            self.header.rules = self.header.rules or next(iter(presets_in(first.comment)[0]), None)
        for count, title in enumerate(self.titles):
            named, rest = presets_in(title.relayed or title.text)
            if len(named) == 1 and self.header.rules is None:
                self.header.rules = next(iter(named))
            if "rules" not in self.settings and named - {self.header.rules}:
                error = InputError("the titles name several rules: choose, as in 'rules: perudo'")
                self.faults.append(Fault(title, error))
                continue
            gives_rules = named == {self.header.rules}
            billed = dataclasses.replace(title, text=rest)
            if gives_rules and (not rest or is_heading(rest) or only_names(billed, self.names)):
                continue
            is_plain = only_names(title, self.names) or _OCCASION.match(title.typed)
            if count < _LISTED_TITLES and not is_plain:
                sets = f"only 'rules: {self.header.rules}'" if gives_rules else "nothing"
                warn(
                    f"{title}: this was taken for a title, and sets {sets}. Start a comment with #"
                )

    def _check_settings(self) -> None:
        """Those that depend on each other."""
        header, settings = self.header, self.settings
        if header.options and not self.faults:
            with self._blaming(settings[list(header.options)[-1]]):
                header.game_rules({})
        if self.names and header.dice[1:]:
            with self._blaming(settings["dice"]):
                Match(header.dice, len(self.names))
        named = {"opener": [header.opener or ""], "had_palifico": header.had_palifico}
        for key in named.keys() & settings.keys() if self.names else ():
            with self._blaming(settings[key]):
                list(map(Grammar(self.names).seat_of, named[key]))
