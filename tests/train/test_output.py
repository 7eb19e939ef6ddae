"""A training loses neither its own work nor the file that it is given."""

import shutil
from pathlib import Path

import pytest

import dudo

TINY = dudo.Match(1, rules=dudo.Rules(faces=2))
SHIPPED = dudo._core.data_file("master.network")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dudo._train.run._REPORT_SECONDS", 0)
    monkeypatch.setattr("dudo._train.comparison._MATCHES", 200)


def stop_at(iterations):
    def progress(report):
        if report.iterations == iterations:
            raise StopIteration

    return progress


def test_a_file_of_another_kind_is_refused_before_the_work():
    Path("notes").write_text("mine")
    with pytest.raises(dudo.FileError, match="notes: it holds other data, not a network"):
        dudo.train(TINY, out="notes", checkpoint="work", progress=pytest.fail)
    assert [path.name for path in Path().iterdir()] == ["notes"]
    dudo.train(TINY, width=16, iterations=1, out="notes", force=True)
    assert dudo.file_kind("notes") == "a network"


@pytest.mark.parametrize("match", [dudo.Match(3), TINY], ids=repr)
def test_a_finished_but_worse_network_goes_beside(match):
    shutil.copy(SHIPPED, "good")
    with pytest.warns(dudo.SaveWarning, match="good is kept, as its network wins.* in good-2"):
        training = dudo.train(match, width=16, iterations=1, out="good")
    with pytest.warns(dudo.SaveWarning, match="good is kept"):
        assert training.save("good").read_bytes() == Path("good-2").read_bytes()
    assert Path("good").read_bytes() == SHIPPED.read_bytes()
    assert training.save("good", force=True).read_bytes() == Path("good-2").read_bytes()


def test_a_network_that_is_no_worse_replaces_the_old_one():
    for seed, iterations in ((0, 1), (0, 1), (1, 5)):
        training = dudo.train(TINY, width=16, iterations=iterations, seed=seed, out="net")
        assert Path("net").read_bytes() == training._network


def test_a_paused_training_replaces_its_own_earlier_network():
    options = {"width": 16, "iterations": 4, "checkpoint": "work", "out": "net"}
    dudo.train(TINY, **options, progress=stop_at(1))
    dudo.train(TINY, **options | {"out": None}, progress=stop_at(2))  # As if it had been killed.
    latest = dudo.train(TINY, **options, progress=stop_at(3))
    assert Path("net").read_bytes() == latest._network


def test_a_training_from_its_own_output_resumes():
    dudo.train(TINY, width=16, iterations=1, out="net")
    unbroken = dudo.train(TINY, start="net", iterations=3)
    options = {"start": "net", "iterations": 3, "checkpoint": "work", "out": "net"}
    dudo.train(TINY, **options, progress=stop_at(1), force=True)
    dudo.train(TINY, **options, progress=stop_at(2))
    for _ in range(2):
        assert len(dudo.train(TINY, **options).history) == 3
        assert Path("net").read_bytes() == unbroken._network
    assert len(dudo.train(TINY, **options | {"iterations": 4}).history) == 4
    with pytest.raises(dudo.FileError, match="another training: it has start="):
        dudo.train(TINY, **options | {"start": "master"})


def test_a_failed_last_write_goes_to_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("gone").mkdir()
    files = {"out": "gone/net", "checkpoint": "gone/work"}
    with pytest.warns(dudo.SaveWarning) as caught:
        training = dudo.train(
            TINY, width=16, iterations=1, **files, progress=lambda _: shutil.rmtree("gone")
        )
    checkpoint, network = (warning.message for warning in caught)
    assert "could not write the checkpoint" in str(checkpoint)
    assert f"the result is in {network.saved_to} instead" in str(network)
    assert network.saved_to.read_bytes() == training._network
