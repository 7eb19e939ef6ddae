"""A slow, plain best response over a whole two-player match. It asks only for probabilities."""

import functools
from types import SimpleNamespace

from models.round import RoundModel


def best_response_values(rules, policy_of):
    """A function of (own dice, their dice, whether we open): the most that we can earn from there.

    `policy_of((opener's dice, responder's dice))` is the opponent's policy in that round. It starts
    each round afresh, so what we remember of earlier rounds is worth nothing. No state may come
    twice, so an exact call must not win a die back.
    """
    has_calza = rules.calza and rules.calza_players == 2
    assert not (has_calza and rules.calza_prize == "regain")
    sheds = rules.penalty == "shed"

    @functools.cache
    def value(own, theirs, we_open):
        if own == 0 or theirs == 0:
            return 1 if (own == 0) == sheds else -1
        loser_opens = rules.next_opener == "loser"  # Of two, the seat after the loser has won.

        def later(own, theirs, we_open_next):
            rotates = rules.next_opener == "rotate"
            return value(own, theirs, not we_open if rotates else we_open_next)

        def losses(dice):
            return range(1, dice + 1 if rules.penalty == "difference" else 2)

        if sheds:
            we_lose = [later(own, theirs - 1, loser_opens)]
            they_lose = [later(own - 1, theirs, not loser_opens)]
        else:
            we_lose = [later(own - lost, theirs, loser_opens) for lost in losses(own)]
            they_lose = [later(own, theirs - lost, not loser_opens) for lost in losses(theirs)]
        # An exact call that is wrong, and one that is right. Its caller opens next.
        we_call = [later(own - 1, theirs, True), later(own, theirs - 1, True)]
        they_call = [later(own, theirs - 1, False), later(own - 1, theirs, False)]

        def for_the_opener(our_row, their_row):
            if we_open:
                return our_row, their_row
            return [-v for v in their_row], [-v for v in our_row]

        game = SimpleNamespace(
            rules=rules,
            dice=(own, theirs) if we_open else (theirs, own),
            payoffs=for_the_opener(we_lose, they_lose),
            calza_payoffs=for_the_opener(we_call, they_call),
        )
        return RoundModel(game).best_response_value(policy_of(game.dice), 0 if we_open else 1)

    return value
