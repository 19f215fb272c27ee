"""NSGA-II from pymoo's operators and sorting, with the population held as arrays.

pymoo's own loop keeps an object for each candidate, which costs more than the search itself. This
one draws the same random numbers in the same order, so it ends on the same population as pymoo's
`NSGA2` with the tournament by rank and crowding and no elimination of duplicates.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from pymoo.core.problem import Problem
from pymoo.operators.crossover.sbx import cross_sbx
from pymoo.operators.mutation.pm import mut_pm
from pymoo.operators.survival.rank_and_crowding.metrics import CrowdingDiversity
from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting
from pymoo.util.randomized_argsort import randomized_argsort

from fakenews_lab.errors import check_options
from fakenews_lab.models.crowding import Crowding, crowding_operator

MutationUnit = Literal["gene", "candidate"]


class ArrayProblem(Problem):
    """A pymoo problem with genes in [0, 1] and two objectives to minimise."""

    def __init__(self, genes: int) -> None:
        super().__init__(n_var=genes, n_obj=2, xl=0.0, xu=1.0)

    def objectives(self, genes: np.ndarray) -> np.ndarray:
        """One row a candidate, for the whole population at once."""
        raise NotImplementedError

    def _evaluate(self, x: np.ndarray, out: dict, *args: object, **kwargs: object) -> None:
        out["F"] = self.objectives(x)


@dataclass(frozen=True)
class Search:
    """The defaults are the paper's Table 3."""

    candidates: int = 20
    generations: int = 100
    crowding: Crowding = "cdl"
    crossover_rate: float = 0.8
    mutation_rate: float = 0.1
    mutation_per: MutationUnit = "gene"
    """What the rate applies to. A mutated candidate changes one gene on average."""
    distribution_index: float = 5.0

    def __post_init__(self) -> None:
        check_options(self)
        for name in ("crossover_rate", "mutation_rate"):
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must lie between 0 and 1.")
        if not self.distribution_index >= 0:
            raise ValueError("distribution_index must be at least 0.")
        if self.candidates < 1 or self.generations < 0:
            raise ValueError("candidates must be at least 1, and generations at least 0.")


class Population(NamedTuple):
    genes: np.ndarray
    objectives: np.ndarray
    rank: np.ndarray
    crowding: np.ndarray


def _survivors(
    genes: np.ndarray,
    objectives: np.ndarray,
    size: int,
    diversity: CrowdingDiversity,
    rng: np.random.Generator,
) -> Population:
    rank, crowding, kept = np.empty(len(genes), int), np.empty(len(genes)), []
    room = size
    for number, front in enumerate(NonDominatedSorting().do(objectives, n_stop_if_ranked=size)):
        rank[front] = number
        crowding[front] = spread = diversity.do(objectives[front], max(len(front) - room, 0))
        if len(front) > room:
            front = front[randomized_argsort(spread, order="descending", random_state=rng)[:room]]
        kept.append(front)
        room -= len(front)
    order = np.concatenate(kept)
    return Population(genes[order], objectives[order], rank[order], crowding[order])


def _tournament_winners(population: Population, count: int, rng: np.random.Generator) -> np.ndarray:
    size = len(population.genes)
    draws = [rng.permutation(size) for _ in range(math.ceil(2 * count / size))]
    first, second = np.concatenate(draws)[: 2 * count].reshape(count, 2).T
    by_rank = population.rank[first] - population.rank[second]
    one, other = population.crowding[first], population.crowding[second]
    second_wins = np.where(by_rank, by_rank > 0, other > one)
    for tie in np.flatnonzero((by_rank == 0) & (one == other)):
        second_wins[tie] = rng.integers(2)
    return np.where(second_wins, second, first)


def _offspring(
    problem: Problem, population: Population, search: Search, rng: np.random.Generator
) -> np.ndarray:
    pairs, index = math.ceil(search.candidates / 2), float(search.distribution_index)
    winners = _tournament_winners(population, 2 * pairs, rng)
    children = population.genes[winners.reshape(pairs, 2).T]
    crossed = rng.random(pairs) < search.crossover_rate
    if crossed.any():
        rng.random(pairs)  # pymoo's draw for exchanging genes, which it always does
        column, half = np.full((pairs, 1), index), np.full((pairs, 1), 0.5)
        blended = cross_sbx(children, problem.xl, problem.xu, column, half, half, random_state=rng)
        children[:, crossed] = blended[:, crossed]
    children = children.reshape(2 * pairs, -1)
    of_candidate, of_gene = 1.0, search.mutation_rate
    if search.mutation_per == "candidate":
        of_candidate, of_gene = search.mutation_rate, min(0.5, 1 / problem.n_var)
    indices, rates = np.full(2 * pairs, index), np.full(2 * pairs, of_gene)
    mutants = mut_pm(children, problem.xl, problem.xu, indices, rates, False, random_state=rng)
    mutated = rng.random(2 * pairs) <= of_candidate
    return np.where(mutated[:, None], mutants, children)[: search.candidates]


def evolve(
    problem: ArrayProblem, search: Search, seed: int, start: np.ndarray | None = None
) -> Population:
    """The last population, from random genes or from `start`."""
    rng, diversity = np.random.default_rng(seed), crowding_operator(search.crowding)
    genes = rng.random((search.candidates, problem.n_var)) if start is None else start
    population = _survivors(genes, problem.objectives(genes), search.candidates, diversity, rng)
    for _ in range(search.generations):
        children = _offspring(problem, population, search, rng)
        genes = np.concatenate([population.genes, children])
        objectives = np.concatenate([population.objectives, problem.objectives(children)])
        population = _survivors(genes, objectives, search.candidates, diversity, rng)
    return population
