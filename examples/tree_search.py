"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012) as a bot."""

import math
import random

import dudo

Tree = dict[str, dict[str, list[int]]]  # By information set and action: visits, and wins.


class TreeSearch:
    """Plays the round out many times, each with other hidden dice, to keep its own dice."""

    name = "tree-search"

    def probabilities(self, view: dudo.View) -> dict[str, float]:
        # A bot is never shown the others' dice, so ones stand in for them until they are drawn.
        hands = [view.hand if seat == view.seat else [1] * n for seat, n in enumerate(view.dice)]
        root = dudo.Table(
            view.match,
            hands=hands,
            opener=view.opener,
            history=view.history,
            palifico=view.palifico,
        )
        rng = random.Random(root.infoset_key())
        tree: Tree = {}
        for _ in range(300):
            self.play_out(root.resample(view.seat, rng.getrandbits(64)), tree)
        tried = tree[root.infoset_key()]
        return {max(tried, key=lambda action: tried[action][0]): 1.0}

    def play_out(self, table: dudo.Table, tree: Tree) -> None:
        path, result = [], None
        while result is None:
            node = tree.setdefault(table.infoset_key(), {})
            if not node:  # The calls come last, and are tried first. Long jumps are left out.
                legal = table.legal_actions()
                node.update((action, [0, 0]) for action in (legal[-1], *legal[:6]))
            spread = math.log(1 + sum(visits for visits, _ in node.values()))
            action = max(node, key=lambda each: upper_bound(*node[each], spread))
            path.append((table.player, node[action]))
            result = table.apply(action)
        for seat, counts in path:
            counts[0] += 1
            counts[1] += result.dice_change[seat] >= 0


def upper_bound(visits: int, wins: int, spread: float) -> float:
    return wins / visits + 0.7 * math.sqrt(spread / visits) if visits else math.inf


result = dudo.tournament(
    [TreeSearch(), "random", "basic"], rules="perudo", dice=2, matches=40, seed=1
)
for player in result.players:
    print(f"{player.name} wins {player.win_rate[0]:.0%} of its matches.")
