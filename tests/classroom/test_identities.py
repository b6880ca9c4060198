"""An answer belongs to one homework, one question, one version of it, and one student."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, refusal, run, run_json, saved_answers, unwrapped, write, write_rows

ONE = "Student-One-s1"
SET = """title: Week 3
problems:
- id: q1
  kind: tree
  data: {aeg: [20, 30, 50, 60], zone: [Nroth, South, Nroth, South], y: [stya, stya, lapse, lapse]}
  leaves: 2
  record: aeg=25, zone=South
  parts: [{ask: threshold}, {ask: predictions}, {prompt: "Why is a stump a weak lerner?"}]
- id: q2
  statements:
  - {text: A stump has two leafs., truth: true}
  - {text: Boosting averages its trees., truth: false}
- {id: q3, loss: squared, y: {between: [2, 90]}, F: 1, choices: [Below 0, At least 0]}
"""
RIGHT = {"q1": ["40", "stya", "It is small."], "q2": ["B"], "q3": ["B"]}
SETTING = "worksheet --from set.yaml --students roster.csv --out hw"
GRADING = "grade hw/marking.yaml --answers"


@pytest.fixture(autouse=True)
def homework(scratch):
    write("set.yaml", SET)
    write("roster.csv", "name,email\nStudent One,s1@example.org\nStudent Two,s2@example.org\n")
    run(SETTING)


def saved(typed=RIGHT, sheet=f"hw/sheets/{ONE}.html", hour=9, **about):
    return saved_answers(sheet, typed, hour, **about)


def graded(command=f"{GRADING} in"):
    result = run(f"{command} --format json")
    verdicts = {}
    for one in json.loads(result.stdout)["results"]:
        verdicts[one["student"]] = verdicts.get(one["student"], "") + one["verdict"][0].upper()
    return verdicts, unwrapped(result.stderr)


def form(*rows):
    write_rows("form.csv", *rows)
    return graded(f"{GRADING} form.csv")


def next_weeks(typed=RIGHT, **about):
    write("week4.yaml", SET.replace("Week 3", "Week 4").replace("F: 1", "F: 0"))
    run("worksheet --from week4.yaml --students roster.csv --out hw4")
    return saved(typed, f"hw4/sheets/{ONE}.html", **about)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("aeg", "driver age"),
        ("Nroth", "North"),
        ("stya", "stay"),
        ("leafs", "leaves"),
        ("weak lerner", "weak learner in boosting"),
        ("Below", "Less than"),
        ("Week 3", "Homework 3"),
    ],
)
def test_a_mend_needs_no_force_and_keeps_the_answers(old, new):
    write("in/one.json", saved())
    before = re.findall(
        'data-(?:numbers|homework)="(.*?)"', Path(f"hw/sheets/{ONE}.html").read_text("utf-8")
    )
    write("set.yaml", SET.replace(old, new))
    run(SETTING)
    page = Path(f"hw/sheets/{ONE}.html").read_text("utf-8")
    assert new in html.unescape(page) and before == re.findall(
        'data-(?:numbers|homework)="(.*?)"', page
    )
    assert graded()[0] == {"Student One": "RRRR"}


@pytest.mark.parametrize(
    ("old", "new", "verdicts"),
    [
        ("A stump has two leafs.", "A forest grows many trees.", "RRUR"),
        ("averages its trees., truth: false", "never averages its trees., truth: true", "RRUR"),
        ("Why is a stump a weak lerner?", "Why prune a tree?", "UURR"),
        ("[stya, stya, lapse, lapse]", "[lapse, lapse, stya, stya]", "UURR"),
        ("Below 0, At least 0", "At least 0, Below 0", "RRRU"),
    ],
)
def test_a_replaced_question_needs_force_and_keeps_no_answer(old, new, verdicts):
    write("in/one.json", saved())
    write("set.yaml", SET.replace(old, new))
    assert "--force" in refusal(SETTING)
    run(f"{SETTING} --force")
    assert graded()[0] == {"Student One": verdicts}


def test_a_corrected_truth_marks_the_same_answer_again():
    write("in/one.json", saved())
    write("set.yaml", SET.replace("truth: false", "truth: true"))
    run(f"{SETTING} --force")
    assert graded()[0] == {"Student One": "RRWR"}


def test_a_lost_folder_is_made_again_with_the_same_codes():
    write("in/one.json", saved())
    shutil.rmtree("hw")
    run(SETTING)
    assert graded()[0] == {"Student One": "RRRR"}


def test_another_weeks_file_is_not_marked_and_displaces_nothing():
    write("in/late.json", next_weeks({"q2": ["A"]}, hour=23))
    assert "another homework, Week 4" in refusal(f"{GRADING} in")
    write("in/one.json", saved())
    assert graded()[0] == {"Student One": "RRRR"}


def test_another_weeks_text_waits_and_displaces_nothing():
    other = next_weeks()
    verdicts, _ = form(
        ["Timestamp", "Email", "Answers"],
        ["2026-10-01 09:00", "s1@example.org", saved()],
        ["2026-10-08 09:00", "s1@example.org", other],
        ["2026-10-08 09:00", "s2@example.org", other.replace("One-s1", "Two-s2")],
    )
    assert verdicts == {"Student One": "RRRR", "Student Two": "UUUU"}


def test_a_later_file_adds_to_an_earlier_one():
    write("in/a.json", saved(RIGHT | {"q2": ["A"]}))
    write("in/b.json", saved({"q2": ["B"]}, hour=10))
    write("in/c.json", saved({}, hour=11))
    verdicts, warnings = graded()
    assert verdicts == {"Student One": "RRRR"} and "a.json: is used for the boxes" in warnings


@pytest.mark.parametrize(
    "name",
    [
        "{last}{first}_10{n}_5550{n}_answers.json",
        "{last}{first}_LATE_10{n}_5550{n}_answers.json",
        "10{n}-777 - {first} {last} - Oct 1, 2026 900 AM - answers.json",
        "10{n}-777 - {first} {last} - Oct 1, 2026 900 AM/answers.json",
    ],
)
def test_an_upload_by_another_student_displaces_nothing(name):
    write("in/" + name.format(first="student", last="one", n=1), saved())
    write("in/" + name.format(first="student", last="two", n=2), saved({"q2": ["A"]}, hour=10))
    verdicts, warnings = graded()
    assert verdicts == {"Student One": "RRRR"} and "under another student's name" in warnings


def test_two_unknown_accounts_that_hand_in_one_sheet_wait():
    write("in/hw_u1_attempt_2026-10-01-09-00-00_a.json", saved())
    write("in/hw_u2_attempt_2026-10-01-10-00-00_a.json", saved({"q2": ["A"]}, hour=10))
    verdicts, warnings = graded()
    assert verdicts == {"Student One": "UUUU"} and "u1 and u2 both" in warnings


def test_one_pasted_cell_leaves_the_other_rows_their_columns():
    verdicts, _ = form(
        ["Email", "q1", "q2", "q3"],
        ["s1@example.org", saved(), "", ""],
        ["s2@example.org", "(a) 40 (b) stya", "B", "A"],
    )
    assert verdicts == {"Student One": "RRRR", "Student Two": "RRRW"}


def test_a_yaml_sheet_with_a_replaced_question_waits():
    run(f"{SETTING} --format yaml")
    text = Path(f"hw/sheets/{ONE}.yaml").read_text("utf-8")
    write("in/one.yaml", re.sub("answer:$", "answer: B", text, flags=re.MULTILINE))
    write("set.yaml", SET.replace("leafs", "leaves"))
    run(SETTING)
    assert graded()[0]["Student One"][2:] == "RR"
    write("set.yaml", SET.replace("A stump has two leafs.", "A forest grows many trees."))
    run(f"{SETTING} --force")
    assert graded()[0]["Student One"][2:] == "UR"


class TestTheSheetForEveryone:
    WRITING = "worksheet --from set.yaml --out all.html --key key.yaml --force"
    MARKING = "grade key.yaml --answers in"

    @pytest.fixture(autouse=True)
    def sheet(self, homework):
        run(self.WRITING)

    def saved(self, typed=RIGHT, **about):
        return saved(typed, "all.html", **{"student": "Ann Lee", **about})

    def test_mending_a_word_keeps_its_numbers_and_its_codes(self):
        before = self.saved()
        write("in/one.json", before)
        for text in (
            SET.replace("leafs", "leaves"),
            SET.replace("leafs", "leaves").replace("aeg", "age"),
        ):
            write("set.yaml", text)
            run(self.WRITING)
        codes = [
            re.findall('"(?:numbers|homework)": "(.*?)"', one) for one in (before, self.saved())
        ]
        verdicts, warnings = graded(self.MARKING)
        assert codes[0] == codes[1] and verdicts == {"Ann Lee": "RRRR"}
        assert "q2 is worded otherwise" in warnings

    def test_a_statement_that_one_word_turns_round_is_another_question(self):
        write("in/one.json", self.saved())
        write(
            "set.yaml",
            SET.replace("averages its trees., truth: false", "adds its trees., truth: true"),
        )
        run(self.WRITING)
        assert graded(self.MARKING)[0] == {"Ann Lee": "RRUR"}

    def test_a_later_file_under_another_title_displaces_nothing(self):
        write("in/one.json", self.saved())
        write("in/two.json", self.saved({"q2": ["A"]}, title="Week 4", hour=10))
        assert graded(self.MARKING)[0] == {"Ann Lee": "RRRR"}

    def test_a_sheet_that_records_no_seed_asks_for_it(self):
        write("all.html", Path("all.html").read_text("utf-8").rpartition("<!--")[0])
        assert "does not record its seed" in refusal(self.WRITING.replace("key.yaml", "new.yaml"))

    def test_a_generated_sheet_does_not_give_its_seed_away(self):
        run("worksheet --seed 424242 --out fresh.html")
        assert "424242" not in Path("fresh.html").read_text("utf-8")

    def test_next_weeks_sheet_under_the_same_name_is_another_homework(self):
        write("in/one.json", self.saved())
        write("set.yaml", SET.replace("Week 3", "Week 4").replace("F: 1", "F: 0"))
        run(self.WRITING)
        assert graded(self.MARKING)[0] == {"Ann Lee": "UUUU"}

    @pytest.mark.parametrize(
        ("first", "second", "verdicts"),
        [
            ({}, {"typed": {"q2": ["B"]}, "student": "ann  lee"}, ["RRRR"]),
            ({"student_id": "7"}, {"typed": {"q2": ["A"]}, "student_id": "7"}, ["RRWR"]),
            ({"student_id": "7"}, {"student_id": "8"}, ["RRRR", "RRRR"]),
            ({}, {"typed": {"q2": ["A"]}}, ["RRRR", "BBWB"]),
        ],
        ids=["continued", "one id", "two ids", "at odds"],
    )
    def test_two_devices_are_one_student_unless_something_differs(self, first, second, verdicts):
        write("in/a.json", self.saved(**first))
        write("in/b.json", self.saved(browser="c", hour=10, **second))
        results = run_json(self.MARKING)["results"]
        letters = "".join(one["verdict"][0].upper() for one in results)
        assert letters == "".join(verdicts)


class TestAHomeworkFrom030:
    @pytest.fixture(autouse=True)
    def released(self, homework):
        shutil.rmtree("hw")
        shutil.copytree(ROOT / "tests/fixtures/homework-0.3.0", ".", dirs_exist_ok=True)
        Path("hw").mkdir()
        shutil.move("marking.yaml", "hw")

    def test_its_answers_are_marked_before_and_after_it_is_mended(self):
        assert graded(f"{GRADING} answers.json")[0] == {"Student One": "RR"}
        write("set.yaml", Path("set.yaml").read_text().replace("cliam", "claim"))
        run(SETTING)
        assert graded(f"{GRADING} answers.json")[0] == {"Student One": "RR"}

    def test_another_weeks_statements_are_not_taken_for_its_own(self):
        write("other.json", Path("answers.json").read_text().replace("6faaf748", "00000000"))
        assert graded(f"{GRADING} other.json")[0] == {"Student One": "UU"}

    def test_its_answers_are_not_taken_for_a_later_homeworks(self):
        write("set.yaml", Path("set.yaml").read_text().replace("Week 3", "Week 4"))
        run(SETTING.replace("hw", "hw4"))
        assert graded("grade hw4/marking.yaml --answers answers.json")[0]["Student One"][1] == "U"

    def test_it_keeps_the_numbers_that_its_students_saw(self):
        # That release pasted the name in as text, and so showed F = -3^2 as -9.
        text = Path("hw/marking.yaml").read_text().replace("{score: 58}", "{score: -3}")
        write("hw/marking.yaml", text.replace("F: score", "F: '{{score}}^2'"))
        write("c.csv", "student,q1 (a)\nStudent One,109\n")
        assert graded(f"{GRADING} c.csv")[0] == {"Student One": "RB"}


def test_a_file_that_is_left_out_is_told_which_was_used():
    write("in/1.json", saved({"q2": ["A"]}, hour=8))
    write("in/2.json", saved({"q3": ["B"]}, hour=9))
    write("in/3.json", saved({"q2": ["B"]}, hour=10))
    warnings = unwrapped(run(f"{GRADING} in").stderr)
    assert "1.json: is left out, as the answers are taken from in/3.json" in warnings
    assert "2.json: is used for the boxes that are empty or older in in/3.json" in warnings


@pytest.mark.parametrize(
    ("first", "second", "students"),
    [
        ({"student_id": "7"}, {}, 1),
        ({}, {"student_id": "7"}, 1),
        ({"student_id": "7"}, {"student_id": "7", "browser": "c"}, 1),
        ({"student_id": "7"}, {"student_id": "8"}, 2),
        ({}, {"browser": "c"}, 2),
    ],
)
def test_namesakes_are_told_apart_by_id_and_else_by_browser(first, second, students):
    run("worksheet --from set.yaml --out all.html --key key.yaml")
    write("in/1.json", saved({"q2": ["A"]}, "all.html", student="S1", **first))
    write("in/2.json", saved({"q2": ["B"]}, "all.html", hour=10, student="S1", **second))
    assert len(run_json("grade key.yaml --answers in")["students"]) == students


@pytest.mark.parametrize(("browser", "is_warned"), [("b", False), ("c", True)])
def test_one_name_from_two_browsers_is_pointed_out(browser, is_warned):
    run("worksheet --from set.yaml --out all.html --key key.yaml")
    write("in/1.json", saved({"q2": ["B"]}, "all.html", student="S1"))
    write("in/2.json", saved({"q3": ["B"]}, "all.html", student="S1", browser=browser))
    warnings = unwrapped(run("grade key.yaml --answers in").stderr)
    assert ("come from two browsers" in warnings) == is_warned


@pytest.mark.parametrize(
    "problem",
    [
        "{id: q1, prompt: STORY, parts: [{prompt: Discuss.}]}",
        "{id: q1, prompt: Two claims., question: STORY, key: 7}",
    ],
)
def test_a_question_that_only_its_story_identifies_is_replaced_with_it(problem):
    def setting(story):
        write("own.yaml", f"problems: [{problem.replace('STORY', story)}]")
        return "worksheet --from own.yaml --students roster.csv --out own"

    run(setting("Count the leaves that pruning removes."))
    run(setting("Count the leaves which pruning removes."))
    assert "would change q1" in refusal(setting("Weigh every stump against another forest."))


def test_a_file_under_no_students_name_outweighs_one_under_anothers():
    write("in/answers.json", saved({"q2": ["B"]}))
    write("in/Student Two/answers.json", saved({"q2": ["A"]}, hour=10))
    results = run_json(f"{GRADING} in")["results"]
    assert [one["typed"] for one in results if one["id"] == "q2"] == ["B"]
