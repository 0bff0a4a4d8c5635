import re

import pytest

from gridweave.check.protocol import Offer, ProjectOffer
from gridweave.check.tools.stack import built_in_packages, built_in_parts
from gridweave.prompts.active import GENERATE
from gridweave.prompts.builtin import for_model, judges_prompt
from gridweave.prompts.fitting import fitted
from gridweave.prompts.rules import Edit
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

SMALL, CAPABLE = (judges_prompt("component", small=small) for small in (True, False))


def test_only_a_capable_model_is_told_of_the_kit_and_of_design():
    for words in [*built_in_parts(), "zod", "dark:", "aria-label", "pending", "typed props"]:
        assert words in CAPABLE.text
    assert not re.search("components/ui|zod|dark", SMALL.text) and SMALL.tokens < 300


@pytest.mark.parametrize("tailwind", [4, 3, None])
def test_the_capable_prompt_is_true_of_a_project_and_again_of_the_built_in_stack(tailwind):
    there = fitted(CAPABLE, Offer({"react": "18"}, tailwind, ProjectOffer([])))
    assert not re.search("shadcn|zod|lucide|bg-card", there.text) and ("dark:" in there.text) == bool(tailwind)
    assert fitted(there, Offer(built_in_packages(), 4)).text == CAPABLE.text


def test_a_change_of_model_swaps_only_the_built_in_rules_that_are_left():
    trained, _ = SMALL.apply([Edit(op="add", text="Label each input."), Edit(op="remove", rule="r3")])
    trained = trained.replacing(trained.rules[0].model_copy(update={"pinned": True}))
    moved = for_model(trained, small=False)
    assert moved.rules[0] == trained.rules[0] and moved.rules[-1] == trained.rules[-1]
    assert {rule.slot for rule in CAPABLE.rules if not moved.says(rule.text)} == {"goal", "props"}
    assert len({rule.id for rule in moved.rules}) == len(moved.rules)
    assert for_model(moved, small=True).text == trained.text


async def test_the_active_prompt_follows_the_model_and_keeps_the_users_rules(tmp_path):
    def app_on(model):
        return Gridweave(Settings({"GRIDWEAVE_HOME": str(tmp_path), "GRIDWEAVE_MODEL": model}))

    async with app_on("ollama:qwen:1.5b") as app:
        assert app.prompts.pin(GENERATE, "Write in French.").text.startswith(SMALL.text)
    async with app_on("openai:large") as app:
        active = app.prompts.active(GENERATE).prompt
        assert {rule.text for rule in active.rules} == {"Write in French.", *(rule.text for rule in CAPABLE.rules)}
        layout = next(rule for rule in active.rules if rule.slot == "layout")
        app.prompts.remove(GENERATE, layout.id)
        assert not app.prompts.active(GENERATE).prompt.says(layout.text)
