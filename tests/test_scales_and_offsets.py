"""Every compiled or accelerated model against scikit-learn's, on columns that nobody scaled."""

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.fitting import fit_and_predict, held_out
from fakenews_lab.evaluation.metrics import NOT_CONVERGED, score
from fakenews_lab.evaluation.splits import Holdout
from fakenews_lab.models import classical, dense_svm, sparse_products, svm_solver
from fakenews_lab.models.dense_forest import DenseForest
from fakenews_lab.models.dense_svm import DenseSVM
from fakenews_lab.models.perceptron import MultilayerPerceptron
from fakenews_lab.models.sparse_forest import SparseForest
from fakenews_lab.models.sparse_neighbours import SparseNeighbours
from fakenews_lab.models.sparse_products import Closeness, canonical
from fakenews_lab.models.sparse_svm import SparseSVM
from fakenews_lab.models.sparse_trees import DecisionTree, GradientBoosting

ROWS, TRAINING = 400, 250
VIEWS = {
    "plain": lambda X, rng: X,
    "tiny": lambda X, rng: X * 1e-4,
    "vast": lambda X, rng: X * 1e6,
    "a scale a column": lambda X, rng: X * 10 ** rng.uniform(-2, 4, X.shape[1]),
    "offset": lambda X, rng: X + 1e4,
    "constant column": lambda X, rng: np.c_[X, np.full(ROWS, 1e4)],
    "two distant clouds": lambda X, rng: np.c_[X, 1e4 * (rng.random(ROWS) < 0.5)],
    "rare vast column": lambda X, rng: np.c_[X, 1e4 * (rng.random(ROWS) < 0.08)],
    "one vast row": lambda X, rng: np.r_[X[:1] + 1e7, X[1:]],
}


def drawn(view, floats=np.float64):
    seed = list(VIEWS).index(view)
    X, y = make_classification(ROWS, 6, n_informative=4, random_state=seed)
    X = VIEWS[view](X - X.min(axis=0), np.random.default_rng(seed)).astype(floats)
    return Holdout(X[:TRAINING], y[:TRAINING], X[TRAINING:], y[TRAINING:])


@pytest.fixture(params=[(v, f) for v in VIEWS for f in ("float64", "float32")], ids=", ".join)
def data(request):
    return drawn(*request.param)


def assert_same_scores(ours, stock, data, tolerance):
    found, expected = (fit_and_predict(model, data) for model in (ours, stock))
    np.testing.assert_allclose(found.score, expected.score, atol=tolerance)
    assert found.converged == expected.converged


@pytest.mark.parametrize("make", [SparseSVM, classical.support_vector_machine])
@pytest.mark.parametrize("suited", [False, True], ids=["gamma 1", "gamma to suit"])
def test_svms_of_a_given_gamma(data, make, suited):
    gamma = 0.2 / float(np.median(data.X_test.var(axis=0))) if suited else 1.0
    assert_same_scores(make(C=3, gamma=gamma), SVC(C=3, gamma=gamma), data, 0.01)


@pytest.mark.parametrize("make", [DenseSVM, classical.support_vector_machine])
def test_svms_that_scale_their_gamma(data, make):
    assert_same_scores(make(C=3), SVC(C=3), data, 0.01)


@pytest.mark.parametrize(
    "ours",
    [
        SparseNeighbours(),
        classical.nearest_neighbours(),
        classical.nearest_neighbours(algorithm="brute"),
    ],
    ids=["sparse", "default", "brute"],
)
def test_neighbours(data, ours):
    assert_same_scores(ours, KNeighborsClassifier(algorithm="kd_tree"), data, 1e-6)


@pytest.mark.parametrize(
    ("ours", "stock"),
    [
        (DecisionTree(2), DecisionTreeClassifier(max_depth=2, random_state=0)),
        (GradientBoosting(10, 0.1, 1), GradientBoostingClassifier(n_estimators=10, max_depth=1)),
    ],
    ids=["tree", "boosting"],
)
def test_trees(data, ours, stock):
    seen = Holdout(data.X_train, data.y_train, data.X_train, data.y_train)  # where ties agree
    assert_same_scores(ours, stock, seen, 1e-6)


