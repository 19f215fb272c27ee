from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import adjusted_rand_score

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.evaluation.audit import BY_CHANCE, CONFLICTING, EXACT, NEAR, audit
from fakenews_lab.evaluation.duplicates import (
    exact_duplicate_groups,
    merged_groups,
    near_duplicate_groups,
)
from fakenews_lab.evaluation.fair_protocol import capped, fair_protocol


@pytest.fixture(scope="module")
def clean():
    return load_corpus("generated-english", rows=600)


def alarmed(corpus):
    table = audit(corpus).shortcuts
    return set(table.index[table["alarm"]])


def test_near_duplicates_equal_a_comparison_of_all_pairs():
    rng = np.random.default_rng(0)
    words = np.tile(rng.integers(500, size=(60, 30)), (4, 1))
    edited = rng.random(words.shape) < rng.uniform(0, 0.2, (len(words), 1))
    words[edited] = rng.integers(500, size=edited.sum())
    texts = pd.Series([" ".join(f"w{word}" for word in row) for row in words])
    terms = CountVectorizer(ngram_range=(1, 2), binary=True).fit_transform(texts).toarray()
    shared, sizes = terms @ terms.T, terms.sum(1)
    count, expected = connected_components(shared / (sizes + sizes[:, None] - shared) >= 0.7)
    assert 60 < count < 240
    assert adjusted_rand_score(expected, near_duplicate_groups(texts)) == 1


@pytest.mark.parametrize("groups_of", [exact_duplicate_groups, near_duplicate_groups])
@pytest.mark.parametrize(
    ("text", "copy", "other"),
    [
        ("a b", "A, b", "c"),
        ("don't", "don´t", "done"),
        ("🔥💰", "🔥 💰!", "💰👀"),
        ("RT ❤", "rt ❤\ufe0f", "RT 💔"),
        ("👍🏻", "👍🏻 ", "👍🏿"),
        ("?!", "? !", "..."),
        ("$$$", " $$$", "+++"),
        ("", " ", "-"),
        ("दिल मिला", "दिल मिला।", "दाल मेला"),
        ("ข่าวดี", "ข่าวดี!", "ข้าวดู"),
        ("كتب الخبر", "كَتَبَ الخبر.", "كذب الخبر"),
        ("今天下雨", "今天，下雨。", "明天下雪"),
    ],
)
def test_only_case_spacing_and_punctuation_are_passed_over(groups_of, text, copy, other):
    assert list(groups_of(pd.Series([text, other, copy], index=[5, 3, 1]))) == [0, 1, 0]


@pytest.mark.parametrize("first", ["😀", "一"], ids=["emoji", "Chinese"])
def test_texts_without_spaces_are_distinct_until_one_is_nearly_copied(first):
    drawn = ord(first) + np.random.default_rng(0).integers(60, size=(40, 20))
    texts = ["".join(map(chr, row)) for row in drawn]
    corpus = Corpus("own", np.arange(40) % 2, pd.Series(texts))
    found = audit(corpus)
    assert (len(set(found.groups)), found.alarms()) == (40, [])
    texts[2] = texts[0][1:]
    repeats = audit(replace(corpus, text=pd.Series(texts))).repeats
    assert repeats["rows"].to_dict() == {EXACT: 0, NEAR: 1, CONFLICTING: 0}


def test_among_many_random_columns_only_the_planted_ones_alarm():
    rows, noise = 40, 1000
    rng = np.random.default_rng(rows)
    fake = rng.permutation(np.arange(rows) % 2)
    random = rng.random((rows, noise))
    columns = pd.DataFrame(np.where(np.arange(noise) % 2, random, np.round(2 * random)))
    columns = columns.assign(desk=np.where(fake, "a", "b"), shares=fake + rng.random(rows))
    table = audit(Corpus("own", fake, columns=columns)).shortcuts
    assert set(table.index[table["alarm"]]) == {("column", "desk"), ("column", "shares")}
    lucky = [f1 for f1 in table.loc[~table["alarm"], "macro F1"] if f1.value >= 0.8]
    assert {f1.remark for f1 in lucky} == {BY_CHANCE}


