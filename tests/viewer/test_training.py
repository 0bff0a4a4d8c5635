import re

import pytest
from playwright.async_api import expect

from benchmarks.large_home import LONG_PROMPT, large_training, store_runs
from tests.support.workbooks import xlsx
from tests.viewer.pages import assert_sound, button, expect_status, region, run_id
from tests.viewer.scripted import CURES, MATH


def tab(page, name):
    return page.get_by_role("tab", name=name)


async def test_a_prompt_is_trained_promoted_audited_and_rolled_back(page, server):
    await page.goto("/viewer/training")
    await page.get_by_label("Experiment").select_option("math")
    await page.get_by_label("Rollouts").fill("200")
    await button(page, "Start").click()
    await expect(button(page, "Step: reflect")).to_be_enabled()
    await expect(page.get_by_role("table", name="Evaluation log")).to_contain_text("At a glance")
    await assert_sound(page)

    await button(page, "Step: reflect").click()
    await expect(page.get_by_role("tabpanel", name="Reflection")).to_contain_text("hurry to an end")
    await page.reload()
    await button(page, "Step: evaluate children").click()
    await expect(page.get_by_role("tabpanel", name="Parent and child").locator("ins").first).to_be_visible()
    await tab(page, "Reflection").click()
    await button(page, "Step: select").click()
    await expect(button(page, "Step: evaluate population")).to_be_enabled()
    await expect(tab(page, "Reflection")).to_have_attribute("aria-selected", "true")
    await button(page, "Follow the phase").click()

    await button(page, "Run").click()
    await expect_status(page, "finished")
    await expect(page.get_by_role("tabpanel", name="Result")).to_contain_text("The prompt improved")
    await expect(page.get_by_role("button", name=re.compile(r"^c\d+ \d+%, Pareto front")).first).to_be_attached()
    await expect(page.get_by_role("figure").locator("svg").first).to_be_visible()
    await assert_sound(page)
    await button(page, "Promote").click()
    await expect(page.get_by_text("This is the active prompt of math")).to_be_visible()

    await page.get_by_role("link", name="active prompt of math").click()
    learned = page.get_by_role("row").filter(has_text=CURES["At a glance"])
    await expect(learned).to_contain_text(re.compile("Learned.*Not measured"))
    await page.get_by_label("Rollouts").fill("240")
    await button(page, "Audit").click()
    await expect_status(page, "finished")
    assert server.http.get(f"/gepa/runs/{run_id(page)}").json()["usage"]["requests"] <= 240
    await page.go_back()
    await expect(learned).to_contain_text("points")
    await expect(region(page, "History").locator("ins").filter(has_text=CURES["At a glance"])).to_be_visible()
    await assert_sound(page)

    await button(page, "Roll back").click()
    await button(page, "Yes, roll back").click()
    await expect(region(page, "History")).to_contain_text("Rolled back to version 0")
    await expect(learned).to_have_count(0)

    await region(page, "History").get_by_role("button", name=re.compile("^Version 1")).click()
    await button(page, "Restore").click()
    await button(page, "Yes, restore").click()
    await learned.get_by_role("button", name=re.compile("^Remove")).click()
    await button(page, "Yes, remove").click()
    await expect(region(page, "History")).to_contain_text(re.compile("Removed r.*Restored version 1"))
    await expect(learned).to_have_count(0)


