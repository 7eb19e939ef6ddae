"""From text to a record: the lines are tidied, read, sorted into rounds, and played at a table."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence, Set

from dudo._base.errors import InputError
from dudo._records.faults import Fault, Unsaid, refusal
from dudo._records.grammar import Grammar, Roll, Statement
from dudo._records.header import is_a_setting
from dudo._records.lines import Line, split_lines
from dudo._records.playback import Playback
from dudo._records.remedies import Changes, Remedies
from dudo._records.rounds import told_rounds
from dudo._records.top import Top
from dudo._records.transcript import Transcript
from dudo._records.writer import is_generated

_LISTED_LINES = 10


def read_record(text: str, warn: Callable[[str], None], *, strict: bool) -> Transcript:
    """Unless it is `strict`, a fault costs only its round, and one that costs nothing warns."""
    lines = split_lines(text)
    top = Top(lines, warn)
    if not top.names:
        raise refusal(top.faults)
    grammar, script, remarks = _read_body(top.body, top.names)
    _warn_of_talk([line for line in remarks if line.is_message], warn)
    for line in [line for line in lines if line.hides_play][:_LISTED_LINES]:
        warn(f"{line}: {line.comment[:80]!r} was taken for a comment. Number a move as in '1.'")
    unread = [entry for entry in script if isinstance(entry, Fault)]
    late = [fault for fault in unread if is_a_setting(fault.line.text)]
    for fault in late:  # Every round depends on it.
        fault.error = InputError("a setting must stand above the hands")
    if top.faults or late:
        raise refusal([*top.faults, *unread])
    header, told = top.header, told_rounds(script)

    def attempt(changes: Changes) -> Playback:
        return Playback(told, header, header.game_rules(changes), grammar)

    playback = attempt({})
    faults = list(playback.faults())
    record = playback.transcript()
    assumed = None if header.rules else header.preset
    advice = Remedies(attempt, faults).advice(assumed)
    # Grades under rules that were only assumed, and that do not fit, would mislead.
    if faults and (strict or (assumed and advice) or not any(r.actions for r in record.rounds)):
        if assumed and any(fault.breaks_a_rule for fault in faults):
            keep = f" If it was {assumed}, with a slip, write 'rules: {assumed}'." * bool(
                advice and not strict
            )
            advice = f"No line names the rules, so they were taken to be {assumed}. {advice}{keep}"
        raise refusal(faults, advice.strip())
    skipped = "\n".join(each.skipped or "" for each in record.rounds)
    for doubt in filter(None, (*(str(f) for f in faults if str(f) not in skipped), advice)):
        warn(doubt)
    places = {line.number: key for key, line in top.settings.items()} | playback.places
    return dataclasses.replace(
        record,
        comments=_comments(lines, set(top.titles), set(remarks), places, top.names),
        rules_assumed=assumed is not None,
        typed=text if faults or skipped.strip() else None,
    )


def _read_body(
    lines: Sequence[Line], names: Sequence[str]
) -> tuple[Grammar, list[tuple[Line, Statement] | Fault], list[Line]]:
    """The statements and the lines that cannot be read, in order; and apart from them, remarks."""
    grammar = Grammar(names)
    script = list(_script(lines, grammar))
    holders = {
        e[1].seat
        for e in script
        if isinstance(e, tuple) and isinstance(e[1], Roll) and not e[1].or_move
    }
    if len(holders) == 1 and any(isinstance(entry, Fault) for entry in script):
        # Whoever writes from memory has only their own hands to give, so "I" is that player.
        grammar = Grammar(names, writer=holders.pop())
        script = list(_script(lines, grammar))
    remarks = [e.line for e in script if isinstance(e, Fault) and e.line.may_be_a_remark]
    said = [e for e in script if not (isinstance(e, Fault) and e.line.may_be_a_remark)]
    return grammar, said, remarks


def _script(lines: Sequence[Line], grammar: Grammar) -> Iterator[tuple[Line, Statement] | Fault]:
    for line in lines:
        try:
            yield from ((line, statement) for statement in grammar.read(line))
        except InputError as error:
            yield Fault(line, Unsaid(str(error)))


def _warn_of_talk(messages: Sequence[Line], warn: Callable[[str], None]) -> None:
    if messages:
        numbers = ", ".join(str(line.number) for line in messages[:_LISTED_LINES])
        warn(
            f"line{'s' * (len(messages) > 1)} {numbers}{'...' * (len(messages) > _LISTED_LINES)}: "
            f"talk such as {messages[0].text[:80]!r} was passed over"
        )


def _comments(
    lines: Sequence[Line],
    titles: Set[Line],
    remarks: Set[Line],
    places: Mapping[int, str],
    names: Sequence[str],
) -> dict[str, str]:
    """Each goes with the last line before it that said something. A title is kept as one."""
    comments: dict[str, list[str]] = {}
    place = ""
    for line in lines:
        place = places.get(line.number) or place
        comment = line.comment
        if line.may_be_a_remark and not line.is_message:  # The whole line followed `#1`.
            comment *= line in remarks or line in titles
        elif line in titles or (line.typed and not line.text):
            comment = f"# {line.typed} {line.comment}".strip()
        if comment and not is_generated(comment, names):
            beside = line.text and line not in remarks and place and place not in comments
            lead = "  " if beside else "\n\n" if line.follows_a_gap else "\n"
            comments.setdefault(place, []).append(lead + comment)
    return {place: "".join(texts) for place, texts in comments.items()}
