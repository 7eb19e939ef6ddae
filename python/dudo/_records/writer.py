"""A record as text."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dudo._base import checks
from dudo._game.names import does
from dudo._game.past import RoundResult
from dudo._game.rules import Rules
from dudo._game.table import BareTable
from dudo._game.text import plain
from dudo._records.header import NAME_SEPARATOR
from dudo._records.memory import UNKNOWN
from dudo._records.outcomes import change_text, outcome_text
from dudo._records.transcript import FORMAT_VERSION, Transcript, place_of

_NO_WINNER = "# No winner."
_COUNT = re.compile(
    r"# The count is \d+: (.* (gain|lose|shed)s? \d+ (die|dice)|no dice change hands)\."
)


class _Entry(NamedTuple):
    place: str
    text: str
    remark: str = ""  # Lines of the writer's own, to follow it.


def write_record(record: Transcript) -> str:
    """One with a fault or a forgotten claim stays as it was typed, so that nothing is lost."""
    if record.typed is not None:
        return record.typed
    names = [_quoted(name) for name in record.names]
    table, results, rolled = _replayed(record)
    # Hands that were dealt in place of the seed's must be written, or they would be lost.
    conceals = record._hidden_seats and rolled == record.rounds[-1].hands
    shown = record._concealed() if conceals else record
    header, rounds = list(_header(record, names)), list(_rounds(shown, table, results, names))
    comments = dict(record.comments)
    top = comments.pop("", "")
    header_text, rounds_text = _joined(header, comments), _joined(rounds, comments)
    # Those of lines that are not written, such as an option that the preset has anyway.
    strays = "".join(f"\n{comment.strip()}" for comment in comments.values())
    ending = ""
    if table.over:
        ending = "\n\n" + (_NO_WINNER if table.truncated else _won(record.names[table.player]))
    return f"{top}{header_text}{strays}{rounds_text}{ending}\n".lstrip()


def _replayed(record: Transcript) -> tuple[BareTable, dict[int, RoundResult], object]:
    """The last table, the results by round, and the hands that the seed gives the last round.

    It takes one pass, as a match is written again after every move.
    """
    last, results = None, {}
    rolled = record._table_for(0, BareTable).hands if record._hidden_seats else None
    for number, last, step in record._play(BareTable):
        if isinstance(step, RoundResult):
            results[number], rolled = step, last.hands
    return last or record._last_table(BareTable), results, rolled


def is_generated(comment: str, names: Sequence[str]) -> bool:
    """Whether the writer makes this comment itself, or did in a release."""
    endings = (_NO_WINNER, *map(_won, names), *(f"# {_quoted(name)} wins." for name in names))
    return comment in endings or _COUNT.fullmatch(comment) is not None


def _won(name: str) -> str:
    return f"# {does(_quoted(name), 'wins')}."


def _joined(entries: Sequence[_Entry], comments: dict[str, str]) -> str:
    """The entries with their comments, which are taken out of `comments`."""
    text = ""
    for entry in entries:
        beside, newline, below = comments.pop(entry.place, "").partition("\n")
        text += f"\n{entry.text}{beside}{entry.remark}{newline}{below}"
    return text


def _header(record: Transcript, names: Sequence[str]) -> Iterator[_Entry]:
    def setting(key: str, value: object) -> _Entry:
        return _Entry(key, f"{key.replace('_', ' ')}: {value}")

    yield _Entry("format", f"dudo record {FORMAT_VERSION}")
    preset, changes = record.match.rules._changes()
    yield setting("rules", preset)
    for option, value in changes.items():
        yield setting(option, str(value).lower())
    yield setting("players", ", ".join(names))
    yield setting("dice", " ".join(map(str, record.match.dice)))
    if record.rounds and record.rounds[0].opener != 0:
        yield setting("opener", names[record.rounds[0].opener])
    if record.had_palifico:
        yield setting("had_palifico", ", ".join(names[seat] for seat in record.had_palifico))
    if record.seed is not None:
        yield setting("seed", record.seed)
    for key, text in record.notes.items():
        checks.instance("a note's key", key, str)
        note = json.dumps(checks.instance("a note", text, str))
        yield _Entry(f"note {key}", f"note {_quoted(key)}: {note}")


def _rounds(
    record: Transcript, table: BareTable, results: dict[int, RoundResult], names: Sequence[str]
) -> Iterator[_Entry]:
    for number, recorded in enumerate(record.rounds, 1):
        afresh = f", afresh from {names[recorded.opener]}" * recorded.picked_up
        heading = f"\nround {number}{', palifico' * recorded.palifico}{afresh}"
        yield _Entry(place_of(number), heading)
        gives_counts = number == 1 or recorded.picked_up
        for seat, hand in enumerate(recorded.hands):
            if hand or gives_counts:
                said = _hand_text(hand, gives_counts)
                yield _Entry(place_of(number, hand=seat), f"{names[seat]}: {said}")
        result = results.get(number)
        seats = (*result.claimants, result.caller) if result else table.claimants
        for move, (seat, action) in enumerate(zip(seats, recorded.actions, strict=True), 1):
            remark = ""
            if result and move == len(seats):
                remark = _outcome_lines(result, names, record.match.rules)
            yield _Entry(place_of(number, move=move), f"{names[seat]}: {action}", remark)


def _hand_text(hand: Sequence[int], gives_count: bool) -> str:
    if gives_count and hand == (UNKNOWN,):
        return "has 1 die"  # A lone `?` would not say how many.
    faces = " ".join("?" if die == UNKNOWN else str(die) for die in hand)
    return f"rolls {faces}" if hand else "is out"


def _outcome_lines(result: RoundResult, names: Sequence[str], rules: Rules) -> str:
    """A comment where the hands show the outcome, and otherwise a line that gives it."""
    if result.count is None:
        return f"\n{change_text(result.dice_change, names, rules)}"
    is_shown = all(UNKNOWN not in hand for hand in result.hands)
    count = "" if is_shown else f"\ncount: {result.count}"
    return f"{count}\n# The count is {outcome_text(result, names, rules)}."


def _quoted(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d_]\w*(?:[ '.-]\w+)*", name) and plain(name) == name
    is_one_name = not re.search(NAME_SEPARATOR, name, re.I)
    return name if is_plain and is_one_name else json.dumps(name, ensure_ascii=False)
