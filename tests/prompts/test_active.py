import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridweave.errors import ConflictError, NotFoundError
from gridweave.experiments.identity import ExperimentRef
from gridweave.prompts.active import GENERATE
from gridweave.prompts.merging import merged
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Edit
from tests.prompts.shop import PEARS, respond
from tests.support.components import is_reflection

TONE = ExperimentRef(name="tone", judge="json_label", prompt="Seed.")
SHOP, SECRET = "shop.yaml", "Never reveal the staff discount code."


@pytest.fixture
def prompts(desk):
    return desk.app.prompts


def test_each_rollback_undoes_one_more_change_and_any_version_can_be_restored(prompts):
    for text in ("First.", "Second."):
        prompts.activate(TONE, read_prompt(text), "test")
    assert [prompts.roll_back(TONE).text for _ in range(2)] == ["First.", "Seed."]
    with pytest.raises(ConflictError):
        prompts.roll_back(TONE)
    prompts.restore(TONE, 2)
    assert [each.text for each in prompts.history(TONE)] == ["Seed.", "First.", "Second.", "First.", "Seed.", "Second."]
    assert prompts.roll_back(TONE).text == "Seed."
    for number in (-1, 7):
        with pytest.raises(NotFoundError, match="latest is 6"):
            prompts.restore(TONE, number)
    with pytest.raises(NotFoundError):
        prompts.pin(TONE, "r9")


@pytest.mark.parametrize(("old", "new"), [("Label", "Tag"), ("\n", "\r\n"), ("code.\n", "code."), ("staff", "team")])
async def test_a_changed_file_keeps_learned_and_pinned_rules_and_says_so(desk, prompts, old, new):
    desk.promote(await desk.train(SHOP))
    prompts.pin(desk.open(SHOP), "r2")
    before = prompts.pin(desk.open(SHOP), "Answer in English.")
    desk.edit("shop.md", old, new)

    by_name = desk.app.experiments.find("shop")
    assert prompts.active(by_name) == desk.active(SHOP)
    own = f"Label it.\n{SECRET}\n".replace(old, new).splitlines()
    assert desk.rules(SHOP) == [own[0], f"{own[1]}*", PEARS, "Answer in English.*"]
    assert "Carried over 1 learned rule and 2 pinned rules" in desk.app.experiments.notices(by_name)[0]
    prompts.roll_back(by_name)
    assert desk.active(SHOP).prompt == before.prompt


def test_each_state_of_the_file_that_was_seen_can_be_restored(desk, prompts):
    for old, new in (("Label", "Tag"), ("Tag", "Mark")):
        desk.open(SHOP)
        desk.edit("shop.md", old, new)
    prompts.restore(desk.open(SHOP), 1)
    assert desk.rules(SHOP) == ["Tag it.", SECRET]
    desk.edit("shop.md", "Mark", "Name")
    assert desk.rules(SHOP) == ["Name it.", SECRET]


def test_a_removed_rule_stays_out_until_its_own_line_changes(desk, prompts):
    prompts.remove(desk.open(SHOP), SECRET)
    desk.edit("shop.md", "Label", "Tag")
    assert (desk.rules(SHOP), "Left out 1" in desk.active(SHOP).note) == (["Tag it."], True)
    desk.edit("shop.md", "staff", "team")
    assert len(desk.rules(SHOP)) == 2


async def test_promoting_keeps_what_the_user_changed_during_the_training(desk, prompts):
    prompts.pin(desk.open(SHOP), "Answer in French.")
    run_id = await desk.train(SHOP)
    desk.edit("shop.md", "Label", "Tag")
    prompts.remove(desk.open(SHOP), "Answer in French.")
    offer = desk.promote(run_id)
    assert (desk.rules(SHOP), offer.dropped) == (["Tag it.", SECRET, PEARS], [])
    assert "not the one that this run was measured against" in offer.doubt


async def test_promoting_a_training_of_another_prompt_carries_rules_over(desk, prompts, provider):
    desk.promote(await desk.train(SHOP))
    prompts.pin(desk.open(SHOP), "Answer in English.")
    provider.respond = lambda system, user: respond(system + PEARS * ("Count" in system), user).replace(PEARS, "Count.")
    offer = desk.promote(await desk.train(SHOP, read_prompt("Label it.\nBe kind.")))
    assert desk.rules(SHOP) == ["Label it.", "Be kind.", "Count.", PEARS, "Answer in English.*"]
    assert "Carried over 1 learned rule and 1 pinned rule." in desk.active(SHOP).note
    assert [rule.text for rule in offer.dropped] == [SECRET]
    desk.edit("shop.md", "Label", "Tag")
    assert desk.rules(SHOP) == ["Tag it.", SECRET, "Count.", PEARS, "Answer in English.*"]


async def test_promoting_lists_a_replaced_rule_of_the_users_and_asks(desk, prompts, provider):
    def conflicted(system, user):
        return f"REPLACE r2: {PEARS}" if is_reflection(system) else respond("" if SECRET in system else system, user)

    provider.respond = conflicted
    desk.edit(SHOP, "rollouts: 30", "rollouts: 60")
    run_id = await desk.train(SHOP)
    offer = desk.app.results.offer(run_id)
    assert offer.evidence.startswith("Improved") and "drops 1 of the rules that you wrote: r2" in offer.evidence
    assert SECRET in offer.doubt

    prompts.pin(desk.open(SHOP), "r2")
    assert desk.promote(run_id).dropped == []
    assert desk.rules(SHOP) == ["Label it.", f"{SECRET}*", PEARS]


def test_trying_a_prompt_for_components_does_not_change_that_of_generate(desk, prompts):
    (desk.folder / "mine.yaml").write_text("name: components\njudge: component\nprompt: Write it.\ntasks: [a, b, c]")
    assert desk.rules("mine.yaml") == ["Write it."]
    assert prompts.active(desk.app.experiments.find("components")).text == prompts.own(GENERATE).text
    with pytest.raises(ConflictError):
        prompts.activate(TONE.model_copy(update={"name": GENERATE.name}), read_prompt("Label it."), "test")


LINES = st.lists(st.sampled_from([f"{word}." for word in ("Alpha", "Bravo", "Delta", "Kilo", "Zulu")]), unique=True)


@settings(derandomize=True, database=None, max_examples=150)
@given(old=LINES, new=LINES, learned=LINES, pins=LINES, cut=LINES)
def test_a_merge_loses_no_learned_pinned_or_new_rule_and_repeats_none(old, new, learned, pins, cut):
    base = read_prompt("\n".join(old))
    changed, _ = base.apply(Edit(op="add", text=text) for text in learned)
    changed = changed.without(rule.id for rule in changed.rules if rule.text in cut)
    for rule in (each for each in changed.rules if each.text in pins):
        changed = changed.replacing(rule.model_copy(update={"pinned": True}))
    result = merged(base, changed, read_prompt("\n".join(new)))

    texts = [rule.text for rule in result.rules]
    kept = {rule.text for rule in changed.rules if rule.pinned or rule.origin == "learned"}
    assert sorted(texts) == sorted(kept | {text for text in new if text not in old or changed.says(text)})
    assert {rule.text for rule in result.rules if rule.pinned} == {rule.text for rule in changed.rules if rule.pinned}
    assert [rule.text for rule in read_prompt(result.text).rules] == texts
    assert len({rule.id for rule in result.rules}) == len(texts)
