"""Every console and Python example in the README and the manual runs and prints what is shown.

In the output shown, `...` stands for anything. A block that opens with a `# name` comment is a
file that the page's examples may use.
"""

import doctest
import re
import shutil

import pytest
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
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
