"""Parameters of the INSGA-2 study."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fakenews_lab.corpora.registry import entry_for
from fakenews_lab.parameters.common import (
    Count,
    Folds,
    Parameters,
    PretrainedModel,
    Share,
    corpus_of,
)

Dataset = Annotated[str, corpus_of("english", "matrix")]
Rate = Annotated[float, Field(ge=0, le=1)]


class Insga2Parameters(Parameters):
    study = "insga2"

    datasets: Annotated[list[Dataset], Field(min_length=1)]
    stems: dict[Dataset, Count]
    other_stems: Count
    folds: Folds
    runs: Count
    paired_runs: Annotated[int, Field(ge=2)]
    random_runs: Annotated[int, Field(ge=2)] = 50
    reruns: Annotated[int, Field(ge=0, le=100)] = 2

    similarity: Literal["equal", "and"]
    tau: Share
    candidates: Annotated[int, Field(ge=4)]
    generations: Count
    crossover_rate: Rate
    mutation_rate: Rate
    mutation_per: Literal["gene", "candidate"]
    distribution_index: Annotated[float, Field(gt=0)]

    network_datasets: list[Dataset]
    network_folds: Count
    epochs: Count
    network_steps: Count | None
    pretrained_datasets: list[Annotated[str, corpus_of("english")]]
    pretrained_folds: Count
    pretrained_epochs: Count
    max_length: Annotated[int, Field(ge=8, le=512)]
    bert_model: PretrainedModel
    roberta_model: PretrainedModel

    max_stems: Count
    max_points: Annotated[int, Field(ge=1, le=100)]
    improved_runs: Count
    min_precision: Share
    min_recall: Share
    validation_size: Annotated[float, Field(ge=0.05, le=0.5)]

    @model_validator(mode="after")
    def _each_dataset_once(self) -> Self:
        if len(self.titles()) < len(self.datasets):
            raise ValueError("'datasets' names a corpus twice, or beside its own stand-in")
        return self

    def titles(self) -> dict[str, str]:
        """Each dataset's name by its title in tables, which a stand-in shares with its corpus."""
        return {entry_for(name).title: name for name in self.datasets}

    def published_name(self, title: str) -> str:
        """The corpus that a dataset is, or stands in for. The user's own is none of them."""
        return "own" if self.data else entry_for(self.titles()[title]).name

    def stems_of(self, title: str) -> int:
        by_title = {entry_for(name).title: count for name, count in self.stems.items()}
        return by_title.get(title, self.other_stems)

    def lists(self, names: list[str], title: str) -> bool:
        """Whether `names` includes this dataset. Any name stands for the user's own corpus."""
        return any(self.data or entry_for(name).title == title for name in names)

    def corpora(self) -> list[str]:
        return [] if self.data else self.datasets
