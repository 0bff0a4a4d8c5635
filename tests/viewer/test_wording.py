"""Text in any language is taken, and refusals are in plain words."""

import re

from playwright.async_api import expect

from tests.support.components import WORKING, reply
from tests.viewer.pages import attach, button, expect_status, finished_run, generate, region, type_steps


async def test_names_searches_and_rules_need_not_be_english(page, server, model):
    model.queue(reply(WORKING.replace("Counter", "ÜbersichtCafé")))
    await page.goto(finished_run(server, "Eine Übersicht der Preise", generations=1))
    await expect_status(page, "passed")
    async with page.expect_download() as started:
        await button(page, "Download code").click()
    assert (await started.value).suggested_filename == "ÜbersichtCafé.tsx"

    await page.goto('/viewer/runs?q="übersicht", PREISE')
    await expect(page.get_by_role("list", name="Gallery").get_by_role("link")).to_have_text([re.compile("Übersicht")])

    tasks = [{"input": f"{number}+0", "expected": number} for number in range(30)]
    experiment = {"name": "wording", "judge": "math", "prompt": "Add.", "tasks": tasks}
    server.events("POST", "/gepa/train", json={"experiment": experiment, "step": True})
    await page.goto("/viewer/prompt/wording")
    for rule in ("必ず日本語で答えてください。", "Concise."):
        await page.get_by_label("New rule").fill(rule)
        await button(page, "Add rule").click()
        await expect(page.get_by_label("New rule")).to_have_value("")
        await expect(page.get_by_role("table")).to_contain_text(rule)
    await button(page, "Edit r3").click()
    await page.get_by_label("Words of the rule").fill("Kurz, bitte.")
    await button(page, "Save").click()
    await expect(region(page, "History")).to_contain_text("Edited r3")
    assert server.http.get("/gepa/prompts/wording").json()["history"][-1]["text"].endswith("。\n- Kurz, bitte.")


async def test_slips_are_refused_in_plain_words_before_anything_is_spent(page, model, complaints):
    asked, alert = len(model.requests), page.get_by_role("alert")
    await page.goto("/viewer")
    for steps, told in (
        ("- fill: Bill", "write it in the form `fill: {field:"),
        ("- press: Entr", "Did you mean Enter?"),
        ("- fill: {field: Bill, with: 1,000}", "holds a comma in quotes"),
    ):
        await type_steps(page, steps)
        await generate(page, "A tip calculator")
        await expect(alert).to_contain_text(told)
        assert "422" in complaints.pop()

    for content, told in ((b"%PDF-1.7", "is not a PNG"), (bytes(11 * 1024**2), "the limit of 10 MB")):
        await attach(page, "Attach a picture", {"name": "plan.png", "mimeType": "image/png", "buffer": content})
        await expect(alert).to_contain_text(told)
    await expect(page.get_by_alt_text("Attached")).to_have_count(0)

    await page.goto("/viewer/training")
    await page.get_by_label("Rollouts").fill("2.5")
    await button(page, "Start").click()
    await expect(alert).to_have_text("Rollouts must be a whole number, 1 or more.")
    assert len(model.requests) == asked
