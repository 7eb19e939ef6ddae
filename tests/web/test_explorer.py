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


def test_values_and_ranges_are_those_of_the_advice(client):
    node = client.get("/api/explorer?rules=perudo&dice=5&dice=5&history=3x6").json()
    row = next(row for row in node["rows"] if row["hand"] == [1, 3, 3, 5, 6])
    advice = dudo.advise("13356", (5, 5), "3x6", "perudo")
    assert advice.source == "equilibrium"
    chances = dict(zip(node["actions"], row["chances"], strict=True))
    assert all(chances[move] == pytest.approx(advice.values[move]) for move in advice.actions)
    for held, reading in zip(node["ranges"], advice.readings, strict=True):
        assert held["hands"][0]["chance"] == pytest.approx(max(reading["likeliest"].values()))
        assert sum(held["expected"]) == pytest.approx(5)


def test_a_search_goes_on_where_the_solution_stops(client):
    place = {"rules": "perudo", "dice": [2, 2], "history": "1x2 1x3 1x4 1x5 4x6"}
    assert not client.get("/api/explorer", params=place).json()["rows"]
    node = client.get("/api/explorer", params=place | {"search": True}).json()
    assert (node["source"], len(node["rows"]), len(node["ranges"])) == ("search", 21, 2)
    assert node["error"] < 0.01
    mixes = {tuple(row["hand"]): row["mix"][node["actions"].index("dudo")] for row in node["rows"]}
    assert mixes[2, 3] == pytest.approx(1, abs=0.02)


def claims_first(column):
    share, action = column
    return action != "dudo", share


@pytest.mark.parametrize(
    "query",
    [
        *("rules=house+rules", "dice=6&dice=1", "dice=1", "dice=x", "dice=1&dice=1&history=3x3"),
        *("dice=1&dice=1&hands=12", "dice=1&dice=1&hands=7"),
    ],
)
def test_an_unsolved_or_impossible_place_is_refused(client, query):
    response = client.get(f"/api/explorer?{query}")
    assert response.status_code == 400
    assert response.json()["error"]