def test_groupings_merge_through_shared_rows():
    assert list(merged_groups([0, 0, 1, 2, 3], None, ["a", "b", "b", None, None])) == [
        0,
        0,
        0,
        1,
        2,
    ]


@pytest.mark.parametrize("name", ["english", "arabic", "gossipcop", "covid"])
@pytest.mark.parametrize("rows", [200, 1000])
def test_a_clean_stand_in_raises_no_alarm(name, rows):
    assert audit(load_corpus(f"generated-{name}", rows=rows)).alarms() == []


def test_repeats_are_counted(clean):
    text, fakes, reals = clean.text.copy(), *(np.flatnonzero(clean.fake == n) for n in (1, 0))
    text[fakes[1]] = text[fakes[2]] = text[fakes[0]].upper()
    text[reals[0]] = text[fakes[3]]
    text[reals[2]] = text[reals[1]] + " more"
    repeats = audit(replace(clean, text=text)).repeats
    assert repeats["texts"].to_dict() == {EXACT: 2, NEAR: 1, CONFLICTING: 1}
    assert repeats["rows"].to_dict() == {EXACT: 3, NEAR: 1, CONFLICTING: 2}


def test_planted_shortcuts_are_found_and_nothing_else(clean):
    assert alarmed(clean.take(np.argsort(clean.fake))) == {("row order", "")}
    doubled = clean.text.where(clean.fake == 0, (clean.text + " ") * 4)
    assert alarmed(replace(clean, text=doubled)) == {("text length", "")}
    columns = pd.DataFrame(
        {"id": np.arange(600).astype(str), "desk": np.where(clean.fake, "a", "b")}
    )
    assert alarmed(replace(clean, columns=columns)) == {("column", "desk")}


@pytest.mark.parametrize("prefix", ["generated-", ""])
def test_isots_dateline_and_subject_are_found(prefix, request):
    if not prefix:
        request.getfixturevalue("real_data")
    assert {("token", "(Reuters)"), ("column", "subject")} <= alarmed(load_corpus(f"{prefix}isot"))


@pytest.mark.parametrize(
    ("name", "column"), [("covid", "subcategory"), ("truthseeker-labels", "BinaryNumTarget")]
)
def test_known_telling_columns_are_found(real_data, name, column):
    assert ("column", column) in alarmed(load_corpus(name))


def test_gossipcops_conflicting_titles_are_found(real_data):
    conflicts = audit(load_corpus("gossipcop")).repeats.loc[CONFLICTING]
    assert conflicts["alarm"]
    assert conflicts["texts"] >= 120


def test_one_template_does_not_become_one_group(clean):
    text = pd.Series([f"a b c d e f g h i j k l m {n}" for n in range(600)])
    found = audit(replace(clean, text=text))
    assert (found.templated, len(set(found.groups))) == (600, 600)


@pytest.mark.parametrize(("reprints", "left_out"), [(2, False), (150, True)])
def test_no_duplicate_or_group_crosses_a_split(clean, reprints, left_out):
    outlet = 2 * (np.arange(600) % 19) + clean.fake
    duplicates = np.arange(600)
    duplicates[-reprints:] = np.random.default_rng(0).integers(400, size=reprints)
    protocol = fair_protocol(replace(clean, group=pd.Series(outlet)), duplicates, 0.2, 3, seed=0)
    train, test = protocol.split.train, protocol.split.test
    assert (protocol.left_out > 0) == left_out
    assert len(train) + len(test) + protocol.left_out == 600
    for one, other in [
        (train, test),
        *((train[f.train], train[f.test]) for f in protocol.validation),
    ]:
        assert not set(outlet[one]) & set(outlet[other])
        assert not set(duplicates[one]) & set(duplicates[other])
    fewer = capped(protocol.split, clean.fake, 100, seed=0)
    assert len(fewer.train) == 100
    assert set(fewer.train) < set(train)
