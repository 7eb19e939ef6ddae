"""Matches for a server to find in its folder."""

import dudo


def table_with(*bots, rules="perudo", dice=5, name="You", **position):
    notes = {f"bot {seat}": bot for seat, bot in enumerate(bots, 1)}
    notes["started"] = "2031-03-14T12:00:00+00:00"
    names = [name, *(bot.partition(":")[0] for bot in bots)]
    return dudo.Table(dudo.Match(dice, len(names), rules), 1, names=names, notes=notes, **position)


def played(table, *actions):
    for action in actions:
        table.apply(action)
    return table


def gone_out(*bots):
    """The person has lost their only die, and the bots have yet to play on."""
    hands = ["2", *["34"] * len(bots)]
    return played(table_with(*bots, dice=(1, *[2] * len(bots)), hands=hands), "3x6", "dudo")


def blundered():
    """The person challenges a claim that their own dice prove, and then makes an impossible one."""
    table = played(table_with("basic", dice=2, hands=["44", "23"], opener=1), "1x4", "dudo")
    table.deal(["2", "55"])
    return played(table, "3x6", "dudo")
