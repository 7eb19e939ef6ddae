"""The saved games with real dice, and the routes that follow one."""

import datetime
import functools
import hashlib
import logging
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

import dudo
from dudo._front import wording
from dudo._front.sitting import PERSON
from dudo._web import limits, shown
from dudo._web.downloads import download
from dudo._web.real_game import RealGame
from dudo._web.refusal import Refusal
from dudo._web.requests import RuleChoices
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewGame(_Request):
    """`names` are in seat order, from the person on."""

    names: list[Annotated[str, Field(max_length=limits.NAME_LETTERS)]]
    rules: RuleChoices
    dice: int = 5
    opener: int = PERSON


class Hand(_Request):
    kind: Literal["hand"]
    seat: int
    faces: list[int]


class Move(_Request):
    kind: Literal["move"]
    action: str
    seat: int | None = None


class Outcome(_Request):
    kind: Literal["outcome"]
    changes: list[int]
    count: int | None = None


class Correction(_Request):
    kind: Literal["correction"]
    dice: list[int]
    opener: int
    palifico: bool = False


class Undo(_Request):
    kind: Literal["undo"]


class Entry(_Request):
    """`version` is that of the game as the browser shows it, so that no entry is made twice."""

    version: str
    entry: Hand | Move | Outcome | Correction | Undo = Field(discriminator="kind")

    def made_in(self, game: RealGame) -> RealGame:
        match self.entry:
            case Hand(seat=seat, faces=faces):
                return game.with_hand(seat, faces)
            case Move(action=action, seat=seat):
                return game.with_move(action, seat)
            case Outcome(changes=changes, count=count):
                return game.with_outcome(changes, count)
            case Correction(dice=dice, opener=opener, palifico=palifico):
                return game.corrected(dice, opener, palifico)
            case Undo():
                return game.undone()


class RealGames:
    """One record to a file, in a folder of their own. Each is read afresh, so edits count."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "real"
        self._changing = threading.Lock()

    def all(self) -> dict[str, dudo.Record]:
        """The latest last. A file that is no record is passed over, with a warning."""
        records = {}
        for game_id, path in self._paths().items():
            try:
                records[game_id] = _read(path.read_bytes())
            except (dudo.InputError, OSError) as error:
                logging.getLogger(__name__).warning("Passing over %s: %s", path, error)
        return dict(sorted(records.items(), key=lambda pair: self.started(*pair)))

    def started(self, game_id: str, record: dudo.Record) -> datetime.datetime:
        """In this machine's time. A game that does not say is dated by its file."""
        try:
            return datetime.datetime.fromisoformat(record.notes["started"]).astimezone()
        except (KeyError, ValueError, OverflowError):
            return datetime.datetime.fromtimestamp(self._path(game_id).stat().st_mtime).astimezone()

    def get(self, game_id: str, version: str | None = None) -> tuple[dudo.Record, str]:
        """With its version, which must be the one given, if any is."""
        content = self._path(game_id).read_bytes()
        if version not in (None, _version(content)):
            raise Refusal(409, "the game has moved on since this page showed it")
        return _read(content), _version(content)

    def add(self, record: dudo.Record) -> str:
        game_id = secrets.token_hex(8)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        record.save(self._folder / f"{game_id}.txt")
        return game_id

    def change(self, game_id: str, version: str, make: Callable[[RealGame], RealGame]) -> None:
        """If the change is refused, or cannot be saved, the game stays as it was."""
        with self._changing:
            game = make(RealGame.of(self.get(game_id, version)[0]))
            RealGame.of(_read(str(game.record).encode()))  # It must open again.
            game.record.save(self._path(game_id))

    def discard(self, game_id: str) -> None:
        with self._changing:
            self._path(game_id).unlink()

    def _paths(self) -> dict[str, Path]:
        paths = self._folder.glob("*.txt")
        return {path.stem: path for path in paths if path.stem.isprintable() and path.is_file()}

    def _path(self, game_id: str) -> Path:
        if (path := self._paths().get(game_id)) is None:
            raise Refusal(404, "there is no such game")
        return path


