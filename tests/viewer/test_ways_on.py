"""No page is a dead end."""

import re

from playwright.async_api import expect

from benchmarks.large_home import large_training, store_runs
from tests.support.components import WORKING, reply
from tests.viewer.pages import assert_sound, button, expect_status, finished_run, region


async def test_a_failed_run_is_fixed_and_then_deleted_from_the_memory_too(page, server, model):
    model.queue(reply(f'import "tinsel-storm";\n{WORKING}'))
    failed = finished_run(server, "A festive tally", generations=1)
    await page.set_viewport_size({"width": 1366, "height": 640})
    await page.goto(failed)
    for fold in ("Acceptance steps", "Seed prompt"):
        await page.locator("summary", has_text=fold).click()
    assert (await region(page, "Timeline").bounding_box())["height"] > 250
    await assert_sound(page)
    await button(page, "Fix the best attempt").click()
    await expect_status(page, "passed")
    assert "A festive tally" in model.requests[-1].user and 'import "tinsel-storm"' in model.requests[-1].user

    await page.goto("/viewer/memory?q=tinse")
    await page.get_by_role("link", name="A festive tally").first.click()
    await button(page, "Delete run").click()
    await button(page, "Yes, delete").click()
    await expect(button(page, "Run all")).to_be_visible()
    assert server.http.get(failed.replace("viewer", "gepa")).status_code == 404
    assert "tinsel" not in server.http.get("/gepa/memory?q=tinsel-storm").text


async def test_a_corrected_file_is_chosen_again(page, tmp_path, complaints):
    async def choose(label, path):
        async with page.expect_file_chooser() as choosing:
            await form.get_by_label(label).click()
        await (await choosing.value).set_files(path)

    tasks, prompt = tmp_path / "math.csv", tmp_path / "prompt.md"
    await page.goto("/viewer/training")
    await button(page, "Your own…").click()
    form = page.get_by_role("dialog")
    for words in ("First words.", "Second words."):
        prompt.write_text(words)
        await choose("from a file", prompt)
        await expect(form.get_by_label("Prompt to begin with")).to_have_value(words)

    tasks.write_text("Sum,Answer\n1+1,2\n2+2,4\n3+3,6\n")
    await choose("File of tasks", tasks)
    await button(form, "Use these tasks").click()
    await expect(form.get_by_role("alert")).to_contain_text("'Sum', 'Answer'")
    await expect(form.get_by_role("alert")).not_to_contain_text("columns:")
    assert "422" in complaints.pop()
    tasks.write_text("input,expected\n1+1,2\n2+2,4\n3+3,6\n")
    await choose("File of tasks", tasks)
    await button(form, "Use these tasks").click()
    await expect(page.get_by_label("Experiment")).to_have_value(re.compile("^math~"))
    await page.get_by_label("Experiment").select_option("math")
    await expect(page.get_by_role("option", name="math~")).to_be_attached()


async def test_runs_are_filtered_paged_from_below_and_returned_to(page, server):
    store_runs(server.cli.folder / "home", "train", [large_training(candidates=2, rollouts_each=1)] * 50)
    await page.goto("/viewer/runs")
    tiles = page.get_by_role("list", name="Gallery").get_by_role("link")
    await button(page, "Older").last.click()
    await expect(page.get_by_text("25–48").first).to_be_in_viewport()
    await tiles.last.click()
    await expect(region(page, "Evolution tree")).to_be_visible()
    await page.go_back()
    await expect(tiles.last).to_be_in_viewport()
    await page.get_by_label("Kind").select_option("train")
    await page.get_by_label("Status").select_option("failed")
    await expect(page.get_by_text("No run matches")).to_be_visible()
