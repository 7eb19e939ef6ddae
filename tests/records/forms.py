"""A match written as people keep one, in forms that are drawn at random."""

import csv
import io

import dudo

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
CHINESE = "零一二三四五六七八九十"
NAMES = ["Ann", "Bob", "Zoë", "Mary Jane", "Player 0", "O'Neil", "José", "Me", "You", "Max", "Dos"]
MARKS = [
    "",
    "",
    "- ",
    "* ",
    "• ",
    "☐ ",
    "✅ ",
    "- [x] ",
    "[ ] ",
    "{}. ",
    "{}) ",
    "#{} ",
    "→ ",
    "a) ",
]
STAMPS = [
    "31/12/2026, 21:{:02} - ",
    "12/31/26, 9:{:02}\u202fPM - ",
    "\u200e[31.12.26, 21:{:02}:05] ",
    "[21:{:02}, 31/12/2026] ",
    "2026-12-31T21:{:02}:00Z ",
    "21:{:02} ",
]
SENDERS = ["{}, [31.12.2026 21:10]", "{} — Today at 9:10 PM", "{} 2026-12-31 21:10:05"]


def hand(rng, faces, sides):
    faces = rng.sample(list(map(str, faces)), len(faces))
    between = rng.choice([" ", " ", ", ", ",", "-", ""] if sides < 10 else [" "])
    verb = rng.choice(["rolls ", "rolled ", "has ", "hand: ", "摇 ", "got "])
    return verb + rng.choice(["{}", "{}", "[{}]"]).format(between.join(faces))


def move(rng, action):
    if action == "dudo":
        return rng.choice(["dudo", "Liar!", "[Call]", "calls", "开", "¡Lo dudo!", "dudo 😂"])
    if action == "calza":
        return rng.choice(["calza", "Spot on!", "exact"])
    q, f = action.quantity, action.face
    forms = [action, f"{q} × {f}", f"bids {q} {f}s", f"[Bid: {q}, {f}]", f"bids {q} of face {f}."]
    forms += [f"{q}个{f}", f"said {q}-{f}"]
    if max(q, f) <= 10:
        forms += [f"{NUMBERS[q]} {f}'s", f"{CHINESE[q]}个{CHINESE[f]}"]
    return rng.choice(forms)


def rows(rng, record):
    """The round, the player and the words of each line."""
    moves = list(record.moves())
    for number, played in enumerate(record.rounds, 1):
        for name, faces in zip(record.names, played.hands, strict=True):
            if faces:
                yield number, name, hand(rng, faces, record.match.rules.faces)
        for made in moves:
            if made.round == number:
                yield number, record.names[made.seat], move(rng, made.action)
        if (result := record.result_of(number)) and rng.random() < 0.5:
            yield number, record.names[result.caller], f"there were {result.count}"


def notes(rng, said):
    mark, last = rng.choice(MARKS), 0
    for count, (number, name, words) in enumerate(said, 1):
        if number != last and rng.random() < 0.5:
            yield rng.choice(["Round {}", "== ROUND {} ==", "**Round {}**", "第{}局"]).format(
                number
            )
        last = number
        link = ": " if words.startswith("there") else rng.choice([": ", " - ", "\uff1a", " "])
        link = ": " if name == "Player 0" and words[0].isdigit() else link
        name = rng.choice([name, name.upper(), f"{name}\u200b"]) if number > 1 else name
        yield f"{mark.format(count)}{name}{link}{words}"


def chat(rng, said):
    stamp = rng.choice(STAMPS)
    return (f"{stamp.format(n % 60)}{name}: {words}" for n, (_, name, words) in enumerate(said))


def chat_with_senders_above(rng, said):
    sender = rng.choice(SENDERS)
    return (f"{sender.format(name)}\n{words}\n" for _, name, words in said)


def sheet(rng, said):
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting)
    first = rng.choice([0, 1])
    if rng.random() < 0.5:
        writer.writerow(["Round", "Player", "Move"][first:])
    for number, name, words in said:
        writer.writerow([number, name, words][first:])
    return text.getvalue().splitlines()


def written(rng, record):
    """The bytes of a file that holds the record."""
    header = str(record).partition("\n\nround 1")[0].splitlines()[1:]
    if rng.random() < 0.3:
        header[0] = header[0].removeprefix("rules: ").title()
    title = rng.choice([[], ["31 December 2026 at 21:10"], ["Game 2"], ["12/31/2026"]])
    form = rng.choice([notes, notes, chat, chat_with_senders_above, sheet, sheet])
    lines = [*title, *header, *form(rng, rows(rng, record))]
    text = rng.choice(["\n", "\r\n"]).join(lines)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def unseeded(rng, table):
    """The table's record with other names, as someone who watched it would have it."""
    record = table.record
    names = tuple(rng.sample(NAMES, len(record.names)))
    return dudo.Record(match=record.match, names=names, seed=None, rounds=record.rounds)
