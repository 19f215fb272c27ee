import numpy as np
import pandas as pd
import pytest

from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation.leaderboard import calibration_error, cleaned_counts, reliability
from fakenews_lab.evaluation.results import Predictions
from fakenews_lab.models.model_file import load_model
from fakenews_lab.prediction import predict
from tests.support import run_study

SMALL = {"trees": 20, "validation_folds": 2, "costs": [0.3]}


def findings(results):
    return " ".join(finding["text"] for finding in results.summary["findings"])


def test_the_study_finds_the_planted_signal(tmp_path):
    results = run_study("compare", tmp_path, dataset="generated-arabic", rows=600, **SMALL)
    assert results.headline["baseline_macro_f1"] == pytest.approx(1 / 3, abs=0.01)
    assert results.headline["best_macro_f1"] > 0.8
    assert results.table("table-c").loc["Boosted pair", "macro F1"] > 0.7
    search = results.table("search")
    assert (search.drop("N-gram model")["candidates"].between(6, 10)).all()
    papers = search.loc[["Style ensemble", "Boosted pair", "INSGA-2 rule", "Chi-square SVM"]]
    assert f"“{papers['AUC'].idxmax()}”, the strongest of the papers'" in findings(results)
    assert "raises no alarm" in findings(results)
    assert "does not check facts" in findings(results)
    scored = predict(results.folder / "model.skops", ["عاجل صادم خطير", "وزير مجلس تقرير"])
    assert list(scored["label"]) == ["fake", "real"]


def test_shuffled_labels_come_out_at_chance(tmp_path):
    settings = {"dataset": "generated-isot", "rows": 600, "shuffle_labels": True}
    results = run_study("compare", tmp_path, **settings, **SMALL)
    assert results.table("table-c")["macro F1"].max() < 0.62
    assert "Nothing was learned" in findings(results)


def test_a_users_markup_stays_text(tmp_path):
    corpus = load_corpus("generated-english", rows=400)
    marks = np.where(corpus.fake, "=SUM(1) ", r"<script>$\input{x}$ ")
    table = {
        "body": marks + corpus.text,
        "verdict": np.where(corpus.fake, "=no", "<i>yes"),
        "=<marquee>": corpus.fake,
        "outlet": np.arange(400) % 20,
    }
    pd.DataFrame(table).to_csv(tmp_path / "$a&b$.csv", index=False)
    options = ["--text", "body", "--label", "verdict", "--fake", "=no", "--group", "outlet"]
    results = run_study("compare", tmp_path, "--data", "$a&b$.csv", *options, **SMALL)
    assert results.summary["datasets"][0]["rows"] == 400
    assert load_model(results.folder / "model.skops").text_columns == ("body",)
    assert "in 4 independent groups" in results.html
    assert "=&lt;marquee&gt;" in results.html
    assert "<marquee>" not in results.html
    assert "<script>$" not in results.html
    assert "'=<marquee>" in set(results.table("table-b")["which"])
    for path in (results.folder / "tables").glob("*.csv"):
        cells = pd.read_csv(path, dtype=str, header=None, na_filter=False).stack()
        assert not cells.str.startswith("=").any()
        assert r"\input" not in path.with_suffix(".tex").read_text("utf-8")


def test_text_without_spaces_is_counted_in_pairs_of_characters():
    texts = pd.Series(
        ["政府今天宣布了新的经济计划和教育改革方案", "专家今天警告说这条消息完全是没有根据的谣言"]
    )
    first, second = cleaned_counts(texts, "other").toarray()
    assert first @ second == 1


def test_texts_of_emoji_alone_still_have_terms():
    first, second = cleaned_counts(pd.Series(["😀🔥🔥", "🔥📰"]), "english").toarray()
    assert first @ second == 2


def test_reliability_of_a_hand_worked_case():
    truth, score = np.array([0, 0, 0, 1, 0, 1, 1, 1]), np.repeat([0.25, 0.95], 4)
    outcome = Predictions(truth, truth, score)
    assert list(reliability(outcome)["share"]) == [0.25, 0.75]
    assert reliability(outcome)["low"].iloc[0] == pytest.approx(0.0456, abs=1e-4)
    assert calibration_error(outcome) == pytest.approx(0.1)
