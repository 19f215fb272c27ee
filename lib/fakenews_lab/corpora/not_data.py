"""What lies in a working folder beside a corpus: our own output, notebooks and environments."""

import json
import os
from pathlib import Path

from fakenews_lab import locations
from fakenews_lab.corpora.sources import is_hidden
from fakenews_lab.errors import LabError

_SCORES_STARTS = tuple("row,fake_score,".encode(name) for name in ("utf-8", "utf-8-sig", "utf-16"))
"""The output of `predict`, also as PowerShell saves it."""


def _is_run(folder: Path) -> bool:
    try:
        summary = json.loads((folder / "summary.json").read_bytes())
    except (OSError, ValueError, RecursionError):
        # A notebook that stopped early has no summary yet, but each of its tables has a twin.
        tables = list(folder.glob("tables/*.csv"))
        return bool(tables) and all(table.with_suffix(".tex").exists() for table in tables)
    return isinstance(summary, dict) and {"format", "study"} <= summary.keys()


def _is_ours(folder: Path) -> bool:
    signs = {"notebooks": "*.ipynb", "params": "*/*.yaml"}
    return (
        (folder.name in signs and any(folder.glob(signs[folder.name])))
        or folder.name == "__pycache__"
        or any((folder / sign).exists() for sign in ("pyvenv.cfg", "conda-meta", ".written.json"))
        or folder.resolve() == locations.cache_folder().resolve()
        or _is_run(folder)
    )


def _is_scores(file: Path) -> bool:
    if file.suffix.lower() != ".csv":
        return False
    with file.open("rb") as content:
        return content.read(40).startswith(_SCORES_STARTS)


def _fail(error: OSError) -> None:
    raise error


def users_files(folder: Path) -> list[Path]:
    """Every visible file below the folder that is not of our making, in order."""
    if _is_run(folder):
        raise LabError(
            f"{folder} holds the results of a run. Give the corpus's own file or folder."
        )
    files = []
    for parent, folders, names in os.walk(folder, onerror=_fail):
        here = Path(parent)
        folders[:] = [name for name in folders if not (is_hidden([name]) or _is_ours(here / name))]
        files += [here / name for name in names if not is_hidden([name])]
    return sorted(file for file in files if file.is_file() and not _is_scores(file))
