"""`dudo serve`"""

import argparse
import contextlib
import ipaddress
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

import dudo
from dudo._cli import coaching, typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
    )
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name by which browsers reach this server; may be repeated",
    )
    parser.add_argument(
        "--folder",
        type=typed.path,
        default="~/.dudo/matches",
        help="where matches are saved (default: ~/.dudo/matches)",
    )
    coaching.add_solution(parser)


def run(arguments: argparse.Namespace) -> None:
    with dudo.MissingExtraError.unless_installed("web"):
        import uvicorn

        from dudo._web.app import create_app
    folder = arguments.folder
    with _listen(arguments.host, arguments.port) as listener, _own(folder):
        app = create_app(
            folder, hosts=[arguments.host, *arguments.allow_host], solution=arguments.solution
        )
        address, port = listener.getsockname()[:2]
        if not ipaddress.ip_address(address).is_loopback:
            print("There is no login: whoever reaches this address can play.", file=sys.stderr)
        shown = f"[{address}]" if ":" in address else address
        print(f"Play at http://{shown}:{port}/ (Ctrl-C stops; matches are in {folder})", flush=True)
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=1
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            print("Stopped. Every move is saved.")


@contextlib.contextmanager
def _own(folder: Path) -> Iterator[None]:
    """A server keeps its matches in memory, so a second one would write over their moves."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with dudo.locked(folder, "dudo serve: use that one, or give this one its own --folder"):
        yield


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise dudo.InputError(f"--port must be from 0 to 65535, not {port}")
    if not host.strip():
        raise dudo.InputError("--host must be an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise dudo.InputError(
            f"cannot listen on {host}, port {port}: {error}; try another --port or --host"
        ) from None
