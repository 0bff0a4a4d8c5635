"""A home after long use, made up and written straight to the store. No model is called."""

import asyncio
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks import memory_search
from gridweave.check.verdict import STAGES, StageResult
from gridweave.experiments.protocol import Budget, Experiment
from gridweave.generate.request import GenerateRequest
from gridweave.models.protocol import Usage
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Edit, Prompt
from gridweave.runs import events, training_events
from gridweave.runs.owners import Owners
from gridweave.runs.specs import GenerateSpec
from gridweave.runs.store import Addition, RunStore
from gridweave.settings import Settings
from gridweave.storage.database import open_database
from gridweave.wiring import Gridweave

Events = Iterator[events.Event]

LONG_PROMPT = "\n".join(
    f"- When a customer asks about policy {number}, quote its terms and name the desk that handles it."
    for number in range(300)
)


def fill(home: Path) -> None:
    """5,000 runs, 20,000 failures, and 50 versions of a prompt of 300 rules named `long`."""
    store_runs(home, "generate", [long_generation(1, 1) for _ in range(5000)])
    asyncio.run(_fill_prompt_and_memory(home))


async def _fill_prompt_and_memory(home: Path) -> None:
    async with Gridweave(Settings({"GRIDWEAVE_HOME": str(home)})) as app:
        experiment = Experiment(name="long", judge="math", prompt=LONG_PROMPT, train=[], val=[], test=[])
        for number in range(1, 50):
            app.prompts.pin(app.experiments.open(experiment), f"r{number}")
        await memory_search.fill(app.memory, 20_000)
        await app.memory.search("a name")


def store_runs(home: Path, kind: events.Kind, stories: list[Events]) -> list[str]:
    engine, owners = open_database(home), Owners(home)
    store = RunStore(engine, owners)
    spec = GenerateSpec(brief=GenerateRequest(task="large"), prompt=Prompt()).model_dump_json()
    ids = [store.create(kind, memory_search.new_task(), spec) for _ in stories]
    store.append([Addition(id_, 0, list(story), Usage(), Usage()) for id_, story in zip(ids, stories, strict=True)])
    owners.close()
    engine.dispose()
    return ids


def long_generation(generations: int = 4, pieces_each: int = 2500) -> Events:
    yield events.RunStarted(kind="generate", task="A long table", prompt="Write a component.", model="none")
    stages = [StageResult(name=name, status="passed", ms=10) for name in STAGES]
    for generation in range(1, generations + 1):
        yield events.GenerationStarted(generation=generation)
        pieces = [f"[{number}]," + ("" if number % 8 else "\n") for number in range(pieces_each)]
        yield from (events.Delta(type="code", text=piece) for piece in pieces)
        code = "".join(pieces)
        yield events.Replied(role="code", text=code, cut_off=False)
        yield events.Judged(generation=generation, code=code, ok=True, diagnostics=[], stages=stages)
    yield events.RunFinished(status="passed", generations=generations)


def large_training(candidates: int = 200, rollouts_each: int = 50, root: str = "") -> Events:
    chance, total = random.Random(0), candidates * rollouts_each
    yield events.RunStarted(kind="train", task="large", prompt=root, model="none")
    yield training_events.Planned(
        budget=Budget(rollouts=total), most_rollouts=total, test_tasks=0, lower_is_better=["tokens"], message=""
    )
    prompts: dict[str, Prompt] = {}
    pool: list[training_events.Standing] = []
    for number in range(candidates):
        name, parents = f"c{number}", [chance.choice(pool[-12:]).id] if pool else []
        edits = [Edit(op="add", text=f"Mind the pitfall of kind {number}.")]
        prompts[name], _ = (prompts[parents[0]] if parents else read_prompt(root)).apply(edits)
        yield training_events.Candidate(
            id=name,
            parents=parents,
            round=number // 4,
            edits=edits,
            text=prompts[name].text,
            prompt=prompts[name],
            status="kept" if parents else "seed",
            reason="",
        )
        score = 0.3 + 0.5 * number / candidates + chance.random() / 10
        for index in range(rollouts_each):
            yield training_events.Rollout(
                candidate=name,
                split="train",
                index=index,
                purpose="survey",
                task=f"A crate holds {index} boxes of 12 pencils each. How many pencils are in {number} crates?",
                reply=f"Each crate holds {index * 12} pencils. " * 5 + f"\nAnswer: {index * 12 * number}",
                score=chance.random() < score,
                well_formed=True,
            )
        objectives = {"accuracy": score, "tokens": 100 + number + chance.randrange(60)}
        pool.append(
            training_events.Standing(id=name, score=score, objectives=objectives, rollouts=rollouts_each, tasks_led=1)
        )
        if number % 4 == 3:
            yield _selected(pool, len(pool) * rollouts_each)
    yield events.RunFinished(status="finished")


def _selected(pool: list[training_events.Standing], rollouts: int) -> training_events.Selected:
    front = [each.id for each in sorted(pool, key=lambda each: each.objectives["accuracy"])[-3:]]
    spent = training_events.Spent(rollouts=rollouts, errors=0, reflections=len(pool), tokens=0, minutes=0)
    return training_events.Selected(
        round=len(pool) // 4, pool=list(pool), task_front=front, front=front, best=front[-1], spent=spent
    )
