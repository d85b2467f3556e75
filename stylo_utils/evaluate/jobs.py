"""Running an experiment's jobs on every core or on a cluster, and resuming after a stop."""

import pickle
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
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
from stylo_utils.evaluate.dask_cluster import code_version, connect, run_on_cluster
from stylo_utils.paths import cache_folder, replacing

ATTEMPTS = 3  # after that, it is the job that kills its worker
# The running replication's folder of finished jobs, and its Dask client.
_current: ContextVar[tuple[Path | None, Any]] = ContextVar("replication", default=(None, None))


@contextmanager
def replication(name: str, scheduler: str | None = None) -> Iterator[None]:
    """Keep each finished job until the block ends well, so that a stopped run can go on.

    Results are kept only for the same code and input. `scheduler` is a Dask cluster's address.
    """
    folder = cache_folder() / "unfinished" / name
    # One BLAS thread, as each job has: more would sum in another order and move some results.
    import_module("sklearn")  # only libraries that are already loaded can be limited
    with ExitStack() as stack, threadpool_limits(1):
        client = stack.enter_context(connect(scheduler)) if scheduler else None
        stack.callback(_current.reset, _current.set((folder / code_version(), client)))
        yield
    shutil.rmtree(folder, ignore_errors=True)


def run_jobs(title: str, work: Callable[..., Any], jobs: Iterable[tuple]) -> list[Any]:
    """`work(*job)` for each job, in order, with a progress bar."""
    jobs = list(jobs)
    folder, client = _current.get()
    # Not `joblib.Memory`, which would keep a result on the disk of the worker that computed it.
    files = {}
    if folder:
        files = {i: folder / joblib.hash((title, work.__name__, job)) for i, job in enumerate(jobs)}
    done = {i: pickle.loads(file.read_bytes()) for i, file in files.items() if file.is_file()}
    with tqdm(desc=title, total=len(jobs), initial=len(done), mininterval=2) as progress:
        for _ in range(ATTEMPTS):
            left = [partial(_numbered, i, work, job) for i, job in enumerate(jobs) if i not in done]
            try:
                for i, result in _as_they_finish(left, client):
                    done[i] = result
                    progress.update()
                    if folder:
                        with replacing(files[i]) as file:
                            file.write_bytes(pickle.dumps(result))
            except BrokenExecutor:  # a local worker died; Dask deals with its own
                continue
            return [done[i] for i in range(len(jobs))]
    raise StyloError(f"{title}: workers were killed {ATTEMPTS} times, perhaps for lack of memory")


def _as_they_finish(calls: list[partial], client: Any) -> Iterable[tuple[int, Any]]:
    if client is not None:  # joblib's Dask backend runs jobs here if the cluster has one thread
        return run_on_cluster(calls, client)
    parallel = joblib.Parallel(-1, return_as="generator_unordered")
    return parallel(joblib.delayed(call)() for call in calls)


def _numbered(number: int, work: Callable[..., Any], job: tuple) -> tuple[int, Any]:
    with threadpool_limits(1):  # a worker may have inherited OMP_NUM_THREADS
        return number, work(*job)
