"""From text to a record: the header, the players, and then each line, played at a table."""

import contextlib
import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from dudo._base.errors import InputError
from dudo._game.names import name_key, seat_names
from dudo._game.words import ROUND, any_of
from dudo._records.grammar import Grammar, Statement, is_heading, is_numbered_play
from dudo._records.header import Header
from dudo._records.lines import Line, split_lines
from dudo._records.outcomes import Unsaid
from dudo._records.players import could_be_a_title, first_names, only_names
from dudo._records.referee import Referee
from dudo._records.remedies import Refusal, remedy
from dudo._records.transcript import Transcript
from dudo._records.writer import is_generated

_START = (
    "a record starts with settings such as 'rules: perudo' and 'players: Ann, Bob', "
    "and goes on with hands such as 'Ann: rolls 1 3 3 5 6'; start a comment with #"
)
_LISTED_LINES = 10
_ROUND = re.compile(any_of(ROUND), re.IGNORECASE)


def read_record(text: str, warn: Callable[[str], None]) -> Transcript:
    lines = list(split_lines(text))
    _warn_of_hidden_moves(lines, warn)
    said = [line for line in lines if line.text]
    header, titles, settings, body = _read_top(said)
    names = header.names or first_names(body, warn)
    if not names and header.players is None:
        with (titles or body)[0].blamed() if titles or body else contextlib.nullcontext():
            raise InputError(_START)
    if not header.names and 0 < len(names) < (header.players or 2):
        raise InputError(
            f"{body[0]}: the hands name only {', '.join(names)}. List all the players first, in "
            "seat order, as in 'players: Ann, Bob'"
        )
    for title in [title for title in titles if not only_names(title, names)][:_LISTED_LINES]:
        warn(f"{title}: this was taken for a title, and sets nothing. Start a comment with #")
    if len(set(map(name_key, names))) < len(names):
        raise InputError(f"the players need different names, not {', '.join(names)}")
    seated = seat_names(names or None, header.players or len(names))

    grammar = Grammar(seated)
    script = []
    for line in body:
        with line.blamed():
            script += [(line, statement) for statement in grammar.read(line.text)]
    record, places = _play(header, grammar, script)
    comments = _comments(lines, set(titles), settings | places, seated)
    return dataclasses.replace(record, comments=comments)


def _warn_of_hidden_moves(lines: Sequence[Line], warn: Callable[[str], None]) -> None:
    hidden = [line for line in lines if line.comment and is_numbered_play(line.comment)]
    if hidden:
        numbers = ", ".join(str(line.number) for line in hidden[:_LISTED_LINES])
        warn(
            f"line{'s' * (len(hidden) > 1)} {numbers}{'...' * (len(hidden) > _LISTED_LINES)}: "
            f"{hidden[0].comment[:80]!r} looks like a move, but whatever follows # was taken for a "
            "comment. Number moves as in '1. Ann: 3x4'"
        )


def _read_top(lines: Sequence[Line]) -> tuple[Header, list[Line], dict[int, str], list[Line]]:
    """The header, any titles above it, the key that each of its lines sets, and the other lines."""
    header = Header()
    titles: list[Line] = []
    settings: dict[int, str] = {}
    headings: list[Line] = []
    for index, line in enumerate(lines):
        with line.blamed():
            key = header.read(line.text)
        if key is not None:
            settings[line.number] = key
        elif not (header.names or _ROUND.search(line.text)) and is_heading(line.text):
            headings.append(line)  # Settings may follow `Game 1`, but not `round 1`.
        elif not settings and could_be_a_title(line):
            titles.append(line)
        else:
            return header, titles, settings, [*headings, *lines[index:]]
    return header, titles, settings, headings


def _play(
    header: Header, grammar: Grammar, script: Sequence[tuple[Line, Statement]]
) -> tuple[Transcript, dict[int, str]]:
    """The record, and the place in it that each line leads to."""

    def attempt(changes: Mapping[str, Any]) -> tuple[Transcript, dict[int, str]] | Refusal:
        referee = Referee(header, header.game_rules(changes), grammar)
        places: dict[int, str] = {}
        step = 0
        try:
            for line, statement in script:
                with line.blamed():
                    referee.take(statement, line)
                places[line.number] = referee.place
                step += 1
            return referee.finish(), places
        except InputError as error:
            return Refusal(step, error, referee.recounts)
        except Unsaid as doubt:
            return Refusal(step, InputError(str(doubt)), referee.recounts, breaks_a_rule=False)

    def refusal(changes: Mapping[str, Any]) -> Refusal | None:
        return played if isinstance(played := attempt(changes), Refusal) else None

    if isinstance(played := attempt({}), Refusal):
        raise type(played.error)(f"{played.error}{remedy(played, refusal, len(script))}")
    return played


def _comments(
    lines: Sequence[Line], titles: Set[Line], places: Mapping[int, str], names: Sequence[str]
) -> dict[str, str]:
    """Each goes with the last line before it that said something. A title is kept as one."""
    comments: dict[str, list[str]] = {}
    place = ""
    for line in lines:
        place = places.get(line.number) or place
        comment = f"# {line.text} {line.comment}".strip() if line in titles else line.comment
        if comment and not is_generated(comment, names):
            beside = line.text and place and place not in comments
            lead = "  " if beside else "\n\n" if line.follows_a_gap else "\n"
            comments.setdefault(place, []).append(lead + comment)
    return {place: "".join(texts) for place, texts in comments.items()}
