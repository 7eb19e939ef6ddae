import pickle
import shutil
from pathlib import Path

import pytest

import dudo

FIXTURES = Path(__file__).parents[1] / "fixtures"
TINY = dudo.Match(1, rules=dudo.Rules.preset("dudo", faces=3))
TABLE = dudo.Match(2, players=3, rules="perudo-boxed")


def trained(tmp_path, *match, **options):
    """The bytes of the network that a training makes."""
    dudo.train(
        *match, **{"width": 16, "threads": 1} | options, out=tmp_path / "out.network", force=True
    )
    return (tmp_path / "out.network").read_bytes()


@pytest.mark.parametrize(("kind", "enough"), [("ranges", 1500), ("deals", 800)])
def test_self_play_lowers_the_exact_exploitability(tmp_path, kind, enough):
    def exploitability(iterations):
        path = tmp_path / f"{iterations}.network"
        dudo.train(TINY, kind=kind, width=16, iterations=iterations, out=path)
        bot = dudo.bot("master", network=path)
        return dudo.exploitability(dudo.Strategy.from_bot(dudo.Round(1, TINY.rules), bot))

    assert exploitability(1) > {"ranges": 0.2, "deals": 0.5}[kind]
    assert exploitability(enough) < 0.02


@pytest.mark.parametrize("kind", [None, "ranges"])
def test_an_exploiter_finds_a_large_gain_against_belief(tmp_path, kind):
    match, path = dudo.Match(1, rules="perudo"), tmp_path / "exploiter.network"
    dudo.train(match, against="belief", kind=kind, width=16, iterations=250, out=path)
    players = [dudo.bot("master", network=path), "belief"]
    result = dudo.simulate(players, rules="perudo", dice=1, matches=20_000, seed=1)
    found = result.players[0].win_rate
    best = dudo.exploitability(dudo.Strategy.from_bot(dudo.Round(1, "perudo"), "belief")) / 2 + 0.5
    assert best - 0.04 < found.value
    assert found.lower < best
    # Reports come by the clock, so the last may span a whole training.
    more = dudo.train(match, against="belief", start=path, iterations=20, out=path)
    assert more.history[-1].gain > 0


def test_a_disguise_makes_an_exploiter_play_as_the_naive_do(tmp_path):
    def openings_on_a_face_it_lacks(disguise):
        path, match = tmp_path / f"{disguise}", dudo.Match(2, 3, "perudo")
        dudo.train(
            match, against="master", start="master", disguise=disguise, iterations=60, out=path
        )
        bot = dudo.bot("master", network=path)
        views = [
            dudo.View(hand, (2, 2, 2), "", "perudo") for hand in ("22", "23", "35", "46", "55")
        ]
        mixes = ((view, bot.probabilities(view)) for view in views)
        return sum(
            p for view, mix in mixes for claim, p in mix.items() if not view.count(claim.face)
        )

    assert openings_on_a_face_it_lacks(0.5) < 0.85 * openings_on_a_face_it_lacks(0)


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({}, 3),
        ({"against": "master"}, 3),
        ({"against": "basic"}, 2),
        ({"match": dudo.Match(8)}, 2),
        ({"match": dudo.Match(8), "kind": "ranges"}, 3),
    ],
)
def test_the_kind_is_ranges_wherever_that_is_quick(tmp_path, options, kind):
    data = trained(tmp_path, **{"match": TABLE} | options, iterations=1)
    assert data[len("dudo network\n") + 4] == kind


@pytest.mark.parametrize("kind", ["ranges", "deals"])
def test_a_seed_gives_one_network_on_any_threads_and_instruction_set(
    tmp_path, instruction_set, kind
):
    options = {"iterations": 2, "seed": 5, "kind": kind}
    here = trained(tmp_path, TABLE, **options, threads=3)
    dudo._core.use_instruction_set("baseline")
    assert trained(tmp_path, TABLE, **options) == here
    assert trained(tmp_path, TABLE, iterations=2, seed=6, kind=kind) != here


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"match": [TINY, TABLE], "against": "basic"},
        {"match": TABLE, "against": "master", "disguise": 0.1},
        {"match": TABLE, "against": "master", "kind": "deals"},  # Its opponent reads the past.
    ],
)
@pytest.mark.parametrize("stop", [StopIteration, KeyboardInterrupt])
def test_a_resumed_training_ends_as_an_unbroken_one(tmp_path, monkeypatch, plan, stop):
    def interrupt(report):
        if report.iterations == 2:
            raise stop

    monkeypatch.setattr("dudo._train.run._REPORT_SECONDS", 0)
    options = {**plan, "width": 16, "iterations": 4, "checkpoint": tmp_path / "work"}
    try:
        first = dudo.train(**options, out=tmp_path / "half", progress=interrupt)
        assert first.stopped_by == "interrupt"
    except KeyboardInterrupt:
        assert stop is KeyboardInterrupt
    assert dudo.bot("master", network=tmp_path / "half").name == "master"
    second = dudo.train(**options, out=tmp_path / "whole")
    assert second.stopped_by == "iterations"
    assert [report.iterations for report in second.history] == [1, 2, 3, 4]
    assert (tmp_path / "whole").read_bytes() == trained(tmp_path, **plan, iterations=4)
    assert pickle.loads(pickle.dumps(second)) == second


