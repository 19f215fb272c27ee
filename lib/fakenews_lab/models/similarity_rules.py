"""INSGA-2 as its paper describes it: a rule is one bit a stem, and flags the texts like it."""

import math
from typing import Any, Literal

import numpy as np

from fakenews_lab.errors import InvalidValue, check_option
from fakenews_lab.models.crowding import Crowding
from fakenews_lab.models.nsga2 import ArrayProblem, MutationUnit, Search, evolve
from fakenews_lab.models.rule_front import RuleFrontClassifier
from fakenews_lab.models.rules import PackedRows, Rules, as_bits

Similarity = Literal["equal", "and"]
"""What is counted: the bits that a rule and a text have equal, or the ones that they share."""


class SimilarityProblem(ArrayProblem):
    """Maximise precision and recall. A text is flagged from `tau` of the stems."""

    def __init__(self, rows: PackedRows, similarity: Similarity = "equal", tau: float = 0.45):
        super().__init__(rows.stems)
        check_option("similarity", similarity, Similarity)
        if not 0 <= tau <= 1:
            raise InvalidValue("tau must lie between 0 and 1.")
        self.rows = rows
        self.zeros_count = similarity == "equal"
        self.needed = math.ceil(round(tau * rows.stems, 9))

    def rules(self, genes: np.ndarray) -> Rules:
        ones = (genes >= 0.5).astype(np.int64)
        if not self.zeros_count:
            return Rules(ones, np.full(len(ones), self.needed))
        # An empty text equals the rule on all its zeros. Each stem then gains or loses one.
        return Rules(2 * ones - 1, self.needed - self.n_var + ones.sum(axis=1))

    def objectives(self, genes: np.ndarray) -> np.ndarray:
        return -self.rows.score(self.rules(genes))


class SimilarityRuleClassifier(RuleFrontClassifier):
    """The defaults are the paper's. With `generations=0` it keeps every rule as drawn at random."""

    def __init__(
        self,
        *,
        similarity: Similarity = "equal",
        tau: float = 0.45,
        crowding: Crowding = "cdl",
        candidates: int = 20,
        generations: int = 100,
        crossover_rate: float = 0.8,
        mutation_rate: float = 0.1,
        mutation_per: MutationUnit = "gene",
        distribution_index: float = 5.0,
        min_precision: float | None = None,
        min_recall: float | None = None,
        validation_size: float | None = None,
        random_state: Any = None,
    ) -> None:
        self.similarity = similarity
        self.tau = tau
        self.crowding = crowding
        self.candidates = candidates
        self.generations = generations
        self.crossover_rate = crossover_rate
        self.mutation_rate = mutation_rate
        self.mutation_per = mutation_per
        self.distribution_index = distribution_index
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.validation_size = validation_size
        self.random_state = random_state

    def search(self, rows: PackedRows, seed: int) -> tuple[np.ndarray, Rules]:
        """One run on rows that several runs can share: the front's genes, and its rules."""
        problem = SimilarityProblem(rows, self.similarity, self.tau)
        search = Search(**{name: getattr(self, name) for name in Search.__dataclass_fields__})
        last = evolve(problem, search, seed)
        genes = last.genes[last.rank == 0] if self.generations else last.genes
        return genes, problem.rules(genes)

    def _learn(self, X: Any, wanted: np.ndarray, seed: int) -> tuple[np.ndarray, Rules]:
        return np.arange(X.shape[1]), self.search(PackedRows(as_bits(X), wanted), seed)[1]
