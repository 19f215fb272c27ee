"""The ways in which the n-gram model reads a text.

Saved models depend on every step here. A change to what is counted needs a new model format.
"""

from collections.abc import Iterable
from typing import Literal

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fakenews_lab.errors import check_option
from fakenews_lab.text.arabic import ArabicCleaner
from fakenews_lab.text.ngrams import Counted, count_character_ngrams, count_words_and_pairs, damped
from fakenews_lab.text.tokens import check_texts

View = Literal["words", "characters", "opening"]
Language = Literal["english", "arabic", "other"]
CHARACTERS_READ = {"characters": 2_000, "opening": 150}


def normalised(texts: Iterable[str], language: str) -> pd.Series:
    """One spelling for each letter. Case, punctuation and stop words stay: they carry style."""
    check_option("language", language, Language)
    check_texts(texts)
    given = pd.Series(list(texts), dtype=str).fillna("")
    if language == "arabic":
        return ArabicCleaner(
            collapse_repeats=False, remove_punctuation=False, remove_stop_words=False
        ).transform(given)
    return given.str.normalize("NFKC").str.strip()


def marks_apart(texts: pd.Series) -> pd.Series:
    """Punctuation and symbols as words of their own, in any script."""
    spaced = pc.replace_substring_regex(pa.array(texts, pa.large_string()), r"[\pP\pS]", r" \0 ")
    return pd.Series(spaced, dtype=str)


def count_view(texts: pd.Series, view: View, terms: pd.Index | None = None) -> Counted:
    """Damped counts of `normalised` texts, over `terms` or else over every term found."""
    check_option("A view", view, View)
    if view == "words":
        counts, terms = count_words_and_pairs(marks_apart(texts.str.lower()), terms)
    else:
        counts, terms = count_character_ngrams(texts.str[: CHARACTERS_READ[view]], (2, 5), terms)
    return damped(counts), terms
