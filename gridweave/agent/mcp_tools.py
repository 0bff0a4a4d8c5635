"""The check, the loop and the failure memory as MCP tools."""

import asyncio
import base64
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import anyio
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent
from pydantic import BaseModel, Field, JsonValue

from gridweave import limits
from gridweave.agent import reports
from gridweave.agent.mistakes import Mistakes
from gridweave.check.browser.scenario import Theme
from gridweave.check.changes.result import Change, FileResult
from gridweave.check.changes.working_tree import sides_of
from gridweave.check.given import Given, Width
from gridweave.check.location import ProjectLocation
from gridweave.check.protocol import Checked
from gridweave.check.steps import Steps
from gridweave.check.tools.tasks import Tasks
from gridweave.check.verdict import Diagnostic, Language, Stage
from gridweave.check.workspace.finding import project_around, require_project_around
from gridweave.errors import GridweaveError, InputError
from gridweave.generate.request import CodeText, GenerateRequest, Generations, TaskText
from gridweave.memory.protocol import Failure, scope_of
from gridweave.models.protocol import Usage
from gridweave.record import Record
from gridweave.runs import events
from gridweave.runs.any_event import read_event
from gridweave.wiring import Gridweave

if TYPE_CHECKING:
    from gridweave.check.checker import Checker

_SECONDS_BETWEEN_HEARTBEATS = 2
_MOST_IN_A_LIST = 12

Accept = Annotated[
    Steps | None,
    Field(
        description="What it must do, in order, by visible text and accessible names. One action a step, as in "
        '[{"fill": {"field": "Bill", "with": "80"}}, {"click": "Calculate"}, {"see": "96"}].'
    ),
]


class Generated(Record):
    status: Literal["passed", "failed", "unverified"]
    requirements: list[events.Requirement]
    code: str
    diagnostics: list[Diagnostic]
    preview_id: str | None
    generations: int
    run_id: str
    usage: Usage


class Changed(Record):
    """Its lists are cut short, and name files by their absolute paths."""

    ok: bool
    diagnostics: list[Diagnostic]
    looks_different: list[str]
    unverified: list[str]
    left_out: int

    @classmethod
    def of(cls, changes: list[Change]) -> "Changed":
        found = [
            each.model_copy(update={"file": str(one.root / (each.file or ""))})
            for one in changes
            for each in one.diagnostics
        ]
        files = {str(one.root / each.name): each for one in changes for each in one.files}
        return cls(
            ok=all(each.ok for each in changes),
            diagnostics=sorted(found, key=lambda each: each.severity != "error")[:_MOST_IN_A_LIST],
            looks_different=[name for name in files if files[name].looks_different][:_MOST_IN_A_LIST],
            unverified=[name for name in files if files[name].verdict.status == "unverified"][:_MOST_IN_A_LIST],
            left_out=sum(len(each.left_out) for each in changes),
        )


class Matches(Record):
    failures: list[Failure]


