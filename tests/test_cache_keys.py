"""A result is stored under the code that computed it, whatever the files say by then."""

import importlib
import os
import pkgutil
import subprocess
import sys
import textwrap
import threading

import pandas as pd
import pytest

import fakenews_lab
from fakenews_lab.evaluation.fingerprint import Fingerprinter
from fakenews_lab.evaluation.runner import Runner, task
from tests.support import ROOT

SCALED = "import os\nFACTOR = {}\ndef scaled(n): return n * FACTOR, os.getpid()"


class Project:
    """A user's folder of modules, all named `mine...`."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, source):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(source))
        importlib.invalidate_caches()

    def restart(self):
        for name in [name for name in sys.modules if name.startswith("mine")]:
            del sys.modules[name]

    def call(self, function, *arguments):
        """The result, and whether it came from the cache."""
        runner = Runner(jobs=1, cache=self.folder / "cache")
        return runner.call(function, *arguments), not runner.computed


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    # Python takes a bytecode file for current if the source has the same size and second.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    project = Project(tmp_path)
    yield project
    project.restart()


def test_a_module_edited_after_its_import(project):
    project.write("mine.py", "def answer(): return 1")
    mine = importlib.import_module("mine")
    project.write("mine.py", "def answer(): return 2")
    assert project.call(mine.answer) == (1, False)
    assert project.call(importlib.reload(mine).answer) == (2, False)
    project.restart()
    assert project.call(importlib.import_module("mine").answer) == (2, True)


@pytest.mark.parametrize(
    "source",
    [
        "import mine_b\ndef answer(): return mine_b.inner.value()",
        "from mine_b import value\ndef answer(): return value()",
        "def answer():\n from mine_b import value\n return value()",
        "def answer():\n import mine_b.inner\n return mine_b.inner.value()",
        "import functools, mine_b\n@functools.cache\ndef answer(): return mine_b.value()",
        "import mine_b\nclass A:\n x = property(lambda _: mine_b.value())\nanswer = lambda: A().x",
        "import types, mine_b\nB = types.SimpleNamespace(f=mine_b.value)\nanswer = lambda: B.f()",
        "import mine_b\ndef answer(n=2): return back(n)\n"
        "def back(n): return answer(n - 1) if n else mine_b.value()",
    ],
)
def test_code_that_is_reached_indirectly(project, source):
    project.write("mine.py", source)
    project.write("mine_b/__init__.py", "from .inner import value")
    for value, cached in [(1, False), (2, False), (2, True)]:
        project.write("mine_b/inner.py", f"def value(): return {value}")
        project.restart()
        assert project.call(importlib.import_module("mine").answer) == (value, cached)


def test_a_setting_of_a_module_or_a_class(project):
    project.write(
        "mine.py",
        """
        SETTINGS, UNUSED = {"a": 1}, 0
        class Base: b = 10
        class Model(Base):
            def answer(self): return SETTINGS["a"] + self.b
        """,
    )
    mine = importlib.import_module("mine")
    answer = mine.Model().answer
    assert project.call(answer) == (11, False)
    mine.SETTINGS["a"] = 2
    assert project.call(answer) == (12, False)
    mine.Base.b = 20
    assert project.call(answer) == (22, False)
    mine.UNUSED = 1
    assert project.call(answer) == (22, True)


@pytest.mark.parametrize(
    "source",
    [
        "import importlib\ndef answer(): return importlib.import_module('mine_b').value",
        "def answer(): return __import__('mine_b').value",
        "import mine_b\ndef answer(): return eval('mine_b.value')",
        "import mine_b, threading\nL = threading.Lock()\ndef answer(): return L and mine_b.value",
    ],
)
def test_what_cannot_be_keyed_is_run_and_not_cached(project, source):
    project.write("mine.py", source)
    project.write("mine_b.py", "value = 1")
    with pytest.warns(UserWarning, match="is not cached"):
        assert project.call(importlib.import_module("mine").answer) == (1, False)
    assert not (project.folder / "cache").exists()


def test_a_result_that_cannot_be_pickled_is_still_returned(project):
    with pytest.warns(UserWarning, match="not cached"):
        assert not project.call(threading.Lock)[0].locked()


def test_local_workers_never_answer_with_other_code(project):
    def run(function):
        runner = Runner(jobs=2, cache=project.folder / "cache")
        results = runner.run({n: task(function, n) for n in (1, 2)}).values()
        return [value for value, _ in results], os.getpid() not in {pid for _, pid in results}

    project.write("mine.py", SCALED.format(1))
    mine = importlib.import_module("mine")
    assert run(mine.scaled) == ([1, 2], True)
    project.write("mine.py", SCALED.format(10))
    assert run(importlib.reload(mine).scaled) == ([10, 20], True)
    mine.FACTOR = 100
    assert run(mine.scaled) == ([100, 200], False)


NOTEBOOK = """
import dataclasses, os, pathlib
from sklearn.base import BaseEstimator, TransformerMixin
from fakenews_lab.evaluation.runner import Runner, task
import mine

