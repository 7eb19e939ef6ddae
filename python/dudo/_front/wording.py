"""Sentences that the terminal and the browser share. They are in the past tense, which suits "You"
as well as any other name."""

from collections.abc import Iterable

from dudo import Claim, Record, RoundResult, RuleOption, Rules, Table

_UNITS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "a hundred")


def dice_count(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def whose(name: str) -> str:
    """To start a sentence: "Ann's", but "Your" and "My"."""
    return {"you": "Your", "me": "My", "i": "My"}.get(name.casefold(), f"{name}'s")


def hand_text(hand: Iterable[int]) -> str:
    """With ? for a die that is not remembered."""
    return " ".join(str(die or "?") for die in hand)


def spoken(claim: Claim) -> str:
    return _so_many(claim.quantity, str(claim.face))


def _so_many(count: int, thing: str) -> str:
    """In words, as a number before a face would run into it: "eleven 4s"."""
    tens, units = divmod(count, 10)
    words = _UNITS[count] if tens < 2 else _TENS[tens - 2] + f"-{_UNITS[units]}" * bool(units)
    return f"{words} {thing}{'s' * (count != 1)}"


def rule_lines(rules: Rules, *, every: bool = False) -> list[str]:
    """What the rules mean: every option, or only those that set them apart from a preset."""

    def unlike(preset: Rules) -> list[RuleOption]:
        options = Rules.options()
        return [o for o in options if getattr(rules, o.name) != getattr(preset, o.name)]

    changed = min((unlike(Rules.preset(name)) for name in Rules.preset_names()), key=len)
    listed = Rules.options() if every else changed
    return [
        _rule_line(option, getattr(rules, option.name))
        for option in listed
        if (rules.calza or not option.name.startswith("calza_"))
        and (rules.palifico or not option.name.startswith("palifico_"))
    ]


def assumed_rules(record: Record) -> list[str]:
    """A sentence that says so, if the record does not name its rules."""
    sentence = (
        "No line names the rules, so they were taken to be dudo. "
        "For others, add one such as 'rules: perudo'."
    )
    return [sentence] * record.rules_assumed


def skipped(record: Record, number: int) -> str:
    """What a review leaves out of a round, and on the next lines why. Empty if it is nothing."""
    played = record.rounds[number - 1]
    part = f" after move {len(played.actions)}" if played.actions else ""
    return f"Round {number} is skipped{part}:\n{played.skipped}" if played.skipped else ""


def _rule_line(option: RuleOption, value: object) -> str:
    if option.kind == "word":
        return f"{option.label}: {value}. {option.words[str(value)]}"
    if option.kind == "switch":
        return f"{option.label}: yes. {option.help}" if value else f"{option.label}: no."
    return f"{option.label}: {value}. {option.help}" if value else f"{option.label}: none."


def reveal(result: RoundResult, table: Table | Record) -> list[str]:
    """The call, the count, and what it cost."""
    names, shedding = table.names, table.match.rules.penalty == "shed"
    if result.call == "calza":
        call = f"called calza on {spoken(result.claim)}"
        verdict = "exactly right" if result.caller_right else "not exact"
    else:
        call = f"challenged {spoken(result.claim)}"
        held = "held exactly" if result.count == result.claim.quantity else "held"
        verdict = f"the claim {'was false' if result.caller_right else held}"
    lost, went_out = ("got rid of", "had none left") if shedding else ("lost", "went out")
    changes = []
    for name, hand, change in zip(names, result.hands, result.dice_change, strict=True):
        if change:
            out = f" and {went_out}" * (len(hand) + change == 0)
            changes.append(
                f"{name} {'won' if change > 0 else lost} {dice_count(abs(change))}{out}."
            )
    wilds = _about_wilds(result, table.match.rules)
    count = f"{'was' if result.count == 1 else 'were'} {result.count or 'none'}"
    return [
        f"{names[result.caller]} {call}.",
        f"{verdict.capitalize()}." if result.count is None else f"There {count}{wilds}: {verdict}.",
        " ".join(changes) or "No dice changed hands.",
    ]


def _about_wilds(result: RoundResult, rules: Rules) -> str:
    """What part they had in the count."""
    if result.palifico and rules.wild:
        return ", with no wilds in a palifico round"
    if result.wild_cancelled:
        return ", as wilds had been claimed and no longer counted"
    dice, face = [die for hand in result.hands for die in hand], result.claim.face
    if face == rules.wild or rules.wild not in dice or not all(dice):
        return ""
    wilds = sum(die == rules.wild for die in dice)
    return f" ({_so_many(dice.count(face), str(face))} and {_so_many(wilds, 'wild')})"


def ending(table: Table | Record) -> str:
    """Empty while the match goes on."""
    if table.truncated:
        return "The match stopped with no winner."
    return "" if table.winner is None else f"{table.names[table.winner]} won the match!"
