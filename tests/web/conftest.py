import contextlib
import socket
import threading

import httpx
import pytest

from dudo._web.app import create_app
from dudo._web.server import Server


@pytest.fixture
def open_client(tmp_path):
    """Each call starts a fresh server on the same folder, in this process and on loopback."""
    with contextlib.ExitStack() as stack:

        def start(**options):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server = Server(create_app(tmp_path, **options), log_config=None)
            thread = threading.Thread(target=server.run, args=([listener],))
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            client = httpx.Client(base_url=address, trust_env=False, timeout=60)
            stack.enter_context(client).get("/")
            return client

        yield start


@pytest.fixture
def client(open_client):
    return open_client()
