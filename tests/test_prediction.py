import io
import pickle
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import skops.io
from sklearn.linear_model import LogisticRegression

from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.leaderboard import calibration_error
from fakenews_lab.evaluation.results import Predictions
from fakenews_lab.models.calibration import Calibration, best_cut
from fakenews_lab.models.model_file import load_model, save_model
from fakenews_lab.models.ngram_classifier import NgramClassifier
from fakenews_lab.prediction import predict, write_predictions

FIXTURES = Path(__file__).parent / "fixtures"
MODEL = FIXTURES / "format-1-english.skops"
TWO_COLUMNS = FIXTURES / "format-2-english.skops"


@pytest.fixture(scope="module")
def corpus():
    return load_corpus("generated-english", rows=2400)


@pytest.fixture(scope="module")
def fitted(corpus):
    return NgramClassifier(cv=3, random_state=0).fit(corpus.text[:1200], corpus.fake[:1200])


def test_the_model_finds_the_planted_signal_and_is_calibrated(corpus, fitted):
    texts, truth = corpus.text[1200:], corpus.fake[1200:]
    held_out = Predictions(truth, fitted.predict(texts), fitted.predict_proba(texts)[:, 1])
    assert (held_out.predicted == truth).mean() > 0.85
    assert calibration_error(held_out) < 0.05
    assert {"shock", "hoax", "scam"} <= set(fitted.scorer_.strongest_terms(15)["words", "fake"])


def test_the_cut_moves_towards_a_rare_class():
    rng = np.random.default_rng(0)
    assert best_cut(rng.beta(2, 2, 5000)) == 0.5
    assert best_cut(rng.beta(1, 6, 5000)) < 0.35


def test_calibration_recovers_a_planted_curve_on_any_scale():
    rng = np.random.default_rng(0)
    margin = rng.normal(size=5000)
    chance = 1 / (1 + np.exp(1 - 2 * margin))
    fake = rng.random(5000) < chance
    for score in (margin, margin / 1000 + 0.5, margin * 300):
        assert Calibration.fit(score, fake).probability(score) == pytest.approx(chance, abs=0.03)


def test_the_word_fake_means_fake(corpus, fitted):
    words, texts = np.where(corpus.fake, "fake", "real"), corpus.text[1200:1400]
    model = NgramClassifier(cv=3, random_state=0).fit(corpus.text[:1200], words[:1200])
    expected = fitted.predict_proba(texts)[:, 1]
    assert list(model.classes_) == ["fake", "real"]
    assert np.array_equal(model.predict_proba(texts)[:, 0], expected)
    assert np.array_equal(model.predict(texts) == "fake", fitted.predict(texts))
    assert np.array_equal(predict(model.scorer_, texts)["fake_score"], expected)


@pytest.mark.parametrize(
    ("settings", "labels", "explanation"),
    [
        ({}, ["spam", "ham"], "do not say which rows are fake"),
        ({"language": "Arabic"}, [0, 1], "language is one of"),
        ({"view_sets": [["word"]]}, [0, 1], "view is one of"),
    ],
)
def test_unclear_labels_and_options_are_refused(corpus, settings, labels, explanation):
    with pytest.raises(LabError, match=explanation):
        NgramClassifier(**settings).fit(corpus.text[:40], labels * 20)


def test_a_saved_model_gives_the_same_answers(corpus, fitted, tmp_path):
    save_model(fitted.scorer_, tmp_path / "model.skops", "generated text")
    texts = corpus.text[-50:]
    scored = predict(tmp_path / "model.skops", texts)
    assert np.array_equal(scored["fake_score"], fitted.predict_proba(texts)[:, 1])
    assert np.array_equal(scored["label"] == "fake", fitted.predict(texts))
    assert scored.index.equals(texts.index)
    alone = predict(fitted.scorer_, texts.iloc[7])
    assert alone["fake_score"].item() == pytest.approx(scored["fake_score"].iloc[7], abs=1e-12)


