"""Several browsers at one table."""

from playwright.sync_api import expect

from web.friends import shared_table
from web.pages.looking import (
    actions,
    button,
    check_fit_and_access,
    link,
    own_hand,
    saved_table,
    serving,
)


def sit_down(page, invitation, name):
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    expect(page.get_by_role("heading", name="At the table")).to_be_visible()


def at_turn(turn, *pages):
    for page in pages:
        expect(page.locator(".board")).to_have_attribute("data-turn", str(turn))


def test_three_browsers_play_through_a_restart_to_a_review_and_a_rematch(new_phone, tmp_path):
    ann, bob, cy = pages = [new_phone(name) for name in ("chromium", "firefox", "chromium")]
    with serving(tmp_path) as (_, url, port):
        ann.goto(url)
        ann.get_by_label("Your name").fill("Ann")
        ann.get_by_label("Bot", exact=True).select_option("friend")
        button(ann, "Add a friend").click()
        ann.get_by_label("Dice each").fill("1")
        button(ann, "Open the table").click()
        expect(ann.locator(".invitation")).to_contain_text("dudo serve --lan")
        invitation = ann.get_by_label("The link to this table").input_value()
        sit_down(bob, invitation, "Bob")
        expect(ann.locator(".waiting")).to_contain_text("Waiting for 1 more")
        sit_down(cy, invitation, "<b>Cy</b>")
        button(ann, "Claim").click()
        at_turn(1, *pages)
        hands = saved_table(ann, tmp_path).hands
        for page, hand in zip(pages, hands, strict=True):
            assert own_hand(page) == hand
            expect(page.locator(".board .seats .die.hidden")).to_have_count(2)
            assert actions(page.locator(".standing")) == ["1x2"]
            assert page.locator("[data-key=hint], main b").count() == 0
    expect(cy.get_by_role("alert")).to_contain_text("does not answer")

    with serving(tmp_path, port):
        bob.reload()
        button(bob, "Dudo!").click()
        at_turn(2, *pages)
        table = saved_table(ann, tmp_path)
        opener = pages[table.player]
        other = next(p for p, n in zip(pages, table.dice, strict=True) if n and p is not opener)
        button(opener, "Next round").click()
        button(opener, "Claim").click()
        expect(other.get_by_role("heading", name="The last round")).to_be_visible()
        button(other, "Dudo!").click()
        for page in pages:
            expect(page.locator(".shout")).to_contain_text("won the match!")

        button(ann, "Rematch").click()
        button(cy, "Join the rematch").click()
        link(bob, "Review the match").click()
        bob.locator('[aria-busy="false"]').wait_for()
        assert set(bob.locator(".decision.graded .who .name").all_inner_texts()) == {"Bob"}
        expect(link(bob, "Practise")).to_have_count(0)
        button(bob, "Rematch").click()
        at_turn(0, *pages)
        assert tuple(map(own_hand, pages)) == saved_table(ann, tmp_path).hands

        ann.goto(f"{url}#/season")
        expect(ann.locator(".standings tbody tr")).to_have_count(3)
        ann.get_by_text("Habits", exact=True).first.click()
        expect(ann.locator(".profiles h2")).to_have_text(["<b>Cy</b>", "Ann", "Bob"])
        check_fit_and_access(ann)
        bob.goto(f"{url}#/season")
        expect(bob.get_by_role("heading", name="You are a guest here")).to_be_visible()
        expect(bob.get_by_role("navigation")).to_be_hidden()


def test_a_seat_goes_to_a_bot_and_back(new_phone, open_client, tmp_path):
    table = shared_table("Ann", "Friend", dice=5, history="1x2", notes={"person 1": ""})
    table.record.save(tmp_path / "a.txt")
    url = open_client(key="open-sesame", network_url="http://den.example/").base_url
    ann, bob = new_phone("chromium"), new_phone("chromium")
    ann.goto(f"{url}/#/host/open-sesame")
    link(ann, "Resume").click()
    expect(ann.get_by_alt_text("QR code")).to_have_js_property("complete", True)
    assert ann.get_by_alt_text("QR code").evaluate("image => image.naturalWidth") > 200
    check_fit_and_access(ann)
    bob.goto(f"{url}/#/join/come")
    expect(button(bob, "Sit down")).to_be_visible()
    check_fit_and_access(bob)
    sit_down(bob, bob.url, "Bob")

    link(bob, "How to play").click()
    expect(ann.locator(".notice")).to_contain_text("Bob, who is away")
    button(ann, "Let a bot play").click()
    at_turn(2, ann)
    link(bob, "Back to your match").click()
    button(bob, "Take my seat back").click()
    expect(ann.locator(".board")).not_to_contain_text("(bot)")
    button(ann, "Turn hints on").click()
    expect(bob.locator(".board")).to_contain_text("Hints are on for everyone")

    button(ann, "Face 6").click()
    picked = actions(button(ann, "Claim"))
    bob.reload()
    expect(bob.locator(".board")).to_be_visible()
    assert actions(button(ann, "Claim")) == picked
    ann.once("dialog", lambda dialog: dialog.accept())
    button(ann, "Open the seat").click()
    expect(bob.locator("main")).not_to_contain_text("At the table")
    assert bob.locator(".seat.mine").count() == 0
