"""Each page is used once, and must fit the phone and pass axe-core's rules of accessibility."""

import pytest
from playwright.sync_api import expect

from web.pages.looking import button, check_fit_and_access, in_both_browsers, link
from web.saved import blundered, table_with

pytestmark = in_both_browsers


@pytest.fixture
def check(page):
    return lambda: check_fit_and_access(page)


def test_the_pages_of_a_match(page, visit, check):
    hands = ["13356", "22456", "11234", "33445"]
    four = table_with("basic", "belief", "master", hands=hands, opener=2, history="4x3 5x3")
    visit("", four=four, done=blundered())
    page.get_by_text("House rules", exact=True).last.click()
    page.get_by_text("What these rules mean").click()
    expect(page.locator(".rulebook")).to_be_visible()
    expect(page.locator(".saved")).to_have_count(2)
    check()
    link(page, "Resume").click()
    button(page, "Hint").click()
    expect(page.locator(".candidates")).to_be_visible()
    check()
    button(page, "Dudo!").click()
    expect(page.locator(".shout")).to_be_visible()
    check()
    link(page, "How to play").click()
    expect(link(page, "Back to your match")).to_be_visible()
    check()
    visit("review/done")
    page.locator('[aria-busy="false"]').wait_for()
    check()


def test_the_pages_that_coach(page, visit, check):
    visit("rules")
    expect(page.locator(".rulebook")).to_be_visible()
    check()
    link(page, "Practise first").click()
    page.locator(".moves button:enabled").first.click()
    expect(button(page, "Next position")).to_be_visible()
    check()
    link(page, "Real table").click()
    button(page, "Start the game").click()
    for face in "13356":
        button(page, f"Add a {face}").click()
    expect(page.locator(".candidates")).to_be_visible()
    check()
    button(page, "Claim").click()
    expect(page.locator(".entry")).to_contain_text("What does Player 2 say?")
    button(page, "Dudo!").click()
    expect(page.locator(".outcomes")).to_be_visible()
    check()
    link(page, "Review a game").click()
    button(page, "Review it").click()
    page.locator('[aria-busy="false"]').wait_for()
    check()


def test_the_duels_and_the_explorer(page, visit, check):
    visit("duels/gone")
    expect(page.locator(".results")).to_contain_text("The duel is lost")
    check()
    # In Firefox, `fill` adds to a number that is there already.
    page.get_by_label("Matches", exact=True).press("ControlOrMeta+a")
    page.keyboard.type("20")
    button(page, "Start the duel").click()
    expect(page.locator(".set-up")).to_be_visible()
    check()
    visit("explorer?rules=perudo&dice=1,2&history=1x4")
    expect(page.locator(".ranges")).to_be_visible()
    check()
    page.get_by_label("For each move").select_option("values")
    page.get_by_label("Look up a hand").fill("46")
    page.keyboard.press("Enter")
    expect(page.locator(".lookup")).to_be_visible()
    check()
