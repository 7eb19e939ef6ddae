"""`dudo serve`"""

import argparse
import contextlib
import socket
from collections.abc import Iterator
from pathlib import Path

import dudo
from dudo._cli import coaching, typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
    )
    reach.add_argument(
        "--lan",
        action="store_const",
        dest="host",
        const="0.0.0.0",
        default=argparse.SUPPRESS,
        help="let friends on the local network join, each by the link to their table",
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
        from dudo._web.app import create_app
        from dudo._web.secret import host_key
        from dudo._web.server import Server, urls
    folder = arguments.folder
    with _listen(arguments.host, arguments.port) as listener, _own(folder):
        local, network = urls(*listener.getsockname()[:2])
        key = host_key(folder)
        app = create_app(
            folder,
            hosts=[arguments.host, *arguments.allow_host],
            solution=arguments.solution,
            key=key,
            network_url=next(iter(network), None),
        )
        print("\n".join(_directions(local, network, key, folder)), flush=True)
        try:
            Server(app, log_level="warning").run([listener])
        except KeyboardInterrupt:
            print("Stopped. Every move is saved.")


def _directions(local: str | None, network: list[str], key: str, folder: Path) -> Iterator[str]:
    keyed = [f"{url}#/host/{key}" for url in (*network, local)]
    yield f"Play at {local or keyed[0]} (Ctrl-C stops; matches are in {folder})"
    if not network:
        yield "Only this machine can reach it. To play with friends, join a network and add --lan."
        yield f"The host's key, should a page ask for it: {key}"
        return
    yield f"On your network it is at {network[0]}. Set up a table to get the link for your friends."
    yield f"To be the host on another device, open {keyed[0]} (the end is your key: keep it secret)"
    if network[1:]:
        yield f"If they cannot reach it, give --host the address in one of {' '.join(network[1:])}"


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
