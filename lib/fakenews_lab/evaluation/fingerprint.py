"""Cache keys: a digest of a task's data, settings, code and library versions."""

import dataclasses
import hashlib
import pickle
import types
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from scipy import sparse

from fakenews_lab.evaluation import loaded_code
from fakenews_lab.evaluation.loaded_code import Code, Unkeyable, library_versions, module_of

_PLAIN = (types.NoneType, bool, int, float, complex, str, bytes, range)

Fingerprint = tuple[bytes, tuple[Code, ...]]
"""A value's digest, in which code counts by name only, and that code in the order met."""


class Fingerprinter:
    """Digests values by content. A value met twice is read once, so use one for a batch only."""

    def __init__(self) -> None:
        # Each value is kept so that its id cannot pass to another.
        self._seen: dict[int, tuple[Any, Fingerprint]] = {}
        self._bodies: dict[Code, Fingerprint] = {}
        self._code_digests: dict[tuple[Code, ...], str] = {}

    def key(self, value: Any) -> tuple[str, tuple[Code, ...]]:
        """The value's key, and the code that it names. Raises `Unkeyable`."""
        try:
            content, code = self._of(value)
            return hashlib.sha256(content + self.code_digest(code).encode()).hexdigest(), code
        except (RecursionError, OSError, TypeError, ValueError, pickle.PickleError) as error:
            raise Unkeyable(f"a value that cannot be read ({error})") from error

    def code_digest(self, code: tuple[Code, ...]) -> str:
        """Of the library versions, this code, and all code and settings that it can reach."""
        if code not in self._code_digests:
            digest = hashlib.sha256(repr(library_versions()).encode())
            # Code refers to code by number, since functions may call each other in a circle.
            numbers: dict[Code, int] = {}
            pending = [(b"", code)]
            for body, named in pending:
                for each in named:
                    if each not in numbers:
                        numbers[each] = len(numbers)
                        pending.append(self._body(each))
                digest.update(body + repr([numbers[each] for each in named]).encode())
            self._code_digests[code] = digest.hexdigest()
        return self._code_digests[code]

    def _body(self, code: Code) -> Fingerprint:
        if code not in self._bodies:
            self._bodies[code] = self._joined(loaded_code.parts(code))
        return self._bodies[code]

    def _of(self, value: Any) -> Fingerprint:
        if type(value) in _PLAIN or isinstance(value, np.generic):
            return hashlib.sha256(ascii(value).encode()).digest(), ()
        if isinstance(value, memoryview):
            return hashlib.sha256(value).digest(), ()
        if id(value) not in self._seen:
            if isinstance(value, Code):
                found = self._named(value)
            elif type(value) in (set, frozenset):
                found = self._joined([type(value), *sorted(value, key=lambda v: self._of(v)[0])])
            else:
                found = self._joined([type(value), *_parts(value)])
            self._seen[id(value)] = value, found
        return self._seen[id(value)][1]

    def _named(self, code: Code) -> Fingerprint:
        if not loaded_code.is_from_library(code):
            return self._of(code.__name__)[0], (code,)
        if isinstance(code, types.ModuleType):
            return self._of(loaded_code.library_release(code.__name__))
        return self._joined([loaded_code.library_release(module_of(code)), code.__qualname__])

    def _joined(self, parts: Iterable[Any]) -> Fingerprint:
        digest, code = hashlib.sha256(), list[Code]()
        for part in parts:
            inner, named = self._of(part)
            digest.update(inner)
            code += named
        return digest.digest(), tuple(code)


def _parts(value: Any) -> Iterable[Any]:
    if type(value) in (list, tuple):
        return value
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, np.ndarray) and not isinstance(value, np.ma.MaskedArray):
        if value.dtype == object:
            return [str(value.shape), *value.ravel()]
        flat = np.ascontiguousarray(value).reshape(-1).view(np.uint8)
        return [str((value.dtype, value.shape)), flat.data]
    if sparse.issparse(value):
        rows = value.tocsr()
        return [str(rows.shape), rows.data, rows.indices, rows.indptr]
    if isinstance(value, pd.DataFrame):
        return [value.index, *(column for _, column in value.items())]
    if isinstance(value, pd.Series):
        return [value.name, value.index, *_column_parts(value)]
    if isinstance(value, pd.Index):
        return [value.to_numpy()]
    if isinstance(value, Path):  # such as a folder of weights, too large to read each time
        stats = {file: file.stat() for file in (value, *sorted(value.rglob("*"))) if file.exists()}
        return [str(value), *(f"{file} {s.st_size} {s.st_mtime_ns}" for file, s in stats.items())]
    if isinstance(value, types.CodeType):
        return loaded_code.instructions(value)
    if isinstance(value, types.MethodType):
        return [value.__self__, value.__func__]
    if isinstance(value, cached_property):
        return [value.func]
    if dataclasses.is_dataclass(value):
        return _dataclass_parts(value)
    return _library_object_parts(value) or _pickled_parts(value)


def _dataclass_parts(value: Any) -> list[Any]:
    """Its fields, and any other attribute that is not merely derived from them."""
    fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    others = [
        (name, attribute)
        for name, attribute in getattr(value, "__dict__", {}).items()
        if name not in fields and not isinstance(getattr(type(value), name, None), cached_property)
    ]
    return [*fields.values(), *others]


def _library_object_parts(value: Any) -> list[Any] | None:
    """For the objects whose pickles differ from run to run, or leave out the code inside."""
    if not loaded_code.is_library(module_of(type(value))):
        return None
    state = getattr(value, "__dict__", {})
    if "__wrapped__" in state:  # made by functools.cache or by numba
        fixed_types = str(value.signatures) if state.get("_can_compile") is False else None
        return [state["__wrapped__"], state.get("targetoptions"), fixed_types]
    if hasattr(value, "get_params"):
        # What was learned may sit in private attributes too.
        learned = any(name.endswith("_") for name in state)
        return [value.get_params(deep=False), state if learned else None]
    return None


def _pickled_parts(value: Any) -> list[Any]:
    """What pickle would store, so that any function or class inside it is found."""
    reducer = cloudpickle.Pickler.dispatch_table.get(type(value))
    try:
        reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    except Exception as error:
        raise Unkeyable(f"a {type(value).__name__}, which cannot be pickled") from error
    if not isinstance(reduced, str):
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]
    module = module_of(value)
    if not loaded_code.is_library(module):
        raise Unkeyable(f"{module}.{reduced}, whose code cannot be read")
    return [loaded_code.library_release(module), reduced]


def _column_parts(column: pd.Series) -> list[Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return [column.cat.codes.to_numpy(), column.cat.categories, column.cat.ordered]
    if not isinstance(column.dtype, pd.StringDtype):
        return [column.to_numpy()]
    # Joined as one string, which is far quicker than one digest a text.
    joined = column.str.cat().encode("utf-8", "surrogatepass")
    return [column.str.len().to_numpy(float), memoryview(joined)]
