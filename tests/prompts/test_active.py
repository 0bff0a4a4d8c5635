from types import SimpleNamespace

import pytest

from gridweave.errors import ConflictError, NotFoundError
from gridweave.prompts.active import GENERATE
from gridweave.prompts.plain_text import read_prompt
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

TONE = SimpleNamespace(name="tone", judge="json_label", prompt="Seed.")


@pytest.fixture
async def prompts(tmp_path):
    async with Gridweave(Settings({"GRIDWEAVE_HOME": str(tmp_path)})) as app:
        yield app.prompts


def test_each_rollback_undoes_one_more_change_and_history_keeps_all(prompts):
    for text in ("First.", "Second."):
        prompts.activate(TONE, read_prompt(text), "test")
    assert [prompts.roll_back(TONE).text for _ in range(2)] == ["First.", "Seed."]
    with pytest.raises(ConflictError):
        prompts.roll_back(TONE)
    assert [version.text for version in prompts.history(TONE)] == [
        "Seed.",
        "First.",
        "Second.",
        "First.",
        "Seed.",
    ]


def test_a_pinned_rule_survives_a_promotion_that_lacks_it(prompts):
    prompts.pin(TONE, "Answer in English.")
    promoted = prompts.activate(TONE, read_prompt("New."), "test")
    assert [(rule.text, rule.pinned) for rule in promoted.prompt.rules] == [
        ("New.", False),
        ("Answer in English.", True),
    ]
    with pytest.raises(NotFoundError):
        prompts.pin(TONE, "r9")


def test_editing_the_experiments_own_prompt_takes_effect(prompts):
    prompts.activate(TONE, read_prompt("Promoted."), "test")
    assert prompts.active(SimpleNamespace(**vars(TONE) | {"prompt": "Rewritten."})).text == "Rewritten."
    assert prompts.active(prompts.named("tone")).text == "Promoted."


def test_only_a_component_judge_sets_the_prompt_of_generate(prompts):
    with pytest.raises(ConflictError):
        prompts.activate(SimpleNamespace(**vars(TONE) | {"name": GENERATE.name}), read_prompt("Label it."), "test")
