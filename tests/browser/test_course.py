"""The home screen, the lessons and the explorers, and that all of a page can be read on a phone."""

import shutil
from pathlib import Path

import pytest
from on_the_page import NODES, SCREEN, answer, made, opened, press, screen, shows
from support import run

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    path = tmp_path_factory.mktemp("course") / "course.html"
    topics = "trees,boosting,binomialboost,logistic01,huber,adaboost"
    run(f"page --seed 1 --count 130 --topic {topics} --out '{path}'")
    return path.as_uri()


def next_step(page):
    press(page, "Home")
    return page.get_by_role("region", name="What to do next").inner_text()


def test_home_leads_from_the_lesson_through_practice_to_an_exam(browser):
    page = opened(browser, made(NODES))
    assert "Not started" in screen(page) and "0 of 1 topics done" in screen(page)
    press(page, "Read the lesson")
    assert "Read the lesson" in next_step(page)  # Opening it is not reading it.
    press(page, "Read the lesson")
    page.get_by_text("Weight each node by its size").last.scroll_into_view_if_needed()
    page.wait_for_function("localStorage['srmcalc.page.v1.lesson.impurity']")
    assert "Get 5 more right" in next_step(page)
    for letter in "ABBBBB":
        press(page, "Practise it")
        answer(page, letter)
        said = next_step(page)
    assert "Go over your misses" in said and "5 right · 1 to try again" in screen(page)
    press(page, "Try them again")
    answer(page, "B")
    assert "Sit an exam" in next_step(page) and "1 of 1 topics done" in screen(page)


def test_the_topics_stand_in_the_order_of_the_lessons(browser, course):
    titles = opened(browser, course).locator(".card h3").all_inner_texts()
    assert titles[:3] == ["Decision trees", "Predicting with a tree", "Growing a tree"]
    assert titles.index("Boosting") < titles.index("BinomialBoost") < titles.index("Huber loss")


def drawn(page):
    return page.locator(".stage figure").evaluate_all("all => all.map((one) => one.innerHTML)")


def test_the_score_slides_by_keyboard_and_by_touch(browser, course):
    page = opened(browser, course + "#explore/slope")
    slider, before = page.get_by_role("slider"), drawn(page)
    assert slider.get_attribute("aria-valuetext").startswith("F = log(3)") and "0.25" in screen(
        page
    )
    slider.press("ArrowRight")
    assert "F = log(4)" in screen(page) and not set(before) & set(drawn(page))
    assert "Here r is 0.2," in page.locator(".stage svg").last.get_attribute("aria-label")
    for _ in range(2):  # These buttons are meant to be tapped quickly.
        page.get_by_role("button", name="Step back").tap()
    page.get_by_role("combobox", name="Response").select_option("y = 0")
    page.get_by_role("combobox", name="Loss").select_option("Logistic ±1")
    assert page.get_by_role(
        "combobox", name="Response"
    ).input_value() == "y = -1" and "F = log(2)" in screen(page)
    assert "0.6667" in page.locator(".words").inner_text()
    slider.tap(position={"x": 2, "y": 20})
    assert "F = -log(14)" in screen(page)


def test_a_lesson_opens_the_rounds_at_its_own_setting(browser, course):
    page = opened(browser, course + "#learn/binomialboost")
    press(page, "Open: Watch boosting learn")
    assert page.get_by_role("combobox", name="Loss").input_value() == "Logistic"
    seen = [drawn(page)]
    page.get_by_role("slider").press("End")
    for control, choice in [("Shrinkage", "0.1"), ("Outliers", "One"), ("Data", "sin(x)/x")]:
        seen.append(drawn(page))
        page.get_by_role("combobox", name=control).select_option(choice)
    assert len({figure for figures in [*seen, drawn(page)] for figure in figures}) == 15
    assert "Round 60" in screen(page)


@pytest.mark.parametrize(
    ("name", "guess", "before", "after"),
    [
        ("slope", "Negative", "0.5", "0.1"),
        ("rounds", "Fall too", "0.48 on the test", "0.6 on the test"),
        ("pruning", "It falls", "12+0×6", "129+100×3"),
    ],
)
def test_a_challenge_asks_before_it_shows(browser, course, name, guess, before, after):
    page = opened(browser, f"{course}#explore/{name}")
    press(page, "Challenge 1")
    assert before in page.locator(".words").text_content()
    assert not page.get_by_role("slider").count() and not page.locator("select:enabled").count()
    press(page, guess)
    assert "Not so." in screen(page) and after in page.locator(".words").text_content()
    press(page, "Done")
    assert page.get_by_role("slider").is_enabled()


