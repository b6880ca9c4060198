"""The page's timed exams, which are never lost."""

import json
from pathlib import Path

import pytest
from on_the_page import (
    NODES,
    VARYING,
    choose,
    control,
    load,
    made,
    opened,
    press,
    saved,
    screen,
    shows,
)
from support import ROOT, write

pytestmark = pytest.mark.browser


def begun(browser, address):
    """An exam with question 1 right and flagged, 2 wrong, 3 opened, and the rest never opened."""
    page = opened(browser, address + "#exam")
    press(page, "Start the exam")
    choose(page, "B")
    press(page, "Flag")
    press(page, "Next")
    choose(page, "A")
    press(page, "Next")
    return page


def finish(page):
    for name in ("List of questions", "Finish", "Finish and mark"):
        press(page, name)


def test_it_survives_a_reload_and_a_second_tab(browser):
    page = begun(browser, made(NODES))
    assert "Hint" not in screen(page) and "Right" not in screen(page)
    other = opened(browser, page.url)
    choose(other, "C")
    page.reload()
    assert page.locator("input[value=C]").is_checked()
    press(page, "List of questions")
    assert "3 answered, 2 not answered, 1 flagged" in screen(page)
    press(page, "Finish")
    press(page, "Finish and mark")
    assert shows(other, "Review: question 3") and "you chose (C)" in screen(other)


def test_a_tab_that_only_shows_a_question_writes_nothing_over_anothers_finish(browser):
    page = begun(browser, made(NODES))
    page.evaluate("() => { window.writes = 0; Storage.prototype.setItem = () => writes++; }")
    other = opened(browser, page.url)
    finish(other)
    assert shows(page, "Review: question 3") and "1 of 5 right" in screen(other)
    assert page.evaluate("writes") == 0


def test_blank_wrong_and_unopened_are_told_apart_on_every_screen(browser):
    page = begun(browser, made(NODES))
    finish(page)
    assert "1 of 5 right" in screen(page) and "1 wrong, 1 blank, 2 not opened" in screen(page)
    assert "Impurity 1 1 1" in screen(page)
    labels = page.locator(".grid a").evaluate_all("all => all.map((one) => one.ariaLabel)")
    outcomes = ["right, flagged", "wrong", "blank", "not opened", "not opened"]
    assert [label.partition(": ")[2] for label in labels] == outcomes
    press(page, "Progress")
    assert "Impurity 1 1 1" in screen(page) and "2 kinds of question" in screen(page)
    press(page, "Home")
    assert "You have seen 3." in screen(page)


def test_a_later_right_answer_in_the_same_exam_does_not_cancel_a_miss(browser):
    drawn = {"counts": {"one_of": ["4, 1", "8, 2", "12, 3"]}, "choices": [0.16, 0.32]}
    page = opened(browser, made([drawn]) + "#exam")
    press(page, "Start the exam")
    choose(page, "A")
    press(page, "Next")
    choose(page, "B")
    finish(page)
    press(page, "Progress")
    assert "1 kind of question will come back" in screen(page)
    press(page, "Try them again")
    choose(page, "B")
    for name in ("Check", "Progress"):
        press(page, name)
    assert "kind of question" not in screen(page)


def test_it_is_finished_on_a_new_page_and_outlasts_the_next_exam(browser):
    begun(browser, made(NODES)).close()
    page = opened(browser, made([VARYING]))
    press(page, "Go back to it")
    press(page, "Question 2: answered A")
    assert "Node" in screen(page) and page.locator("input[value=A]").is_checked()
    finish(page)
    for name in ("Exam", "Start the exam"):
        press(page, name)
    finish(page)
    press(page, "Exam")
    assert screen(page).index("0 of 3 right") < screen(page).index("1 of 5 right")
    page.get_by_role("link", name="Open the exam").last.dispatch_event("click")
    press(page, "Question 1: right, flagged")
    assert "You flagged" in screen(page) and "Node" in screen(page) and "Working" in screen(page)


