"""A real scheduler and two worker processes on loopback, with cache folders of their own."""

import gc
import json
import os
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
from distributed import Client, LocalCluster

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.cluster import connect
from fakenews_lab.evaluation.runner import Runner, task
from tests.support import ROOT, wait_until
from tests.test_runner import DATA, MODELS, all_scores


def slow_sum(numbers, offset):
    time.sleep(0.15)
    return numbers.sum() + offset, os.getpid()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    paths = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"FAKENEWS_LAB_CACHE": str(folder / "cache"), "PYTHONPATH": paths}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *local]
        processes.append(
            subprocess.Popen(command, env=environment, cwd=folder, stderr=subprocess.DEVNULL)
        )

    try:
        file = folder / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:], folder
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_results_equal_the_local_ones_and_land_in_the_clients_cache(cluster, tmp_path):
    address, _, folder = cluster
    remote = Runner(scheduler=address, cache=tmp_path / "a").fit(MODELS, DATA)
    assert all_scores(remote) == all_scores(Runner(jobs=1, cache=tmp_path / "b").fit(MODELS, DATA))
    again = Runner(jobs=1, cache=tmp_path / "a")
    again.fit(MODELS, DATA)
    assert again.computed == 0
    assert not (folder / "cache").exists()


def test_runners_share_a_client_that_outlives_them(cluster, tmp_path):
    client = connect(cluster[0])
    assert Runner(scheduler=cluster[0], cache=tmp_path).call(abs, -1) == 1
    gc.collect()
    assert connect(cluster[0]) is client
    assert client.status == "running"


def test_a_tasks_error_reaches_the_client(cluster, tmp_path):
    with pytest.raises(ZeroDivisionError):
        Runner(scheduler=cluster[0], cache=tmp_path).call(divmod, 1, 0)


def test_a_worker_killed_midway_costs_only_time(cluster, tmp_path):
    address, workers, _ = cluster

    def kill_one(done, total):
        if done == 8:
            workers[0].kill()

    arrays = [np.full(50_000, n) for n in range(6)]
    runner = Runner(scheduler=address, cache=tmp_path, on_progress=kill_one)
    results = runner.run({n: task(slow_sum, arrays[n % 6], n) for n in range(24)})
    assert [total for total, _ in results.values()] == [n % 6 * 50_000 + n for n in range(24)]
    assert {pid for _, pid in results.values()} <= {worker.pid for worker in workers}
    assert runner.call(os.getpid) == workers[1].pid


def test_a_cluster_that_goes_away_is_a_clear_error(cluster, tmp_path):
    address, _, _ = cluster

    def shut_down(done, total):
        if done == 1:
            Client(address).shutdown()

    runner = Runner(scheduler=address, cache=tmp_path, on_progress=shut_down)
    with pytest.raises(LabError, match="lost a fit"):
        runner.run({n: task(slow_sum, np.zeros(1), n) for n in range(200)})


def test_a_worker_with_several_threads_is_refused_even_if_it_joins_late(tmp_path):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, threads_per_worker=2, **local) as late:
        runner = Runner(scheduler=late.scheduler_address, cache=tmp_path)
        late.scale(1)
        with pytest.raises(LabError, match="--nthreads 1"):
            runner.call(abs, -1)


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(LabError, match="No Dask scheduler answers"):
            Runner(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
