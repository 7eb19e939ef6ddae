"""What the tests of the pages ask of one."""

import contextlib
import re
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dudo

in_both_browsers = pytest.mark.parametrize("browser_name", ["chromium", "firefox"])


def button(page, name):
    return page.get_by_role("button", name=name).first


def link(page, name):
    return page.get_by_role("link", name=name).first


def actions(locator):
    """The claims and calls that are drawn inside it."""
    return locator.locator("[data-action]").evaluate_all("all => all.map(a => a.dataset.action)")


def own_hand(page):
    dice = page.locator(".seat.mine .die")
    return tuple(dice.evaluate_all("all => all.map(die => Number(die.dataset.face))"))


def check_fit_and_access(page):
    """It must fit the phone, and pass axe-core's rules of accessibility."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    expect(link(page, "How to play")).to_be_visible()
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


@contextlib.contextmanager
def serving(folder, port="0"):
    """`dudo serve` in a process, which is killed in the end. Gives it, its address and its port."""
    words = ["-m", "dudo", "serve", "--port", port, "--folder", str(folder)]
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, *re.search(r"(http://[\d.]+:(\d+)/)", server.stdout.readline()).groups()
        finally:
            server.kill()


def saved_table(page, folder):
    return dudo.Record.load(folder / f"{page.url.rpartition('/')[2]}.txt").table()


def drop_one_request(page, pattern):
    """Returns the list that the dropped request will be put in."""
    dropped = []

    def drop(route):
        dropped.append(route.request.url)
        route.abort()

    page.route(pattern, drop, times=1)
    return dropped


def hold_requests(page, pattern):
    """They wait for `release`. Returns the list that they will be put in."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def release(page, held):
    """Lets the held requests go on, and holds no more."""
    for route in held:
        route.continue_()
    page.unroute_all()
