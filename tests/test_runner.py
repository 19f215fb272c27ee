import errno
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import make_classification
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_info

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation import fingerprint, loaded_code
from fakenews_lab.evaluation.runner import Runner, task
from fakenews_lab.evaluation.splits import random_split
from fakenews_lab.models import classical
from fakenews_lab.models.classical import random_forest, support_vector_machine
from fakenews_lab.text.vectorisers import TermWeights

X, Y = make_classification(400, 10, random_state=0)
DATA = random_split(Y, 0.25, 0).of(X, Y)
MODELS = {
    "svm": support_vector_machine(),
    "forest": random_forest(n_estimators=10),
    "trees": make_pipeline(ExtraTreesClassifier(5)),
    "linear": LogisticRegression(),
}


def all_scores(outcomes):
    return {name: outcome.score.tolist() for name, outcome in outcomes.items()}


def threads_in_use(_):
    return os.getpid(), {pool["num_threads"] for pool in threadpool_info()}


def test_the_seed_decides_the_results_and_the_jobs_do_not(tmp_path):
    def run(seed, jobs):
        return all_scores(Runner(seed, jobs, cache=tmp_path / f"{seed}-{jobs}").fit(MODELS, DATA))

    assert run(1, 1) == run(1, 2)
    assert run(1, 1)["trees"] != run(2, 1)["trees"]


def test_workers_use_one_thread_each(tmp_path):
    results = Runner(jobs=2, cache=tmp_path).run({n: task(threads_in_use, n) for n in range(4)})
    assert all(pid != os.getpid() and threads == {1} for pid, threads in results.values())


@pytest.fixture
def refits(tmp_path):
    """How many of the models a new runner has to fit, after one run of them all."""
    Runner(jobs=1, cache=tmp_path).fit(MODELS, DATA)

    def count(models=MODELS, data=DATA):
        runner = Runner(jobs=1, cache=tmp_path)
        runner.fit(models, data)
        return runner.computed

    return count


def test_only_what_changed_is_fitted_again(refits):
    assert refits() == 0
    assert refits(MODELS | {"linear": LogisticRegression(C=2)}) == 1
    changed = X.copy()
    changed[0, 0] += 1e-9
    assert refits(data=random_split(Y, 0.25, 0).of(changed, Y)) == 4


def test_new_code_or_a_new_library_never_gets_an_old_result(refits, monkeypatch):
    monkeypatch.setattr("fakenews_lab.reporting.index.SUMMARY_FORMAT", 99)
    assert refits() == 0
    monkeypatch.setattr(classical, "_LABEL_FOLLOWS_SCORE", set())
    assert refits() == 4
    monkeypatch.setitem(loaded_code.library_versions(), "scikit-learn", "99")
    assert refits() == 4


def test_a_damaged_entry_is_computed_again(refits, tmp_path):
    first, second, *_ = [path for path in tmp_path.rglob("*") if path.is_file()]
    first.write_bytes(b"")
    second.write_bytes(second.read_bytes()[:-9] + b"123456789")
    assert (refits(), refits()) == (2, 0)


def test_values_that_differ_have_different_fingerprints():
    def closure(n):
        return lambda: n

    eye = sparse.csr_matrix(np.eye(2))
    values = [
        *(1, 1.0, True, "1", [1], (1,), [[1], []], [[], [1]], {"a": 1}, {"b": 1}),
        *(np.zeros(2), np.zeros((2, 1)), np.zeros(2, int), eye, eye[::-1]),
        *(pd.Series(["ab", "c"]), pd.Series(["a", "bc"]), pd.Series(["abc", None])),
        *(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]}), closure(1), closure(2)),
        *(TermWeights(), TermWeights("counts"), TermWeights().fit(eye), np.sum, np.mean),
        *([closure(1), closure(2)], [closure(2), closure(1)], {1, 2}, {1, 3}, Path("a"), Path("b")),
    ]
    assert len({fingerprint.Fingerprinter().key(value)[0] for value in values}) == len(values)


def test_two_runs_share_a_cache(tmp_path):
    def run(_):
        return Runner(jobs=1, cache=tmp_path).run({n: task(pow, n, 2) for n in range(50)})

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, range(2))) == [{n: n**2 for n in range(50)}] * 2


def test_a_model_that_fails_shows_as_failed_and_is_not_cached(refits, tmp_path):
    broken = {"knn": KNeighborsClassifier(1000)}
    assert Runner(jobs=1, cache=tmp_path).fit(broken, DATA)["knn"].reason.startswith("failed: ")
    assert refits(broken) == 1


def test_a_full_disk_is_a_clear_error_and_leaves_no_half_entry(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(LabError, match="the disk is full"):
        Runner(jobs=1, cache=tmp_path).fit(MODELS, DATA)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_folder_of_weights_counts(tmp_path):
    keys = set()
    for content in ("1", "22"):
        (tmp_path / "weights").write_text(content)
        keys.add(fingerprint.Fingerprinter().key(tmp_path)[0])
    assert len(keys) == 2


@pytest.mark.parametrize("cause", [errno.EROFS, errno.EACCES])
def test_a_read_only_cache_is_read_and_the_rest_is_computed(refits, monkeypatch, cause):
    def refuse(*arguments, **options):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.warns(UserWarning, match="cannot be written to.*FAKENEWS_LAB_CACHE"):
        assert refits(MODELS | {"new": LogisticRegression(C=3)}) == 1


def die(_):
    os.kill(os.getpid(), signal.SIGTERM)


def test_a_killed_worker_is_a_clear_error(tmp_path):
    with pytest.raises(LabError, match=r"^A worker process died\. .* less memory\.$"):
        Runner(jobs=2, cache=tmp_path).run({n: task(die, n) for n in range(2)})
