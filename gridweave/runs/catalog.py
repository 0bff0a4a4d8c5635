"""The one way from a name, a file or a run to an experiment, so that all commands mean the same prompt by it."""

from pathlib import Path

from gridweave.errors import ConflictError, InputError, NotFoundError
from gridweave.experiments import builtin_names
from gridweave.experiments.identity import ExperimentRef, Identity
from gridweave.experiments.protocol import Experiment
from gridweave.prompts.active import GENERATE, ActivePrompts
from gridweave.runs.specs import EXPERIMENT_KINDS, ExperimentSpec
from gridweave.runs.store import RunStore
from gridweave.runs.unplaced import share_of
from gridweave.storage.experiments import ExperimentStore
from gridweave.storage.versions import VersionStore


class Catalog:
    def __init__(self, store: ExperimentStore, versions: VersionStore, runs: RunStore) -> None:
        self._store, self._versions, self._runs = store, versions, runs
        self._prompts = ActivePrompts(versions)
        self._unreadable: dict[str, str] = {}

    def open(self, experiment: Experiment) -> ExperimentRef:
        """Takes note of an experiment as it now stands. A change to its own prompt becomes the next version."""
        known, seen = self._store.get(experiment.id), _ref(experiment)
        # `generate` does not take up a user's prompt because they tried it, but only once they have promoted it.
        if seen.id == GENERATE.id and not (known and seen.file and known.file == seen.file):
            return self.find(GENERATE.id) if seen.prompt is None else seen
        if not known:
            self._add(experiment)
            known = self._store.get(experiment.id) or seen
        seen = seen.model_copy(update={"source": known.source, "memory": known.memory})
        # Only a file shows for certain that the name was the user's choice.
        if (now := seen.model_copy(update={"unplaced": known.unplaced and not seen.file})) != known:
            self._store.update(now)
        self._prompts.record(seen)
        return seen

    def keep(self, experiment: ExperimentRef) -> None:
        """From now on its id means this definition."""
        if known := self._store.get(experiment.id):
            self._store.update(experiment.model_copy(update={"unplaced": known.unplaced, "memory": known.memory}))
        else:
            self._store.add(experiment)

    def find(self, name: str) -> ExperimentRef:
        """By its id, or by a name that only one has. Its file is read again."""
        known = self._known(name)
        if known or name == GENERATE.id:
            return self._current(known or GENERATE)
        if name in builtin_names():
            return self.open(_builtin(name))
        raise NotFoundError(f"{name[:200]} is neither a file nor one of the experiments: {', '.join(self.names())}.")

    def stored(self, experiment_id: str) -> ExperimentRef:
        """By its id alone, which reaches one whose name has passed to another."""
        known = self._store.get(experiment_id)
        return self._current(known) if known else self.find(experiment_id)

    def of_run(self, run_id: str) -> ExperimentRef:
        known = self._store.get(self._runs.get(run_id).task)
        if known and known.unplaced and known.name in builtin_names():
            self.find(known.name)  # A built-in experiment takes its runs when it is first seen.
        return self.stored(self._runs.get(run_id).task)

    def with_tasks(self, experiment: ExperimentRef, run_id: str | None = None) -> Experiment:
        """From its file, or else as it was in this run or in its latest."""
        if whole := self._read(experiment):
            return whole
        if not run_id and experiment.id in builtin_names():
            return _builtin(experiment.id)
        runs = [run for kind in EXPERIMENT_KINDS for run in self._runs.page(1, kind=kind, task=experiment.id)]
        if not (run_id or runs):
            raise NotFoundError(f"No tasks are stored for {experiment.id}. Give its file to the command line.")
        spec = self._runs.spec(run_id or max(runs, key=lambda run: run.created_at).id)
        then = ExperimentSpec.model_validate_json(spec).experiment
        kept = {"name", "tag", "file"} if experiment.unplaced else {"name", "tag", "file", "prompt"}
        return then.model_copy(update=experiment.model_dump(include=kept))

    def listed(self) -> list[ExperimentRef]:
        return self._store.all()

    def names(self) -> list[str]:
        """What to call each experiment, the built-in ones first."""
        known = self._store.all()
        taken = {each.source for each in known}
        names = (self.name_of(each) for each in known if not (each.unplaced and each.id in taken))
        return list(dict.fromkeys([*builtin_names(), *names]))

    def name_of(self, experiment: Identity) -> str:
        """Its name if that leads to it, and else its id."""
        is_alone = [each.id for each in self._meant_by(experiment.name)] == [experiment.id]
        return experiment.name if is_alone else experiment.id

    def notices(self, experiment: ExperimentRef) -> list[str]:
        """What the user may not expect about the active prompt."""
        active, name = self._prompts.active(experiment), self.name_of(experiment)
        told = [self._unreadable[experiment.id]] if experiment.id in self._unreadable else []
        if active.carried_over:
            told.append(f"{name} is at version {active.version}. {active.note}")
        if experiment.id not in builtin_names() and not self._has_own_rules(experiment):
            told += [
                f"Learned or pinned rules are stored for {other.id}. If that is this experiment, "
                f"`gridweave prompt carry {other.id} {experiment.id}` brings them over."
                for other in self._left_behind(experiment)
            ]
        return told

    def _known(self, name: str) -> ExperimentRef | None:
        found = self._meant_by(name)
        if len(found) > 1:
            choices = ", ".join(f"{each.id} ({each.file or 'no file'})" for each in found)
            raise ConflictError(f"Several experiments are called {name}: {choices}. Give one of these ids.")
        return found[0] if found else None

    def _meant_by(self, name: str) -> list[ExperimentRef]:
        exact = self._store.get(name)
        if name in builtin_names():
            return [exact] if exact else []
        others = [each for each in self._store.named(name) if each.id != name]
        if exact and not (exact.unplaced and any(each.source == name for each in others)):
            return [exact]
        return others

    def _current(self, known: ExperimentRef) -> ExperimentRef:
        whole = self._read(known)
        return self.open(whole) if whole else known

    def _read(self, known: ExperimentRef) -> Experiment | None:
        """None if its file is gone, broken or another experiment's by now. Its prompts must stay within reach."""
        if not known.file:
            return None
        from gridweave.experiments.loading import load_experiment

        try:
            whole = load_experiment(Path(known.file))
        except InputError as error:
            self._unreadable[known.id] = f"{known.name} is as it was last read, since its file cannot be: {error}"
            return None
        self._unreadable.pop(known.id, None)
        return whole if whole.id == known.id else None

    def _add(self, experiment: Experiment) -> None:
        seen = _ref(experiment)
        # A file that is given a name stays the same experiment.
        if nameless := next((each for each in self._store.in_file(seen.file or "") if each.tag and not seen.tag), None):
            inherited = {"source": nameless.source, "memory": nameless.memory or nameless.id}
            self._store.rename(nameless.id, seen.model_copy(update=inherited))
            return
        namesakes = self._store.named(seen.name)
        for source in (each for each in namesakes if each.unplaced):
            heirs = [each for each in namesakes if each.source == source.id]
            share = share_of(experiment, source, heirs, self._versions.history(source.id), self._runs)
            if share.versions or share.run_ids:
                inherited = {"source": source.id, "memory": source.name if share.is_all else None}
                self._store.add(seen.model_copy(update=inherited), share.versions, share.run_ids)
                return
        self._store.add(seen)

    def _has_own_rules(self, experiment: ExperimentRef) -> bool:
        latest = self._versions.latest(experiment.id)
        return bool(latest and any(rule.pinned or rule.origin == "learned" for rule in latest.prompt.rules))

    def _left_behind(self, experiment: ExperimentRef) -> list[ExperimentRef]:
        """Those that it may have been before it was moved, renamed or edited."""
        namesakes = self._store.named(experiment.name)
        taken = {version.text for each in namesakes if each.source for version in self._versions.history(each.id)}
        homeless = [each for each in namesakes if each.unplaced or (each.file and not Path(each.file).exists())]
        return [
            other
            for other in {each.id: each for each in (*homeless, *self._store.in_file(experiment.file or ""))}.values()
            if other.id != experiment.id
            and other.judge == experiment.judge
            and self._has_own_rules(other)
            and not (other.unplaced and self._prompts.active(other).text in taken)
        ]


def _ref(experiment: Experiment) -> ExperimentRef:
    return ExperimentRef(**experiment.model_dump(include=set(Identity.model_fields)))


def _builtin(name: str) -> Experiment:
    from gridweave.experiments.loading import load_experiment

    return load_experiment(name)
