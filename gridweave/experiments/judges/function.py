"""A user's own judge: a function of the task and the reply's text."""

import asyncio
import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any
from uuid import uuid4

from pydantic import ConfigDict, Field, FiniteFloat, ValidationError

from gridweave.errors import describe_invalid
from gridweave.experiments.judges.wording import CUT_OFF, shortened
from gridweave.experiments.protocol import JudgeError, Judgement, Task
from gridweave.faults import Fault
from gridweave.models.protocol import Reply
from gridweave.record import Record

JudgeFunction = Callable[[Task, str], object]


class _Result(Record):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    score: FiniteFloat = Field(ge=0, le=1)
    objectives: dict[str, FiniteFloat] = Field(default_factory=dict)
    feedback: str | None = None
    signature: str | None = None
    faults: list[Fault] = Field(default_factory=list)
    well_formed: bool = True


class FunctionJudge:
    def __init__(self, function: JudgeFunction, name: str) -> None:
        try:
            inspect.signature(function).bind("task", "reply")
        except (TypeError, ValueError):
            raise JudgeError(f"The judge {name} must be a function of two arguments, (task, reply).") from None
        self._function, self._name = function, name
        costs = getattr(function, "lower_is_better", ())
        self.lower_is_better = frozenset[str]([costs] if isinstance(costs, str) else costs)

    async def __call__(self, task: Task, reply: Reply) -> Judgement:
        if reply.cut_off:
            return Judgement(score=0, feedback=CUT_OFF.message, faults=[CUT_OFF], well_formed=False)
        try:
            # In a thread, so that a slow judge does not hold up the replies that are streaming.
            returned = await asyncio.to_thread(self._function, task, reply.text)
            if inspect.isawaitable(returned):
                returned = await returned
        except (Exception, SystemExit) as error:
            raise JudgeError(f"The judge {self._name} raised {_described(error)}") from error
        result = self._checked(returned)
        feedback, faults = result.feedback or "", result.faults
        if result.score < 1 and not faults:
            feedback = feedback or f"The reply scored {result.score:g} of 1."
            code = result.signature or _signature(result.feedback or "", task, reply)
            faults = [Fault(stage="judge", code=code, message=feedback)]
        return Judgement(
            score=result.score,
            objectives=result.objectives,
            feedback=feedback,
            faults=faults if result.score < 1 else [],
            well_formed=result.well_formed,
        )

    def _checked(self, returned: object) -> _Result:
        if isinstance(returned, Judgement | dict):
            fields = dict(returned)
        elif hasattr(returned, "__float__"):
            fields = {"score": returned}
        else:
            wanted = "a bool, a number from 0 to 1, or a dict with `score`"
            raise JudgeError(f"The judge {self._name} returned {shortened(repr(returned), 80)}, not {wanted}.")
        try:
            return _Result.model_validate(fields)
        except ValidationError as error:
            shown = shortened(repr(returned), 80)
            raise JudgeError(f"The judge {self._name} returned {shown}: {describe_invalid(error)}.") from None


def _signature(feedback: str, task: Task, reply: Reply) -> str:
    """The first words of the feedback, less those that change from one task to the next."""
    general = feedback
    for particular in sorted({task.input, task.expected or "", reply.text.strip()} - {""}, key=len, reverse=True):
        if particular in general:
            general = re.sub(rf"(?<!\w){re.escape(particular)}(?!\w)", " ", general)
    general = re.sub(r"""(?<!\w)(["'`]).*?\1(?!\w)|“.*?”|\[.*?\]|\{.*?\}""", " ", general[:2000])
    return "-".join(re.findall(r"\b[^\W\d]+\b", general.lower())[:8]) or "low-score"


def _described(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    where = "" if isinstance(error, SyntaxError) else f" ({frames[-1].filename}, line {frames[-1].lineno})"
    return f"{type(error).__name__}: {shortened(str(error), 1000)}{where}"


def import_function(name: str, folder: str | None) -> Any:
    """`module:function`, from `folder` if the module is there, and else from the installed packages."""
    module_name, _, function_name = name.partition(":")
    try:
        # Stdout is for results, which `--json` promises are nothing but JSON.
        with redirect_stdout(sys.stderr):
            module = _import(module_name, folder)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and (error.name or "").split(".")[-1] in module_name.split("."):
            raise JudgeError(f"The judge {name} needs {module_name.replace('.', '/')}.py in {folder}.") from None
        raise JudgeError(f"Importing the judge {name} raised {_described(error)}") from error
    if not hasattr(module, function_name):
        raise JudgeError(f"The judge {name} was not found: {module.__file__} has no function `{function_name}`.")
    return getattr(module, function_name)


def _import(module_name: str, folder: str | None) -> ModuleType:
    importlib.invalidate_caches()
    if folder is None or PathFinder.find_spec(module_name.partition(".")[0], [folder]) is None:
        return importlib.import_module(module_name)
    # Inside a package of its own, so that two experiments can each have a judge.py, or even a math.py.
    package = ModuleSpec(f"gridweave_judge_{uuid4().hex}", None, is_package=True)
    package.submodule_search_locations = [folder]
    sys.modules[package.name] = module_from_spec(package)
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(f"{package.name}.{module_name}")
