"""How matches stand: their places and dates, and the host's score."""

import datetime
import os
from collections.abc import Collection

import dudo
from dudo._front.seats import people
from dudo._front.sitting import PERSON, Sitting, moves_made
from dudo._web import party, shown
from dudo._web.shown import Plain


def is_decided(table: dudo.Table) -> bool:
    """That is as soon as every person is out, though the bots may play on."""
    places = table.places
    return table.over or all(places[seat] is not None for seat in people(table))


def rounds_played(table: dudo.Table, seat: int = PERSON) -> int:
    """The finished rounds in which a seat had dice."""
    return sum(bool(result.hands[seat]) for result in table.results)


def started(sitting: Sitting) -> datetime.datetime:
    """In this machine's time. A match that does not say is dated by its file."""
    try:
        return datetime.datetime.fromisoformat(sitting.table.notes["started"]).astimezone()
    except (KeyError, ValueError, OverflowError):
        return datetime.datetime.fromtimestamp(sitting.saved_at).astimezone()


def label(bot: dudo.BuiltinBot) -> str:
    """Such as "basic (tolerance 1, max wild claims 2)". It names no folder."""
    changed = [
        f"{each.name.replace('_', ' ')} {os.path.basename(str(value)).removesuffix('.0')}"
        for each in dudo.bot_info(bot.name).parameters
        if (value := bot.parameters[each.name]) != each.default
    ]
    return f"{bot.name} ({', '.join(changed)})" if changed else bot.name


def summary(match_id: str, sitting: Sitting, seat: int = PERSON) -> Plain:
    table = sitting.table
    return {
        "id": match_id,
        "started": started(sitting).isoformat(timespec="seconds"),
        "others": [name for other, name in enumerate(table.names) if other != seat],
        "rules": shown.rules_name(table.match.rules),
        "dice": table.match.dice,
        "round": len(table.results) + 1,
        "turn": moves_made(table),
        "waiting": party.is_waiting(table),
        "over": is_decided(table),
        "bots_to_finish": is_decided(table) and not table.over,
        "winner": None if table.winner is None else table.names[table.winner],
        "won": table.winner == seat,
        "place": table.places[seat],
    }


def score(sittings: Collection[Sitting]) -> Plain:
    """A match counts once for each kind of bot in it, against the best of that kind."""
    lines: dict[str, Plain] = {}
    for sitting in sittings:
        # Whoever still has dice is level at the top.
        places = [place or 1 for place in sitting.table.places]
        best: dict[str, int] = {}
        for seat, bot in sitting.bots.items():
            best[str(bot)] = min(places[seat], best.get(str(bot), places[seat]))
            if str(bot) not in lines:
                lines[str(bot)] = {"bot": str(bot), "label": label(bot), "won": 0, "lost": 0}
        for name, place in best.items():
            line = lines[name]
            if is_decided(sitting.table):
                line["won"] += places[PERSON] < place
                line["lost"] += places[PERSON] > place
    return {
        "score": [lines[name] for name in sorted(lines)],
        "played": sum(is_decided(sitting.table) for sitting in sittings),
        "won": sum(sitting.table.winner == PERSON for sitting in sittings),
    }
