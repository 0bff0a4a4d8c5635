"""Gridweave's optimiser beside the gepa library, on simulated models: `python -m benchmarks.optimiser`."""

import argparse
import asyncio
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

from benchmarks.optimiser_simulation import ROOT, Simulation, World
from gridweave.experiments.protocol import Budget
from gridweave.optimize.search import harm
from gridweave.optimize.training import train
from gridweave.prompts.plain_text import read_prompt
from gridweave.runs.job import RunContext

STANDARD = World()
WORLDS = {
    "standard": STANDARD,
    "one-signature": replace(STANDARD, signatures="one for all"),
    "own-signatures": replace(STANDARD, signatures="each its own"),
    "one-signature-mute": replace(STANDARD, signatures="one for all", telling=False),
    "own-signatures-mute": replace(STANDARD, signatures="each its own", telling=False),
    "noisy": replace(STANDARD, strikes=0.5, strikes_when_cured=0.08, noise=0.15),
    "exact": replace(STANDARD, strikes=1, strikes_when_cured=0, noise=0),
    "greedy": replace(STANDARD, greedy=True),
    "skewed": replace(STANDARD, faults=14, skew=1, hidden=(0, 1, 2, 3), splits=(200, 100, 100)),
    "small-splits": replace(STANDARD, splits=(20, 15, 30)),
    "weak-reflector": replace(STANDARD, apt=0.3, harmful=0.35, harm=0.25),
    "several-edits": replace(STANDARD, edits=3),
    "strong-reflector": replace(STANDARD, edits=3, apt=0.85, harmful=0.05),
    "side-effects": replace(STANDARD, side_effects=0.25, harm=0.2),
    "intermittent": replace(STANDARD, faults=2, hidden=(2,), strikes=0.18, strikes_when_cured=0.01),
    "shared-cause": replace(STANDARD, faults=2, hidden=(1,), strikes=1, faces=3, apt=0.85, harmful=0.05),
    "partial-credit": replace(STANDARD, partial_credit=True),
}
HOPELESS = replace(STANDARD, strikes=0.3, strikes_when_cured=0.3, harmful=0)


@dataclass(frozen=True)
class Outcome:
    score: float
    rollouts: int
    """Of the search: the final test is left out."""
    reflections: int
    claimed: bool = False
    cpu_ms_per_rollout: float = 0


async def run_gridweave(world: World, seed: int, rollouts: int) -> Outcome:
    simulation, context = Simulation(world, seed), RunContext("benchmark")
    job = train(simulation.experiment(Budget(rollouts=rollouts)), read_prompt(ROOT), simulation.parts(), seed, context)
    began = time.process_time()
    events = [event async for event in job]
    cpu_ms = 1000 * (time.process_time() - began)
    return Outcome(
        score=simulation.true_score(events[-1].prompt),
        rollouts=sum(event.type == "rollout" and event.split != "test" for event in events),
        reflections=context.reflecting.usage.requests,
        claimed=events[-1].improved,
        cpu_ms_per_rollout=cpu_ms / context.acting.usage.requests,
    )


class GepaPeer:
    """gepa's adapter, reflection model and logger, over the same simulation."""

    propose_new_texts = None

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.reflections = simulation, 0

    def evaluate(self, batch, candidate, capture_traces=False):
        from gepa import EvaluationBatch

        replies = [self.simulation.act(candidate["prompt"], task.input) for task in batch]
        judged = [self.simulation.judge(reply) for reply in replies]
        traces = [
            {"Inputs": task.input, "Generated Outputs": reply, "Feedback": judgement.feedback}
            for task, reply, judgement in zip(batch, replies, judged, strict=True)
        ]
        return EvaluationBatch(replies, [each.score for each in judged], traces if capture_traces else None)

    def make_reflective_dataset(self, candidate, eval_batch, components_to_update):
        return {"prompt": eval_batch.trajectories}

    def reflect(self, request: str) -> str:
        """The current prompt, with nothing lost, and the new rules after it."""
        self.reflections += 1
        current = re.search(r"```\n(.*?)\n```", request, re.DOTALL)[1]
        return "\n".join(["```", current, *(r for r in self.simulation.reflect(request) if r not in current), "```"])

    def log(self, message: str) -> None:
        pass


def run_gepa(world: World, seed: int, rollouts: int) -> Outcome:
    import gepa

    simulation = Simulation(world, seed)
    peer = GepaPeer(simulation)
    result = gepa.optimize(
        {"prompt": ROOT},
        simulation.train,
        simulation.val,
        adapter=peer,
        reflection_lm=peer.reflect,
        max_metric_calls=rollouts,
        seed=seed,
        logger=peer,
    )
    return Outcome(simulation.true_score(result.best_candidate["prompt"]), result.total_metric_calls, peer.reflections)


def no_review(*_):
    yield from ()


def cell(outcomes: Sequence[Outcome]) -> str:
    scores = [100 * outcome.score for outcome in outcomes]
    spent = f"{fmean(each.rollouts for each in outcomes):.0f}, {fmean(each.reflections for each in outcomes):.0f}"
    return f"{fmean(scores):.1f} ±{stdev(scores) / len(scores) ** 0.5:.1f} ({spent})"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", metavar="WORLD", help=f"some of: {', '.join(WORLDS)}, hopeless")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--ours", type=int, nargs="*", default=[150, 300], metavar="ROLLOUTS")
    parser.add_argument("--gepa", type=int, nargs="*", default=[300, 1200], metavar="ROLLOUTS")
    parser.add_argument("--no-review", action="store_true", help="never look for slight harm in kept edits")
    options = parser.parse_args()
    if options.no_review:
        harm.review = no_review
    names = options.worlds or [*WORLDS, "hopeless"]
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    columns = ["World", "Root", "Best", *(f"Ours {n}" for n in options.ours), *(f"gepa {n}" for n in options.gepa)]
    print("True score in %, mean ±standard error (rollouts, reflections).\n")
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    overheads = []
    for name in (name for name in names if name != "hopeless"):
        world = WORLDS[name]
        simulations = [Simulation(world, seed) for seed in seeds]
        ends = [fmean(s.true_score(ROOT) for s in simulations), fmean(s.best_score() for s in simulations)]
        ours = [[await run_gridweave(world, seed, rollouts) for seed in seeds] for rollouts in options.ours]
        theirs = [[run_gepa(world, seed, rollouts) for seed in seeds] for rollouts in options.gepa]
        overheads += [fmean(outcome.cpu_ms_per_rollout for outcome in outcomes) for outcomes in ours]
        print(f"| {' | '.join([name, *(f'{100 * end:.1f}' for end in ends), *map(cell, ours + theirs)])} |", flush=True)
    if overheads:
        print(f"\nCPU a rollout, simulation included: mean {fmean(overheads):.2f} ms, worst {max(overheads):.2f} ms.")
    if "hopeless" in names:
        many = range(seeds.start, seeds.start + 10 * len(seeds))
        claims = [(await run_gridweave(HOPELESS, seed, 150)).claimed for seed in many]
        print(f"Where no rule can help, {sum(claims)} of {len(claims)} runs claimed a gain.")


if __name__ == "__main__":
    asyncio.run(main())
