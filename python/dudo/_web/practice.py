"""The routes of practice: a position, the grade of an answer, and progress."""

import random
import secrets
from collections.abc import Sequence

from fastapi import APIRouter

import dudo
from dudo._web import drills, limits, shown, standing
from dudo._web.notebook import Answered, Graded, Notebook
from dudo._web.refusal import Refusal
from dudo._web.requests import Answer, NewDeal, Position
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store

_LATELY = 10  # Answers.


def practice_routes(store: Store, solutions: Solutions, notebook: Notebook) -> APIRouter:
    routes = APIRouter(prefix="/practice")

    @routes.get("")
    def progress() -> Plain:
        answers = notebook.answers
        return {
            "kinds": [_progress(kind, answers) for kind in drills.KINDS],
            "mistakes": len({_key(made) for made in notebook.mistakes}),
            "mistakes_left": len(_mistakes_left(notebook)),
            "unreviewed": _unreviewed(store, notebook),
        }

    @routes.post("/deals")
    def deal(asked: NewDeal) -> Plain:
        match = dudo.Match(players=asked.players, rules=asked.rules.chosen())
        view = drills.deal(match, asked.kind, random.Random(), solutions.given(match.rules))
        return _question(Position.of(view))

    @routes.get("/mistake")
    def mistake() -> Plain:
        if not (left := _mistakes_left(notebook)):
            raise Refusal(404, "there is no mistake left to put right")
        return _question(left[0].position) | {"before": left[0].model_dump(exclude={"position"})}

    @routes.post("/answers")
    def answer(asked: Answer) -> Plain:
        view = asked.position.view()
        made = drills.grade(view, asked.action, solutions.given(view.rules))
        notebook.note_answer(
            Answered(
                ticket=asked.ticket,
                kind=drills.kind_of(view),
                position=Position.of(view),
                action=made.action,
                grade=made.grade,
                given_up=made.given_up,
            )
        )
        return shown.decision(made, shown.strangers(len(view.dice)))

    return routes


def _question(position: Position) -> Plain:
    view = position.view()
    return shown.position(view, shown.strangers(len(view.dice))) | {
        "ticket": secrets.token_hex(8),
        "position": position.model_dump(),
        "kind": drills.KINDS[drills.kind_of(view)],
    }


def _progress(kind: str, answers: Sequence[Answered]) -> Plain:
    own = [answer for answer in answers if answer.kind == kind]
    return {
        "kind": kind,
        "label": drills.KINDS[kind],
        "answered": len(own),
        "sound": sum(answer.grade == "sound" for answer in own),
        "given_up": sum(answer.given_up for answer in own),
        "lately": [answer.grade for answer in own[-_LATELY:]],
    }


def _key(made: Graded) -> str:
    return made.position.model_dump_json()


def _mistakes_left(notebook: Notebook) -> list[Graded]:
    """Those not yet put right, the costliest first. One that is missed again waits its turn."""
    tries: dict[str, list[str]] = {}
    for answer in notebook.answers:
        tries.setdefault(_key(answer), []).append(answer.grade)
    left = {_key(made): made for made in sorted(notebook.mistakes, key=lambda m: m.given_up)}
    order = sorted(left, key=lambda key: (len(tries.get(key, ())), -left[key].given_up))
    return [left[key] for key in order if "sound" not in tries.get(key, ())]


def _unreviewed(store: Store, notebook: Notebook) -> list[tuple[str, int]]:
    """The rounds of the latest matches whose mistakes are still to be found."""
    tables = {key: sitting.table for key, sitting in store.all().items()}
    decided = [key for key, table in tables.items() if standing.is_decided(table)]
    return [
        (match_id, number)
        for match_id in decided[-limits.MATCHES_SEARCHED_FOR_MISTAKES :]
        for number in range(1, standing.rounds_played(tables[match_id]) + 1)
        if not notebook.has_review(match_id, number)
    ]
