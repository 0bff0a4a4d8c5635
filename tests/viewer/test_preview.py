import pytest
from playwright.async_api import expect

from tests.support.components import reply
from tests.viewer.pages import button, finished_run, preview, region

# The check does not guess the word, so only a user meets these faults.
TRAPS = """export default function Traps() {
  function typed(word: string) {
    if (hidden(word) === "won worht") throw new Error("<b>Sprung</b>");
    if (hidden(word) === "won pool") while (word) for (;;);
    if (hidden(word) === "won gnah") setTimeout(() => /^(a+)+$/.test("a".repeat(60) + word), 200);
  }
  return <input aria-label="Word" onChange={(event) => typed(event.target.value)} />;
}
// The check types whatever a field is compared with.
const hidden = (word: string) => [...word].reverse().join("");
"""
HANGING = "export default function Hanging() {\n  while (Date.now() > 0);\n  return <p>Never</p>;\n}\n"


@pytest.mark.slow
async def test_widths_themes_errors_and_a_hang_in_play(page, server, model):
    model.queue(reply(TRAPS))
    await page.goto(finished_run(server, "A field of traps"))
    await expect(page.locator("iframe")).to_have_attribute("sandbox", "allow-scripts allow-forms")
    root, word = preview(page).locator("html"), preview(page).get_by_label("Word")

    await word.fill("throw now")
    await expect(region(page, "Preview").get_by_role("alert")).to_contain_text("<b>Sprung</b> (line 3)")
    await button(page, "Dark preview").click()
    await expect(root).to_have_class("dark")
    for name, width in (("Phone", 375), ("Tablet", 768), ("Desktop", 1280)):
        await button(page, name).click()
        await expect(root).to_have_js_property("clientWidth", width)
    await expect(word).to_have_value("throw now")

    await word.fill("loop now")
    await expect(region(page, "Preview").get_by_role("alert")).to_contain_text("was stopped (line 4)")
    await word.fill("hang now")
    await expect(region(page, "Preview")).to_contain_text("does not respond")
    await button(page, "Stop preview").click()
    await expect(page.locator("iframe")).to_have_count(0)
    await button(page, "Load preview").click()
    await expect(word).to_have_value("")


@pytest.mark.slow
async def test_code_that_hung_in_the_check_is_not_loaded_unasked(page, server, model):
    model.queue(reply(HANGING))
    await page.goto(finished_run(server, "An endless wait", generations=1))
    await expect(region(page, "Preview")).to_contain_text("hung in the check")
    await expect(page.locator("iframe")).to_have_count(0)
    await button(page, "Load anyway").click()
    await expect(page.locator("iframe")).to_have_count(1)


async def test_guarded_loops_keep_their_meaning(page, server):
    code = """export default function Loops() {
  let seen = "🙂";
  rows: for (const row of [1, 2, 3]) for (const key in { a: 1, b: 2 }) {
    if (row === 2) continue rows;
    seen += row + key;
  }
  if (seen) while (seen.length < 11) seen += "-"; else seen = "wrong branch";
  do(seen += "!"); while (seen.length < 13);
  return <p>{seen}</p>;
}"""
    verdict = server.http.post("/gepa/render", json={"code": code, "through": "bundle"}).json()
    await page.goto(f"/gepa/preview/{verdict['preview_id']}")
    await expect(page.locator("#root")).to_have_text("🙂1a1b3a3b-!!")
