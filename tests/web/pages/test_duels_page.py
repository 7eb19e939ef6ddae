import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

import dudo
from web.pages.looking import button, drop_one_request, link


def test_a_duel_is_charted_by_seat_and_is_there_on_return(page, visit):
    visit("duels")
    bots = page.get_by_label("Bot", exact=True)
    for place in (0, 1):
        bots.nth(place).select_option("basic")
    for _ in range(2):
        button(page, "Add a bot").click()
    page.locator("[name=preset]").select_option("bluff")
    page.get_by_label("Seating").select_option("fixed")
    for label, text in (("Dice each", "3"), ("Matches", "200"), ("Seed", "7")):
        page.get_by_label(label, exact=True).fill(text)
    button(page, "Start the duel").click()
    set_up = "200 matches of bluff, 3 dice each, seated as listed. Seed 7."
    expect(page.locator(".set-up")).to_have_text(set_up)

    link(page, "Play").click()
    expect(button(page, "Roll the dice")).to_be_visible()
    link(page, "Duels").click()
    expect(page.locator(".set-up")).to_have_text(set_up)
    expect(bots).to_have_count(4)
    expect(bots.last).to_have_value("basic")
    expect(page.locator("[name=preset]")).to_have_value("bluff")
    expect(page.get_by_label("Seed", exact=True)).to_have_value("7")
    expected = dudo.simulate(
        ["basic"] * 4, rules="bluff", dice=3, matches=200, seating="fixed", seed=7
    )
    for seat, player in enumerate(expected.players, 1):
        wins, challenges = page.locator(".chart li", has_text=f"basic (seat {seat})").all()
        expect(wins).to_contain_text(f"{player.wins / 2:.1f}%")
        expect(challenges).to_contain_text(f"{player.challenges_won:,} won")


def test_a_long_duel_outlives_a_dropped_request_refuses_a_second_and_stops(page, visit):
    visit("duels")
    page.get_by_label("Bot", exact=True).last.select_option("master")
    page.get_by_label("Matches", exact=True).fill("1000000")
    button(page, "Start the duel").click()
    expect(button(page, "Stop")).to_be_visible()
    with page.expect_event("requestfailed"):
        drop_one_request(page, "**/api/duels/*")
    page.wait_for_event("response")
    button(page, "Start the duel").click()
    expect(page.get_by_role("alert")).to_contain_text("One duel runs at a time")
    button(page, "Close").click()
    button(page, "Stop").click()
    expect(page.locator(".results")).to_contain_text(re.compile(r"after [\d,]+ of 1,000,000"))
    expect(page.locator(".chart li")).to_have_count(4)
    expect(link(page, "Download as CSV")).to_be_visible()


def test_stop_is_in_view_on_return_and_a_restart_is_said_to_lose_the_duel(page, visit, open_client):
    visit("duels")
    page.get_by_label("Bot", exact=True).last.select_option("master")
    page.get_by_label("Matches", exact=True).fill("1000000")
    button(page, "Start the duel").click()
    expect(page.locator(".chart li")).to_have_count(4)
    link(page, "Real table").click()
    link(page, "Duels").click()
    expect(button(page, "Stop")).to_be_in_viewport(ratio=1)

    restarted = open_client()

    def answer(route):
        reply = restarted.get(urlsplit(route.request.url).path)
        route.fulfill(status=reply.status_code, json=reply.json())

    page.route(re.compile("/api/duels"), answer)
    lost = page.get_by_role("heading", name="The duel is lost")
    expect(lost).to_be_in_viewport()
    expect(button(page, "Stop")).to_have_count(0)
    link(page, "Real table").click()
    link(page, "Duels").click()
    expect(lost).to_be_in_viewport()
    expect(page.locator(".chart li")).to_have_count(4)
    expect(page.get_by_label("Matches", exact=True)).to_have_value("1000000")
