"""All that `worksheet` tells a tutor, and what it leaves alone when it is run again."""

import re
import shutil
from pathlib import Path

import pytest
import yaml
from support import hold_in_turn, refusal, run, run_json, unwrapped, warnings_in, write

FIXED = "problems: [{id: q1, prompt: Old., loss: squared, y: 10, F: 4}]"
VARYING = FIXED.replace("10", "{between: [10, 9000]}")
SETTING = "worksheet --from set.yaml --students roster.csv --out hw"
GENERATED = "worksheet --students roster.csv --out hw --topic squared --count 2 --format yaml"


@pytest.fixture(autouse=True)
def files(scratch):
    write("set.yaml", VARYING)
    write("roster.csv", "name\nS1\nS2\n")


def said(command):
    return unwrapped(run(command).stdout)


def text_of(name):
    return Path(name).read_text("utf-8")


def marking():
    return yaml.safe_load(text_of("hw/marking.yaml"))


def names_in(folder):
    return sorted(path.name for path in Path(folder).rglob("*.*"))


class TestTheReport:
    def test_of_a_new_folder_and_then_of_each_change(self):
        ending = "Keep hw/marking.yaml to yourself."
        printing = "To print them all, use hw/all-sheets.html."
        assert f"Wrote 2 sheets in hw/sheets. {printing} {ending}" in said(SETTING)
        assert f"The sheets in hw/sheets are up to date. {printing} {ending}" in said(SETTING)
        write("roster.csv", "name\nS1\nS2\nS3\n")
        assert "1 sheet in hw/sheets, and left the others as they were." in said(SETTING)
        write("set.yaml", FIXED)
        assert f"{printing} What was replaced is in hw/earlier/1." in said(f"{SETTING} --force")

    def test_yaml_sheets_have_nothing_to_print(self):
        assert "2 sheets in hw/sheets. Keep" in said(f"{SETTING} --format yaml")
        assert names_in("hw") == [
            ".lock",
            ".marking.yaml.written",
            "S1.yaml",
            "S2.yaml",
            "marking.yaml",
        ]

    @pytest.mark.parametrize(
        ("source", "roster", "warnings"),
        [
            (FIXED, "S1\nS2", ["every sheet is the same"]),
            (FIXED.replace("10", "{one_of: [10]}"), "S1\nS2", ["Give a number more values"]),
            (FIXED, "S1", []),
            (VARYING, "S1\nS2", []),
        ],
    )
    def test_sheets_that_are_all_alike_are_pointed_out(self, source, roster, warnings):
        write("set.yaml", source)
        write("roster.csv", f"name\n{roster}\n")
        assert hold_in_turn(warnings_in(run(SETTING)), *warnings)

    def test_the_command_to_replay_has_every_option(self):
        assert run_json(SETTING)["replay"].endswith("--students roster.csv")
        assert run_json("worksheet --from set.yaml --variants 2 --out m.xml")["replay"].endswith(
            "--variants 2"
        )

    def test_keys_have_a_row_for_each_box_and_two_decimals(self):
        problem = "{id: q1, loss: logistic01, y: 1, F: {one_of: [1, 2]}, ask: [p, pseudo_residual]}"
        write("set.yaml", f"problems: [{problem}]")
        # p is 0.7311 or 0.8808. A number keeps three figures.
        rows = "q1 2 (a) probability 0.731 to 0.881 (b) pseudo-residual 0.119 to 0.269"
        assert rows in said("worksheet --from set.yaml --variants 9 --out m.xml")
        write("set.yaml", FIXED.replace("10", "100/3"))
        assert "pseudo-residual 29.33 " in said(SETTING)

    @pytest.mark.parametrize(
        ("classes", "shown"), [("a, b, c", "a; b; c"), ("a, b, c, d", "4 answers")]
    )
    def test_up_to_three_keys_in_words_are_listed(self, classes, shown):
        data = f"{{x: [1, 2], y: [{{one_of: [{classes}]}}, z]}}"
        write("set.yaml", f"problems: [{{id: q1, kind: tree, leaves: 2, data: {data}, row: 1}}]")
        assert f" {shown} " in said("worksheet --from set.yaml --variants 30 --out m.xml")

    @pytest.mark.parametrize(("labels", "ending"), [("2, 3, 4", ""), ("2, 3, 4, 5", "; …")])
    def test_up_to_three_dropped_draws_are_shown(self, labels, ending):
        source = "problems: [{id: q1, loss: logistic01, y: {one_of: [1, %s]}, F: 1}]"
        write("set.yaml", source % labels)
        report = said("worksheet --from set.yaml --variants 40 --out m.xml")
        assert re.search(rf"where [^:]*: y = \d; y = \d; y = \d{ending} In the quiz", report)

    @pytest.mark.parametrize(
        ("source", "options", "advice"),
        [
            (FIXED, "--out s.html", ""),
            (VARYING, "--out s.html --seed 1", "are not those of the source"),
            (VARYING, "--out s.html --seed 1 --key k.html", "are not those of the source"),
            (VARYING, "--out s.html --seed 1 --key k.yaml", ""),
            (VARYING, "--out s.xml --seed 1", ""),
            (VARYING, "--out s.txt --seed 1", ""),
        ],
    )
    def test_a_sheet_that_its_source_cannot_mark_says_so(self, source, options, advice):
        write("set.yaml", source)
        report = said(f"worksheet --from set.yaml {options}")
        assert advice in report and ("source" in report) == bool(advice)

    def test_a_generated_sheet_has_no_source_to_speak_of(self):
        assert "source" not in said("worksheet --topic squared --count 1 --out s.html")

    @pytest.mark.parametrize(
        ("prompt", "out", "warnings"),
        [
            ("Why?", "s.html", []),
            ("Why?", "s.yaml", []),
            ("Why?", "s.xml", ["mark these by hand: q2."]),
            ("{{a}} or {{b}}?", "s.html", ["{{a}} is shown as typed"]),
            ("$\\foo{$ or $\\baz{$?", "s.html", ["cannot set"]),
        ],
    )
    def test_what_cannot_be_set_as_written_gets_one_warning(self, prompt, out, warnings):
        write("set.yaml", FIXED[:-1] + f", {{id: q2, parts: [{{prompt: '{prompt}'}}]}}]")
        assert hold_in_turn(warnings_in(run(f"worksheet --from set.yaml --out {out}")), *warnings)


