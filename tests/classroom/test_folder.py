"""A homework folder that is set again, cut short, or written twice at once."""

import shutil
from itertools import count
from pathlib import Path

import pytest
import yaml
from filelock import FileLock
from support import refusal, run, unwrapped, write

SET = """problems:
- id: q1
  prompt: A cliam.
  loss: squared
  y: {one_of: [11, 23, 37, 41, 59, 61, 73, 89]}
  F: {one_of: [1, 2, 3, 4, 5, 6, 7]}
"""
ROSTER = "name,id\nAnn Lee,1\nBo Wu,2\n"
WRITE = "worksheet --from set.yaml --students roster.csv --format yaml --out hw --key hw/key.html"
ANNS = Path("hw/sheets/Ann-Lee-1.yaml")


@pytest.fixture(autouse=True)
def handed_out(scratch):
    write("set.yaml", SET)
    write("roster.csv", ROSTER)
    run(WRITE)


def contents():
    files = (path for path in Path("hw").rglob("[!.]*") if path.is_file())
    return {path.as_posix(): path.read_text("utf-8") for path in files}


def numbers():
    problems = {
        path.stem: yaml.safe_load(path.read_text("utf-8"))["problems"][0]
        for path in Path("hw/sheets").iterdir()
    }
    return {sheet: (one["y"], one["F"]) for sheet, one in problems.items()}


def fill_in():
    ANNS.write_text(ANNS.read_text("utf-8").replace("answer:\n", "answer: 12345\n"), "utf-8")


def test_a_mended_word_reaches_every_file_and_changes_no_number():
    before = numbers()
    write("set.yaml", SET.replace("cliam", "claim"))
    run(WRITE)
    assert numbers() == before and not Path("hw/earlier").exists()
    assert all("A claim." in text for text in contents().values())


def test_a_filled_in_sheet_outlasts_new_wording():
    fill_in()
    write("set.yaml", SET.replace("cliam", "claim"))
    run(WRITE)
    assert "12345" in ANNS.read_text("utf-8")


def test_what_force_replaces_is_kept():
    fill_in()
    for number, score in enumerate(["8", "9"], 1):
        before = {name: text for name, text in contents().items() if "earlier" not in name}
        write("set.yaml", SET.replace("{one_of: [1, 2, 3, 4, 5, 6, 7]}", score))
        assert "--force" in refusal(WRITE)
        run(WRITE + " --force")
        for name, text in before.items():
            assert contents()[name.replace("hw/", f"hw/earlier/{number}/")] == text


def test_a_key_cannot_take_a_sheets_name():
    assert "among the students' sheets" in refusal(WRITE.replace("key.html", "sheets/Bo-Wu-2.html"))


def test_a_second_run_at_once_is_refused():
    with FileLock("hw/.lock"):
        assert "another run" in refusal(WRITE)


class Killed(BaseException):
    pass


def run_until(renames, command, monkeypatch):
    """Whether the command was killed, as it was about to make one more rename than this."""
    made, rename = count(), Path.replace

    def replace(path, target):
        if next(made) == renames:
            shutil.copytree("hw", "as-killed")  # A real kill runs no `finally`.
            raise Killed
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        try:
            run(command)
        except Killed:
            shutil.rmtree("hw")
            Path("as-killed").rename("hw")
            return True
    return False


@pytest.mark.parametrize(
    ("old", "new", "option"), [("cliam", "claim", ""), ("[1, 2, 3, 4, 5, 6, 7]", "[9]", " --force")]
)
def test_the_same_command_finishes_a_run_killed_at_any_rename(old, new, option, monkeypatch):
    fill_in()
    shutil.copytree("hw", "start")
    write("set.yaml", SET.replace(old, new))
    write("roster.csv", ROSTER + "Cy Young,3\n")
    run(WRITE + option)
    finished = contents()
    for renames in count():
        shutil.rmtree("hw")
        shutil.copytree("start", "hw")
        if not run_until(renames, WRITE + option, monkeypatch):
            break
        run(WRITE + option)
        assert contents() == finished and not list(Path("hw").rglob(".srmcalc-*"))
    assert renames >= 5


@pytest.mark.parametrize(
    "roster",
    [
        "name,id,email\nAnn Lee,1,ann@x.org\nBo Wu,2,bo@x.org\n",
        "name,id\nAnne Leigh,1\nBo Wu,22\n",
        "First name,Last name,Username\nBo,Wu,bwu\nAnn,Lee,alee\n",
        "name,OrgDefinedId\nA. Lee,#1\nB. Wu,#2\n",
    ],
)
def test_a_student_keeps_their_version_when_the_roster_changes(roster):
    before = numbers()
    write("roster.csv", roster)
    run(WRITE)
    assert numbers() == before


def test_an_unclear_roster_is_refused_with_both_rows():
    before = contents()
    write("roster.csv", "name,email\nAnn Lee,a@x.org\nAnn Lee,b@x.org\n")
    message = refusal(WRITE)
    assert "Ann Lee (a@x.org) and Ann Lee (b@x.org)" in message and contents() == before


def test_a_student_who_left_is_still_marked_unless_forced():
    write("roster.csv", "name,id\nAnn Lee,1\n")
    run(WRITE)
    assert len(numbers()) == 2
    assert "no longer marked: Bo-Wu-2" in unwrapped(run(WRITE + " --force").stderr)
    assert len(numbers()) == 1 and Path("hw/earlier/1/sheets/Bo-Wu-2.yaml").exists()
