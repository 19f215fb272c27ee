"""A classifier's margin on a scale that every fit of it shares."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.errors import check_option
from fakenews_lab.models.binary import BinaryClassifier, fake_position

Target = Literal["fake", "real"]


class Standardised(BinaryClassifier):
    """The margin of `estimator`, with mean 0 and spread 1 on its training rows.

    Two runs of a rule search can rank texts alike and still put their margins far apart. A cut
    learned from one run then misses in the other, unless both are on this scale. `target` is the
    class that `estimator` is taught to flag.
    """

    def __init__(self, estimator: BaseEstimator, target: Target = "fake") -> None:
        self.estimator = estimator
        self.target = target

    def fit(self, X: Any, y: Any) -> Self:
        check_option("target", self.target, Target)
        codes = self._learn_classes(y)
        at = fake_position(self.classes_)
        flagged = at if self.target == "fake" else 1 - at
        self.estimator_ = clone(self.estimator).fit(X, (codes == flagged).astype(int))
        margin = self.estimator_.decision_function(X)
        self.centre_ = float(margin.mean())
        self.scale_ = (float(margin.std()) or 1.0) * (1 if flagged else -1)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return (self.estimator_.decision_function(X) - self.centre_) / self.scale_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags
