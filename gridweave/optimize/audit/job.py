"""The audit job: measure each rule, check the prompt without the useless ones, and put the result in words."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import median

from gridweave.experiments.protocol import Experiment
from gridweave.optimize.audit.contrasts import NO_EFFECT
from gridweave.optimize.audit.measuring import measure
from gridweave.optimize.audit.pruning import TOLERANCE, Cut, prune
from gridweave.optimize.audit.sampler import Sampler
from gridweave.optimize.budget import BudgetTracker
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.driver import Driver
from gridweave.optimize.evaluation import error_flag, require_answers
from gridweave.optimize.plan import audit_plan, check_audit_budget
from gridweave.optimize.steps import Procedure
from gridweave.optimize.wording import counted, gain_in_words, points
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import RunFinished, RunStarted
from gridweave.runs.job import Events, RunContext
from gridweave.runs.training_events import Audited, RuleWorth, Worth

_TASKS_FOR_NO_EFFECT = 40
_VERDICTS: dict[Worth, str] = {
    "helps": "helpful",
    "harms": "harmful",
    "no effect": "with no effect",
    "not enough data": "undecided",
}


def audit(experiment: Experiment, prompt: Prompt, parts: Dependencies, seed: int, context: RunContext) -> Events:
    check_audit_budget(prompt, experiment.budget)

    def procedure() -> Procedure[None]:
        yield RunStarted(kind="audit", task=experiment.name, prompt=prompt.text, model=parts.acting.name)
        yield audit_plan(experiment, prompt, parts)
        rng = Random(seed)
        sampler = Sampler(experiment, rng)
        worths = yield from measure(prompt, sampler, rng)
        require_answers(sampler.rollouts)
        cuts = yield from prune(prompt, worths, sampler)

        offer = next((cut for cut in cuts if cut.holds), None)
        saved = prompt.tokens - offer.prompt.tokens if offer else 0
        errors = sum(rollout.score is None for rollout in sampler.rollouts)
        sentences = _findings(worths), _pruning(cuts, saved), _advice(worths, experiment)
        gone = {each.rule.id for each in offer.rules} if offer else set()
        audited = Audited(
            rules=worths,
            pruned=[rule.id for rule in prompt.rules if rule.id in gone],
            check=cuts[-1].check if cuts else None,
            offered=offer.prompt if offer else None,
            offered_text=offer.prompt.text if offer else None,
            tokens_saved=saved,
            errors=errors,
            message=" ".join(filter(None, sentences)) + error_flag(sampler.rollouts),
        )
        yield audited
        yield RunFinished(status="finished", prompt=audited.offered_text, message=audited.message)

    return Driver(parts, context, BudgetTracker(experiment.budget, context)).drive(procedure())


def _findings(worths: Sequence[RuleWorth]) -> str:
    counts = Counter(each.verdict for each in worths)
    found = [f"{counts[verdict]} {words}" for verdict, words in _VERDICTS.items() if counts[verdict]]
    return f"Of {counted(len(worths), 'rule')}: {', '.join(found)}."


def _pruning(cuts: Sequence[Cut], saved: int) -> str:
    if not cuts:
        return "None is pruned."
    last = cuts[-1]
    if not last.check:
        return "The pruned prompt could not be checked, so it is not offered."
    found = (
        f"Without {counted(len(last.rules), 'rule')}, the score on {last.check.tasks} tasks "
        f"changes by {gain_in_words(last.check.gain)}"
    )
    if last.holds:
        larger = f" A cut of {len(cuts[-2].rules)} did not pass that check." if cuts[1:] else ""
        return f"{found}, and the prompt is about {counted(saved, 'token')} shorter.{larger}"
    if last.loses:
        return f"{found}. That is a loss of over {points(TOLERANCE)}, so the pruned prompt is not offered."
    return f"{found}. That may hide a loss, so the pruned prompt is not offered; a larger budget would tell."


def _advice(worths: Sequence[RuleWorth], experiment: Experiment) -> str | None:
    """An interval narrows with the root of the rollouts, and no further than the number of tasks allows."""
    undecided = [each.effect for each in worths if each.verdict == "not enough data"]
    if not undecided:
        return None
    if len(experiment.train) + len(experiment.val) < _TASKS_FOR_NO_EFFECT:
        return f"It takes about {_TASKS_FOR_NO_EFFECT} training and validation tasks to show that a rule has no effect."
    reach = median(max(-effect.low, effect.high) if effect else 1 for effect in undecided)
    if reach > 4 * NO_EFFECT:
        return "A larger budget would settle more."
    needed = float(f"{max(2, (1.3 * reach / NO_EFFECT) ** 2) * experiment.budget.rollouts:.1g}")
    return (
        f"The typical undecided rule is worth under {points(reach)} either way; "
        f"about {counted(needed, 'rollout')} would settle most of them."
    )
