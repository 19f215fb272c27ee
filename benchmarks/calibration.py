"""How often the verdict rule and the paired test err: `python -m benchmarks.calibration`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation.front_tables import fold_statistics
from fakenews_lab.evaluation.fronts import run_fronts
from fakenews_lab.evaluation.metrics import paired_test
from fakenews_lab.evaluation.results import Estimate, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.stem_data import stem_data
from fakenews_lab.evaluation.stem_folds import papers_folds
from fakenews_lab.evaluation.verdicts import compare
from fakenews_lab.models.similarity_rules import SimilarityRuleClassifier

MATRICES = ("covid-matrix", "syria-matrix")
ARMS: dict[str, tuple[dict[str, Any], int]] = {
    "public code": ({"generations": 0}, 50),
    "as described": ({}, 10),
}
"""Each arm's settings and its runs a fold, as in the INSGA-2 notebook."""
ROWS = 500


def arm_runs(runner: Runner, arms: Sequence[str]) -> pd.DataFrame:
    corpora = {name: load_corpus(name) for name in MATRICES}
    data = {name: stem_data(c, papers_folds(c, 5, 0), 0, runner) for name, c in corpora.items()}
    return pd.concat(
        run_fronts(runner, {arm: SimilarityRuleClassifier(**ARMS[arm][0])}, data, ARMS[arm][1])
        for arm in arms
    )


def _cells(arm: str, runner: Runner, statistic: str) -> list[Estimate]:
    """One statistic of precision and of recall, in each fold of Tables 5 to 8."""
    tables = arm_runs(runner, [arm]).groupby(["dataset", "target"]).apply(fold_statistics)
    return list(tables.drop("mean", level="fold").xs(statistic, axis=1, level=1).to_numpy().ravel())


def _contradicted(cells: Sequence[Estimate], printed: Sequence[Sequence[float]]) -> float:
    verdicts = [
        compare(f"{value:.2f}", cell, "score")[0]
        for cell, values in zip(cells, printed, strict=True)
        for value in values
    ]
    return verdicts.count("not reproduced") / len(verdicts)


def verdict_rates(arms: Sequence[str], cache: Path, jobs: int | None = None) -> pd.DataFrame:
    """The share of `not reproduced` when seed 42 judges the results of seed 43."""
    ours, other = (Runner(seed, jobs, cache=cache) for seed in (42, 43))
    rates = {}
    for arm in arms:
        means, their_means = (_cells(arm, runner, "mean") for runner in (ours, other))
        cells, theirs = means + _cells(arm, ours, "sd"), their_means + _cells(arm, other, "sd")
        shifted = [[cell.value - 0.1, cell.value + 0.1] for cell in their_means]
        rates[arm] = {
            "another seed": _contradicted(cells, [[cell.value] for cell in theirs]),
            "its single runs": _contradicted(cells, [cell.reruns for cell in theirs]),
            "means shifted by 0.10": _contradicted(means, shifted),
        }
    return pd.DataFrame.from_dict(rates, orient="index")


def false_differences(groups: int, error: float, pairs: int) -> float:
    """How often two equally good models, each with its own luck in each group, are told apart."""
    rng, group = np.random.default_rng(groups), np.arange(ROWS) % groups
    truth = rng.integers(2, size=ROWS)

    def model() -> Predictions:
        predicted = truth ^ (rng.random(ROWS) < rng.uniform(0, 2 * error, groups)[group])
        return Predictions(truth, predicted, predicted, group if groups < ROWS else None)

    tests = [paired_test(model(), model()) for _ in range(pairs)]
    return float(np.mean([getattr(test, "p", 1.0) < 0.05 for test in tests]))


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(verdict_rates(list(ARMS), Path(cache)).map("{:.1%}".format), end="\n\n")
    for groups, error in ((4, 0.2), (10, 0.2), (100, 0.2), (ROWS, 0.2), (ROWS, 0.005)):
        rate = false_differences(groups, error, 2_000)
        print(f"{groups} groups, accuracy {1 - error:.1%}: {rate:.1%} of equal pairs told apart")


if __name__ == "__main__":
    main()
