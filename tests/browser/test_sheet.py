"""A homework sheet, from filling it in with Chromium to the gradebook."""

import csv
from pathlib import Path

import pytest
from support import run, run_json, write

pytestmark = pytest.mark.browser

SET = """
problems:
  - id: q1
    prompt: "</script><b>Two</b> claims."
    loss: squared
    y: [10, {between: [11, 60]}, 30]
    F: 4
    parts:
      - {ask: loss, row: 1}
      - {ask: pseudo_residual, points: 3}
      - {prompt: "Why?"}
  - {id: q2, counts: "16, 4", choices: [0.16, 0.32]}
"""
ESSAY = 'Because </script> "r" = y − F,\non two lines.'
TYPED = {"(a) loss": "18", "residual of row 1": "6", "row 3": "52/2", "(c)": ESSAY}


@pytest.fixture
def sheet():
    write("set.yaml", SET)
    write("roster.csv", "name,email\nStudent One,s1@example.org\nStudent Two,s2@example.org\n")
    run("worksheet --from set.yaml --students roster.csv --out hw")
    return Path("hw/sheets/Student-One-s1.html").absolute().as_uri()


def filled_in(browser, address):
    page = browser.new_page()
    page.goto(address)
    for label, typed in TYPED.items():
        page.get_by_label(label).fill(typed)
    page.get_by_label("q2").fill("b")
    return page


def saved(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save answers").tap()
    download.value.save_as(path)


def test_from_the_sheet_to_the_gradebook(browser, sheet):
    page = filled_in(browser, sheet)
    assert "</script><b>Two</b> claims." in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.reload()
    assert page.get_by_label("(c)").input_value() == ESSAY
    page.get_by_label("q2").fill("A")
    saved(page, "in/z first try.json")
    page.get_by_label("q2").fill("B")
    saved(page, "in/renamed.txt")
    assert "1 box is empty" in page.get_by_role("status").inner_text()
    run("grade hw/marking.yaml --answers in --out marks.csv --review review.csv")
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        first, second = csv.DictReader(file)
    assert (first["points"], first["to_review"], second["points"]) == ("4", "1", "")
    assert "on two lines." in Path("review.csv").read_text(encoding="utf-8")


def test_copied_text_is_read_from_a_forms_one_cell(browser, sheet):
    browser.grant_permissions(["clipboard-read", "clipboard-write"])
    page = filled_in(browser, sheet)
    page.get_by_role("button", name="Copy as text").tap()
    page.get_by_text("Copied.").wait_for()
    row = ["2026-10-01 09:00", "s1@example.org", page.evaluate("navigator.clipboard.readText()")]
    with Path("form.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Timestamp", "Email address", "Paste it here"], row])
    assert run_json("grade hw/marking.yaml --answers form.csv")["score"]["points"] == 4


def test_without_a_clipboard_the_text_is_shown(browser, sheet):
    browser.add_init_script("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page = filled_in(browser, sheet)
    page.get_by_role("button", name="Copy as text").tap()
    assert "52/2" in page.get_by_label("Your answers").input_value()


def test_another_students_sheet_starts_empty(browser, sheet):
    page = filled_in(browser, sheet)
    page.goto(sheet.replace("One-s1", "Two-s2"))
    assert page.get_by_label("q2").input_value() == ""


def test_without_storage_it_says_so_and_still_saves(without_storage, sheet):
    page = filled_in(without_storage, sheet)
    assert "not keeping" in page.get_by_role("alert").inner_text()
    saved(page, "one.json")
    assert run_json("grade hw/marking.yaml --answers one.json")["score"]["points"] == 4


def test_a_sheet_for_everyone_asks_for_a_name(browser):
    write("set.yaml", SET.replace("{between: [11, 60]}", "20"))
    run("worksheet --from set.yaml --out sheet.html")
    page = filled_in(browser, Path("sheet.html").absolute().as_uri())
    page.get_by_role("button", name="Save answers").tap()
    assert "Type your name" in page.get_by_role("status").inner_text()
    page.get_by_label("Name").fill("Student Three")
    saved(page, "in/a.json")
    results = run_json("grade set.yaml --answers in")["results"]
    assert {one["student"] for one in results} == {"Student Three"}
    assert [one["verdict"] for one in results] == ["right", "right", "blank", "right", "right"]


def test_it_prints_without_its_buttons(browser, sheet):
    page = filled_in(browser, sheet)
    page.emulate_media(media="print")
    assert page.get_by_label("q2").is_visible() and not page.locator("footer").is_visible()
