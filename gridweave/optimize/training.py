"""The training job: plan, search, validate, test."""

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.budget import BudgetTracker
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.driver import Driver
from gridweave.optimize.evaluation import compare, run_test, summarise
from gridweave.optimize.plan import check_budget, training_plan
from gridweave.optimize.recollection import Recollection
from gridweave.optimize.search.rounds import Search
from gridweave.optimize.steps import Procedure, Teach
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import RunFinished, RunStarted
from gridweave.runs.job import Events, RunContext
from gridweave.runs.training_events import Phase


def train(experiment: Experiment, root: Prompt, parts: Dependencies, seed: int, context: RunContext) -> Events:
    """A resumed run must be given the same experiment, root and seed."""
    check_budget(experiment, root)
    tracker = BudgetTracker(experiment.budget, context)

    def procedure() -> Procedure[None]:
        yield RunStarted(kind="train", task=experiment.name, prompt=root.text, model=parts.acting.name)
        yield training_plan(experiment, parts)

        search = Search(experiment, root, parts.judge.lower_is_better, seed, tracker)
        final = yield from search.run()

        yield Phase(name="testing", round=search.pool.round)
        results = yield from run_test(experiment, {each.id: each.prompt for each in (search.pool.root, final)})
        yield from (summarise(rollouts[0].candidate, "test", rollouts) for rollouts in results)
        compared = compare(root, results[0], final.prompt, results[-1])
        # Memory offers lessons to later runs unasked, so a prompt that tested worse leaves none.
        for change in final.in_order if compared.difference.gain.score >= 0 else ():
            yield from (Teach(change.fault, edit.text) for edit in change.edits if edit.text)
        yield compared
        yield RunFinished(
            status="finished",
            prompt=compared.text,
            improved=compared.improved,
            root=compared.root,
            final=compared.final,
            message=compared.message,
        )

    return Driver(parts, context, tracker, Recollection(parts.recall, experiment, context)).drive(procedure())
