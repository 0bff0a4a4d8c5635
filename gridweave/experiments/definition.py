"""Checks an experiment's settings and tasks, wherever they came from."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from pydantic import ValidationError

from gridweave import limits
from gridweave.errors import InputError, describe_invalid
from gridweave.experiments import builtin_names
from gridweave.experiments.answers import check_answers
from gridweave.experiments.documents import as_text, is_blank
from gridweave.experiments.identity import tag_of
from gridweave.experiments.judges import BUILTIN_JUDGES
from gridweave.experiments.protocol import Budget, Experiment
from gridweave.experiments.splits import SPLITS, refuse_overlap, split_by_seed
from gridweave.experiments.tables import NAMING_COLUMNS, ROLES, Columns, column_name
from gridweave.experiments.task_files import Row, TaskFile, read_rows, rows_from
from gridweave.prompts.plain_text import read_prompt_text

_KEYS = ("name", "description", "judge", "prompt", *SPLITS, "tasks", "columns", "seed", "budget")
_NAME = re.compile(r"\w([\w .-]{0,62}\w)?")
_FILE_NAME = re.compile(
    r"""
    (\S+[ ]){0,2} \S*\.[A-Za-z][A-Za-z0-9]{0,9}      # up to three words, and an extension
    | \S*[/\\].*\.[A-Za-z][A-Za-z0-9]{0,9}           # a folder, any words, and an extension
    | .*\.(?i:mdx?|markdown|te?xt|rst|prompty?|j2|jinja2?|te?mpl|tpl|template|hbs|mustache)   # unlike Next.js
    | [A-Za-z0-9_.~:-]*([/\\][A-Za-z0-9_.-]*[A-Za-z0-9_])+
    | [A-Za-z0-9_-]+
    """,
    re.VERBOSE,
)
_LONGEST_PATH = 1024
_FUNCTION = re.compile(r"\w+(\.\w+)*:\w+")


def build_experiment(
    settings: Mapping[str, object], *, source: str, default_name: str, folder: Path | None, file: Path | None = None
) -> Experiment:
    """Files and a user's judge are looked for in `folder`. Without one, neither can be named."""
    given = _known(settings, _KEYS, source)
    judge = _judge(given, source, folder)
    splits = _splits(given, source, folder)
    rows = [row for each in splits.values() for row in each]
    if len(rows) > limits.TASKS:
        raise InputError(f"{source} has more than the limit of {limits.TASKS:,} tasks.")
    check_answers(rows, judge)
    train, val, test = ([row.task for row in splits[split]] for split in SPLITS)
    name = _name(as_text(given["name"]).strip(), judge, source) if "name" in given else None
    # Of the built-in names only `components` can be shared, which is how a user trains the prompt of `generate`.
    is_its_own = name and (name == "components" or name not in builtin_names())
    place = [str(file)] if file else [judge, *sorted(f"{row.task.input}\0{row.task.expected}" for row in rows)]
    return Experiment(
        name=name or re.sub(r"\W+", "-", default_name)[:64].strip("-") or "experiment",
        tag="" if is_its_own else tag_of(*place),
        file=str(file) if file else None,
        judge=judge,
        judge_folder=None if judge in BUILTIN_JUDGES or folder is None else str(folder.resolve()),
        prompt=_prompt(given.get("prompt"), source, folder),
        train=train,
        val=val,
        test=test,
        budget=_budget(given.get("budget", {}), source),
    )


def _known(settings: Mapping[str, object], keys: tuple[str, ...], source: str) -> dict[str, object]:
    """The settings that have a value."""
    given = {column_name(key): value for key, value in settings.items()}
    for key in given:
        if key not in keys:
            near = [each for each in keys if key.startswith(each)] or get_close_matches(key[:80], keys, 1)
            advice = f"Did you mean `{near[0]}`? " if near else ""
            raise InputError(f"{source}: unknown key `{key[:80]}`. {advice}The keys are {', '.join(keys)}.")
    return {key: value for key, value in given.items() if not is_blank(value)}


def _name(name: str, judge: str, source: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{source}: the `name` {name[:80]!r} cannot be used. A name has up to 64 letters, digits, "
            "spaces, dots, hyphens and underscores, and starts and ends with a letter or digit."
        )
    if name.lower() == "components" and judge != "component":
        raise InputError(f"{source}: the `name` components, whose prompt `generate` uses, needs `judge: component`.")
    return name


