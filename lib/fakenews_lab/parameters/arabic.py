"""Parameters of the Arabic chi-square study."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from fakenews_lab.parameters.common import (
    Count,
    Folds,
    Parameters,
    PretrainedModel,
    Rows,
    Share,
    corpus_of,
)

Gamma = Annotated[float, Field(gt=0, le=10_000)]
Cost = Annotated[float, Field(gt=0, le=10_000)]
_ASCENDING = AfterValidator(lambda values: sorted(set(values)))
Counts = Annotated[list[Count], Field(min_length=1), _ASCENDING]
Costs = Annotated[list[Cost], Field(min_length=1), _ASCENDING]


class ArabicParameters(Parameters):
    study = "arabic"

    dataset: Annotated[str, corpus_of("arabic")]
    balance: bool
    test_size: Annotated[Share, Field(le=0.5)]
    average: Literal["macro", "fake", "real", "closest"]
    printed_settings: bool = False
    reruns: Annotated[int, Field(ge=0)] = 0

    remove_diacritics: bool
    remove_tatweel: bool
    unify_letters: bool
    collapse_repeats: bool
    remove_punctuation: bool
    remove_stop_words: bool
    stem: bool
    max_terms: Count
    min_rows: Count

    search_folds: Folds
    search_metric: Literal["accuracy", "F1"]
    svm_c: Costs
    svm_gamma: Annotated[list[Gamma], Field(min_length=1), _ASCENDING]
    linear_svm_c: Annotated[list[Cost], _ASCENDING]
    logistic_c: Costs
    tree_counts: Counts
    neighbour_counts: Counts

    feature_counts: Counts
    wider_counts: Annotated[list[Count], _ASCENDING]
    tuning_folds: Count = 3
    similarity: Annotated[float, Field(ge=0.3, le=1)] = 0.4
    repeats: Annotated[int, Field(ge=2)]
    outlet_folds: Folds

    run_transformer: bool
    transformer: PretrainedModel
    transformer_rows: Rows | None
    transformer_epochs: Count
    transformer_length: Annotated[int, Field(ge=8, le=512)]

    def corpora(self) -> list[str]:
        return [] if self.data else [self.dataset]
