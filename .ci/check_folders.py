"""Fail if a folder of the C++ library includes one that comes after it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ORDER = """
    support io kernels game ranges strategy evaluate cfr multiway lp match
    equity network opponents play self_play env audit coach train
""".split()  # noqa: SIM905
INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"(?:\.\./)*(?:dudo/)?|<dudo/)([^">]+)', re.MULTILINE)


def faults(root: Path) -> Iterator[str]:
    for tree in (root / "src", root / "include" / "dudo"):
        for path in sorted(tree.glob("*/**/*.[ch]pp")):
            folder = path.relative_to(tree).parts[0]
            if folder not in ORDER:
                yield f"{path}: {folder}/ has no place in the order of {Path(__file__).name}"
                continue
            allowed = ORDER[: ORDER.index(folder) + 1]
            for header in INCLUDE.findall(path.read_text(encoding="utf-8")):
                if header.split("/")[0] not in allowed:
                    yield f"{path}: {folder}/ may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
