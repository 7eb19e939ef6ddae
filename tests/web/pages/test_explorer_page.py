import pytest
from playwright.sync_api import expect

import dudo
from web.pages.looking import actions, button


def expect_trail(page, *claims):
    expect(page.locator(".crumbs [data-action]")).to_have_count(len(claims))
    expect(page.locator(".strategy")).to_have_attribute("aria-busy", "false")
    assert actions(page.locator(".crumbs")) == list(claims)


def test_the_values_have_axes_and_one_hand_is_looked_up(page, visit):
    visit("explorer")
    expect(page.locator(".heat tbody tr")).to_have_count(252)
    expect(page.locator(".values button")).to_have_count(25)
    expect(page.get_by_role("columnheader", name="Responder's dice")).to_be_visible()
    expect(page.get_by_role("rowheader", name="Opener's dice")).to_be_visible()
    expect(page.locator(".range h3")).to_have_text(["The opener", "The responder"])
    page.get_by_label("Look up a hand").fill("6 5 3 3 1")
    button(page, "Look up").click()
    expect(page.locator(".heat tbody tr")).to_have_count(1)
    page.reload()
    advice = dudo.advise("13356", (5, 5), rules="perudo")
    first = advice.values[next(iter(advice.actions))]
    expect(page.locator(".lookup .reason")).to_contain_text(f"{first:.0%}")
    assert actions(page.locator(".lookup tbody"))[0] == next(iter(advice.actions))
    page.get_by_label("For each move").select_option("values")
    column = actions(page.locator(".heat thead")).index(move := next(iter(advice.actions)))
    expect(page.locator(".heat td").nth(column)).to_have_text(
        f"{100 * advice.expert_values[move]:.0f}"
    )


def test_a_hand_that_never_comes_here_gets_advice_but_no_row(page, visit):
    strategy, history = dudo.presolved("perudo").round((5, 5)).strategy, ("3x6", "4x2")
    hand = next(h for h in strategy.game.hands(0).tolist() if not strategy.is_stored(h, history))
    visit(f"explorer?rules=perudo&history={','.join(history)}&opener={''.join(map(str, hand))}")
    expect(page.locator(".lookup")).to_contain_text("not certified")
    expect(page.locator(".strategy")).to_contain_text("so it has no row")
    expect(page.locator(".heat tbody tr")).to_have_count(0)


def test_back_undoes_one_step_and_a_double_click_makes_one(page, visit):
    visit("explorer?rules=perudo&dice=3,3")
    first = page.locator("[data-claim]").first
    opening = first.get_attribute("data-claim")
    first.dblclick(delay=200)
    expect_trail(page, opening)
    reply = first.get_attribute("data-claim")
    first.evaluate("claim => { claim.click(); claim.click(); }")
    expect_trail(page, opening, reply)
    page.go_back()
    expect_trail(page, opening)
    page.go_back()
    expect_trail(page)


def test_other_rules_keep_the_position_as_far_as_they_allow(page, visit):
    visit("explorer?rules=dudo&dice=2,3&history=2x4+3x6+2x1")
    page.get_by_label("Rules").select_option("perudo")
    page.wait_for_url("**rules=perudo*")
    expect_trail(page, "2x4", "3x6", "2x1")
    page.get_by_label("Rules").select_option("bluff")
    expect(page.locator(".fault")).to_contain_text("2x1 is not higher than 3x6")
    expect_trail(page, "2x4", "3x6")
    expect(page.locator('[data-key="state-2-3"]')).to_have_attribute("aria-pressed", "true")


def test_a_line_past_the_stored_tree_is_searched(page, visit):
    visit("explorer?rules=perudo&dice=2,2&history=1x2")
    page.get_by_label("Any other claim").select_option("4x5")
    button(page, "Step").click()
    expect_trail(page, "1x2", "4x5")
    expect(page.locator(".source")).to_contain_text("not certified")
    expect(page.locator(".heat tbody tr")).to_have_count(21)


def test_a_phone_shows_the_position_and_the_challenge_and_keeps_what_was_typed(page, visit):
    visit("explorer?rules=perudo&dice=5,5&history=3x6")
    crumbs, typed = page.locator(".crumbs"), page.get_by_label("Look up a hand")
    expect(crumbs).to_be_in_viewport(ratio=1)
    expect(page.locator('.heat [data-action="dudo"]')).to_be_in_viewport(ratio=1)
    typed.fill("1 3 3 5")
    page.get_by_label("For each move").select_option("values")
    button(page, "Look up").click()
    expect(page.locator(".fault")).to_contain_text("the hand '1 3 3 5' has 4")
    expect(typed).to_have_value("1 3 3 5")
    page.get_by_label("Any other claim").select_option("4x6")
    button(page, "Step").click()
    expect_trail(page, "3x6", "4x6")
    expect(crumbs).to_be_in_viewport(ratio=1)
    page.go_back()
    expect_trail(page, "3x6")
    expect(crumbs).to_be_in_viewport(ratio=1)
    expect(typed).to_have_value("1 3 3 5")
    expect(page.get_by_label("For each move")).to_have_value("values")


@pytest.mark.parametrize(
    ("query", "claims", "fault"),
    [
        ("dice=3,3&history=3x6,4x2", ["3x6", "4x2"], ""),
        ("dice=6,6", [], "up to 5 against 5, not 6 against 6"),
        ("dice=2,2&history=1x6+dudo", ["1x6"], "cannot read 'dudo'"),
        ("dice=2,2&rules=chess&opener=1", [], "not 'chess'"),
    ],
)
def test_a_typed_address_gives_its_position_or_a_message(page, visit, query, claims, fault):
    visit(f"explorer?{query}")
    expect_trail(page, *claims)
    assert [fault in text for text in page.locator(".fault").all_inner_texts()] == [True] * bool(
        fault
    )
    expect(page.locator(".values button")).to_have_count(25)
