"""The Arabic study's grid search and its Tables II and III, from cleaned text."""

from typing import Any

import numpy as np

from benchmarks.answers import Answers
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Holdout, folds, random_split
from fakenews_lab.text.arabic import ArabicCleaner

SIZES = (600, 1_800)
SEED, FOLDS, MAX_TERMS, MIN_ROWS = 42, 10, 10_000, 3
RBF = {"C": [0.1, 1, 10], "gamma": [0.1, 1]}
LINEAR = {"C": [0.1, 1]}
LOGISTIC = {"C": [0.1, 0.5, 1, 10]}
FOREST = {"n_estimators": [25, 50, 100, 200]}
NEIGHBOURS = {"n_neighbors": [1, 3, 5, 10, 20, 50]}
FEATURE_COUNTS = (200, 400, 600, 800, 1000, 1200)


def prepare(rows: int) -> Holdout:
    corpus = load_corpus("generated-afnd", rows=rows, seed=SEED)
    assert corpus.text is not None
    cleaned = ArabicCleaner().transform(corpus.text)
    return random_split(corpus.fake, 0.2, SEED).of(cleaned, corpus.fake)


def _answers(predicted: dict[Any, np.ndarray], truth: np.ndarray) -> Answers:
    """A search is compared through the test predictions of the model that it chose."""
    forests = {key: predicted.pop(key) for key in ("forest", ("tuned", "forest"))}
    return Answers(predicted, {key: float(np.mean(f == truth)) for key, f in forests.items()})


def plain(data: Holdout, jobs: int) -> Answers:
    from joblib import Parallel, delayed
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.feature_selection import SelectKBest, chi2
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import SVC, LinearSVC

    counter, tfidf = CountVectorizer(min_df=MIN_ROWS, token_pattern=r"\S+"), TfidfTransformer()
    counts, y = counter.fit_transform(data.X_train), data.y_train
    # `max_features` breaks ties at the cap in no fixed order, and both ways need the same terms.
    kept = np.sort(np.argsort(-np.ravel(counts.sum(0)), kind="stable")[:MAX_TERMS])
    X = tfidf.fit_transform(counts[:, kept])
    X_test = tfidf.transform(counter.transform(data.X_test)[:, kept])
    grids = {
        "RBF": (SVC(), RBF),
        "linear": (LinearSVC(loss="hinge", random_state=SEED), LINEAR),
        "logistic": (LogisticRegression(), LOGISTIC),
        "forest": (RandomForestClassifier(random_state=SEED), FOREST),
        "KNN": (KNeighborsClassifier(), NEIGHBOURS),
    }
    cv = StratifiedKFold(FOLDS, shuffle=True, random_state=SEED)
    predicted: dict[Any, np.ndarray] = {
        ("tuned", name): GridSearchCV(model, grid, cv=cv, n_jobs=jobs).fit(X, y).predict(X_test)
        for name, (model, grid) in grids.items()
    }
    models = {
        "SVM": SVC(C=0.1, gamma=1),
        "logistic": LogisticRegression(C=0.5),
        "Bayes": MultinomialNB(),
        "forest": RandomForestClassifier(random_state=SEED),
        "KNN": KNeighborsClassifier(10),
    } | {
        f"SVM, {k}": make_pipeline(SelectKBest(chi2, k=k), SVC(C=0.1, gamma=1))
        for k in FEATURE_COUNTS
    }
    labels = Parallel(jobs)(
        delayed(lambda model: model.fit(X, y).predict(X_test))(model) for model in models.values()
    )
    return _answers(predicted | dict(zip(models, labels, strict=True)), data.y_test)


def ours(data: Holdout, runner: Runner) -> Answers:
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.svm import LinearSVC

    from fakenews_lab.evaluation.grid_search import search_grids, variants
    from fakenews_lab.evaluation.term_tuning import on_terms
    from fakenews_lab.models.sparse_forest import SparseForest
    from fakenews_lab.models.sparse_neighbours import SparseNeighbours
    from fakenews_lab.models.sparse_svm import SparseSVM
    from fakenews_lab.text.vectorisers import TermCounts, TermWeights

    counter, tfidf = TermCounts(), TermWeights("tfidf", MAX_TERMS, MIN_ROWS)
    X, y = counter.fit_transform(data.X_train), data.y_train
    holdout = Holdout(X, y, counter.transform(data.X_test), data.y_test)
    grids = {
        "RBF": variants(SparseSVM(), "", **RBF),
        "linear": variants(LinearSVC(loss="hinge", random_state=SEED), "", **LINEAR),
        "logistic": variants(LogisticRegression(), "", **LOGISTIC),
        "forest": variants(SparseForest(), "", **FOREST),
        "KNN": variants(SparseNeighbours(), "", **NEIGHBOURS),
    }
    weighted = TermWeights("tfidf", MAX_TERMS, MIN_ROWS).fit_transform(X)
    search = search_grids(runner, grids, weighted, y, folds(y, FOLDS, SEED), "accuracy")
    svm = SparseSVM(C=0.1, gamma=1)
    models: dict[Any, Any] = {("tuned", name): model for name, model in search.best().items()}
    models |= {
        "SVM": svm,
        "logistic": LogisticRegression(C=0.5),
        "Bayes": MultinomialNB(),
        "forest": SparseForest(),
        "KNN": SparseNeighbours(10),
    }
    pipelines = {key: on_terms(tfidf, model) for key, model in models.items()}
    pipelines |= {f"SVM, {k}": on_terms(tfidf, svm, k) for k in FEATURE_COUNTS}
    found: dict[Any, Any] = runner.fit(pipelines, holdout)
    return _answers({key: answers.predicted for key, answers in found.items()}, data.y_test)
