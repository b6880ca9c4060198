"""Jobs that are shared with a second process, so that a long command can use a second core."""

import gc
import os
import signal
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread
from typing import Any, Self

from srmcalc.caller import Caller, called_by


class SharedJobs:
    """A second process does jobs from the front of the queue, and this one from the back.

    A job must give the same result in either, and both it and its result must be picklable.
    """

    def __init__(self) -> None:
        self._helper = ProcessPoolExecutor(1, initializer=_prepare, initargs=gc.get_threshold())
        self._jobs: dict[Hashable, tuple[Callable[[], Any], Future]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._helper.shutdown(cancel_futures=True)

    def add(self, name: Hashable, job: Callable[[], Any]) -> None:
        """Queue a job, unless there is already one of this name."""
        if name not in self._jobs:
            with called_by(Caller()):  # So that the second process inherits no progress bar.
                self._jobs[name] = job, self._helper.submit(job)

    def finish(self) -> dict[Hashable, Any]:
        """Do the jobs that have not been begun, wait for the rest, and give each result by name."""
        jobs = self._jobs.items()
        own = {name: job() for name, (job, future) in reversed(jobs) if future.cancel()}
        return own | {name: future.result() for name, (_, future) in jobs if name not in own}


def _prepare(*thresholds: int) -> None:
    gc.set_threshold(*thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process answers Ctrl+C for both.
    Thread(target=_end_with_the_first_process, daemon=True).start()


def _end_with_the_first_process() -> None:
    """If the first process is killed, this one would otherwise wait for jobs for ever."""
    first = parent_process()
    assert first
    first.join()
    os._exit(1)
