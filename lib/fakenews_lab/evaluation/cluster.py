"""Running tasks on a dask.distributed cluster, through joblib."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from typing import Any

import cloudpickle
import joblib
from distributed import Client, KilledWorker, get_worker
from joblib._dask import DaskDistributedBackend

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.workers import (
    Job,
    Order,
    OtherCode,
    execute_if_same_code,
    through_joblib,
)

CONNECT_SECONDS = 4
WORKER_WAIT_SECONDS = 3600  # a batch system may hold workers in its queue
_SHARED_BYTES = 10_000


_clients: dict[str, Client] = {}


def connect(address: str) -> Client:
    """One client an address, which Dask closes at exit.

    Closing it when its runner is collected could happen inside Dask's own lock, and hang there.
    """
    if address not in _clients or _clients[address].status != "running":
        _clients[address] = _new_client(address)
    return _clients[address]


def _new_client(address: str) -> Client:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LabError(
            f"No Dask scheduler answers at {address}. Start one with `dask scheduler`."
        ) from error


class _Backend(DaskDistributedBackend):
    """joblib's own fits locally if the cluster has one worker, and hangs if Dask drops a task."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, super().effective_n_jobs(n_jobs))

    def submit(self, func: Any, callback: Any = None) -> Future[Any]:
        future = super().submit(func, callback)
        future.add_done_callback(lambda done: done.exception() and callback(done.exception()))
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        if isinstance(out, CancelledError | KilledWorker):
            raise LabError(
                "The Dask cluster lost a fit: it was shut down, or the fit's workers were killed "
                "or ran out of memory. Finished fits are kept, so the same command goes on from "
                "them."
            )
        if isinstance(out, BaseException):
            raise out
        return super().retrieve_result_callback(out)


def _unpack_and_execute(order: Order, /, *args: bytes, **kwargs: bytes) -> tuple[str, Any]:
    # Checked on the worker, since a batch system may start one at any time.
    if get_worker().state.nthreads > 1:
        raise LabError(
            "Start the Dask workers with `--nthreads 1 --nworkers N`: "
            "fits in one process would share their random state."
        )
    named = {name: pickle.loads(value) for name, value in kwargs.items()}
    key, result = execute_if_same_code(order, *map(pickle.loads, args), **named)
    if isinstance(result, OtherCode):
        raise LabError(
            "A worker has other code, module settings or library versions than the notebook. "
            "Install the same environment everywhere, and restart the workers after an edit."
        )
    return key, result


def _packer(client: Client) -> Callable[[Any], Any]:
    """Sends each large argument once, as the result of a task.

    Dask can make that again when a worker dies, which it cannot do for scattered data. Plain
    pickles also give each fit ordinary arrays; scikit-learn-intelex rejects those that Dask builds.
    """
    packed: dict[int, Any] = {}

    def pack(value: Any) -> Any:
        if id(value) not in packed:
            content = cloudpickle.dumps(value, protocol=4)
            large = len(content) > _SHARED_BYTES
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                packed[id(value)] = client.submit(bytes, content) if large else content
        return packed[id(value)]

    return pack


def on_cluster(jobs: list[Job], client: Client) -> Iterator[tuple[str, Any]]:
    pack = _packer(client)
    sent: list[Job] = [
        (order, tuple(map(pack, args)), {name: pack(value) for name, value in kwargs.items()})
        for order, args, kwargs in jobs
    ]
    backend = _Backend(client=client, wait_for_workers_timeout=WORKER_WAIT_SECONDS)
    with joblib.parallel_config(backend):
        yield from through_joblib(_unpack_and_execute, sent, n_jobs=-1, pre_dispatch="all")