def test_the_saved_file_carries_it_and_loading_only_adds(new_browser):
    address = made(NODES)
    page = begun(new_browser(), address)
    saved(page)
    other = opened(new_browser(), made([VARYING], "other.html"))
    assert "1 of its 1 exam" in load(other, "saved.json")
    for name in ("Exam", "Go back to it", "Question 2: answered A"):
        press(other, name)
    choose(other, "B")
    assert "0 of its 1 exam" in load(other, "saved.json")
    for name in ("Exam", "Go back to it", "Finish", "Finish and mark"):
        press(other, name)
    assert "2 of 5 right" in screen(other)
    load(page, saved(other, "later.json"))
    press(page, "Exam")
    assert "2 of 5 right" in screen(page) and "Not finished" not in screen(page)


def test_markup_in_a_saved_file_neither_runs_nor_fetches(new_browser):
    address = made(NODES)
    data = json.loads(Path(saved(begun(new_browser(), address))).read_text())
    harm = (
        '<img src=x onerror="document.title=1"><svg onload="document.title=1"><script>1</script>'
        '</svg><p style="background: url(x)" onclick="alert(1)">Kept.</p><a href="x">link</a>'
    )
    first = data["exams"][0]["paper"][0]
    first["markup"] = first["markup"].replace('"stem">', f'"stem">{harm}')
    write("changed.json", json.dumps(data))
    page = opened(new_browser(), address)
    load(page, "changed.json")
    for name in ("Exam", "Go back to it", "Question 1: answered B, flagged"):
        press(page, name)
    assert page.locator("form .stem").inner_html().startswith("<svg></svg><p>Kept.</p><p>Node")


def test_finishing_and_discarding_ask_first(browser):
    page = begun(browser, made(NODES))
    press(page, "List of questions")
    box = control(page, "Finish").bounding_box()
    for _ in range(3):
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        page.wait_for_timeout(600)
    assert "Finish the exam?" in screen(page) and "1 flagged" in screen(page)
    for name in ("No, go back", "Discard", "No, go back"):
        press(page, name)
    assert "2 answered" in screen(page)
    for name in ("Discard", "Discard it"):
        press(page, name)
    assert "Your exams" not in screen(page)
    assert page.evaluate("Object.keys(localStorage)") == ["srmcalc.page.v1.opened"]


@pytest.mark.parametrize("elsewhere", ["Formulas", "Home", ""])
def test_the_end_of_time_is_warned_of_and_announced_on_any_screen(browser, elsewhere):
    browser.clock.install()
    page = begun(browser, made(NODES))
    if elsewhere:
        press(page, elsewhere)
    browser.clock.fast_forward("24:00")
    assert not page.get_by_role("alert").count()
    browser.clock.fast_forward("01:30")
    assert shows(page, "Less than 5 minutes")
    browser.clock.fast_forward("04:00")
    assert shows(page, "Less than 1 minute")
    browser.clock.fast_forward("00:31")
    if elsewhere:
        page.reload()
        press(page, "See your marks")
    assert shows(page, "1 of 5 right") and "Time ran out" in screen(page)
    page.get_by_text("Time is up").wait_for(state="detached")


def test_what_srmcalc_0_3_0_stored_opens_whole(browser):
    """It has a finished exam and two unfinished ones, one of which was set by this page."""
    browser.clock.install(time="2026-12-01T10:10:00Z")
    page = opened(browser, made(NODES) + "#progress")
    stored = json.loads((ROOT / "tests/fixtures/page-storage-0.3.0.json").read_text())
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    assert "1 right, 1 wrong, 1 blank" in screen(page) and "cannot be read" not in screen(page)
    press(page, "Exam")
    for place, words in enumerate(["only that page can finish it", "1 ✓ ⚑ 2 ✗ 3 –"]):
        page.get_by_role("link", name="Open the exam").nth(place).dispatch_event("click")
        assert words in screen(page)
        press(page, "Exam")
    for name in ("Go back to it", "Finish", "Finish and mark"):
        press(page, name)
    assert "1 right, 1 wrong, 0 blank, 3 not opened" in screen(page)
