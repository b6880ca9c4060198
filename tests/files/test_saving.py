import errno
from pathlib import Path

import pytest
from support import run, write

from srmcalc.errors import InputError
from srmcalc.files.saving import save


def test_a_failed_write_changes_no_file(monkeypatch):
    write("sheet.html", "old sheet")
    write("key.html", "old key")
    write_bytes = Path.write_bytes

    def filling_the_disk(path, content):
        write_bytes(path, content[:3])
        if content == b"new key":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", filling_the_disk)
    with pytest.raises(InputError, match=r"key\.html: cannot be written: No space"):
        save({Path("sheet.html"): b"new sheet", Path("key.html"): b"new key"})
    files = {path.name: path.read_text() for path in Path().iterdir()}
    assert files == {"sheet.html": "old sheet", "key.html": "old key"}


@pytest.mark.parametrize("name", ["a.gif", "none/a.png", "d.svg"])
def test_a_bad_plot_file_is_refused_before_any_work(name):
    write("d.svg", "x,y\n1,2\n3,4\n")
    result = run(f"boost d.svg --plot-file {name}", exit_code=2)
    assert not result.stdout and "--plot-file" in result.stderr
