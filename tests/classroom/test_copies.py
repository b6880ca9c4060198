import pytest
from support import run, run_json, unwrapped, write

SET = """problems:
  - id: a
    loss: squared
    y: 5
    F: 3
    answer: {}
  - id: b
    loss: absolute
    y: [3, 1]
    F: 2
    answer: [1, -1]
"""
GRADE = "grade set.yaml --answers in"


@pytest.fixture(autouse=True)
def problem_set(scratch):
    write("set.yaml", SET.format(""))


def verdicts(command=GRADE):
    by_student = {}
    for result in run_json(command)["results"]:
        by_student.setdefault(result["student"], []).append(result["verdict"][0])
    return {student: "".join(letters) for student, letters in by_student.items()}


def test_a_folder_of_copies():
    write("in/s1.yaml", "problems:\n- {id: A, y: 7, answer: 4}\n- {id: z, answer: 1}\n")
    write("in/s2.yaml", "problems: [")
    write("in/s3.yml", "problems:\n- {id: b, answer: [1, -1]}\n")
    write("in/notes.txt", "")
    assert verdicts() == {"s1": "wbb", "s2": "uuu", "s3": "brr"}
    assert all(words in run(GRADE).stderr for words in ("id z", "s2.yaml", "notes.txt"))


def test_each_inner_folder_names_its_student():
    for path in ("s1/set", "s2/work/set (1)", "g/s3/a", "g/s4/a", "S 5_81_assignsubmission_file/a"):
        write(f"in/{path}.yaml", SET.format(2))
    assert verdicts() == dict.fromkeys(["s1", "s2", "s3", "s4", "S 5"], "rrr")
    assert verdicts(GRADE + "/s1/set.yaml") == {"s1": "rrr"}
    assert not run(GRADE).stderr


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("    answer: |7-9|", "r"),
        ("    answer:2", "r"),
        ("\tanswer: 2", "r"),
        ("answer: 2", "r"),
        ("    answer: [2", "u"),
        ("    answer: *", "u"),
        ("    answer: 2\n    oops", "r"),
    ],
)
def test_a_bad_line_spoils_at_most_its_own_problem(line, verdict):
    write("in/s.yaml", SET.replace("    answer: {}", line))
    assert verdicts() == {"s": verdict + "rr"}
    assert "s.yaml, line" in run(GRADE).stderr


def test_a_copy_of_another_sheet_is_pointed_out():
    write("in/s1.yaml", SET.format(4).replace("y: 5", "y: 7"))
    write("in/s2.yaml", SET.format(2).replace("[3, 1]", "['3',1]"))
    warnings = unwrapped(run(GRADE).stderr)
    assert "s1.yaml: this copy's questions differ from the set's in a." in warnings
    assert "s2" not in warnings
