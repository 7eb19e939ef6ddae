"""JAX runs in a child, as its threads would not survive the forks of other tests."""

import importlib.util
import os
import subprocess
import sys

import numpy as np
import pytest

import dudo
from dudo._storage.archive import Archive

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="needs the train extra")

CHILD = """
import sys, dudo, pytest
matches = [dudo.Match(2, 3, "perudo-boxed"), dudo.Match(2, rules=dudo.Rules(faces=3))]
new = {"width": 16, "kind": sys.argv[1]}
for device in ("cpu", "jax"):
    dudo.train(matches, **new, iterations=1, device=device, checkpoint=device, out="one")
dudo.train(matches, **new, iterations=3, device="jax", out="three")
with pytest.raises(dudo.InputError, match="JAX sees no GPU"):
    dudo.train(matches, device="gpu")
"""


@pytest.mark.parametrize("kind", ["ranges", "deals"])
def test_jax_finds_the_cores_gradient_and_trains(tmp_path, kind):
    environment = os.environ | {"JAX_PLATFORMS": "cpu"}
    subprocess.run([sys.executable, "-c", CHILD, kind], cwd=tmp_path, env=environment, check=True)
    size = ((tmp_path / "one").stat().st_size - len("dudo network\n") - 20) // 4

    def gradient(device):
        # After one update the momentum is the gradient. It follows the weights and their mean.
        state = Archive(tmp_path / device)["state"].tobytes()
        return np.frombuffer(state, "<f4", size, len("dudo training\n") + 16 + 8 * size)

    native, found = gradient("cpu"), gradient("jax")
    assert (np.abs(native) > 1e-3).mean() > 0.1
    assert not np.array_equal(found, native)
    np.testing.assert_allclose(found, native, rtol=1e-3, atol=1e-4)
    assert dudo.bot("master", network=tmp_path / "three").name == "master"
    assert (tmp_path / "three").read_bytes() != (tmp_path / "one").read_bytes()
