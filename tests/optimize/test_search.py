from dataclasses import replace
from itertools import count
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.optimiser import HOPELESS, WORLDS, run_gepa, run_gridweave
from gridweave.errors import InputError
from gridweave.experiments.protocol import Budget, Experiment, Judgement, Task
from gridweave.faults import Fault
from gridweave.optimize.search import pareto, validation
from gridweave.optimize.search.copying import CopyCheck
from gridweave.prompts.plain_text import read_prompt
from gridweave.runs.training_events import Rollout
from tests.support.training import Bench, helpful, obedient


def fates(run, words):
    return [each.status for each in run.all("candidate") if any(words in (edit.text or "") for edit in each.edits)]


async def test_each_cluster_gets_one_reflection_and_the_cures_are_merged(bench):
    run = await bench.train()
    assert sorted(each.signature for each in run.all("reflection_started")) == ["answer/bad_dates", "answer/bad_units"]
    [merged] = [each for each in run.all("candidate") if each.status == "merged"]
    assert len(merged.parents) == 2
    assert run.end.prompt == merged.text == run.last("compared").prompt.text
    assert {rule.signature for rule in merged.prompt.rules} == {None, "answer/bad_dates", "answer/bad_units"}
    assert (run.end.improved, run.end.root.score, run.end.final.score) == (True, 0.5, 1)
    assert run.last("search_ended").cause == "no_failures"


async def test_the_acting_model_gets_the_prompt_and_the_task_and_each_call_is_one_rollout(bench):
    run = await bench.train()
    texts = {each.id: each.text for each in run.all("candidate")}
    assert sorted(bench.acted) == sorted((texts[each.candidate], each.task) for each in run.all("rollout"))
    assert len(bench.acted) == run.context.acting.usage.requests <= run.last("plan").most_rollouts
    assert len(bench.reflected) == run.context.reflecting.usage.requests


async def test_held_out_tasks_come_late_and_never_reach_the_reflection_model(bench):
    run = await bench.train()
    splits = [each.split for each in run.all("rollout")]
    assert splits == sorted(splits, key=["train", "val", "test"].index)
    assert all("train item" in text and "val item" not in text and "test item" not in text for text in bench.reflected)


async def test_where_nothing_fails_nothing_is_proposed(bench):
    bench.act = lambda system, user: "good"
    run = await bench.train()
    assert not bench.reflected
    assert len(bench.acted) <= 2 * 24 + 8
    assert (run.end.prompt, run.end.improved) == ("Answer well.", False)


@pytest.mark.parametrize("easy", ["nothing", "plain"])
async def test_a_different_failure_on_a_failing_task_is_progress(bench, easy):
    def act(system, user):
        return next((f"bad_{kind}" for kind in ("dates", "units") if kind not in system and easy not in user), "good")

    bench.act, bench.sizes, bench.budget = act, (80, 20, 20), Budget(rollouts=300)
    assert (await bench.train()).end.final.score == 1


async def test_an_edit_that_cures_one_failure_and_breaks_more_is_not_kept(bench):
    bench.reflect = lambda system, user: "ADD: Shout the dates." if "bad_dates" in user else "No idea."
    run = await bench.train()
    assert fates(run, "Shout") == ["proposed", "rejected"] * 2
    assert run.end.prompt == "Answer well."


async def test_harm_that_a_guard_misses_is_traced_to_its_edit(bench):
    def act(system, user):
        number = int(user.split()[2])
        if number % 10 == 1:
            return "good" if "dates" in system else "bad_dates"
        return "bad_shouting" if "Shout" in system and number % 10 in (2, 4, 6) else "good"

    bench.act, bench.sizes, bench.budget = act, (100, 20, 20), Budget(rollouts=400)
    bench.reflect = lambda system, user: "ADD: Shout the dates." if "bad_dates" in user else "No idea."
    run = await bench.train()
    assert fates(run, "Shout") == ["proposed", "kept", "dropped"]
    assert run.end.prompt == "Answer well."


async def test_a_rejected_edit_gets_two_more_tries_and_no_more(bench):
    bench.reflect = lambda system, user: "ADD: Be nice."
    run = await bench.train()
    assert fates(run, "Be nice") == ["proposed", "rejected"] * 3
    assert "remained, or the reply got worse, in 2 of 2 rollouts" in run.last("candidate").reason
    assert run.last("edit_refused").reason == "It was rejected 3 times."
    assert any("- Be nice." in request for request in bench.reflected), "the reflector hears what was rejected"
    assert run.last("search_ended").cause == "no_ideas"


