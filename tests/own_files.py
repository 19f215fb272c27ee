"""A small clean corpus, and ways to save it."""

import pandas as pd

from fakenews_lab.corpora.own import stream_texts

AWKWARD = [
    "null",
    "NA",
    'He said, "no"; twice',
    "two\nlines",
    "café — the señor’s “news”",
    "=SUM(1)",
]
TEXTS = AWKWARD + [f"This is the story of day {n}, and it was long" for n in range(18)]
CLEAN = pd.DataFrame({"text": TEXTS, "label": ["fake", "real"] * 12})
FAKE = [1, 0] * 12
ARABIC = [f"قال الوزير في بيان له إن المجلس وافق على المشروع رقم {n}" for n in range(24)]


def csv(table=CLEAN, **options):
    return table.to_csv(index=False, **options)


def saved(tmp_path, content, name="my.csv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def assert_clean(corpus):
    assert (corpus.text.tolist(), corpus.fake.tolist()) == (TEXTS, FAKE)
    assert (corpus.status, corpus.language) == ("own", "english")


def streamed(path, *text, **options):
    return [each for chunk in stream_texts(path, text, **options) for each in chunk]


def counts(corpus):
    return int(corpus.fake.sum()), int((corpus.fake == 0).sum())
