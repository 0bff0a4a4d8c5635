"""A run's events as live progress in the terminal."""

from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, TaskID, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bars
from rich.text import Text

from gridweave.cli.output import diff, one_line, out, plain, print_table
from gridweave.cli.verdict_view import diagnostic_text, stages_text
from gridweave.models.protocol import Usage
from gridweave.runs import events

SERVER_ADDRESS = "http://127.0.0.1:8000"
_MOST_DIAGNOSTICS = 8
_STATUS_STYLES = {"passed": "bold green", "finished": "bold green", "failed": "bold red", "error": "bold red"}
_REQUIREMENT_STYLES = {"shown": "green", "failed": "red", "not tested": "yellow"}


class RunView:
    def __init__(self, console: Console, file: Path | None = None) -> None:
        self.console = console
        self._file = file
        self._prompt = ""
        self._is_unverified = False
        self._streaming: str | None = None
        self._download = _Download(console)

    def catch_up(self, event: events.Event) -> None:
        """Take note of an event from before a resume, without showing it."""
        if isinstance(event, events.RunStarted | events.PromptMutated):
            self._prompt = event.prompt
        elif isinstance(event, events.Judged):
            self._is_unverified = event.status == "unverified"

    def show(self, event: events.Event) -> None:
        if not isinstance(event, events.Progress):
            self._download.stop()
        if isinstance(event, events.Delta):
            self._stream(event)
            return
        self._end_stream()
        match event:
            case events.RunStarted():
                self._prompt = event.prompt
                self.say(f"{one_line(event.task, 100)}", "bold")
                self.say(f"{event.kind} run {event.run_id} on {event.model}", "dim")
                self._connections(event.connections)
            case events.RunResumed():
                self._connections(event.connections)
            case events.Progress():
                self._download.show(event)
            case events.Recalled():
                for failure in event.failures:
                    cure = f" Lesson: {failure.lesson}" if failure.lesson else ""
                    self.say(f"Recalled ({failure.count}x): {one_line(failure.message, 100)}{cure}", "magenta")
            case events.TestsWritten():
                self.say("Tests from the task:", "bold")
                for number, test in enumerate(event.tests):
                    self.say(f"  {one_line(test.label, 100)}{' (kept)' * (number < event.kept)}")
            case events.TestDropped():
                self.say(f'Dropped {event.id} "{one_line(event.name, 100)}": {event.reason}', "yellow")
            case events.GenerationStarted():
                self.say(f"\nGeneration {event.generation}", "bold")
            case events.Retry():
                self.say(f"{event.reason} (trying again in {event.wait_seconds:.0f} s)", "yellow")
            case events.Notice():
                self.say(event.message, "yellow")
            case events.Judged():
                self.catch_up(event)
                self._verdict(event)
            case events.Fixed():
                self.say("Fixed without a model: " + " ".join(event.changes), "cyan")
            case events.PromptMutated():
                self._prompt_changed(event.prompt)
            case events.AgentStep():
                self.say(f"{event.tool}: {one_line(event.result, 200)}", "cyan")
            case events.RunFinished():
                self._finished(event)
            case events.Summary():
                self._summary(event)

    def close(self) -> None:
        self._download.stop()

    def say(self, text: str, style: str = "") -> None:
        self.console.print(plain(text, style))

    def _connections(self, connections: list[events.Connection]) -> None:
        for connection in connections:
            self.say(str(connection), "dim")

    def _prompt_changed(self, prompt: str) -> None:
        self.say("The prompt changes:", "bold")
        self.console.print(diff(self._prompt, prompt))
        self._prompt = prompt

    def _stream(self, delta: events.Delta) -> None:
        if delta.type != self._streaming:
            self._end_stream()
            if delta.type != "code":
                self.say(delta.type.capitalize(), "bold")
        self._streaming = delta.type
        self.console.print(plain(delta.text, "dim italic" if delta.type == "thinking" else "dim"), end="")

    def _end_stream(self) -> None:
        if self._streaming:
            self.console.print()
        self._streaming = None

    def _verdict(self, verdict: events.Judged) -> None:
        self.console.print(stages_text(verdict))
        file = self._file.name if self._file else f"component.{verdict.language}"
        diagnostics = [*verdict.errors, *verdict.warnings]
        for diagnostic in diagnostics[:_MOST_DIAGNOSTICS]:
            self.console.print(diagnostic_text(diagnostic, verdict.code, file))
        if len(diagnostics) > _MOST_DIAGNOSTICS:
            self.say(f"… and {len(diagnostics) - _MOST_DIAGNOSTICS} more", "dim")

    def _finished(self, event: events.RunFinished) -> None:
        said = "unverified" if event.status == "passed" and self._is_unverified else event.status
        status = Text(f"\n{said.capitalize()}. ", _STATUS_STYLES.get(said, "bold yellow"))
        self.console.print(Text.assemble(status, plain(event.message or "")))
        for each in event.requirements:
            note = f" ({one_line(each.note, 200)})" if each.note else ""
            self.say(f"  {each.status + ':':<12}{one_line(each.text, 200)}{note}", _REQUIREMENT_STYLES[each.status])
        self.say(
            f"Acting: {_usage_text(event.acting_usage)}. Reflecting: {_usage_text(event.reflection_usage)}.", "dim"
        )
        if event.preview_id:
            self.say(f"Preview, while `gridweave serve` runs: {SERVER_ADDRESS}/gepa/preview/{event.preview_id}")

    def _summary(self, summary: events.Summary) -> None:
        self.console.print()
        rows = [
            (run.run_id, "unverified" if run.is_unverified else run.status, run.generations or "", one_line(run.task))
            for run in summary.runs
        ]
        print_table(out, ("run", "status", "generations", "task"), rows)
        passed = [run for run in summary.runs if run.status == "passed" and not run.is_unverified]
        at_once = sum(run.generations == 1 for run in passed)
        out.print(f"{len(passed)} of {len(summary.runs)} passed, {at_once} at the first generation.", style="bold")


class _Download:
    """A bar on a terminal; in a log, a line for each tenth."""

    def __init__(self, console: Console) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn(), TimeRemainingColumn()
        self._bars = Bars(*columns, console=console)
        self._tasks: dict[str, TaskID] = {}
        self._logged: tuple[str, int] | None = None

    def show(self, progress: events.Progress) -> None:
        if self._bars.console.is_terminal:
            if progress.label not in self._tasks:
                self._bars.start()
                self._tasks[progress.label] = self._bars.add_task(progress.label)
            self._bars.update(self._tasks[progress.label], completed=progress.done, total=progress.total)
        elif (tenth := (progress.label, 10 * progress.done // max(progress.total, 1))) != self._logged:
            self._logged = tenth
            self._bars.console.print(
                plain(f"{progress.label}: {progress.done / 1e6:,.0f} of {progress.total / 1e6:,.0f} MB")
            )

    def stop(self) -> None:
        if self._tasks:
            self._bars.stop()
            while self._tasks:
                self._bars.remove_task(self._tasks.popitem()[1])


def _usage_text(usage: Usage) -> str:
    cost = "" if usage.cost is None else f", cost {usage.cost:.4f}"
    estimated = (
        f" ({usage.estimated_tokens:,} estimated, since the server gave no count)" if usage.estimated_tokens else ""
    )
    return f"{usage.requests} request{'' if usage.requests == 1 else 's'}, {usage.tokens:,} tokens{estimated}{cost}"
