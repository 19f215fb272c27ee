"""What our classifiers of two classes share, and which of the two is fake."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets

from fakenews_lab.errors import InvalidValue

_MEANINGS = {0: 0, 1: 1, "real": 0, "fake": 1}


def fake_codes(labels: Any) -> np.ndarray:
    """1 for fake and 0 for real, from 1 and 0, True and False, or "fake" and "real" in any case.

    Other labels do not say which is fake, and are refused.
    """
    labels = np.asarray(labels)
    if labels.dtype.kind in "biu" and ((labels == 0) | (labels == 1)).all():
        return labels.astype(np.int8) if labels.dtype == bool else labels
    at, found = pd.factorize(labels.astype(object).ravel(), use_na_sentinel=False)
    codes = [_MEANINGS.get(x.strip().casefold() if isinstance(x, str) else x) for x in found]
    if None in codes:
        shown = ", ".join(map(repr, found[:6])) + (", ..." if len(found) > 6 else "")
        raise InvalidValue(
            f"The labels {shown} do not say which rows are fake. "
            "Give 1 for fake and 0 for real, or the words 'fake' and 'real'."
        )
    return np.array(codes, np.int8)[at].reshape(labels.shape)


def fake_position(classes: Any) -> int:
    """Where fake stands in a fitted classifier's `classes_`, and so in its `predict_proba`.

    Sorted, "fake" comes first and 1 comes second. Labels that do not say are refused.
    """
    codes = fake_codes(classes).tolist()
    if sorted(codes) != [0, 1]:
        found = np.asarray(classes).tolist()
        raise InvalidValue(f"One fake and one real class are needed, not {found}.")
    return codes.index(1)


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A subclass fits, and has `predict_proba` or `decision_function`. The label follows that.

    As in scikit-learn, `classes_` is sorted and a margin rises with the second class. Whatever
    speaks of fake finds it with `fake_position(self.classes_)`.
    """

    def _learn_classes(self, y: Any) -> np.ndarray:
        """Sets `classes_`, and returns each label's position in it."""
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if (count := len(self.classes_)) != 2:
            raise ValueError(f"Only binary classification is supported. Got {count} class(es).")
        return codes

    def predict(self, X: Any) -> np.ndarray:
        if hasattr(self, "predict_proba"):
            second = self.predict_proba(X)[:, 1] > 0.5
        else:
            second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    @property
    def label_follows_score(self) -> bool:
        """Whether one pass over the rows gives both label and score."""
        return type(self).predict is BinaryClassifier.predict

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
