"""The interval of `compare`, beside that of two separate simulations of as many matches."""

import math
import time

import dudo
from harness import report

OPTIONS = {"rules": "perudo", "matches": 3000, "threads": 1}
CASES = [
    ("belief", "belief:doubt=0.48", "belief", 0.5),
    ("belief", "belief:doubt=0.48", "basic", 0.5),
    ("belief", "bluffing", "basic", None),
    ("belief", "master", "basic", None),
]


def main() -> None:
    for first, second, other, most in CASES:
        start = time.process_time()
        paired = dudo.compare(first, second, among=[other] * 3, seed=1, **OPTIONS).difference
        middle = time.process_time()
        rates = [
            dudo.simulate([bot, *[other] * 3], seed=seed, **OPTIONS).players[0].win_rate
            for seed, bot in enumerate((first, second), 2)
        ]
        seconds = middle - start, time.process_time() - middle
        margin = (paired.upper - paired.lower) / 2
        ratio = margin / math.hypot(*((rate.upper - rate.lower) / 2 for rate in rates))
        report(
            f"`{first}` less `{second}`, among three `{other}`",
            f"{paired.value:+.4f} ± {margin:.4f}: {ratio:.2f} times as wide, which takes "
            f"{ratio**-2:.1f} times the matches; {seconds[0]:.1f} CPU s against {seconds[1]:.1f}",
            "" if most is None else f"at most {most} times",
            None if most is None else ratio <= most,
        )


if __name__ == "__main__":
    main()
