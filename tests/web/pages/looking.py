"""What the tests of the pages ask of one."""

import pytest

import dudo

in_both_browsers = pytest.mark.parametrize("browser_name", ["chromium", "firefox"])


def button(page, name):
    return page.get_by_role("button", name=name).first


def link(page, name):
    return page.get_by_role("link", name=name).first


def actions(locator):
    """The claims and calls that are drawn inside it."""
    return locator.locator("[data-action]").evaluate_all("all => all.map(a => a.dataset.action)")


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
