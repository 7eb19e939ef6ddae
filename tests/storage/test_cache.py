"""The user's cache, and which solution serves which rules."""

import contextlib
import dataclasses
import re

import pytest

import dudo
from dudo._cli import main
from dudo._storage import cache as stored

RULES = dudo.Rules.preset("liars-dice", faces=3)
FLAGS = ["--rules", "liars-dice", "--faces", "3"]


def solve(dice, target, rules=RULES, **options):
    return dudo.solve(dudo.Match(dice, rules=rules), target=target, **options)


def test_the_remedy_works_and_every_user_finds_its_result(cache, capsys):
    with pytest.raises(dudo.NoSolutionError) as refusal:
        dudo.presolved(RULES)
    remedy = re.search("`dudo (.*)`", str(refusal.value))[1]
    assert main([*remedy.split(), "--dice", "2", "--target", "0.05"]) == 0
    assert "from a solution for dice 2 and 2" in capsys.readouterr().out
    assert [path.name for path in cache.iterdir()] == ["liars-dice-with-faces-3.dudo"]

    found = dudo.presolved(RULES)
    assert found.verify().exploitability <= 0.05
    assert dudo.presolved(RULES) is found
    view = dudo.Table(dudo.Match(2, rules=RULES), seed=1).view()
    played = dudo.bot("equilibrium").probabilities(view)
    assert played == found.round(2).strategy.probabilities(view.hand)
    assert dudo.advise([1, 2], (2, 2), rules=RULES).source == "equilibrium"
    assert main(["verify", *FLAGS]) == 0


@pytest.mark.usefixtures("cache")
def test_a_better_solution_replaces_a_worse_one_and_never_the_reverse():
    loose, tight = solve(2, 0.5, iterations=40), solve((1, 1), 1e-5)
    assert loose.states[1, 1].exploitability > 10 * tight.exploitability
    for order in ((loose, tight), (tight, loose)):
        stored.cache_file(RULES).unlink(missing_ok=True)
        for solution in order:
            stored.store(solution._native)
        kept = dudo.presolved(RULES)
        assert kept.states[1, 1] == tight.states[1, 1]
        assert kept.exploitability <= loose.exploitability
        assert kept.verify().states == kept.states

    better = solve(2, 1e-3, cache=True)
    solve(2, 0.5, iterations=1, cache=True)
    assert dudo.presolved(RULES).exploitability <= better.exploitability <= 1e-3


@pytest.mark.usefixtures("cache")
def test_matches_that_cannot_be_merged_are_refused_before_the_solve():
    solve((3, 1), 0.5, cache=True)
    with pytest.raises(dudo.InputError, match="solve from 3 dice each"):
        solve(2, 0.5, cache=True, progress=pytest.fail)


def test_an_interrupt_caches_no_state_that_was_never_tried(cache):
    def stop(_):
        raise StopIteration

    assert solve(3, 1e-3, cache=True, progress=stop).stopped_by == "interrupt"
    assert not list(cache.iterdir())


def test_a_damaged_cache_is_refused_by_name(cache, capsys):
    solve(1, 0.1, cache=True)
    (path,) = cache.iterdir()
    data = path.read_bytes()
    other = dudo.solve(dudo.Match(1, rules=dudo.Rules(faces=3)), target=0.1)
    for damage in (
        lambda: path.write_bytes(data[:-2] + bytes([data[-2] ^ 1]) + data[-1:]),
        lambda: path.write_bytes(b""),
        lambda: other.save(path),
    ):
        path.unlink()
        damage()
        for use in (
            lambda: dudo.presolved(RULES),
            lambda: dudo.advise([1], (1, 1), rules=RULES),
            lambda: dudo.simulate(["equilibrium", "random"], rules=RULES, matches=1),
            lambda: solve(1, 0.1, cache=True),
        ):
            with pytest.raises(dudo.FileError, match=re.escape(f"{path} cannot be used")):
                use()
    assert main(["values", *FLAGS]) == 2
    assert str(path) in capsys.readouterr().err


def test_the_solved_rules_are_listed_past_any_odd_entry(cache):
    shipped = dudo.presolved_rules()
    assert [rules.name for rules in shipped] == [
        "dudo",
        "perudo",
        "perudo-boxed",
        "bluff",
        "liars-dice",
    ]
    solve(1, 0.1, dudo.Rules(), cache=True)
    solve(1, 0.1, cache=True).save(cache / "a-copy.dudo")
    solve(1, 0.1, dudo.Rules(faces=2)).save(cache / "never-looked-up.dudo")
    (cache / "damaged.dudo").write_bytes(b"dudo flat 1")
    (cache / "folder.dudo").mkdir()
    with pytest.warns(UserWarning, match=r"(damaged|folder)\.dudo cannot be used") as warned:
        assert dudo.presolved_rules() == (*shipped, RULES)
    assert len(warned) == 2


def variations(rules):
    """The rules with each other value of each option."""
    for option in dudo.Rules.options():
        values = {
            "number": range(1, 5),
            "face": [None, *range(1, rules.faces + 1)],
            "word": option.words,
            "switch": [False, True],
        }
        for value in values[option.kind]:
            with contextlib.suppress(dudo.InputError):
                if (varied := dataclasses.replace(rules, **{option.name: value})) != rules:
                    yield option.name, value, varied


BASE = dudo.Rules(faces=3, penalty="one")
WITH_CALZA = dataclasses.replace(BASE, calza=True, calza_players=2, calza_prize="claimant")
# Changes that leave two players the same game, but for the names of the faces.
ALWAYS_SAME = {("wild", 2), ("wild", 3), ("next_opener", "after-loser"), ("palifico", True)}
ALWAYS_SAME |= {("calza_anyone", True), ("calza_prize", "others"), ("palifico_change", "veterans")}
WITHOUT_CALZA = {("calza", True), ("calza_players", 2), ("calza_prize", "claimant")}


@pytest.mark.parametrize("rules", [BASE, WITH_CALZA, dudo.Rules()], ids=str)
@pytest.mark.usefixtures("cache")
def test_no_solution_is_used_for_rules_that_it_was_not_proved_for(rules):
    solution = dudo.presolved() if rules == dudo.Rules() else solve(1, 0.1, rules, cache=True)
    same = ALWAYS_SAME | (set() if rules.calza else WITHOUT_CALZA)
    same |= {("wild", face) for face in range(2, 7)}
    tried = set()
    for name, value, varied in variations(rules):
        tried.add(name)
        bot = dudo.bot("equilibrium", solution=solution)
        uses = [
            lambda varied=varied: dudo.presolved(varied),
            lambda varied=varied: solution.for_rules(varied),
            lambda varied=varied: dudo.advise([1], (1, 1), rules=varied, solution=solution),
            lambda varied=varied, bot=bot: dudo.simulate(
                [bot] * 2, matches=1, rules=varied, dice=1
            ),
        ]
        if (name, value) in same:
            shared, *_ = (use() for use in uses)
            proved = shared.round(1).verify()
            assert shared.match.rules == varied
            assert proved.lower == pytest.approx(solution.states[1, 1].lower, abs=1e-9)
            assert proved.upper == pytest.approx(solution.states[1, 1].upper, abs=1e-9)
            continue
        for use in (*uses, lambda varied=varied: solve(1, 0.1, varied, start=solution)):
            with pytest.raises(dudo.InputError, match=r"solution|wins a die back"):
                use()
    assert tried == {option.name for option in dudo.Rules.options()}
