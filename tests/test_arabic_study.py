from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.generated import CUES, texts
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.evaluation.grid_search import variants
from fakenews_lab.evaluation.open_averaging import ranked, scores_by_model
from fakenews_lab.evaluation.outlets import balanced, outlet_table, with_outlets
from fakenews_lab.evaluation.repeats import copied_from_training, one_of_each, without_rows
from fakenews_lab.evaluation.results import Difference, NotRun, Predictions
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Split, random_split
from fakenews_lab.evaluation.term_selection import close_and_cheaper, selection_trials
from fakenews_lab.evaluation.term_tuning import CHI, SVM, Retuned, Tuner
from fakenews_lab.evaluation.verdicts import judge
from fakenews_lab.models.sparse_svm import SparseSVM
from fakenews_lab.reporting.tables import cells_by_place
from fakenews_lab.running.settings import plan
from fakenews_lab.text.vectorisers import TermWeights, count_terms
from tests.afnd_layout import write_afnd
from tests.support import ROOT, lab, run_study

SMALL = {
    "search_folds": 2,
    "svm_c": [1],
    "svm_gamma": [1],
    "linear_svm_c": [1],
    "logistic_c": [1],
    "tree_counts": [10],
    "feature_counts": [20, 200],
    "wider_counts": [],
    "tuning_folds": 1,
    "repeats": 3,
}
HEADLINES = ("svm_f1", "svm_chi2_f1", "best_f1")


def test_the_planted_signal_is_found(tmp_path):
    results = run_study("arabic", tmp_path, dataset="generated-arabic", rows=600, reruns=3, **SMALL)
    assert [c["holds_up"] for c in results.summary["conclusions"]] == ["not tested"] * 4
    assert results.headline.keys() == set(HEADLINES)
    assert min(results.headline.values()) > 0.75
    assert set(results.claims["verdict"]) == {"not tested"}
    assert "no outlets to hold out" in results.html
    top = results.table("table-k")
    assert set(top.loc["fake", "term"][:5]) <= set(CUES["arabic"][1])
    assert set(top.loc["real", "term"][:5]) <= set(CUES["arabic"][0])
    choice = results.table("table-l")
    chosen = choice.loc[choice["validation F1"].idxmax(), "test F1"]
    assert results.headline["best_f1"] == pytest.approx(chosen, abs=1e-5)


def test_shuffled_labels_score_at_chance_and_one_class_is_called_out(tmp_path):
    settings = SMALL | {"balance": False, "shuffle_labels": True, "printed_settings": True}
    results = run_study("arabic", tmp_path, dataset="generated-ans", rows=1000, **settings)
    assert max(results.headline.values()) < 0.6
    assert "Predicting one class only, and so of no use here: SVM" in results.html


def test_an_outlets_signature_fools_a_random_split_only(tmp_path):
    rng, letters = np.random.default_rng(0), "بتجحدرزسشص"
    outlets = []
    for number in range(40):
        signature = f"مو{letters[number // 10]}ا{letters[number % 10]}قع "
        filler = texts(rng.integers(2, size=15), "arabic", 15, rng)
        outlets.append((["credible", "not credible"][number % 2], signature * 4 + filler))
    folder = write_afnd(tmp_path / "AFND", outlets)
    results = run_study("arabic", tmp_path / "run", "--data", folder, **SMALL)
    table = results.table("table-h").drop(["Always the larger class", "A coin toss"])
    assert table["random folds"].min() > 0.9
    assert table["unseen outlets"].max() < 0.58
    assert table["change p"].max() < 0.01
    detection = results.summary["conclusions"][1]
    assert detection["evidence"].startswith("On unseen outlets")
    assert detection["holds_up"] != "yes"


