"""Which of several saved files count, whose they are, and what the tutor is told of each."""

import json

import pytest
from support import hold_in_turn, marked, refusal, run, saved_answers, write, write_rows

# The keys are 6, and then 0.32.
SET = 'title: T\nproblems: [{id: q1, loss: squared, y: 10, F: 4}, {id: q2, counts: "16, 4"}]'
RIGHT, WRONG = {"q1": ["6"], "q2": ["0.32"]}, {"q1": ["77"], "q2": ["0.32"]}


def set_for_everyone(problems=SET):
    write("set.yaml", problems)
    run("worksheet --from set.yaml --out sheet.html --force")


def hand_in(name, typed=RIGHT, hour=9, sheet="sheet.html", **about):
    write(f"in/{name}.json", saved_answers(sheet, typed, hour, **{"student": "S1", **about}))


class TestASheetForEveryone:
    @pytest.fixture(autouse=True)
    def sheet(self, scratch):
        set_for_everyone()

    def test_a_box_takes_what_was_typed_last_and_not_what_was_saved_last(self):
        hand_in("early")
        data = json.loads(saved_answers("sheet.html", WRONG, 11, student="S1"))
        data["problems"][0]["times"] = dict.fromkeys(data["problems"][0]["boxes"], "2026-09-01")
        write("in/late.json", json.dumps(data))
        assert marked("set.yaml --answers in")[0] == {"S1": "RR"}

    def test_files_from_two_browsers_that_agree_with_the_latest_are_one_students(self):
        hand_in("a", WRONG, 8)
        hand_in("b", RIGHT, 9)
        hand_in("c", RIGHT, 10, browser="other", student="s1")
        found, said = marked("set.yaml --answers in")
        assert found == {"s1": "RR"}
        assert hold_in_turn(said, "in/c.json: s1's files come from two browsers", "a.json: is left")

    @pytest.mark.parametrize(("folders", "students"), [("xx", 1), ("xy", 2), ("yx", 2)])
    def test_files_that_differ_are_one_students_only_in_one_folder(self, folders, students):
        hand_in(f"{folders[0]}/a", WRONG, 8)
        hand_in(f"{folders[1]}/b", RIGHT, 9, browser="other")
        assert len(marked("set.yaml --answers in")[0]) == students

    def test_a_namesake_is_called_by_their_latest_file(self):
        hand_in("a", RIGHT, 8)
        for name, hour in (("b", 9), ("c", 10), ("d", 11)):
            hand_in(name, WRONG, hour, browser="other")
        found, said = marked("set.yaml --answers in")
        assert found == {"S1": "RR", "S1 (in/d.json)": "WR"}
        assert hold_in_turn(said, "S1 appears more than once")

    @pytest.mark.parametrize(
        ("own_id", "columns"), [("s1@example.org", "email,"), ("77", "id,"), ("", "")]
    )
    def test_a_typed_id_gets_its_column_in_the_gradebook(self, own_id, columns):
        hand_in("a", student_id=own_id)
        gradebook = run("grade set.yaml --answers in --format csv").stdout
        assert gradebook.lstrip("\ufeff").startswith(f"student,{columns}points,")

    def test_another_title_counts_only_if_every_question_is_the_same(self):
        hand_in("a", title="Other")
        assert marked("set.yaml --answers in") == ({"S1": "RR"}, [])
        for y in (11, 12, 13):
            write("set.yaml", SET.replace("y: 10", f"y: {y}"))
            assert marked("set.yaml --answers in")[0] == {"S1": "UU"}

    def test_answers_to_other_problems_name_their_homework(self):
        hand_in("a", homework="0badc0de")
        write("set.yaml", SET.replace("id: q", "id: w"))
        assert "to another homework, T (0badc0de)." in refusal("grade set.yaml --answers in")

    def test_a_lone_paste_under_a_title_is_read(self):
        pasted = saved_answers("sheet.html", {"q1": ["1,234"], "q2": ["0.32"]})
        rows = [["Responses"], ["name", "answers"], ["S1", f"{pasted}"]]
        write_rows("form.csv", *rows, delimiter=";")
        assert marked("set.yaml --answers form.csv") == ({"S1": "UR"}, [])

    def test_a_paste_is_read_as_typed_and_a_typed_cell_as_a_spreadsheet_holds_it(self):
        pasted = saved_answers("sheet.html", {"q1": ["(6)"]})
        write_rows("form.csv", ["name", "q2", "answers"], ["S1", "", pasted], ["S2", "(0.32)", ""])
        found, said = marked("set.yaml --answers form.csv")
        assert found == {"S1": "RB", "S2": "BU"} and hold_in_turn(said, "no column is headed q1")

    def test_a_moodle_quiz_may_only_collect_pasted_answers(self):
        pasted = saved_answers("sheet.html", RIGHT)
        write_rows("form.csv", ["name", "Response 1"], ["S1", pasted], ["S2", "Sorry"])
        found, said = marked("set.yaml --answers form.csv")
        assert found == {"S1": "RR", "S2": "UU"} and hold_in_turn(said, "damaged or cut short")


def worded(statement="A stump has two leaves.", essay="Why does boosting shrink each small tree?"):
    return (
        f"problems:\n- {{id: q1, statements: [{{text: '{statement}', truth: true}}]}}\n"
        f"- {{id: q2, prompt: Think., parts: [{{prompt: '{essay}'}}, {{prompt: And then?}}]}}\n"
    )


