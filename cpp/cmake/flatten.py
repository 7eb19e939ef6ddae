"""Derive the flat form of a shipped match: flatten.py PACKED FLAT.

docs/certificates.md has both forms.

The build runs this before the library exists, and perhaps for another machine, so it uses the
standard library alone. The tests check that its result loads as the very same solution.
"""

from __future__ import annotations

import json
import struct
import sys
import zlib
from array import array
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

TYPECODES = {"|u1": "B", "<u2": "H", "<u4": "I", "<i2": "h", "<f8": "d"}
SPELLED = {"True": "yes", "False": "no", "None": "none"}


def coded(numbers: Sequence[int]) -> str:
    """A list's bits, in the exponential Golomb code of about the best order."""
    counts = Counter(numbers)
    by_width: Counter[int] = Counter()
    for number, count in counts.items():
        by_width[number.bit_length()] += count
    order = min(
        range(32),
        key=lambda k: sum(n * (k + 1 + 2 * max(width - k, 0)) for width, n in by_width.items()),
    )
    digits = {number: f"{number + (1 << order):b}" for number in counts}
    codes = {number: bits.zfill(2 * len(bits) - 1 - order) for number, bits in digits.items()}
    return f"{len(numbers):032b}{order:05b}" + "".join(map(codes.__getitem__, numbers))


def probabilities(stored: array[int]) -> tuple[int, Sequence[int]]:
    if stored.typecode == "H":
        return 16, [(units + 1) & 0xFFFF for units in stored]
    if all(0 < p <= 1 and p * 2**24 % 1 == 0 for p in stored):
        return 24, [int(p * 2**24) & 0xFFFFFF for p in stored]
    return 64, array("I", stored.tobytes())


def tree_bits(arrays: dict[str, array[int]]) -> str:
    floor, uniform = arrays["options"]
    width, units = probabilities(arrays["probability"])
    rungs = [(rung + 1) & 0xFFFF for rung in arrays["rung"]]
    lists = (rungs, arrays["children"], arrays["entries"], arrays["hand_step"], units)
    head = f"{floor:016b}{uniform:01b}{8 * arrays['hand_step'].itemsize:08b}{width:08b}"
    return head + "".join(map(coded, lists))


def section(data: bytes) -> bytes:
    return struct.pack(">II", len(data), zlib.crc32(data)) + data


def flatten(packed: ZipFile) -> bytes:
    contents = json.loads(packed.read("header.json"))
    header = contents["header"]

    def arrays(prefix: str) -> dict[str, array[int]]:
        return {
            name[len(prefix) :]: array(TYPECODES[listed["type"]], packed.read(f"arrays/{name}"))
            for name, listed in contents["arrays"].items()
            if name.startswith(prefix)
        }

    lines = ["match {} {}".format(*header["dice"]), f"converged {header['converged']:d}"]
    lines += [f"rule {name} {SPELLED.get(str(v), v)}" for name, v in header["rules"].items()]
    sections = []
    for state in header["states"]:
        dice, effort = state["dice"], state["effort"]
        numbers = (state["lower"], state["upper"], effort["seconds"], effort["exploitability"])
        lines.append("state {} {} {:.17g} {:.17g} {:.17g} {:.17g}".format(*dice, *numbers))
        trees = ("{}-{}/{}/".format(*dice, player) for player in ("opener", "responder"))
        bits = "".join(tree_bits(arrays(tree)) for tree in trees)
        bits += "0" * (-len(bits) % 8)
        sections.append(section(int(bits, 2).to_bytes(len(bits) // 8, "big")))
    text = "".join(f"{line}\n" for line in lines)
    return b"dudo flat 1\n" + section(text.encode()) + b"".join(sections)


if __name__ == "__main__":
    with ZipFile(sys.argv[1]) as source:
        Path(sys.argv[2]).write_bytes(flatten(source))
