"""A run's parameters: the notebook's defaults, then the profile, a file, and the command line."""

import ast
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from fakenews_lab import locations
from fakenews_lab.errors import LabError
from fakenews_lab.parameters.common import REPLACED_BY_DATA, Parameters
from fakenews_lab.parameters.studies import parameters_class


@dataclass(frozen=True)
class Plan:
    """One study, validated and ready to run."""

    notebook: Path
    parameters: Parameters
    overridden: frozenset[str]
    outdated: bool = False
    """The notebook was copied from release 0.1.0, whose parameters cell had no `header`."""

    @property
    def study(self) -> str:
        return self.parameters.study


def notebook_defaults(path: Path) -> dict[str, Any]:
    """The assignments of the cell tagged `parameters`."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        tagged = [cell for cell in cells if "parameters" in cell["metadata"].get("tags", ())]
        statements = ast.parse("".join(tagged[0]["source"])).body
    except (OSError, ValueError, LookupError, SyntaxError) as error:
        raise LabError(
            f"{path} is not a notebook with a valid cell tagged 'parameters'."
        ) from error
    defaults = {}
    for statement in statements:
        try:
            if not isinstance(statement, ast.Assign):
                raise ValueError
            defaults[ast.unparse(statement.targets[0])] = ast.literal_eval(statement.value)
        except ValueError:
            raise LabError(
                f"The parameters cell of {path} takes only lines of the form name = value, "
                f"with a plain value, not: {ast.unparse(statement)}"
            ) from None
    return defaults


def refuse_repeats(names: Iterable[object], where: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise LabError(f"'{repeated[0]}' is given twice {where}. Keep one.")


def read_parameter_file(path: Path) -> dict[str, Any]:
    try:
        content = path.read_bytes()
        values = yaml.safe_load(content) or {}
    except OSError as error:
        raise LabError(f"Cannot read {path}: {error.strerror}.") from error
    except (yaml.YAMLError, ValueError) as error:  # the latter for a date such as 2020-13-45
        raise LabError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except RecursionError as error:
        raise LabError(f"Cannot read {path}: it is nested too deeply.") from error
    if not isinstance(values, dict):
        raise LabError(f"{path} must hold lines of the form `name: value`.")
    # The library lets the last of two equal keys win.
    if isinstance(mapping := yaml.compose(content, yaml.SafeLoader), yaml.MappingNode):
        keys = [key.value for key, _ in mapping.value]
        refuse_repeats(keys, f"in {path}")
    return values


def merged_overrides(files: Iterable[Path], pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Each file's values over those of the one before, and the command line's over all."""
    refuse_repeats([name for name, _ in pairs], "on the command line")
    values: dict[str, Any] = {}
    for path in files:
        values |= read_parameter_file(path)
    return values | dict(pairs)


def _profile_file(profile: str, study: str) -> Path:
    path = locations.project_file(f"params/{profile}/{study}.yaml")
    if profile == "claims" or not path.is_file():
        folders = {locations.project_file("params"), locations.shipped_folder() / "params"}
        known = {file.parent.name for f in folders for file in f.glob(f"*/{study}.yaml")}
        raise LabError(
            f"There is no profile '{profile}' for {study}. "
            f"The profiles are {', '.join(sorted(known - {'claims'}))}."
        )
    return path


def plan(study: str, profile: str, overrides: Mapping[str, Any]) -> Plan:
    validator = parameters_class(study)
    notebook = locations.project_file(f"notebooks/{study}.ipynb")
    given = read_parameter_file(_profile_file(profile, study)) | dict(overrides)
    defaults = notebook_defaults(notebook)
    parameters = validator.of(defaults | given, overridden=overrides)
    if parameters.data:
        # The profile's corpora give way. Handed to the notebook, they would look like a mistake.
        given = {
            name: value
            for name, value in given.items()
            if name not in REPLACED_BY_DATA or not getattr(parameters, name)
        }
        parameters = validator.of(defaults | given, overridden=())
    return Plan(notebook, parameters, frozenset(given), outdated="header" not in defaults)
