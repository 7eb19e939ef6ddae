"""The application: its routes, its static files, and how it words a refusal."""

import contextlib
import dataclasses
import logging
import mimetypes
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import dudo
from dudo._web import limits, shown
from dudo._web.access import HOST_ONLY, Access
from dudo._web.door import door_routes
from dudo._web.duels import Duels, duel_routes
from dudo._web.explorer import explorer_routes
from dudo._web.guard import Guard
from dudo._web.hosting import hosting_routes
from dudo._web.matches import match_routes
from dudo._web.notebook import Notebook
from dudo._web.practice import practice_routes
from dudo._web.real_games import RealGames, real_game_routes
from dudo._web.real_table import real_table_routes
from dudo._web.refusal import Refusal
from dudo._web.requests import RuleChoices, open_parameters
from dudo._web.reviews import review_routes
from dudo._web.screens import Screens
from dudo._web.season import season_routes
from dudo._web.secret import new_key
from dudo._web.shown import Plain
from dudo._web.solutions import Solutions
from dudo._web.store import Store
from dudo._web.table import table_routes


def create_app(
    folder: Path,
    hosts: Iterable[str] = (),
    solution: Path | None = None,
    *,
    key: str | None = None,
    network_url: str | None = None,
) -> Guard:
    """The whole application.

    Args:
        folder: Where matches are saved.
        hosts: The server's names, besides those of loopback.
        solution: A solved match's file, for the rules that it covers.
        key: What makes a browser on another device the host's. By default, one that nobody knows.
        network_url: Where other devices find the server, if they can.
    """
    solutions, screens = Solutions(solution), Screens()
    store, duels = Store(folder, solutions, screens.refresh), Duels(solutions)
    notebook, real_games = Notebook(folder / "practice.jsonl"), RealGames(folder)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            duels.stop()

    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.access, app.state.screens = Access(key or new_key(), store), screens

    # Each of these routes asks for a seat, or is the way to one.
    for routes in (
        door_routes(store),
        table_routes(store, solutions, screens),
        hosting_routes(store, screens, network_url),
        review_routes(store, solutions, notebook),
    ):
        app.include_router(routes, prefix="/api")
    for routes in (
        _set_up_routes(solutions),
        match_routes(store, solutions),
        season_routes(store, real_games),
        practice_routes(store, solutions, notebook),
        real_game_routes(real_games, solutions),
        real_table_routes(solutions),
        duel_routes(duels),
        explorer_routes(solutions),
    ):
        app.include_router(routes, prefix="/api", dependencies=HOST_ONLY)
    for kind in (dudo.DudoError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    # Browsers run a module only with this type, and some systems' tables have another.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, hosts)


def _set_up_routes(solutions: Solutions) -> APIRouter:
    routes = APIRouter()

    @routes.get("/options")
    def options() -> Plain:
        return _options(solutions)

    @routes.post("/opponent")
    def opponent(rules: RuleChoices) -> Plain:
        return {"name": solutions.hardest(rules.chosen())}

    @routes.post("/rules")
    def explain(rules: RuleChoices) -> Plain:
        return shown.rules(rules.chosen())

    return routes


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


def _refuse(request: Request, error: Exception) -> JSONResponse:
    visitor = getattr(request.state, "visitor", None)
    match error:
        case Refusal():
            status, reason = error.status, str(error)
        case HTTPException():
            status, reason = error.status_code, error.detail
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
            status, reason = 400, "; ".join(faults)
        # These name the host's files, and may quote them.
        case OSError() | dudo.FileError() if not (visitor and visitor.is_host):
            logging.getLogger(__name__).warning("A guest's request failed: %s", error)
            status, reason = 507, "nothing has changed: the server has trouble with its files"
        case OSError():
            status, reason = 507, f"nothing has changed, as the server could not save: {error}"
        case _:
            status, reason = 400, str(error)
    # JSON may carry half of a surrogate pair, which a message that quotes it could not encode.
    return JSONResponse({"error": reason.encode(errors="replace").decode()}, status)
