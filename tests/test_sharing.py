"""Jobs that are shared with a second process."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from support import run

from srmcalc.errors import InputError
from srmcalc.maths.reader import read_number
from srmcalc.sharing import SharedJobs


def test_each_job_is_done_once_and_both_processes_take_part():
    with SharedJobs() as jobs:
        jobs.add("first", os.getpid)
        jobs.add("slow", partial(time.sleep, 0.5))
        for number in range(20):
            jobs.add(number, partial(pow, number, 2))
        jobs.add(3, partial(pow, 0, 0))
        jobs.add("last", os.getpid)
        while not jobs._jobs["first"][1].done():
            time.sleep(0.001)
        done = jobs.finish()
    assert [done[number] for number in range(20)] == [number * number for number in range(20)]
    assert done["first"] != done["last"] == os.getpid()


def test_an_error_in_the_second_process_keeps_its_message_and_its_caret():
    with SharedJobs() as jobs, pytest.raises(InputError) as raised:
        jobs.add("bad", partial(read_number, "1 + log(0)"))
        while not jobs._jobs["bad"][1].done():
            time.sleep(0.001)
        jobs.finish()
    assert (raised.value.text, raised.value.span) == ("1 + log(0)", (4, 10))


@pytest.mark.sweep
def test_a_page_is_the_same_where_processes_are_spawned_as_on_windows_and_macos():
    options = ["page", "--seed", "3", "--count", "60", "--out"]
    code = "import multiprocessing as m; m.set_start_method('spawn')\n"
    code += "from srmcalc.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", code, *options, "a.html"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    run(" ".join([*options, "b.html"]))
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()
