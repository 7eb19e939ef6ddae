"""People at one table, each with a client of their own."""

import contextlib
import json

import httpx

import dudo
from dudo._web.secret import digest

NETWORK_NAME = "den.example"  # A request with this for its Host is taken as one from elsewhere.
KEY = "0123-4567-89ab-cdef-0123"
SERVER = {"hosts": [NETWORK_NAME], "key": KEY}


class Person:
    """It keeps the text of every reply, and its cookies from one server to the next."""

    def __init__(self, server, *, local=False, secret=None):
        self.server, self.path, self.heard = server, None, []
        self._host = {} if local else {"Host": NETWORK_NAME}
        self._cookies = {"dudo-seat": secret} if secret else {}

    def _request(self, method, path, body=None):
        cookies = "; ".join(map("=".join, self._cookies.items()))
        url = self.server.base_url.join(f"/api/{path}")
        return httpx.Request(method, url, json=body, headers=self._host | {"Cookie": cookies})

    def ask(self, method, path, body=None):
        response = self.server.send(self._request(method, path, body))
        self.server.cookies.clear()
        self._cookies |= dict(response.cookies)
        self.heard.append(f"{response.headers.get('content-disposition')} {response.text}")
        return response

    def at_table(self, method, path="", body=None):
        return self.ask(method, self.path + path, body)

    def state(self):
        return self.at_table("GET").raise_for_status().json()

    def move(self, action=None):
        return self.at_table("POST", "/moves", {"turn": self.state()["turn"], "action": action})

    def invitation(self):
        return self.at_table("POST", "/invitation").json()["link"].rpartition("/")[2]

    def join(self, invitation, name):
        response = self.ask("POST", f"invitations/{invitation}", {"name": name})
        if response.is_success:
            self.path = f"matches/{response.json()['id']}"
        return response

    @contextlib.contextmanager
    def watching(self):
        """The states that its screen is sent."""
        request = self._request("GET", f"{self.path}/events")
        request.extensions["timeout"] = httpx.Timeout(60).as_dict()
        with contextlib.closing(self.server.send(request, stream=True)) as response:
            lines = filter(None, response.raise_for_status().iter_lines())
            yield (json.loads(line.removeprefix("data: ")) for line in lines)


def open_table(server, *seats, **choices):
    """Ann is the host. Each seat is a bot's name, or None for a friend."""
    host = Person(server, local=True)
    asked = {"name": "Ann", "bots": [seat and {"name": seat} for seat in seats], "dice": 2}
    host.path = f"matches/{host.ask('POST', 'matches', asked | choices).json()['id']}"
    return host


def seated(server, *names, bots=(), **choices):
    host = open_table(server, *[None] * len(names), *bots, **choices)
    guests = [Person(server) for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.join(host.invitation(), name).raise_for_status()
    return host, *guests


def play_to_the_end(*people):
    """Each opens with the lowest claim, and otherwise challenges."""
    while not (state := people[0].state())["over"]:
        mover = people[0] if state["bot_to_move"] else people[state["player"]]
        legal = mover.state()["legal"] or [None]
        mover.move("dudo" if "dudo" in legal else legal[0]).raise_for_status()


def shared_table(*names, bots=(), rules="perudo", dice=2, seed=1, notes=None, **position):
    """One to save in a folder. Each person's secret is their name."""
    seats = {f"person {seat}": digest(name) for seat, name in enumerate(names)}
    seats |= {f"bot {seat}": bot for seat, bot in enumerate(bots, len(names))}
    notes = seats | {"started": "2031-03-14T12:00:00+00:00", "invitation": "come"} | (notes or {})
    match = dudo.Match(dice, len(seats), rules)
    return dudo.Table(match, seed, names=[*names, *bots], notes=notes, **position)


def at(server, match_id, *names):
    """The people of a table from `shared_table`."""
    people = [Person(server, secret=name) for name in names]
    for person in people:
        person.path = f"matches/{match_id}"
    return people