class Tools:
    """The docstrings of the tools are what a client's model reads."""

    def __init__(self, app: Gridweave) -> None:
        self._app = app

    @cached_property
    def _mistakes(self) -> Mistakes:
        return Mistakes(self._app.memory)

    async def warm(self) -> None:
        """Not a project that was merely found here: warming would run its Tailwind config, which nobody asked for."""
        if self._app.checker.place or not project_around(Path.cwd()):
            await self._app.checker.start()

    async def check_component(
        self,
        path: Annotated[str | None, Field(description="The absolute path of a .tsx or .jsx file.")] = None,
        code: Annotated[CodeText | None, Field(description="In place of `path`, a whole file not yet saved.")] = None,
        accept: Accept = None,
        through: Annotated[Stage, Field(description="The last stage to run. `styles` needs no browser.")] = "accept",
        language: Annotated[Language, Field(description="Of `code`. A file's is told by its name.")] = "tsx",
        props: Annotated[
            dict[str, JsonValue] | None, Field(description="Run it with these alone. Callbacks are supplied.")
        ] = None,
        export: Annotated[str | None, Field(description="The component to run, of a file that has several.")] = None,
        answers: Annotated[
            dict[str, JsonValue] | None,
            Field(description='The JSON for each request, by the end of its path: {"/orders": [], "POST /pay": {}}.'),
        ] = None,
        width: Annotated[Width | None, Field(description="Of the window, in pixels. A phone has 375.")] = None,
        theme: Theme = "light",
    ) -> CallToolResult:
        """Check a React component against its project: bundle it, check its types, hooks and Tailwind classes, mount
        it in a browser, use its controls and audit its accessibility. Returns each error with its line and a hint, and
        a screenshot. Unless they are given, props and answers are made up from its types, and its providers are the
        app's. It calls no model and changes no file."""
        given = Given(props=props, export=export, answers=answers, width=width, theme=theme)
        if path and not code:
            file = Path(path).expanduser() if path.startswith("~/") else Path(path).absolute()
            checked = await self._check_file(file, through, accept or [], given)
        elif code is not None and not path:
            checker = self._checker().giving(given)
            checked = await checker.check(code, language=language, through=through, accept=accept or ())
        else:
            raise InputError("Give either `code` or `path`, and not both.")
        return _result(checked.verdict, reports.verdict_report(checked.verdict, checked.code), checked.screenshot)

    async def check_changes(
        self,
        context: Context,
        ref: Annotated[str, Field(description="The git reference to compare with.")] = "HEAD",
        project: Annotated[str | None, Field(description="Its absolute path, if not the working folder.")] = None,
    ) -> CallToolResult:
        """Did my edits break anything? Runs the changed, new and deleted files, and the components that lead to them,
        before and after, in a real browser. Returns only the errors that are new, worst first, what looks different,
        and a screenshot of the failing scenario. It calls no model and changes no file."""
        named = Path(project) if project else self._app.settings.project
        changes: list[Change] = []
        async with Tasks() as tasks:

            def tell(file: FileResult, done: int, _total: int) -> None:
                before = sum(len(each.files) for each in changes)
                tasks.start(context.report_progress(before + done, message=f"{file.name}: {file.verdict.status}"))

            for sides in await asyncio.to_thread(sides_of, Path.cwd(), ref, named):
                changes.append(await sides.judged(self._app.checker, tell=tell))
        for change in changes:
            for file in change.files:
                await self._mistakes.note(
                    change.root / file.name, change.root, file.code, file.whole, file.verdict.errors
                )
        text, screenshot = reports.changes_report(changes)
        return _result(Changed.of(changes), text, screenshot)

    async def generate_component(
        self,
        context: Context,
        task: Annotated[TaskText, Field(description="What the component is and does.")],
        accept: Accept = None,
        generations: Annotated[Generations, Field(description="Attempts at most.")] = limits.DEFAULT_GENERATIONS,
    ) -> CallToolResult:
        """Have Gridweave's own model write a React component, and repair it until it passes the check. Returns the
        code, its verdict and a screenshot; if no attempt passed, those of the best one. It writes no file."""
        finished, verdicts = await self._generate(
            GenerateRequest(task=task, accept=accept, generations=generations), context
        )
        result = reports.result_of(finished, verdicts)
        screenshot = self._app.previews.get(result.preview_id).screenshot if result.preview_id else None
        generated = Generated.model_validate(
            dict(finished) | {"diagnostics": result.diagnostics, "status": result.status}
        )
        return _result(generated, reports.generation_report(finished, result), screenshot)

    async def search_failures(
        self,
        query: Annotated[str, Field(description="An error message, a name or a task. Empty for the commonest.")] = "",
        limit: Annotated[int, Field(ge=1, le=100)] = 5,
    ) -> CallToolResult:
        """Search the failures that components generated here have had, with the lessons that cured them."""
        found = await self._app.memory.scoped(scope_of(self._checker(project_around).place)).search(query, limit)
        return _result(Matches(failures=found), reports.failures_report(found))

    def _checker(self, find: Callable[[Path], Path | None] = require_project_around) -> "Checker":
        """In the project that the settings name, or else the one that the agent works in, if any."""
        checker = self._app.checker
        found = None if checker.place else find(Path.cwd())
        return checker.at(ProjectLocation(project=found)) if found else checker

    async def _check_file(self, file: Path, through: Stage, accept: Steps, given: Given) -> Checked:
        from gridweave.check.files import check_files, require_source_file

        if not file.is_file():
            raise InputError(f"{file} {'is not a file' if file.exists() else 'does not exist'}.")
        require_source_file(file)  # since diagnostics quote its lines
        checker = self._app.checker.giving(given)
        [report] = [each async for each in check_files(checker, [file], through=through, accept=accept)]
        if isinstance(report, InputError):
            raise report
        checked = report.checked
        if given == Given():  # Otherwise an error may come and go with the inputs.
            await self._mistakes.note(
                file.resolve(), report.root, checked.code, checked.verdict, checked.verdict.errors
            )
        return checked

    async def _generate(
        self, brief: GenerateRequest, context: Context
    ) -> tuple[events.RunFinished, list[events.Judged]]:
        # Shielded, since a run that started without its id coming back could not be stopped.
        with anyio.CancelScope(shield=True):
            run_id = await self._app.jobs.generate(brief, checker=self._checker())
        verdicts, told_at = [], 0.0
        try:
            async for stored in self._app.runner.follow(run_id):
                event = read_event(stored.data)
                if isinstance(event, events.Judged):
                    verdicts.append(event)
                is_chatter = isinstance(event, events.Delta) and event.at - told_at < _SECONDS_BETWEEN_HEARTBEATS
                if not is_chatter and (news := _news(event)):
                    told_at = event.at
                    await context.report_progress(event.seq, message=news)
        finally:
            self._app.runner.stop(run_id)
        assert isinstance(event, events.RunFinished)
        if event.status not in ("passed", "failed"):
            raise GridweaveError(event.message or f"Run {run_id} was {event.status}.")
        return event, verdicts


def _news(event: events.Event) -> str | None:
    match event:
        case events.GenerationStarted():
            return f"Generation {event.generation}"
        case events.Delta():
            return {"thinking": "Thinking", "code": "Writing", "reflection": "Reflecting"}[event.type]
        case events.Judged():
            return "Passed" if event.ok else f"Failed: {event.errors[0].message}"
        case events.Retry():
            return f"{event.reason} (trying again in {event.wait_seconds:.0f} s)"
        case events.Progress():
            return f"{event.label}: {event.done / 1e6:,.0f} of {event.total / 1e6:,.0f} MB"
    return None


def _result(record: BaseModel, text: str, screenshot: bytes | None = None) -> CallToolResult:
    content: list[ContentBlock] = [TextContent(type="text", text=text)]
    if screenshot:
        content.append(ImageContent(type="image", data=base64.b64encode(screenshot).decode(), mime_type="image/jpeg"))
    return CallToolResult(content=content, structured_content=record.model_dump(mode="json"))
