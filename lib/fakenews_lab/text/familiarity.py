"""Whether a model's vocabulary can read a text, or has nothing to say about it.

It works from the terms alone, so it serves saved models of every format.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import stopwordsiso
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from fakenews_lab.text.ngrams import Counted, count_character_ngrams
from fakenews_lab.text.tokens import tokenise
from fakenews_lab.text.views import CHARACTERS_READ, View, normalised

# Emoji, and scripts without spaces or with thousands of signs: each character counts as a word.
_SIGN = r"[\p{So}\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LANGUAGE_CODES = {"english": "en", "arabic": "ar"}
_LEAST_KNOWN = 0.1
_COMMON_WORD, _USUAL_LETTER = 5e-4, 1e-4
"""Shares of the words, and of the letters, in a vocabulary's terms."""
_FEW_WORDS = 2_000
_NOTABLE_SHARE, _NOTABLE_TEXTS = 0.005, 3


def _count_words(texts: pd.Series) -> Counted:
    """In lower case. Links, user names and punctuation are the same in every language."""
    opening = texts.str[: CHARACTERS_READ["characters"]].str.lower()
    spelt = pa.array(opening, pa.large_string())
    for dropped in (r"\S*://\S*|@\w+", r"[^\pL\pM\pN\p{So}]+"):
        spelt = pc.replace_substring_regex(spelt, dropped, " ")
    tokens = tokenise(pd.Series(pc.replace_substring_regex(spelt, _SIGN, r" \0 "), dtype=str))
    return tokens.counts(), pd.Index(tokens.words, dtype=str)


def _matching(words: pd.Index, pattern: str) -> np.ndarray:
    found = pc.match_substring_regex(pa.array(words.to_numpy(), pa.large_string()), pattern)
    return found.to_numpy(zero_copy_only=False)


def _among(words: pd.Index, others: set[str]) -> np.ndarray:
    # `isin` would hash all of `others` again for each batch of texts.
    return np.array([word in others for word in words.tolist()], bool)


def _too_few(counts: sparse.csr_matrix, words: pd.Index, known: np.ndarray) -> np.ndarray:
    no_number = _matching(words, r"[\pL\p{So}]").astype(float)
    return counts @ (known * no_number) <= _LEAST_KNOWN * (counts @ no_number)


@cache
def _function_words(spelling: str) -> dict[str, frozenset[str]]:
    """Each language's, spelt as a model of the language `spelling` spells its texts."""
    lists = {code: stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs())}
    lists["en"] = ENGLISH_STOP_WORDS  # stopwordsiso's holds country codes such as "de" and "la"
    return {
        code: frozenset(word for word in normalised(words, spelling).str.lower() if len(word) > 1)
        for code, words in lists.items()
    }


@cache
def _languages_of_words(spelling: str) -> tuple[pd.Index, np.ndarray]:
    """Every function word, and which languages list it. A last row serves all other words."""
    lists = _function_words(spelling).values()
    words = pd.Index(sorted(frozenset().union(*lists)), dtype=object)
    listed = np.column_stack([words.isin(each) for each in lists])
    return words, np.pad(listed, [(0, 1), (0, 0)])


