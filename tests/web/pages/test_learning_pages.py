"""How to play, the review, practice, and the review of a typed game."""

import pytest
from playwright.sync_api import expect

import dudo
from web.pages.looking import actions, button, link
from web.saved import blundered, table_with


def test_the_worked_round_is_one_that_the_rules_give(page, visit):
    visit("rules")
    expect(page.locator(".worked li")).to_have_count(5)
    hands = page.locator(".cups").last.locator(".seat")
    faces = "all => all.map(seat => [...seat.querySelectorAll('.die')].map(d => +d.dataset.face))"
    table = dudo.Table(dudo.Match(3, 3, "perudo"), hands=hands.evaluate_all(faces))
    *_, result = map(table.apply, actions(page.locator(".worked")))
    assert result.dice_change == (-1, 0, 0)
    expect(page.locator(".cups .die.counts")).to_have_count(result.count)
    expect(page.locator(".outcome")).to_contain_text(
        f"make {result.count}. You claimed {result.claim.quantity}, so you lose a die"
    )
    page.locator("[name=preset]").select_option("perudo-boxed")
    expect(page.locator(".rulebook")).to_contain_text("If not, you lose one die")
    page.locator("[name=preset]").select_option("dudo")
    expect(page.locator(".rulebook")).to_contain_text("off by")
    assert actions(page.locator(".rulebook"))[:2] == ["2x1", "3x6"]


def test_how_to_play_has_the_rules_of_the_table_that_it_was_opened_from(page, visit):
    visit("table/a", a=table_with("basic", "basic", rules="perudo-boxed"))
    expect(page.locator(".board")).to_be_visible()
    link(page, "How to play").click()
    expect(page.get_by_role("heading", name="this table: perudo-boxed")).to_be_visible()
    expect(page.locator(".rulebook")).to_contain_text("If not, you lose one die")
    link(page, "Back to your match").click()
    expect(page.locator(".board")).to_be_visible()


def test_a_review_names_its_grades_says_what_fell_and_adds_up(page, visit):
    visit("review/a", a=(table := blundered()))
    page.locator('[aria-busy="false"]').wait_for()
    decisions = dudo.review(table.record, players="You").decisions
    assert page.locator(".decision .grade").all_inner_texts() == [d.grade for d in decisions]
    first = decisions[0]
    expect(page.locator(".why").first).to_contain_text(
        f"fell from {first.advice.win_probability:.0%} to {first.win_probability:.0%}"
    )
    assert actions(page.locator(".why").first) == [first.best]
    costs = [float(text[1:].split()[0]) for text in page.locator(".cost").all_inner_texts()]
    moves, points = (
        [float(text) for text in page.locator(f".totals td:nth-last-child({n})").all_inner_texts()]
        for n in (2, 1)
    )
    assert sum(moves[:-1]) == moves[-1] == len(decisions)
    ranges = page.locator(".totals td.quiet").all_inner_texts()
    assert ranges == ["under 1", "1 to 4", "4 to 10", "10 or more"]
    assert sum(points[:-1]) == pytest.approx(points[-1]) == sum(costs)
    assert points[-1] == pytest.approx(100 * sum(d.given_up for d in decisions), abs=0.1)


