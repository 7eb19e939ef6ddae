"""The host's key and the seats' secrets. A browser holds each in a cookie."""

import contextlib
import hashlib
import os
import secrets
from pathlib import Path

from fastapi import Request, Response

from dudo._web import limits

_COOKIE_PREFIX = "dudo-"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    """What the server keeps and compares, so that neither a file nor a timing gives a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_key() -> str:
    """In groups of four, as it may have to be typed on a phone."""
    return secrets.token_bytes(10).hex("-", 2)


def host_key(folder: Path) -> str:
    """It is kept with the matches, so that the host's devices stay known after a restart."""
    path, key = folder / "host.key", new_key()
    with contextlib.suppress(OSError):  # Then it lasts only for this run.
        if path.is_file() and (kept := path.read_text("utf-8-sig", "replace").strip()):
            return kept
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(f"{key}\n")
    return key


def digests_held(request: Request) -> frozenset[str]:
    cookies = request.cookies.items()
    return frozenset(digest(value) for name, value in cookies if name.startswith(_COOKIE_PREFIX))


def renew(held: str | None, request: Request, response: Response) -> None:
    """Give the secret with this digest its whole life again, if the browser has it."""
    for secret in request.cookies.values():
        if digest(secret) == held:
            hand_over(secret, request, response)


def hand_over(secret: str, request: Request, response: Response) -> None:
    """Each has a cookie of its own, as a browser may sit at several tables and servers."""
    response.set_cookie(
        _COOKIE_PREFIX + digest(secret)[:8],
        secret,
        max_age=limits.SECRET_DAYS * 24 * 60 * 60,
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
