"""Edits as patches, across a project's files."""

import json

import pytest

from gridweave.errors import InputError
from gridweave.generate.request import GenerateRequest
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.support.components import edit
from tests.support.projects import showing
from tests.support.server import Cli, of_type

PRICE = "export function Price({ cents }: { cents: number }) {\r\n  return <p>{cents}</p>;\n}"
CART = showing("<Price cents={250} />", 'import { Price } from "./Price";')
MONEY = "src/lib/money.ts\n```ts\nexport const format = (cents: number) => (cents / 100).toFixed(2);\n```\n"
USE_MONEY = edit("export function", 'import { format } from "@/lib/money";\nexport function', "src/Price.tsx") + edit(
    "{cents}</p>", "{format(cents)}</p>", "Price.tsx"
)
KEYS = 'export const apiKey = "hunter2-hunter2";\nexport const useKeys = () => apiKey;\n'


@pytest.fixture
def shop(project):
    """Other tests share the project, so it is left as it was found."""
    found, before = set((project.root / "src").rglob("*")), sources(project)
    project.write({"src/Price.tsx": PRICE, "src/Cart.tsx": CART, "src/lib/keys.ts": KEYS})
    yield project
    for path in set((project.root / "src").rglob("*")) - found:
        path.unlink()
    for path, content in before.items():
        path.write_bytes(content)


@pytest.fixture
async def ask(shop, provider, checker, tmp_path):
    async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": str(tmp_path / "home")})) as app:
        app.checker = checker

        async def events(task, file="src/Price.tsx", also=(), **options):
            path = shop.root / file
            request = GenerateRequest(task=task, code=path.read_text() if path.exists() else None, **options)
            there = checker.at(shop.place(file, existing=path.exists()))
            run_id = await app.jobs.generate(
                request, checker=there, file=path, also=[shop.root / each for each in also]
            )
            return [json.loads(stored.data) async for stored in app.runner.follow(run_id)]

        yield events


def sources(project):
    return {path: path.read_bytes() for path in (project.root / "src").rglob("*") if path.is_file()}


async def test_files_are_judged_together_and_each_retry_has_the_originals(ask, shop, provider):
    before = sources(shop)
    rename = edit("{ cents }: { cents: number }", "{ cents: _, amount: cents }: { cents?: 0; amount: number }")
    provider.queue(rename, "Hm.", edit("cents={25}", "", "src/Cart.tsx"), edit("cents=", "amount=", "src/Cart.tsx"))
    events = await ask("call the prop amount", also=["src/Cart.tsx"])
    first, _, second, third = provider.requests
    assert "<<<<<<< SEARCH" in first.user and "src/Cart.tsx, line 3" in second.user
    assert "does not have `cents={25}`" in third.user and "src/Cart.tsx, line 3" in third.user
    assert all("{ cents: number }" in each.user and CART.strip() in each.user for each in (first, second, third))
    assert events[-1]["status"] == "passed" and "amount: cents" in events[-1]["code"]
    assert events[-1]["files"] == [{"name": "src/Cart.tsx", "before": CART, "after": CART.replace("cents", "amount")}]
    assert sources(shop) == before


async def test_no_reply_reaches_past_the_bounds(ask, shop, provider, tmp_path):
    (shop.root / "src/out").symlink_to(tmp_path)
    (shop.root / "src/linked.ts").symlink_to(shop.root / ".env")
    refusals = {
        ".env": "dot-file",
        "src/.hidden/a.ts": "dot-file",
        "src/linked.ts": "dot-file",
        "node_modules/a/index.js": "hidden folder",
        "../a.ts": "outside the project",
        str(tmp_path / "a.ts"): "outside the project",
        "src/out/a.ts": "outside the project",
        "run.sh": "not a source file",
        "src/Cart.tsx/a.ts": "No file can",
        "src/lib/keys.ts": "secret (at line 1)",
        "tailwind.config.js": "project's build",
        "src/index.css": "project's build",
    }
    provider.queue(*(f"{USE_MONEY}{MONEY}{path}\n```\nexport default {{}};\n```" for path in refusals))
    events = await ask("format it", generations=len(refusals))
    for verdict, said in zip(of_type(events, "verdict"), refusals.values(), strict=True):
        assert said in verdict["diagnostics"][0]["message"] and not verdict["files"]
    assert not any("hunter2" in each.user or "secret-value" in each.user for each in provider.requests)
    for path in (".env", "..", "src/lib/keys.ts", "src/index.css"):
        with pytest.raises(InputError, match="--also"):
            await ask("format it", also=[path])


async def test_the_model_reads_what_bears_on_the_task_and_the_user_is_told(ask, shop, provider):
    rows = "<table><thead><tr><th>Order</th></tr></thead><tbody className='striped' /></table>"
    shop.write(
        {
            "src/OrderTable.tsx": showing(rows, "const unsent = 1;"),
            "src/lib/use-tax.ts": "export const useTax = (zone: string) => ({ zone, rate: 0.2 });",
            "src/lib/huge.ts": "export const lines = [\n" + "  0,\n" * 20_000 + "];",
        }
    )
    provider.queue("No.")
    task = "a table of refunds with a Price each, by lib/huge.ts, src/lib/keys.ts, .env and `useKeys`"
    events = await ask(task, "src/RefundTable.tsx", generations=1)
    [request] = provider.requests
    assert "return <p>{cents}</p>" in request.user and "striped" in request.user and "unsent" not in request.user
    assert "useTax: (zone: string) => { zone: string; rate: number; }" in request.user
    assert "useAuth: () => { user: string; }" in request.user and len(request.user) < 25_000
    assert "hunter2" not in request.system + request.user and "secret-value" not in request.user
    told = of_type(events, "notice")[0]["message"]
    for said in ("source of src/lib/huge.ts, src/Price.tsx", "; the markup of src/OrderTable.tsx", "use-tax.ts"):
        assert said in told


@pytest.mark.slow
def test_a_change_is_written_where_it_is_allowed_and_undone_whole(shop, provider, tmp_path):
    cli = Cli(shop.root, provider.env() | {"GRIDWEAVE_HOME": str(tmp_path / "home")})
    before = sources(shop)
    provider.queue(USE_MONEY + MONEY, USE_MONEY + MONEY)
    assert "src/lib/money.ts" in cli("edit", "src/Price.tsx", "format it", status=2).stderr.splitlines()[-1]
    assert sources(shop) == before
    cli("edit", "src/Price.tsx", "format it", "--also", "src/lib")
    assert (shop.root / "src/Price.tsx").read_bytes().endswith(b"{format(cents)}</p>;\r\n}")
    assert "toFixed" in (shop.root / "src/lib/money.ts").read_text() and "hunter2" not in provider.requests[-1].user
    cli("edit", "src/Price.tsx", "--undo")
    assert sources(shop) == before
