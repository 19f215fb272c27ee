"""Running tasks in this process or in local worker processes."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pickle import PicklingError
from typing import Any

import joblib
import psutil
from joblib.externals.loky.process_executor import BrokenProcessPool, TerminatedWorkerError
from threadpoolctl import ThreadpoolController

from fakenews_lab.errors import LabError, ModelUnavailable
from fakenews_lab.evaluation.fingerprint import Fingerprinter
from fakenews_lab.evaluation.loaded_code import Code, Unkeyable
from fakenews_lab.evaluation.results import NotRun

_OPENMP = "OMP_NUM_THREADS"


@dataclass(frozen=True)
class Order:
    """A task's terms. Its arguments travel apart, so that Dask sends each large one only once."""

    key: str
    function: Callable[..., Any]
    code: tuple[Code, ...]
    """The functions and classes that the task names, other than libraries'."""
    code_digest: str | None
    """None for a task that cannot be keyed."""
    threads: int
    may_fail: bool


Job = tuple[Order, tuple[Any, ...], Mapping[str, Any]]


@cache
def _thread_pools(modules_loaded: int) -> ThreadpoolController:
    """Looking for pools is slow, and only an import can add one."""
    return ThreadpoolController()


@contextmanager
def _limited_to(threads: int) -> Iterator[None]:
    """A fixed thread count keeps cores from being oversubscribed, and sums in one order."""
    with ExitStack() as undo:
        undo.enter_context(_thread_pools(len(sys.modules)).limit(limits=threads))
        # For libraries that the task itself imports.
        if _OPENMP in os.environ:
            undo.callback(os.environ.update, {_OPENMP: os.environ[_OPENMP]})
        undo.callback(os.environ.pop, _OPENMP)
        os.environ[_OPENMP] = str(threads)
        if torch := sys.modules.get("torch"):
            undo.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(threads)
        # scikit-learn-intelex ignores n_jobs off the main thread, which is where Dask runs tasks.
        if daal := sys.modules.get("daal4py"):
            undo.callback(daal.daalinit, daal.num_threads())
            daal.daalinit(threads)
        yield


def execute(order: Order, /, *args: Any, **kwargs: Any) -> tuple[str, Any]:
    try:
        # Tasks that use joblib inside must not fan out again.
        with (
            _limited_to(order.threads),
            joblib.parallel_config("sequential"),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("ignore")
            return order.key, order.function(*args, **kwargs)
    except ModelUnavailable as error:
        return order.key, NotRun(f"not run: {error}")
    except Exception as error:
        if not order.may_fail:
            raise
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return order.key, NotRun(f"failed: {cause}")


class OtherCode:
    """A worker's answer when it does not hold the code that a task's key describes."""


_held: set[str | None] = set()


def execute_if_same_code(order: Order, /, *args: Any, **kwargs: Any) -> tuple[str, Any]:
    if order.code_digest not in _held:
        with suppress(Unkeyable):
            _held.add(Fingerprinter().code_digest(order.code))
    if order.code_digest not in _held:
        return order.key, OtherCode()
    return execute(order, *args, **kwargs)


def _exit_with(parent: int, generation: int) -> None:
    """Keeps a worker from outliving a kernel that was killed."""

    def watch() -> None:
        psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def in_this_process(jobs: list[Job]) -> Iterator[tuple[str, Any]]:
    for order, args, kwargs in jobs:
        yield execute(order, *args, **kwargs)


def through_joblib(
    run: Callable[..., Any], jobs: list[Job], **options: Any
) -> Iterator[tuple[str, Any]]:
    parallel = joblib.Parallel(return_as="generator_unordered", batch_size=1, **options)
    yield from parallel(joblib.delayed(run)(order, *args, **kwargs) for order, args, kwargs in jobs)


class _LocalWorkers:
    """They outlive a batch, and import modules from disk, so their code may differ from ours."""

    def __init__(self) -> None:
        self._generation = 0
        self._only_here: set[str | None] = set()

    def __call__(self, jobs: list[Job], count: int) -> Iterator[tuple[str, Any]]:
        """Tries the running workers, then new ones, and then this process."""
        left = {job[0].key: job for job in jobs}
        for restart in (False, True):
            sent = [job for job in left.values() if job[0].code_digest not in self._only_here]
            if not sent:
                break
            self._generation += restart
            for key, result in self._answers(sent, count):
                if not isinstance(result, OtherCode):
                    del left[key]
                    yield key, result
                elif restart:
                    self._only_here.add(left[key][0].code_digest)
        yield from in_this_process(list(left.values()))

    def _answers(self, jobs: list[Job], count: int) -> Iterator[tuple[str, Any]]:
        # joblib starts new workers when these arguments change.
        start = {"initializer": _exit_with, "initargs": (os.getpid(), self._generation)}
        try:
            with joblib.parallel_config("loky", inner_max_num_threads=1, **start):
                # Copy-on-write maps: some estimators sort a sparse matrix's indices in place.
                yield from through_joblib(execute_if_same_code, jobs, n_jobs=count, mmap_mode="c")
        except TerminatedWorkerError:
            raise LabError(
                "A worker process died. It was killed, or it ran out of memory. Finished fits are "
                "kept, so the same command goes on from them; fewer jobs need less memory."
            ) from None
        except (BrokenProcessPool, PicklingError):
            return  # a task cannot travel, or names something that the workers' modules lack


on_local_workers = _LocalWorkers()
