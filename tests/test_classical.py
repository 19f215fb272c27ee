"""The accelerated models against stock scikit-learn."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from fakenews_lab.models import classical

X, Y = make_classification(3000, 20, n_informative=8, random_state=0)
MOSTLY_EMPTY = sparse.csr_matrix(np.where(X > 3.5, X / 5, 0), dtype=np.float32)


@pytest.mark.parametrize(
    ("ours", "stock", "rows", "least"),
    [
        (classical.support_vector_machine(), SVC(), X, 0.995),
        (classical.support_vector_machine(C=10, gamma=1), SVC(C=10, gamma=1), MOSTLY_EMPTY, 0.995),
        (classical.nearest_neighbours(algorithm="brute"), KNeighborsClassifier(), X, 0.995),
        # Forests draw other random numbers, so they agree only as two seeds of one forest do.
        (classical.random_forest(random_state=0), RandomForestClassifier(random_state=0), X, 0.96),
    ],
    ids=["svm", "svm on empty sparse rows", "neighbours", "forest"],
)
def test_same_predictions_within_the_stated_tolerance(ours, stock, rows, least):
    ours.fit(rows[:2000], Y[:2000])
    predicted, _ = classical.predict_with_score(ours, rows[2000:])
    assert np.array_equal(predicted, ours.predict(rows[2000:]))
    assert np.mean(predicted == stock.fit(rows[:2000], Y[:2000]).predict(rows[2000:])) >= least


def test_stock_models_stand_in_where_intelex_does_not_install(monkeypatch):
    monkeypatch.setattr(classical, "ACCELERATED", False)
    makers = (
        classical.support_vector_machine,
        classical.random_forest,
        classical.nearest_neighbours,
    )
    assert [type(make()) for make in makers] == [SVC, RandomForestClassifier, KNeighborsClassifier]
