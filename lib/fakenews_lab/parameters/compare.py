"""Parameters of the comparison of every method on one corpus."""

from typing import Annotated, Literal

from pydantic import Field

from fakenews_lab.parameters.common import Count, Folds, Parameters, Rows, Share, corpus_of

Views = Annotated[list[Literal["words", "characters", "opening"]], Field(min_length=1)]


class CompareParameters(Parameters):
    study = "compare"

    dataset: Annotated[str, corpus_of("english", "arabic", "table")]
    test_size: Share
    validation_folds: Folds
    similarity: Annotated[float, Field(ge=0.6, le=1)]
    giveaway: Annotated[float, Field(gt=0.5, le=1)]
    view_sets: Annotated[list[Views], Field(min_length=1)]
    costs: Annotated[list[Annotated[float, Field(gt=0)]], Field(min_length=1)]
    trees: Count
    kernel_rows: Rows | None
    search_rows: Rows | None = 3_000
    use_spacy: bool = False

    def corpora(self) -> list[str]:
        return [] if self.data else [self.dataset]
