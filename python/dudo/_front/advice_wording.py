"""The sentences of hints and reviews that the terminal and the browser share."""

import re
from collections.abc import Sequence

from dudo import Advice, Decision, View
from dudo._percent import percent

NOTES = {"bluff": "a bluff", "blind": "made with almost any hand", "proved": "your dice prove it"}

_LEAST_LISTED = 0.005
_LEAST_FALL = 0.005
_LEAST_UNCOUNTED = 0.01  # Less is hidden by the rounding to whole percents.
_LEAST_TOLD = 0.15  # In dice.


def listed(advice: Advice, most: int | None = None) -> list[str]:
    """The actions to show: the calls, those that the words cite, and at most `most` others.

    It leaves out the claims that the mix hardly ever makes.
    """
    least = min(_LEAST_LISTED, max(advice.actions.values()))
    usual = [action for action in advice.values if advice.actions.get(action, 1) >= least][:most]
    cited = re.findall(r"\d+x\d+", " ".join((advice.reason, *advice.remarks)))
    return [action for action in advice.values if action in (*usual, *cited, "dudo", "calza")]


def loss_heading(view: View) -> str:
    penalty = view.rules.penalty
    return {"shed": "Sheds a die", "difference": "Loses dice"}.get(penalty, "Loses a die")


def evidence(advice: Advice, view: View, names: Sequence[str]) -> list[str]:
    """The odds of the last claim, and what each opponent's claims and past suggest."""
    habits = [
        f"{names[each['seat']]} {each['shown']}." for each in advice.readings if each["shown"]
    ]
    return _about_claims(advice, view, names) + habits


def _about_claims(advice: Advice, view: View, names: Sequence[str]) -> list[str]:
    if advice.claim_probability is None or advice.informed_probability is None:
        return []
    last = view.history[-1]
    alone, informed = percent(advice.claim_probability), percent(advice.informed_probability)
    lines = [f"Going by your dice alone, {last} is true {alone} of the time."]
    if informed != alone:
        lines.append(f"Going by the claims too, it is true {informed} of the time.")
    for reading in advice.readings:
        if reading["seat"] == view.seat or not reading["claims"]:
            continue
        expected, usual = reading["expected"], reading["usual"]
        surplus = {face: expected[face - 1] - mean for face, mean in enumerate(usual, 1)}
        faces = dict.fromkeys((last.face, max(surplus, key=surplus.__getitem__)))
        told = [
            f"about {expected[face - 1]:.1f} {_counting(face, view)}, where {usual[face - 1]:.1f} "
            "is usual"
            for face in faces
            if abs(surplus[face]) >= _LEAST_TOLD
        ]
        suggests = f"suggests {'; and '.join(told)}" if told else "tells little"
        lines.append(
            f"{names[reading['seat']]} claimed {', '.join(reading['claims'])}: that {suggests}."
        )
    return lines


def _counting(face: int, view: View) -> str:
    return f"dice showing {face}{'' if view.wild in (None, face) else f' or {view.wild}'}"


def fall(decision: Decision, whose: str) -> str:
    """What a move did to its player's chance. `whose` is such as "Your" or "Ann's"."""
    before, after = decision.advice.win_probability or 0, decision.win_probability
    # Whole percents can hide a fall of a point.
    shown = percent if percent(before) != percent(after) else "{:.1%}".format
    fell = f"{whose} chance to win the match fell from {shown(before)} to {shown(after)}."
    if not decision.provable_blunder:
        if before - after - decision.given_up < _LEAST_UNCOUNTED:
            return fell
        return f"{fell} Only {100 * decision.given_up:.1f} points count, as the rest is uncertain."
    proof = f"{whose} own dice {_proof(decision)}."
    return f"{fell} {proof}" if before - after >= _LEAST_FALL else proof


def _proof(decision: Decision) -> str:
    last = decision.view.history[-1]
    if not decision.advice.claim_probability:
        return f"showed that {last} could not be true"
    spare = " with dice to spare" * (decision.action == "calza")
    return f"proved {last}{spare}, so the call could only fail"
