"""The preview in a sandboxed frame of a real page, served with its real headers."""

import pytest
from playwright.async_api import async_playwright

from gridweave.check.browser import PACKAGE_HEADERS
from gridweave.check.browser.preview import preview_headers
from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from tests.check.browser.samples import app

ORIGIN = "http://gridweave.localhost"
VIEWER = """<script>heard = []; onmessage = (event) => heard.push(event.data)</script>
<iframe sandbox="allow-scripts allow-forms" src="/gepa/preview/an-id?theme=dark"></iframe>"""


@pytest.fixture(scope="module")
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))


@pytest.fixture
async def show(chromium, checker):
    page = await chromium.new_page()

    async def show(code):
        html = await checker.preview_page(code, "jsx")

        async def serve(route):
            folder, _, name = route.request.url.rpartition("/")
            if folder.endswith("packages"):
                await route.fulfill(body=await checker.package_file(name), headers=PACKAGE_HEADERS)
            elif folder.endswith("preview"):
                await route.fulfill(body=html, headers=preview_headers(ORIGIN), content_type="text/html")
            else:
                await route.fulfill(body=VIEWER, content_type="text/html")

        await page.route("**/*", serve)
        await page.goto(ORIGIN)
        await heard(page, "ready")
        return page, page.frames[1]

    yield show
    await page.close()


async def heard(page, kind):
    found = await page.wait_for_function("(type) => heard.find((each) => each.type === type)", arg=f"gridweave:{kind}")
    return await found.json_value()


async def test_it_runs_with_stubs_and_follows_the_viewer(show):
    body = """const [count, setCount] = useState(+localStorage.getItem("count"));
      return <Button onClick={() => setCount(count + 1)}>
        <img src="/a.png" alt="" />{count} {"</script><!--"}</Button>"""
    page, frame = await show(app(body, 'import { Button } from "@/components/ui/button";'))
    await frame.click("button")
    assert (await frame.inner_text("button")).strip() == "1 </script><!--"
    await frame.wait_for_function("document.querySelector('img').naturalWidth > 0")
    assert await frame.get_attribute("html", "class") == "dark"

    await page.evaluate(
        "for (const type of ['theme', 'ping']) frames[0].postMessage({ type: `gridweave:${type}` }, '*')"
    )
    await heard(page, "pong")
    assert not await frame.get_attribute("html", "class")


async def test_an_error_reaches_the_viewer_with_its_line(show):
    page, frame = await show(app("const order = null;\nreturn <button onClick={() => order.total}>Pay</button>"))
    await frame.click("button")
    error = await heard(page, "error")
    assert (error["line"], "total" in error["message"]) == (3, True)


async def test_an_endless_loop_is_stopped_and_text_like_one_is_left_alone(show):
    body = """const lesson = `\nwhile (true) {\nfor (let i = 0; i < 3; i++) {`;
      let sum = 0;
      for (let i = 0; i < 3; i++) sum += i;
      do { sum++; } while (sum < 5);
      function spin() {
        for (;;) sum++;
      }
      return <button onClick={spin}>{sum}{lesson}</button>"""
    page, frame = await show(app(body))
    assert await frame.inner_text("button") == "5 while (true) { for (let i = 0; i < 3; i++) {"
    await frame.click("button")
    assert (await heard(page, "error"))["line"] == 9


async def test_only_listed_files_are_served(checker):
    assert [await checker.package_file(name) for name in ("manifest.json", "../package.json")] == [None, None]