# The mathematics, tables and figures that run off their place, or whose text is under 10 px.
UNREADABLE = """(root) => [...root.querySelectorAll('math, td, th, svg, pre')].filter((one) => {
    const box = one.getBoundingClientRect();
    const place = one.closest('.fit, .step > div, .option, main, section').getBoundingClientRect();
    const scale = one.viewBox ? box.width / one.viewBox.baseVal.width : 1;
    const size = scale * parseFloat(getComputedStyle(one).fontSize);
    return box.width && (box.right > place.right + 2 || size < 9.5);
  }).map((one) => one.parentElement.parentElement.outerHTML.slice(0, 300))"""


def test_every_screen_fits_a_phone(browser, course):
    page = opened(browser, course + "#practice")
    for _ in range(40):
        press(page, "Skip")
        assert page.locator(SCREEN).evaluate(UNREADABLE) == []
        press(page, "Next")
    for address in ("", "formulas", "progress", "exam", "learn/huber", "explore/pruning"):
        page.goto(f"{course}#{address}")
        assert page.locator(SCREEN).evaluate(UNREADABLE) == []
        page.add_style_tag(content="html { font-size: 150% }")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
        page.reload()


def test_with_scripts_off_it_says_so_and_can_all_be_read(new_browser, course):
    page = new_browser(java_script_enabled=False).new_page()
    page.goto(course)
    text = page.inner_text("body")
    assert "not running the page's scripts" in text and "from a link" in text
    assert "Question 20" in text and "The answer is" not in text
    page.get_by_text("Solution").first.tap()
    page.locator("summary", has_text="Pruning").tap()
    assert page.inner_text("body").count("The answer is") == 1 and shows(page, "weakest link")
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert page.locator("main").evaluate(UNREADABLE) == []


@pytest.mark.parametrize("size", [100, 150])
def test_a_wide_table_turns_or_wraps_on_a_sheet(new_browser, size):
    long = {"x": list(range(101, 113)), "y": list(range(201, 213))}
    wide = {f"feature{n}": [1000 + n + row for row in range(12)] for n in range(8)} | long
    made(
        [
            {"loss": "squared", "data": data, "rate": 1, "rounds": 1, "ask": "leaves"}
            for data in (long, wide)
        ]
    )
    run("worksheet --from set.yaml --out sheet.html")
    page = new_browser(java_script_enabled=False).new_page()
    page.goto(Path("sheet.html").absolute().as_uri())
    page.evaluate(f"document.body.style.fontSize = '{size}%'")
    assert page.locator("article").evaluate(UNREADABLE) == []
    assert page.get_by_text("212", exact=True).filter(visible=True).count() == 2
    label = page.locator(".wraps td").last.evaluate(
        "one => getComputedStyle(one, '::before').content"
    )
    assert label == '"12"'


FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_a_short_run_in_firefox(course):
    from marionette_driver.marionette import Marionette

    firefox = Marionette(bin=FIREFOX, headless=True, gecko_log="gecko.log", port=0)

    def find(path):
        return firefox.find_element("xpath", f"//main[not(@id)]//{path}")

    def click(words):
        firefox.execute_script(
            "arguments[0].click()", [find(f"*[@href or self::button][.='{words}']")]
        )

    try:
        firefox.start_session()
        firefox.timeout.implicit = 20
        firefox.navigate(course + "#explore/slope")
        find("input[@type='range']").send_keys("\ue014")  # The right arrow.
        assert "F = log(4)" in find("b[contains(., 'log(4)')]").text
        firefox.navigate(course + "#practice")
        firefox.execute_script("arguments[0].click()", [find("input[@value='A']")])
        for words in ("Check", "Next"):
            click(words)
        firefox.execute_script("history.back()")
        assert "The answer is" in find("div[contains(@class, 'verdict')]").text
        firefox.navigate(course + "#exam")
        click("Start the exam")
        firefox.refresh()
        for words in ("List", "Finish", "Finish and mark"):
            click(words)
        assert find("p[contains(., 'blank')]").text == "0 right, 0 wrong, 1 blank, 9 not opened."
    finally:
        firefox.cleanup()
