"""Running the application, and the addresses at which it is found."""

import ipaddress
import socket
from typing import Any

import psutil
import uvicorn

from dudo._web.guard import Guard


class Server(uvicorn.Server):
    """`options` are those of `uvicorn.Config`."""

    def __init__(self, app: Guard, **options: Any) -> None:
        super().__init__(
            uvicorn.Config(
                app, ws="none", proxy_headers=False, timeout_graceful_shutdown=1, **options
            )
        )
        self._screens = app.app.state.screens

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Without this option, a reply's body waits some 40 ms behind its headers."""
        for listener in sockets or ():
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every reply to end, which a stream of events never does."""
        self._screens.close_all()
        await super().shutdown(sockets)


def urls(listening_on: str, port: int) -> tuple[str | None, list[str]]:
    """The server's on loopback, if it has one, and those on networks, the likeliest first."""

    def url(address: str) -> str:
        return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

    bound = ipaddress.ip_address(listening_on)
    if bound.is_unspecified:
        loopback = "127.0.0.1" if bound.version == 4 else "::1"
        return url(loopback), list(map(url, _network_addresses(bound.version)))
    return (url(listening_on), []) if bound.is_loopback else (None, [url(listening_on)])


def _network_addresses(version: int) -> list[str]:
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == family
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # Homes use the first two ranges, and containers and private tunnels mostly others.
    return sorted(usable, key=lambda each: (each[:8] != "192.168.", each[:3] != "10."))
