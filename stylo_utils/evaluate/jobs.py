"""Running an experiment's jobs on every core or on a cluster, and resuming after a stop."""

import pickle
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import joblib
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from stylo_utils.errors import StyloError
from stylo_utils.paths import PACKAGE, cache_folder, digest, replacing

ATTEMPTS = 3  # after that, it is the job that kills its worker
# The running replication's folder of finished jobs, and its Dask client.
_current: ContextVar[tuple[Path | None, Any]] = ContextVar("replication", default=(None, None))


@contextmanager
def replication(name: str, scheduler: str | None = None) -> Iterator[None]:
    """Keep each finished job until the block ends well, so that a stopped run can go on.

    Results are kept only for the same code and input. `scheduler` is a Dask cluster's address.
    """
    code = digest(PACKAGE.rglob("*.py"))
    folder = cache_folder() / "unfinished" / name
    # One BLAS thread, as each job has: more would sum in another order and move some results.
    import_module("sklearn")  # only libraries that are already loaded can be limited
    with ExitStack() as stack, threadpool_limits(1):
        client = stack.enter_context(_dask_client(scheduler)) if scheduler else None
        stack.callback(_current.reset, _current.set((folder / code, client)))
        yield
    shutil.rmtree(folder, ignore_errors=True)


def run_jobs(title: str, work: Callable[..., Any], jobs: Iterable[tuple]) -> list[Any]:
    """`work(*job)` for each job, in order, with a progress bar."""
    jobs, (folder, client) = list(jobs), _current.get()
    paths = [folder and folder / joblib.hash((title, work.__name__, job)) for job in jobs]
    done = {i: pickle.loads(p.read_bytes()) for i, p in enumerate(paths) if p and p.is_file()}
    with tqdm(desc=title, total=len(jobs), initial=len(done), mininterval=2) as progress:
        for _ in range(ATTEMPTS):
            left = [(i, work, job) for i, job in enumerate(jobs) if i not in done]
            try:
                for i, result in _as_they_finish(left, client):
                    done[i] = result
                    progress.update()
                    if path := paths[i]:
                        with replacing(path) as file:
                            file.write_bytes(pickle.dumps(result))
            except BrokenExecutor:  # a local worker died; Dask deals with its own
                continue
            return [done[i] for i in range(len(jobs))]
    raise StyloError(f"{title}: workers were killed {ATTEMPTS} times, perhaps for lack of memory")


def _as_they_finish(calls: list[tuple], client: Any) -> Iterable[tuple[int, Any]]:
    if client is None:
        parallel = joblib.Parallel(-1, return_as="generator_unordered")
        return parallel(joblib.delayed(_numbered)(*call) for call in calls)
    # Not through joblib's Dask backend, which runs jobs here when the cluster has one thread.
    return _on_cluster(calls, client)


def _on_cluster(calls: list[tuple], client: Any) -> Iterator[tuple[int, Any]]:
    from distributed import KilledWorker, as_completed

    futures = [client.submit(partial(_numbered, *call), pure=False) for call in calls]
    try:
        yield from (future.result() for future in as_completed(futures))
    except KilledWorker as error:  # Dask has already tried the job on other workers
        raise StyloError("a job keeps killing its worker, perhaps for lack of memory") from error
    except CancelledError as error:
        raise StyloError("the cluster dropped the jobs; run this again to go on") from error


def _numbered(number: int, work: Callable[..., Any], job: tuple) -> tuple[int, Any]:
    with threadpool_limits(1):  # a worker may have inherited OMP_NUM_THREADS
        return number, work(*job)


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise StyloError('--scheduler needs Dask: pip install ".[dask]"') from error
    try:
        return Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise StyloError(f"{address}: no Dask scheduler answers there ({error})") from error
