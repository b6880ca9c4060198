"""A second process, so that a long job can use a second core."""

import gc
import multiprocessing
import signal
from multiprocessing.pool import Pool

from srmcalc.caller import Caller, called_by


def second_process() -> Pool:
    """Start a process that does jobs in the order given, and stops when its `with` block ends."""
    with called_by(Caller()):  # So that it inherits no progress bar.
        return multiprocessing.Pool(1, _prepare, gc.get_threshold())


def _prepare(*thresholds: int) -> None:
    gc.set_threshold(*thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process answers Ctrl+C for both.
