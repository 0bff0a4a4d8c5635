from random import Random

import pytest

from gridweave.errors import InputError
from gridweave.experiments.protocol import Budget
from gridweave.prompts.plain_text import read_prompt
from tests.support.training import obedient


@pytest.fixture
def bench(bench):
    bench.sizes, bench.budget = (40, 20, 24), Budget(rollouts=500)
    bench.root = read_prompt("Check the dates.\nBe nice.\nShout.")
    return bench


async def test_each_rule_gets_its_verdict_and_only_the_useless_are_pruned(bench):
    audited = await bench.audit()
    assert [each.verdict for each in audited.rules] == ["helps", "no effect", "harms"]
    for each, truth in zip(audited.rules, [0.25, 0, -0.5], strict=True):
        assert each.effect.low < truth < each.effect.high
    assert (audited.offered_text, audited.pruned, audited.tokens_saved) == ("Check the dates.", ["r2", "r3"], 4)
    assert 0 < audited.check.gain.low < 0.5 < audited.check.gain.high


async def test_the_rules_that_matter_in_a_long_prompt_are_found_in_300_rollouts(bench):
    lines = [
        f"Keep to house style number {number}, as laid down for all replies of this sort." for number in range(100)
    ]
    lines[17], lines[80] = "Check the dates.", "Shout."
    bench.root, bench.budget = read_prompt("\n".join(lines)), Budget(rollouts=300)
    audited = await bench.audit()
    assert (audited.rules[17].verdict, audited.rules[80].verdict) == ("helps", "harms")
    assert (audited.rules[17].signature, audited.rules[80].signature) == ("answer/bad_dates", "answer/bad_shouting")
    assert audited.offered_text == "Check the dates."
    assert len(bench.acted) <= 300


async def test_rules_whose_effects_cancel_are_told_apart(bench):
    bench.act = lambda system, user: (
        "bad_x" if "Shout" in system and "units" in user else obedient(f"units {system}".replace("Shout", ""), user)
    )
    bench.root = read_prompt("\n".join(["Check the dates.", "Shout.", *(f"Style {n}." for n in range(14))]))
    bench.budget = Budget(rollouts=900)
    assert [each.verdict for each in (await bench.audit()).rules[:2]] == ["helps", "harms"]


async def test_rules_that_stand_in_for_each_other_are_not_both_pruned(bench):
    bench.root = read_prompt("Check the dates.\nMind all dates.\nBe nice.")
    assert "dates" in (await bench.audit()).offered_text


async def test_where_idle_rules_matter_together_a_smaller_cut_is_offered(bench):
    bench.root = read_prompt("\n".join(f"Mind dates, way {number}." for number in range(12)))
    audited = await bench.audit()
    assert {each.verdict for each in audited.rules} == {"no effect"}
    assert (len(audited.offered.rules), len(audited.pruned), audited.check.gain.score) == (3, 9, 0)
    assert "A cut of 12 did not pass" in audited.message


async def test_a_cut_that_loses_on_the_test_tasks_is_not_offered(bench):
    bench.act = lambda system, user: "bad_x" if "test" in user and "nice" not in system else "good"
    bench.root = read_prompt("Be nice.")
    audited = await bench.audit()
    assert (audited.rules[0].verdict, audited.offered, audited.pruned) == ("no effect", None, [])
    assert "a loss of over 3 points" in audited.message


async def test_a_prompt_that_needs_many_rules_at_once_is_thinned_less(bench):
    needed = [f"Step {letter}." for letter in "ABCDEFGH"]
    bench.act = lambda system, user: "good" if all(rule in system for rule in needed) else "bad_form"
    bench.root, bench.budget = read_prompt("\n".join([*needed, "Be nice."])), Budget(rollouts=900)
    assert [each.verdict for each in (await bench.audit()).rules] == ["helps"] * 8 + ["no effect"]


async def test_a_rule_that_only_trades_one_failure_for_another_is_no_help(bench):
    bench.act = lambda system, user: "good" if "plain" in user else "bad_a" if "Swap" in system else "bad_b"
    bench.root = read_prompt("Swap.\nBe nice.")
    assert [each.verdict for each in (await bench.audit()).rules] == ["no effect"] * 2


async def test_chance_alone_seldom_gives_a_rule_a_verdict(bench):
    chance = Random(0)
    bench.act = lambda system, user: chance.choice(["good", "good", "bad_a", "bad_b"])
    bench.root, bench.budget = read_prompt("\n".join(f"Style {n}." for n in range(12))), Budget(rollouts=200)
    audits = [await bench.audit() for _ in range(15)]
    assert sum(any(each.verdict in ("helps", "harms") for each in audited.rules) for audited in audits) <= 2


async def test_a_lucky_start_does_not_make_a_weak_prompt_look_broken(bench):
    bench.act = lambda system, user: "good" if len(bench.acted) % (2 if len(bench.acted) <= 12 else 8) == 0 else "bad_x"
    bench.root = read_prompt("\n".join(f"Style {n}." for n in range(8)))
    audited = await bench.audit()
    assert min(each.tasks for each in audited.rules) == 60


async def test_a_pinned_rule_is_measured_and_kept(bench):
    bench.root = bench.root.replacing(bench.root.rules[2].model_copy(update={"pinned": True}))
    audited = await bench.audit()
    assert (audited.rules[2].verdict, audited.offered_text) == ("harms", "Check the dates.\nShout.")


@pytest.mark.parametrize("budget", [Budget(rollouts=24), Budget(rollouts=500, tokens=200)])
async def test_a_small_budget_gives_not_enough_data(bench, budget):
    bench.budget = budget
    audited = await bench.audit()
    assert {each.verdict for each in audited.rules} == {"not enough data"}
    assert audited.offered is None
    assert len(bench.acted) <= 24


async def test_an_empty_prompt_is_refused(bench):
    bench.root = read_prompt("")
    with pytest.raises(InputError, match="no rules"):
        await bench.audit()
