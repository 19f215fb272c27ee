from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.models.model_file import save_model
from fakenews_lab.models.ngram_classifier import NgramClassifier
from fakenews_lab.prediction import predict

FIXTURES = Path(__file__).parent / "fixtures"
SENTENCES = {
    "english": "The report of the council is a hoax, and the budget is secret.",
    "arabic": "وزير في اجتماع مجلس عن تقرير خطير",
    "spanish": "El informe del council es un hoax, y no hay budget para los niños.",
    "german": "Der Report ist ein Hoax, und das Budget wird nicht mehr reichen.",
    "urdu": "وزیر نے کہا ہے کہ یہ تقریر بہت اہم ہے",
    "russian": "Министр заявил, что COVID report будет закрыт https://t.co/report",
    "chinese": "政府今天宣布了新的经济计划。",
}


@pytest.mark.parametrize("language", ["english", "arabic"])
def test_a_format_1_model_scores_its_own_language_only(language):
    scored = predict(FIXTURES / f"format-1-{language}.skops", pd.Series(SENTENCES))
    assert list(scored.index[scored["label"] != "unknown"]) == [language]


def test_marks_numbers_and_links_are_not_known_words():
    texts = ["...", "2020. 12.", "https://example.org/hoax/report", "@hoax", "xqwj zxqc wqqj."]
    assert set(predict(FIXTURES / "format-1-english.skops", texts)["label"]) == {"unknown"}


@pytest.mark.parametrize(
    ("words", "joiner", "own"),
    [
        ("el informe del gobierno es un y no hay para los niños de la que", " ", "spanish"),
        ("政府 今天 宣布 了 新的 经济 计划 专家 警告 消息 完全 没有 根据 谣言", "", "chinese"),
        ("😀 😱 🔥 📰 🚨 🙂 👍 💉 🌍 📈", "", None),
    ],
)
def test_a_model_of_any_other_language_scores_its_own_texts(words, joiner, own):
    rng = np.random.default_rng(0)
    texts = [joiner.join(rng.choice(words.split(), 12)) for _ in range(160)]
    model = NgramClassifier(costs=[1], language="other", cv=2).fit(texts[:60], [0, 1] * 30)
    assert not model.scorer_.unknown(texts[60:]).any()
    scored = predict(model.scorer_, pd.Series(SENTENCES))
    assert list(scored.index[scored["label"] != "unknown"]) == ([own] if own else [])


def test_a_corpus_of_two_languages_scores_both_and_no_third(tmp_path):
    corpus = load_corpus("generated-english", rows=400)
    texts = corpus.text.copy()
    texts[::100] = [f"El informe{n} del gobierno{n} y no hay nada para ellos" for n in range(4)]
    model = NgramClassifier([["words"]], [1], cv=2).fit(texts, corpus.fake)
    assert model.scorer_.other_languages == ("es",)
    save_model(model.scorer_, tmp_path / "model.skops", "")
    scored = predict(tmp_path / "model.skops", pd.Series(SENTENCES))
    assert list(scored.index[scored["label"] != "unknown"]) == ["english", "spanish"]


def test_words_alone_are_not_tried_where_they_would_leave_texts_unread():
    common = [f"{cue} report number{row}" for row, cue in enumerate(["hoax", "audit"] * 20)]
    for texts, tried in ((common, True), (["hoaxes reported", *common[1:]], False)):
        model = NgramClassifier(costs=[1], cv=2).fit(texts, [1, 0] * 20)
        assert ((("words",), 1) in model.margins_) == tried


@pytest.mark.parametrize(("name", "other"), [("gossipcop", "ans"), ("ans", "gossipcop")])
def test_real_headlines_are_scored_in_their_own_language_only(real_data, name, other):
    corpus = load_corpus(name, rows=3000)
    model = NgramClassifier(costs=[0.3], language=corpus.language, cv=2, random_state=0)
    model.fit(corpus.text[::2], corpus.fake[::2])
    assert model.scorer_.unknown(corpus.text[1::2]).mean() < 0.01
    assert model.scorer_.unknown(load_corpus(other, rows=500).text).all()