class TestSettingAgain:
    def test_an_edited_sheet_stays_until_its_question_is_mended_and_is_then_kept_aside(self):
        run(SETTING)
        write("hw/sheets/S1.html", "Mine")
        run(SETTING)
        assert text_of("hw/sheets/S1.html") == "Mine" and not Path("hw/earlier").exists()
        write("set.yaml", VARYING.replace("Old", "New"))
        run(SETTING)
        assert "New." in text_of("hw/sheets/S1.html")
        assert (
            names_in("hw/earlier") == ["S1.html"]
            and text_of("hw/earlier/1/sheets/S1.html") == "Mine"
        )

    def test_each_edit_that_is_replaced_gets_a_folder_of_its_own(self):
        run(SETTING)
        for edit in ("Mine too", "Mine"):
            write("hw/sheets/S1.html", edit)
            write("set.yaml", VARYING.replace("Old", edit))
            run(SETTING)
        kept = [text_of(f"hw/earlier/{number}/sheets/S1.html") for number in (1, 2)]
        assert kept == ["Mine too", "Mine"]

    def test_an_edited_sheet_is_written_again_for_a_mended_name(self):
        write("roster.csv", "name,id\nSnet,7\n")
        run(SETTING)
        write("hw/sheets/Snet-7.html", "Mine")
        write("roster.csv", "name,id\nSent,7\n")
        run(SETTING)
        assert "Sent" in text_of("hw/sheets/Snet-7.html")

    def test_a_yaml_sheet_with_only_a_note_in_it_takes_new_wording(self):
        run(f"{SETTING} --format yaml")
        write("hw/sheets/S1.yaml", text_of("hw/sheets/S1.yaml") + "# A note.\n")
        write("set.yaml", VARYING.replace("Old", "New"))
        run(SETTING)
        assert "New." in text_of("hw/sheets/S1.yaml")

    def test_force_alone_drops_nobody_and_keeps_nothing_aside(self):
        run(SETTING)
        assert not warnings_in(run(f"{SETTING} --force")) and not Path("hw/earlier").exists()

    def test_a_student_who_left_loses_their_sheet_only_to_force(self):
        run(SETTING)
        write("roster.csv", "name\nS1\n")
        run(SETTING)
        assert names_in("hw/sheets") == ["S1.html", "S2.html"]
        assert hold_in_turn(warnings_in(run(f"{SETTING} --force")), "no longer marked: S2.")
        assert names_in("hw/sheets") == ["S1.html"] and "S2.html" in names_in("hw/earlier")

    def test_a_students_numbers_outlast_a_mended_id_and_a_forced_change(self):
        def drawn_after(roster, source):
            write("roster.csv", roster)
            write("set.yaml", source)
            run(f"{SETTING} --force")
            return marking()["students"][0]["problems"][0]["y"]

        first = drawn_after("name,id\nS1,7\n", VARYING)
        assert drawn_after("name,id\nS1,8\n", VARYING.replace("F: 4", "F: 5")) == first

    def test_a_homework_and_a_mended_question_keep_their_codes(self):
        def codes():
            return marking()["homework"], marking()["students"][0]["versions"]

        write("roster.csv", "name\nS1\n")
        source = "problems: [{id: q1, statements: [{text: %s, truth: %s}]}]"
        write("set.yaml", source % ("A stump has two leafs.", "false"))
        run(SETTING)
        first = codes()
        for truth, options in (("false", ""), ("true", "--force")):
            write("set.yaml", source % ("A stump has two leaves.", truth))
            run(f"{SETTING} {options}")
            assert codes() == first

    def test_two_sets_and_two_generated_papers_have_codes_of_their_own(self):
        codes = set()
        for command in (SETTING, SETTING, f"{GENERATED} --seed 1", f"{GENERATED} --seed 2"):
            run(command)
            codes.add(marking()["homework"])
            shutil.rmtree("hw")
            write("set.yaml", FIXED.replace("10", "-1"))
        assert len(codes) == 4

    def test_generated_sheets_stay_under_other_options_unless_forced(self):
        write("roster.csv", "name\nS1\n")
        run(f"{GENERATED} --seed 1")
        first, other = text_of("hw/sheets/S1.yaml"), GENERATED.replace("squared", "absolute")
        assert not warnings_in(run(GENERATED))
        assert hold_in_turn(warnings_in(run(other)), "already here keep their sheets")
        assert text_of("hw/sheets/S1.yaml") == first
        assert "would change q3" in refusal(GENERATED.replace("2", "3"))
        assert hold_in_turn(warnings_in(run(f"{other} --force")), "q1, q2 changed for 1 student")
        assert "absolute" in text_of("hw/sheets/S1.yaml")

    def test_a_question_that_gives_its_answer_away_is_refused_in_a_new_folder_or_an_old(self):
        given = "{id: q1, kind: tree, tree: if x < 1 then 2 else 3, record: x=0, ask: leaves}"
        run(SETTING)
        write("set.yaml", f"problems: [{given}]")
        for command in (f"{SETTING} --force", SETTING.replace("hw", "new")):
            assert "its own question has to state" in refusal(command)

    def test_a_key_outside_the_folder_is_replaced_if_it_is_ours_or_by_force(self):
        write("key.html", "Notes")
        run(f"{SETTING} --key key.html --force")
        run(f"{SETTING} --key key.html")
        write("hw/key.html", "Notes")
        run(f"{SETTING} --key hw/key.html")
        assert "Notes" not in text_of("key.html") + text_of("hw/key.html")

    def test_a_sheet_for_everyone_needs_its_seed_only_if_its_numbers_vary(self):
        for source, exit_code in ((FIXED, 0), (VARYING, 2)):
            write("set.yaml", source)
            write("s.yaml", "# Written by srmcalc")
            run("worksheet --from set.yaml --out s.yaml --force", exit_code=exit_code)
        write("s.yaml", "Notes")
        run("worksheet --from set.yaml --out s.yaml --force")

    def test_the_seed_in_a_printed_command_is_kept(self):
        write("s.yaml", "# srmcalc worksheet --seed 77")
        assert "--seed 77" in said("worksheet --from set.yaml --out s.yaml --force")


