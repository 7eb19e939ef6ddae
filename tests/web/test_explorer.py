import pytest

import dudo


def test_it_shows_the_hands_that_the_equilibrium_brings_here(client):
    solution = dudo.presolved("perudo")
    strategy = solution.round((2, 1)).strategy
    history = []
    for _ in range(3):
        place = {"rules": "perudo", "dice": [2, 1], "history": " ".join(history)}
        node = client.get("/api/explorer", params=place).json()
        assert node["rows"]
        assert sum(node["overall"]) == pytest.approx(1)
        for row in node["rows"]:
            mix = {a: share for a, share in zip(node["actions"], row["mix"], strict=True) if share}
            assert mix == strategy.probabilities(row["hand"], history)
            assert strategy.reach(row["hand"], history) > 0
        history.append(max(zip(node["overall"], node["actions"], strict=True), key=claims_first)[1])
    assert len(node["rows"]) < node["hands"]
    assert {tuple(state["dice"]): state["lower"] for state in node["states"]} == {
        dice: state.lower for dice, state in solution.states.items()
    }


def test_values_and_ranges_are_those_of_the_advice_against_a_perfect_player(client):
    node = client.get("/api/explorer?rules=perudo&dice=5&dice=5&history=3x6").json()
    row = next(row for row in node["rows"] if row["hand"] == [1, 3, 3, 5, 6])
    advice = dudo.advise("13356", (5, 5), "3x6", "perudo", opponents="perfect")
    assert advice.source == "equilibrium"
    chances = dict(zip(node["actions"], row["chances"], strict=True))
    assert all(
        chances[move] == pytest.approx(advice.expert_values[move]) for move in advice.actions
    )
    for held, reading in zip(node["ranges"], advice.readings, strict=True):
        assert held["hands"][0]["chance"] == pytest.approx(max(reading["likeliest"].values()), 0.01)
        assert sum(held["expected"]) == pytest.approx(5)


def explore(client, rules, dice, history, hand=""):
    place = {"rules": rules, "dice": dice, "history": history, "hands": [hand, hand]}
    return client.get("/api/explorer", params=place).json()


def chances_by_hand(held):
    return {tuple(each["hand"]): each["chance"] for each in held["hands"]}


def test_a_search_goes_on_where_the_solution_stops(client):
    node = explore(client, "perudo", [2, 2], "1x2 4x6")
    assert (node["source"], len(node["rows"]), len(node["ranges"])) == ("search", 21, 2)
    assert node["error"] < 0.01
    mixes = {tuple(row["hand"]): row["mix"][node["actions"].index("dudo")] for row in node["rows"]}
    assert mixes[2, 3] == pytest.approx(1, abs=0.02)


def test_a_claim_that_only_a_four_makes_leads_to_a_four(client):
    node = explore(client, "dudo", [1, 1], "1x2 1x4")
    assert chances_by_hand(node["ranges"][1]) == {(4,): 1}


@pytest.mark.parametrize(
    ("rules", "dice", "history"),
    [("dudo", [1, 1], "1x2"), ("perudo", [2, 2], "1x2 2x2"), ("perudo", [2, 3], "1x6")],
)
def test_each_range_follows_the_table_just_shown(client, rules, dice, history):
    before, mover = explore(client, rules, dice, history), len(history.split()) % 2
    held = chances_by_hand(before["ranges"][mover])
    for column, claim in enumerate(before["actions"][:-1]):
        after = explore(client, rules, dice, f"{history} {claim}")
        shares = {tuple(row["hand"]): row["mix"][column] for row in before["rows"]}
        overall = before["overall"][column]
        expected = {hand: held[hand] * share / overall for hand, share in shares.items() if share}
        assert chances_by_hand(after["ranges"][mover]) == pytest.approx(expected)
        assert after["ranges"][1 - mover] == before["ranges"][1 - mover]


def test_a_row_that_is_not_the_advice_says_so(client):
    seen = set()
    for history, hand in [("1x2", "36"), ("", "36"), *(("1x2 2x2", h) for h in ("23", "45", "16"))]:
        node = explore(client, "perudo", [2, 2], history, hand)
        (row,) = (row for row in node["rows"] if row["hand"] == node["lookup"]["hand"])
        advised = node["lookup"]["advice"]["actions"]
        shared = sum(map(min, row["mix"], (advised.get(move, 0) for move in node["actions"])))
        assert node["lookup"]["unlike_row"] == (shared < 0.95)
        seen.add(shared < 0.95)
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        ("liars-dice", "1x1 4x5 5x3"),
        ("liars-dice", "4x5 5x3"),
        ("liars-dice", "9x1"),
        ("perudo", "3x3 3x5 2x1"),
    ],
)
def test_no_row_shows_a_blunder(client, rules, history):
    node = explore(client, rules, [5, 5], history)
    for row in node["rows"]:
        assert sum(row["mix"]) == pytest.approx(1)
        played = [c for c, share in zip(row["chances"], row["mix"], strict=True) if share > 1e-3]
        assert min(played) > max(row["chances"]) - 0.04
        truth = dudo.View(row["hand"], (5, 5), history, rules).claim_probability()
        if truth in (0, 1):
            assert row["mix"][node["actions"].index("dudo")] == pytest.approx(1 - truth, abs=1e-3)


@pytest.mark.parametrize(("hand", "fault"), [("12", "has 1 die"), ("7", "not 7"), ("x", "'x'")])
def test_a_mistyped_hand_leaves_the_position_as_it_is(client, hand, fault):
    node = explore(client, "dudo", [1, 1], "", hand)
    assert fault in node.pop("hand_fault")
    assert node == explore(client, "dudo", [1, 1], "")


def claims_first(column):
    share, action = column
    return action != "dudo", share


@pytest.mark.parametrize(
    "query",
    ["rules=house+rules", "dice=6&dice=1", "dice=1", "dice=x", "dice=1&dice=1&history=3x3"],
)
def test_an_unsolved_or_impossible_place_is_refused(client, query):
    response = client.get(f"/api/explorer?{query}")
    assert response.status_code == 400
    assert response.json()["error"]