def test_retweets_fool_only_the_papers_own_tables(tmp_path):
    rng = np.random.default_rng(0)
    unrelated = texts(rng.integers(2, size=300), "arabic", 30, rng)
    tweets = pd.DataFrame({"text": unrelated, "label": ["fake", "real"] * 150})
    retweets = [tweets.assign(text=f"{word} " + tweets["text"]) for word in ("نقلا", "منقول")]
    pd.concat([tweets, *retweets]).to_csv(tmp_path / "tweets.csv", index=False)
    results = run_study("arabic", tmp_path, data="tweets.csv", **SMALL | {"svm_c": [10]})
    assert float(results.table("table-iv").at["SVM", "F1"]) > 0.9
    assert "900 rows loaded hold 300 distinct texts" in results.html
    assert max(results.headline.values()) < 0.68
    assert results.summary["conclusions"][1]["holds_up"] != "yes"


def test_repeats_by_hand():
    groups = np.array([0, 1, 0, 2, 1, 3])
    drawn = [one_of_each(groups, seed) for seed in range(20)]
    assert all(sorted(groups[rows]) == [0, 1, 2, 3] for rows in drawn)
    assert set(np.concatenate(drawn)) == set(range(6))
    copied = copied_from_training(groups, Split(np.array([0, 3]), np.array([1, 2, 4, 5])))
    answers = Predictions(np.array([0, 1, 1, 0]), np.array([1, 1, 0, 0]), np.arange(4.0))
    assert without_rows(answers, copied).score.tolist() == [0, 2, 3]


GRIDS = {SVM: variants(SparseSVM(), C=[0.1, 10], gamma=[0.1, 1]), "NB": {"": MultinomialNB()}}


def test_tuning_is_two_grid_searches_of_scikit_learn():
    corpus = load_corpus("generated-arabic", rows=300)
    counts, y, weights = count_terms(corpus.text)[0], corpus.fake, TermWeights(min_rows=3)
    X, cv = weights.fit_transform(counts), StratifiedKFold(3, shuffle=True, random_state=5)
    svm = GridSearchCV(SVC(), {"C": [0.1, 10], "gamma": [0.1, 1]}, cv=cv).fit(X, y).best_estimator_
    selecting = make_pipeline(SelectKBest(chi2), svm)
    theirs = GridSearchCV(selecting, {"selectkbest__k": [2, 25, 300]}, cv=cv, scoring="f1_macro")
    theirs.fit(X, y)
    ours = Retuned(Tuner(weights, GRIDS, [2, 25, 300], 3), CHI, random_state=5).fit(counts, y)
    chosen = ours.settings_.classifiers[SVM]
    assert (chosen.C, chosen.gamma) == (svm.C, svm.gamma)
    assert ours.settings_.k == theirs.best_params_["selectkbest__k"]
    assert ours.decision_function(counts) == pytest.approx(theirs.decision_function(X), abs=0.02)


def test_test_rows_have_no_say_in_the_settings_or_the_number_of_terms(tmp_path):
    corpus = load_corpus("generated-arabic", rows=400)
    counts, y = count_terms(corpus.text)[0], corpus.fake
    test = random_split(y, 0.2, 0).test
    order = np.arange(len(y))
    order[test] = np.roll(test, 1)
    tuner, runner = Tuner(TermWeights(), GRIDS, [1, 25, 3000], 3), Runner(0, 1, cache=tmp_path)
    intact, scrambled = (
        selection_trials(runner, tuner, X, y, test_size=0.2, repeats=1)[0]
        for X in (counts, counts[order])
    )
    assert (intact.settings, intact.k) == (scrambled.settings, scrambled.k)
    assert intact.k == 25
    assert np.array_equal(np.roll(intact.selected.score, 1), scrambled.selected.score)


