import re
from pathlib import Path

import pytest
from support import ROOT, refusal, run, run_json, unwrapped, write

from srmcalc import __version__
from srmcalc.kinds import registry

BUNDLED = sorted((ROOT / "problems").glob("*.yaml"))
ONE = "problems:\n- {id: a, loss: logistic01, y: 1, F: log 2}\n"
STATEMENTS = """problems:
- id: c
  statements:
  - {id: many-trees-overfit, text: Opposite of ours., truth: false, reason: Secret., source: Book}
  - {text: Stumps have two leaves., truth: true}
"""


def read(name):
    return Path(name).read_text(encoding="utf-8")


def keys_of(path):
    lines = {}
    for result in run_json(f"grade '{path}'")["results"]:
        key = result["key"]
        text = key if isinstance(key, str) else key["exact"] or repr(key["value"])
        lines.setdefault(result["id"], []).append(text)
    return [", ".join(values) for values in lines.values()]


def percent_with_its_keys(marked_by):
    """The score of sheet.yaml, filled in with the keys that the tutor's own copy gives."""
    answers = iter(keys_of("key.yaml"))
    write(
        "in/s.yaml", re.sub("answer:\n", lambda _: f"answer: {next(answers)}\n", read("sheet.yaml"))
    )
    command = f"grade '{marked_by}' --answers in"
    assert not run(command).stderr and next(answers, None) is None
    return run_json(command)["score"]["percent"]


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.name)
def test_every_bundled_file_makes_a_sheet_that_its_source_marks(path):
    run(f"worksheet --from '{path}' --out sheet.yaml --key key.yaml")
    assert percent_with_its_keys(path) == percent_with_its_keys("sheet.yaml") == 100
    assert not re.search("(truth|reason|hint|answer): .", read("sheet.yaml").partition("\n")[2])


@pytest.mark.sweep
@pytest.mark.parametrize("template", registry.templates(), ids=lambda one: one.name)
@pytest.mark.parametrize("options", ["", pytest.param("--choices", marks=pytest.mark.sweep)])
def test_every_template_makes_a_sheet_that_can_be_marked(template, options, monkeypatch):
    monkeypatch.setattr(registry, "templates", lambda: [template])
    topics = ",".join(f"{topic}:{template.levels[-1]}" for topic in template.topics)
    count = len(template.topics)
    options += f" --seed 1 --topic {topics} --count {count}"
    run(f"worksheet {options} --out sheet.yaml --key key.yaml")
    assert percent_with_its_keys("sheet.yaml") == 100


@pytest.mark.parametrize("options", ["", "--choices", "--exam", "--level 3", "--topic hinge"])
def test_a_worksheet_holds_the_quizs_questions(options):
    options += " --seed 7 --count 12"
    run(f"worksheet {options} --out set.yaml")
    score = run_json(f"quiz {options}", "\n".join(keys_of("set.yaml")))["score"]
    assert score["right"] == score["total"] >= 12
    assert run_json("progress")["answered"] == 12


@pytest.mark.parametrize("options", ["", "--choices"])
def test_a_tutors_statements_stay_secret_and_keep_their_letters(options):
    write("p.yaml", STATEMENTS)
    output = run(f"worksheet --from p.yaml --out sheet.yaml {options}").stdout
    assert "against the source file" in unwrapped(output)
    assert not re.search("truth|Secret|Book|many-trees", read("sheet.yaml"))
    assert "C: II only" in read("sheet.yaml") and keys_of("p.yaml") == ["C"]
    assert "tutor's file" in refusal("grade sheet.yaml")


def test_new_options_need_a_marking_copy():
    write("p.yaml", ONE)
    assert "--key marking.yaml" in unwrapped(
        run("worksheet --from p.yaml --choices --out s.html").stdout
    )


def test_a_sheet_keeps_every_problem_unless_a_count_is_given():
    write("p.yaml", "problems:\n" + "- {loss: squared, y: 3, F: 1}\n" * 15)
    run("worksheet --from p.yaml --out all.yaml")
    run("worksheet --from p.yaml --out some.yaml --count 4")
    assert (len(keys_of("all.yaml")), len(keys_of("some.yaml"))) == (15, 4)
    write("p.yaml", "problems:\n" + "- {loss: squared, y: 3, F: 1}\n" * 501)
    assert "--count" in refusal("worksheet --from p.yaml --out more.yaml")


def test_a_sheet_states_the_settings_that_its_key_depends_on():
    fields = "loss: poisson, method: xgboost, min_leaf: 2, rate: 0.3, rounds: 1"
    write("p.yaml", f"problems:\n- {{{fields}, data: {{x: [1, 2, 3, 4], y: [0, 1, 5, 7]}}}}")
    run("worksheet --from p.yaml --out sheet.yaml")
    sheet = unwrapped(read("sheet.yaml").replace("#", ""))
    for words in ("λ = 1", "h = (y + 2mu)/3", "at least 2 rows", "library_version: 3.5.0"):
        assert words in sheet


def test_a_page_is_offline_and_overwrites_nothing():
    write("p.yaml", ONE.replace("id: a", "id: a, prompt: <script>x</script>"))
    command = "worksheet --from p.yaml --out sheet.html --key key.html"
    run(command)
    sheet, key = read("sheet.html"), read("key.html")
    assert "<math>" in sheet and "http" not in sheet and "<script>x" not in sheet + key
    assert "0.3333" in key and "0.3333" not in sheet
    Path("sheet.html").unlink()
    assert "--force" in refusal(command) and not Path("sheet.html").exists()
    assert "of its own" in refusal("worksheet --out a.html --key a.html")


@pytest.mark.parametrize(
    "options", ["--from in --out in/p.yaml", "--from in/p.yaml --out link.yaml"]
)
def test_no_input_is_overwritten(options):
    write("in/p.yaml", ONE)
    Path("link.yaml").hardlink_to("in/p.yaml")
    assert "inputs" in refusal(f"worksheet {options} --force")
    assert read("in/p.yaml") == ONE


def test_a_sheet_of_the_first_release_is_still_marked():
    sheet = ROOT / "tests/fixtures/sheet-0.1.0.yaml"
    assert run_json(f"grade '{sheet}'")["score"]["percent"] == 100


def test_sheets_and_keys_name_their_release():
    run("worksheet --out s.yaml --key k.html")
    run("worksheet --out s.html --key k.yaml")
    assert all(
        f"srmcalc {__version__}" in read(name) for name in ("s.yaml", "s.html", "k.yaml", "k.html")
    )