@pytest.mark.parametrize("language", ["english", "arabic"])
def test_a_format_1_file_still_scores_the_same(language):
    expected = pd.read_csv(FIXTURES / "format-1-scores.csv").query("language == @language")
    scored = predict(FIXTURES / f"format-1-{language}.skops", expected["text"])
    assert np.allclose(scored["fake_score"], expected["fake_score"], atol=1e-6)
    assert list(scored["label"]) == list(expected["label"])


def scored_file(model, folder, contents, *text, **options):
    (folder / "new.csv").write_text(contents, "utf-8")
    write_predictions(model, folder / "new.csv", text, output := io.StringIO(), **options)
    return pd.read_csv(io.StringIO(output.getvalue()))


TABLE = "text,full_text,title\nreport,shock hoax scam viral,budget\n"


def test_a_format_2_file_reads_its_own_columns_and_scores_the_same(tmp_path):
    expected = pytest.approx(0.9978144, abs=1e-6)
    assert load_model(TWO_COLUMNS).text_columns == ("title", "full_text")
    assert predict(TWO_COLUMNS, "budget\nshock hoax scam viral")["fake_score"].item() == expected
    assert scored_file(TWO_COLUMNS, tmp_path, TABLE)["fake_score"].item() == expected
    frame = pd.read_csv(io.StringIO(TABLE)).set_axis(["a"])
    assert predict(TWO_COLUMNS, frame).loc["a", "fake_score"] == expected
    assert scored_file(TWO_COLUMNS, tmp_path, TABLE, "title")["label"].item() == "real"


def test_a_frame_is_joined_as_its_file_is(tmp_path):
    table = 'title,full_text\n budget ,"shock hoax\r\ncafe\u0301 scam"\n,viral hoax\n,\n'
    from_frame = predict(TWO_COLUMNS, pd.read_csv(io.StringIO(table)))
    from_file = scored_file(TWO_COLUMNS, tmp_path, table)
    assert from_frame["label"].tolist() == from_file["label"].tolist() == ["fake", "fake", "empty"]
    assert from_frame["fake_score"][:2].tolist() == pytest.approx(
        from_file["fake_score"][:2].tolist(), abs=1e-6
    )
    assert predict(TWO_COLUMNS, pd.DataFrame(columns=["title", "full_text"])).empty


def test_a_file_that_cannot_be_read_is_not_blamed_on_its_columns(tmp_path):
    with pytest.raises(LabError, match="line 2") as caught:
        scored_file(TWO_COLUMNS, tmp_path, "title,full_text\na,b,c\nd,e\nf,g\n")
    assert "--text" not in str(caught.value)


def test_a_table_that_lacks_one_of_the_columns_is_refused(tmp_path):
    explanation = "no column 'full_text'.*trained on the columns 'title', 'full_text'"
    with pytest.raises(LabError, match=explanation):
        scored_file(TWO_COLUMNS, tmp_path, "title,text\nbudget,hoax\n")
    with pytest.raises(LabError, match=explanation):
        predict(TWO_COLUMNS, pd.DataFrame({"title": ["budget"], "text": ["hoax"]}))


def test_gaps_in_a_frame_are_not_read_as_words():
    frame = pd.DataFrame({"title": [None, "hoax"], "full_text": np.nan}, index=[7, 7])
    assert list(predict(TWO_COLUMNS, frame)["label"]) == ["empty", "fake"]


def test_a_model_trained_without_a_header_reads_the_same_column_number(tmp_path):
    model, rows = tmp_path / "model.skops", "1,report,hoax scam\n2,hoax,budget report\n"
    save_model(replace(load_model(MODEL), text_columns=("3",), header=False), model, "")
    assert list(scored_file(model, tmp_path, rows, header=False)["label"]) == ["fake", "real"]
    with pytest.raises(LabError, match="--no-header"):
        scored_file(model, tmp_path, rows)
    with pytest.raises(LabError, match="column '3' of a file without a header"):
        scored_file(model, tmp_path, "1,hoax scam\n2,budget report\n", header=False)
    with pytest.raises(LabError, match="texts themselves"):
        predict(model, pd.DataFrame([["a", "b", "hoax", "report"]]))
    for each in (model, TWO_COLUMNS):
        bare = scored_file(each, tmp_path, "hoax scam\nbudget report\n", header=False)
        assert list(bare["label"]) == ["fake", "real"]


