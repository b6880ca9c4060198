"""Every console and Python example in the README and the manual runs and prints what is shown.

In the output shown, `...` stands for anything. A block that opens with a `# name` comment is a
file that the page's examples may use.
"""

import doctest
import re
import shutil

import pytest
import yaml
from support import ROOT, run, unwrapped, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page):
    text = page.read_text(encoding="utf-8")
    shutil.copytree(ROOT / "problems", "problems")
    for name, content in re.findall(r"```(?:yaml|text)\n# (\S+)\n(.*?)```", text, re.DOTALL):
        write(name, content)
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for example in re.split(r"^\$ srmcalc ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            output = run(command, exit_code=2 * shown.startswith("Error")).output
            pattern = ".*".join(re.escape(part.strip()) for part in unwrapped(shown).split("..."))
            assert not shown or re.fullmatch(pattern, unwrapped(output)), output
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert not doctest.DocTestRunner().run(examples).failed
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (file, anchor)


def anchors_of(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^-\w ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readmes_counts_are_true():
    readme = unwrapped((ROOT / "README.md").read_text(encoding="utf-8"))
    files = {
        path.name: yaml.safe_load(path.read_text(encoding="utf-8"))["problems"]
        for path in (ROOT / "problems").glob("*.yaml")
    }
    statements = sum(len(one["statements"]) for one in files.pop("concepts.yaml"))
    problems = sum(map(len, files.values()))
    assert f"holds {problems} problems by topic, and {statements} concept statements" in readme
    on_a_page = re.search(r"(\d+) exam-style questions", readme)[1]
    assert f"and {on_a_page} questions" in unwrapped(run("page --help").stdout)