@pytest.mark.parametrize(("reflection", "final"), [("REMOVE r2", "Answer well."), ("ADD: Be nice.", None)])
async def test_a_failure_that_strikes_any_task_now_and_then_is_judged_by_its_rate(bench, reflection, final):
    calls = count()
    bench.act = lambda system, user: "bad_chatter" if "Muse" in system and next(calls) % 7 == 0 else "good"
    bench.root, bench.reflect = read_prompt("Answer well.\nMuse."), lambda system, user: reflection
    bench.sizes, bench.budget = (60, 20, 20), Budget(rollouts=300)
    assert (await bench.train()).end.prompt == (final or bench.root.text)


async def test_failures_with_one_cause_get_one_rule(bench):
    def reflect(system, user):
        proposed = user.partition("in the same words:\n- ")[2].partition("\n")[0]
        return f"ADD: {proposed or f'Take care, way {len(bench.reflected)}.'}"

    bench.act = lambda system, user: "good" if "care" in system else f"bad_{user.split()[-1]}"
    bench.reflect = reflect
    assert (await bench.train()).end.prompt == "Answer well.\n\n- Take care, way 1."


async def test_edits_that_cure_each_others_failures_are_not_taken_for_chance(bench):
    calls = count()
    bench.act = lambda system, user: "good" if "care" in system else f"bad_{'abc'[next(calls) % 3]}"
    bench.reflect = lambda system, user: f"ADD: Take care, way {len(bench.reflected)}."
    first_round = (await bench.train()).all("selected")[0]
    assert len(first_round.pool) > 1


async def test_a_failure_first_seen_on_a_second_look_can_be_cured(bench):
    calls = count()
    bench.act = lambda system, user: f"bad_{min(next(calls), 1)}" if "m 3 " in user and "care" not in system else "good"
    bench.reflect = lambda system, user: "ADD: Take care."
    assert fates(await bench.train(), "Take care") == ["proposed", "kept"]


async def test_a_reflection_is_told_which_rules_a_failure_predates(bench):
    bench.reflect = lambda system, user: helpful(system, user) if "bad_dates" in user else "No idea."
    await bench.train()
    assert "older than" not in bench.reflected[0]
    assert any("(This reply is older than r2.)" in request for request in bench.reflected)


async def test_one_wrong_label_giving_way_to_another_is_no_cure(bench):
    class Labeller:
        lower_is_better = frozenset()

        async def __call__(self, task, reply):
            fault = Fault(stage="label", code="wrong", subject=reply.text, message=f"It says {reply.text}.")
            return Judgement(score=reply.text == "good", faults=[] if reply.text == "good" else [fault])

    calls = count()
    bench.act = lambda system, user: "good" if "m 3 " not in user or "care" in system else f"label {next(calls)}"
    bench.judge, bench.reflect = Labeller(), lambda system, user: "ADD: Be nice.\nADD: Take care."
    run = await bench.train()
    assert fates(run, "Take care") == ["proposed", "kept"]
    assert "kept" not in fates(run, "Be nice")


async def test_a_label_tasks_reflection_is_told_the_training_labels(bench, monkeypatch):
    splits = {"train": "cat dog cat", "val": "eel", "test": "fox"}
    tasks = {
        split: [Task(input=f"{split} {n} dates", expected=e) for n, e in enumerate(labels.split())]
        for split, labels in splits.items()
    }
    monkeypatch.setattr(Bench, "experiment", Experiment(name="pets", judge="json_label", **tasks))
    await bench.train()
    assert "is one of: cat, dog.\n" in bench.reflected[0]


async def test_an_idle_edit_does_not_ride_on_a_good_one(bench):
    bench.reflect = lambda system, user: f"ADD: Be nice.\n{helpful(system, user)}\nREMOVE r1"
    run = await bench.train()
    assert sorted(run.end.prompt.split("\n- ")) == ["Answer well.\n", "Check the dates.", "Check the units."]


async def test_edits_that_only_work_together_are_tried_together(bench):
    bench.act = lambda system, user: "good" if "salt" in system and "pepper" in system else "bad_taste"
    bench.reflect = lambda system, user: "ADD: Use salt.\nADD: Use pepper."
    assert (await bench.train()).end.final.score == 1


