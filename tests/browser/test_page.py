"""The practice page, used in Chromium as a candidate would use it."""

import json
from pathlib import Path

import pytest
from support import run, unwrapped, write

pytestmark = pytest.mark.browser

# Each has the key 0.32, which is option B. Option A is the mistake half-gini.
NODES = [
    {"id": f"n{n}", "prompt": f"Node {n}.", "counts": f"{4 * n}, {n}", "choices": [0.16, 0.32, 0.5]}
    for n in range(1, 7)
]
VARYING = {"id": "drawn", "prompt": "Drawn.", "p": {"one_of": [10, 12, 20]}, "m": 3}


def made(problems, name="page.html"):
    write("set.yaml", json.dumps({"problems": problems}))
    run(f"page --from set.yaml --seed 1 --out {name} --force")
    return Path(name).absolute().as_uri()


def opened(browser, address):
    page = browser.new_page()
    page.goto(address)
    return page


def screen(page):
    return unwrapped(page.locator("main:not(#bank)").inner_text())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def follow(page, name, heading):
    page.get_by_role("link", name=name, exact=True).tap()
    page.get_by_role("heading", name=heading).first.wait_for()


def answer(page, letter):
    """Answer the question that is on the screen, and return what it said."""
    page.locator(f"input[value={letter}]").tap()
    said = screen(page)
    press(page, "Check")
    return said


def test_a_hint_a_verdict_and_the_working(browser):
    page = opened(browser, made(NODES))
    assert "holds the answers" in screen(page)
    press(page, "Start practising")
    press(page, "Hint")
    assert "Divide each count" in screen(page) and "Gini index is" not in screen(page)
    press(page, "Hint")
    assert "Gini index is" in screen(page) and "No more hints" in screen(page)
    before = screen(page)
    page.reload()
    assert screen(page) == before
    answer(page, "A")
    verdict = unwrapped(page.locator(".verdict").inner_text())
    assert "Wrong" in verdict and "The sum is over both classes" in verdict and "(B)" in verdict
    assert page.locator("main:not(#bank) .working math").count()
    follow(page, "Progress", "Progress")
    assert "Impurity 0 of 1" in screen(page) and "two-class Gini index (once)" in screen(page)


def test_nothing_repeats_until_the_questions_run_out(browser):
    page, seen = opened(browser, made(NODES) + "#practice"), set()
    for letter in "ABBBBB":
        seen.add(answer(page, letter))
        press(page, "Next question")
    assert len(seen) == 6 and "run out" in screen(page)
    follow(page, "Repeat the missed", "Impurity")
    assert "You missed one like this" in answer(page, "B")
    press(page, "Next question")
    assert "run out" in screen(page) and "Repeat the missed" not in screen(page)


def test_a_miss_comes_back_with_fresh_numbers_until_it_is_right(browser):
    address = made([*NODES, VARYING])
    page = opened(browser, address + "#practice/forests")
    first = screen(page)
    press(page, "Skip")
    page.goto(address + "#practice")
    page.reload()
    said = []
    for _ in range(6):
        said.append(screen(page))
        press(page, "Skip") if "Drawn." in said[-1] else answer(page, "B")
        press(page, "Next question")
    assert ["Drawn." in one for one in said] == [False, False, True, False, False, True]
    assert len({one.partition("Drawn.")[2] for one in (first, said[2], said[5])}) == 3


def test_by_keyboard_alone(browser):
    page = opened(browser, made(NODES))
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("radio").first.wait_for()
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.getAttribute('aria-label')") == "Right"
    for key in ("Enter", "a", "Enter"):
        page.keyboard.press(key)
    assert "you chose (A)" in screen(page)


def test_an_exam_survives_a_reload_and_a_second_tab(browser):
    address = made(NODES)
    page = opened(browser, address + "#exam")
    press(page, "Start the exam")
    page.locator("input[value=B]").tap()
    press(page, "Flag")
    assert "Hint" not in screen(page) and "Right" not in screen(page)
    other = opened(browser, address + "#exam/3")
    other.locator("input[value=A]").tap()
    page.reload()
    assert page.locator("input[value=B]").is_checked()
    follow(page, "List of questions", "Your paper")
    assert "2 answered, 3 not answered, 1 flagged" in screen(page)
    press(page, "Finish and mark")
    assert "1 of 5 right" in screen(page) and "Impurity 1 of 5" in screen(page)
    other.get_by_role("heading", name="Review: question 3").wait_for()
    assert "you chose (A)" in screen(other)
    follow(other, "Progress", "Progress")
    assert "2 questions answered" in screen(other)


