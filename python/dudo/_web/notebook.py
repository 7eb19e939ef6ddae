"""What practice remembers: the person's answers, and the mistakes that reviews have found."""

import logging
import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, field_validator

import dudo
from dudo._web.requests import Position

_log = logging.getLogger(__name__)


class Graded(BaseModel):
    position: Position
    action: str
    grade: str
    given_up: float

    @field_validator("position")
    @classmethod
    def _is_possible(cls, position: Position) -> Position:
        position.view()
        return position


class Answered(Graded):
    version: Literal[1] = 1
    ticket: str
    kind: str


class Reviewed(BaseModel):
    version: Literal[1] = 1
    match: str
    round: int
    mistakes: list[Graded]


_ENTRY: TypeAdapter[Answered | Reviewed] = TypeAdapter(Answered | Reviewed)


class Notebook:
    """A file with an entry to a line. It only grows, so a crash can spoil one line at most."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writing = threading.Lock()
        self._answers: dict[str, Answered] = {}
        self._reviews: dict[tuple[str, int], Reviewed] = {}
        lines = path.read_bytes().splitlines() if path.is_file() else []
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    self._take(_ENTRY.validate_json(line.decode("utf-8-sig")))
            except ValueError:
                _log.warning("Passing over line %d of %s, which is no entry", number, path)

    @property
    def answers(self) -> list[Answered]:
        """The latest last."""
        return list(self._answers.copy().values())

    @property
    def mistakes(self) -> list[Graded]:
        return [made for found in self._reviews.copy().values() for made in found.mistakes]

    def has_review(self, match_id: str, number: int) -> bool:
        return (match_id, number) in self._reviews

    def note_answer(self, answer: Answered) -> None:
        with self._writing:
            if answer.ticket not in self._answers:
                self._append(answer)
                self._take(answer)

    def note_review(self, match_id: str, number: int, decisions: Iterable[dudo.Decision]) -> None:
        mistakes = [
            Graded(
                position=Position.of(made.view),
                action=made.action,
                grade=made.grade,
                given_up=made.given_up,
            )
            for made in decisions
            if made.grade != "sound" and made.view.seat == made.view.player
        ]
        entry = Reviewed(match=match_id, round=number, mistakes=mistakes)
        with self._writing:
            if not self.has_review(match_id, number):
                self._take(entry)
                try:
                    self._append(entry)
                except OSError as error:  # It can be found again, so the review goes on.
                    _log.warning("Could not keep a review's mistakes: %s", error)

    def _take(self, entry: Answered | Reviewed) -> None:
        if isinstance(entry, Answered):
            self._answers[entry.ticket] = entry
        else:
            self._reviews[entry.match, entry.round] = entry

    def _append(self, entry: Answered | Reviewed) -> None:
        with self._path.open("ab") as file:
            # The line's end goes first, which also ends a line that a crash has cut short.
            file.write(b"\n" * (file.tell() > 0) + entry.model_dump_json().encode())
            file.flush()
            os.fsync(file.fileno())
