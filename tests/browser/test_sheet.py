"""A homework sheet, from filling it in with Chromium to the gradebook."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, run, run_json, write, write_rows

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


def choose(page, letter):
    page.get_by_text(f"({letter})", exact=True).tap()


def filled_in(browser, address):
    page = browser.new_page()
    page.goto(address)
    for label, typed in TYPED.items():
        page.get_by_label(label).fill(typed)
    choose(page, "B")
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
    choose(page, "A")
    saved(page, "in/z first try.json")
    choose(page, "B")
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
    write_rows("form.csv", ["Timestamp", "Email address", "Paste it here"], row)
    assert run_json("grade hw/marking.yaml --answers form.csv")["score"]["points"] == 4


def test_without_a_clipboard_the_text_is_shown(browser, sheet):
    browser.add_init_script("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page = filled_in(browser, sheet)
    page.get_by_role("button", name="Copy as text").tap()
    assert "52/2" in page.get_by_label("Your answers").input_value()


def test_another_students_sheet_starts_empty(browser, sheet):
    page = filled_in(browser, sheet)
    page.goto(sheet.replace("One-s1", "Two-s2"))
    assert page.locator("[data-letters]").input_value() == ""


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
    assert page.locator("[data-letters]").is_visible() and not page.locator("footer").is_visible()


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def load(page, path):
    with page.expect_file_chooser() as chooser:
        tap(page, "Load saved answers")
    chooser.value.set_files(path)
    page.get_by_role("status").filter(has_text=re.compile("loaded|changed")).wait_for()


def test_two_homeworks_keep_their_own_essays(browser, sheet):
    write("set.yaml", f"title: Week 4{SET}")
    run("worksheet --from set.yaml --students roster.csv --out hw4")
    page = filled_in(browser, sheet)
    page.goto(sheet.replace("/hw/", "/hw4/"))
    assert page.get_by_label("(c)").input_value() == ""
    page.get_by_label("(c)").fill("Week 4's essay.")
    saved(page, "week4.json")
    page.goto(sheet)
    load(page, "week4.json")
    assert "another sheet" in page.get_by_role("status").inner_text()
    assert page.get_by_label("(c)").input_value() == ESSAY


def test_a_mended_question_keeps_its_answer_and_a_replaced_one_does_not(browser, sheet):
    page = filled_in(browser, sheet)
    write("set.yaml", SET.replace("Why?", "Why is that?").replace("16, 4", "8, 2"))
    run("worksheet --from set.yaml --students roster.csv --out hw --force")
    page.reload()
    assert [page.get_by_title(label).input_value() for label in ("(c)", "q2")] == [ESSAY, ""]


@pytest.fixture
def for_everyone():
    write("set.yaml", SET.replace("{between: [11, 60]}", "20"))
    run("worksheet --from set.yaml --out sheet.html")
    return Path("sheet.html").absolute().as_uri()


def test_two_students_at_one_computer_lose_nothing(browser, for_everyone):
    page = filled_in(browser, for_everyone)
    page.get_by_label("Name").fill("Student One")
    page.reload()
    assert page.get_by_label("(c)").input_value() == ESSAY
    tap(page, "Start afresh")
    assert [page.get_by_label(label).input_value() for label in ("Name", "(c)")] == ["", ""]
    page.get_by_label("Name").fill("Student Two")
    choose(page, "A")
    saved(page, "in/two.json")
    page.close()
    page = browser.new_page()
    page.goto(for_everyone)
    assert page.locator("[data-letters]").input_value() == ""
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    tap(page, "Continue as Student One")
    saved(page, "in/one.json")
    students = run_json("grade set.yaml --answers in")["students"]
    assert {one["student"]: one["score"]["points"] for one in students} == {
        "Student One": 4,
        "Student Two": 0,
    }


def test_a_student_goes_on_from_their_file_on_another_device(new_browser, for_everyone):
    page = filled_in(new_browser(), for_everyone)
    page.get_by_label("Name").fill("Student One")
    choose(page, "A")
    saved(page, "in/phone.json")
    page = new_browser().new_page()
    page.goto(for_everyone)
    write("notes.txt", "null")
    load(page, "notes.txt")
    assert "holds no saved answers" in page.get_by_role("status").inner_text()
    page.reload()
    load(page, "in/phone.json")
    assert page.get_by_label("(c)").input_value() == ESSAY
    choose(page, "B")
    saved(page, "in/laptop.json")
    (student,) = run_json("grade set.yaml --answers in")["students"]
    assert (student["student"], student["score"]["points"]) == ("Student One", 4)


def test_what_was_typed_under_0_3_0_stays_with_its_own_homework(browser):
    shutil.copytree(ROOT / "tests/fixtures/homework-0.3.0", ".", dirs_exist_ok=True)
    Path("hw").mkdir()
    shutil.move("marking.yaml", "hw")
    page, essays = browser.new_page(), []
    page.goto(Path("storage.json").absolute().as_uri())
    page.evaluate(f"Object.assign(localStorage, {Path('storage.json').read_text()})")
    for folder in ("hw", "next"):
        run(f"worksheet --from set.yaml --students roster.csv --out {folder}")
        page.goto(Path(folder, "sheets/Student-One-s1.html").absolute().as_uri())
        essays.append([page.get_by_title(label).input_value() for label in ("q1 (b)", "q2")])
    assert essays == [["To go downhill.", "B"], ["", ""]]


@pytest.mark.parametrize("runs_scripts", [True, False])
def test_without_scripts_it_says_that_nothing_is_saved(new_browser, sheet, runs_scripts):
    page = new_browser(java_script_enabled=runs_scripts).new_page()
    page.goto(sheet)
    assert page.get_by_text("Nothing that you type here can be saved").is_visible() != runs_scripts


def test_the_next_student_in_the_same_tab_takes_nothing_from_the_last(browser, for_everyone):
    page = filled_in(browser, for_everyone)
    page.get_by_label("Name").fill("Student One")
    page.get_by_label("row 3").tap()
    page.get_by_label("Name").fill("Student Two")
    page.get_by_label("(c)").fill("Mine.")
    page.goto("about:blank")
    page.goto(for_everyone)
    assert page.get_by_label("(c)").input_value() == ""
    tap(page, "Continue as Student One")
    assert page.get_by_label("(c)").input_value() == ESSAY


def test_a_stale_box_on_one_device_undoes_no_correction_on_another(new_browser, sheet):
    laptop, phone = filled_in(new_browser(), sheet), new_browser().new_page()
    choose(laptop, "A")
    phone.goto(sheet)
    choose(phone, "B")
    saved(phone, "in/phone.json")
    saved(laptop, "in/laptop.json")
    assert run_json("grade hw/marking.yaml --answers in")["score"]["points"] == 4


def test_an_option_is_tapped_and_can_be_cleared(browser, sheet):
    page = filled_in(browser, sheet)
    box = page.locator("[data-letters]")
    choose(page, "B")
    page.reload()
    assert page.get_by_role("radio", name="(B) 0.32").is_checked() and box.is_hidden()
    page.get_by_role("button", name="Clear").tap()
    page.reload()
    assert box.input_value() == "" and not page.locator(":checked").count()
    box.evaluate(
        "box => { box.value = '0.32'; box.dispatchEvent(new Event('input', {bubbles: 1})) }"
    )
    page.reload()
    assert box.is_visible() and box.input_value() == "0.32"  # As an older sheet may have kept it.