def _judge(given: dict[str, object], source: str, folder: Path | None) -> str:
    judge = as_text(given.get("judge")).strip()
    if judge.lower() in BUILTIN_JUDGES:
        return judge.lower()
    if folder is not None and _FUNCTION.fullmatch(judge):
        return judge.replace(".py:", ":")
    problem = f"unknown `judge` {judge[:80]!r}" if judge else "`judge` is missing"
    choices = ", ".join(BUILTIN_JUDGES) + (", or your own as module:function" if folder else "")
    raise InputError(f"{source}: {problem}. The judges are {choices}.")


def _prompt(prompt: object, source: str, folder: Path | None) -> str | None:
    if prompt is None:
        return None
    if folder is not None and (isinstance(prompt, Path) or _is_a_file(as_text(prompt), folder)):
        return read_prompt_text(_path(prompt, folder))
    if not isinstance(prompt, str):
        raise InputError(f"{source}: `prompt` must be text. Write `prompt: |`, and the text indented below it.")
    if len(prompt.encode(errors="replace")) > limits.PROMPT_BYTES:
        raise InputError(f"{source}: `prompt` is longer than the limit of {limits.PROMPT_BYTES // 1024} KB.")
    if len(prompt) <= _LONGEST_PATH and _FILE_NAME.fullmatch(prompt.strip()):
        cause = f"there is no file {_path(prompt, folder)}" if folder else "a request cannot name a file"
        raise InputError(
            f"{source}: `prompt` reads as the name of a file, but {cause}. "
            "If these words are the prompt itself, end them with a full stop."
        )
    return str(prompt)


def _is_a_file(prompt: str, folder: Path) -> bool:
    # Path.is_file raises for a name that is too long.
    return os.path.isfile(_path(prompt, folder))  # noqa: PTH113


def _path(typed: object, folder: Path) -> Path:
    return folder / os.path.expanduser(str(typed).strip().replace("\\", "/"))  # noqa: PTH111  # Path's raises for `~word`


def _budget(budget: object, source: str) -> Budget:
    if isinstance(budget, Budget):
        return budget
    if not isinstance(budget, dict):
        raise InputError(f"{source}: `budget` has the form {{rollouts: 300}}, with `tokens` and `minutes` if wanted.")
    try:
        return Budget.model_validate(_known(budget, tuple(Budget.model_fields), f"{source}, budget"))
    except ValidationError as error:
        raise InputError(f"{source}, budget: {describe_invalid(error)}.") from None


def _columns(columns: object, source: str) -> Columns:
    if not isinstance(columns, dict):
        raise InputError(f"{source}: `columns` must be a mapping. {NAMING_COLUMNS}")
    return {role: column_name(as_text(name)) for role, name in _known(columns, ROLES, f"{source}, columns").items()}


def _splits(given: dict[str, object], source: str, folder: Path | None) -> dict[str, list[Row]]:
    columns = _columns(given.get("columns", {}), source)
    if "tasks" not in given:
        splits = {split: _rows(given.get(split), split, source, folder, columns) for split in SPLITS}
        refuse_overlap(splits)
        return splits
    if also := next((split for split in SPLITS if split in given), None):
        raise InputError(f"{source} has both `tasks` and `{also}`. Give `tasks` alone, or train, val and test.")
    typed_seed = as_text(given.get("seed", 0)).strip()
    if not re.fullmatch(r"-?[0-9]{1,20}", typed_seed):
        raise InputError(f"{source}: `seed` must be a whole number.")
    return split_by_seed(_rows(given["tasks"], "tasks", source, folder, columns), int(typed_seed), source)


def _rows(value: object, split: str, source: str, folder: Path | None, columns: Columns) -> list[Row]:
    if value is None:
        raise InputError(f"{source}: `{split}` is missing or empty. Give train, val and test, or `tasks` alone.")
    origin = ""
    if isinstance(value, list):
        rows = rows_from(value, f"{source}, {split}", columns)
    elif isinstance(value, TaskFile):
        rows = value.rows(split, columns)
    elif isinstance(value, str | Path) and folder is not None:
        path = _path(value, folder)
        rows, origin = read_rows(path, columns), f" ({path})"
    else:
        raise InputError(f"{source}: `{split}` must be a list of tasks{', or the path of a file' if folder else ''}.")
    if not rows:
        raise InputError(f"{source}: `{split}`{origin} is empty. It needs at least one task.")
    return rows
