"""Character and word n-grams, cut once a distinct word and never in a Python loop."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from fakenews_lab.errors import check_options
from fakenews_lab.text.tokens import TextTransformer, tokenise
from fakenews_lab.text.vectorisers import TermWeights

Counted = tuple[sparse.csr_matrix, pd.Index]
"""One row a text and one column a term, and the terms."""


def _tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_matrix:
    """How often each pair occurs. A column of -1 is a term outside the vocabulary."""
    known = columns >= 0
    ones = np.ones(known.sum(), np.float32)
    return sparse.csr_matrix((ones, (rows[known], columns[known])), shape=shape)


def _numbered(found: pa.Array, terms: pd.Index | None) -> tuple[np.ndarray, pd.Index]:
    """Each string's column among `terms`, or among the distinct strings in alphabetical order."""
    encoded = found.dictionary_encode()
    distinct = pd.Index(encoded.dictionary, dtype=str)
    if terms is None:
        order = distinct.argsort()
        return np.argsort(order)[encoded.indices.to_numpy()], distinct[order]
    return terms.get_indexer(distinct)[encoded.indices.to_numpy()], terms


def _pieces(words: np.ndarray, ngram_range: tuple[int, int]) -> tuple[np.ndarray, pa.Array]:
    """Every n-gram of every word with a space at either end, and the word that it came from."""
    joined = "".join(f" {word} " for word in words).encode()
    owner = np.repeat(np.arange(len(words)), [len(word) + 2 for word in words])
    begins_character = np.frombuffer(joined, np.uint8) & 0xC0 != 0x80
    offsets = np.append(np.flatnonzero(begins_character), len(joined))
    owners, pieces = [owner[:0]], [pa.array([], pa.large_string())]
    for n in range(ngram_range[0], ngram_range[1] + 1):
        # Every n-th offset cuts the joined words into n-grams without copying them.
        for phase in range(min(n, len(owner))):
            cuts = offsets[phase::n].copy()
            first = phase + n * np.arange(len(cuts) - 1)
            within_word = owner[first] == owner[first + n - 1]
            buffers = pa.py_buffer(cuts), pa.py_buffer(joined)
            pieces.append(
                pa.LargeStringArray.from_buffers(len(first), *buffers).filter(within_word)
            )
            owners.append(owner[first[within_word]])
    return np.concatenate(owners), pa.concat_arrays(pieces)


def count_character_ngrams(
    texts: Iterable[str], ngram_range: tuple[int, int] = (2, 5), terms: pd.Index | None = None
) -> Counted:
    """Runs of characters within words, where a space marks a word's edge. Case is kept."""
    tokens = tokenise(texts)
    owners, pieces = _pieces(tokens.words, ngram_range)
    columns, terms = _numbered(pieces, terms)
    return tokens.counts() @ _tally(owners, columns, (len(tokens.words), len(terms))), terms


def count_words_and_pairs(texts: Iterable[str], terms: pd.Index | None = None) -> Counted:
    """Words, as white space divides them, and pairs of neighbouring words."""
    tokens = tokenise(texts)
    words, ids = pd.Index(tokens.words, dtype=str), tokens.ids.astype(np.int64)
    lengths = np.diff(tokens.starts)
    row = np.repeat(np.arange(len(lengths)), lengths)
    same_text = row[:-1] == row[1:]
    pair_ids, pairs = pd.factorize((ids[:-1] * len(words) + ids[1:])[same_text])
    left, right = np.divmod(pairs, max(len(words), 1))
    spelt = words.append(words[left] + " " + words[right])
    columns, terms = _numbered(pa.array(spelt.to_numpy(), pa.large_string()), terms)
    found = columns[np.concatenate([ids, len(words) + pair_ids])]
    return _tally(np.append(row, row[1:][same_text]), found, (len(lengths), len(terms))), terms


def damped(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """1 + log of each count, so that repeating a term adds less and less."""
    layout = (1 + np.log(counts.data), counts.indices, counts.indptr)
    return sparse.csr_matrix(layout, shape=counts.shape)


class CharacterNgrams(TextTransformer):
    """TF-IDF of character n-grams: `TfidfVectorizer(analyzer="char_wb")`, but faster."""

    def __init__(
        self,
        ngram_range: tuple[int, int] = (2, 5),
        *,
        min_rows: int = 2,
        max_terms: int | None = None,
        lowercase: bool = True,
        sublinear: bool = True,
    ) -> None:
        self.ngram_range = ngram_range
        self.min_rows = min_rows
        self.max_terms = max_terms
        self.lowercase = lowercase
        self.sublinear = sublinear

    def _count(self, X: Iterable[str], terms: pd.Index | None) -> Counted:
        texts = pd.Series(list(X), dtype=str).str.lower() if self.lowercase else X
        counts, terms = count_character_ngrams(texts, self.ngram_range, terms)
        return damped(counts) if self.sublinear else counts, terms

    def _weighted(self, counts: sparse.csr_matrix) -> sparse.csr_matrix:
        weights = self.weights_.transform(counts)
        weights.sort_indices()
        return weights

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_matrix:
        check_options(self)
        counts, self.seen_ = self._count(X, None)
        self.weights_ = TermWeights("tfidf", self.max_terms, self.min_rows).fit(counts)
        return self._weighted(counts)

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        check_is_fitted(self)
        return self._weighted(self._count(X, self.seen_)[0])

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return self.weights_.get_feature_names_out(self.seen_)
