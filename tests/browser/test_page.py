"""Practice and progress on the page, used in Chromium as a candidate would use them."""

from pathlib import Path

import pytest
from on_the_page import (
    NODES,
    SCREEN,
    VARYING,
    answer,
    back,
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
from support import ROOT, unwrapped, write

pytestmark = pytest.mark.browser


def test_a_hint_a_verdict_and_the_working(browser):
    page = opened(browser, made(NODES))
    assert "holds the answers" in screen(page)
    press(page, "Start practising")
    press(page, "Hint")
    assert "Divide each count" in screen(page) and "Gini index is" not in screen(page)
    press(page, "Hint")
    assert "Gini index is" in screen(page) and control(page, "Hint").is_disabled()
    answer(page, "A")
    verdict = unwrapped(page.locator(".verdict").inner_text())
    assert "Wrong" in verdict and "The sum is over both classes" in verdict and "(B)" in verdict
    assert page.locator(f"{SCREEN} .working math").count()
    press(page, "Lesson: Impurity")
    assert shows(page, "The commonest trap") and back(page, "Wrong: you chose (A)")
    press(page, "Progress")
    assert "Impurity 0 1 0" in screen(page) and "two-class Gini index (once)" in screen(page)


def test_the_question_in_hand_survives_closing_the_page(browser):
    address = made(NODES)
    page = opened(browser, address + "#practice")
    press(page, "Hint")
    choose(page, "C")
    before = screen(page)
    page.close()
    page = opened(browser, address)
    press(page, "Continue")
    assert screen(page) == before and page.locator("input[value=C]").is_checked()


def test_two_tabs_do_not_count_one_question_twice(browser):
    address = made(NODES)
    first, second = (opened(browser, address + "#practice") for _ in range(2))
    assert screen(first) == screen(second)
    choose(second, "B")
    late = second.get_by_role("button", name="Check").element_handle()
    answer(first, "A")
    assert shows(second, "you chose (A)")
    late.evaluate("check => check.form.onsubmit(new Event('submit'))")
    press(second, "Progress")
    assert "0 right, 1 wrong, 0 blank" in screen(second)


def tap_twice(page, name):
    box = control(page, name).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_second_tap_does_no_harm(browser):
    page = opened(browser, made(NODES) + "#practice")
    tap_twice(page, "Hint")
    assert page.locator(f"{SCREEN} .hints li").count() == 1
    page.locator("input[value=A]").tap()
    tap_twice(page, "Check")
    assert "you chose (A)" in screen(page)
    for _ in range(2):  # Slowly, the second tap falls on a Check that is not yet enabled.
        page.wait_for_timeout(600)
        box = page.locator(".actions > .main").bounding_box()
        page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    assert "Skip" in screen(page) and back(page, "you chose (A)")
    press(page, "Progress")
    assert "0 right, 1 wrong, 0 blank" in screen(page)


def test_back_closes_the_formula_sheet_and_next_returns_to_the_question_in_hand(browser):
    page = opened(browser, made(NODES) + "#practice")
    answer(page, "A")
    press(page, "Next")
    in_hand = screen(page)
    for close in (lambda: page.evaluate("history.back()"), lambda: press(page, "Close")):
        press(page, "Formulas")
        assert shows(page, "The Gini index, where")
        close()
        assert shows(page, "Skip") and screen(page) == in_hand
    back(page, "you chose (A)")
    press(page, "Next")
    assert screen(page) == in_hand


def test_nothing_repeats_until_the_questions_run_out(browser):
    page, seen = opened(browser, made(NODES) + "#practice"), set()
    for letter in "ABBBBB":
        seen.add(answer(page, letter))
        assert ("no more like this" in screen(page)) == (letter == "A")
        press(page, "Next")
    assert len(seen) == 6 and "run out" in screen(page)
    press(page, "Repeat the missed")
    assert "You missed one like this" in answer(page, "B")
    press(page, "Next")
    assert "No misses left" in screen(page)


def test_a_miss_comes_back_with_fresh_numbers_for_as_long_as_it_says(browser):
    address = made([*NODES, VARYING])
    page = opened(browser, address + "#practice/forests")
    first = screen(page)
    press(page, "Skip")
    page.goto(address + "#practice")
    said, promised = [], ["with fresh numbers" in screen(page)]
    for _ in range(6):
        said.append(screen(page))
        press(page, "Skip") if "Drawn." in said[-1] else answer(page, "B")
        promised.append("with fresh numbers" in screen(page))
        press(page, "Next")
    assert ["Drawn." in one for one in said] == [False, False, True, False, False, True]
    assert len({one.partition("Drawn.")[2] for one in (first, said[2], said[5])}) == 3
    assert [number for number, is_so in enumerate(promised) if is_so] == [3]
    press(page, "Progress")
    assert "can only be repeated" in screen(page) and "will come back" not in screen(page)
    page = opened(browser, made(NODES) + "#progress")
    assert "cannot come back here" in screen(page) and "Try them again" not in screen(page)


def test_by_keyboard_alone(browser):
    page = opened(browser, made(NODES) + "#practice")
    for key in ("Tab", "ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.getAttribute('aria-label')") == "Right"
    page.wait_for_timeout(600)
    for key in ("Enter", "a", "Enter"):
        page.keyboard.press(key)
    assert "you chose (A)" in screen(page)


def test_progress_goes_to_a_file_and_back(new_browser):
    address = made(NODES)
    page = opened(new_browser(), address + "#practice")
    answer(page, "A")
    text = Path(saved(page)).read_text()
    other = opened(new_browser(), address + "#practice")
    answer(other, "B")
    assert "Impurity 1 1 0" in load(other, "saved.json")
    for changed, words in [
        (text, "Added 0 of"),
        (text[:-9], "is damaged"),
        (text.replace('"isRight":false', '"isRight":7'), "is damaged"),
        (text.replace('"exams":[]', '"exams":[{}]'), "is damaged"),
        (text.replace('"version":1', '"version":2'), "from a newer page"),
        ("null", "is damaged"),
    ]:
        write("other.json", changed)
        other.reload()
        assert words in load(other, "other.json") and "Impurity 1 1 0" in screen(other)


def test_progress_as_first_released_still_loads(browser):
    page = opened(browser, made(NODES))
    assert "Pruning 1 1 0" in load(page, ROOT / "tests/fixtures/page-progress-1.json")
    assert "training error alone" in screen(page)


def test_what_cannot_be_read_is_reported_and_kept(browser):
    page = opened(browser, made(NODES))
    kept = {"answer.x": "{", "exam.y": "{}"}
    kept = {f"srmcalc.page.v1.{key}": one for key, one in kept.items()} | {"srmcalc.page.v2.z": "1"}
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    assert "1 saved answer cannot" in screen(page) and "1 saved exam cannot" in screen(page)
    assert "newer page" in screen(page)
    press(page, "Start practising")
    answer(page, "B")
    assert kept.items() <= page.evaluate("({...localStorage})").items()


def test_without_storage_it_works_and_says_so(without_storage):
    page = opened(without_storage, made(NODES) + "#practice")
    assert "not saving" in page.get_by_role("alert").inner_text()
    answer(page, "B")
    for name in ("Exam", "Start the exam"):
        press(page, name)
    choose(page, "B")
    for name in ("List of questions", "Finish", "Finish and mark", "Progress"):
        press(page, name)
    assert "Impurity 2 0 0" in screen(page)


def test_a_screen_reader_is_told_each_option(browser):
    page = opened(browser, made([{"p": 12, "m": 4, "choices": ["1/3", "-0.5"]}]) + "#practice")
    tree = browser.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    radios = [one["name"]["value"] for one in tree if one.get("role", {}).get("value") == "radio"]
    assert radios == ["A 1/3", "B −0.5"]


def test_users_text_stays_text(browser):
    words = "</script><img src=x onerror=\"document.title='ran'\"> <!-- & </article>"
    statement = {"text": words, "truth": True, "reason": words, "hint": words}
    address = made([{"id": words, "prompt": words, "statements": [statement]}])
    page = opened(browser, address + "#practice")
    press(page, "Hint")
    assert screen(page).count(words) == 3
    answer(page, "A")
    assert screen(page).count(words) == 4 and not page.locator("img").count()
