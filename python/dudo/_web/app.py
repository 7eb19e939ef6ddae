"""The application: its routes, its static files, and how it words a refusal."""

import contextlib
import dataclasses
import mimetypes
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import dudo
from dudo._web import limits, shown
from dudo._web.duels import Duels, duel_routes
from dudo._web.explorer import explorer_routes
from dudo._web.guard import Guard
from dudo._web.matches import match_routes
from dudo._web.notebook import Notebook
from dudo._web.practice import practice_routes
from dudo._web.real_table import real_table_routes
from dudo._web.refusal import Refusal
from dudo._web.requests import RuleChoices, open_parameters
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store


def create_app(folder: Path, hosts: Iterable[str] = (), solution: Path | None = None) -> Guard:
    """Matches are saved in `folder`. `hosts` are the server's names, besides those of loopback."""
    solutions = Solutions(solution)
    store, duels = Store(folder, solutions), Duels(solutions)
    notebook = Notebook(folder / "practice.jsonl")

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            duels.stop()

    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(openapi_url=None, lifespan=lifespan)

    @app.get("/api/options")
    def options() -> Plain:
        return _options(solutions)

    @app.post("/api/opponent")
    def opponent(rules: RuleChoices) -> Plain:
        return {"name": solutions.hardest(rules.chosen())}

    @app.post("/api/rules")
    def explain(rules: RuleChoices) -> Plain:
        return shown.rules(rules.chosen())

    for routes in (
        match_routes(store, solutions, notebook),
        practice_routes(store, solutions, notebook),
        real_table_routes(solutions),
        duel_routes(duels),
        explorer_routes(solutions),
    ):
        app.include_router(routes, prefix="/api")
    for kind in (dudo.DudoError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    # Browsers run a module only with this type, and some systems' tables have another.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, hosts)


def _options(solutions: Solutions) -> Plain:
    return {
        "presets": {name: dataclasses.asdict(rules) for name, rules in solutions.rules.items()},
        "rules": list(map(dataclasses.asdict, dudo.Rules.options())),
        "solved": solutions.solved_names(),
        "bots": [
            {"name": info.name, "summary": info.summary, "parameters": open_parameters(info)}
            for info in map(dudo.bot_info, dudo.bot_names())
        ],
        "limits": {
            "players": dudo.Match.MAX_PLAYERS,
            "dice": dudo.Match.MAX_DICE,
            "faces": dudo.Rules.MAX_FACES,
            "name": limits.NAME_LETTERS,
            "duel_matches": limits.DUEL_MATCHES,
        },
    }


def _refuse(_: Request, error: Exception) -> JSONResponse:
    match error:
        case Refusal():
            status, reason = error.status, str(error)
        case HTTPException():
            status, reason = error.status_code, error.detail
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
            status, reason = 400, "; ".join(faults)
        case OSError():
            status, reason = 507, f"nothing has changed, as the server could not save: {error}"
        case _:
            status, reason = 400, str(error)
    # JSON may carry half of a surrogate pair, which a message that quotes it could not encode.
    return JSONResponse({"error": reason.encode(errors="replace").decode()}, status)
