"""`dudo reproduce`."""

import argparse
from pathlib import Path

import dudo
from dudo._cli import options, runs, typed
from dudo._cli.saving import image_bytes

_FIGURES = (4, 5, 7, 8)
_VERDICTS = {True: "holds", False: "does not hold", None: "cannot be compared"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--matches", type=int, default=100_000, metavar="N", help="for each run (default: 100000)"
    )
    parser.add_argument("--seed", type=int, default=2014, help="default: 2014")
    runs.add_threads(parser)
    parser.add_argument(
        "--figures",
        "--plot",
        type=typed.path,
        metavar="FOLDER",
        help="draw the paper's Figures 4, 5, 7 and 8 there (needs the plot extra)",
    )
    options.add_force(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    folder: Path | None = arguments.figures
    images = {}
    if folder is not None:  # A missing extra or a bad file is refused before the work.
        from dudo.plot import paper_figures

        folder.mkdir(parents=True, exist_ok=True)
        for number in _FIGURES:
            path = folder / f"figure-{number}.png"
            with dudo.Output(path, "a plot", force=arguments.force) as images[number]:
                pass
    with runs.progress_bar() as progress:
        result = dudo.reproduce(
            matches=arguments.matches,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=progress,
        )
    if arguments.json:
        options.print_json(result.to_dict())
    else:
        _show(result)
    if folder is not None:
        for number, figure in paper_figures(result).items():
            images[number].save(image_bytes(figure, images[number].path))
        if not arguments.json:
            print(f"\nThe figures are in {folder}.")


def _show(result: dudo.Reproduction) -> None:
    print(
        f"The paper's runs: {result.matches:,} matches each under perudo, from seed {result.seed}. "
        "Brackets hold 95% intervals."
    )
    for finding in result.findings:
        print(f"\n{finding.source}: {finding.claim}")
        print(f"  Ours: {finding.ours}")
        print(f"  Verdict: {_VERDICTS[finding.holds]}")
