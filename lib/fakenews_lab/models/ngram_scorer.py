"""A trained n-gram model as plain arrays: all that is needed to score new text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit
from sklearn.preprocessing import normalize

from fakenews_lab.text.familiarity import Familiarity
from fakenews_lab.text.views import View, count_view, normalised


def unit_rows(counts: sparse.csr_matrix, scale: np.ndarray) -> sparse.csr_matrix:
    """Each column times its scale, then each row at length one."""
    layout = (counts.data * scale[counts.indices], counts.indices, counts.indptr)
    return normalize(sparse.csr_matrix(layout, shape=counts.shape), copy=False)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    terms: pd.Index
    scale: np.ndarray
    weight: np.ndarray
    """Towards fake, in log odds."""


@dataclass(frozen=True, eq=False)
class NgramScorer:
    language: str
    views: dict[View, Vocabulary]
    intercept: float
    threshold: float
    """A text is labelled fake from this score upwards."""
    text_columns: tuple[str, ...] = ()
    """The columns of the user's table that were joined into its training texts, if any."""
    header: bool = True
    """False where that table had none, so that the columns are numbers counted from 1."""
    other_languages: tuple[str, ...] = ()
    """ISO 639-1 codes of further languages among its training texts."""

    @cached_property
    def _familiarity(self) -> Familiarity:
        terms = {view: known.terms for view, known in self.views.items()}
        return Familiarity(terms, self.language, self.other_languages)

    def unknown(self, texts: Iterable[str]) -> np.ndarray:
        """The texts whose score would mean nothing: in another language, or of unknown words."""
        return self._familiarity.unknown(normalised(texts, self.language))

    def fake_score(self, texts: Iterable[str]) -> np.ndarray:
        """The probability of the label fake, among texts like those of the training corpus."""
        spelt = normalised(texts, self.language)
        log_odds = np.full(len(spelt), self.intercept)
        for view, known in self.views.items() if len(spelt) else ():
            counts, _ = count_view(spelt, view, known.terms)
            # In double precision, so that a score does not depend on the texts scored with it.
            log_odds += unit_rows(counts, known.scale.astype(float)) @ known.weight
        return expit(log_odds)

    def strongest_terms(self, count: int) -> pd.DataFrame:
        """Each view's terms with the largest weights towards fake and towards real."""
        columns = {}
        for view, known in self.views.items():
            for side, weight in (("fake", known.weight), ("real", -known.weight)):
                best = np.argsort(-weight, kind="stable")[:count]
                terms = known.terms[best[weight[best] > 0]]
                shown = terms if view == "words" else terms.str.replace(" ", "␣")
                columns[view, side] = [*shown, *[""] * (count - len(shown))]
        return pd.DataFrame(columns, index=pd.RangeIndex(1, count + 1, name="rank"))
