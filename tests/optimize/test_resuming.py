import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.optimiser_simulation import ScriptedModel
from gridweave.errors import ConflictError, GridweaveError, ProviderError, RecallError
from gridweave.experiments.judges.function import FunctionJudge
from gridweave.experiments.protocol import Budget
from gridweave.memory.protocol import Failure
from gridweave.models.protocol import Preparing, Retrying
from gridweave.optimize.dependencies import Dependencies
from gridweave.optimize.evaluation import evaluate
from gridweave.prompts.rules import Prompt
from gridweave.runs.events import RunFinished, RunResumed
from tests.support.training import Run, obedient


def noisy(system, user):
    return "bad_luck" if Random(system + user).random() < 0.15 else obedient(system, user)


def failing(fatal, where=lambda user: True):
    def answer(system, user):
        if where(user):
            raise ProviderError("The server is down.", fatal=fatal)
        return obedient(system, user)

    return answer


async def test_each_step_runs_one_phase_and_the_result_is_the_same(bench):
    bench.act = noisy
    straight, stepped = await bench.train(), Run(bench.training)
    for phase in straight.all("phase"):
        assert not stepped.events or stepped.events[-1].next == phase.name
        before = len(stepped.all("phase"))
        await stepped.advance(single_step=True)
        assert len(stepped.all("phase")) == before + 1
    assert stepped.story == straight.story
    assert stepped.context.acting.usage == straight.context.acting.usage


@pytest.mark.parametrize("job", ["training", "auditing"])
async def test_a_crash_after_any_event_repeats_only_the_calls_in_flight(bench, job):
    bench.act, bench.budget, bench.sizes = noisy, Budget(rollouts=50), (12, 4, 6)
    straight = await Run(getattr(bench, job)).advance()
    for moment in range(1, len(straight.events)):
        run = await Run(getattr(bench, job)).advance(crash_after=moment)
        await run.advance()
        assert run.story == straight.story, moment
        assert run.context.acting.usage.requests < straight.context.acting.usage.requests + 4
        assert run.context.reflecting.usage.requests <= straight.context.reflecting.usage.requests + 1


@pytest.mark.parametrize("tokens", [120, 400, 700, 900])
async def test_the_token_budget_ends_the_search_and_holds_across_steps(bench, tokens):
    bench.budget = Budget(rollouts=150, tokens=tokens)
    run = Run(bench.training)
    while not run.all("run_finished"):
        await run.advance(single_step=True)
    assert run.last("search_ended").cause == "tokens"
    assert run.last("selected").spent.tokens < tokens + 300, "at most one reflection's worth over"
    assert run.last("compared").difference.tasks == 24, "the final test lies outside the budget"


@pytest.mark.parametrize(("slow", "cause"), [("pause", "no_failures"), ("start", "no_failures"), ("work", "minutes")])
async def test_minutes_count_work_and_not_pauses_or_start_up(bench, slow, cause):
    bench.budget = Budget(minutes=5)
    run = await Run(bench.training).advance(single_step=True)
    first_answer = run.events.index(run.all("rollout")[0])
    earlier = {"pause": len(run.events), "start": first_answer, "work": first_answer + 1}[slow]
    run.events[:earlier] = [each.model_copy(update={"at": each.at - 600}) for each in run.events[:earlier]]
    run.events.append(RunResumed(at=run.events[-1].at + 600))
    assert (await run.advance()).last("search_ended").cause == cause


async def test_events_that_do_not_follow_from_the_settings_are_refused(bench):
    run = await Run(bench.training).advance(single_step=True)
    del run.events[1]
    with pytest.raises(ConflictError):
        await run.advance()


async def test_provider_errors_are_counted_apart(bench):
    bench.act = failing(False, lambda user: " 0 " in user)
    run = await bench.train()
    compared = run.last("compared")
    assert {(each.score, each.error) for each in run.all("rollout") if each.index == 0} == {
        (None, "The server is down.")
    }
    assert (compared.final.score, compared.final_errors, compared.comparable) == (1, 1, False)
    assert "not comparable" in run.end.message
    assert not any("item 0 " in request for request in bench.reflected)


@pytest.mark.parametrize("sizes", [(24, 12, 24), (3, 3, 3)])
@pytest.mark.parametrize("model", ["act", "reflect"])
@pytest.mark.parametrize("fatal", [True, False])
async def test_a_dead_model_ends_the_run(bench, model, fatal, sizes):
    setattr(bench, model, failing(fatal))
    bench.sizes = sizes
    with pytest.raises(ProviderError, match="The server is down"):
        await bench.train()
    assert len(bench.acted) < 40


