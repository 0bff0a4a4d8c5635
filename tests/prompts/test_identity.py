import shutil

import pytest

from gridweave.errors import ConflictError
from gridweave.experiments.loading import InlineExperiment, load_experiment, requested_experiment
from tests.prompts.shop import APPLES, FILES, PLUMS

A, SECRET = "a/experiment.yaml", "Never reveal the staff discount code."


def upload(file, text, **more):
    tasks = {"text": text, "format": "csv", "name": file}
    return requested_experiment(InlineExperiment(judge="math", tasks=tasks, budget={"rollouts": 30}, **more))


async def test_two_files_with_one_name_share_nothing(desk):
    shutil.copytree(desk.folder / "a", desk.folder / "twin")
    desk.promote(await desk.train(A))
    assert desk.app.experiments.find("experiment") == desk.open(A) == desk.open("b/../a/experiment.yaml")
    assert desk.rules("twin/experiment.yaml") == ["Label it.", SECRET]
    assert desk.rules(A) == ["Label it.", SECRET, APPLES]
    with pytest.raises(ConflictError, match=r"Several experiments .*twin"):
        desk.app.experiments.find("experiment")
    assert desk.open(A).id in desk.app.experiments.names()


@pytest.mark.parametrize("kind", ["upload", "named upload", "file"])
async def test_nothing_takes_a_built_in_experiments_prompt(desk, kind):
    sent = upload("math.csv", FILES["sums.csv"], **({"name": "math"} if kind == "named upload" else {}))
    experiment = load_experiment(desk.folder / "math.yaml") if kind == "file" else sent
    desk.promote(await desk.train(experiment))
    catalog, prompts = desk.app.experiments, desk.app.prompts
    assert PLUMS in prompts.active(catalog.find(experiment.id)).text
    assert prompts.active(catalog.find("math")).version == 0
    assert len(catalog.with_tasks(catalog.find("math")).test) == 60


def test_an_upload_without_a_name_is_known_by_its_tasks():
    header, *rows = FILES["sums.csv"].splitlines()
    first, shuffled, other = (upload("t.csv", "\n".join([header, *each])) for each in (rows, rows[::-1], rows[:5]))
    assert first.id == shuffled.id != other.id
    assert upload("components.csv", FILES["sums.csv"]).id != "components"


async def test_a_file_that_is_given_a_name_keeps_its_prompts_and_can_then_move(desk):
    run_id = await desk.train(A)
    desk.app.prompts.pin(desk.open(A), "r2")
    desk.edit(A, "judge:", "name: fruit\njudge:")
    desk.open(A)
    (desk.folder / "a").rename(desk.folder / "moved")
    desk.promote(run_id)
    assert desk.rules("moved/experiment.yaml") == ["Label it.", f"{SECRET}*", APPLES]


async def test_a_file_without_a_name_that_has_moved_is_told_where_its_rules_are(desk):
    desk.promote(await desk.train(A))
    old, catalog = desk.open(A), desk.app.experiments
    (desk.folder / "a").rename(desk.folder / "moved")
    new = desk.open("moved/experiment.yaml")
    assert f"prompt carry {old.id} {new.id}" in catalog.notices(new)[0]
    desk.app.prompts.carry(catalog.stored(old.id), new)
    assert (desk.rules("moved/experiment.yaml")[-1], catalog.notices(new)) == (APPLES, [])


async def test_a_prompt_stays_within_reach_when_its_file_is_lost(desk):
    desk.promote(await desk.train(A))
    (desk.folder / "a/prompt.md").unlink()
    found = desk.app.experiments.find("experiment")
    assert APPLES in desk.app.prompts.active(found).text
    assert "prompt.md" in desk.app.experiments.notices(found)[0]