def test_a_time_limit_alone_is_the_whole_schedule_across_calls(tmp_path):
    options = {"width": 16, "time_limit": 0.3, "checkpoint": tmp_path / "work"}
    first = dudo.train(TINY, **options)
    assert (first.stopped_by, first.history[-1].fraction_done) == ("time", 1)
    assert dudo.train(TINY, **options) == first


def test_a_time_limit_beside_iterations_only_pauses():
    training = dudo.train(TINY, width=16, iterations=10**9, time_limit=0.1)
    assert training.stopped_by == "time"
    assert training.history[-1].fraction_done < 1e-3


def test_training_can_start_from_the_shipped_network(tmp_path):
    dudo.train(TABLE, start="master", iterations=1, out=tmp_path / "next")
    view = dudo.View("13356", (5, 5, 5), "4x3", "perudo")
    before = dudo.bot("master").probabilities(view)
    after = dudo.bot("master", network=tmp_path / "next").probabilities(view)
    assert after != before
    assert all(after.get(action, 0) == pytest.approx(p, abs=0.05) for action, p in before.items())


@pytest.mark.parametrize("name", ["training-v1.dudo", "training-ranges-v1.dudo"])
def test_a_checkpoint_of_the_first_format_resumes(tmp_path, name):
    path = shutil.copy(FIXTURES / name, tmp_path)
    training = dudo.train(TINY, width=16, iterations=3, checkpoint=path)
    assert [report.iterations for report in training.history] == [2, 3]


def test_a_checkpoint_of_another_training_or_a_damaged_one_is_left_alone(tmp_path):
    path = tmp_path / "work"
    dudo.train(TINY, width=16, iterations=1, checkpoint=path)
    saved = path.read_bytes()
    with pytest.raises(dudo.FileError, match=r"work is a checkpoint of another training.*seed=0"):
        dudo.train(TINY, width=16, iterations=1, checkpoint=path, seed=1)
    assert path.read_bytes() == saved
    path.write_bytes(saved[:5000] + bytes([saved[5000] ^ 1]) + saved[5001:])
    with pytest.raises(dudo.FileError, match="work is damaged"):
        dudo.train(TINY, width=16, iterations=1, checkpoint=path)


@pytest.mark.parametrize("kind", ["ranges", "deals"])
def test_an_opponent_that_fails_is_named(kind):
    class Hasty:
        def probabilities(self, view):
            return {"dudo": 1.0}

    with pytest.raises(dudo.BotError, match=r"Hasty failed in training.*must open with a claim"):
        dudo.train(TINY, against=Hasty(), kind=kind, width=16, iterations=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": 20}, "multiple of 16"),
        ({"iterations": 0}, "iterations must be at least 1"),
        ({"time_limit": -1}, "time_limit must be above 0"),
        ({"match": []}, "at least one match"),
        ({"match": None, "against": "basic"}, "needs a match"),
        ({"start": "master", "width": 16}, "keeps its own"),
        ({"kind": "hands"}, "kind must be"),
        ({"start": FIXTURES / "network-v1.network", "kind": "ranges"}, "was trained on deals"),
        ({"disguise": 2}, "disguise must be from 0 to 1"),
        ({"disguise": 0.1, "against": "basic"}, "against a master that reads the table"),
        ({"out": "."}, "it is a folder"),
        ({"out": "same", "checkpoint": "./same"}, "cannot both be"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(dudo.InputError, match=message):
        dudo.train(**{"match": TINY} | options)
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_refused_before_any_work(tmp_path):
    with pytest.raises(OSError, match="nowhere"):
        dudo.train(TINY, out=tmp_path / "nowhere" / "out")


def test_the_plot_has_a_gain_only_against_an_opponent():
    for against, curves in ((None, 2), ("basic", 3)):
        history = dudo.train(TINY, against=against, width=16, iterations=2).history
        assert len(dudo.plot.learning_curves(history).axes) == curves
    with pytest.raises(dudo.InputError, match="history of a training"):
        dudo.plot.learning_curves([])
