from itertools import product

import pytest

from gridweave.faults import Fault
from tests.memory.samples import BLANK, COUNTER, HOOK, TASK_GROUPS, WEATHER, cure, missing_icon

ICON = missing_icon("Sparkels")
BRAND = Fault(stage="styles", code="unknown-class", subject="bg-brand", message="bg-brand is no class")
CUT_OFF = Fault(stage="reply", code="cut-off", message="The reply was cut off")
HOUSE_STYLE = (
    ". Use Tailwind for all styling, keep it accessible by keyboard, support dark mode, export it as the default "
    "and take no props."
)


async def lessons(recall, task):
    return [each.lesson for each in await recall.lessons_for(task)]


async def test_lessons_reach_like_tasks_and_no_others(recall):
    groups = TASK_GROUPS["tuning"]
    for number, (task, *_) in enumerate(groups):
        await cure(recall, f"r{number}", task, ICON, f"lesson {number}")
    offers = [(f"lesson {n}", await lessons(recall, task)) for n, (_, *others) in enumerate(groups) for task in others]
    assert [offered for own, offered in offers if set(offered) - {own}] == []
    assert sum(own in offered for own, offered in offers) >= 0.65 * len(offers)


@pytest.mark.parametrize(
    ("cured", "task"),
    [
        ("a card", "a form"),
        ("a button", "a list"),
        ("a React component with a button", "a React component with a chart"),
        ("a stopwatch" + HOUSE_STYLE, "a recipe card" + HOUSE_STYLE),
    ],
)
async def test_shared_wording_is_not_likeness(recall, cured, task):
    await cure(recall, "r1", cured, ICON, "A lesson.")
    assert await lessons(recall, task) == []
    assert await lessons(recall, cured.upper()) == ["A lesson."]


async def test_three_different_lessons_at_most_and_the_most_proven_first(recall):
    for number, lesson in enumerate(["Proven.", "proven", "One.", "Two.", "Three."]):
        await cure(recall, f"r{number}", COUNTER, missing_icon(f"Icon{number}"), lesson)
    assert await lessons(recall, COUNTER) == ["proven", "Three.", "Two."]


async def test_a_lesson_that_keeps_failing_is_retired_even_when_learnt_again(recall):
    await cure(recall, "r1", COUNTER, ICON, "Use real icons.")
    for _ in range(2):
        offered = await recall.lessons_for(COUNTER)
        assert offered
        await recall.rate_lessons(offered, [HOOK, ICON])
    await cure(recall, "r2", COUNTER, ICON, "use  real icons")
    assert await lessons(recall, COUNTER) == []
    assert [each.lesson for each in await recall.similar(COUNTER, [ICON], run_id="new")] == [None]
    for query in ("", "Sparkels"):
        assert [(each.lesson, each.retired) for each in await recall.search(query, 5)] == [(None, True)]

    await cure(recall, "r3", COUNTER, ICON, "Use no icons.")
    assert await lessons(recall, COUNTER) == ["Use no icons."]


async def attempt(recall, *faults):
    await recall.rate_lessons(await recall.lessons_for(COUNTER), faults)


@pytest.mark.parametrize("faults", list(product([ICON, HOOK, CUT_OFF], [BLANK, missing_icon("Other")])))
async def test_two_failures_of_any_kind_retire_a_lesson(recall, faults):
    await cure(recall, "r1", COUNTER, ICON, "Use real icons.")
    for fault in faults:
        assert await lessons(recall, COUNTER)
        await attempt(recall, fault)
    assert await lessons(recall, COUNTER) == []


async def test_a_pass_takes_a_strike_back_and_earns_no_credit(recall):
    await cure(recall, "r1", COUNTER, ICON, "Use real icons.")
    for faults in ([HOOK], [], [], [], [HOOK]):
        await attempt(recall, *faults)
        assert await lessons(recall, COUNTER)
    await attempt(recall, BLANK)
    assert await lessons(recall, COUNTER) == []


@pytest.mark.parametrize("wrong", ["Use bg-brand on every button.", "Use the house colour."])
@pytest.mark.parametrize("beside", [[], [HOOK]])
async def test_the_lesson_that_corrects_a_wrong_one_outlives_it(recall, wrong, beside):
    await cure(recall, "r1", COUNTER, BLANK, wrong)
    await cure(recall, "r2", COUNTER, BRAND, "There is no bg-brand.")
    for _ in range(2):
        await attempt(recall, BRAND, *beside)
    assert await lessons(recall, COUNTER) == ["There is no bg-brand."]


async def test_a_correction_that_was_retired_comes_back_when_the_wrong_lesson_goes(recall):
    await cure(recall, "r1", COUNTER, BRAND, "There is no bg-brand.")
    for _ in range(2):
        await attempt(recall, BRAND)
    await cure(recall, "r2", COUNTER, BLANK, "Use the house colour.")
    for _ in range(2):
        await attempt(recall, BRAND)
    assert await lessons(recall, COUNTER) == ["There is no bg-brand."]


async def test_a_lesson_that_names_the_subject_takes_the_blame_from_a_bystander(recall):
    await cure(recall, "r1", COUNTER, BLANK, "Use bg-brand on every button.")
    await cure(recall, "r2", COUNTER, ICON, "Use real icons.")
    for _ in range(2):
        await attempt(recall, BRAND)
    assert await lessons(recall, COUNTER) == ["Use real icons."]


async def test_similar_groups_earlier_runs_by_signature_then_by_family(recall):
    for run_id, faults in [("r1", [ICON, HOOK]), ("r2", [ICON]), ("now", [ICON])]:
        await recall.remember_failure(run_id, COUNTER, faults)
    for name in ("Github", "Twitter", "Figma"):
        await recall.remember_failure(name, WEATHER, [missing_icon(name)])

    async def groups(fault):
        return [
            (each.subject, each.count, each.lesson) for each in await recall.similar(COUNTER, [fault], run_id="now")
        ]

    assert await groups(ICON) == [("Sparkels", 2, None), ("", 3, None)]
    await recall.remember_lesson("Github", missing_icon("Github"), "No brand icons.")
    assert await groups(ICON) == [("", 3, "No brand icons."), ("Sparkels", 2, None)]
    assert await groups(missing_icon("Slack")) == [("", 5, "No brand icons.")]
    assert await groups(BLANK) == []


async def test_similar_finds_the_same_trouble_at_another_stage(recall):
    await recall.remember_failure("r1", COUNTER, [ICON])
    fault = Fault(stage="types", code="TS2305", subject="Sparkels", message="lucide-react has no exported Sparkels")
    assert [each.code for each in await recall.similar(WEATHER, [fault], run_id="now")] == ["missing-export"]


async def test_nothing_comes_from_hidden_tasks(recall):
    await cure(recall, "r1", "The Secret\n task ", ICON, "From the secret.")
    await recall.remember_failure("training", "the secret task", [ICON, HOOK])
    await cure(recall, "training", COUNTER, ICON, "Written with the secret in view.")
    hidden = [*(f"task {number}" for number in range(100_000)), "THE SECRET  TASK"]
    found = await recall.similar(COUNTER, [ICON, HOOK], run_id="now", hidden_tasks=hidden)
    assert [(each.task, each.count, each.lesson) for each in found] == [(COUNTER, 1, None)]
