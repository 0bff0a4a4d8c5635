"""Verdicts from a project: what could not be run, the scenarios, and faults in other files."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.support.components import reply
from tests.support.projects import Project
from tests.support.server import of_type
from tests.viewer.pages import assert_sound, expect_status, finished_run, region, view

FILES = {
    "src/lib/price.ts": "export const first = (prices: number[]) =>\n  prices[0].toFixed(2);\n",
}
SHOWS_NOTHING = "export default function Shy({ n }: { n: number }) {\n  return n * n === 49 && <p>Seven</p>;\n}\n"
CRASHES_ELSEWHERE = """import { first } from "@/lib/price";
export default function Price() {
  return <p>{first([])}</p>;
}
"""


@pytest.mark.slow
async def test_unverified_code_is_never_called_passed_and_a_fault_names_its_file(page, server, model, tmp_path):
    project = Project(tmp_path)
    project.write(FILES)
    project.write({"src/Shy.tsx": SHOWS_NOTHING})
    model.queue(reply(SHOWS_NOTHING.replace("<p>", '<p className="p-2">')))
    [verdict] = of_type(server.cli.json("edit", tmp_path / "src/Shy.tsx", "Pad the shy number"), "verdict")
    assert verdict["status"] == "unverified"
    await page.goto(f"/viewer/runs/{verdict['run_id']}")
    await expect_status(page, "unverified")
    await expect(region(page, "Timeline").get_by_role("listitem").filter(has_text=verdict["reason"])).to_be_visible()
    await expect(page.get_by_text(re.compile("^pass(ed|es)", re.IGNORECASE))).to_have_count(0)

    await page.get_by_role("textbox", name="Code").fill(CRASHES_ELSEWHERE)
    edited = region(page, "Verdict on your edit")
    await expect(edited.get_by_label("Diagnostics")).to_contain_text(re.compile("Scenario: .*src/lib/price.ts line 2"))
    await expect(edited.get_by_role("list", name="Scenarios")).to_contain_text("failed · inputs")
    await expect(page.locator(".cm-lintRange")).to_have_count(0)
    await expect(edited.get_by_role("button", name="line")).to_have_count(0)
    await assert_sound(page)

    await view(page, "Runs").click()
    await expect(page.get_by_role("link", name="Pad the shy number").locator(".badge")).to_have_text("unverified")


async def test_code_that_the_first_release_did_not_render_is_unverified(page, server):
    address = finished_run(server, "An old tally")
    stages = '[{"name": "render", "status": "skipped", "ms": 0, "reason": "not rendered: it needs props"}]'
    with closing(sqlite3.connect(server.cli.folder / "home/gridweave.db")) as database, database:
        database.execute(
            "UPDATE events SET data = json_set(json_remove(data, '$.status', '$.reason', '$.scenarios'), '$.stages', "
            "json(?)) WHERE run_id = ? AND json_extract(data, '$.type') = 'verdict'",
            (stages, address.rsplit("/", 1)[1]),
        )
    await page.goto(address)
    await expect_status(page, "unverified")
    await expect(region(page, "Timeline")).to_contain_text("It could not be run: it needs props")
