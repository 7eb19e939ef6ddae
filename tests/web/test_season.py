import dudo
from web.friends import shared_table
from web.saved import blundered, played


def lost_by_the_opener(*names, **more):
    return played(shared_table(*names, dice=1, hands=["2", "3"], **more), "2x6", "dudo")


def test_results_are_by_person_and_by_date(open_client, tmp_path):
    tables = [
        lost_by_the_opener("Ann", "Bob", notes={"started": "2030-06-01T12:00:00+00:00"}),
        lost_by_the_opener("ann", "Cy"),
        lost_by_the_opener("Bob", "Cy", notes={"stand-in moves 1": "1"}),
        shared_table("Ann", "Di"),
        blundered(),
    ]
    for number, table in enumerate(tables):
        table.record.save(tmp_path / f"{number}.txt")
    client = open_client()

    def results(**query):
        people = client.get("/api/season", params=query).json()["people"]
        return [(line["name"].title(), line["played"], line["won"]) for line in people]

    assert results() == [("Cy", 1, 1), ("Bob", 2, 1), ("Ann", 2, 0)]
    assert sorted(results(since="2031-01-01")) == [("Ann", 1, 0), ("Bob", 1, 0), ("Cy", 1, 1)]
    assert ("You", 1, 0) in results(alone=True)


def test_profiles_are_of_peoples_own_moves_here_and_at_a_real_table(open_client, tmp_path):
    assert open_client().get("/api/season/profiles").json()["people"] == []
    lost_by_the_opener("Ann", "Bob").record.save(tmp_path / "a.txt")
    helped = shared_table("Ann", "Bob", dice=1, hands=["4", "5"], notes={"stand-in moves 1": "1"})
    played(helped, "2x2", "dudo").record.save(tmp_path / "b.txt")
    (tmp_path / "real").mkdir()
    real = "dice: 1 1\nAnn: rolls 6\nDi: rolls ?\nAnn: 1x6\nDi: dudo\nDi loses a die\n"
    dudo.Record.parse(real).save(tmp_path / "real" / "0123456789abcdef.txt")
    client = open_client()
    people = client.get("/api/season/profiles").json()["people"]
    assert {each["name"]: each["matches"] for each in people} == {"Ann": 3, "Bob": 1, "Di": 1}
    results = client.get("/api/season").json()["people"]
    assert {"name": "Ann", "played": 3, "won": 1, "outlasted": 1 / 3} in results
