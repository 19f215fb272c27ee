"""Parameters of the boosted-ensembles study."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fakenews_lab.parameters.common import (
    Count,
    ExistingPath,
    Folds,
    Parameters,
    Rows,
    Share,
    corpus_of,
)

CleaningStep = Literal[
    "tokenise", "lowercase", "remove_punctuation", "remove_stop_words", "lemmatise", "stem"
]
Selector = Literal["chi-square", "PCA", "document frequency", "information gain"]


class EnsembleParameters(Parameters):
    study = "ensemble"

    datasets: Annotated[
        list[Annotated[str, corpus_of("english")]], Field(min_length=1, max_length=3)
    ]
    grid_rows: Rows | None
    test_sizes: list[Share]
    test_size: Share
    cleaning: list[CleaningStep]
    max_terms: Annotated[int, Field(ge=2)]
    min_rows: Count
    dimensions: Annotated[int, Field(ge=2)]
    embedding_epochs: Count
    word2vec_file: ExistingPath | None
    glove_file: ExistingPath | None
    features: Count
    components: Count
    grid_selectors: list[Selector]
    error_folds: Folds | None
    networks: bool
    network_epochs: Count
    network_width: Count
    network_steps: Count
    tune: bool
    cv_folds: Folds
    reruns: Annotated[int, Field(ge=0, le=100)]
    training_shares: Annotated[list[Share], Field(min_length=1)]

    @model_validator(mode="after")
    def _one_split_a_dataset(self) -> Self:
        if len(set(self.datasets)) < len(self.datasets):
            raise ValueError("'datasets' names a corpus twice")
        if len(self.test_sizes) < len(self.datasets):
            raise ValueError("'test_sizes' needs a share for each of 'datasets'")
        return self

    def corpora(self) -> list[str]:
        return [] if self.data else self.datasets