class Familiarity:
    """What each view's terms know of the words in `normalised` texts.

    `also` holds the ISO 639-1 codes of further languages that the terms were learned from.
    """

    def __init__(
        self, terms: Mapping[View, pd.Index], language: str, also: Sequence[str] = ()
    ) -> None:
        self._function_words = _function_words(language)
        self._listed_words, self._listed_in = _languages_of_words(language)
        # The more often a word is used, the more word pairs it stands in.
        paired = tokenise(terms["words"].to_numpy() if "words" in terms else [])
        uses = np.bincount(paired.ids, minlength=len(paired.words)) / max(len(paired.ids), 1)
        self._share = pd.Series(uses, pd.Index(paired.words, dtype=str))
        self._terms = set(self._share.index.tolist())
        runs = pd.Index([], dtype=str).append([terms[view] for view in terms if view != "words"])
        self._piece = 3 if 0 < len(self._share) < _FEW_WORDS else 4
        self._pieces = runs[runs.str.len() == self._piece].str.lower().unique()
        self._signs = set("".join(runs[runs.str.len() == 2]))
        letters = Counter("".join(terms.get("words", self._pieces).str.lower().tolist()))
        rare = _USUAL_LETTER * letters.total()
        self._alphabet = {letter for letter, count in letters.items() if count > rare}
        self._home_words = self._commonest_words(language)
        further = {word for code in also for word in self._function_words.get(code, ())}
        self._alphabet.update(*further)
        if self._home_words is not None:
            self._home_words |= further

    def _commonest_words(self, language: str) -> set[str] | None:
        """With the function words of its language. None where the terms do not show which."""
        code, share, lists = _LANGUAGE_CODES.get(language), self._share, self._function_words
        if code is None and share.empty:
            return None
        code = code or max(lists, key=lambda code: share[share.index.isin(lists[code])].sum())
        return {*share.index[share >= _COMMON_WORD], *lists[code]}

    def _known(self, words: pd.Index) -> np.ndarray:
        """1 for a word that is a term, and otherwise the share of its pieces that are."""
        found = count_character_ngrams(words.to_numpy(), (self._piece,) * 2, self._pieces)[0]
        pieces = np.maximum(words.str.len().to_numpy() + 3 - self._piece, 1)
        whole = _among(words, self._terms) | (words.isin(self._signs) & _matching(words, _SIGN))
        return np.where(whole, 1.0, np.asarray(found.sum(axis=1)).ravel() / pieces)

    def too_few_known(self, texts: pd.Series) -> np.ndarray:
        counts, words = _count_words(texts)
        return _too_few(counts, words, self._known(words))

    def _leads(self, counts: sparse.csr_matrix, words: pd.Index, known: np.ndarray) -> np.ndarray:
        """For each text and language, how many more words speak for it than for the model's.

        For another language speak its function words, and words with letters that the model's
        lacks. For the model's speak its commonest words, and at half weight its other ones.
        """
        sign = _matching(words, _SIGN)
        votes = _matching(words, r"\pL") & ((words.str.len() > 1) | sign)
        whole = _among(words, self._terms) | ((known == 1) & (sign | self._share.empty))
        home = votes & (whole if self._home_words is None else _among(words, self._home_words))
        odd = np.array([not self._alphabet.issuperset(word) for word in words.tolist()], bool)
        odd &= ~whole & ~sign & ~_matching(words, r"\pN")
        listed = self._listed_in[self._listed_words.get_indexer(words.astype(object))]
        foreign = (listed | odd[:, None]) & (votes & ~home)[:, None]
        own = np.where(home[:, None], ~listed, 0.5 * ((whole & votes)[:, None] & ~foreign))
        return counts @ (foreign - own)

    def other_languages(self, texts: pd.Series) -> tuple[str, ...]:
        """The codes of those that a notable share of the texts is plainly written in."""
        counts, words = _count_words(texts)
        leads = self._leads(counts, words, self._known(words))
        plain, codes, found = np.where(leads > 1, leads, 0), list(self._function_words), []
        while True:
            strongest = plain.sum(axis=0).argmax()
            written_in = plain[:, strongest] > 0
            if written_in.sum() < max(_NOTABLE_SHARE * len(texts), _NOTABLE_TEXTS):
                break
            found.append(codes[strongest])
            plain = plain[~written_in]
        return tuple(found)

    def unknown(self, texts: pd.Series) -> np.ndarray:
        """The texts with too few known words, or in another language."""
        counts, words = _count_words(texts)
        known = self._known(words)
        lead = self._leads(counts, words, known).max(axis=1)
        # To a small vocabulary, any name such as Ben or Kim is some language's function word.
        allowed = 1 if len(self._share) < _FEW_WORDS else 0
        return _too_few(counts, words, known) | (lead > allowed)
