"""The events of a training, an evaluation or an audit, in the terminal."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars

from gridweave.cli.output import diff, one_line, out, plain, print_table
from gridweave.cli.run_view import RunView
from gridweave.optimize.wording import counted, score_in_words
from gridweave.prompts.rules import Rule
from gridweave.runs import events
from gridweave.runs import training_events as training

_FATE_STYLES = {"kept": "green", "merged": "green", "rejected": "dim", "dropped": "yellow"}
_VERDICTS_IN_ORDER = ("not enough data", "no effect", "harms", "helps")
_FAILURES_LISTED = 5


class TrainingView(RunView):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self._bars = Bars(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._bar = self._bars.add_task("rollouts", total=None)
        self._conclusion: str | None = None

    def catch_up(self, event: events.Event) -> None:
        match event:
            case training.Planned():
                self._bars.update(self._bar, total=event.most_rollouts)
            case training.Phase():
                self._bars.update(self._bar, description=event.name.replace("_", " "))
            case training.Rollout():
                self._bars.advance(self._bar)

    def show(self, event: events.Event) -> None:
        self.catch_up(event)
        # The bar and text that streams in cannot share the last line.
        if isinstance(event, training.Rollout | training.Phase):
            self._bars.start()
        elif not isinstance(event, training.Candidate | events.Retry | events.Notice):
            self._bars.stop()
        is_repeat = isinstance(event, events.RunFinished) and event.message == self._conclusion
        super().show(event.model_copy(update={"message": None}) if is_repeat else event)
        match event:
            case training.Planned() | training.SearchEnded():
                self.say(event.message)
            case training.Rollout(error=str(error)):
                self.say(f"Not scored: {error}", "yellow")
            case training.ReflectionStarted():
                self.say(f"\n{event.failures} failed with {event.signature}", "bold")
            case training.EditRefused():
                self.say(f"Not tried: {one_line(str(event.edit))} ({event.reason})", "dim")
            case training.Candidate() if event.status in _FATE_STYLES:
                edits = "; ".join(one_line(str(edit), 100) for edit in event.edits)
                self.say(f"{event.id} {event.status}: {edits} ({event.reason})", _FATE_STYLES[event.status])
            case training.Selected() if event.front:
                self._front(event)
            case training.Evaluated():
                self._evaluated(event)
            case training.Compared():
                self._compared(event)
            case training.Audited():
                self._audited(event)
            case training.Paused():
                self.say(f"Paused before {event.next}. Go on with `gridweave runs step {event.run_id}`, or `resume`.")

    def close(self) -> None:
        self._bars.stop()
        super().close()

    def _conclude(self, message: str) -> None:
        self._conclusion = message
        out.print(plain(message, "bold"))

    def _front(self, selected: training.Selected) -> None:
        self.say(f"\nThe front after round {selected.round} and {selected.spent.rollouts} rollouts:", "bold")
        rows = [
            (each.id, "" if each.score is None else f"{each.score:.0%}", _objectives(each.objectives))
            for each in selected.pool
            if each.id in selected.front
        ]
        print_table(self.console, ("candidate", "training score", "objectives"), rows)

    def _evaluated(self, event: training.Evaluated) -> None:
        shown = score_in_words(event.score) if event.score else "no score"
        flag = "" if event.comparable else f"{counted(event.errors, 'error')}, so not comparable"
        results = "; ".join(filter(None, (shown, _objectives(event.objectives), flag)))
        line = f"{event.candidate} on {event.tasks} {event.split} tasks: {results}"
        if event.split != "test":
            self.say(line)
            return
        out.print(plain(line))
        for signature, count in list(event.failures.items())[:_FAILURES_LISTED]:
            out.print(plain(f"{count:>6} failed with {one_line(signature, 100)}", "dim"))

    def _compared(self, compared: training.Compared) -> None:
        out.print(diff(compared.root_text, compared.text) or "The prompt is unchanged.")
        self._conclude(compared.message)
        if compared.text != compared.root_text and compared.difference.gain.score >= 0:
            self.say(f"To use it{'' if compared.improved else ' anyway'}: gridweave prompt promote {compared.run_id}")

    def _audited(self, audited: training.Audited) -> None:
        """The rules that matter come last, where a long table ends."""
        worths = sorted(audited.rules, key=lambda each: _VERDICTS_IN_ORDER.index(each.verdict))
        rows = [
            (each.rule.id, each.verdict, _points(each.effect), each.tokens, _origin(each.rule), _about(each))
            for each in worths
        ]
        print_table(out, ("rule", "worth", "points", "tokens", "from", "text"), rows)
        self._conclude(audited.message)
        if audited.offered:
            self.say(f"To use the pruned prompt: gridweave prompt promote {audited.run_id}")


def _origin(rule: Rule) -> str:
    return one_line(rule.signature or rule.origin, 30)


def _about(worth: training.RuleWorth) -> str:
    effect = f" ({'prevents' if worth.verdict == 'helps' else 'causes'} {worth.signature})" if worth.signature else ""
    return one_line(worth.rule.text) + effect


def _objectives(objectives: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:,.2f}" for name, value in objectives.items())


def _points(effect: events.Interval | None) -> str:
    return f"{effect.score * 100:+.0f} ({effect.low * 100:+.0f} to {effect.high * 100:+.0f})" if effect else ""
