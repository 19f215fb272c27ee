"""Parameters of the TruthSeeker feature-selection study."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from fakenews_lab.parameters.common import Count, Folds, Parameters, Rows, Share, corpus_of

Chance = Annotated[float, Field(ge=0, le=1)]
Member = Literal["NB", "LR", "KNN", "MLP", "DT", "RF"]
"""A member gives probabilities, which the SVM does not."""


class TruthseekerParameters(Parameters):
    study = "truthseeker"

    dataset: Annotated[str, corpus_of("table", "english")]
    fallback: Annotated[str, corpus_of("english")] | None = None
    labels: Annotated[str, corpus_of("labels")] | None
    use_spacy: bool
    test_size: Share
    scale_tables: bool
    scale_figures: bool

    trees: Count
    catboost_rounds: Count
    adaboost_depth: Count | None
    members: Annotated[list[Member], Field(min_length=2)]
    outliers: Literal["unmatched", "fake"]
    reruns: Annotated[int, Field(ge=0)] = 0

    feature_counts: Annotated[list[Count], Field(min_length=1)]
    rfe_ranker: Literal["DT", "RF", "LR"]
    kbest_score: Literal["anova", "chi-square", "mutual-information"]

    population: Annotated[int, Field(ge=2)]
    generations: Count
    crossover: Chance
    mutation: Chance
    flip: Chance
    tournament: Count
    fitness_folds: Folds
    fitness_trees: Count
    fitness_rows: Rows | None

    splits: Count = 5
    stability_seeds: Annotated[int, Field(ge=3)]
    stability_count: Count

    @field_validator("members", "feature_counts")
    @classmethod
    def _without_repeats(cls, items: list[object]) -> list[object]:
        if len(set(items)) < len(items):
            raise ValueError("it names a value twice")
        return items

    def corpora(self) -> list[str]:
        return [] if self.data else [name for name in (self.dataset, self.labels) if name]