@dataclasses.dataclass
class Offset:
    value: int = 0

class Model(TransformerMixin, BaseEstimator):
    def transform(self, X, extra=None):
        return mine.answer() + X + Offset().value

def answer(model, n):
    return model.transform(n), os.getpid()

def show(jobs):
    runner = Runner(jobs=jobs, cache=pathlib.Path("cache"))
    results = runner.run({n: task(answer, Model(), n) for n in (0, 10)}).values()
    print([value for value, _ in results], runner.computed, results.mapping[0][1] == os.getpid())
"""


def test_a_notebooks_own_classes_and_autoreload_in_ipython(project):
    project.write("mine.py", "def answer():\n    return 1\n")
    edit = (
        "pathlib.Path('mine.py').write_text('def answer():\\n    return 2\\n')\n"
        "os.utime('mine.py', (2**32, 2**32))"
    )
    cells = ["%load_ext autoreload\n%autoreload 2", NOTEBOOK, "show(2)", edit, "show(1)"]
    cells += ["\n\n" + NOTEBOOK, "show(1)"]
    script = (
        "from IPython import InteractiveShell\n"
        f"for cell in {cells}: InteractiveShell.instance().run_cell(cell).raise_error()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=project.folder,
        env=os.environ | {"IPYTHONDIR": str(project.folder / "ipython")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.splitlines() == ["[1, 11] 2 False", "[2, 12] 2 True", "[2, 12] 0 True"]


def keys_of_our_estimators():
    keys, reached = {}, set()
    for found in pkgutil.walk_packages(fakenews_lab.__path__, "fakenews_lab."):
        if found.name.split(".")[1] in ("text", "selection", "models"):
            try:
                module = importlib.import_module(found.name)
            except ImportError:  # it needs an optional extra
                continue
            for name, value in vars(module).items():
                if callable(value) and getattr(value, "__module__", None) == found.name:
                    fingerprint = Fingerprinter()
                    keys[f"{found.name}.{name}"] = fingerprint.key(value)[0]
                    reached |= {getattr(code, "__module__", "") for code in fingerprint._bodies}
    return keys, reached


def test_our_own_code_has_the_same_narrow_keys_in_every_process():
    keys, reached = keys_of_our_estimators()
    assert len(keys) > 100
    assert not [name for name in reached if name.startswith("fakenews_lab.reporting")]
    script = f"import {__name__} as t; print(*t.keys_of_our_estimators()[0].values())"
    fresh = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert dict(zip(keys, fresh.split(), strict=True)) == keys


def test_a_dataclass_attribute_that_is_no_field_counts(project):
    source = "import dataclasses\n@dataclasses.dataclass\nclass C: pass\nc = C()\nc.k = 1\n"
    project.write("mine.py", source + "def answer(): return c.k")
    mine = importlib.import_module("mine")
    assert project.call(mine.answer) == (1, False)
    mine.c.k = 2
    assert project.call(mine.answer) == (2, False)


def test_unused_categories_count():
    one, two = (pd.Series(pd.Categorical(["a"], names)) for names in (["a"], ["a", "b"]))
    assert Fingerprinter().key(one)[0] != Fingerprinter().key(two)[0]


@pytest.mark.filterwarnings("ignore:.*environment variables")
def test_what_reads_the_environment_is_not_cached(project, monkeypatch):
    project.write("mine.py", "import os\ndef answer(): return os.environ['MINE']")
    for value in "12":
        monkeypatch.setenv("MINE", value)
        assert project.call(importlib.import_module("mine").answer) == (value, False)
