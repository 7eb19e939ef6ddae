"""The pages in headless Chromium, against a real `dudo serve` on loopback."""

import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import dudo

OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
NO_PAUSES = "{ const wait = setTimeout; setTimeout = (then, ms) => wait(then, Math.min(ms, 20)); }"
MARKUP = "<img src=x><b>Jo</b>"

expect.set_options(timeout=30_000)


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        words = ["-m", "dudo", "serve", "--port", str(self.port), "--folder", str(self.folder)]
        self.process = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True)
        line = self.process.stdout.readline()
        self.url, self.port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", line).groups()

    def stop(self, how):
        self.process.send_signal(how)
        self.process.communicate(timeout=30)
        return self.process.returncode


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("matches"))
    running.start()
    yield running
    assert running.stop(signal.SIGINT) == 0


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def page(browser, server):
    phone = {"width": 375, "height": 740}
    with browser.new_context(viewport=phone, reduced_motion="reduce") as context:
        context.add_init_script(NO_PAUSES)
        opened = context.new_page()
        errors, addresses = [], []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("request", lambda request: addresses.append(request.url))
        opened.goto(server.url)
        yield opened
        assert not errors
        assert all(address.startswith(server.url) for address in addresses)


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def tab_to(page, target):
    target.wait_for()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard cannot reach {target}")


