"""Where things are: corpora, the cache, notebooks and parameter files."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
STAGING_VARIABLE = "_FAKENEWS_LAB_STAGING"


def data_folder() -> Path | None:
    folder = os.environ.get("FAKENEWS_LAB_DATA")
    return Path(folder).expanduser() if folder else None


def cache_folder() -> Path:
    folder = os.environ.get("FAKENEWS_LAB_CACHE") or platformdirs.user_cache_dir("fakenews-lab")
    return Path(folder).expanduser()


def fits_folder() -> Path:
    return cache_folder() / "fits"


def output_folder() -> Path:
    """Where a notebook run by papermill or JupyterLab leaves its files."""
    return Path(os.environ.get("FAKENEWS_LAB_OUT") or "reports/notebook").expanduser()


def staging_folder() -> Path | None:
    """The folder that `fakenews-lab run` has set apart for the kernel that it started."""
    folder = os.environ.get(STAGING_VARIABLE)
    return Path(folder) if folder else None


def offline() -> bool:
    return os.environ.get("FAKENEWS_LAB_OFFLINE", "").lower() not in ("", "0", "false")


def shipped_folder() -> Path:
    """The folder with the project's own notebooks/ and params/: in the wheel, or the checkout."""
    bundled = PACKAGE / "bundled"
    return bundled if bundled.is_dir() else PACKAGE.parents[1]


def project_file(relative: str) -> Path:
    """The working folder's copy of a notebook or parameter file, or else the shipped one."""
    here = Path.cwd()
    # JupyterLab starts a kernel in the notebook's own folder.
    own = (here.parent if here.name == "notebooks" else here) / relative
    return own if own.exists() else shipped_folder() / relative