async def test_a_run_whose_test_met_an_outage_can_be_resumed(bench):
    bench.act, run = failing(False, lambda user: user.startswith("test")), Run(bench.training)
    with pytest.raises(ProviderError):
        await run.advance()
    run.events.append(RunFinished(status="error"))
    bench.act = obedient
    assert (await run.advance()).last("compared").comparable


async def test_a_training_goes_on_past_a_task_on_which_the_judge_raises(bench):
    bench.judge = FunctionJudge(lambda task, reply: 1 / (" 0 " not in task.input) and reply == "good", "mine")
    run = await bench.train()
    assert run.end.improved
    assert 'test task 1, "test item 0 on plain": The judge mine raised ZeroDivisionError' in run.end.message

    bench.judge = FunctionJudge(lambda task, reply: None, "mine")
    with pytest.raises(GridweaveError, match=r"rollouts failed.*The judge mine returned None"):
        await bench.train()


async def test_a_check_that_breaks_ends_the_run_and_leaves_no_call_behind(bench):
    class Broken:
        lower_is_better, calls = frozenset(), 0

        async def __call__(self, task, reply):
            self.calls += 1
            if self.calls < 3:
                await asyncio.Event().wait()
            raise GridweaveError("The judge broke.")

    bench.judge, before = Broken(), asyncio.all_tasks()
    with pytest.raises(GridweaveError, match="The judge broke"):
        await bench.train()
    assert asyncio.all_tasks() == before


async def test_an_evaluation_runs_side_by_side_and_tells_of_downloads_and_retries(bench):
    class Slow(ScriptedModel):
        flying = most = 0

        async def stream(self, request, meter):
            self.flying += 1
            self.most = max(self.most, self.flying)
            yield Preparing("weights", 1, 2)
            yield Retrying("busy", 1)
            await asyncio.sleep(0)
            async for piece in super().stream(request, meter):
                yield piece
            self.flying -= 1

    model = Slow(obedient, concurrency=3)
    run = await Run(
        lambda context: evaluate(bench.experiment, Prompt(), Dependencies(model, bench.judge), context)
    ).advance()
    assert model.most == 3
    assert len(run.all("progress")) == len(run.all("retry")) == len(run.all("rollout")) == 24
    assert run.end.final.score == run.last("evaluated").objectives["accuracy"] == 0.5


class Memory:
    def __init__(self):
        self.tasks, self.lessons, self.hidden = [], [], set()

    async def remember_failure(self, run_id, task, faults):
        self.tasks.append(task)

    async def remember_lesson(self, run_id, fault, lesson):
        self.lessons.append((fault.code, lesson))

    async def similar(self, task, faults, *, run_id, hidden_tasks):
        self.hidden = set(hidden_tasks)
        return [Failure(id="1", run_id="old", task="t", stage="s", code="c", message="m", lesson="An old lesson.")]


async def test_memory_informs_reflection_and_meets_only_training_tasks(bench):
    memory = bench.recall = Memory()
    await bench.train()
    assert all("An old lesson." in request for request in bench.reflected)
    assert memory.hidden == {task.input for task in bench.experiment.val + bench.experiment.test}
    assert {task.split()[0] for task in memory.tasks} == {"train"}
    assert len(memory.tasks) == len(set(memory.tasks))
    assert sorted(memory.lessons) == [("bad_dates", "Check the dates."), ("bad_units", "Check the units.")]


async def test_a_prompt_that_tested_worse_leaves_no_lesson(bench):
    memory = bench.recall = Memory()
    bench.act = lambda system, user: "bad" if user.startswith("test") and "Check" in system else obedient(system, user)
    assert "Check the dates." in (await bench.train()).end.prompt
    assert memory.lessons == []


async def test_a_memory_out_of_reach_costs_a_notice(bench):
    class Unreachable(Memory):
        async def similar(self, *args, **kwargs):
            raise RecallError("The index is down.")

    bench.recall = Unreachable()
    run = await bench.train()
    assert [each.message for each in run.all("notice")] == ["Training goes on without recall. The index is down."]
    assert run.end.improved


async def test_the_clock_waits_for_the_first_answer(bench, monkeypatch):
    waited = []
    monkeypatch.setattr("gridweave.optimize.budget.time", SimpleNamespace(monotonic=lambda: 1 + 600 * bool(waited)))
    bench.act, bench.budget = lambda system, user: waited.append(1) or obedient(system, user), Budget(minutes=5)
    assert (await bench.train()).last("search_ended").cause == "no_failures"
