import concurrent.futures
import dataclasses
import functools
import json
import math
import pickle
import pickletools
import re
import shutil

import pytest

import dudo
from dudo._cli import main
from dudo._profiles import shown
from models import people

NAMES = ["Counter", "Sheep", "Trickster", "Bully"]

TYPED = """\
rules: perudo
players: Ann, Bob
round 1
Ann: rolls 1 2 2 3 5
Bob: rolls 3 4 4 5 5
Ann: 2x2
Bob: 4x6
Ann: dudo
round 2
Ann: rolls 2 2 3 3 5
Bob: rolls ? ? ? ?
Bob: 1x4
Ann: 2x4
Bob: dudo
Ann loses a die
"""


@functools.cache
def matches(first, count, bots=people.PEOPLE[:4]):
    return [people.play(bots, seed=seed, names=NAMES) for seed in range(first, first + count)]


@pytest.fixture(scope="module")
def profiles():
    return dudo.profile(matches(0, 10))


def own_likeliest(profiles, records):
    """For each seat, whose profile makes its moves likeliest."""
    scores = {name: dict.fromkeys(profiles, 0.0) for name in NAMES}
    for record in records:
        for move in record.moves():
            for name, profile in profiles.items():
                chance = profile.probabilities(move.view).get(move.action, 0)
                scores[record.names[move.seat]][name] += math.log(chance + 1e-3)
    return [max(row, key=row.get) for row in scores.values()]


def test_new_matches_are_likeliest_under_a_players_own_profile(profiles):
    assert own_likeliest(profiles, matches(100, 3)) == NAMES


def test_the_same_holds_for_the_built_in_bots():
    bots = ("basic", "bluffing", "belief", "master")
    assert own_likeliest(dudo.profile(matches(0, 10, bots)), matches(100, 5, bots)) == NAMES


def from_memory(record):
    """With only the count that each call showed."""
    rounds = [
        dataclasses.replace(
            played,
            hands=tuple((0,) * len(hand) for hand in played.hands),
            count=result.count,
            dice_change=result.dice_change,
        )
        for played, result in zip(record.rounds, record.results, strict=True)
    ]
    return dataclasses.replace(record, seed=None, rounds=tuple(rounds))


def test_hands_that_nobody_remembers_are_summed_out():
    remembered = dudo.profile(map(from_memory, matches(0, 5)))
    assert own_likeliest(remembered, matches(100, 3)) == NAMES
    bully = remembered["Bully"]
    assert set(bully.habits) == {"follows", "jumps", "challenges", "challenges_won", "caught"}
    seen = dudo.profile(matches(0, 5))["Bully"]
    assert bully.counts.items() <= seen.counts.items()
    guessed = {habit: seen.expert_habits[habit] for habit in ("follows", "jumps", "challenges")}
    assert bully.expert_habits == pytest.approx(guessed, abs=0.15)
    assert "stayed on the same face" in " ".join(remembered["Sheep"].tips)


def test_habits_are_counted_as_a_person_would():
    ann, bob = dudo.profile(dudo.Record.parse(TYPED)).values()
    assert (ann.name, ann.matches, ann.rounds, ann.moves) == ("Ann", 1, 2, 3)
    assert ann.counts == {
        "opens_best_face": (1, 1),
        "opens_missing_face": (0, 1),
        "bluffs": (1, 1),
        "follows": (1, 1),
        "jumps": (0, 1),
        "challenges": (1, 2),
        "challenges_unlikely": (1, 1),
        "challenges_likely": (0, 1),
        "challenges_won": (1, 1),
        "caught": (1, 1),
    }
    assert bob.counts == {
        "bluffs": (1, 1),
        "follows": (0, 1),
        "jumps": (1, 1),
        "challenges": (1, 2),
        "challenges_doubtful": (0, 1),
        "challenges_won": (1, 1),
        "caught": (1, 1),
    }
    assert ann.habits["bluffs"] == pytest.approx((1, 0.2065, 1), abs=1e-4)
    assert ann.tips == ("It is too early to tell: record more of Ann's rounds, with the dice.",)


def test_tips_name_the_habits_that_the_bots_were_given(profiles):
    tips = {name: " ".join(profile.tips) for name, profile in profiles.items()}
    assert "Trickster's opening" in tips["Trickster"]
    assert "Believe" not in tips["Trickster"]
    assert "Believe Counter's" in tips["Counter"]
    assert "stayed on the same face" in tips["Sheep"]
    assert "Bully has challenged" in tips["Bully"]
    assert all(1 <= len(profile.tips) <= 2 for profile in profiles.values())


def test_an_expert_has_no_habit_to_play_on():
    for profile in dudo.profile(matches(0, 10, ("master:adapt=0",) * 4)).values():
        assert profile.tips[0].startswith("No habit stands out")
        assert all(
            profile.habits[habit].value == pytest.approx(share, abs=0.2)
            for habit, share in profile.expert_habits.items()
        )


