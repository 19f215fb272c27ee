"""Runs of the rule learners and their controls: a front from training rows, scored on others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pymoo.indicators.hv import HV
from sklearn.base import clone
from sklearn.metrics import precision_recall_curve

from fakenews_lab.evaluation.runner import Runner, Task, task
from fakenews_lab.evaluation.splits import Holdout, Split, folds, grouped_split
from fakenews_lab.evaluation.stem_data import StemData
from fakenews_lab.models.evolved_rules import EvolvedRuleClassifier, choose_stems, linear_weights
from fakenews_lab.models.rules import PackedRows, as_bits
from fakenews_lab.models.similarity_rules import SimilarityRuleClassifier

CLASSES = {"fake": 1, "real": 0}


class Run(NamedTuple):
    front: np.ndarray
    """Each rule's precision and recall on the held-out rows."""
    held_out: float
    training: float = np.nan
    """The front's hypervolume on the rows that it was learned from."""
    genes: np.ndarray | None = None
    """Each stem's mean gene over the front."""
    trained: np.ndarray | None = None
    """Each rule's precision and recall on the training rows."""


@dataclass(frozen=True)
class FlagEverything:
    """One rule: recall 1, at a precision equal to the class's share."""


@dataclass(frozen=True)
class CoinFlips:
    """Rules that flag evenly spaced shares of the rows at random: what luck alone is worth."""

    rules: int


@dataclass(frozen=True)
class LinearReference:
    """Logistic regression on a learner's stems, cut at as many thresholds as it has rules."""

    learner: EvolvedRuleClassifier
    even_shares: bool = False
    """Cut by `top_shares`, as the baselines are, in place of `best_cuts` on the training rows."""


Method = (
    SimilarityRuleClassifier | EvolvedRuleClassifier | FlagEverything | CoinFlips | LinearReference
)


def hypervolume(front: np.ndarray) -> float:
    """The area of the precision-recall square that the points dominate, from the origin."""
    return float(HV(ref_point=np.zeros(2))(-front))