def test_an_exam_ends_when_its_time_is_up(browser):
    browser.clock.install()
    page = opened(browser, made(NODES) + "#exam")
    press(page, "Start the exam")
    page.locator("input[value=B]").tap()
    browser.clock.fast_forward("29:00")
    assert "Question 1 of 5" in screen(page)
    browser.clock.fast_forward("01:01")
    page.get_by_role("heading", name="1 of 5 right").wait_for()
    assert "Time ran out" in screen(page)


def test_progress_is_shared_by_tabs_and_outlasts_the_page(browser):
    address = made(NODES)
    tabs = [opened(browser, address + "#practice") for _ in range(2)]
    for tab in tabs:
        answer(tab, "B")
    page = opened(browser, address + "#exam")
    press(page, "Start the exam")
    page = opened(browser, made([VARYING]) + "#progress")
    assert "Impurity 2 of 2" in screen(page)
    follow(page, "Exam", "Timed exam")
    assert "begun on another page" in screen(page)


def load(page, name):
    page.locator("input[type=file]").set_input_files(name)
    page.locator("#loaded:not(:empty)").wait_for()
    return screen(page)


def test_progress_goes_to_a_file_and_back(new_browser):
    address = made(NODES)
    page = opened(new_browser(), address + "#practice")
    answer(page, "A")
    follow(page, "Progress", "Progress")
    with page.expect_download() as download:
        press(page, "Save to a file")
    download.value.save_as("saved.json")
    other = opened(new_browser(), address + "#practice")
    answer(other, "B")
    follow(other, "Progress", "Progress")
    assert "Impurity 1 of 2" in load(other, "saved.json")
    saved = Path("saved.json").read_text()
    for text, words in [
        (saved, "Added 0 of"),
        (saved[:-9], "is damaged"),
        (saved.replace('"isRight":false', '"isRight":7'), "is damaged"),
        (saved.replace('"version":1', '"version":2'), "from a newer page"),
        ("null", "is damaged"),
    ]:
        write("other.json", text)
        other.reload()
        assert words in load(other, "other.json") and "Impurity 1 of 2" in screen(other)


def test_progress_as_first_released_still_loads(browser):
    page = opened(browser, made(NODES) + "#progress")
    released = Path(__file__).parent.parent / "fixtures/page-progress-1.json"
    assert "Pruning 1 of 2" in load(page, released) and "training error alone" in screen(page)


def test_what_cannot_be_read_is_reported_and_kept(browser):
    page = opened(browser, made(NODES))
    kept = {"srmcalc.page.v1.answer.x": "{", "srmcalc.page.v2.answer.y": "{}"}
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    assert "1 saved answer cannot be read" in screen(page) and "newer page" in screen(page)
    press(page, "Start practising")
    answer(page, "B")
    assert kept.items() <= page.evaluate("({...localStorage})").items()


def test_without_storage_it_works_and_says_so(without_storage):
    page = opened(without_storage, made(NODES) + "#practice")
    assert "not saving" in page.get_by_role("alert").inner_text()
    answer(page, "B")
    follow(page, "Exam", "Timed exam")
    press(page, "Start the exam")
    page.locator("input[value=B]").tap()
    follow(page, "List of questions", "Your paper")
    press(page, "Finish and mark")
    follow(page, "Progress", "Progress")
    assert "Impurity 2 of 2" in screen(page)


def test_with_scripts_off_a_solution_folds_out(new_browser):
    page = opened(new_browser(java_script_enabled=False), made(NODES))
    assert "Node 6." in page.inner_text("body") and "The answer is" not in page.inner_text("body")
    page.get_by_text("Solution").first.tap()
    assert page.inner_text("body").count("The answer is") == 1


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


TOO_WIDE = """() => [...document.querySelectorAll('html, main:not(#bank) :is(div, pre)')]
    .some((one) => one.scrollWidth > one.clientWidth + 1 && one.clientWidth)"""


@pytest.mark.parametrize("options", ["--srm --count 60", "--topic logistic01,adaboost --count 24"])
def test_nothing_scrolls_sideways_on_a_phone(browser, options):
    run(f"page --seed 1 {options}")
    page = opened(browser, Path("practice.html").absolute().as_uri() + "#practice")
    while "run out" not in screen(page):
        assert not page.evaluate(TOO_WIDE), screen(page)
        page.evaluate("document.querySelector('.actions :nth-child(2)').click()")
        assert not page.evaluate(TOO_WIDE), screen(page)
        page.keyboard.press("Enter")
    press(page, "Formulas")
    assert "Gini index" in page.get_by_role("dialog").inner_text()
    assert page.get_by_role("dialog").evaluate("one => one.scrollWidth <= one.clientWidth")
