"""How often the audit is right about rules of known worth, in simulation: `python -m benchmarks.optimiser_audit`."""

import asyncio
from collections import Counter
from random import Random

from benchmarks.optimiser_simulation import Simulation, World, cure
from gridweave.experiments.protocol import Budget
from gridweave.optimize.audit.job import audit
from gridweave.prompts.plain_text import read_prompt
from gridweave.runs.job import RunContext

WORLDS = {
    "calm": World(faults=3, hidden=(0, 1, 1, 1), strikes=1, strikes_when_cured=0, noise=0.02, harm=0),
    "noisy": World(faults=3, hidden=(0, 1, 1, 1), harm=0.25),
    "one-signature": World(faults=3, hidden=(0, 1, 1, 1), harm=0.25, signatures="one for all"),
    "many-slight": World(faults=20, hidden=(0, 1), strikes=1, strikes_when_cured=0, noise=0.02, harm=0),
}
CASES = [
    *((name, rules, rollouts) for name in ("calm", "noisy") for rules in (8, 80) for rollouts in (300, 1000)),
    *((name, 40, rollouts) for name in ("one-signature", "many-slight") for rollouts in (300, 1000)),
]
WORTHS = ("helps", "harms", "no effect")
SEEDS = 10


async def row(name: str, rules: int, rollouts: int) -> str:
    world = WORLDS[name]
    truth = {cure(fault): "helps" for fault in range(world.faults)} | ({"Hurry.": "harms"} if world.harm else {})
    truth |= {f"Take care, way {number}.": "no effect" for number in range(rules - len(truth))}
    found, offers = Counter[tuple[str, str]](), []
    for seed in range(SEEDS):
        simulation, budget = Simulation(world, seed), Budget(rollouts=rollouts)
        prompt = read_prompt("\n".join(Random(seed).sample(list(truth), rules)))
        job = audit(simulation.experiment(budget), prompt, simulation.parts(), seed, RunContext("benchmark"))
        [audited] = [event async for event in job if event.type == "audited"]
        found.update((truth[each.rule.text], each.verdict) for each in audited.rules)
        if audited.offered:
            offers.append(simulation.true_score(audited.offered.text) - simulation.true_score(prompt.text))
    counts = Counter(truth.values())
    right = [f"{found[worth, worth] / (SEEDS * counts[worth]):.0%}" if counts[worth] else "" for worth in WORTHS]
    wrong = sum(count for (worth, verdict), count in found.items() if verdict not in (worth, "not enough data"))
    cells = [name, rules, rollouts, *right, f"{wrong / found.total():.1%}", len(offers), sum(g < -0.03 for g in offers)]
    return f"| {' | '.join(map(str, cells))} |"


async def main() -> None:
    columns = ["World", "Rules", "Rollouts", "Helpful found", "Harmful found", "Idle found", "Wrong verdicts"]
    columns += [f"Offers in {SEEDS} runs", "Offers over 3 points worse"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for case in CASES:
        print(await row(*case), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
