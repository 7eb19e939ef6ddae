"""What every request must pass before the application sees it."""

import ipaddress
from collections.abc import Iterable

from fastapi import FastAPI, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send

from dudo._web import limits
from dudo._web.refusal import Refusal

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses foreign hosts and origins, and bodies over the limit.

    The Host check stops a page that has pointed its own name at this machine, and the Origin check
    a page that simply sends its requests here.
    """

    def __init__(self, app: FastAPI, hosts: Iterable[str]) -> None:
        self.app = app
        self._hosts = {*_LOOPBACK_NAMES, *(host.lower().strip("[]") for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        try:
            self._check_sender(scope)
            unread = [await _whole_request(receive)]
        except Refusal as refusal:
            response = JSONResponse({"error": str(refusal)}, refusal.status)
            await response(scope, receive, send_with_headers)
            return

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, receive_again, send_with_headers)

    def _check_sender(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = _without_port(host)
        # The address that the request came in on is this server's own, whichever interface it is.
        own_address = (scope.get("server") or [None])[0]
        if name not in self._hosts and name != own_address:
            raise Refusal(
                403, f"the host {host!r} is not this server's; --allow-host adds a name for it"
            )
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(403, f"requests from the origin {origin!r} are refused")
        # A browser sends no Origin for an image or a link, but it does say this.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and scope["path"].startswith("/api/"):
            raise Refusal(403, "requests from other sites are refused")


def names_loopback(request: Request) -> bool:
    """Whether the browser's address for this server means nothing on another device."""
    return _without_port(request.headers.get("host", "").lower()) in _LOOPBACK_NAMES


def is_local(request: Request) -> bool:
    """Whether it comes from this machine, and not through a proxy or a tunnel that runs on it."""
    if request.client is None or any(name in request.headers for name in _PROXY_HEADERS):
        return False
    return ipaddress.ip_address(request.client.host).is_loopback and names_loopback(request)


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return (name if port.isdecimal() else host).strip("[]")


async def _whole_request(receive: Receive) -> Message:
    """Counts the bytes as they come, since a declared length may be absent."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limits.REQUEST_BYTES:
            raise Refusal(413, f"a request may hold at most {limits.REQUEST_BYTES:,} bytes")
        if not message.get("more_body"):
            return {"type": "http.request", "body": body}
    return message
