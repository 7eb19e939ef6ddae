import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("release-*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A copy of what scripts/save_release.py saved with one release."""
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture
def saved(release):
    return lambda name: json.loads((release / f"{name}.json").read_text())
