"""What a function, class or module consists of, as this process holds it.

A source file says nothing certain of that: it may have been edited since the import, and a
notebook can reload a module or change one of its settings. Only installed libraries are taken
by name and version.
"""

import builtins
import dis
import hashlib
import importlib.util
import platform
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from fakenews_lab.locations import PACKAGE

# fmt: off
LIBRARIES = (
    "catboost", "deap", "en-core-web-sm", "gensim", "lightgbm", "numba", "numpy", "pandas",
    "pyarrow", "pymoo", "PyStemmer", "scikit-learn", "scikit-learn-intelex", "scipy", "simplemma",
    "spacy", "stopwordsiso", "torch", "transformers", "xgboost", "xgboost-cpu",
)
# fmt: on
_RUN_UNSEEN_CODE = {"eval", "exec", "globals", "__import__"}
_LOAD_UNSEEN_CODE = {"import_module", "exec_module", "run_module", "run_path"}
_READ_THE_ENVIRONMENT = {"environ", "getenv"}

Code = FunctionType | type | ModuleType
Import = tuple[str, tuple[str, ...], int]
"""An import statement: the module, the names after `import`, and the number of leading dots."""


class Unkeyable(Exception):
    """No key can describe this value. The message completes "it depends on ..."."""


@cache
def library_versions() -> dict[str, str]:
    versions = {"python": ".".join(platform.python_version_tuple()[:2])}
    for name in LIBRARIES:
        for found in metadata.distributions(name=name):
            versions.setdefault(name, found.version)
    return versions


def _attribute(module: str, name: str) -> Any:
    # Not through getattr, which makes some lazy modules import things or invent a name.
    return getattr(sys.modules.get(module), "__dict__", {}).get(name)


@cache
def _holds_libraries(place: str) -> bool:
    path = Path(place)
    packages = {"site-packages", "dist-packages"}.intersection(path.parts)
    return bool(packages) or path.is_relative_to(sysconfig.get_path("stdlib"))


def is_library(module: str | None) -> bool:
    """Whether it is installed, and not this package. Nothing is imported to find out."""
    top = (module or "__main__").partition(".")[0]
    if top in ("__main__", PACKAGE.name):
        return False
    if top in sys.modules:
        file, folders = _attribute(top, "__file__"), _attribute(top, "__path__")
    elif spec := importlib.util.find_spec(top):
        file, folders = spec.has_location and spec.origin, spec.submodule_search_locations
    else:
        return False
    place = file or next(iter(folders or ()), None)
    # Some of the standard library is built in, and on Windows some lies outside its folder.
    if top in sys.stdlib_module_names and not str(place).endswith(".py"):
        return True
    return bool(place) and _holds_libraries(str(place))


@cache
def library_release(module: str) -> str:
    """Tells releases apart, also of a library that `LIBRARIES` does not list."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return module
    source = ""
    if str(file := _attribute(module, "__file__")).endswith(".py"):
        with suppress(OSError):
            source = hashlib.sha256(Path(file).read_bytes()).hexdigest()
    return f"{module} {_attribute(top, '__version__')} {source}"


def is_from_library(code: Code) -> bool:
    """Whether its name and its library's release say all there is to say."""
    if isinstance(code, ModuleType):
        return is_library(code.__name__)
    module = module_of(code)
    if isinstance(code, FunctionType):
        # What a library makes at run time, such as a decorator's wrapper, may hold anything.
        exported = _attribute(module, code.__qualname__) is code
        written_out = "<" not in code.__code__.co_qualname
        if not (exported or (written_out and is_library(code.__globals__.get("__name__")))):
            return False
    return is_library(module)


def module_of(value: Any) -> str:
    module = getattr(value, "__module__", None) or type(value).__module__
    return module if isinstance(module, str) else "builtins"  # Cython's own types name none


def parts(code: Code) -> list[Any]:
    """Every value on which its behaviour depends."""
    if isinstance(code, FunctionType):
        return _function_parts(code)
    members = [
        (name, member)
        for name, member in sorted(vars(code).items())
        if name != "_abc_impl" and (callable(member) or not _is_special(name))
    ]
    return [members] if isinstance(code, ModuleType) else [type(code), code.__bases__, members]


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__") and name != "__version__"


def instructions(code: CodeType) -> list[Any]:
    """Without the file's name and line numbers, so that moving code changes no key."""
    counts = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags
    names = code.co_names, code.co_varnames, code.co_freevars
    return [repr((counts, names)), code.co_code, code.co_exceptiontable, code.co_consts]


def _is_ours(scope: dict[str, Any]) -> bool:
    return str(scope.get("__name__")).partition(".")[0] == PACKAGE.name


def _function_parts(function: FunctionType) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    found = [function.__code__, function.__defaults__, function.__kwdefaults__, cells]
    scope = function.__globals__
    if is_library(scope.get("__name__")):
        return [*found, library_release(scope["__name__"])]
    names, imports = _reach(function.__code__)
    used = {name for code in _nested(function.__code__) for name in code.co_names}
    if used & _READ_THE_ENVIRONMENT and not _is_ours(scope):
        raise Unkeyable("environment variables")
    found += [vars(function), {name: scope[name] for name in names if name in scope}]
    return found + [_imported(statement, scope) for statement in imports]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@cache
def _reach(function: CodeType) -> tuple[list[str], list[Import]]:
    """The global names that it reads, and its import statements."""
    names, imports = set(), []
    for code in _nested(function):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                names.add(step.argval)
            elif step.opname == "IMPORT_NAME":
                imports.append((step.argval, steps[at - 1].argval or (), steps[at - 2].argval))
        used = set(code.co_names)
        unseen = (names & _RUN_UNSEEN_CODE) | (used & _LOAD_UNSEEN_CODE)
        if unseen or {"sys", "modules"} <= used:
            raise Unkeyable(f"code reached through {min(unseen, default='sys.modules')}")
    return sorted(names), imports


def _imported(statement: Import, scope: dict[str, Any]) -> Any:
    """What an import inside a function will bind. Code of ours or the user's is loaded now."""
    name, wanted, level = statement
    if not level and is_library(name):
        return name
    try:
        module = builtins.__import__(name, scope, None, wanted, level)
        return [getattr(module, each) for each in wanted] or module
    except Exception as error:
        if _is_ours(scope) and isinstance(error, ImportError):
            return None  # an optional extra that is not installed
        raise Unkeyable(f"the module {name}, which cannot be imported beforehand") from error
