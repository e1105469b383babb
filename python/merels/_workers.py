"""The two ways to have the portions of a sweep played: on threads, and on Ray."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import NamedTuple

from . import _core
from ._game import Position
from ._requests import Progress

# A portion that kills every worker that tries it must not go round for ever.
RETRIES = 20


class Portion(NamedTuple):
    """The games of one row from `first` up to `end`."""

    row: int
    first: int
    end: int


Take = Callable[[Portion, str], None]
"""Given each portion once, with its totals, on the caller's thread."""


def play(start: Position, asked: str, portion: Portion, watch: Progress | None = None) -> str:
    return _core.play_portion(start._core, asked, (portion.first, portion.end), (1, watch))


class Threads:
    def __init__(self, count: int | None) -> None:
        self.count = count or os.cpu_count() or 1

    def play(
        self, starts: Sequence[Position], asked: str, portions: Sequence[Portion], take: Take
    ) -> None:
        is_over = threading.Event()

        def watch(done: int, total: int | None) -> None:
            if is_over.is_set():
                raise CancelledError

        pool = ThreadPoolExecutor(self.count)
        try:
            futures = [pool.submit(play, starts[it.row], asked, it, watch) for it in portions]
            for portion, future in zip(portions, futures, strict=True):
                # On Windows, Ctrl-C does not break a wait that has no end.
                while not wait([future], 0.1).done:
                    pass
                take(portion, future.result())
        finally:
            is_over.set()
            pool.shutdown(cancel_futures=True)


class Ray:
    """A portion counts only when it comes back, and Ray plays it again if its worker has died."""

    def __init__(self) -> None:
        try:
            import ray
        except ImportError as error:
            raise ImportError("sweeps on Ray need the extra `ray`: merels[ray]") from error
        if not ray.is_initialized():
            ray.init()
        self.count = max(1, int(ray.cluster_resources().get("CPU", 1)))

    def play(
        self, starts: Sequence[Position], asked: str, portions: Sequence[Portion], take: Take
    ) -> None:
        import ray

        remote = ray.remote(num_cpus=1, max_retries=RETRIES)(play)
        shared = [ray.put(start) for start in starts]
        tasks = {remote.remote(shared[it.row], asked, it): it for it in portions}
        waiting = list(tasks)
        try:
            while waiting:
                (ready,), waiting = ray.wait(waiting)
                take(tasks[ready], ray.get(ready))
        except ray.exceptions.RayTaskError as error:
            raise error.cause from None
        finally:
            for task in waiting:
                ray.cancel(task)
