"""Running calls on a Dask cluster, which must have workers with this very code."""

import hashlib
import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from typing import Any

from stylo_utils.errors import StyloError
from stylo_utils.paths import PACKAGE

PATIENCE_SECONDS = 30  # without a worker: long enough for one that died to be started again


@cache
def code_version() -> str:
    """A digest of the package's code that is the same in a checkout and a wheel, on any system."""
    files = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "_project" not in path.parents]
    sources = sorted(path.read_text(encoding="utf-8") for path in files)
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:16]


def connect(address: str) -> Any:
    """A Dask client of the scheduler at `address`."""
    try:
        from distributed import Client
    except ImportError as error:
        raise StyloError('--scheduler needs Dask: pip install ".[dask]"') from error
    try:
        return Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise StyloError(f"{address}: no Dask scheduler answers there ({error})") from error


def run_on_cluster(calls: Sequence[Callable[[], Any]], client: Any) -> Iterator[Any]:
    """Each call's result, as it finishes. No call may return None."""
    import cloudpickle
    from distributed import KilledWorker, as_completed

    # Nested, so that it travels whole and runs even where Stylo is not installed. Each job checks
    # for itself, because a worker may join at any time.
    def if_same_code(version: str, call: bytes) -> Any:
        try:
            from stylo_utils.evaluate.dask_cluster import code_version
        except ImportError:
            return None
        return pickle.loads(call)() if code_version() == version else None

    futures = [
        client.submit(if_same_code, code_version(), cloudpickle.dumps(call), pure=False)
        for call in calls
    ]
    finished, deserted = threading.Event(), threading.Event()

    def watch_workers() -> None:  # Dask itself would wait for a worker for ever
        with suppress(OSError, RuntimeError, CancelledError):  # the cluster has stopped
            while not finished.wait(1):
                try:
                    client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
                except TimeoutError:
                    deserted.set()
                    client.cancel(futures)

    threading.Thread(target=watch_workers, daemon=True).start()
    try:
        for future in as_completed(futures):
            if (result := future.result()) is None:
                raise StyloError("a worker has another version of Stylo, or none; install this one")
            yield result
    except KilledWorker as error:  # Dask has already tried the job on other workers
        raise StyloError("a job keeps killing its worker, perhaps for lack of memory") from error
    except CancelledError as error:
        cause = "has no workers" if deserted.is_set() else "dropped the jobs"
        raise StyloError(f"the cluster {cause}; run this again to go on") from error
    finally:
        finished.set()
