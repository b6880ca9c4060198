import csv
import io

import pytest
from support import refusal, run, run_json, unwrapped, write

SET = """problems:
  - {id: a, loss: squared, y: 1.386, F: 0}
  - {id: b, loss: absolute, y: [3, 1], F: 2}
  - {id: c, loss: logistic01, y: 0, F: log 3, ask: [p, pseudo_residual]}
"""
HEADER = "student,a,b,c.p,c.pseudo_residual\n"
CLEAN = HEADER + 'Peña,1.386,"1, -1",0.75,0.75\n'
GRADE = "grade set.yaml --answers class.csv"


@pytest.fixture(autouse=True)
def problem_set(scratch):
    write("set.yaml", SET)


def verdicts(command=GRADE):
    by_student = {}
    for result in run_json(command)["results"]:
        by_student.setdefault(result["student"], []).append(result["verdict"][0])
    return {student: "".join(letters) for student, letters in by_student.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        'Week 3;;\r\n\r\nName;A;B;C.P;C.Pseudo-Residual\r\nPeña;1,386;"1; -1";0,75;0,75\r\n;;\r\n',
        "student\tc.pseudo_residual\tb\ta\tc.p\nPeña\t0.75\t1, -1\t1.386\t3/4\n",
        'a,student,b,c\n1.386,Peña,1; -1,"0.75, 0.75"\n',
        "sep=,\nMarks, term 1\n" + CLEAN,
    ],
)
def test_files_as_people_save_them(text, encoding):
    write("class.csv", text, encoding)
    assert verdicts() == {"Peña": "rrrrw"}
    assert bool(run(GRADE).stderr) == (encoding == "cp1252")


def test_a_lone_typographic_minus_is_read_as_utf8():
    write("class.csv", HEADER + 'S1,1.386,"1, -1",0.75,−0.75\n')
    assert verdicts() == {"S1": "rrrrr"}


def test_nothing_is_dropped_silently():
    write("class.csv", "student,a,shoe,c.p\nS1,1.386,x,1/4/2026\ns1,2,x,1/(\nS2,1,1,1,1\n")
    assert verdicts() == {"S1": "rbbub", "s1 (class.csv, line 3)": "wbbub", "S2": "ubbuu"}
    warnings = unwrapped(run(GRADE).stderr)
    for words in ("shoe matches no", "headed b,", "headed c (b)", "more than once", "5 cells"):
        assert words in warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("student,x\nS1,1\n", "no row holds the problems' ids"),
        ("student,a,A\nS1,1,2\n", "two columns answer a"),
        (HEADER, "no student's answers"),
        (HEADER + 'S1,"1\nS2,2\n', 'line 2: a " opens here'),
    ],
)
def test_unusable_tables(text, words):
    write("class.csv", text)
    assert words in refusal(GRADE)


def test_the_class_summary():
    write("class.csv", CLEAN + "S2,-1.386,,,\n")
    output = unwrapped(run(GRADE).stdout)
    assert (
        "Peña 2.5 83.3% 4/5" in output and "a 50% sign-flip" in output and "sign-flip 2" in output
    )


def test_the_gradebook_keeps_text_as_text():
    write("class.csv", CLEAN + "=1+1,=1.386,@x;=y,3/4,-0.75\n")
    sheet = run(GRADE + " --format csv").stdout_bytes
    assert sheet.startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert (first["student"], first["percent"], first["a answer"]) == ("Peña", "83.33", "1.386")
    assert [second[name] for name in ("student", "a answer", "b answer", "c answer")] == [
        "'=1+1",
        "'=1.386",
        "'@x; '=y",
        "'(a) 3/4 (b) -0.75",
    ]
