"""Print the equilibrium bot's results against the other bots, for docs/library/matches.md."""

import dudo

SHIPPED = ("dudo", "perudo", "liars-dice")
MATCHES = 200_000


def main() -> None:
    print("| Opponent |", " | ".join(f"`{rules}`" for rules in SHIPPED), "|")
    print("| --- " * (1 + len(SHIPPED)) + "|")
    for opponent in dudo.bot_names():
        cells = []
        for rules in SHIPPED:
            result = dudo.simulate(["equilibrium", opponent], rules=rules, matches=MATCHES, seed=1)
            rate = result.players[0].win_rate
            cells.append(f"{rate.value:.1%} ({100 * rate.lower:.1f}-{100 * rate.upper:.1f})")
        print(f"| `{opponent}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
