"""How far the hot loops are from this machine's limits. It needs valgrind, a compiler and Linux.

Cachegrind counts the instructions, and the bytes that a core's own caches miss. Every figure is the
difference between a longer and a shorter run, on one thread, with the AVX2 kernels.
"""

import copy
import dataclasses
import functools
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import dudo
from harness import best_seconds, report

CACHE_LINE = 64
SETTINGS = {
    "DUDO_SIMD": "avx2",  # Valgrind has no AVX-512.
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # Valgrind would count each byte of a `rep` as an instruction.
    "GLIBC_TUNABLES": ":".join(
        f"glibc.cpu.x86_rep_{kind}_threshold={2**30}" for kind in ("stosb", "movsb")
    ),
}


@dataclasses.dataclass(frozen=True)
class Workload:
    unit: str
    prepare: Callable[[], tuple[object, ...]]  # Not measured. Its result must pickle.
    run: Callable[..., int]  # Takes that result and a size, and returns the units of work done.
    sizes: tuple[int, int]


def solved() -> tuple[dudo.Strategy]:
    return (dudo.solve(dudo.Round(1, "liars-dice")).strategy,)


def play(strategy: dudo.Strategy, rounds: int) -> int:
    return dudo.self_play(strategy, rounds=rounds, seed=1, threads=1).rounds


def scripted(game: dudo.Round | dudo.Match) -> tuple[dudo.VectorEnv, list[np.ndarray]]:
    """An environment, and uniform legal actions for its next steps."""
    env, generator = dudo.VectorEnv(game, 4096, seed=1), np.random.default_rng(1)
    now, start, script = env.reset(), copy.deepcopy(env), []
    for _ in range(250):
        noise = generator.integers(1, 2**16, now.action_mask.shape, dtype=np.uint16)
        script.append((noise * now.action_mask).argmax(axis=1))
        now = env.step(script[-1])
    return start, script


def replay(env: dudo.VectorEnv, script: list[np.ndarray], steps: int) -> int:
    for actions in script[:steps]:
        env.step(actions)
    return steps * env.num_envs


def iterate(game: dudo.Round, iterations: int) -> int:
    """The tree's growth and the certificate are charged to the entries too."""
    return dudo.solve(game, method="cfr", floor="4x2", iterations=iterations, threads=1).work


ROUND, MATCH = dudo.Round(5, "liars-dice"), dudo.Match(5, rules="liars-dice")
WORKLOADS = {
    "Self-play, solved": Workload("round", solved, play, (1_000_000, 11_000_000)),
    "`VectorEnv`, round": Workload("step", functools.partial(scripted, ROUND), replay, (50, 250)),
    "`VectorEnv`, match": Workload("step", functools.partial(scripted, MATCH), replay, (50, 250)),
    "CFR, five dice each": Workload("entry", lambda: (dudo.Round(5),), iterate, (40, 100)),
}


def machine_limits(folder: Path) -> tuple[float, float, float]:
    """Cycles a second, instructions a cycle, and bytes a second read from memory."""
    source, program = Path(__file__).with_name("clock.cpp"), folder / "clock"
    subprocess.run(["c++", "-O2", source, "-o", program], check=True)
    hertz, width = map(float, subprocess.check_output([program]).split())
    words = np.ones(2**26, dtype=np.int64)
    return hertz, width, words.nbytes / best_seconds(words.max, repeats=5)


def run_in_child(job: Path, *prefix: str) -> np.ndarray:
    """The units of work and their CPU seconds."""
    command = [*prefix, sys.executable, __file__, "--job", str(job)]
    done = subprocess.run(command, env=os.environ | SETTINGS, capture_output=True, check=True)
    return np.array(done.stdout.split(), dtype=float)


def costs(job: Path) -> np.ndarray:
    """The units of work, CPU seconds, instructions, and bytes from beyond the second cache."""
    units, seconds = np.min([run_in_child(job) for _ in range(3)], axis=0)
    kilobytes = Path("/sys/devices/system/cpu/cpu0/cache/index2/size").read_text().strip("K\n")
    cache, out = f"--LL={int(kilobytes) * 1024},16,{CACHE_LINE}", job.with_suffix(".out")
    counting = ("--tool=cachegrind", "--cache-sim=yes", cache, f"--cachegrind-out-file={out}")
    run_in_child(job, "valgrind", *counting)
    lines = dict(line.split(":", 1) for line in out.read_text().splitlines() if ": " in line)
    count = dict(zip(lines["events"].split(), map(int, lines["summary"].split()), strict=True))
    return np.array([units, seconds, count["Ir"], CACHE_LINE * (count["DLmr"] + count["DLmw"])])


def main(chosen: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        hertz, width, bandwidth = machine_limits(Path(folder))
        limits = f"{hertz / 1e9:.2f} GHz, up to {width:.1f} instructions a cycle"
        report("One core", f"{limits}, {bandwidth / 1e9:.0f} GB/s from memory")
        for name, workload in WORKLOADS.items():
            if chosen not in name:
                continue
            job, prepared, runs = Path(folder, "job"), workload.prepare(), []
            for size in workload.sizes:
                job.write_bytes(pickle.dumps(functools.partial(workload.run, *prepared, size)))
                runs.append(costs(job))
            extra = runs[1] - runs[0]
            _, seconds, instructions, traffic = extra / extra[0]
            report(
                f"{name}, each {workload.unit}",
                f"{seconds * 1e9:.3g} ns; "
                f"{instructions:.3g} instructions, {instructions / seconds / hertz:.1f} a cycle; "
                f"{max(traffic, 0):.1f} bytes, {max(traffic, 0) / seconds / 1e9:.1f} GB/s",
            )


def run_job(path: str) -> None:
    job = pickle.loads(Path(path).read_bytes())
    start = time.process_time()
    print(job(), time.process_time() - start)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        run_job(sys.argv[2])
    else:
        main(*sys.argv[1:2])
