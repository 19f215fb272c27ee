"""What every rule learner shares: it keeps a front of rules, and predicts with the one picked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from fakenews_lab.errors import InvalidValue, check_options
from fakenews_lab.models.binary import BinaryClassifier, fake_position
from fakenews_lab.models.rules import PackedRows, Rules, as_bits


class RuleFrontClassifier(BinaryClassifier):
    """Rules flag fake rows. A stem is present where its column is above zero.

    After `fit`, `columns_` are the stems in use, `points_` and `thresholds_` the rules, `front_`
    their precision and recall on the rows that the pick is made on, and `picked_` the rule in use.

    On labels that do not say which is fake it classifies, as scikit-learn expects, but refuses a
    need for precision or recall, and shows neither its front nor its rules.
    """

    min_precision: float | None
    min_recall: float | None
    validation_size: float | None
    random_state: Any

    def _learn(self, X: Any, wanted: np.ndarray, seed: int) -> tuple[np.ndarray, Rules]:
        """The columns in use, and the rules over them."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        check_options(self)
        X, y = validate_data(self, X, y, accept_sparse="csr")
        positions, self._flagged = self._learn_classes(y), 1
        with suppress(InvalidValue):
            self._flagged = fake_position(self.classes_)
        wanted = (positions == self._flagged).astype(int)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        X_pick, wanted_pick = X, wanted
        if self.validation_size:
            X, X_pick, wanted, wanted_pick = train_test_split(
                X, wanted, test_size=self.validation_size, stratify=wanted, random_state=seed
            )
        self.columns_, rules = self._learn(X, wanted, seed)
        front = PackedRows(as_bits(X_pick[:, self.columns_]), wanted_pick).score(rules)
        by_recall = np.argsort(front[:, 1], kind="stable")
        self.points_, self.thresholds_ = rules.take(by_recall)
        self._front, self.class_share_ = front[by_recall], float(wanted_pick.mean())
        return self.pick(self.min_precision, self.min_recall)

    def _require_fake(self) -> None:
        check_is_fitted(self)
        fake_position(self.classes_)

    @property
    def front_(self) -> np.ndarray:
        self._require_fake()
        return self._front

    @property
    def rules(self) -> Rules:
        self._require_fake()
        return Rules(self.points_, self.thresholds_)

    def _macro_f1(self) -> np.ndarray:
        precision, recall = self._front.T
        share = self.class_share_
        hits = recall * share
        flagged = np.divide(hits, precision, out=np.zeros(len(hits)), where=precision > 0)
        passed_rightly = 1 - share - (flagged - hits)
        return hits / (share + flagged) + passed_rightly / (2 - share - flagged)

    def pick(self, min_precision: float | None = None, min_recall: float | None = None) -> Self:
        """Switch to another rule of the front, without fitting again.

        The most recall at `min_precision`; the most precision at `min_recall`; with both or
        neither, the best macro F1. Where no rule meets the need, the nearest is taken and
        `need_met_` is False.
        """
        check_is_fitted(self)
        if min_precision is not None or min_recall is not None:
            self._require_fake()
        need = np.array([min_precision or 0.0, min_recall or 0.0])
        if not ((need >= 0) & (need <= 1)).all():
            raise ValueError("min_precision and min_recall must lie between 0 and 1.")
        shortfall = np.maximum(need - self._front, 0).sum(axis=1)
        merit = self._macro_f1()
        if (min_precision is None) != (min_recall is None):
            merit = self._front[:, int(min_recall is None)]
        self.picked_ = int(np.lexsort((-merit, shortfall))[0])
        self.need_met_ = bool(shortfall[self.picked_] == 0)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """The picked rule's total against its threshold. Positive means `classes_[1]`."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        totals = (X[:, self.columns_] > 0) @ self.points_[self.picked_].astype(float)
        margin = totals - self.thresholds_[self.picked_] + 0.5
        return margin if self._flagged else -margin

    def stems_by_points(self, names: Sequence[str] | np.ndarray) -> dict[int, list[str]]:
        """The picked rule, from the stems that count most for it to those most against."""
        points, used = self.rules.points[self.picked_], np.asarray(names)[self.columns_]
        worths = sorted(set(points.tolist()) - {0}, reverse=True)
        return {worth: used[points == worth].tolist() for worth in worths}

    def describe(self, names: Sequence[str] | np.ndarray) -> str:
        """The picked rule in words. `names` has one name for each column of X."""
        lines = [
            f"{worth:+d} for each of: {', '.join(stems)}"
            for worth, stems in self.stems_by_points(names).items()
        ]
        return "\n".join([*lines, f"Flag from a total of {self.thresholds_[self.picked_]}."])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # on measurements, of which it sees only the sign
        return tags
