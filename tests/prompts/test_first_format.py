"""`first_format.sql` is a home that the command line of format 0001 made from `shop.py`, in this order:

pin "Show the working." to the built-in math; train and promote math.yaml
train and promote a/experiment.yaml, and pin its r2
train b/experiment.yaml, and pin "Be brief, please." to it
train and promote shop.yaml; change "Label" to "Tag" in shop.md; pin r1
take two steps of a training of c/experiment.yaml; pin "Name every button." to components
"""

import sqlite3
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

from gridweave.check.protocol import Offer, ProjectOffer
from gridweave.prompts.builtin import for_model
from gridweave.prompts.fitting import fitted
from tests.prompts.shop import APPLES, PEARS, PLUMS

SECRET = "Never reveal the staff discount code."


@pytest.fixture(autouse=True)
def home(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gridweave.db")) as database:
        database.executescript(Path(__file__).with_name("first_format.sql").read_text(encoding="utf-8"))


@pytest.mark.parametrize("order", ["".join(each) for each in permutations("abc")])
def test_files_that_shared_a_name_each_get_their_own_prompt_and_runs(desk, order):
    assert {folder: desk.rules(f"{folder}/experiment.yaml") for folder in order} == {
        "a": ["Label it.", f"{SECRET}*", APPLES],
        "b": ["Sort it.", "Be brief, please.*"],
        "c": ["Label it.", SECRET],
    }
    assert [len(desk.app.runs.page(9, task=desk.open(f"{each}/experiment.yaml").id)) for each in order] == [1, 1, 1]
    assert not any(desk.app.experiments.notices(desk.open(f"{each}/experiment.yaml")) for each in order)
    assert desk.app.prompts.roll_back(desk.open("b/experiment.yaml")).text == "Sort it."


def test_a_built_in_experiment_is_rid_of_what_its_namesake_learned(desk):
    builtin = desk.app.prompts.active(desk.app.experiments.find("math")).text
    assert "Show the working." in builtin and PLUMS not in builtin
    assert desk.rules("math.yaml")[1:] == ["Show the working.*", PLUMS]


@pytest.mark.parametrize("seen_first", [True, False])
def test_an_earlier_training_is_promoted_to_its_own_file(desk, seen_first):
    run = desk.app.runs.page(9, task="experiment")[1]
    if seen_first:
        desk.open("b/experiment.yaml")
    desk.promote(run.id)
    assert sorted(desk.rules("b/experiment.yaml")) == ["Be brief, please.*", APPLES, "Sort it."]
    assert desk.rules("a/experiment.yaml") == ["Label it.", f"{SECRET}*", APPLES]


def test_rules_that_a_changed_file_had_dropped_can_be_rolled_back_to(desk):
    desk.edit("shop.md", "Label", "Tag")
    shop = desk.app.experiments.find("shop")
    assert desk.app.prompts.active(shop).text == desk.active("shop.yaml").text == f"Tag it.\n{SECRET}\n"
    desk.app.prompts.roll_back(desk.open("shop.yaml"))
    desk.app.prompts.roll_back(desk.open("shop.yaml"))
    assert desk.rules("shop.yaml") == ["Label it.", SECRET, PEARS]


def test_a_file_that_was_edited_before_it_was_seen_again_is_told_where_its_rules_are(desk):
    desk.edit("math.yaml", "judge: math", "judge: math\nprompt: Add up.")
    mine = desk.open("math.yaml")
    assert f"prompt carry math~old {mine.id}" in desk.app.experiments.notices(mine)[0]
    desk.app.prompts.carry(desk.app.experiments.stored("math~old"), mine)
    assert desk.rules("math.yaml") == ["Add up.", "Show the working.*", PLUMS]


async def test_a_training_that_has_reflected_goes_on(desk):
    paused = desk.app.runs.page(1)[0]
    desk.open("c/experiment.yaml")
    await desk.app.jobs.resume(paused.id)
    await desk.app.runner.wait(paused.id)
    desk.promote(paused.id)
    assert desk.rules("c/experiment.yaml") == ["Label it.", SECRET, PEARS]


def test_the_stored_rules_for_components_have_their_slots(desk):
    prompt = for_model(desk.app.prompts.active(desk.app.experiments.find("components")).prompt, small=True)
    assert [rule.slot for rule in prompt.rules] == ["role", "imports", "inputs", "reply", None]
    told = fitted(prompt, Offer({"react": "18"}, 3, ProjectOffer([]))).text
    assert "Tailwind CSS 3" in told and "lucide" not in told and "Name every button." in told
