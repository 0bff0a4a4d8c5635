"""A simulated model, judge and reflector, for which the true pass rate of any prompt is known.

Each task hides a fault or two. A hidden fault strikes by chance unless the prompt holds the rule that cures it. The
reflector writes that rule only some of the time; otherwise its rule is idle, or harmful to every task.
"""

import re
from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from math import prod
from random import Random
from statistics import fmean
from typing import Literal

from gridweave.experiments.protocol import Budget, Experiment, Judgement, Task
from gridweave.faults import Fault
from gridweave.models.protocol import Meter, Piece, Reply, Request, Text, Usage
from gridweave.optimize.dependencies import Dependencies

ROOT = "Do the job well."


@dataclass(frozen=True)
class World:
    faults: int = 10
    hidden: tuple[int, ...] = (1, 2)
    """A task hides one of these numbers of faults."""
    skew: float = 0
    """At 1, the k-th fault is a k-th as common as the first."""
    strikes: float = 0.8
    strikes_when_cured: float = 0.03
    noise: float = 0.05
    """The chance of a slip that no rule prevents."""
    harm: float = 0.12
    """The chance that one harmful rule spoils a rollout."""
    apt: float = 0.55
    harmful: float = 0.15
    """The reflector's chances of the right rule and of a harmful one."""
    side_effects: float = 0
    """The chance that a right rule is harmful as well."""
    edits: int = 1
    signatures: Literal["by fault", "one for all", "each its own"] = "by fault"
    faces: int = 1
    """A fault shows under one of this many signatures, by chance, and its rule is worded anew each time."""
    telling: bool = True
    """Whether the judge's words name the fault. If not, only the reply shows it."""
    partial_credit: bool = False
    greedy: bool = False
    """The same prompt and task always give the same reply, as at temperature 0."""
    splits: tuple[int, int, int] = (60, 40, 60)


class Simulation:
    def __init__(self, world: World, seed: int) -> None:
        self.world, self._seed = world, seed
        self._calls = Counter[tuple[str, str]]()
        chance = Random(f"tasks {seed}")
        self._hidden = {f"Job {number}": self._draw(chance) for number in range(sum(world.splits))}
        self._population = [self._draw(chance) for _ in range(1000)]
        tasks, (train, val, _) = [Task(input=name) for name in self._hidden], world.splits
        self.train, self.val, self.test = tasks[:train], tasks[train : train + val], tasks[train + val :]

    def experiment(self, budget: Budget) -> Experiment:
        return Experiment(
            name="simulated", judge="simulated", train=self.train, val=self.val, test=self.test, budget=budget
        )

    def parts(self) -> Dependencies:
        def reflect(_: str, request: str) -> str:
            return "\n".join(f"ADD: {rule}" for rule in self.reflect(request))

        return Dependencies(acting=ScriptedModel(self.act), judge=_Judge(self), reflecting=ScriptedModel(reflect))

    def true_score(self, prompt: str) -> float:
        """The expected score on tasks that no optimiser has seen."""
        world = self.world
        rates = [self._strike_rate(prompt, fault) for fault in range(world.faults)]
        loss = 0.4 if world.partial_credit else 1
        unharmed = (1 - loss * world.noise) * (1 - loss * world.harm) ** prompt.count("Hurry")
        return unharmed * fmean(prod(1 - loss * rates[fault] for fault in task) for task in self._population)

    def best_score(self) -> float:
        return self.true_score(" ".join(map(cure, range(self.world.faults))))

    def act(self, prompt: str, task: str) -> str:
        world, chance = self.world, self._chance(prompt, task, repeats=self.world.greedy)
        struck = [f"flaw_{fault}" for fault in self._hidden[task] if chance.random() < self._strike_rate(prompt, fault)]
        struck += ["flaw_haste" for _ in range(prompt.count("Hurry")) if chance.random() < world.harm]
        struck += ["flaw_slip"] if chance.random() < world.noise else []
        # As with a compiler, the first failure hides the rest.
        return f"{' '.join(struck if world.partial_credit else struck[:1]) or 'done'} #{chance.getrandbits(32)}"

    def judge(self, reply: str) -> Judgement:
        world, flaws = self.world, re.findall(r"flaw_\w+", reply)
        face = "+" * (int(reply.rpartition("#")[2]) % world.faces)
        faults = [
            Fault(
                stage="job",
                code={"by fault": flaw + face, "one for all": "wrong", "each its own": reply[-8:]}[world.signatures],
                message=f"The reply has {flaw}." if world.telling else "The reply is wrong.",
            )
            for flaw in flaws
        ]
        score = 0.6 ** len(flaws) if world.partial_credit else float(not flaws)
        feedback = " ".join(fault.message for fault in faults) or "Right."
        return Judgement(score=score, objectives={"score": score}, feedback=feedback, faults=faults)

    def reflect(self, request: str) -> list[str]:
        """Rules for failures picked at random from those in the request. Both optimisers get this same reflector."""
        world, chance = self.world, self._chance("reflector", request)
        shown, rules = re.findall(r"flaw_(\w+)", request), []
        for _ in range(world.edits if shown else 0):
            flaw, luck, tag = chance.choice(shown), chance.random(), chance.randrange(1000)
            if luck < world.apt and flaw.isdigit():
                side_effect = f" Hurry, way {tag}." if chance.random() < world.side_effects else ""
                rules.append(cure(int(flaw)) + (f" Note {tag}." if world.faces > 1 else "") + side_effect)
            else:
                rules.append(f"Hurry, way {tag}." if luck > 1 - world.harmful else f"Take care, way {tag}.")
        return list(dict.fromkeys(rules))

    def _chance(self, prompt: str, text: str, repeats: bool = False) -> Random:
        self._calls[prompt, text] += not repeats
        return Random(f"{self._seed} {prompt} {text} {self._calls[prompt, text]}")

    def _strike_rate(self, prompt: str, fault: int) -> float:
        return self.world.strikes_when_cured if cure(fault) in prompt else self.world.strikes

    def _draw(self, chance: Random) -> Sequence[int]:
        world, faults = self.world, set[int]()
        count = chance.choice(world.hidden)
        while len(faults) < count:
            faults.update(chance.choices(range(world.faults), [(k + 1) ** -world.skew for k in range(world.faults)]))
        return sorted(faults)


def cure(fault: int) -> str:
    return f"Mind pitfall P{fault}."


class ScriptedModel:
    """A model whose reply is a function of the system and user messages."""

    name = "simulated"

    def __init__(self, answer, concurrency: int = 8) -> None:
        self.answer, self.concurrency = answer, concurrency

    async def stream(self, request: Request, meter: Meter) -> AsyncGenerator[Piece, None]:
        meter.add(Usage(requests=1))
        text = self.answer(request.system, request.user)
        tokens = {"input_tokens": len(request.system + request.user) // 4, "output_tokens": len(text) // 4}
        meter.add(Usage(**tokens))
        yield Text(text)
        yield Reply(text, thinking="", cut_off=False, usage=Usage(requests=1, **tokens))

    async def close(self) -> None:
        pass


@dataclass(frozen=True)
class _Judge:
    simulation: Simulation
    lower_is_better = frozenset[str]()

    async def __call__(self, task: Task, reply: Reply) -> Judgement:
        return self.simulation.judge(reply.text)