def front_of(flags: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Precision and recall of each column of flags."""
    hits = flags[wanted == 1].sum(axis=0)
    return np.column_stack([hits / np.maximum(flags.sum(axis=0), 1), hits / max(wanted.sum(), 1)])


def top_shares(scores: np.ndarray, count: int) -> np.ndarray:
    """Flags for the highest 1 / count, 2 / count, ... of the scores. No label is looked at."""
    cuts = np.quantile(scores, 1 - np.arange(1, count + 1) / count, method="lower")
    return scores[:, None] >= cuts


def best_cuts(scores: np.ndarray, wanted: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` thresholds, each the one that adds the most hypervolume to those before it."""
    precision, recall, cuts = precision_recall_curve(wanted, scores)
    precision, recall = precision[:-1], recall[:-1]
    chosen: list[int] = []
    for _ in range(count):
        edges = np.unique([0, *recall[chosen], 1])
        heights = [precision[chosen][recall[chosen] >= edge].max(initial=0) for edge in edges[1:]]
        widths = np.clip(recall[:, None] - edges[:-1], 0, np.diff(edges))
        gains = (np.maximum(precision[:, None] - heights, 0) * widths).sum(axis=1)
        if not gains.any():
            break
        chosen.append(int(gains.argmax()))
    return cuts[chosen]


def _run(front: np.ndarray) -> Run:
    return Run(front, hypervolume(front))


def similarity_runs(
    model: SimilarityRuleClassifier, data: Holdout, target: int, seeds: Sequence[int]
) -> list[Run]:
    training = PackedRows(as_bits(data.X_train), data.y_train == target)
    held_out = PackedRows(as_bits(data.X_test), data.y_test == target)
    runs = []
    for genes, rules in (model.search(training, seed) for seed in seeds):
        front, trained = held_out.score(rules), training.score(rules)
        runs.append(Run(front, hypervolume(front), hypervolume(trained), genes.mean(0), trained))
    return runs


def fit_on(
    model: EvolvedRuleClassifier, counts: Any, wanted: np.ndarray, split: Split
) -> EvolvedRuleClassifier:
    return clone(model).fit(counts[split.train], wanted[split.train])


def _evolved_runs(
    model: EvolvedRuleClassifier, counts: Any, wanted: np.ndarray, split: Split, seeds: list[int]
) -> list[Run]:
    data, runs = split.of(counts, wanted), []
    for seed in seeds:
        fitted = clone(model).set_params(random_state=seed).fit(data.X_train, data.y_train)
        held_out = PackedRows(as_bits(data.X_test[:, fitted.columns_]), data.y_test)
        runs += [_run(held_out.score(fitted.rules))._replace(training=hypervolume(fitted.front_))]
    return runs


def _linear_runs(
    reference: LinearReference, counts: Any, wanted: np.ndarray, split: Split
) -> list[Run]:
    data, learner = split.of(counts, wanted), reference.learner
    columns = choose_stems(data.X_train, data.y_train, learner.max_stems, learner.stems_by)
    training, held_out = as_bits(data.X_train[:, columns]), as_bits(data.X_test[:, columns])
    weights = linear_weights(training, data.y_train)
    scores = held_out @ weights
    if reference.even_shares:
        flags = top_shares(scores, learner.candidates)
    else:
        flags = scores[:, None] >= best_cuts(training @ weights, data.y_train, learner.candidates)
    return [_run(front_of(flags, data.y_test))]


def _blind_runs(rules: int, wanted: np.ndarray, seeds: list[int]) -> list[Run]:
    draws = (np.random.default_rng(seed).random(len(wanted)) for seed in seeds)
    return [_run(front_of(top_shares(scores, rules), wanted)) for scores in draws]


def _task(method: Method, data: StemData, fold: int, target: int, seeds: list[int]) -> Task:
    if isinstance(method, SimilarityRuleClassifier):
        return task(similarity_runs, method, data.matrices[fold], target, seeds)
    wanted, split = (data.corpus.fake == target).astype(np.int8), data.splits[fold]
    if isinstance(method, EvolvedRuleClassifier):
        return task(_evolved_runs, method, data.counts, wanted, split, seeds)
    if isinstance(method, LinearReference):
        return task(_linear_runs, method, data.counts, wanted, split)
    if isinstance(method, CoinFlips):
        return task(_blind_runs, method.rules, wanted[split.test], seeds)
    return task(_blind_runs, 1, wanted[split.test], seeds[:1])


def run_seeds(seed: int, fold: int, runs: int) -> list[int]:
    """The same for every method, so that their runs are paired."""
    return np.random.SeedSequence([seed, fold]).generate_state(runs).tolist()


def run_fronts(
    runner: Runner,
    methods: Mapping[str, Method],
    datasets: Mapping[str, StemData],
    runs: int,
    classes: Sequence[str] = tuple(CLASSES),
) -> pd.DataFrame:
    """One row a run: its dataset, target, method, fold and number, and the fields of `Run`."""
    tasks = {
        (name, target, label, fold): _task(
            method, data, fold, CLASSES[target], run_seeds(runner.seed, fold, runs)
        ).options(cost=len(data.corpus))
        for name, data in datasets.items()
        for target in classes
        for label, method in methods.items()
        for fold in range(len(data.splits))
    }
    rows = [
        (*key, number, *run)
        for key, results in runner.run(tasks).items()
        for number, run in enumerate(results)
    ]
    return pd.DataFrame(rows, columns=["dataset", "target", "method", "fold", "run", *Run._fields])


def inside_training(data: StemData, seed: int) -> StemData:
    """Each fold's training rows split again, so that learners are compared without its test rows.

    It serves the learners that choose their own stems, and holds no matrices.
    """
    splits, group, count = [], data.corpus.group, len(data.splits)
    for number, outer in enumerate(data.splits):
        fake = data.corpus.fake[outer.train]
        if outer.test_groups is None or group is None:
            inner = folds(fake, count, seed + number)[0]
        else:
            inner = grouped_split(fake, group.iloc[outer.train], 1 / count, seed + number)
        splits.append(Split(outer.train[inner.train], outer.train[inner.test]))
    return replace(data, splits=splits, matrices=[], vocabularies=[])
