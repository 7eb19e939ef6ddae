"""The pages at a phone's size, in headless browsers that all the tests share."""

import contextlib
import functools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 390, "height": 720}
PATIENCE_MS = 90_000
NO_PAUSES = "{ const wait = setTimeout; setTimeout = (then, ms) => wait(then, Math.min(ms, 20)); }"
CHROMIUM_OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
LAUNCHES = {
    "chromium": (("chromium", "chromium-browser"), {"args": CHROMIUM_OFFLINE}),
    # This channel drives a stock Firefox, by WebDriver BiDi.
    "firefox": (
        ("firefox-esr", "firefox"),
        {
            "channel": "moz-firefox",
            "firefox_user_prefs": {"network.dns.disabled": True, "ui.prefersReducedMotion": 1},
        },
    ),
}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def launch():
    with sync_playwright() as playwright:

        @functools.cache
        def browser(name):
            programs, options = LAUNCHES[name]
            path = next(filter(None, map(shutil.which, programs)), None)
            if path is None:
                pytest.skip(f"{name} is not on the PATH")
            return getattr(playwright, name).launch(executable_path=path, **options)

        yield browser


@pytest.fixture
def browser_name():
    """A test's parameter of this name takes its place."""
    return "chromium"


@pytest.fixture
def new_phone(launch):
    """Each call opens a page in a browser of that name, with cookies of its own."""
    errors, addresses = [], []
    with contextlib.ExitStack() as stack:

        def open_page(name):
            # Text that is still fading in would fail the check of contrast.
            context = launch(name).new_context(viewport=PHONE, reduced_motion="reduce")
            stack.enter_context(context).set_default_timeout(PATIENCE_MS)
            context.add_init_script(NO_PAUSES)
            opened = context.new_page()
            opened.on("pageerror", lambda error: errors.append(error))
            opened.on("request", lambda request: addresses.append(request.url))
            return opened

        yield open_page
        assert not errors
        assert all(address.startswith(("http://127.0.0.1:", "data:")) for address in addresses)


@pytest.fixture
def page(new_phone, browser_name):
    return new_phone(browser_name)


@pytest.fixture
def visit(open_client, tmp_path, page):
    """Opens a page. The first call starts a server, on a folder with the given tables by id."""
    server = functools.cache(lambda: open_client().base_url)

    def go(address="", **tables):
        for match_id, table in tables.items():
            table.record.save(tmp_path / f"{match_id}.txt")
        page.goto(f"{server()}/#/{address}")

    return go
