"""What a page says is so."""

import re

from playwright.async_api import expect

from tests.support.components import UNKNOWN_PACKAGE, WORKING, reply
from tests.support.provider import KEY, Fail
from tests.viewer.pages import assert_sound, button, expect_status, finished_run, region, run_id, type_steps, view
from tests.viewer.scripted import MATH


async def test_a_pass_is_claimed_only_for_the_steps_that_ran(page, server, model):
    await page.goto(finished_run(server, "A tested tally", accept=[{"see": "Count 0"}]))
    timeline = region(page, "Timeline")
    await expect(timeline).to_contain_text(re.compile('passed the acceptance steps.*A tested tally.*see: "Count 0"'))
    await expect(page.get_by_label("Connections")).to_contain_text(f"{model.url}/v1, with GRIDWEAVE_API_KEY from")
    assert KEY not in await page.content()

    await type_steps(page, "- see: Never here")
    await expect(timeline).not_to_contain_text("passed the acceptance steps")
    await expect(region(page, "Verdict on your edit")).to_contain_text("Never here")
    await expect(region(page, "Source").get_by_role("status").first).to_have_text("1 error")
    code = page.get_by_role("textbox", name="Code")
    await code.fill(WORKING.replace("Count {count}", "Never here {count}"))
    await expect(region(page, "Source").get_by_role("status").first).to_have_text("Passes")
    await code.fill("export default (")
    await expect(region(page, "Preview")).to_contain_text("Earlier code")


async def test_a_bad_key_stops_a_batch_which_is_resumed_found_and_deleted(page, server, model):
    model.queue(Fail(401), reply(UNKNOWN_PACKAGE), Fail(401))
    batch = server.events("GET", "/gepa/run-all?generations=1")[-1]["run_id"]
    await page.goto(f"/viewer/runs/{batch}")
    await expect_status(page, "error")
    await expect(page.get_by_role("alert")).to_contain_text("did not accept the API key")
    await expect(page.get_by_text("Not started")).to_have_count(11)
    await assert_sound(page)
    await button(page, "Resume").click()
    await expect(page.get_by_text("Not started")).to_have_count(10)
    await expect(region(page, "Summary")).to_contain_text("1 failed · 1 stopped short")

    model.queue(reply(UNKNOWN_PACKAGE))
    stopped = server.http.get(f"/gepa/runs/{batch}/members").json()["runs"][-1]["id"]
    server.http.post(f"/gepa/runs/{stopped}/resume")
    await expect(region(page, "Summary")).to_contain_text("2 failed")

    await view(page, "Runs").click()
    await expect(page.locator(f"a[href$='{batch}']")).to_be_visible()
    await page.locator(f"a[href$='{stopped}']").click()
    await page.get_by_role("link", name="See its batch").click()
    await button(page, "Delete run").click()
    await button(page, "Yes, delete").click()
    await expect(button(page, "Run all")).to_be_visible()
    await expect(view(page, "Studio")).to_have_attribute("href", re.compile("/viewer/?$"))
    assert server.http.get(f"/gepa/runs/{stopped}").status_code == 404


async def test_a_training_tells_its_budget_tokens_and_promotion_truly(page, server, complaints):
    tasks = [{"input": task.input, "expected": task.expected} for task in MATH.train[:40]]
    body = {"experiment": {"name": "sums", "judge": "math", "tasks": tasks}, "budget": {"rollouts": 120}, "step": True}
    await page.goto(f"/viewer/runs/{server.events('POST', '/gepa/train', json=body)[0]['run_id']}")
    trained = run_id(page)
    await page.get_by_label("Rollouts").fill("150")
    await expect(button(page, "Run")).to_be_disabled()
    await page.get_by_label("Experiment").select_option("math")
    await expect(page.get_by_label("Rollouts")).to_have_value("150")
    await page.get_by_label("Experiment").select_option("sums")
    await button(page, "keep 120").click()
    server.http.post("/gepa/prompts/sums/pin", json={"rule": "Be brief."})
    await button(page, "Run").click()
    await expect_status(page, "finished")
    usage = server.http.get(f"/gepa/runs/{trained}").json()["usage"]
    await expect(page.get_by_text(f"{usage['input_tokens'] + usage['output_tokens']:,} tokens in all")).to_be_visible()
    await button(page, "What the words mean").click()
    await expect(page.get_by_text("The best trade-offs")).to_be_visible()

    promoted = [server.http.post(f"/gepa/runs/{trained}/promote", json={"force": True}).json() for _ in range(2)]
    assert [each["version"] for each in promoted] == [2, 2]
    await page.reload()
    await expect(page.get_by_text("This is the active prompt of sums")).to_be_visible()
    await view(page, "Training").click()
    await page.get_by_label("Experiment").select_option("sums")

    await page.goto("/viewer/prompt/sums")
    await button(page, "Roll back").click()
    server.http.post("/gepa/prompts/sums/pin", json={"rule": "From another tab."})
    await button(page, "Yes, roll back").click()
    await expect(region(page, "Active rules")).to_contain_text("From another tab.")
    await expect(page.get_by_role("alert")).to_contain_text("Nothing was rolled back")
    assert "409" in complaints.pop()
