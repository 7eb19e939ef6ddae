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
