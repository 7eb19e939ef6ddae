"""A server on a folder. Its routes may change, and this file then changes with them."""

import contextlib
import re
import subprocess
import sys

import httpx


@contextlib.contextmanager
def serving(folder):
    command = [sys.executable, "-m", "dudo", "serve", "--port", "0", "--folder", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.terminate()


def move(client, path, state):
    """Plays the lowest legal move, or lets a bot move."""
    asked = {"turn": state["turn"], "action": next(iter(state["legal"]), None)}
    return client.post(f"{path}/moves", json=asked).raise_for_status().json()


def contents(client):
    """What the folder holds: where each match stands, the score, and the progress in practice."""
    listed, practice = client.get("/matches").json(), client.get("/practice").json()
    states = {each["id"]: client.get(f"/matches/{each['id']}").json() for each in listed["matches"]}
    parts = ("names", "turn", "dice", "hand", "over")
    return {
        "matches": {key: {part: state[part] for part in parts} for key, state in states.items()},
        "score": {line["bot"]: [line["won"], line["lost"]] for line in listed["score"]},
        "answers": {line["kind"]: line["lately"] for line in practice["kinds"] if line["answered"]},
        "mistakes": practice["mistakes"],
    }
