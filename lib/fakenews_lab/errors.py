"""Errors that users can act on, shown as one message without a traceback."""

import math
from collections.abc import Hashable, Iterable
from difflib import get_close_matches
from numbers import Real
from typing import Any, Literal, get_args, get_origin, get_type_hints


class LabError(Exception):
    """Bad input or a missing resource. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: notebooks show the message alone.
        return [f"{type(self).__name__}: {self}"]


class InvalidValue(LabError, ValueError):
    """An argument that cannot be used. scikit-learn's callers expect a `ValueError`."""


class CorpusUnavailable(LabError):
    """A corpus is not on this machine and cannot be downloaded."""


class ModelUnavailable(LabError):
    """A model cannot run here, so its rows read "not run"."""


def nearest(name: object, valid: Iterable[str]) -> str:
    """The valid name that is spelt most like `name`."""
    by_folded = {choice.casefold(): choice for choice in valid}
    return by_folded[get_close_matches(str(name).casefold(), by_folded, n=1, cutoff=0)[0]]


def check_option(name: str, value: object, options: Any) -> None:
    """Refuses a value that is none of `options`: a `Literal`, or a collection such as a dict."""
    valid = get_args(options) or tuple(options)
    if not (isinstance(value, Hashable) and value in valid):
        raise InvalidValue(f"{name} is one of {', '.join(map(repr, valid))}, not {value!r}.")


def check_positive(**settings: Any) -> None:
    for name, value in settings.items():
        if not (isinstance(value, Real) and 0 < float(value) < math.inf):
            raise InvalidValue(f"{name} is a number above zero, not {value!r}.")


def check_options(settings: object) -> None:
    """Checks each parameter that the constructor declares as a `Literal` or a `bool`."""
    for name, kind in get_type_hints(type(settings).__init__).items():
        if kind is bool or get_origin(kind) is Literal:
            check_option(name, getattr(settings, name), (True, False) if kind is bool else kind)
