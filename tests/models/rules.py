"""The rules, read plainly: which claims may follow which, what counts, and random mixes."""

import dataclasses
import random

import dudo

CALLS = ("dudo", "calza")


def split(claim):
    quantity, face = claim.split("x")
    return int(quantity), int(face)


def ladder(rules, total_dice):
    faces, quantities = range(1, rules.faces + 1), range(1, total_dice + 1)
    if rules.order == "face":
        claims = [(quantity, face) for face in faces for quantity in quantities]
    elif rules.order == "wild-high":
        rising = [face for face in faces if face != rules.wild] + [rules.wild] * bool(rules.wild)
        claims = [(quantity, face) for quantity in quantities for face in rising]
    elif rules.order in ("quantity", "strict") or rules.wild is None:
        claims = [(quantity, face) for quantity in quantities for face in faces]
    else:
        claims = []
        for quantity in range(1, 2 * total_dice + 1):
            plain = [(quantity, f) for f in faces if f != rules.wild and quantity <= total_dice]
            wilds = [(quantity // 2, rules.wild)] if quantity % 2 == 0 else []
            claims += wilds + plain if rules.order == "dudo" else plain + wilds
    barred = rules.wild if rules.wild_claims == "never" else None
    return [f"{quantity}x{face}" for quantity, face in claims if face != barred]


def openings(rules, total_dice):
    def may_open(quantity, face):
        if face == rules.wild and rules.wild_claims == "not-opening":
            return False
        doubled = face == rules.wild and rules.order in ("dudo", "perudo")
        return quantity * (2 if doubled else 1) >= min(rules.min_opening, total_dice)

    return [claim for claim in ladder(rules, total_dice) if may_open(*split(claim))]


def raises(rules, claims, last):
    """The claims of the ladder `claims` that may follow `last`."""
    higher = claims[claims.index(last) + 1 :]
    if rules.order != "strict":
        return higher
    quantity, face = split(last)
    return [claim for claim in higher if split(claim)[0] >= quantity and split(claim)[1] >= face]


def wild_face(rules, history):
    """The face that is wild after these claims, outside a palifico round."""
    claimed = any(split(claim)[1] == rules.wild for claim in history)
    return None if claimed and rules.wild_claims == "cancel" else rules.wild


def random_rules(rng, most_faces=4):
    """A mix of the options in which the presets for two players differ."""
    faces = rng.randint(2, most_faces)
    return dudo.Rules(
        faces=faces,
        wild=rng.choice([None, *range(1, faces + 1)]),
        order=rng.choice(["dudo", "perudo", "quantity", "face"]),
        wild_claims=rng.choice(["always", "not-opening", "never"]),
        penalty=rng.choice(["one", "difference"]),
        next_opener=rng.choice(["winner", "loser"]),
    )


def random_house_rules(rng, most_faces=4):
    """A legal mix of all the options."""
    rules = dataclasses.replace(
        random_rules(rng, most_faces),
        order=rng.choice(["dudo", "perudo", "quantity", "face", "strict", "strict", "wild-high"]),
        wild_claims=rng.choice(["always", "not-opening", "never", "cancel", "cancel"]),
        min_opening=rng.choice([1, 1, 1, 2, 2, 3, 7]),
        next_opener=rng.choice(["winner", "loser", "after-loser", "rotate"]),
    )
    if rng.random() < 0.15:
        return dataclasses.replace(rules, penalty="shed")
    return dataclasses.replace(
        rules,
        palifico=rng.random() < 0.5,
        calza=rng.random() < 0.7,
        calza_players=rng.choice([2, 2, 2, 3]),
        calza_prize=rng.choice(["regain", "claimant", "others"]),
        calza_anyone=rng.random() < 0.3,
        palifico_change=rng.choice(["never", "veterans"]),
    )


def solvable_house_rules(seed):
    rules = random_house_rules(random.Random(seed), most_faces=3)
    returns = rules.calza and rules.calza_prize == "regain"
    return dataclasses.replace(rules, calza_prize="claimant") if returns else rules
