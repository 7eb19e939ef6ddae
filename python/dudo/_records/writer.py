"""A record as text."""

import json
import re
from collections.abc import Iterator, Sequence

from dudo import _checks
from dudo._game.table import BareTable, RoundResult, dice_word
from dudo._records.header import NAME_SEPARATOR
from dudo._records.transcript import FORMAT_VERSION, Transcript


def write_record(record: Transcript) -> str:
    names = [_quoted(name) for name in record.names]
    lines = list(_header(record, names))
    table = record._last_table(BareTable)
    for number, recorded in enumerate(record.rounds):
        lines += ["", f"round {number + 1}{', palifico' * recorded.palifico}"]
        for name, hand in zip(names, recorded.hands, strict=True):
            if hand:
                lines.append(f"{name}: rolls {' '.join(map(str, hand))}")
            elif number == 0:
                lines.append(f"{name}: is out")
        result = table.results[number] if number < len(table.results) else None
        seats = (*result.claimants, result.caller) if result else table.claimants
        for seat, action in zip(seats, recorded.actions, strict=True):
            lines.append(f"{names[seat]}: {action}")
        if result:
            lines.append(f"# {_outcome(result, names)}")
    if table.over:
        lines += ["", "# No winner." if table.truncated else f"# {names[table.player]} wins."]
    return "\n".join(lines) + "\n"


def _header(record: Transcript, names: Sequence[str]) -> Iterator[str]:
    yield f"dudo record {FORMAT_VERSION}"
    preset, changes = record.match.rules._changes()
    yield f"rules: {preset}"
    for option, value in changes.items():
        yield f"{option.replace('_', ' ')}: {str(value).lower()}"
    yield f"players: {', '.join(names)}"
    yield f"dice: {' '.join(map(str, record.match.dice))}"
    if record.rounds and record.rounds[0].opener != 0:
        yield f"opener: {names[record.rounds[0].opener]}"
    if record.had_palifico:
        yield f"had palifico: {', '.join(names[seat] for seat in record.had_palifico)}"
    if record.seed is not None:
        yield f"seed: {record.seed}"
    for key, text in record.notes.items():
        _checks.instance("a note's key", key, str)
        yield f"note {_quoted(key)}: {json.dumps(_checks.instance('a note', text, str))}"


def _quoted(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d_]\w*(?:[ '.-]\w+)*", name)
    is_one_name = not re.search(NAME_SEPARATOR, name, re.I)
    return name if plain and is_one_name else json.dumps(name, ensure_ascii=False)


def _outcome(result: RoundResult, names: Sequence[str]) -> str:
    changes = [
        f"{name} {'gains' if change > 0 else 'loses'} {abs(change)} {dice_word(abs(change))}"
        for name, change in zip(names, result.dice_change, strict=True)
        if change
    ]
    return f"The count is {result.count}: {', '.join(changes) or 'no dice change hands'}."