def enter_on(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def saved_table(page, server):
    return dudo.Record.load(server.folder / f"{page.url.rpartition('/')[2]}.txt").table()


def test_a_whole_match_by_keyboard_alone(page, server):
    enter_on(page, page.get_by_role("button", name="Add a bot"))
    for label, text in (("Your name", MARKUP), ("Dice each", "2")):
        tab_to(page, page.get_by_label(label))
        page.keyboard.type(text)
    assert_fits(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Claim")).to_be_focused()
    expect(page.get_by_role("button", name="Face 1")).to_be_disabled()
    expect(page.get_by_role("button", name="Dudo!")).to_be_disabled()
    page.keyboard.press("h")
    expect(page.locator(".hint")).to_contain_text("not certified")
    assert_fits(page)
    for key in ("4", "ArrowUp", "ArrowUp", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    while "Review" not in (label := page.locator(".moves > :focus").inner_text()):
        focused = page.locator(".moves > :focus").element_handle()
        page.keyboard.press("d" if "Hint" in label else "Enter")
        focused.wait_for_element_state("hidden")
    table = saved_table(page, server)
    assert table.over
    assert table.results[0].history[0] == "2x5"
    expect(page.locator(".shout")).to_have_text(f"{table.names[table.winner]} won the match!")
    expect(page.locator(".seat.mine .plate")).to_have_text(MARKUP)
    ahead = table.places[0] < table.places[2]
    expect(page.locator(".score li", has_text="master")).to_contain_text(
        f"{ahead:d} – {not ahead:d}"
    )
    assert page.locator("main img, main b").count() == 0

    page.keyboard.press("Enter")
    page.locator('[aria-busy="false"]').wait_for()
    moves = sum((*result.claimants, result.caller).count(0) for result in table.results)
    expect(page.locator(".decision.graded")).to_have_count(moves)
    assert page.locator("main img, main b").count() == 0
    assert_fits(page)


def test_a_match_outlives_a_double_click_a_reload_and_a_restart(page, server):
    page.get_by_label("Bot", exact=True).select_option("basic")
    page.get_by_role("button", name="Roll the dice").dblclick()
    page.get_by_role("button", name="Claim").dblclick(delay=150)
    expect(page.locator(".board")).to_have_attribute("data-turn", "2")
    before = page.locator(".board").inner_html()
    table = saved_table(page, server)
    assert len(table.history) == 2
    server.stop(signal.SIGKILL)
    page.get_by_role("button", name="Dudo!").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    server.start()
    page.reload()
    expect(page.locator(".board")).to_have_attribute("data-turn", "2")
    assert page.locator(".board").inner_html().replace(" rolling", "") == before

    lowest = {}
    for claim in table.legal_actions()[:-1]:
        lowest.setdefault(claim.face, claim.quantity)
    for face, quantity in lowest.items():
        page.get_by_role("button", name=f"Face {face}").click()
        expect(page.get_by_label("Quantity")).to_have_text(str(quantity))
        expect(page.get_by_role("button", name="Fewer dice")).to_be_disabled()
    page.get_by_role("button", name="Dudo!").click()
    expect(page.locator(".board .die.counts")).to_have_count(
        sum(die in (1, table.history[-1].face) for hand in table.hands for die in hand)
    )
    expect(page.get_by_role("button", name="Next round")).to_be_focused()
    page.get_by_role("link", name="Play").click()
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)


def test_house_rules_are_chosen_played_and_shown(page, server):
    page.get_by_label("Bot", exact=True).select_option("basic")
    page.get_by_label("Dice each").fill("1")
    page.get_by_text("House rules", exact=True).click()
    expect(page.locator("details .fields").last.locator("[name]")).to_have_count(
        len(dudo.Rules.options())
    )
    expect(page.get_by_label("Prize for calza")).to_be_disabled()
    page.locator("[name=faces]").fill("4")
    changes = {"order": "strict", "wild_claims": "cancel", "penalty": "shed"}
    for name, word in changes.items():
        page.locator(f"[name={name}]").select_option(word)
    page.get_by_label("Lowest opening").fill("2")
    page.locator("[name=calza]").check()
    expect(page.get_by_label("Prize for calza")).to_be_enabled()
    assert_fits(page)
    page.get_by_role("button", name="Roll the dice").click()
    expect(page.get_by_role("alert")).to_contain_text("shed cannot be played with calza")
    page.locator("[name=calza]").uncheck()
    page.get_by_role("button", name="Roll the dice").click()

    expect(page.get_by_label("Quantity")).to_have_text("2")
    expect(page.locator("aside")).to_contain_text("A raise lowers neither")
    page.get_by_role("button", name="Face 1").click()
    page.get_by_role("button", name="Claim").click()
    either = page.locator('[data-key="dudo"]:enabled, .shout')
    if "Dudo" in either.inner_text():
        expect(page.locator(".board")).to_contain_text("1s were claimed")
        either.click()
    expect(page.locator(".shout")).to_contain_text("won the match!")
    table = saved_table(page, server)
    assert table.match.rules == dudo.Rules.preset("perudo", faces=4, min_opening=2, **changes)
    expect(page.locator(".shout")).to_contain_text(table.names[table.dice.index(0)])
    expect(page.locator(".board .die.counts")).to_have_count(table.results[0].count)
    expect(page.locator(".board .die.wild")).to_have_count(0)


def test_a_duel_is_charted(page):
    enter_on(page, page.get_by_role("link", name="Duels"))
    page.get_by_label("Matches").fill("200")
    page.get_by_label("Seed").fill("7")
    enter_on(page, page.get_by_role("button", name="Start the duel"))
    winner = dudo.simulate(["belief", "bluffing"], rules="perudo", matches=200, seed=7).players[0]
    expect(page.locator(".results")).to_contain_text(f"{winner.wins / 2:.1f}%")
    page.reload()
    expect(page.locator(".results")).to_contain_text(f"{winner.challenges_won:,} won")
    assert_fits(page)


def test_the_explorer_steps_through_claims(page):
    enter_on(page, page.get_by_role("link", name="Explorer"))
    expect(page.locator(".values button")).to_have_count(25)
    expect(page.locator(".heat tbody tr")).to_have_count(252)
    assert_fits(page)
    enter_on(page, page.locator('[data-key="state-2-1"]'))
    expect(page.locator(".heat tbody tr")).to_have_count(21)
    enter_on(page, page.locator("[data-claim]").first)
    expect(page.get_by_role("heading", name="The responder to move")).to_be_visible()
    page.reload()
    expect(page.locator(".heat tbody tr")).to_have_count(6)


def test_the_opponent_follows_the_rules_until_one_is_picked(page):
    bot, rules = page.get_by_label("Bot", exact=True), page.get_by_label("Rules").first
    for preset, usual in (("liars-dice", "master"), ("dudo", "equilibrium")):
        rules.select_option(preset)
        expect(bot).to_have_value(usual)
    bot.select_option("basic")
    rules.select_option("liars-dice")
    page.get_by_role("button", name="Roll the dice").click()
    expect(page.locator(".seat", has_text="basic")).to_be_visible()
