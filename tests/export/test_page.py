import json

import pytest
from playwright.async_api import expect

from gridweave.check.code.source import Source
from gridweave.errors import InputError
from gridweave.export.exporting import export
from tests.export.samples import ORDERS, TRIP
from tests.support.components import WORKING, reply


async def open_exported(page, folder, source):
    made = await export(source, "html")
    (folder / made.name).write_text(made.text, "utf-8")
    await page.context.set_offline(True)
    await page.goto((folder / made.name).as_uri())
    return made


async def test_the_page_works_from_a_file_and_asks_for_nothing(page, tmp_path, book_trip):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await open_exported(page, tmp_path, Source(TRIP, "jsx"))
    assert await page.get_by_alt_text("Lake").evaluate("image => image.decode().then(() => image.naturalWidth)")
    await book_trip()
    assert asked == [(tmp_path / "trip-card.html").as_uri()]


async def test_the_page_holds_production_react_and_little_else(page, tmp_path):
    made = await open_exported(page, tmp_path, Source("\ufeff" + reply(WORKING).replace("\n", "\r\n"), "tsx"))
    await page.get_by_role("button", name="Count 0").click()
    await expect(page.get_by_role("button")).to_have_text("Count 1")
    assert "Minified React error" in made.text
    assert len(made.text) < 260_000
    assert not [word for word in ("lucide", "radix", "node_modules", "toolchain") if word in made.text]


async def test_required_props_are_made_up(page, tmp_path):
    await open_exported(page, tmp_path, Source(ORDERS, "tsx"))
    await expect(page.get_by_role("heading")).to_have_text("Orders")
    await expect(page.get_by_role("listitem").first).to_contain_text("2026")
    await page.get_by_role("button").first.click()
    await expect(page.get_by_role("status")).to_have_text("Cancelled")


async def test_code_stays_text(page, tmp_path):
    texts = ["</script><h1>out</h1>", "</SCRIPT >", "--> {{ 1 }} $& \0 \u2028", "<!-- <script>"]
    code = f"""
      const patterns = [/[</script>]/.test("/"), /(?<!--)x/.test("--x"), String.raw`</script>`];
      export default () => (
        <pre className="before:content-['</style><h1>']">{{JSON.stringify([patterns, {json.dumps(texts)}])}}</pre>
      );"""
    await open_exported(page, tmp_path, Source(code, "tsx"))
    assert json.loads(await page.locator("pre").text_content()) == [[True, False, "</script>"], texts]
    assert await page.locator("pre").evaluate("pre => getComputedStyle(pre, '::before').content") == '"</style><h1>"'
    assert await page.locator("h1").count() == 0


@pytest.mark.parametrize("call", ["require", "module.require", "import"])
async def test_no_other_file_is_bundled(tmp_path, call):
    (tmp_path / "private.json").write_text('"not for the page"')
    pattern = json.dumps(f"./{'../' * 20}{tmp_path.relative_to('/')}/")
    # A declared `require` looks like the file's own function, but is erased before bundling.
    code = f"declare const require: any;\nexport default () => <p>{{{call}({pattern} + location.hash)}}</p>;"
    with pytest.raises(InputError, match=r"uses `require`|worked out at run time"):
        await export(Source(code, "tsx"), "html")
