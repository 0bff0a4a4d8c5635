"""Where experiments come from: a built-in name, a user's file, or a request."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Discriminator, Field, Tag

from gridweave import limits
from gridweave.errors import InputError, NotFoundError
from gridweave.experiments import BUILTIN, builtin_names, users_file
from gridweave.experiments.definition import build_experiment
from gridweave.experiments.protocol import Budget, Experiment, Task
from gridweave.experiments.task_files import TaskFile, read_tasks
from gridweave.experiments.yaml_documents import read_settings
from gridweave.record import Record

_FILE_OF_TASKS = """{path} is a file of tasks. Name it in an experiment, which is a YAML file beside it such as:

judge: json_label      # or math, component, or your own as module:function
tasks: {name}
columns: {{input: Message, expected: Label}}      # unless they are called input and expected
prompt: prompt.md      # a file, or the text itself"""
_Tasks = Annotated[
    Annotated[list[Any], Field(max_length=limits.TASKS), Tag("list")] | Annotated[TaskFile, Tag("file")],
    Discriminator(lambda tasks: "file" if isinstance(tasks, dict | TaskFile) else "list"),
]


def showcase_tasks() -> list[Task]:
    """The dozen of `run-all`, easiest first."""
    return read_tasks(BUILTIN / "showcase.yaml")


def load_experiment(name_or_path: str | Path) -> Experiment:
    """A built-in experiment, or a file's."""
    path = BUILTIN / name_or_path / "experiment.yaml" if name_or_path in builtin_names() else users_file(name_or_path)
    if path is None:
        names = ", ".join(builtin_names())
        raise NotFoundError(f"{name_or_path} is neither a file nor a built-in experiment ({names}).")
    if path.suffix.lower() in (".csv", ".tsv", ".jsonl", ".xlsx"):
        raise InputError(_FILE_OF_TASKS.format(path=path, name=path.name))
    settings = read_settings(path)
    if not isinstance(settings, dict):
        raise InputError(f"{path} is not an experiment. It needs the keys `judge`, and train, val and test or `tasks`.")
    file = path.parent.resolve() / path.name
    experiment = build_experiment(settings, source=str(path), default_name=path.stem, folder=path.parent, file=file)
    is_builtin = file.parent.parent == BUILTIN.resolve() and file.name == "experiment.yaml"
    return experiment.model_copy(update={"tag": "", "file": None}) if is_builtin else experiment


class InlineExperiment(Record):
    """An experiment in a request. A task has `input`, and `expected` or `accept`."""

    model_config = ConfigDict(extra="forbid")

    name: str | None = None
    """Without one, it is known by its judge and its tasks."""
    judge: Literal["component", "math", "json_label"]
    prompt: str | None = None
    train: _Tasks | None = None
    val: _Tasks | None = None
    test: _Tasks | None = None
    tasks: _Tasks | None = None
    columns: dict[str, str] | None = None
    """The tasks' own names for `input`, `expected` and `accept`."""
    seed: int = 0
    budget: Budget = Budget()


def requested_experiment(request: str | InlineExperiment) -> Experiment:
    """For callers that are not trusted with the server's files: nothing in a request names a file or a module."""
    if isinstance(request, InlineExperiment):
        upload = request.tasks.name if isinstance(request.tasks, TaskFile) else None
        return build_experiment(
            dict(request), source="experiment", default_name=Path(upload or "inline").stem, folder=None
        )
    if request not in builtin_names():
        names = ", ".join(builtin_names())
        raise NotFoundError(f"No experiment is named {request[:80]!r}. Those built in are {names}.")
    return load_experiment(request)
