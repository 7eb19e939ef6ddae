"""Print the tables of the manual's page on master. No training or tuning used this seed."""

import argparse
import runpy
import tempfile
from pathlib import Path

import dudo

SEED = 31415
HOUSE_RULES = (
    {"order": "strict"},
    {"order": "face"},
    {"order": "quantity"},
    {"order": "wild-high"},
    {"wild_claims": "cancel"},
    {"wild_claims": "never"},
    {"min_opening": 3},
    {"next_opener": "after-loser"},
    {"next_opener": "rotate"},
    {"penalty": "difference"},
    {"penalty": "shed"},
    {"palifico": True, "palifico_change": "veterans"},
    {"calza": True, "calza_players": 2},
    {"calza": True, "calza_prize": "claimant"},
    {"calza": True, "calza_prize": "others"},
    {"wild": None},
    {"faces": 4},
    {"faces": 8},
)
EXPLOITERS = {
    "ranges": {"kind": "ranges"},
    "disguised": {"kind": "ranges", "disguise": 0.03},
    "deals": {"kind": "deals"},
}
DATA = Path(dudo.__file__).parent / "data"


def wins(one: object, others: object, players: int, rules: object, matches: int) -> str:
    bots = [one, *[others] * (players - 1)]
    rate = dudo.simulate(bots, rules=rules, matches=matches, seed=SEED).players[0].win_rate
    return f"{100 * rate.value:.1f} ± {50 * (rate.upper - rate.lower):.1f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def strength(rival: str | None) -> None:
    presets = ("perudo", "dudo", "perudo-boxed")
    deals = dudo.bot("master", network=DATA / "master-deals.network")
    tables = [(f"`master` among {n - 1} `belief`s", "master", "belief", n) for n in (3, 4, 6, 10)]
    tables += [
        ("The same among 3, with `adapt=0`", dudo.bot("master", adapt=0), "belief", 4),
        ("The same, with `adapt=2`", dudo.bot("master", adapt=2), "belief", 4),
        ("`master` among 3 `bluffing`s", "master", "bluffing", 4),
        ("`belief` among 3 `master`s", "belief", "master", 4),
        ("The network trained on deals among 3 `master`s", deals, "master", 4),
    ]
    if rival is not None:
        path, _, name = rival.rpartition(":")
        tables.append((f"{name} among 3 `master`s", runpy.run_path(path)[name](), "master", 4))
    for label, one, others, players in tables:
        cells = (wins(one, others, players, rules, 60_000 // players**2) for rules in presets)
        row(label, f"{100 / players:.1f}", *cells)
    alone = dudo.bot("master", network=DATA / "master.network")
    for label, one in (("`master`", "master"), ("Its network alone", alone)):
        duels = (wins(one, "equilibrium", 2, rules, 30_000) for rules in presets[:2])
        row(f"{label} against `equilibrium`", "50.0", *duels, "as `perudo`")


def house_rules() -> None:
    for changes in HOUSE_RULES:
        label = ", ".join(f"`{name}={value}`" for name, value in changes.items())
        row(label, wins("master", "belief", 4, dudo.Rules.preset("perudo", **changes), 2500))


def exploiter(name: str, network: Path) -> None:
    learner = dudo.bot("master", network=network)
    row(name, *(wins(learner, "master", n, "perudo", 120_000 // n**2) for n in (2, 3, 4, 6)))


def exploiters(seconds: float, folder: Path) -> None:
    """Each learns all four sizes of table at once, on one thread. A file that exists is kept."""
    matches = [dudo.Match(5, players, "perudo") for players in (2, 3, 4, 6)]
    for name, settings in EXPLOITERS.items():
        if not (path := folder / f"{name}.network").exists():
            plan = {"against": "master", "start": "master", "seed": 1, "threads": 1} | settings
            dudo.train(matches, **plan, time_limit=seconds, out=path)
        exploiter(name, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", metavar="FILE:CLASS", help="also seat a Python bot")
    parser.add_argument("--exploiters", type=float, metavar="S", help="train each for S seconds")
    parser.add_argument("--folder", type=Path, help="keep the exploiters there")
    arguments = parser.parse_args()
    if arguments.exploiters is None:
        strength(arguments.rival)
        house_rules()
        return
    with tempfile.TemporaryDirectory() as scratch:
        exploiters(arguments.exploiters, arguments.folder or Path(scratch))


if __name__ == "__main__":
    main()
