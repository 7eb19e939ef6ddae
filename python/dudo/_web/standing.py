"""How the person's matches stand: their places, dates and the score."""

import datetime
from collections.abc import Collection

import dudo
from dudo._front.sitting import PERSON, Sitting
from dudo._web import shown
from dudo._web.shown import Plain


def is_decided(table: dudo.Table) -> bool:
    """For the person, that is as soon as they are out, though the bots may play on."""
    return table.over or table.places[PERSON] is not None


def rounds_played(table: dudo.Table) -> int:
    """The finished rounds in which the person had dice."""
    return sum(bool(result.hands[PERSON]) for result in table.results)


def started(sitting: Sitting) -> datetime.datetime:
    """In this machine's time. A match that does not say is dated by its file."""
    try:
        return datetime.datetime.fromisoformat(sitting.table.notes["started"]).astimezone()
    except (KeyError, ValueError, OverflowError):
        return datetime.datetime.fromtimestamp(sitting.saved_at).astimezone()


def summary(match_id: str, sitting: Sitting) -> Plain:
    table = sitting.table
    return {
        "id": match_id,
        "started": started(sitting).isoformat(timespec="seconds"),
        "bots": table.names[1:],
        "rules": shown.rules_name(table.match.rules),
        "dice": table.match.dice,
        "round": len(table.results) + 1,
        "over": is_decided(table),
        "won": table.winner == PERSON,
        "place": table.places[PERSON],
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
        for name, place in best.items():
            line = lines.setdefault(name, {"bot": name, "won": 0, "lost": 0})
            if is_decided(sitting.table):
                line["won"] += places[PERSON] < place
                line["lost"] += places[PERSON] > place
    return {
        "score": [lines[name] for name in sorted(lines)],
        "played": sum(is_decided(sitting.table) for sitting in sittings),
        "won": sum(sitting.table.winner == PERSON for sitting in sittings),
    }