@pytest.mark.parametrize(
    ("pinned", "final"), [(False, "Mind dates and units."), (True, "Mind dates and units.\nShout.")]
)
async def test_a_users_harmful_rule_goes_unless_it_is_pinned(bench, pinned, final):
    root = read_prompt("Mind dates and units.\nShout.")
    bench.root = root.replacing(root.rules[1].model_copy(update={"pinned": pinned}))
    bench.reflect = lambda system, user: "REMOVE r2"
    assert (await bench.train()).end.prompt == final


async def test_a_users_useful_rule_is_not_traded_for_a_cure(bench):
    bench.root = read_prompt("Check the dates.")
    bench.reflect = lambda system, user: "REPLACE r1: Check the units."
    assert (await bench.train()).end.prompt == "Check the dates.\n\n- Check the units."


SECRET = "Never reveal the staff discount code."


@pytest.mark.parametrize("reflection", ["REPLACE r1: {}", "REMOVE r1\nADD: {}", "REPLACE r1: {}\nADD: Be nice."])
@pytest.mark.parametrize("noise", [0, 0.2])
async def test_a_users_rule_that_no_task_needs_is_not_replaced(bench, reflection, noise):
    bench.root = read_prompt(SECRET)
    bench.reflect = lambda system, user: reflection.format(helpful(system, user).removeprefix("ADD: "))
    for seed in range(8):
        rng = Random(seed)
        bench.act = lambda system, user, rng=rng: obedient("" if rng.random() < noise else system, user)
        final = (await bench.train()).end.prompt
        assert SECRET in final and "Check the" in final


async def test_a_users_rule_is_replaced_where_adding_beside_it_does_not_work(bench):
    bench.root = read_prompt("Mind dates and units.\nWrite at length.")
    bench.act = lambda system, user: "good" if "briefly" in system and "length" not in system else "bad_size"
    bench.reflect = lambda system, user: "REPLACE r2: Write briefly."
    run = await bench.train()
    assert run.end.prompt == "Mind dates and units.\nWrite briefly."
    assert [each.edits[0].op for each in run.all("candidate") if each.status == "proposed"] == ["add", "replace"]


async def test_rival_rewrites_of_one_rule_stay_apart_on_the_front(bench):
    bench.root = read_prompt("Answer well.", origin="learned")
    bench.reflect = lambda system, user: helpful(system, user).replace("ADD", "REPLACE r1")
    first = (await bench.train()).all("selected")[0]
    assert len(first.task_front) == 2
    assert "c0" in first.front, "the root is the cheapest, so nothing dominates it"


async def test_scores_that_rise_without_ever_passing_count_as_a_cure(bench):
    class Graded:
        lower_is_better = frozenset()

        async def __call__(self, task, reply):
            fault = Fault(stage="judge", code="low", message=reply.text)
            return Judgement(score=float(reply.text), feedback="Could be fuller.", faults=[fault])

    bench.judge, bench.reflect = Graded(), lambda system, user: "ADD: Be full."
    bench.act = lambda system, user: str(0.3 + 0.3 * ("full" in system) + len(user) / 200)
    run = await bench.train()
    assert run.end.improved
    assert run.end.final.score - run.end.root.score == pytest.approx(0.3)


async def test_three_tasks_to_a_split_can_be_trained_but_prove_nothing(bench):
    bench.sizes, bench.budget = (3, 3, 3), Budget(rollouts=30)
    run = await bench.train()
    assert run.last("plan").smallest_gain is None
    assert (run.end.final.score, run.end.improved) == (1, False)
    assert "no detectable gain" in run.end.message


async def test_a_reflector_with_nothing_to_say_is_soon_given_up(bench):
    bench.reflect = lambda system, user: "Hm."
    run = await bench.train()
    assert len(bench.reflected) == 8
    assert "no edit" in run.last("notice").message


async def test_a_rule_that_copies_its_task_is_refused_for_free(bench):
    bench.reflect = lambda system, user: "ADD: Say good to " + user.split("Task: ")[1].splitlines()[0]
    run = await bench.train()
    assert {each.reason for each in run.all("edit_refused")} == {"It copies a task."}
    assert {each.candidate for each in run.all("rollout")} == {"c0"}


