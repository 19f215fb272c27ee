"""A linear SVM on word and character n-grams that tunes and calibrates itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import check_cv
from sklearn.svm import LinearSVC
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.models.binary import BinaryClassifier, fake_position
from fakenews_lab.models.calibration import Calibration
from fakenews_lab.models.ngram_scorer import NgramScorer, Vocabulary, unit_rows
from fakenews_lab.text.familiarity import Familiarity
from fakenews_lab.text.vectorisers import TermWeights
from fakenews_lab.text.views import CHARACTERS_READ, View, count_view, normalised

Candidate = tuple[tuple[View, ...], float]
"""Views, and the SVM's C."""
_MOST_UNREAD = 0.005
_TEXTS_CHECKED = 2_000


def _contrast(counts: sparse.csr_matrix, fake: np.ndarray) -> np.ndarray:
    """How unevenly the classes use each term: the root of naive Bayes's absolute log ratio."""
    in_fake = np.repeat(fake == 1, np.diff(counts.indptr))
    uses = [
        1 + np.bincount(counts.indices[side], minlength=counts.shape[1])
        for side in (in_fake, ~in_fake)
    ]
    ratio = (uses[0] / uses[0].sum()) / (uses[1] / uses[1].sum())
    return np.sqrt(np.abs(np.log(ratio))).astype(np.float32)


def _sample(texts: pd.Series) -> pd.Series:
    return texts.sample(min(len(texts), _TEXTS_CHECKED), random_state=0)


def _words_suffice(
    texts: pd.Series, counts: sparse.csr_matrix, terms: pd.Index, language: str
) -> bool:
    """Whether nearly every text has words that a model of the other texts would know."""
    in_two_others = np.bincount(counts.indices, minlength=len(terms)) > 2
    unread = Familiarity({"words": terms[in_two_others]}, language).too_few_known(_sample(texts))
    return bool(unread.mean() <= _MOST_UNREAD)


def _side_by_side(blocks: Mapping[View, Any], views: Sequence[View]) -> sparse.csr_matrix:
    return sparse.hstack([blocks[view] for view in views], format="csr", dtype=float)


class NgramClassifier(BinaryClassifier):
    """Takes raw texts. Cross-validation within `fit` picks one set of views and one C by AUC.

    The same out-of-fold margins, kept in `margins_`, calibrate the score and place the cut.
    Words alone are not tried where they would leave texts unread, as in a small corpus of titles.
    `cv` is a number of folds, or pairs of training and validation rows.
    """

    def __init__(
        self,
        view_sets: Sequence[Sequence[View]] = (("words",), ("words", "characters")),
        costs: Sequence[float] = (0.1, 0.3, 1.0),
        *,
        language: str = "english",
        max_terms: int = 200_000,
        cv: Any = 5,
        random_state: int | None = None,
    ) -> None:
        self.view_sets = view_sets
        self.costs = costs
        self.language = language
        self.max_terms = max_terms
        self.cv = cv
        self.random_state = random_state

    def _vocabulary(self, counts: sparse.csr_matrix, fake: np.ndarray) -> tuple[np.ndarray, ...]:
        """The columns to keep, and their scale."""
        repeated = np.bincount(counts.indices, minlength=1).max() > 1
        tfidf = TermWeights("tfidf", self.max_terms, 2 if repeated else 1).fit(counts)
        return tfidf.columns_, tfidf.idf_ * _contrast(counts[:, tfidf.columns_], fake)

    def _svm(self, candidate: Candidate) -> LinearSVC:
        views, cost = candidate
        # Each view has length one, so C is shared out among them. The tolerance is liblinear's.
        settings = {"tol": 0.1, "dual": True, "class_weight": "balanced"}
        return LinearSVC(C=cost / len(views), random_state=self.random_state, **settings)

    def _worth_trying(self, texts: pd.Series) -> list[tuple[View, ...]]:
        """A short text's opening is most of it, and reading both would only double the memory."""
        view_sets = [tuple(dict.fromkeys(views)) for views in self.view_sets]
        if texts.str.len().median() >= 2 * CHARACTERS_READ["opening"]:
            return view_sets
        return [views for views in view_sets if {"characters", "opening"} - {*views}] or view_sets

    def _validate(
        self, view_sets: list[tuple[View, ...]], counts: Mapping[View, Any], fake: np.ndarray
    ) -> dict[Candidate, np.ndarray]:
        margins = {(views, C): np.zeros(len(fake)) for views in view_sets for C in self.costs}
        for train, test in check_cv(self.cv, fake, classifier=True).split(fake, fake):
            taught, held_out = {}, {}
            for view, matrix in counts.items():
                columns, scale = self._vocabulary(matrix[train], fake[train])
                weighted = unit_rows(matrix[:, columns], scale)
                taught[view], held_out[view] = weighted[train], weighted[test]
            for views in view_sets:
                X_train, X_test = _side_by_side(taught, views), _side_by_side(held_out, views)
                for cost in self.costs:
                    svm = self._svm((views, cost)).fit(X_train, fake[train])
                    margins[views, cost][test] = svm.decision_function(X_test)
                del X_train, X_test  # before the next pair is built: they set the peak memory
        return margins

    def fit(self, X: Iterable[str], y: Any) -> Self:
        fake = (self._learn_classes(y) == fake_position(self.classes_)).astype(int)
        texts = normalised(X, self.language)
        view_sets, counts, terms = self._worth_trying(texts), {}, {}
        for view in dict.fromkeys(view for views in view_sets for view in views):
            counts[view], terms[view] = count_view(texts, view)
        if ("words",) in view_sets and not _words_suffice(
            texts, counts["words"], terms["words"], self.language
        ):
            view_sets = [views for views in view_sets if views != ("words",)] or view_sets
        self.margins_ = self._validate(view_sets, counts, fake)
        self.chosen_ = max(self.margins_, key=lambda key: roc_auc_score(fake, self.margins_[key]))
        views, margin = self.chosen_[0], self.margins_[self.chosen_]
        slope, offset, cut = Calibration.fit(margin, fake)

        kept = {view: self._vocabulary(counts[view], fake) for view in views}
        blocks = {view: unit_rows(counts[view][:, at], scale) for view, (at, scale) in kept.items()}
        svm = self._svm(self.chosen_).fit(_side_by_side(blocks, views), fake)
        ends = np.cumsum([blocks[view].shape[1] for view in views])
        weights = np.split((slope * svm.coef_[0]).astype(np.float32), ends[:-1])
        known = {view: terms[view][columns] for view, (columns, _) in kept.items()}
        self.scorer_ = NgramScorer(
            self.language,
            {
                view: Vocabulary(known[view], scale, weight)
                for (view, (_, scale)), weight in zip(kept.items(), weights, strict=True)
            },
            intercept=slope * svm.intercept_.item() + offset,
            threshold=cut,
            other_languages=Familiarity(known, self.language).other_languages(_sample(texts)),
        )
        return self

    def predict_proba(self, X: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        score = self.scorer_.fake_score(X)
        return np.column_stack(
            [1 - score, score] if fake_position(self.classes_) else [score, 1 - score]
        )

    def predict(self, X: Iterable[str]) -> np.ndarray:
        check_is_fitted(self)
        flagged, at = (
            self.scorer_.fake_score(X) >= self.scorer_.threshold,
            fake_position(self.classes_),
        )
        return self.classes_[np.where(flagged, at, 1 - at)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
