"""Which rule options would allow what a record's own rules refuse. They are found by trying."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from dudo._base.errors import IllegalMoveError, InputError
from dudo._game.options import OPTIONS, RuleOption

Changes: TypeAlias = Mapping[str, Any]

_MOST_CHANGES = 3
_MOST_LISTED = 3
_MOST_STEPS = 30_000  # About a second of play, over all attempts.
_STEPS_PER_RECOUNT = 3


@dataclasses.dataclass(frozen=True)
class Refusal:
    """Of the statement numbered `step`. `recounts` are the calls replayed with other dice."""

    step: int
    error: InputError
    recounts: int = 0
    breaks_a_rule: bool = True


def remedy(refusal: Refusal, attempt: Callable[[Changes], Refusal | None], steps: int) -> str:
    """A sentence to add to the refusal, or nothing. `attempt` plays the record's `steps` again."""
    if not refusal.breaks_a_rule:
        return ""
    reached: dict[str, int] = {}
    for changes, step in _search(refusal, attempt, steps):
        lines = (f"'{option}: {_spelled(value)}'" for option, value in changes.items())
        reached[" with ".join(lines)] = step
    best = [text for text, step in reached.items() if step == max(reached.values())]
    return f". In the header, {' or '.join(best[:_MOST_LISTED])} would allow it" if best else ""


def _search(
    refusal: Refusal, attempt: Callable[[Changes], Refusal | None], steps: int
) -> Iterator[tuple[Changes, int]]:
    """The smallest sets of changes that get past the refusal, and how far each gets."""
    budget = _MOST_STEPS
    reasons = {str(refusal.error)}
    leads: list[Changes] = [{}]
    for _ in range(_MOST_CHANGES):
        trials = [{**lead, **change} for lead in leads for change in _changes(lead)]
        leads = []
        furthest: dict[object, int] = {}
        for changes in trials:
            if budget < 0:
                return
            try:
                found = attempt(changes)
            except InputError:
                continue  # These options do not mix.
            step = steps + 1 if found is None else found.step
            budget -= step + 1 + _STEPS_PER_RECOUNT * (found or refusal).recounts
            if step > furthest.get(kind := _kind(changes), refusal.step):
                furthest[kind] = step
                yield changes, step
            elif found and step == refusal.step and _is_a_lead(found, reasons):
                reasons.add(str(found.error))
                leads.append(changes)
        if furthest:
            return


def _changes(lead: Changes) -> Iterator[Changes]:
    for option in sorted(OPTIONS, key=lambda option: len(_values(option))):
        if option.name not in lead:
            yield from ({option.name: value} for value in _values(option))


def _values(option: RuleOption) -> list[Any]:
    if option.lowest is None or option.highest is None:
        return list(option.words) or [False, True]
    return [None] * (option.kind == "face") + list(range(option.lowest, option.highest + 1))


def _spelled(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value).lower()


def _kind(changes: Changes) -> object:
    """Of changes that differ only in a number, one is enough."""
    return tuple((option, isinstance(value, str) and value) for option, value in changes.items())


def _is_a_lead(found: Refusal, reasons: set[str]) -> bool:
    """A move that is refused for a new reason has one obstacle fewer."""
    return isinstance(found.error, IllegalMoveError) and str(found.error) not in reasons