@functools.lru_cache(maxsize=256)
def _read(content: bytes) -> dudo.Record:
    return dudo.Record.parse(dudo.decode_text(content), strict=False)


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def real_game_routes(games: RealGames, solutions: Solutions) -> APIRouter:
    routes = APIRouter(prefix="/real-games")

    @routes.get("")
    def listing() -> Plain:
        return {"games": [summary(*pair) for pair in reversed(games.all().items())]}

    def summary(game_id: str, record: dudo.Record) -> Plain:
        return {
            "id": game_id,
            "started": games.started(game_id, record).isoformat(timespec="seconds"),
            "names": record.names,
            "rules": shown.rules_name(record.match.rules),
            "round": len(record.rounds),
            "ending": wording.ending(record),
        }

    @routes.post("", status_code=201)
    def start(asked: NewGame) -> Plain:
        match = dudo.Match(asked.dice, len(asked.names), asked.rules.chosen())
        usual = shown.strangers(match.players)
        names = [name.strip() or usual[seat] for seat, name in enumerate(asked.names)]
        now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        game = RealGame.start(match, names, asked.opener, {"started": now})
        return {"id": games.add(game.record)}

    @routes.get("/{game_id}")
    def state(game_id: str) -> Plain:
        record, version = games.get(game_id)
        return _state(RealGame.of(record)) | {"version": version}

    @routes.delete("/{game_id}")
    def discard(game_id: str) -> Plain:
        games.discard(game_id)
        return {}

    @routes.post("/{game_id}/entries")
    def enter(game_id: str, asked: Entry) -> Plain:
        games.change(game_id, asked.version, asked.made_in)
        return state(game_id)

    @routes.get("/{game_id}/advice")
    def advise(game_id: str, version: str) -> Plain:
        record, _ = games.get(game_id, version)
        if (view := RealGame.of(record).decision) is None:
            raise Refusal(409, "advice is for your own turn, once you have entered your dice")
        advice = dudo.advise(view, solution=solutions.given(view.rules))
        return shown.advice(advice, view, record.names)

    @routes.get("/{game_id}/text")
    def text(game_id: str) -> Plain:
        saved, _ = games.get(game_id)
        return {"text": str(saved), "is_gradable": any(move.view for move in saved.moves())}

    @routes.get("/{game_id}/record")
    def record(game_id: str) -> Response:
        saved, _ = games.get(game_id)
        return download("game.txt", game_id, games.started(game_id, saved), str(saved))

    return routes


def _state(game: RealGame) -> Plain:
    record, results = game.record, game.results
    state = shown.rules(record.match.rules, record.match.players) | {
        "names": record.names,
        "starting_dice": record.match.dice,
        "round": len(record.rounds),
        "reveal": shown.reveal(record, len(results), results[-1]) if results else None,
        "over": game.over,
        "ending": wording.ending(record),
        "can_undo": game.can_undo,
        "seat": PERSON,
    }
    if game.over:
        return state
    return (
        shown.position(game.turn, record.names)
        | state
        | {
            "hand": game.round.hands[PERSON],
            "hands": game.round.hands,
            "opener": game.round.opener,
            "may_cut_in": game.may_cut_in,
            "has_advice": game.decision is not None,
            "call": game.open_call and _call(game),
        }
    )


def _call(game: RealGame) -> Plain:
    """Its outcomes: each thing that it may do to the dice, with the counts that do it."""
    counts: dict[tuple[int, ...], list[int | None]] = {}
    for result in game.endings:
        counts.setdefault(result.dice_change, []).append(result.count)
    return {
        "action": result.call,
        "seat": result.caller,
        "outcomes": [{"changes": changes, "counts": each} for changes, each in counts.items()],
    }
