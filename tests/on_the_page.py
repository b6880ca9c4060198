"""Making a practice page, and using it as a candidate would."""

import json
from pathlib import Path

from support import run, unwrapped, write

# Each has the key 0.32, which is option B. Option A is the mistake half-gini.
NODES = [
    {"id": f"n{n}", "prompt": f"Node {n}.", "counts": f"{4 * n}, {n}", "choices": [0.16, 0.32, 0.5]}
    for n in range(1, 7)
]
VARYING = {"id": "drawn", "prompt": "Drawn.", "p": {"one_of": [10, 12, 20]}, "m": 3}
SCREEN = "main:not(#plain)"


def made(problems, name="page.html"):
    write("set.yaml", json.dumps({"problems": problems}))
    run(f"page --from set.yaml --seed 1 --out {name} --force")
    return Path(name).absolute().as_uri()


def opened(browser, address):
    page = browser.new_page()
    page.goto(address)
    page.locator(f"{SCREEN} h1").wait_for()
    return page


def screen(page):
    return unwrapped(page.locator(SCREEN).inner_text())


def control(page, name):
    named = {"name": name, "exact": True}
    return page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first


def press(page, name):
    """Activate a button or a link, as a screen reader does, which is never a second tap."""
    control(page, name).dispatch_event("click")


def choose(page, letter):
    page.locator(f"input[value={letter}]").dispatch_event("click")


def answer(page, letter):
    """Answer the question that is on the screen, and return what it said."""
    choose(page, letter)
    said = screen(page)
    press(page, "Check")
    return said


def shows(page, words):
    page.locator("body").get_by_text(words).filter(visible=True).first.wait_for()
    return True


def back(page, words):
    page.evaluate("history.back()")
    return shows(page, words)


def saved(page, name="saved.json"):
    press(page, "Progress")
    with page.expect_download() as download:
        press(page, "Save to a file")
    download.value.save_as(name)
    return name


def load(page, name):
    press(page, "Progress")
    page.locator("input[type=file]").set_input_files(name)
    page.locator("#loaded:not(:empty)").wait_for()
    return screen(page)
