"""MCE Watch: a text file an article, beside a crawl of the outlets' feeds that repeats some."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd

from fakenews_lab.corpora.archives import files_under
from fakenews_lab.corpora.corpus import Corpus

_ARTICLES = {"src/python/data/mce/txt/untrusted": 1, "src/python/data/mce/txt/trusted": 0}
_FEEDS = "src/python/data/rss/txt"


def read_mce_archive(archive: Path) -> Corpus:
    """An article has an outlet if the feeds of that one alone hold the very same bytes."""
    articles: list[tuple[str, int, bytes]] = []
    outlet_of: dict[bytes, str | None] = {}
    for path, content in files_under(archive, *_ARTICLES, _FEEDS):
        folder, _, name = path.rpartition("/")
        if folder in _ARTICLES:
            articles.append((name, _ARTICLES[folder], content))
        elif folder.startswith(f"{_FEEDS}/"):
            outlet, key = folder.removeprefix(f"{_FEEDS}/").partition("/")[0], _key(content)
            outlet_of[key] = outlet if outlet_of.get(key, outlet) == outlet else None
    if not articles:
        raise ValueError(f"it has no articles in {' or '.join(_ARTICLES)}")
    _, fake, contents = zip(*sorted(articles), strict=True)
    return Corpus(
        name="",
        fake=np.array(fake, np.int8),
        text=pd.Series([content.decode().strip() for content in contents], name="text"),
        group=pd.Series([outlet_of.get(_key(content)) for content in contents], name="source"),
    )


def _key(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
