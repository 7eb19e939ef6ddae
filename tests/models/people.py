"""Rule bots with the ways of casual players, to judge advice and profiles on.

None is one of the naive kinds that the product reads a table by, and nothing is tuned on them.
They count dice in their heads instead of working out odds, and play any rules.
"""

import collections

import dudo


def expected(view, face):
    """The dice that count toward a face, as a person reckons: their own, and the usual share."""
    share = len({face, view.wild or face}) / view.rules.faces
    return view.count(face) + share * (sum(view.dice) - len(view.hand))


def excess(view, claim):
    return claim.quantity - expected(view, claim.face)


def raises(view):
    return [action for action in view.legal_actions() if isinstance(action, dudo.Claim)]


def least_raises(view):
    """The lowest legal claim on each face."""
    return list({claim.face: claim for claim in reversed(raises(view))}.values())[::-1]


def nearest(claims, face, quantity):
    on_face = [claim for claim in claims if claim.face == face]
    return min(on_face, key=lambda claim: abs(claim.quantity - quantity))


class Person:
    """Challenges with the chance `doubt`, and otherwise picks from `claims` by their weights."""

    def probabilities(self, view):
        last = view.history[-1] if view.history else None
        if not raises(view) or (last and not view.claim_probability()):
            return {"dudo": 1.0}
        doubt = self.doubt(view, last) if last and last.quantity > view.count(last.face) else 0
        weighted = self.claims(view, last)
        mix = collections.Counter({"dudo": float(doubt)})
        for claim, weight in weighted:
            mix[claim] += (1 - doubt) * weight / sum(weight for _, weight in weighted)
        return dict(+mix)


class Counter(Person):
    """Never bluffs or jumps, and challenges whatever is a die above the usual count."""

    name = "counter"

    def doubt(self, view, last):
        return excess(view, last) >= 1 or min(excess(view, c) for c in least_raises(view)) > 1.5

    def claims(self, view, last):
        return [(min(least_raises(view), key=lambda claim: excess(view, claim)), 1)]


class Sheep(Person):
    """Adds one to the face that is going round, and hates to challenge."""

    name = "sheep"

    def doubt(self, view, last):
        return min(max((excess(view, last) - 0.5) / 2, 0.03), 1)

    def claims(self, view, last):
        options = least_raises(view)
        best = max(options, key=lambda claim: view.count(claim.face))
        return [(best, 1)] + [(claim, 4) for claim in options if last and claim.face == last.face]


class Trickster(Person):
    """Mostly opens on the face that it has least of, and later turns to its best."""

    name = "trickster"

    def doubt(self, view, last):
        return min(max(0.35 + excess(view, last) / 2, 0), 1)

    def claims(self, view, last):
        options = least_raises(view)
        plain = [claim for claim in options if claim.face != view.wild] or options
        worst = min(plain, key=lambda claim: view.count(claim.face))
        best = min(options, key=lambda claim: excess(view, claim))
        if view.seat in view.claimants:
            return [(best, 1)]
        feint = nearest(raises(view), worst.face, expected(view, worst.face) - 1)
        return [(feint, 1 if last else 3), (best, 1)]


class Bully(Person):
    """Jumps to all that it expects of its best face, or one more, and challenges early."""

    name = "bully"

    def doubt(self, view, last):
        return 0.9 if excess(view, last) > 0 else 0.3 if excess(view, last) > -1 else 0.05

    def claims(self, view, last):
        face = min(least_raises(view), key=lambda claim: excess(view, claim)).face
        usual = int(expected(view, face))
        return [(nearest(raises(view), face, usual + more), 3 - 2 * more) for more in (0, 1)]


class Moody(Person):
    """A counter, who turns bully for the round after losing dice."""

    name = "moody"

    def probabilities(self, view):
        has_lost = view.past and view.past[-1].dice_change[view.seat] < 0
        return (Bully() if has_lost else Counter()).probabilities(view)


PEOPLE = (Counter(), Sheep(), Trickster(), Bully(), Moody())


def play(bots, rules="perudo", seed=0, dice=5, names=None):
    """The record of one match between bots or their names, in these seats."""
    match = dudo.Match(dice, len(bots), rules)
    seated = [dudo.bot_for(bot, match) for bot in bots]
    table = dudo.Table(match, seed, names=names or [bot.name for bot in seated])
    moves = 0
    while not table.over:
        moves += 1
        table.apply(seated[table.player].act(table.view(), seed=seed * 100_000 + moves))
    return table.record