def test_a_dealt_position_is_graded_and_the_progress_is_kept(page, visit):
    visit("practice")
    with page.expect_response(lambda response: "opening" in (response.request.post_data or "")):
        page.get_by_label("Kind of decision").select_option("opening")
    page.reload()
    expect(page.locator(".controls")).to_be_focused()
    expect(page.locator(".centre h2")).to_have_text("Your opening")
    for key in ("6", *["ArrowUp"] * 10, "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".answer")).to_contain_text("You played")
    expect(page.locator(".hint .reason")).to_contain_text("your chance to win the match")
    sound = page.locator(".answer .grade").inner_text() == "sound"
    button(page, "Next position").click()
    expect(page.locator(".controls")).to_be_focused()
    page.reload()
    expect(page.locator(".progress li", has_text="Opening")).to_contain_text(f"{sound:d} of 1")


def test_ones_own_mistakes_come_back_until_they_are_put_right(page, visit):
    visit("practice/mistakes", a=(table := blundered()))
    mistakes = sorted(dudo.review(table.record, players="You").decisions, key=lambda d: -d.given_up)
    for mistake in mistakes:
        expect(page.locator(".controls")).to_be_focused()
        expect(page.locator(".seat.mine .die")).to_have_count(len(mistake.view.hand))
        best = dudo.parse_action(mistake.best)
        page.keyboard.press(str(best.face))
        while int(page.get_by_label("Quantity").inner_text()) < best.quantity:
            page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
        expect(page.locator(".answer .verdict")).to_have_text("sound")
        assert actions(page.locator(".answer")) == [best, mistake.action]
        button(page, "Next position").click()
    expect(page.locator("main")).to_contain_text("You have put every mistake right")
    expect(page.locator("main")).to_contain_text("2 of 2 mistakes")


def test_a_game_from_memory_is_reviewed_or_refused_by_its_line(page, visit):
    game = "players: Zoë, <b>Al\ndice: 2\nZoë: rolls 4 4\n<b>Al: 1x4\nZoë: dudo\n"
    game = game.replace("<b>Al", '"<b>Al"')
    visit("memory")
    page.get_by_label("What happened").fill(f"{game}count: 9")
    page.reload()
    button(page, "Review it").click()
    expect(page.locator(".fault")).to_contain_text("line 6, 'count: 9'")
    file = page.get_by_label("open a saved game")
    typed = f"{game}count: 2\n".replace("\n", "\r\n")
    saved = {"name": "game.txt", "mimeType": "text/plain"}
    file.set_input_files(saved | {"buffer": bytes(range(255))})
    expect(page.locator("#problem")).to_contain_text("game.txt: it is not text")
    file.set_input_files(saved | {"buffer": typed.encode("utf-16")})
    expect(page.get_by_label("What happened")).to_have_value(f"{game}count: 2\n")
    button(page, "Review it").click()
    page.locator('[aria-busy="false"]').wait_for()
    (decision,) = dudo.review(dudo.Record.parse(typed)).decisions
    expect(page.locator(".decision .grade")).to_have_text(decision.grade)
    expect(page.locator(".decision").first).to_contain_text("<b>Al")
    assert page.locator("main b").count() == 0


def test_a_typed_game_s_review_says_which_round_it_skipped(page, visit):
    first = "Ann: rolls 4 4\nBob: 2x4\nAnn: 1x4\nBob: dudo\nBob loses a die\n"
    visit("memory")
    game = f"rules: perudo\nplayers: Ann, Bob\ndice: 2\n{first}Ann: rolls 2 3\nBob: 1x2\nAnn: dudo"
    page.get_by_label("What happened").fill(game)
    button(page, "Review it").click()
    page.locator('[aria-busy="false"]').wait_for()
    expect(page.locator(".result .fault")).to_contain_text("Round 1 is skipped:\nline 6")
    expect(page.locator(".decision .grade")).to_have_count(1)


def test_typed_text_outlives_files_and_the_example_and_a_faulty_line_is_shown(page, visit):
    visit("memory")
    text = page.get_by_label("What happened")
    example = text.input_value()
    typed = "players: Ann, Bob\n" + "# A remark.\n" * 40 + "Ann: rolls 9 9\n" + "\n" * 30
    text.fill(typed)
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": b"rules: bluff"}
    page.get_by_label("open a saved game").set_input_files(file)
    expect(text).to_have_value("rules: bluff")
    button(page, "Show the example").click()
    expect(text).to_have_value(example)
    button(page, "Review it").click()
    page.locator('[aria-busy="false"]').wait_for()
    text.fill("")
    expect(page.locator(".decision")).to_have_count(0)
    page.reload()
    page.locator(".set-aside li", has_text="Ann, Bob").get_by_text("Bring back").click()
    expect(text).to_have_value(typed)
    expect(page.locator(".set-aside li")).to_have_count(1)
    button(page, "Review it").click()
    expect(button(page, "Show line 42")).to_be_in_viewport()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert text.evaluate(selected) == "Ann: rolls 9 9"
    top = "box => box.scrollTop / parseFloat(getComputedStyle(box).lineHeight)"
    assert 42 - 16 < text.evaluate(top) < 41