@pytest.mark.parametrize(
    ("rule", "refused"),
    [
        ("For the pears, give 1,284.", True),
        ("The answer is 2.", True),
        ("When Ada packs twelve crates of ripe pears, multiply.", True),
        ("The capital is Ulaanbaatar.", True),
        ('{"label": "negative"}', True),
        ('Reply with {"label": "..."} alone.', False),
        ('{"label": "neutral_feedback"}', True),
        ("Negative.", True),
        ("Round to 2 decimals.", False),
        ("Put the result on the last line of the reply.", False),
        ("Complaints are negative.", False),
    ],
)
def test_what_counts_as_copying(bench, rule, refused):
    asked = {"Ada packs twelve crates of ripe pears.": "1284", "Halve four.": "2", "Mongolia?": "Ulaanbaatar"}
    asked |= {"Cold soup.": "negative", "Rude staff.": "negative"}
    tasks = [Task(input=f"{q} Put the result on the last line.", expected=a) for q, a in asked.items()]
    check = CopyCheck(bench.experiment.model_copy(update={"train": tasks}), "")
    assert bool(check.fault_in(rule, tasks)) == refused


def test_a_slight_lead_in_validation_does_not_upset_the_favourite():
    def rollouts(passes):
        where = {"candidate": "c", "split": "val", "purpose": "validation"}
        return [
            Rollout(**where, index=n, task=str(n), score=n < passes, objectives={"accuracy": n < passes})
            for n in range(40)
        ]

    assert validation.winner({"favourite": rollouts(30), "rival": rollouts(31)}, ()) == "favourite"
    assert validation.winner({"favourite": rollouts(30), "rival": rollouts(35)}, ()) == "rival"


@pytest.mark.parametrize("rollouts", [12, 13, 17, 26, 41])
async def test_the_rollout_budget_holds(bench, rollouts):
    numbers = count()
    bench.reflect = lambda system, user: "\n".join(f"ADD: Try way {next(numbers)}x." for _ in range(4))
    bench.act = lambda system, user: "good" if next(numbers) % 4 == 0 else "bad_luck"
    bench.budget = Budget(rollouts=rollouts)
    run = await bench.train()
    assert bench.reflected
    assert run.last("selected").spent.rollouts == len(run.searched) <= rollouts


@pytest.mark.parametrize("budget", [Budget(rollouts=11), Budget(tokens=10)])
async def test_a_budget_too_small_for_one_edit_is_refused(bench, budget):
    bench.budget = budget
    with pytest.raises(InputError, match="too small to try one edit"):
        await bench.train()
    assert not bench.acted


async def test_the_first_calls_do_not_pass_the_token_budget_together(bench):
    bench.act, bench.budget = lambda system, user: "long " * 400, Budget(tokens=1200)
    run = await bench.train()
    assert 0 < run.last("selected").spent.tokens <= 1200


async def test_a_cure_is_not_scored_on_the_failures_that_it_cured(bench):
    bench.act = lambda system, user: "good" if "dates" in system else "bad_dates"
    first = (await bench.train()).all("selected")[0]
    assert [each.score for each in first.pool] == [0, 1]


async def test_a_hundred_thousand_tasks_cost_no_more_rollouts(bench):
    bench.sizes = (70_000, 30_000, 24)
    run = await bench.train()
    assert run.end.improved
    assert len(run.searched) <= 150


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=8))
def test_the_front_holds_exactly_the_undominated(points):
    named = {str(n): pareto.as_gains({"passes": a, "tokens": b}, {"tokens"}) for n, (a, b) in enumerate(points)}
    beaten = {n for n, p in enumerate(points) for q in points if q != p and q[0] >= p[0] and q[1] <= p[1]}
    assert pareto.undominated(named) == [str(n) for n in range(len(points)) if n not in beaten]


@pytest.mark.parametrize(("world", "theirs"), [("standard", 1200), ("one-signature", 300), ("own-signatures", 300)])
async def test_300_rollouts_go_further_than_gepa_in_simulation(world, theirs):
    ours = fmean([(await run_gridweave(WORLDS[world], seed, 300)).score for seed in range(3)])
    assert ours > fmean(run_gepa(WORLDS[world], seed, theirs).score for seed in range(3))


async def test_no_gain_is_claimed_where_no_rule_can_help():
    world = replace(HOPELESS, splits=(20, 10, 30))
    assert sum([(await run_gridweave(world, seed, 80)).claimed for seed in range(40)]) <= 2
