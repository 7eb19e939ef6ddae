import pytest

import dudo


def test_the_heat_map_holds_the_strategy():
    strategy = dudo.solve(dudo.Round(1, dudo.Rules(faces=4))).strategy
    axes = dudo.plot.heat_map(strategy, "1x2").axes[0]
    actions = [label.get_text() for label in axes.get_xticklabels()]
    for face, row in enumerate(axes.images[0].get_array(), 1):
        drawn = {action: p for action, p in zip(actions, row, strict=True) if p}
        assert drawn == strategy.probabilities((face,), "1x2")


def test_convergence_draws_what_progress_saw():
    seen = []
    dudo.solve(dudo.Round(2), target=1e-3, progress=seen.append)
    line = dudo.plot.convergence(seen).axes[1].lines[0]
    assert list(line.get_ydata()) == [progress.exploitability for progress in seen]
    with pytest.raises(dudo.InputError, match="at least one"):
        dudo.plot.convergence([])


def test_convergence_draws_each_seat_of_a_table():
    seen = []
    table = dudo.solve(dudo.Round((1, 1, 1)), iterations=50, progress=seen.append)
    lines = dudo.plot.convergence(seen).axes[0].lines
    assert tuple(line.get_ydata()[-1] for line in lines) == table.gains


def test_a_kind_of_image_that_needs_a_missing_program_is_refused(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(dudo.InputError, match=r"cannot draw p\.pgf"):
        dudo.plot.check_image_path("p.pgf")


@pytest.mark.parametrize("against", ["iterations", "work", "seconds"])
def test_convergence_draws_several_runs(against):
    runs, game = {"cfr+": [], "mccfr": []}, dudo.Round(1, dudo.Rules(faces=3))
    for method, seen in runs.items():
        dudo.solve(game, method=method, iterations=20, progress=seen.append)
    axes = dudo.plot.convergence(runs, against=against).axes[0]
    assert axes.get_xlabel() == against
    assert {line.get_label(): line.get_xydata().tolist() for line in axes.lines} == {
        method: [[getattr(at, against), at.exploitability] for at in seen]
        for method, seen in runs.items()
    }
    with pytest.raises(dudo.InputError, match="against must be"):
        dudo.plot.convergence(runs, against="luck")
    with pytest.raises(dudo.InputError, match="reported no work"):
        dudo.plot.convergence([dudo.Progress(1, 0, 1)], against="work")