def test_rows_without_an_outlet_are_left_out_and_one_outlet_a_class_is_too_few(tmp_path):
    corpus = load_corpus("generated-arabic", rows=200)
    outlets = pd.Series(np.where(corpus.fake, "a", "b")).mask(np.arange(200) < 50)
    known = balanced(with_outlets(replace(corpus, group=outlets)), seed=0)
    assert known.group.notna().all()
    assert len(known) == 2 * known.fake.sum() == 2 * np.bincount(corpus.fake[50:]).min()
    runner, counts = Runner(0, 1, cache=tmp_path), count_terms(known.text)[0]
    table = outlet_table(runner, {"NB": MultinomialNB()}, counts, known.fake, known.group, 5)
    assert table.loc["NB", "change"] == NotRun("too few outlets to hold any out")


def answers(rng, fake_recall, real_recall, rows=12_000):
    truth = np.arange(rows) % 2
    right = rng.random(rows) < np.where(truth, fake_recall, real_recall)
    predicted = np.where(right, truth, 1 - truth)
    return Predictions(truth, predicted, predicted.astype(float))


def table_iv_verdicts(recalls, seed, **changes):
    """The paper profile's rulings on a model whose recalls of fake and of real are known."""
    p, rng = plan("arabic", "paper", changes).parameters, np.random.default_rng(seed)
    block = ClaimsFile.read(ROOT / "params/claims/arabic.yaml").claims["Table IV"]
    runs = [{CHI: answers(rng, *recalls)} for _ in range(1 + p.reruns)]
    table = scores_by_model(runs, [CHI], p.average, block.printed())
    afnd = Corpus("afnd", np.arange(60_000) % 2, status="complete", sampled_from=374_543)
    rulings = judge(block, cells_by_place(table), afnd, p.model_dump())
    return {ruling.verdict for ruling in rulings if ruling.place[0] == CHI}


@pytest.mark.parametrize("recalls", [(0.943, 0.970), (0.970, 0.943)])
def test_a_model_that_equals_the_papers_reproduces_whichever_class_it_meant(recalls):
    assert all(table_iv_verdicts(recalls, seed) == {"reproduced"} for seed in range(3))
    assert table_iv_verdicts(recalls, 0, average="macro") == {"indicative"}


def test_a_far_weaker_model_is_not_held_against_the_paper_whose_sample_is_unknown():
    assert table_iv_verdicts((0.85, 0.87), 0) == {"indicative"}
    assert table_iv_verdicts((0.85, 0.87), 0, reruns=0) == {"inconclusive"}


def test_a_ranking_allows_every_answer_that_noise_could_give():
    rng, quality = np.random.default_rng(0), {"a": 0.9, "b": 0.893, "c": 0.8, "d": 0.795, "e": 0.6}
    runs = [{name: answers(rng, q, q) for name, q in quality.items()} for _ in range(4)]
    best, weakest = ranked(runs, list(quality)), ranked(runs, list(quality), weakest=2)
    assert (best.best, set(best.contenders)) == ("a", {"a", "b"})
    assert (weakest.best, set(weakest.contenders)) == ("d and e", {"c and e", "d and e"})
    assert set(ranked(runs[:1], list(quality)).contenders) == set(quality)


@pytest.mark.parametrize(
    ("low", "high", "time_ratio", "answer"),
    [
        (-0.02, 0.0, 0.1, "yes"),
        (-0.02, 0.0, 0.9, "inconclusive"),
        (-0.04, -0.01, 0.1, "inconclusive"),
        (-0.08, -0.03, 0.1, "no"),
    ],
)
def test_closeness_needs_the_whole_interval(low, high, time_ratio, answer):
    assert close_and_cheaper(Difference((low + high) / 2, low, high), 0.025, time_ratio) == answer


@pytest.mark.parametrize(
    ("name", "value"), [("svm_c", "[0]"), ("feature_counts", "[]"), ("dataset", "isot")]
)
def test_impossible_parameters_are_refused(tmp_path, name, value):
    done = lab("run", "arabic", "-p", name, value, cwd=tmp_path)
    assert done.returncode != 0
    assert f"'{name}'" in done.stderr
