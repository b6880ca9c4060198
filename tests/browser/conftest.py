"""Chromium, for the tests that are marked `browser`. Any error in a script fails its test."""

import shutil

import pytest

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def new_browser(chromium):
    """A maker of browsers the size of a phone, each with its own storage and with no network."""
    contexts, errors = [], []

    def make(**settings):
        context = chromium.new_context(viewport=PHONE, has_touch=True, offline=True, **settings)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("dialog", lambda dialog: dialog.accept())
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def browser(new_browser):
    return new_browser()


@pytest.fixture(
    params=[
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["refused", "full"],
)
def without_storage(request, browser):
    browser.add_init_script(request.param)
    return browser
