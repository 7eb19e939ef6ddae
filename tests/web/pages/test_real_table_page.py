"""A game with real dice, tapped in from start to end."""

from playwright.sync_api import expect

import dudo
from web.pages.looking import actions, button, hold_requests, link, release


def tap_dice(page, faces):
    for face in faces:
        button(page, f"Add a {face}").click()


def wait_for_requests(page, held, count):
    for _ in range(1000):
        if len(held) < count:
            page.wait_for_timeout(50)


def say(page, name, move):
    expect(page.locator(".entry h2")).to_contain_text(name)
    if move == "dudo":
        button(page, "Dudo!").click()
        return
    claim = dudo.parse_action(move)
    button(page, f"Face {claim.face}").click()
    while int(page.get_by_label("Quantity").inner_text()) < claim.quantity:
        button(page, "More dice").click()
    button(page, "Claim").click()


def test_a_match_is_followed_to_its_review(page, visit, tmp_path):
    visit("advice")
    button(page, "Add a player").click()
    for number, name in enumerate(("Ann", "Gone", "<b>Bob"), 2):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    button(page, "Remove player 3").click()
    page.get_by_label("Dice each").fill("2")
    page.get_by_label("Who opens").select_option(label="Ann")
    page.reload()
    button(page, "Start the game").click()
    tap_dice(page, "4")
    page.reload()
    tap_dice(page, "2")
    say(page, "Ann", "5x4")
    say(page, "<b>Bob", "dudo")
    expect(page.locator(".entry h2")).to_have_text("Who lost?")
    page.reload()
    button(page, "<b>Bob lost 1 die").click()
    expect(page.locator(".real")).to_contain_text("Round 1: <b>Bob challenged")
    button(page, "Undo").click()
    button(page, "Ann lost 1 die").click()
    tap_dice(page, "66")
    say(page, "Ann", "4x3")
    say(page, "<b>Bob", "dudo")
    button(page, "Ann lost 1 die (the last)").click()
    expect(page.locator(".seat.out")).to_contain_text("Ann")
    expect(page.locator(".board")).to_contain_text("4 dice on the table")

    button(page, "Correct the table").click()
    page.locator(".seat-counts select").last.select_option("1")
    button(page, "Go on from here").click()
    expect(page.locator(".board")).to_contain_text("3 dice on the table")
    tap_dice(page, "55")
    say(page, "<b>Bob", "3x2")
    expect(page.locator(".candidates")).to_be_visible()
    assert actions(page.locator(".candidates"))[0] == "dudo"
    expect(button(page, "Dudo!")).to_be_in_viewport(ratio=1)
    say(page, "you", "dudo")
    button(page, "<b>Bob lost 1 die (the last)").click()
    expect(page.locator(".shout")).to_have_text("You won the match!")
    link(page, "Review my moves").click()
    expect(page.locator(".decision .grade")).to_have_text(["sound"])
    assert page.locator("main b").count() == 0
    (path,) = (tmp_path / "real").iterdir()
    record = dudo.Record.load(path)
    assert (record.names, record.winner) == (("You", "Ann", "<b>Bob"), 0)
    assert [played.hands[0] for played in record.rounds] == [(2, 4), (6, 6), (5, 5)]


def test_advice_is_never_shown_beside_another_position(page, visit):
    visit("advice")
    button(page, "Remove player 3").click()
    page.get_by_label("Dice each").fill("1")
    button(page, "Start the game").click()
    held = hold_requests(page, "**/advice?*")
    tap_dice(page, "6")
    wait_for_requests(page, held, 1)
    answer = held[0].fetch()
    button(page, "Change my dice").click()
    tap_dice(page, "3")
    wait_for_requests(page, held, 2)
    with page.expect_event("requestfinished", lambda request: "advice" in request.url):
        held.pop(0).fulfill(response=answer)
    expect(page.locator(".hint")).to_contain_text("Thinking")
    release(page, held)
    advice = dudo.advise("3", (1, 1), rules="perudo")
    first = advice.values[next(iter(advice.actions))]
    expect(page.locator(".reason")).to_contain_text(f"{first:.0%}")
    say(page, "you", "1x3")
    expect(page.locator(".entry h2")).to_contain_text("Your opponent")
    expect(page.locator(".hint")).to_be_hidden()
