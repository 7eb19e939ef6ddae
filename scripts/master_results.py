"""Print the tables of docs/master.md. Training and tuning used other seeds than this one."""

import argparse
import runpy

import dudo

SEED = 31415
HOUSE_RULES = (
    {"order": "strict"},
    {"wild_claims": "cancel"},
    {"min_opening": 3},
    {"next_opener": "after-loser"},
    {"penalty": "shed"},
    {"calza": True, "calza_players": 2},
    {"calza": True, "calza_prize": "claimant"},
    {"calza": True, "calza_prize": "others"},
    {"calza": True, "calza_anyone": True},
    {"wild": None},
    {"faces": 4},
    {"faces": 8},
)


def wins(one: object, others: object, players: int, rules: object, matches: int) -> str:
    bots = [one, *[others] * (players - 1)]
    rate = dudo.simulate(bots, rules=rules, matches=matches, seed=SEED).players[0].win_rate
    return f"{100 * rate.value:.1f} ± {50 * (rate.upper - rate.lower):.1f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def strength(rival: str | None) -> None:
    presets = ("perudo", "dudo", "perudo-boxed")
    tables = [(f"`master` among {n - 1} `belief`s", "master", "belief", n) for n in (3, 4, 6, 10)]
    tables.append(("`master` among 3 `bluffing`s", "master", "bluffing", 4))
    tables.append(("`belief` among 3 `master`s", "belief", "master", 4))
    if rival is not None:
        path, _, name = rival.rpartition(":")
        tables.append((f"{name} among 3 `master`s", runpy.run_path(path)[name](), "master", 4))
    for label, one, others, players in tables:
        cells = (wins(one, others, players, rules, 40_000 // players) for rules in presets)
        row(label, f"{100 / players:.1f}", *cells)
    duels = (wins("master", "equilibrium", 2, rules, 200_000) for rules in presets[:2])
    row("`master` against `equilibrium`", "50.0", *duels, "as `perudo`")


def house_rules() -> None:
    for changes in HOUSE_RULES:
        rules = (dudo.Rules.preset(preset, **changes) for preset in ("perudo", "dudo"))
        label = ", ".join(f"`{name}={value}`" for name, value in changes.items())
        matches = 40_000 if "penalty" in changes else 4000  # That one is close.
        row(label, *(wins("master", "belief", 4, each, matches) for each in rules))


def exploiter(network: str, victim: str) -> None:
    learner = dudo.bot("master", network=network)
    row(f"`{victim}`", *(wins(learner, victim, n, "perudo", 60_000 // n) for n in (2, 3, 4, 6)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", metavar="FILE:CLASS", help="also seat a Python bot")
    parser.add_argument("--exploiter", nargs=2, metavar=("NETWORK", "BOT"), help="only this row")
    arguments = parser.parse_args()
    if arguments.exploiter:
        exploiter(*arguments.exploiter)
    else:
        strength(arguments.rival)
        house_rules()


if __name__ == "__main__":
    main()