@pytest.mark.slow
async def test_restart_gives_up_the_old_run_and_promote_asks_without_a_gain(page, server):
    await page.goto("/viewer/training")
    await page.get_by_label("Experiment").select_option("sentiment")
    await button(page, "Start").click()
    await expect_status(page, "paused")
    first = run_id(page)
    await button(page, "Restart").click()
    await expect(page).not_to_have_url(re.compile(first))
    assert server.http.get(f"/gepa/runs/{first}").json()["status"] == "cancelled"

    await button(page, "Run").click()
    await expect(page.get_by_role("tabpanel", name="Result")).to_contain_text("No gain was shown")
    await expect(page.get_by_text("This is the active prompt of sentiment")).to_be_visible()
    await page.get_by_role("link", name="active prompt of sentiment").click()
    await page.get_by_label("New rule").fill("Use lower case labels.")
    await button(page, "Add rule").click()
    await expect(button(page, "Pin r2")).to_have_attribute("aria-pressed", "true")

    (server.cli.folder / "other.md").write_text("Label the review.")
    await page.goto(f"/viewer/runs/{server.cli.json('train', 'sentiment', '--prompt', 'other.md')[-1]['run_id']}")
    await expect(page.get_by_text("It keeps 1 learned or pinned rule")).to_be_visible()
    await button(page, "Promote").click()
    asked = re.compile("did not show a gain.*rules that you wrote:.*Classify the review", re.DOTALL)
    await expect(page.get_by_role("dialog")).to_contain_text(asked)


async def test_a_spreadsheet_and_a_long_prompt_are_brought_trained_and_restarted(page, model, complaints):
    def saved(name, text, encoding):
        return {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}

    sheet = "Question\tRésultat\r\n" + "".join(f"{task.input}\t{task.expected}\r\n" for task in MATH.train)
    await page.goto("/viewer/training")
    await button(page, "Your own…").click()
    form = page.get_by_role("dialog")
    await form.get_by_label("Judge").select_option("math")
    await form.get_by_label("from a file").set_input_files(saved("prompt.md", LONG_PROMPT, "utf-8-sig"))
    workbook = saved("Sums.xlsx", "", "ascii") | {"buffer": xlsx([["Énoncé", "Somme"], ["1 + 1", 2]])}
    for file, columns in ((workbook, "'Énoncé', 'Somme'"), (saved("Sums (May).tsv", sheet, "cp1252"), "'Résultat'")):
        await form.get_by_label("File of tasks").set_input_files(file)
        await button(form, "Use these tasks").click()
        await expect(form.get_by_role("alert")).to_contain_text(columns)
        assert "422" in complaints.pop()
    await assert_sound(page)
    await form.get_by_label("Column of tasks").fill("Question")
    await form.get_by_label("Column of answers").fill("Résultat")
    await button(form, "Use these tasks").click()
    await expect(page.get_by_label("Experiment")).to_have_value("Sums-May")

    await button(page, "Start").click()
    await expect_status(page, "paused")
    first = run_id(page)
    await page.reload()
    await button(page, "Restart").click()
    await expect(page).not_to_have_url(re.compile(first))
    await expect_status(page, "paused")
    assert model.requests[-1].system == LONG_PROMPT
    await page.get_by_role("link", name="Prompt", exact=True).click()
    await page.get_by_label("Experiment").select_option("Sums-May")
    await expect(region(page, "Active rules")).to_contain_text("300 rules")
    await page.get_by_label("Find a rule").fill("POLICY 299")
    await expect(page.get_by_role("row")).to_have_count(1 + 1)


async def test_a_large_tree_is_walked_by_keyboard_and_its_log_is_paged(page, server):
    [stored] = store_runs(server.cli.folder / "home", "train", [large_training(candidates=40, rollouts_each=3)])
    await page.goto(f"/viewer/runs/{stored}")
    await page.get_by_role("button", name="Root").click()
    await page.keyboard.press("ArrowRight")
    await expect(page.get_by_role("button", name=re.compile("^c1 .*child of c0"))).to_be_focused()
    await expect(page.get_by_role("heading", name="Child c1")).to_be_visible()

    await tab(page, "Parent and child").press("ArrowRight")
    await expect(page.get_by_role("tabpanel")).to_contain_text("1–20 of 120")
    await page.get_by_label("Candidate").select_option("c7")
    await expect(page.get_by_role("row")).to_have_count(1 + 3)
