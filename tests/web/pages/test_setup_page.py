import pytest
from playwright.sync_api import expect

import dudo
from web.pages.looking import button, link, saved_table
from web.saved import blundered, gone_out


def start(page, folder):
    button(page, "Roll the dice").click()
    expect(page.locator(".board")).to_be_visible()
    return saved_table(page, folder)


def open_house_rules(page):
    page.locator("summary", has_text="House rules").click()


@pytest.mark.parametrize(("faces", "bot"), [(4, "master"), (6, "equilibrium")])
def test_the_hardest_opponent_follows_the_rules(page, visit, tmp_path, faces, bot):
    visit()
    page.locator("[name=preset]").select_option("liars-dice")
    open_house_rules(page)
    page.locator("[name=faces]").fill(str(faces))
    page.locator("[name=faces]").blur()
    strengths = page.get_by_label("Bot", exact=True).locator("option")
    expect(strengths.last).to_have_text(f"Hardest: {bot}")
    expect(strengths.nth(1)).to_have_text("Beginner: random")
    expect(strengths).to_have_count(len(dudo.bot_names()) + 1)
    table = start(page, tmp_path)
    assert (table.match.rules, table.names[1]) == (
        dudo.Rules.preset("liars-dice", faces=faces),
        bot,
    )


def test_each_seat_has_its_own_dice(page, visit, tmp_path):
    visit()
    page.get_by_label("Dice each").fill("3")
    button(page, "Add a bot").click()
    page.locator("[name=dice]").nth(0).fill("7")
    page.locator("[name=dice]").nth(1).fill("1")
    assert start(page, tmp_path).match.dice == (7, 1, 3)


def test_the_choices_are_kept_and_how_to_play_shares_the_rules(page, visit, tmp_path):
    visit()
    page.locator("[name=preset]").select_option("perudo-boxed")
    expect(page.get_by_role("status")).to_contain_text("no calza or palifico: calza needs 3")
    page.get_by_label("Bot", exact=True).select_option("basic")
    button(page, "Add a bot").click()
    expect(page.get_by_role("status")).to_have_count(0)
    page.locator("[name=dice]").nth(2).fill("3")
    link(page, "How to play").click()
    expect(page.locator(".steps")).to_be_visible()
    expect(page.locator("[name=preset]")).to_have_value("perudo-boxed")
    page.locator("[name=preset]").select_option("bluff")
    page.go_back()
    for _ in ("after How to play", "after a match"):
        table = start(page, tmp_path)
        assert table.names == ("You", "basic", "basic 2")
        assert table.match == dudo.Match((5, 5, 3), rules="bluff")
        link(page, "Play").click()


def test_a_changed_rule_makes_house_rules_and_the_highest_face_stays_wild(page, visit, tmp_path):
    visit()
    preset, faces = page.locator("[name=preset]"), page.locator("[name=faces]")
    preset.select_option("bluff")
    open_house_rules(page)
    for count, name in (("4", "house rules"), ("6", "bluff"), ("8", "house rules")):
        faces.fill(count)
        faces.blur()
        expect(page.locator("[name=wild]")).to_have_value(count)
        expect(preset.locator(":checked")).to_have_text(name)
    assert start(page, tmp_path).match.rules == dudo.Rules.preset("bluff", faces=8)
    expect(page.locator(".board")).to_contain_text("8s are wild")
    expect(page.get_by_role("heading", name="Round 1 · house rules")).to_be_visible()


def test_every_house_rule_is_offered_and_only_mixes_that_start(page, visit, tmp_path):
    visit()
    page.get_by_label("Bot", exact=True).select_option("basic")
    page.get_by_label("Dice each").fill("1")
    open_house_rules(page)
    expect(page.locator("details .fields").last.locator("[name]")).to_have_count(
        len(dudo.Rules.options())
    )
    expect(page.get_by_label("Prize for calza")).to_be_disabled()
    page.locator("[name=palifico]").check()
    page.locator("[name=calza]").check()
    expect(page.locator("[name=preset]")).to_have_value("perudo-boxed")
    page.get_by_label("Prize for calza").select_option("others")
    page.locator("[name=faces]").fill("4")
    page.get_by_label("Lowest opening").fill("2")
    changes = {"order": "strict", "wild_claims": "cancel", "penalty": "shed"}
    for name, word in changes.items():
        page.locator(f"[name={name}]").select_option(word)
    expect(page.locator("[name=calza]")).to_be_disabled()
    expect(page.locator(".explained")).to_contain_text("the first with none wins")
    rules = start(page, tmp_path).match.rules
    assert rules == dudo.Rules.preset("perudo", faces=4, min_opening=2, **changes)

    expect(page.get_by_label("Quantity")).to_have_text("2")
    expect(page.locator(".rulebook")).to_contain_text("Neither may ever go down")
    button(page, "Face 1").click()
    button(page, "Claim").click()
    either = page.locator('[data-key="dudo"]:enabled, .shout')
    if "Dudo" in either.inner_text():
        either.click()
    expect(page.locator(".shout")).to_contain_text("won the match!")
    expect(page.locator(".board")).to_contain_text("1s were claimed")
    table = saved_table(page, tmp_path)
    expect(page.locator(".shout")).to_contain_text(table.names[table.dice.index(0)])
    expect(page.locator(".board .die.counts")).to_have_count(table.results[0].count)
    expect(page.locator(".board .die.wild")).to_have_count(0)


def test_every_finished_match_is_listed_with_its_date_rules_and_dice(page, visit):
    visit(**{f"m{number}": blundered() for number in range(11)}, last=gone_out("basic", "random"))
    expect(page.locator(".saved:visible")).to_have_count(10)
    page.get_by_text("2 earlier matches").click()
    expect(page.locator(".saved:visible")).to_have_count(12)
    expect(page.locator(".saved", has_text="perudo · 2 dice each · Mar 1")).to_have_count(11)
    expect(page.locator(".saved", has_text="basic, random")).to_contain_text("dice 1, 2, 2")
    expect(page.locator(".saved time").first).to_contain_text("2031")


def test_a_label_never_breaks_inside_a_number(page, visit):
    visit(a=gone_out("basic:tolerance=0.123456,opening=1.234567,max_wild_claims=77", "random"))
    label = page.locator(".score .name").first
    broken_numbers = r"""label => {
        const broken = [];
        const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const { 0: number, index } of texts.currentNode.data.matchAll(/\d[\d.]+/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + number.length);
                for (let width = 90; width < 300; width += 7) {
                    label.style.width = `${width}px`;
                    if (range.getClientRects().length > 1) broken.push(number);
                }
            }
        }
        return broken;
    }"""
    expect(label).to_contain_text("0.123456")
    assert label.evaluate(broken_numbers) == []
