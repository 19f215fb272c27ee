"""What the TruthSeeker study reads when the publisher's table is not at hand."""

from dataclasses import replace

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.download import fetch, find
from fakenews_lab.corpora.loading import load_corpus
from fakenews_lab.corpora.registry import GENERATED, entry_for
from fakenews_lab.errors import CorpusUnavailable

REASSEMBLED = "reassembled from public analyses, not read from the publisher's table"
REASSEMBLED_BLOB_ID = "572bae8961026f2882f415102172e6327dcf5dd2"
"""The checksum of the `labels.csv` behind the published report."""


def load_labels(name: str, seed: int, allow_stand_in: bool) -> Corpus:
    """Every row of the two label columns, with a note if they are the reassembled ones."""
    labels = load_corpus(name, seed=seed, allow_stand_in=allow_stand_in)
    if labels.checksum == REASSEMBLED_BLOB_ID:
        return replace(labels, notes=(*labels.notes, REASSEMBLED))
    return labels


def corpus_to_study(dataset: str, fallback: str | None) -> str:
    """`fallback`, if it can be had and `dataset` is a feature table that is not on this machine."""
    entry = entry_for(dataset)
    if not fallback or dataset.startswith(GENERATED) or entry.kind != "table" or find(entry):
        return dataset
    try:
        if not fallback.startswith(GENERATED):
            fetch(entry_for(fallback))
    except CorpusUnavailable:
        return dataset
    return fallback
