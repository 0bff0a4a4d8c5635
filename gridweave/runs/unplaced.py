"""Finds an experiment's share of what the first format stored under a bare name, with no path to tell whose it is."""

from dataclasses import dataclass
from itertools import product

from gridweave.experiments.identity import ExperimentRef
from gridweave.experiments.protocol import Experiment
from gridweave.prompts.active import Version
from gridweave.runs.specs import EXPERIMENT_KINDS, ExperimentSpec
from gridweave.runs.store import RunStore


@dataclass(frozen=True)
class Share:
    versions: list[Version]
    """Numbered afresh."""
    run_ids: set[str]
    is_all: bool


def share_of(
    experiment: Experiment, source: ExperimentRef, heirs: list[ExperimentRef], history: list[Version], runs: RunStore
) -> Share:
    """What has its judge and its own prompt, unless that came from a run on other tasks. `heirs` have had theirs."""
    ours, others, unclaimed = set[str](), set[str](), set[str]()
    for kind, holder in product(EXPERIMENT_KINDS, (source, *heirs)):
        for run in runs.page(runs.count(kind=kind), kind=kind, task=holder.id):
            then = ExperimentSpec.model_validate_json(runs.spec(run.id)).experiment
            is_ours = _began_alike(experiment, then.judge, then.prompt) and _share_tasks(experiment, then)
            (ours if is_ours else others).add(run.id)
            if holder is source:
                unclaimed.add(run.id)

    versions, numbers = list[Version](), dict[int | None, int]()
    foreign = set[int | None]()
    for version in (each for each in history if _began_alike(experiment, each.judge, each.seed)):
        if version.run_id in others or (version.run_id is None and version.previous in foreign):
            foreign.add(version.version)
            continue
        number = numbers[version.version] = len(versions)
        previous = None if version.previous is None or not number else numbers.get(version.previous, number - 1)
        changes = {"version": number, "previous": previous, "seed": experiment.prompt}
        versions.append(version.model_copy(update=changes))
    return Share(versions, ours & unclaimed, is_all=bool(ours) and not (others or heirs))


def _began_alike(experiment: Experiment, judge: str, prompt: str | None) -> bool:
    return judge == experiment.judge and (prompt or "").split() == (experiment.prompt or "").split()


def _share_tasks(one: Experiment, other: Experiment) -> bool:
    """Most of the smaller set, since tasks are added and corrected over time."""
    ours, theirs = ({(task.input, task.expected) for task in each.tasks} for each in (one, other))
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))