class TestFiles:
    def test_the_second_namesake_is_numbered(self):
        write("roster.csv", "name\nS 1\nS-1\nS.1\n" + "n" * 40)
        run(SETTING)
        assert names_in("hw/sheets") == ["S-1-2.html", "S-1-3.html", "S-1.html", "n" * 28 + ".html"]

    def test_a_folder_is_made_with_its_parents(self):
        run(SETTING.replace("hw", "hw/week/1"))
        assert Path("hw/week/1/marking.yaml").exists()

    def test_a_roster_gives_moodle_a_variant_each_and_suits_no_cards(self):
        run(f"{SETTING} --format xml")
        assert re.findall(r"q1 \((\d)\)", text_of("hw/moodle.xml")) == ["1", "2"]
        assert "cards hold their answers" in refusal(f"{SETTING} --format txt")

    def test_a_file_needs_an_ending_that_names_a_format_unless_one_is_given(self):
        assert ".html" in refusal("worksheet --from set.yaml --out s.doc")
        run("worksheet --from set.yaml --out s.doc --format tex")
        assert "documentclass" in text_of("s.doc")

    def test_variants_are_numbered_from_one_in_the_key(self):
        run("worksheet --from set.yaml --variants 3 --out m.xml --key key.html")
        assert re.findall(r"Sheet (\d)\.", text_of("key.html")) == ["1", "2", "3"]

    def test_moodles_category_is_the_files_name_and_a_digest_that_no_draw_changes(self):
        categories = set()
        for seed in (1, 2):
            run(f"worksheet --from set.yaml --out m.xml --seed {seed} --force")
            categories |= set(re.findall(r"srmcalc/set [0-9a-f]{6}/q1", text_of("m.xml")))
        assert len(categories) == 1

    @pytest.mark.parametrize(
        ("fields", "advice"),
        [
            ("ask: F", []),
            ("choices: [5, 6]", ["the option's letter"]),
            ("parts: [{ask: F}, {ask: loss}]", []),
            ("parts: [{prompt: Why?}]", []),
            ("parts: [{ask: loss}, {prompt: Why?}]", ["a line of its own"]),
        ],
    )
    def test_a_yaml_sheet_says_how_to_answer(self, fields, advice):
        fields = fields.replace("ask: F", "ask: raw_residual")
        write("set.yaml", FIXED.replace("Old.", "Café.").replace("}]", f", {fields}}}]"))
        run("worksheet --from set.yaml --out s.yaml")
        sheet = text_of("s.yaml")
        assert re.findall("the option's letter|a line of its own", sheet) == advice
        assert "Café." in sheet


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name,id\nS1,7\nS2,7", "S1 and S2 both have 7"),
        ("name,id\nS2,7\nS1,7", "S2 and S1 both have 7"),
        ("name,email,id\nS1,s@example.org,8\nS1,s@example.org,7", "share an email or an id"),
        ("name,id\nOne, Student,7", "3 cells under 2 headings"),
    ],
)
def test_a_roster_that_is_refused(roster, message):
    write("roster.csv", roster)
    assert message in refusal(SETTING)


@pytest.mark.parametrize(
    "roster", ["name,id\nS1", "Class list\nNom;Courriel\nS1;s1@example.org", "Student,Group\nS1,"]
)
def test_a_roster_with_a_short_row_or_a_title(roster):
    write("roster.csv", roster)
    assert len(run_json(SETTING)["files"]) == 3
