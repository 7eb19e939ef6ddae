import re
import signal

import pytest
from playwright.sync_api import expect

import dudo
from web.pages.looking import (
    actions,
    button,
    drop_one_request,
    hold_requests,
    in_both_browsers,
    link,
    own_hand,
    release,
    saved_table,
    serving,
)
from web.saved import gone_out, played, table_with

MARKUP = "<img src=x><b>Jo</b>"


def tab_to(page, target):
    target.wait_for()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {target}")


def after_a_lost_call():
    """The person opens the next round."""
    return played(table_with("basic", hands=["22334", "23345"]), "9x6", "dudo")


@in_both_browsers
def test_a_whole_match_by_keyboard_alone(page, visit, tmp_path):
    visit()
    for label, text in (("Your name", MARKUP), ("Dice each", "2")):
        tab_to(page, page.get_by_label(label))
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator(".controls")).to_be_focused()
    expect(button(page, "Face 1")).to_be_disabled()
    expect(button(page, "Dudo!")).to_be_disabled()
    for key in ("4", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    waiting = page.locator(".controls:focus, .moves > :focus")
    while "Review" not in (focused := waiting.element_handle()).inner_text():
        if "Hint" not in focused.inner_text():
            page.keyboard.press("Space")
        elif button(page, "Dudo!").is_enabled():
            page.keyboard.press("d")
        else:
            page.keyboard.press("3")
            page.keyboard.press("Enter")
        focused.wait_for_element_state("hidden")
    table = saved_table(page, tmp_path)
    assert table.results[0].history[0] == "2x5"
    expect(page.locator(".shout")).to_have_text(f"{table.names[table.winner]} won the match!")
    expect(page.locator(".seat.mine .plate")).to_have_text(MARKUP)
    expect(page.locator(".score li")).to_contain_text(f"{1 - table.winner} – {table.winner}")
    assert page.locator("main img, main b").count() == 0

    page.keyboard.press("Tab")
    expect(button(page, "Rematch")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator(".board")).to_have_attribute("data-turn", "0")
    assert saved_table(page, tmp_path).names == table.names


def test_a_match_outlives_a_double_click_a_reload_and_a_restart(page, tmp_path):
    with serving(tmp_path) as (_, url, port):
        page.goto(url)
        page.get_by_label("Bot", exact=True).select_option("basic")
        button(page, "Roll the dice").dblclick()
        button(page, "Claim").dblclick(delay=150)
        expect(page.locator(".board")).to_have_attribute("data-turn", "2")
        page.reload()
        expect(page.locator(".board")).to_have_attribute("data-turn", "2")
    table = saved_table(page, tmp_path)
    assert actions(page.locator(".trail")) == list(table.history)
    lowest = {}
    for claim in table.legal_actions()[:-1]:
        lowest.setdefault(claim.face, claim.quantity)
    for face, quantity in lowest.items():
        button(page, f"Face {face}").click()
        expect(page.get_by_label("Quantity")).to_have_text(str(quantity))
        expect(button(page, "Fewer dice")).to_be_disabled()

    button(page, "Dudo!").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.locator(".standing").click()
    assert "does not answer" in page.get_by_role("alert").inner_text()
    with serving(tmp_path, port) as (server, _, _):
        expect(page.locator(".board .die.counts")).to_have_count(
            sum(die in (1, table.history[-1].face) for hand in table.hands for die in hand)
        )
        expect(button(page, "Next round")).to_be_focused()
        expect(page.get_by_role("alert")).to_be_empty()
        link(page, "Play").click()
        expect(page.get_by_role("link", name="Resume")).to_have_count(1)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0


@pytest.mark.parametrize(("players", "hinted"), [(4, True), (5, False), (10, False)])
def test_the_claim_and_the_reveal_stay_in_view(page, visit, players, hinted):
    lap = [f"{quantity}x2" for quantity in range(1, players + 1)]
    visit("table/a", a=table_with(*["basic"] * (players - 1), history=lap))
    expect(page.locator(".controls")).to_be_focused()
    if hinted:
        button(page, "Hint").click()
        expect(page.locator(".candidates tbody tr").first).to_be_in_viewport(ratio=1)
        button(page, "Face 6").click()
    assert page.evaluate("() => { scrollTo(0, 2000); return scrollY; }") > 100
    button(page, "Claim").dispatch_event("click")
    expect(page.locator(".board")).not_to_have_attribute("data-turn", str(players))
    page.locator('[data-key="dudo"]:enabled, .shout').wait_for()
    if button(page, "Dudo!").is_visible():
        for part in (".standing", ".seat.mine", ".moves"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        button(page, "Dudo!").click()
    for part in (".shout", ".board", ".onward"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_dropped_request_in_a_bots_turn_is_sent_again(page, visit):
    dropped = drop_one_request(page, "**/moves")
    visit("table/a", a=table_with("basic", opener=1))
    expect(page.locator(".board")).to_have_attribute("data-turn", "1")
    assert dropped
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_bots_move_that_is_refused_can_be_tried_again(page, visit):
    refusal = {"status": 507, "json": {"error": "the disk is full"}}
    page.route("**/moves", lambda route: route.fulfill(**refusal), times=1)
    visit("table/a", a=table_with("basic", opener=1))
    expect(page.get_by_role("alert")).to_contain_text("The disk is full")
    page.locator(".seat.mine").click()
    page.keyboard.press("x")
    button(page, "Try again").click()
    expect(page.locator(".board")).to_have_attribute("data-turn", "1")


def test_enter_twice_on_next_round_is_one_step_and_a_reload_keeps_it(page, visit, tmp_path):
    moves = hold_requests(page, "**/moves")
    visit("table/a", a=(table := after_a_lost_call()))
    expect(button(page, "Next round")).to_be_focused()
    page.reload()
    expect(button(page, "Next round")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(button(page, "Claim")).to_be_focused()
    page.reload()
    expect(page.locator(".centre h2")).to_have_text("Your opening")
    assert own_hand(page) == table.hands[0]
    assert not moves


def test_a_doubled_enter_does_not_skip_the_reveal(page, visit):
    visit("table/a", a=after_a_lost_call())
    press_twice = """node => [0, 1].map(() => node.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true })))"""
    assert button(page, "Next round").evaluate(press_twice) == [True, False]


@pytest.mark.parametrize(("hand", "history"), [("66666", "2x3"), ("22334", "9x6")])
def test_h_then_enter_makes_the_hints_move_or_none(page, visit, tmp_path, hand, history):
    table = table_with("basic", hands=[hand, "23345"], opener=1, history=history)
    advised = next(iter(dudo.advise(table.view()).actions))
    assert advised != table.legal_actions()[0]
    hints = hold_requests(page, "**/hint?*")
    visit("table/a", a=table)
    expect(page.locator(".controls")).to_be_focused()
    for key in ("h", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".hint")).to_contain_text("Thinking")
    expect(page.locator(".spinner")).to_be_in_viewport()
    release(page, hints)
    expect(page.locator(".candidates")).to_be_visible()
    assert saved_table(page, tmp_path).history == table.history
    page.keyboard.press("Enter")
    expect(page.locator(".board")).not_to_have_attribute("data-turn", "1")
    assert saved_table(page, tmp_path).record.rounds[0].actions[1] == advised


def test_a_hint_gives_only_odds_and_chances_as_percentages(page, visit):
    table = table_with("basic", rules="liars-dice", hands=["234", "55"], opener=1, history="1x5")
    advice = dudo.advise(table.view())
    visit("table/a", a=table)
    button(page, "Hint").click()
    first = page.locator(".candidates tbody tr").first
    first.wait_for()
    (move,) = actions(first)
    often, odds, loss, value = first.locator("td").all_inner_texts()
    assert "%" not in often
    assert int(odds.strip("<>%")) == pytest.approx(100 * advice.odds[move], abs=1)
    assert int(loss.strip("<>%")) == pytest.approx(100 * advice.loss_probability[move], abs=1)
    assert int(value.strip("<>%")) == pytest.approx(100 * advice.values[move], abs=1)
    assert not re.search("exploitab|dudo solve", page.locator(".hint").inner_text())


def test_no_hint_is_shown_beside_another_position(page, visit):
    page.route("**/events", lambda route: None)  # So the screen falls behind.
    visit("table/a", a=table_with("basic", hands=["22334", "23345"]))
    expect(page.locator(".controls")).to_be_focused()
    for turn, action in enumerate(("1x2", None)):
        page.request.post(
            page.url.replace("#/table", "api/matches") + "/moves",
            data={"turn": turn, "action": action},
        )
    button(page, "Hint").click()
    expect(page.locator(".board")).to_have_attribute("data-turn", "2")
    expect(page.locator(".hint")).to_be_empty()


def test_the_marked_button_is_the_one_that_acts(page, visit):
    visit("table/a", a=table_with("basic", hands=["22334", "23345"], opener=1, history="9x6"))
    button(page, "Hint").click()
    page.locator(".candidates [data-action=dudo]").click()
    expect(page.locator(".moves :is(.primary, .ready)")).to_have_attribute("data-key", "dudo")
    page.set_viewport_size({"width": 1200, "height": 800})
    badged = page.locator(".moves button:has(.enter:visible)")
    expect(badged).to_have_attribute("data-key", "dudo")
    button(page, "Face 6").click()
    expect(badged).to_have_attribute("data-key", "claim")
    expect(page.locator(".moves :is(.primary, .ready)")).to_have_attribute("data-key", "claim")


def test_an_arrow_keeps_the_quantity_of_a_hint_on_a_phone_on_its_side(page, visit):
    page.set_viewport_size({"width": 720, "height": 340})
    table = table_with("basic", "basic", "basic", hands=["66666", *["23345"] * 3])
    visit("table/a", a=table)
    expect(page.locator(".controls")).to_be_focused()
    for part in page.locator(".board, .controls button").all():
        expect(part).to_be_in_viewport(ratio=1)
    button(page, "Hint").click()
    page.locator(".candidates button").first.click()
    (hinted,) = dudo.parse_history(actions(button(page, "Claim")))
    assert hinted.quantity > 1
    page.keyboard.press("ArrowLeft")
    (readied,) = dudo.parse_history(actions(button(page, "Claim")))
    assert readied.quantity == hinted.quantity
    assert readied.face != hinted.face


def test_leaving_after_going_out_is_a_scored_loss_with_a_place(page, visit):
    visit("table/a", a=gone_out("belief", "belief", "belief"))
    expect(page.locator(".place")).to_have_text("You finished 4th of 4.")
    link(page, "Play").click()
    expect(page.locator(".saved strong")).to_have_text("Lost, 4th of 4")
    expect(page.locator(".score li")).to_have_text("belief0 – 1")
    expect(page.locator(".saved .winner")).to_have_text(re.compile(r"^belief( \d)? won$"))
    expect(link(page, "Resume")).to_have_count(0)
    link(page, "Review").click()
    expect(page.locator(".intro")).to_contain_text("won the match! You finished 4th of 4.")


def test_a_palifico_round_says_that_it_has_no_wilds(page, visit):
    round_ = {"hands": ["14", "4", "135"], "opener": 1, "palifico": True, "history": "1x4 3x4"}
    visit("table/a", a=table_with("basic", "basic", rules="perudo-boxed", **round_))
    for step in ("Dudo!", "Next round"):
        expect(button(page, step)).to_be_enabled()
        expect(page.locator(".board")).to_contain_text("Palifico: no wilds")
        expect(page.locator(".rulebook")).to_contain_text("None in this round")
        assert "are wild" not in page.locator("main").inner_text()
        button(page, step).click()
    expect(page.locator(".rulebook")).to_contain_text("1s are wild")


def test_calza_is_called_out_of_turn_where_the_rules_allow_it(page, visit, tmp_path):
    rules = dudo.Rules.preset("perudo-boxed", calza_anyone=True)
    visit("table/a", a=table_with("basic", "basic", "basic", rules=rules, opener=1, history="1x2"))
    button(page, "Let basic 2 move").click()
    expect(button(page, "Let basic 3 move")).to_be_focused()
    button(page, "Hint").click()
    expect(page.locator(".candidates tbody tr")).to_have_count(2)
    assert sorted(actions(page.locator(".candidates"))) == ["calza", "wait"]
    assert "NaN" not in page.locator(".hint").inner_text()
    button(page, "Calza").click()
    expect(page.locator(".shout")).to_have_text("Calza!")
    (result,) = saved_table(page, tmp_path).results
    assert (result.caller, result.claimants) == (0, (1, 2))


def test_an_address_of_no_match_says_so(page, visit):
    visit("table/gone")
    expect(page.locator("main")).to_contain_text("there is no such match")
    expect(link(page, "To the first page")).to_be_visible()
