"""Readable rules: these stems count for, these against, flag from this total."""

from typing import Any, Literal

import numpy as np
from scipy import sparse
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression

from fakenews_lab.errors import check_option
from fakenews_lab.models.binary import fake_codes
from fakenews_lab.models.crowding import Crowding
from fakenews_lab.models.nsga2 import ArrayProblem, Search, evolve
from fakenews_lab.models.rule_front import RuleFrontClassifier
from fakenews_lab.models.rules import PackedRows, Rules, as_bits

StemChoice = Literal["labels", "frequency"]


def choose_stems(X: Any, wanted: np.ndarray, count: int, by: StemChoice) -> np.ndarray:
    """The columns whose presence has the highest chi-square, or that most rows hold."""
    check_option("by", by, StemChoice)
    present = sparse.csr_matrix(X > 0, dtype=np.float32)
    if by == "labels":
        merit = np.nan_to_num(chi2(present, wanted)[0])
    else:
        merit = np.asarray(present.sum(axis=0)).ravel()
    return np.sort(np.argsort(-merit, kind="stable")[:count])


def linear_weights(bits: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Logistic regression, with a prior under which a typical row's log-odds have variance 1."""
    model = LogisticRegression(C=len(bits) / max(bits.sum(), 1), max_iter=1000)
    return model.fit(sparse.csr_matrix(bits, dtype=np.float64), fake_codes(wanted)).coef_[0]


def even_recall_thresholds(totals: np.ndarray, wanted: np.ndarray, count: int) -> np.ndarray:
    """For each k up to `count`, the total that k / `count` of the wanted rows reach."""
    reached = totals[fake_codes(wanted) == 1]
    return np.quantile(reached, 1 - np.arange(1, count + 1) / count, method="lower")


def _whole_points(weights: np.ndarray, bits: np.ndarray, lowest: int, highest: int) -> np.ndarray:
    """The rounding of the weights whose totals follow the linear model's scores most closely."""
    scales = np.geomspace(0.6, 8, 24) * highest / max(np.abs(weights).max(), 1e-12)
    roundings = np.clip(np.round(scales[:, None] * weights), lowest, highest)
    totals = sparse.csr_matrix(bits) @ np.vstack([weights, roundings]).T
    totals -= totals.mean(axis=0)
    likeness = totals[:, 0] @ totals[:, 1:] / (np.linalg.norm(totals[:, 1:], axis=0) + 1e-12)
    return roundings[np.argmax(likeness)].astype(np.int64)


def _distinct(rules: Rules, rows: PackedRows) -> Rules:
    """One rule for each pair of scores, in the order of precision."""
    return rules.take(np.unique(rows.score(rules), axis=0, return_index=True)[1])


def _filled(front: Rules, bits: np.ndarray, size: int) -> Rules:
    """The front, with its spare places given to its middle rule at other thresholds.

    A few training rows are easy to separate, and the front then shrinks to one rule that leaves
    nothing to pick from when it turns out less than perfect.
    """
    spare, middle = size - len(front.points), front.points[len(front.points) // 2]
    cuts = np.quantile(bits @ middle, np.arange(spare) / max(spare, 1), method="lower")
    return Rules(np.vstack([front.points, *[middle] * spare]), np.r_[front.thresholds, cuts])


class PointsProblem(ArrayProblem):
    """One gene for each stem's points and one for the threshold, each cut into equal steps."""

    def __init__(self, rows: PackedRows, points: tuple[int, int], thresholds: tuple[int, int]):
        super().__init__(rows.stems + 1)
        self.rows = rows
        self.lowest, highest = np.array([points] * rows.stems + [thresholds]).T
        self.steps = highest - self.lowest + 1

    def rules(self, genes: np.ndarray) -> Rules:
        values = self.lowest + np.minimum((genes * self.steps).astype(np.int64), self.steps - 1)
        return Rules(values[:, :-1], values[:, -1])

    def genes(self, rules: Rules) -> np.ndarray:
        return np.clip((np.column_stack(rules) - self.lowest + 0.5) / self.steps, 0, 1)

    def objectives(self, genes: np.ndarray) -> np.ndarray:
        return -self.rows.score(self.rules(genes))


class EvolvedRuleClassifier(RuleFrontClassifier):
    """Evolves a front of at most `candidates` rules over at most `max_stems` columns of X.

    A stem is worth up to `max_points`, for or (if `signed`) against. The search starts from a
    rounded logistic regression. `min_precision` or `min_recall` picks the rule that predicts,
    on the training rows or on the share `validation_size` of them that is set aside.
    """

    def __init__(
        self,
        *,
        max_stems: int = 150,
        stems_by: StemChoice = "labels",
        max_points: int = 5,
        signed: bool = True,
        evolve_threshold: bool = True,
        linear_start: bool = True,
        crowding: Crowding = "cdl-min",
        candidates: int = 20,
        generations: int = 100,
        mutation_rate: float = 0.01,
        min_precision: float | None = None,
        min_recall: float | None = None,
        validation_size: float | None = None,
        random_state: Any = None,
    ) -> None:
        self.max_stems = max_stems
        self.stems_by = stems_by
        self.max_points = max_points
        self.signed = signed
        self.evolve_threshold = evolve_threshold
        self.linear_start = linear_start
        self.crowding = crowding
        self.candidates = candidates
        self.generations = generations
        self.mutation_rate = mutation_rate
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.validation_size = validation_size
        self.random_state = random_state

    def _first_points(self, bits: np.ndarray, wanted: np.ndarray, seed: int) -> np.ndarray:
        lowest, shape = -self.max_points * self.signed, (self.candidates, bits.shape[1])
        if not self.linear_start:
            return np.random.default_rng(seed).integers(lowest, self.max_points + 1, shape)
        weights = linear_weights(bits, wanted)
        return np.broadcast_to(_whole_points(weights, bits, lowest, self.max_points), shape)

    def _learn(self, X: Any, wanted: np.ndarray, seed: int) -> tuple[np.ndarray, Rules]:
        if min(self.max_stems, self.max_points, self.candidates) < 1:
            raise ValueError("max_stems, max_points and candidates must each be at least 1.")
        columns = choose_stems(X, wanted, self.max_stems, self.stems_by)
        bits = as_bits(X[:, columns])
        points = self._first_points(bits, wanted, seed)
        totals = sparse.csr_matrix(bits) @ points.T
        spaced = [
            even_recall_thresholds(total, wanted, self.candidates)[number]
            for number, total in enumerate(totals.T)
        ]
        reach = (int(totals.min()), int(totals.max()))
        if not self.evolve_threshold:
            reach = (int(np.median(spaced)),) * 2
        worth = (-self.max_points * self.signed, self.max_points)
        problem = PointsProblem(PackedRows(bits, wanted), worth, reach)
        search = Search(
            self.candidates, self.generations, self.crowding, mutation_rate=self.mutation_rate
        )
        last = evolve(problem, search, seed, problem.genes(Rules(points, np.array(spaced))))
        front = _distinct(problem.rules(last.genes[last.rank == 0]), problem.rows)
        if self.evolve_threshold:
            front = _distinct(_filled(front, bits, self.candidates), problem.rows)
        return columns, front