@pytest.mark.parametrize(
    "texts", [pd.DataFrame({"text": ["hoax"]}), {"text": ["hoax"]}, np.array([["hoax", "scam"]])]
)
def test_a_table_is_never_scored_by_its_column_names(fitted, texts):
    with pytest.raises(LabError):
        predict(MODEL, texts)
    with pytest.raises(LabError, match="not a table"):
        fitted.predict(texts)


def test_unknown_texts_have_no_score_and_are_counted(tmp_path, capsys):
    scored = scored_file(MODEL, tmp_path, "text\nhoax scam\nوزير في اجتماع.\n12345\n")
    assert list(scored["label"]) == ["fake", "unknown", "unknown"]
    assert list(scored["fake_score"].isna()) == [False, True, True]
    assert "2 of 3 texts" in capsys.readouterr().err
    scored_file(MODEL, tmp_path, "text\nhoax scam\n")
    assert not capsys.readouterr().err


def test_empty_texts_are_marked_and_kept():
    scored = predict(MODEL, ["hoax scam", "", None, " \n", "budget report"])
    assert list(scored["label"]) == ["fake", "empty", "empty", "empty", "real"]
    assert list(scored["fake_score"].isna()) == [False, True, True, True, False]
    assert list(predict(MODEL, [""])["label"]) == ["empty"]
    assert predict(MODEL, []).empty


def test_a_long_file_gives_one_row_for_each_row_in_order(tmp_path):
    texts = ["hoax scam", "", "budget\nreport", "=SUM(1) shock hoax"] * 6000
    pd.DataFrame({"id": range(len(texts)), "body": texts}).to_csv(tmp_path / "a.csv", index=False)
    write_predictions(MODEL, tmp_path / "a.csv", ["body"], output := io.StringIO())
    assert output.getvalue().splitlines()[:3:2] == ["row,fake_score,label", "2,,empty"]
    written = pd.read_csv(io.StringIO(output.getvalue()))
    assert list(written["row"]) == list(range(1, len(texts) + 1))
    assert list(written["label"]) == ["fake", "empty", "real", "fake"] * 6000


def changed(**changes):
    return skops.io.dumps(skops.io.load(MODEL) | changes)


def another_zip():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "a")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("contents", "explanation"),
    [
        (lambda: b"", "not a fakenews-lab model"),
        (lambda: pickle.dumps({"format": 1}), "not a fakenews-lab model"),
        (another_zip, "not a fakenews-lab model"),
        (lambda: skops.io.dumps(LogisticRegression()), "not a fakenews-lab model"),
        (lambda: changed(extra=LogisticRegression()), "not a fakenews-lab model"),
        (lambda: MODEL.read_bytes()[:-200], "damaged"),
        (lambda: MODEL.read_bytes()[:300] + bytes(50) + MODEL.read_bytes()[350:], "damaged"),
        (lambda: changed(views={"words": {}}), "damaged"),
        (lambda: changed(threshold=7.0), "damaged"),
        (
            lambda: changed(format=2, text_columns="title", header=True, other_languages=[]),
            "damaged",
        ),
        (lambda: changed(format=3, extra=LogisticRegression()), "format 3, which is newer"),
    ],
)
def test_an_unusable_file_is_explained(tmp_path, contents, explanation):
    (tmp_path / "model.skops").write_bytes(contents())
    with pytest.raises(LabError, match=explanation):
        load_model(tmp_path / "model.skops")


def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(LabError, match="no model file"):
        load_model(tmp_path / "model.skops")


@pytest.mark.parametrize(("characters", "candidates"), [(100, 1), (1000, 2)])
def test_the_opening_is_tried_only_for_long_texts(corpus, characters, candidates):
    model = NgramClassifier([["characters"], ["characters", "opening"]], [1], cv=2)
    model.fit(corpus.text[:100].str[:characters], corpus.fake[:100])
    assert len(model.margins_) == candidates
