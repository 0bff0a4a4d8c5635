"""The ReAct agent, whose tools are the check, the failure memory and the loop."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from functools import wraps
from typing import Any

import dspy
from dspy.utils.callback import BaseCallback
from pydantic import ValidationError

from gridweave.agent import reports
from gridweave.agent.dependencies import Dependencies, generations_so_far
from gridweave.agent.engine import Emit, Engine, Escape
from gridweave.errors import InputError, RecallError, describe_invalid
from gridweave.experiments.step_files import steps_from
from gridweave.generate.request import GenerateRequest
from gridweave.models.providers import DEFAULT_LOCAL
from gridweave.runs.events import AgentStep, GenerationStarted, Judged, RunFinished, RunStarted
from gridweave.runs.job import Job, RunContext
from gridweave.runs.specs import DspySpec

MOST_STEPS = 8
_FAILURES_SHOWN = 5

# It logs a traceback for every reply that does not parse, which the run reports in one line.
logging.getLogger("dspy.predict.react").setLevel(logging.ERROR)


class Assist(dspy.Signature):  # type: ignore[misc]
    """Help a developer with React components. To make one, call generate_component, which knows the packages that are
    installed. Say that code works only if a tool reported that it passed."""

    message: str = dspy.InputField()
    answer: str = dspy.OutputField(desc="The reply to the developer.")


async def answer(spec: DspySpec, deps: Dependencies, context: RunContext, engine: Engine, emit: Emit) -> None:
    tools = _AgentTools(deps, context, emit)
    if deps.model.name == DEFAULT_LOCAL:
        text: str | None = await _without_an_agent(spec.task, tools, emit)
    else:
        text = await _by_the_agent(spec.task, tools, engine, emit)
    result = next((each for each in reversed(tools.results) if each.ok), tools.results[-1] if tools.results else None)
    emit(
        RunFinished(
            status="failed" if text is None or (result and not result.ok) else "passed" if result else "finished",
            message="The agent stopped without giving an answer." if text is None else text,
            code=result.code if result else None,
            preview_id=result.preview_id if result else None,
            generations=tools.generations or None,
        )
    )


async def _by_the_agent(message: str, tools: "_AgentTools", engine: Engine, emit: Emit) -> str | None:
    agent, steps = dspy.ReAct(Assist, tools.guarded(), max_iters=MOST_STEPS), _StepTeller(emit)
    try:
        with dspy.context(callbacks=[steps]):
            return str((await agent.acall(message=message, history=steps.history)).answer)
    except (ValueError, dspy.AdapterParseError):  # it was told to submit, and did not
        if not steps.history.messages:
            raise engine.format_error() from None
        # The work of its tools stands, and plain words after it are an answer.
        return None if "<tool_calls>" in engine.reply else engine.reply.strip() or None
    finally:
        steps.tell()


async def _without_an_agent(message: str, tools: "_AgentTools", emit: Emit) -> str:
    """The default local model picks the wrong tool and answers nonsense, even when it is held to the format."""
    tool: Callable[[str], Awaitable[str]]
    if "export default" in message or "```" in message:
        tool, argument = tools.check_component, "code"
    elif re.match(r"(?i)(what|which|why)\b", message):
        tool, argument = tools.search_failures, "query"
    else:
        tool, argument = tools.generate_component, "task"
    result = await tool(message)
    emit(AgentStep(thought="", tool=tool.__name__, args={argument: message}, result=result))
    return (
        f"{DEFAULT_LOCAL} is too small to follow DSPy's format, so no agent ran, and your message went straight to "
        f"{tool.__name__}. For an agent, set GRIDWEAVE_MODEL to a stronger model.\n\n{result}"
    )


class _AgentTools:
    """The docstrings of the tools are what the model reads. Each piece of code judged is a generation of the run."""

    def __init__(self, deps: Dependencies, context: RunContext, emit: Emit) -> None:
        self.results: list[Judged] = []
        self.generations = generations_so_far(context)
        self._deps = deps
        self._context = context
        self._emit = emit
        self._calls = 0

    def guarded(self) -> list[Callable[..., Awaitable[str]]]:
        return [self._guard(tool) for tool in (self.check_component, self.search_failures, self.generate_component)]

    async def check_component(self, code: str, accept: list[dict[str, Any]] | None = None) -> str:
        """Run a whole TSX file in a browser, and list its errors. `accept` is optional: steps that it must pass,
        such as [{"fill": {"field": "Bill", "with": "80"}}, {"click": "Calculate"}, {"see": "96"}]."""
        checked = await self._deps.checks.check(code, accept=steps_from(accept, "accept"))
        self.generations += 1
        result = Judged(generation=self.generations, code=code, language=checked.language, **dict(checked.verdict))
        self._emit(GenerationStarted(generation=self.generations))
        self._emit(result)
        self.results.append(result)
        return reports.verdict_report(result, code)

    async def search_failures(self, query: str) -> str:
        """Find past failures like an error message or a task, with the lessons that fixed them."""
        return reports.failures_report(await self._deps.memory.search(query, _FAILURES_SHOWN))

    async def generate_component(self, task: str, accept: list[dict[str, Any]] | None = None) -> str:
        """Write a component from a description, and repair it until it passes the check. Returns its code."""
        loop = self._deps.loop(
            GenerateRequest(task=task, accept=steps_from(accept, "accept") or None, write_tests=False)
        )
        try:
            finished, verdicts = await self._run_within(loop)
        except Exception as error:  # Even an `InputError` is now about a setting, which the model cannot fix.
            raise Escape(error) from error
        self.results.append(reports.result_of(finished, verdicts))
        return reports.generation_report(finished, self.results[-1])

    async def _run_within(self, loop: Job) -> tuple[RunFinished, list[Judged]]:
        """The loop's events and usage become this run's."""
        verdicts = []
        async with aclosing(loop(replace(self._context, history=()))) as events:
            async for event in events:
                self.generations += isinstance(event, GenerationStarted)
                if isinstance(event, GenerationStarted | Judged):
                    event = event.model_copy(update={"generation": self.generations})
                if isinstance(event, Judged):
                    verdicts.append(event)
                if not isinstance(event, RunStarted | RunFinished):
                    self._emit(event)
        assert isinstance(event, RunFinished)
        return event, verdicts

    def _guard(self, tool: Callable[..., Awaitable[str]]) -> Callable[..., Awaitable[str]]:
        """The model is told of its own mistakes. Any other fault ends the run."""

        @wraps(tool)
        async def guarded(**arguments: Any) -> str:
            # ReAct bounds turns, and one turn may hold any number of calls.
            self._calls += 1
            if self._calls > MOST_STEPS:
                return f"Not run: all {MOST_STEPS} tool calls are used. Submit your answer."
            try:
                return await tool(**arguments)
            except ValidationError as error:
                return f"Not run: {describe_invalid(error)}."
            except (InputError, RecallError) as error:
                return f"Not run: {error}"
            except Exception as error:
                raise Escape(error) from error

        return guarded


class _StepTeller(BaseCallback):  # type: ignore[misc]
    """Emits each tool call once ReAct has added it to the history, calls of tools that do not exist included."""

    def __init__(self, emit: Emit) -> None:
        self.history = dspy.History(messages=[])
        self._emit = emit
        self._turns_told = 0

    def on_lm_start(self, call_id: str, instance: object, inputs: dict[str, Any]) -> None:
        self.tell()

    def tell(self) -> None:
        for turn in self.history.messages[self._turns_told :]:
            calls, thought = turn["tool_calls"], str(turn.get("next_thought", ""))
            for call, result in zip(calls.tool_calls, calls.tool_call_results.tool_call_results, strict=True):
                told = result.value if isinstance(result.value, str) else ""  # `submit` gives back its arguments
                self._emit(AgentStep(thought=thought, tool=call.name, args=call.args, result=_without_traceback(told)))
        self._turns_told = len(self.history.messages)


def _without_traceback(result: str) -> str:
    """ReAct tells of bad arguments with a traceback, whose paths are not for a client to see."""
    return result.rstrip().splitlines()[-1] if result.startswith("Execution error in ") else result