@pytest.mark.parametrize("view", VIEWS)
def test_forests_differ_as_two_seeds_do(view):
    def scores(make, seed):
        return fit_and_predict(make(n_estimators=40, random_state=seed), drawn(view)).score

    stock, other = (scores(RandomForestClassifier, seed) for seed in (0, 1))
    for make in (DenseForest, SparseForest, classical.random_forest):
        assert abs(scores(make, 0) - stock).mean() < 1.4 * abs(other - stock).mean()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("view", VIEWS)
def test_the_perceptron(view):
    data = drawn(view)
    ours, stock = (
        make(max_iter=5, random_state=0).fit(data.X_train, data.y_train)
        for make in (MultilayerPerceptron, MLPClassifier)
    )
    np.testing.assert_allclose(ours.loss_curve_, stock.loss_curve_, rtol=0.01)
    assert np.mean(ours.predict(data.X_test) == stock.predict(data.X_test)) >= 0.98


@pytest.mark.parametrize("seed", range(12))
def test_closeness_is_the_distance_at_any_size(seed, monkeypatch):
    monkeypatch.setattr(sparse_products, "_BLOCK_CELLS", 2_000)
    rng = np.random.default_rng(seed)
    size, offsets = 10 ** rng.uniform(-25, 25), 10 ** rng.uniform(-2, 9, 12)
    X = (
        size
        * (rng.normal(size=(150, 12)) + offsets)
        * (rng.random((150, 12)) < rng.random(12) ** 2)
    )
    expected = -cdist(X[50:], X[:100], "sqeuclidean") / size**2
    for part, block in Closeness(canonical(X[:100]), size**-2).blocks(canonical(X[50:])):
        np.testing.assert_allclose(block, expected[part], rtol=1e-4)


@pytest.mark.parametrize("model", [SparseSVM(), SparseNeighbours()], ids=repr)
def test_an_offset_beyond_scikit_learns_reach_changes_nothing(model):
    data = drawn("plain")
    X_train, X_test = (sparse.csr_matrix(X + 1e9) for X in (data.X_train, data.X_test))
    moved = fit_and_predict(model, Holdout(X_train, data.y_train, X_test, data.y_test))
    np.testing.assert_allclose(moved.score, fit_and_predict(model, data).score, atol=0.01)


@pytest.mark.parametrize(
    "model",
    [
        SparseSVM(C=100),
        DenseSVM(C=100),
        MultilayerPerceptron(max_iter=20, random_state=0),
        classical.support_vector_machine(C=100, max_iter=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_solver_at_its_limit_is_marked_in_tables(model, monkeypatch):
    for module in (svm_solver, dense_svm):
        monkeypatch.setattr(module, "SPARE_ROUNDS", 2 - TRAINING)
    data = drawn("plain")
    scaled = Holdout(data.X_train - 5, data.y_train, data.X_test - 5, data.y_test)
    assert score(fit_and_predict(model, scaled), "F1").remark == NOT_CONVERGED


def test_the_stock_svm_has_a_limit(monkeypatch):
    monkeypatch.setattr(classical, "ACCELERATED", False)
    monkeypatch.setattr(classical, "_LIBSVM_STEPS", 1_000)
    endless = classical.support_vector_machine(kernel="linear")
    assert not fit_and_predict(endless, drawn("vast")).converged


@pytest.mark.parametrize(
    ("model", "setting"),
    [(SparseSVM(), "C"), (SparseSVM(), "gamma"), (DenseSVM(), "C"), (DenseSVM(), "tol")],
)
@pytest.mark.parametrize("value", [0, np.nan, np.inf, "scale"])
def test_settings_that_leave_no_solution_are_refused(model, setting, value):
    with pytest.raises(LabError, match=f"{setting} is a number above zero"):
        fit_and_predict(clone(model).set_params(**{setting: value}), drawn("plain"))


def test_a_row_beyond_single_precision_scores_the_intercept():
    data = drawn("plain")
    for model in (DenseSVM(), SparseSVM()):
        margin = model.fit(data.X_train, data.y_train).decision_function([[1e60, -1e60] * 3])
        assert margin == pytest.approx([model.intercept_])


def test_overflow_is_an_error_and_never_a_score():
    data = drawn("plain")
    with pytest.raises(LabError, match="Scale the columns"):
        MultilayerPerceptron().fit(data.X_train * 1e20, data.y_train)
    with pytest.raises(LabError, match="not numbers"):
        held_out(data, data.y_test, np.full(len(data.y_test), np.nan))
