"""polars has one pool of threads. A forked process lacks them, and would wait for them for ever."""

import multiprocessing
import os
import threading

import polars as pl

_PATIENCE_SECONDS = 5
_started_in: int | None = None


def refuse_if_lost() -> None:
    """Raises in a process that was forked after the threads had started."""
    if _started_in not in [None, os.getpid()]:
        raise RuntimeError(
            "urlab cannot work in this process: it was forked after its parent had made a table, "
            "and polars does not survive a fork\n"
            'help: use multiprocessing.get_context("spawn").Pool, or in a notebook '
            "multiprocessing.pool.ThreadPool; urlab releases the GIL"
        )


def start_threads() -> None:
    """Comes before all that makes or writes a table."""
    global _started_in
    if _started_in is None:
        # The parent may have used polars for work of its own.
        is_lost = multiprocessing.parent_process() is not None and not _polars_answers()
        _started_in = os.getppid() if is_lost else os.getpid()
    refuse_if_lost()


def _polars_answers() -> bool:
    query = threading.Thread(target=lambda: pl.DataFrame({"a": [0, 1]}).filter(a=1), daemon=True)
    query.start()
    query.join(_PATIENCE_SECONDS)
    return not query.is_alive()
