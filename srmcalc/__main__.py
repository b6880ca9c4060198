import gc
import io
import os
import sys


def main() -> None:
    # Collecting during a short command, and again at exit, would be a third of its time.
    gc.set_threshold(2_000_000)
    # NumPy would start a thread for each core, for linear algebra that srmcalc never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A stream that the shell has closed is None. It then acts as an empty file would.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from srmcalc.cli.app import app

        app(prog_name="srmcalc")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
