import os
import sys
import threading
import time
from unittest.mock import Mock, call

import dask
import joblib
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from threadpoolctl import threadpool_info, threadpool_limits

from stylo_utils import StyloError
from stylo_utils.evaluate import dask_cluster
from stylo_utils.evaluate.jobs import replication, run_jobs
from stylo_utils.evaluate.splits import paper_trial
from stylo_utils.experiments.graph.models import TABLE_2, compare


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STYLO_CACHE", str(tmp_path))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")


def local_cluster(workers, processes=True):
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, processes=processes, protocol="tcp", **options)


@pytest.fixture(scope="module")
def cluster():
    # Or Dask would try a job four times, and wait 30 s for a dead worker to answer.
    hurry = {"distributed.scheduler.allowed-failures": 1, "distributed.comm.timeouts.connect": 5}
    with dask.config.set(hurry), local_cluster(2) as running:
        yield running.scheduler_address


def test_a_stopped_run_resumes_and_a_finished_one_starts_afresh():
    calls, stop_at = [], [2]

    def square(number):
        if number in stop_at:
            raise KeyboardInterrupt
        calls.append(number)
        return number**2

    def run():
        with joblib.parallel_config("sequential"), replication("toy"):
            return run_jobs("squares", square, zip(range(4)))

    with pytest.raises(KeyboardInterrupt):
        run()
    stop_at.clear()
    assert run() == run() == [0, 1, 4, 9]
    assert calls == [0, 1, 2, 3, 0, 1, 2, 3]


@pytest.mark.parametrize("on_cluster", [False, True])
def test_a_killed_worker_loses_no_result(on_cluster, cluster, tmp_path):
    if not on_cluster and joblib.cpu_count() < 2:
        pytest.skip("one core: the jobs would run in this process")
    died = tmp_path / "died"

    def square(number):
        if number == 3 and not died.exists():
            died.touch()
            os._exit(1)
        return number**2

    with replication("toy", cluster if on_cluster else None):
        assert run_jobs("squares", square, zip(range(6))) == [0, 1, 4, 9, 16, 25]
    assert died.exists()


def test_a_job_that_always_kills_its_worker_is_named(cluster):
    with pytest.raises(StyloError, match="keeps killing"), replication("toy", cluster):
        run_jobs("exits", os._exit, [(1,)])


def test_a_cluster_that_stops_is_named():
    with local_cluster(0) as stopping, replication("toy", stopping.scheduler_address):
        threading.Timer(0.5, stopping.close).start()
        with pytest.raises(StyloError, match="dropped the jobs"):
            run_jobs("naps", time.sleep, [(1,)])


def test_a_cluster_with_no_workers_is_named(monkeypatch):
    monkeypatch.setattr(dask_cluster, "PATIENCE_SECONDS", 0.1)
    with (
        local_cluster(0) as empty,
        pytest.raises(StyloError, match="no workers"),
        replication("toy", empty.scheduler_address),
    ):
        run_jobs("naps", time.sleep, [(1,)])


def test_a_cluster_that_loses_its_workers_is_named_and_the_run_goes_on(monkeypatch, tmp_path):
    monkeypatch.setattr(dask_cluster, "PATIENCE_SECONDS", 0.1)

    def double(number):
        time.sleep(0.2)
        return 2 * number

    def remove_the_worker_after_one_job(cluster):
        for _ in range(600):
            if any((tmp_path / "unfinished").glob("toy/*/[!.]*")):
                break
            time.sleep(0.05)
        cluster.scale(0)

    with local_cluster(1, processes=False) as shrinking:
        threading.Thread(target=remove_the_worker_after_one_job, args=[shrinking]).start()
        with (
            pytest.raises(StyloError, match="no workers"),
            replication("toy", shrinking.scheduler_address),
        ):
            run_jobs("doubles", double, zip(range(30)))
    monkeypatch.setattr(time, "sleep", naps := Mock())
    with joblib.parallel_config("sequential"), replication("toy"):
        assert run_jobs("doubles", double, zip(range(30))) == list(range(0, 60, 2))
    assert naps.call_args_list.count(call(0.2)) < 30


def test_a_worker_with_other_code_is_named(cluster, monkeypatch):
    monkeypatch.setattr(dask_cluster, "code_version", lambda: "newer")
    with pytest.raises(StyloError, match="another version"), replication("toy", cluster):
        run_jobs("processes", os.getpid, [()])


def test_a_worker_without_stylo_is_named(cluster):
    name = dask_cluster.__name__
    with Client(cluster, set_as_default=False) as client:
        client.run(lambda: sys.modules.update({name: None}))  # so that importing it fails
        try:
            with pytest.raises(StyloError, match="or none"), replication("toy", cluster):
                run_jobs("processes", os.getpid, [()])
        finally:
            client.run(lambda: sys.modules.pop(name))


def test_the_version_ignores_line_ends_and_the_book_inside_a_wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_cluster, "PACKAGE", tmp_path)
    version = dask_cluster.code_version.__wrapped__
    (tmp_path / "a.py").write_bytes(b"x = 1\n")
    first = version()
    (tmp_path / "a.py").write_bytes(b"x = 1\r\n")
    (tmp_path / "_project").mkdir()
    (tmp_path / "_project" / "numbers.py").write_bytes(b"y = 2\n")
    assert version() == first
    (tmp_path / "a.py").write_bytes(b"x = 2\n")
    assert version() != first


def test_a_cluster_of_other_processes_gets_the_same_tables(cluster, practice_mail):
    jobs = [(paper_trial(practice_mail, author), TABLE_2) for author in ("ada", "gus")]
    with replication("toy", cluster):
        tables = run_jobs("authors", compare, jobs)
        assert run_jobs("processes", os.getpid, [()]) != [os.getpid()]
    for table, job in zip(tables, jobs, strict=True):
        pd.testing.assert_frame_equal(table, compare(*job))


def test_a_replication_sums_on_one_thread():
    with replication("toy"):
        assert {pool["num_threads"] for pool in threadpool_info()} == {1}


def test_a_job_sums_on_one_thread_whatever_its_process_allows():
    with joblib.parallel_config("sequential"), threadpool_limits(2):
        (pools,) = run_jobs("pools", threadpool_info, [()])
    assert {pool["num_threads"] for pool in pools} == {1}


def test_a_bad_address_is_named():
    with pytest.raises(StyloError, match="no Dask scheduler"), replication("toy", "nope://"):
        pass
