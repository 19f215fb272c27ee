"""The one runner of every fit: seeded, parallel, and cached as each fit ends."""

import uuid
import warnings
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import joblib
from sklearn.base import BaseEstimator

from fakenews_lab import locations
from fakenews_lab.evaluation import workers
from fakenews_lab.evaluation.cache import ResultCache
from fakenews_lab.evaluation.fingerprint import Fingerprinter
from fakenews_lab.evaluation.fitting import fit_and_predict, seeded
from fakenews_lab.evaluation.loaded_code import Unkeyable
from fakenews_lab.evaluation.results import NotRun, Outcome
from fakenews_lab.evaluation.splits import Holdout

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Task:
    """A call whose result depends on its arguments alone. Make one with `task`."""

    function: Callable[..., Any]
    args: tuple[Any, ...] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    cost: float = 0.0
    """A rough measure of its length. The longest tasks start first."""
    wide: bool = False
    """Run alone, with one thread a job: for a single long fit such as a transformer's."""
    may_fail: bool = False
    """An exception becomes `NotRun("failed: ...")` in place of stopping the run."""

    def options(self, **changes: Any) -> "Task":
        return replace(self, **changes)


def task(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Task:
    return Task(function, args, kwargs)


class Runner:
    """Each task runs on one thread, so results do not depend on the number of jobs."""

    def __init__(
        self,
        seed: int = 0,
        jobs: int | None = None,
        scheduler: str | None = None,
        cache: Path | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.seed = seed
        self.jobs = jobs or joblib.cpu_count()
        self.cache = ResultCache(cache or locations.fits_folder())
        self.on_progress = on_progress or (lambda done, total: None)
        self.computed = 0
        """How many tasks were really run, and not served from the cache."""
        self._client = None
        if scheduler:
            from fakenews_lab.evaluation.cluster import connect

            self._client = connect(scheduler)

    def fit(
        self, models: Mapping[Key, BaseEstimator | NotRun], data: Holdout
    ) -> dict[Key, Outcome]:
        """Each model's predictions on one holdout."""
        return self.run({key: self.fitting(model, data) for key, model in models.items()})

    def fitting(self, model: BaseEstimator | NotRun, data: Holdout) -> Task | NotRun:
        """The task of one fit, to mix with others in `run`."""
        if isinstance(model, NotRun):
            return model
        return Task(
            fit_and_predict,
            (self.seeded(model), data),
            cost=getattr(data.X_train, "size", 0),
            wide=getattr(model, "uses_all_cores", False),
            may_fail=True,
        )

    def seeded(self, model: BaseEstimator) -> BaseEstimator:
        return seeded(model, self.seed)

    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """One cached call."""
        return self.run({0: Task(function, args, kwargs)})[0]

    def run(self, tasks: Mapping[Key, Task | NotRun]) -> dict[Key, Any]:
        """Each task's result under its key, in the given order. Equal tasks run once."""
        fingerprint = Fingerprinter()
        digests: dict[Key, str] = {}
        results: dict[str, Any] = {}
        missing: dict[str, tuple[Task, workers.Order]] = {}
        for key, wanted in tasks.items():
            if isinstance(wanted, NotRun):
                continue
            order = self._order(wanted, fingerprint)
            digests[key] = order.key
            try:
                results[order.key] = self.cache[order.key]
            except KeyError:
                missing[order.key] = wanted, order
        longest_first = sorted(missing.values(), key=lambda pair: -pair[0].cost)
        jobs = [(order, wanted.args, wanted.kwargs) for wanted, order in longest_first]
        if jobs:
            self.on_progress(0, len(jobs))
        for done, (digest, result) in enumerate(self._results(jobs), 1):
            results[digest] = result
            self.computed += 1
            if missing[digest][1].code_digest and not isinstance(result, NotRun):
                self.cache[digest] = result
            self.on_progress(done, len(jobs))
        return {key: results[digests[key]] if key in digests else tasks[key] for key in tasks}

    def _order(self, wanted: Task, fingerprint: Fingerprinter) -> workers.Order:
        try:
            key, code = fingerprint.key((wanted.function, wanted.args, wanted.kwargs))
            digest = fingerprint.code_digest(code)
        except Unkeyable as cause:
            message = f"A task runs in this process and is not cached: it depends on {cause}."
            warnings.warn(message, stacklevel=1)
            key, code, digest = uuid.uuid4().hex, (), None
        threads = self.jobs if wanted.wide else 1
        return workers.Order(key, wanted.function, code, digest, threads, wanted.may_fail)

    def _results(self, jobs: list[workers.Job]) -> Iterator[tuple[str, Any]]:
        # Without a key there is no telling whether a worker holds the same code.
        sent = [job for job in jobs if job[0].code_digest and (self._client or job[0].threads == 1)]
        if self._client and sent:
            from fakenews_lab.evaluation.cluster import on_cluster

            yield from on_cluster(sent, self._client)
        elif self.jobs > 1 and len(sent) > 1:
            yield from workers.on_local_workers(sent, self.jobs)
        else:
            yield from workers.in_this_process(sent)
        done = {job[0].key for job in sent}
        yield from workers.in_this_process([job for job in jobs if job[0].key not in done])