@pytest.mark.parametrize(
    ("wording", "outcome"),
    [
        ({}, None),
        ({"statement": "A stump has two leafes."}, "taken as the same"),
        ({"statement": "A stump has two leaves"}, "taken as the same"),
        ({"statement": "A stump has two weaves."}, "another version"),
        ({"statement": "A stump has two heaves."}, "another version"),
        ({"statement": "A stump has ten leaves."}, "another version"),
        ({"statement": "A stump has two leaves only."}, "another version"),
        # The keywords are Think, does, boosting, shrink, each, small and tree. 70% must be kept.
        ({"essay": "Why does boosting shrink each tiny stub?"}, "taken as the same"),
        ({"essay": "Why does boosting shrink some tiny stub?"}, "another version"),
        (
            {"essay": "How, oh how, is it so: does boosting shrink each small tree"},
            "taken as the same",
        ),
        ({"essay": "Why does boosting shrink each small tree 2?"}, "taken as the same"),
    ],
)
def test_when_new_wording_makes_another_question(wording, outcome):
    set_for_everyone(worded())
    hand_in("a", {"q1": ["A"], "q2": ["It learns slowly."]})
    write("set.yaml", worded(**wording))
    assert hold_in_turn(marked("set.yaml --answers in")[1], *filter(None, [outcome]))


@pytest.mark.parametrize(
    ("essay", "outcome"), [("Is it so?!", "the same"), ("Do we go?", "another")]
)
def test_a_question_of_short_words_goes_by_all_of_them(essay, outcome):
    source = "problems: [{id: q1, parts: [{prompt: '%s'}]}]"
    set_for_everyone(source % "Is it so?")
    hand_in("a", {"q1": ["Yes."]})
    write("set.yaml", source % essay)
    assert hold_in_turn(marked("set.yaml --answers in")[1], outcome)


@pytest.mark.parametrize(("old", "new"), [("stya", "stay"), ("no", "stay")])
def test_an_answer_follows_a_class_whose_name_is_mended(old, new):
    source = "problems: [{id: q1, kind: tree, leaves: 2, data: {x: [1, 2], y: [%s, lapse]}}]"
    set_for_everyone(source % old)
    hand_in("a", {"q1": [old.upper(), "lapse"]})
    write("set.yaml", source % new)
    assert marked("set.yaml --answers in") == ({"S1": "RR"}, [])


def test_an_answer_follows_a_box_whose_label_is_mended():
    data = "{zone: [%s, %s, town, town], y: [1, 3, 10, 20]}"
    source = f"problems: [{{id: q1, kind: tree, leaves: 2, data: {data}, ask: leaves}}]"
    set_for_everyone(source % ("ctiy", "ctiy"))
    hand_in("a", {"q1": ["2", "15"]})
    write("set.yaml", source % ("city", "city"))
    assert marked("set.yaml --answers in") == ({"S1": "RR"}, [])


def test_a_topic_and_the_spelling_of_ranges_are_no_part_of_a_question():
    source = "problems: [{id: q1, loss: squared, y: 10, F: 4, choices: %s}]"
    set_for_everyone(source % "[Below 5, At least 5]")
    hand_in("a", {"q1": ["B"]})
    write("set.yaml", source % "{A: Less than 5, B: at least 5}")
    assert marked("set.yaml --answers in") == ({"S1": "R"}, [])
    write("set.yaml", source % "[Below 5, Above 5]")
    assert marked("set.yaml --answers in")[0] == {"S1": "U"}


class TestAStudentsOwnSheet:
    SHEET = "hw/sheets/Student-One.html"

    @pytest.fixture(autouse=True)
    def homework(self, scratch):
        write("set.yaml", SET)
        write("roster.csv", "name\nStudent One\nStudent Two\n")
        run("worksheet --from set.yaml --students roster.csv --out hw")

    def graded(self, *uploads):
        for hour, (folder, typed) in enumerate(uploads):
            hand_in(f"{folder}/a", typed, hour, self.SHEET)
        found, said = marked("hw/marking.yaml --answers in")
        return found["Student One"], said[:-1]  # The last says that Student Two has no marks.

    def test_a_file_in_anothers_folder_counts_only_if_there_is_no_other(self):
        letters, said = self.graded(("Student Two", WRONG))
        assert letters == "WR" and hold_in_turn(said, "It is marked as theirs.")
        letters, said = self.graded(("Student One", RIGHT))
        assert letters == "RR" and hold_in_turn(said, "It is left out.")

    @pytest.mark.parametrize(
        ("folders", "letters", "warnings"),
        [
            (["x_1_assignsubmission_", "y"], "RR", 0),
            (["y", "x_1_assignsubmission_"], "RR", 0),
            (["x_1_assignsubmission_", "y_1_assignsubmission_"], "RR", 0),
            (["x_1_assignsubmission_", "y_2_assignsubmission_", "z_3_assignsubmission_"], "UU", 1),
        ],
    )
    def test_only_two_known_accounts_put_a_sheet_in_doubt(self, folders, letters, warnings):
        found, said = self.graded(*((folder, RIGHT) for folder in folders))
        assert (found, len(said)) == (letters, warnings)

    def test_a_copy_that_fits_no_sheet_does_not_end_the_folder(self):
        for name in ("A-stranger", "Student-Two"):
            write(f"in/{name}.yaml", "problems: [{id: q1, answer: 6}, {id: q2, answer: 0.32}]")
        assert marked("hw/marking.yaml --answers in")[0] == {"Student Two": "RR"}

    def test_another_homeworks_code_is_refused_though_the_ids_fit(self):
        hand_in("a", sheet=self.SHEET, homework="0badc0de")
        assert "another homework" in refusal("grade hw/marking.yaml --answers in")