def test_the_table_is_told_what_a_match_has_shown():
    views = [move.view for move in matches(0, 10)[0].moves()]
    assert [shown(views[0], seat) for seat in range(4)] == [None] * 4
    assert re.fullmatch(r"has [a-z ]+ \d+ of \d+ [a-z ]+", shown(views[-1], 3))


def test_a_profile_takes_any_agents_seat(profiles):
    sheep, game = profiles["Sheep"], dudo.Round(1, "perudo")
    bots = [sheep, "master"]
    alone = dudo.simulate(bots, matches=60, seed=1, threads=1)
    assert [player.name for player in alone.players] == ["Sheep", "master"]
    assert alone.players[0].wins < 25
    with concurrent.futures.ProcessPoolExecutor(1) as executor:
        assert dudo.simulate(bots, matches=60, seed=1, executor=executor) == alone
    env = dudo.VectorEnv(dudo.Match(), num_envs=2, seed=1, opponents=[sheep])
    assert repr(pickle.loads(pickle.dumps(env))) == repr(env)
    exact = dudo.exploitability(dudo.Strategy.from_bot(game, sheep))
    assert dudo.audit(game, sheep).lower == pytest.approx(exact, abs=0.01)
    assert dudo.train(dudo.Match(1), against=sheep, iterations=1, threads=1).history


@pytest.mark.parametrize("rules", ["bluff", "perudo-boxed", dudo.Rules(faces=12)], ids=str)
def test_any_table_can_be_profiled_and_played(rules):
    learned = dudo.profile(people.play(["belief", "random", "master"], rules, dice=8))
    result = dudo.simulate(list(learned.values()), rules=rules, dice=8, matches=2, seed=1)
    assert sum(player.wins for player in result.players) == 2


def test_a_pickle_has_only_public_paths(profiles):
    view = dudo.View("12345", (5, 5), "2x3", "perudo")
    before = profiles["Bully"].probabilities(view)
    pickled = pickle.dumps(profiles["Bully"])
    assert not any("dudo._" in str(argument) for _, argument, _ in pickletools.genops(pickled))
    again = pickle.loads(pickled)
    assert (again, again.probabilities(view)) == (profiles["Bully"], before)
    assert before.get(again.act(view, seed=1))


@pytest.fixture
def season(tmp_path):
    (tmp_path / "May").mkdir()
    (tmp_path / "May" / "first.txt").write_text(TYPED)
    (tmp_path / "second.txt").write_text(TYPED.replace("Ann", "ANN").replace("4x6", "5x6"))
    (tmp_path / ".DS_Store").write_bytes(bytes(100))
    return tmp_path


def test_a_folder_is_read_whole_and_each_match_once(season):
    learned = dudo.profile([season, season / "second.txt"])
    assert {name: each.matches for name, each in learned.items()} == {"Ann": 2, "Bob": 2}
    assert list(dudo.profile(str(season), players="bob")) == ["Bob"]
    shutil.copy(season / "second.txt", season / "third.txt")
    with pytest.warns(dudo.RecordWarning, match="third.txt is passed over: it is the same match"):
        assert dudo.profile(season) == learned


@pytest.mark.parametrize("content", [b"", b"Bring the dice on Friday.", bytes(range(256))])
def test_a_file_that_cannot_be_read_is_named_and_passed_over(season, content):
    learned = dudo.profile(season)
    (season / "notes.txt").write_bytes(content)
    with pytest.warns(dudo.RecordWarning) as warned:
        assert dudo.profile([season, season / "lost.txt"]) == learned
    passed_over = [str(each.message) for each in warned if "passed over" in str(each.message)]
    assert [text.split()[0] for text in passed_over] == [
        str(season / name) for name in ("notes.txt", "lost.txt")
    ]


def test_nothing_to_learn_from_is_an_error(tmp_path):
    with pytest.raises(dudo.FileError, match="no file was found in this folder"):
        dudo.profile(tmp_path)
    with pytest.raises(dudo.InputError, match="no record has a finished round"):
        dudo.profile(dudo.Record.parse(TYPED[: TYPED.index("Bob: 4x6")]))
    with pytest.raises(dudo.InputError, match="'Cy' is not one of the players, Ann, Bob"):
        dudo.profile(dudo.Record.parse(TYPED), players=["Cy"])
    with pytest.raises(TypeError, match="records must be"):
        dudo.profile(3)


def test_the_command_prints_what_the_library_says(season, capsys):
    learned = dudo.profile(season)
    (season / "notes.txt").write_text("Bring the dice on Friday.")
    assert main(["profile", str(season), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {name: each.to_dict() for name, each in learned.items()}
    assert "notes.txt is passed over" in printed.err
    assert main(["profile", str(season), "--player", "Ann"]) == 0
    text = capsys.readouterr().out
    assert "Ann: 6 moves in 2 matches" in text
    assert re.search(r"Is right when challenging +2 of 2 +100% +34-100% +-", text)
    assert "Bob" not in text
