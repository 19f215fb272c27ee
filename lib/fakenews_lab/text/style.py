"""TruthSeeker's text and lexical features, computed from raw English text."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from fakenews_lab.corpora.truthseeker_columns import ENTITIES
from fakenews_lab.errors import ModelUnavailable, check_options
from fakenews_lab.text.tokens import check_texts

SPACY_MODEL = "en_core_web_sm"
TAGGED_CHARACTERS = 100_000
"""spaCy's memory grows with a text's length, so it reads no further than this."""
LONG_WORD, SHORT_WORD = 10, 4

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_MARKS = {
    "dots": ".",
    "exclamation": "!",
    "questions": "?",
    "ampersand": "&",
    "quotation_marks": '"“”',
}
_PENN_TAGS = {
    "present_verbs": ("VBP", "VBZ", "VBG"),
    "past_verbs": ("VBD", "VBN"),
    "adjectives": ("JJ", "JJR", "JJS"),
    "adverbs": ("RB", "RBR", "RBS"),
    "adpositions": ("IN",),
    "pronouns": ("PRP", "PRP$", "WP", "WP$"),
    "determiners": ("DT", "PDT", "WDT"),
    "conjunctions": ("CC",),
}
_TAGGED_COLUMNS = ["unique_count", "total_count", *ENTITIES, *_PENN_TAGS]


def spacy_installed() -> bool:
    return all(find_spec(package) for package in ("spacy", SPACY_MODEL))


@cache
def _tagger() -> Any:
    if not spacy_installed():
        raise ModelUnavailable(f"spaCy's model {SPACY_MODEL} is not installed")
    import spacy

    return spacy.load(SPACY_MODEL, exclude=["parser", "senter", "attribute_ruler", "lemmatizer"])


def _counted(text: str) -> dict[str, float]:
    words = _WORD.findall(text.lower())
    lengths = [len(word) for word in words]
    return {
        "Word count": len(words),
        "distinct_words": len(set(words)),
        "Max word length": max(lengths, default=0),
        "Min word length": min(lengths, default=0),
        "Average word length": sum(lengths) / max(len(words), 1),
        "TOs": words.count("to"),
        **{name: sum(map(text.count, marks)) for name, marks in _MARKS.items()},
        "capitals": sum(map(str.isupper, text)),
        "digits": sum(map(str.isdecimal, text)),
        "long_word_freq": sum(length >= LONG_WORD for length in lengths),
        "short_word_freq": sum(length <= SHORT_WORD for length in lengths),
    }


def _tagged(document: Any) -> list[float]:
    entities = Counter(f"{entity.label_}_percentage" for entity in document.ents)
    tags = Counter(token.tag_ for token in document)
    return [
        len(entities),
        entities.total(),
        *(entities[column] / max(entities.total(), 1) for column in ENTITIES),
        *(sum(tags[tag] for tag in group) for group in _PENN_TAGS.values()),
    ]


class StyleFeatures(TransformerMixin, BaseEstimator):
    """Texts to a table of counts. `use_spacy` adds entity shares and parts of speech.

    It learns nothing, so a text has the same features on either side of a split.
    """

    def __init__(self, use_spacy: bool = False) -> None:
        self.use_spacy = use_spacy

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        check_options(self)
        return self

    def transform(self, X: Iterable[str]) -> pd.DataFrame:
        check_options(self)
        check_texts(X)
        texts = list(X)
        rows = [list(_counted(text).values()) for text in texts]
        if self.use_spacy:
            documents = _tagger().pipe((text[:TAGGED_CHARACTERS] for text in texts), batch_size=64)
            rows = [row + _tagged(document) for row, document in zip(rows, documents, strict=True)]
        return pd.DataFrame(rows, columns=self.get_feature_names_out(), dtype=float)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array([*_counted(""), *(_TAGGED_COLUMNS if self.use_spacy else [])], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
