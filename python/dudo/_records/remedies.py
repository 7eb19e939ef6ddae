"""Which rules would allow the whole of a record that its own refuse. They are found by trying."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from dudo._base.errors import InputError
from dudo._game.options import OPTIONS, RuleOption
from dudo._game.rules import Rules
from dudo._records.faults import Fault
from dudo._records.playback import Playback

Changes: TypeAlias = Mapping[str, Any]  # Lines of the header, by their keys.

_MOST_CHANGES = 3
_MOST_LISTED = 3
_MOST_WORK = 30_000  # About a second of play, over all attempts.


class Remedies:
    """`attempt` gives a playback of the record with some lines of its header changed."""

    def __init__(self, attempt: Callable[[Changes], Playback], faults: Sequence[Fault]) -> None:
        self._attempt = attempt
        self._broken = [fault for fault in faults if fault.breaks_a_rule]
        self._unclear = {str(fault) for fault in faults if not fault.breaks_a_rule}
        self._work = 0

    def advice(self, assumed: str | None) -> str:
        """What to write in the header, or nothing. `assumed` is the preset, if none is named.

        A preset comes before single options. Where none is named, it need only fit better.
        """
        if not self._broken:
            return ""
        left = {name: self._faults({"rules": name}, None) for name in Rules.preset_names()}
        fitting: list[Changes] = [{"rules": name} for name, faults in left.items() if faults == []]
        if not (fitting and assumed):
            fitting = fitting[:1] + self._options()
        if fitting:
            offered = " or ".join(map(_as_lines, fitting[:_MOST_LISTED]))
            return f"In the header, {offered} would allow it, and fits the whole record."
        counts = {name: len(faults) for name, faults in left.items() if faults}
        best = min(counts, key=counts.__getitem__, default=None)
        if assumed and best and counts[best] < len(self._broken):
            lines = ", ".join(str(fault.line.number) for fault in (left[best] or [])[:10])
            but = f"line{'s' * (counts[best] > 1)} {lines}"
            return f"In the header, 'rules: {best}' fits all but {but}."
        return ""

    def _faults(self, changes: Changes, most: int | None) -> list[Fault] | None:
        """The first few that these rules are to blame for. None if these options do not mix."""
        try:
            playback = self._attempt(changes)
        except InputError:
            return None
        found = []
        for fault in playback.faults():
            found += [fault] * (
                fault.breaks_a_rule or (fault.spoils and str(fault) not in self._unclear)
            )
            if len(found) == most:
                break
        self._work += playback.work
        return found

    def _options(self) -> list[Changes]:
        """The smallest sets of options that fit."""
        first = self._broken[0]
        seen = {str(first)}
        leads: list[tuple[Changes, int]] = [({}, first.line.number)]
        fitting: dict[object, Changes] = {}
        for _ in range(_MOST_CHANGES):
            trials = [(more, line) for lead, line in leads for more in _one_more(lead)]
            leads = []
            for changes, line in trials:
                if self._work > _MOST_WORK:
                    break
                faults = self._faults(changes, 1)
                if faults == []:
                    fitting.setdefault(_kind(changes), changes)
                elif faults and faults[0].line.number >= line and str(faults[0]) not in seen:
                    # A later fault, or a new reason for the same one, is one obstacle fewer.
                    seen.add(str(faults[0]))
                    leads.append((changes, faults[0].line.number))
            if fitting:
                break
        return list(fitting.values())


def _one_more(lead: Changes) -> Iterator[Changes]:
    for option in sorted(OPTIONS, key=lambda option: len(_values(option))):
        if option.name not in lead:
            yield from ({**lead, option.name: value} for value in _values(option))


def _values(option: RuleOption) -> list[Any]:
    if option.lowest is None or option.highest is None:
        return list(option.words) or [False, True]
    return [None] * (option.kind == "face") + list(range(option.lowest, option.highest + 1))


def _as_lines(changes: Changes) -> str:
    def spelled(value: object) -> str:
        return ("no", "yes")[value] if isinstance(value, bool) else str(value).lower()

    return " with ".join(f"'{key}: {spelled(value)}'" for key, value in changes.items())


def _kind(changes: Changes) -> object:
    """Of changes that differ only in a number, one is enough."""
    return frozenset((key, isinstance(value, str) and value) for key, value in changes.items())
