"""The check of the C++ folders' order, which CI's lint stage runs."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[1] / ".ci" / "check_folders.py"


@pytest.mark.parametrize(
    ("name", "line", "fault"),
    [
        ("src/play/bots/new.cpp", '#include "dudo/game/bot.hpp"', ""),
        ("src/game/new.cpp", '#include "play/bots/paper.hpp"', "game/ may not include play/"),
        ("src/game/new.cpp", '#include "../cfr/run.hpp"', "game/ may not include cfr/"),
        ("include/dudo/cfr/new.hpp", "#include <dudo/match/files.hpp>", "may not include match/"),
        ("src/play/bots/new.cpp", '#include "dudo/dudo.hpp"', "may not include dudo.hpp"),
        ("src/misc/new.cpp", "", "misc/ has no place"),
    ],
)
def test_a_folder_may_use_only_those_before_it(tmp_path, name, line, fault):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(f"#include <vector>\n{line}\n")
    run = subprocess.run(
        [sys.executable, CHECK, tmp_path], capture_output=True, text=True, check=False
    )
    assert run.returncode == (1 if fault else 0)
    assert fault in run.stderr
