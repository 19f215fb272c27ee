"""`model.skops`: an n-gram model as numbers and strings, with no class of ours or of a library."""

import json
import zipfile
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd
import skops.io

from fakenews_lab.errors import LabError
from fakenews_lab.files import replacing
from fakenews_lab.models.ngram_scorer import NgramScorer, Vocabulary
from fakenews_lab.text.views import Language, View

KIND = "fakenews-lab n-gram model"
FORMAT = 2
# Far narrower than what skops trusts by default, which includes every scikit-learn estimator.
_ALLOWED_NODES = {
    ("DictNode", "builtins", "dict"),
    ("ListNode", "builtins", "list"),
    ("JsonNode", "builtins", "str"),
    ("TypeNode", "builtins", "str"),
    ("NdArrayNode", "numpy", "ndarray"),
}
_LARGEST_BYTES = 2**30
_REMAKE = "`fakenews-lab run compare` writes one, named model.skops."


def save_model(scorer: NgramScorer, path: Path, trained_on: str) -> None:
    contents = {
        "kind": KIND,
        "format": FORMAT,
        "trained_on": trained_on,
        "language": scorer.language,
        "other_languages": list(scorer.other_languages),
        "text_columns": [str(name) for name in scorer.text_columns],
        "header": bool(scorer.header),
        "intercept": float(scorer.intercept),
        "threshold": float(scorer.threshold),
        "views": {
            view: {
                # No term holds a line break, since texts are split at white space.
                "terms": np.frombuffer("\n".join(known.terms).encode(), np.uint8),
                "scale": known.scale,
                "weight": known.weight,
            }
            for view, known in scorer.views.items()
        },
    }
    with replacing(path) as scratch:
        skops.io.dump(contents, scratch, compression=zipfile.ZIP_DEFLATED, compresslevel=1)


def _is_plain(node: Any) -> bool:
    if isinstance(node, list):
        return all(map(_is_plain, node))
    if not isinstance(node, dict):
        return True
    kind = tuple(node.get(key) for key in ("__loader__", "__module__", "__class__"))
    return (not any(kind) or kind in _ALLOWED_NODES) and _is_plain(list(node.values()))


def _contents(path: Path) -> dict[str, Any]:
    """What the file holds. Its index is checked before anything in it is built."""
    foreign = LabError(f"{path} is not a fakenews-lab model. {_REMAKE}")
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise foreign
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
        if "schema.json" not in archive.namelist() or unpacked > _LARGEST_BYTES:
            raise foreign
        schema = json.loads(archive.read("schema.json"))
    try:
        kind, version = (
            json.loads(schema["content"][key]["content"]) for key in ("kind", "format")
        )
    except (LookupError, TypeError):
        raise foreign from None
    if kind == KIND and version > FORMAT:
        raise LabError(
            f"{path} has model format {version}, which is newer than this release's {FORMAT}. "
            "Upgrade fakenews-lab to use it."
        )
    if kind != KIND or not _is_plain(schema):
        raise foreign
    return skops.io.load(path, trusted=[])


def _vocabulary(stored: dict[str, np.ndarray]) -> Vocabulary:
    terms = pd.Index(stored["terms"].tobytes().decode().split("\n"), dtype=str)
    scale, weight = (np.asarray(stored[name], np.float32) for name in ("scale", "weight"))
    fits = terms.is_unique and scale.shape == weight.shape == terms.shape
    if not (fits and np.isfinite(scale).all() and np.isfinite(weight).all()):
        raise ValueError("its terms and weights do not match")
    return Vocabulary(terms, scale, weight)


def _names(stored: Any) -> tuple[str, ...]:
    if not (isinstance(stored, list) and all(isinstance(name, str) for name in stored)):
        raise ValueError("it holds something else in place of a list of names")
    return tuple(stored)


def _scorer(contents: dict[str, Any]) -> NgramScorer:
    views = {view: _vocabulary(stored) for view, stored in contents["views"].items()}
    intercept, threshold = float(contents["intercept"]), float(contents["threshold"])
    language = contents["language"] if contents["language"] in get_args(Language) else "other"
    known = views and set(views) <= set(get_args(View))
    if not (known and np.isfinite(intercept) and 0 < threshold < 1):
        raise ValueError("its settings are impossible")
    if contents["format"] == 1:
        return NgramScorer(language, views, intercept, threshold)
    columns, others = _names(contents["text_columns"]), _names(contents["other_languages"])
    header = bool(contents["header"])
    return NgramScorer(language, views, intercept, threshold, columns, header, others)


def load_model(path: str | Path) -> NgramScorer:
    """The model in a file that `save_model` wrote. Nothing is unpickled."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise LabError(f"There is no model file at {path}. {_REMAKE}")
    try:
        return _scorer(_contents(path))
    except LabError:
        raise
    except PermissionError as error:
        raise LabError(f"Cannot read {path}: {error.strerror}.") from error
    except Exception as error:  # zipfile, zlib, json, numpy and skops each have their own
        raise LabError(
            f"{path} is damaged or incomplete. Copy it again, or make a new one: {_REMAKE}"
        ) from error
