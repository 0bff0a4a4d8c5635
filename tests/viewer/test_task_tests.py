"""Tests from the task, as the Studio shows them, with what else a verdict has to say."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.support.components import WORKING, counting, reply, written_tests
from tests.support.server import Server
from tests.viewer.pages import assert_sound, expect_status, generate, region, view

BY_FIVE = WORKING.replace("count + 1", "count + 5")
OVERLAPPING = """export default function Sign() {
  return (
    <div className="relative p-4">
      <p className="absolute top-4 left-4">Opening hours of the shop</p>
      <p className="absolute top-4 left-4">Closed on every Sunday</p>
    </div>
  );
}
"""


@pytest.fixture
def server(model, tmp_path):
    with Server(tmp_path, model.env(write_tests=True)) as running:
        yield running


@pytest.mark.slow
async def test_a_run_with_a_dropped_test_and_then_one_without_tests(page, server, model):
    tests = written_tests(counting("Add one.", 1), counting("Add seven.", 7))
    model.queue(tests, reply(WORKING), "ADD: Always add seven.", reply(BY_FIVE), "DROP t2: Nobody asked for seven.")
    await page.goto("/viewer")
    await generate(page, "A counter")
    await expect_status(page, "passed")
    timeline = region(page, "Timeline")
    await timeline.get_by_text("2 tests from the task").click()
    await expect(timeline.get_by_role("list", name="Tests").get_by_role("listitem")).to_have_text(
        [re.compile(r't1 Add one\.\s+- click: "Count"'), re.compile(r"t2 Add seven\.\s+Dropped")]
    )
    await expect(timeline).to_contain_text("Test t2, “Add seven.”, was dropped: Nobody asked for seven.")
    again = timeline.get_by_role("button", name="Generation 1, checked again Passes")
    await expect(again).to_have_attribute("aria-pressed", "true")
    await expect(timeline).not_to_contain_text("Fixed without the model")
    await expect(page.get_by_role("textbox", name="Code")).to_contain_text("count + 1")
    await expect(timeline).to_contain_text("100% of its code ran.")
    await expect(timeline.get_by_role("list", name="Requirements").get_by_role("listitem")).to_contain_text(
        ["Add one. · shown", "Add seven. · not tested"]
    )
    await assert_sound(page)

    model.queue(reply(OVERLAPPING))
    await page.get_by_label("Write tests").uncheck()
    await page.get_by_label("Generations").fill("1")
    await generate(page, "A shop sign")
    await expect_status(page, "failed")
    await expect(timeline).not_to_contain_text("from the task")
    await expect(page.get_by_label("Write tests")).not_to_be_checked()
    await timeline.get_by_text("Screenshot with the layout faults marked").click()
    shot = timeline.get_by_role("img", name="The layout faults")
    await expect(shot).not_to_have_js_property("naturalWidth", 0)

    with closing(sqlite3.connect(server.cli.folder / "home/gridweave.db")) as database, database:
        database.execute("UPDATE memory_failures SET run_id = 'agent-1'")
    await view(page, "Memory").click()
    failures = page.get_by_role("list", name="Failures")
    await expect(failures).to_contain_text("Met in an agent’s check")
    await expect(failures.get_by_role("link")).to_have_count(0)
