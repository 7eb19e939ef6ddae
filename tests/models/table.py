"""A slow, plain model of a whole match. It is given each round's hands, and rolls nothing."""

import dataclasses

import dudo
from models.rules import (
    CALLS,
    ladder,
    openings,
    raises,
    random_house_rules,
    random_rules,
    split,
    wild_face,
)


class TableModel:
    def __init__(self, rules, dice):
        self.rules, self.start, self.dice = rules, list(dice), list(dice)
        self.player, self.palifico, self.rounds = 0, False, 0
        self.claims = []  # (seat, claim)
        self.had_palifico = set()
        self.places = [None] * len(dice)

    @property
    def left(self):
        return [seat for seat, count in enumerate(self.dice) if count]

    @property
    def over(self):
        return 1 in self.places or self.rounds == 1000

    @property
    def wild(self):
        return None if self.palifico else wild_face(self.rules, [claim for _, claim in self.claims])

    def from_seat(self, seat):
        """The seats with dice, in turn from this one."""
        return sorted(self.left, key=lambda other: (other - seat) % len(self.dice))

    def legal_actions(self):
        if self.over:
            return []
        total, rules = sum(self.dice), self.rules
        if self.palifico and rules.palifico_change == "veterans":
            return self._legal_among_veterans()
        if self.palifico and self.claims:
            quantity, face = split(self.claims[-1][1])
            return [f"{more}x{face}" for more in range(quantity + 1, total + 1)] + ["dudo"]
        if self.palifico:
            return [f"{q}x{f}" for f in range(1, rules.faces + 1) for q in range(1, total + 1)]
        if not self.claims:
            return openings(rules, total)
        calls = CALLS if self.calza_callers() else CALLS[:1]
        return [*raises(rules, ladder(rules, total), self.claims[-1][1]), *calls]

    def _legal_among_veterans(self):
        wildless = dataclasses.replace(self.rules, wild=None)
        claims = ladder(wildless, sum(self.dice))
        if not self.claims:
            return claims
        (opener, _), (_, last) = self.claims[0], self.claims[-1]
        veteran = self.player in self.had_palifico and self.player != opener
        higher = raises(wildless, claims, last)
        return [*(c for c in higher if veteran or split(c)[1] == split(last)[1]), "dudo"]

    def calza_callers(self):
        """The seats that may call the last claim exact."""
        rules = self.rules
        if not (rules.calza and self.claims) or self.palifico:
            return []
        if len(self.left) < rules.calza_players:
            return []
        if not rules.calza_anyone:
            return [self.player]
        return [seat for seat in self.left if seat != self.claims[-1][0]]

    def apply(self, action, hands, seat=None):
        """Returns the count, if the action ends the round."""
        seat = self.player if seat is None else seat
        assert action in self.legal_actions()
        assert seat in (self.calza_callers() if action == "calza" else [self.player])
        if action not in CALLS:
            self.claims.append((self.player, action))
            self.player = self.from_seat(self.player + 1)[0]
            return None
        claimant, claim = self.claims[-1]
        quantity, face = split(claim)
        count = sum(die in (face, self.wild) for hand in hands for die in hand)
        before = list(self.dice)
        settle = self._settle_calza if action == "calza" else self._settle_challenge
        opener = settle(seat, claimant, count - quantity)
        if self.rules.next_opener == "rotate":
            opener = self.claims[0][0] + 1
        self._start_round(opener, before)
        return count

    def _settle_calza(self, caller, claimant, surplus):
        """Changes the dice, and gives the seat that opens next if it can."""
        if surplus != 0:
            self.dice[caller] -= 1
        elif self.rules.calza_prize == "regain":
            self.dice[caller] = min(self.dice[caller] + 1, self.start[caller])
        elif self.rules.calza_prize == "claimant":
            self.dice[claimant] -= 1
        else:
            for seat in self.left:
                self.dice[seat] -= seat != caller
        return caller

    def _settle_challenge(self, caller, claimant, surplus):
        winner, loser = (claimant, caller) if surplus >= 0 else (caller, claimant)
        if self.rules.penalty == "shed":
            self.dice[winner] -= 1
        elif self.rules.penalty == "one":
            self.dice[loser] -= 1
        elif surplus != 0:
            self.dice[loser] = max(0, self.dice[loser] - abs(surplus))
        else:
            for seat in self.left:
                self.dice[seat] -= seat != claimant
        return {"winner": winner, "loser": loser}.get(self.rules.next_opener, loser + 1)

    def _place(self, before):
        if self.rules.penalty == "shed":
            if 0 in self.dice:
                self.places = [1 + sum(other < own for other in self.dice) for own in self.dice]
            return
        for seat, count in enumerate(self.dice):
            if count == 0 and before[seat] > 0:
                self.places[seat] = len(self.left) + 1
        if len(self.left) == 1:
            self.places[self.left[0]] = 1

    def _start_round(self, opener, before):
        self._place(before)
        dropped = [
            seat
            for seat in self.from_seat(opener)
            if self.dice[seat] == 1 and before[seat] > 1 and seat not in self.had_palifico
        ]
        self.had_palifico.update(dropped)
        self.palifico = bool(self.rules.palifico and dropped and len(self.left) >= 3)
        self.player = dropped[0] if self.palifico else self.from_seat(opener)[0]
        self.claims = []
        self.rounds += 1


def random_match(rng, most_players=5, most_dice=4, *, house=False):
    """A match under a random mix of the presets' options or, with `house`, of all the options."""
    if house:
        rules = random_house_rules(rng, rng.choice([3, 6, 12]))
    else:
        switches = {"palifico": rng.random() < 0.6, "calza": rng.random() < 0.6}
        rules = dataclasses.replace(random_rules(rng, rng.choice([3, 6, 12])), **switches)
    dice = [rng.randint(1, most_dice) for _ in range(rng.randint(2, most_players))]
    return dudo.Match(dice, rules=rules)


def plausible_action(rng, legal):
    """Mostly low raises, so that exact claims and near misses are common."""
    calls = [action for action in legal if action in CALLS]
    if calls and rng.random() < 0.3:
        return rng.choice(calls)
    return rng.choice(legal[:6] if rng.random() < 0.9 else legal)


def random_positions(rng, match):
    """Plays a random match, and gives its table before each move."""
    table = dudo.Table(match, seed=rng.getrandbits(64))
    while not table.over:
        yield table
        table.apply(plausible_action(rng, table.legal_actions()))
