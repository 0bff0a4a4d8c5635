"""A small, exact experiment for the optimiser's tests, and a stand-in for the runner."""

import re
import time
from collections import Counter
from contextlib import aclosing
from dataclasses import replace

from benchmarks.optimiser_simulation import ScriptedModel
from gridweave.experiments.protocol import Budget, Experiment, Judgement, Task
from gridweave.faults import Fault
from gridweave.optimize.audit.job import audit
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.training import train
from gridweave.prompts.plain_text import read_prompt
from gridweave.runs.job import RunContext

KINDS = ["plain", "dates", "plain", "units"]


def tasks(split, count):
    return [Task(input=f"{split} item {number} on {KINDS[number % len(KINDS)]}") for number in range(count)]


def obedient(system, user):
    """Fails on dates and on units until the prompt mentions them. `Shout` spoils the plain tasks."""
    kind = user.split()[-1]
    if kind == "plain":
        return "bad_shouting" if "Shout" in system else "good"
    return "good" if kind in system else f"bad_{kind}"


def helpful(system, user):
    return f"ADD: Check the {re.search(r'bad_([a-z]+)', user)[1]}."


class PlainJudge:
    lower_is_better = frozenset({"tokens"})

    async def __call__(self, task, reply):
        good = reply.text == "good"
        faults = [] if good else [Fault(stage="answer", code=reply.text, message=f"It says {reply.text}.")]
        objectives = {"accuracy": float(good), "tokens": reply.usage.tokens}
        return Judgement(score=good, objectives=objectives, feedback=f"It says {reply.text}.", faults=faults)


class Bench:
    """Set its attributes, then run a job. Every request is kept in `acted` or `reflected`."""

    def __init__(self):
        self.act, self.reflect, self.judge, self.recall = obedient, helpful, PlainJudge(), None
        self.root, self.budget, self.sizes = read_prompt("Answer well."), Budget(rollouts=150), (24, 12, 24)
        self.acted, self.reflected = [], []

    @property
    def experiment(self):
        splits = {name: tasks(name, size) for name, size in zip(("train", "val", "test"), self.sizes, strict=True)}
        return Experiment(name="bench", judge="plain", budget=self.budget, **splits)

    @property
    def parts(self):
        def act(system, user):
            self.acted.append((system, user))
            return self.act(system, user)

        def reflect(system, user):
            self.reflected.append(user)
            return self.reflect(system, user)

        return Dependencies(ScriptedModel(act, concurrency=4), self.judge, ScriptedModel(reflect), self.recall)

    def training(self, context):
        return train(self.experiment, self.root, self.parts, 0, context)

    def auditing(self, context):
        return audit(self.experiment, self.root, self.parts, 0, context)

    async def train(self):
        return await Run(self.training).advance()

    async def audit(self):
        return (await Run(self.auditing).advance()).last("audited")


class Run:
    """Stores a job's events through JSON, as the runner does, and starts the job afresh on each `advance`."""

    def __init__(self, job):
        self.job, self.events, self.context = job, [], RunContext("run")

    async def advance(self, single_step=False, crash_after=None):
        context = replace(self.context, history=list(self.events), single_step=single_step)
        async with aclosing(self.job(context)) as events:
            async for event in events:
                stamped = event.model_copy(update={"at": time.time()})
                self.events.append(type(event).model_validate_json(stamped.model_dump_json()))
                if len(self.events) == crash_after:
                    break
        return self

    def all(self, kind):
        return [event for event in self.events if event.type == kind]

    def last(self, kind):
        return self.all(kind)[-1]

    @property
    def end(self):
        return self.last("run_finished")

    @property
    def searched(self):
        return [rollout for rollout in self.all("rollout") if rollout.split != "test"]

    @property
    def story(self):
        """What must not depend on pauses and crashes."""
        told = [
            event.model_dump(exclude={"at": True, "spent": {"minutes", "tokens"}})
            for event in self.events
            if event.type in ("phase", "candidate", "selected", "reflected", "compared", "audited", "run_finished")
        ]
        return told, Counter((r.candidate, r.split, r.index, r.repeat, r.score) for r in self.all("rollout"))
