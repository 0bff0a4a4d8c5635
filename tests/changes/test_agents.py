"""What an agent is told of its change, and what is learnt from it."""

from pathlib import Path

from gridweave.agent.reports import changes_report
from gridweave.check.changes.result import Change, FileResult
from gridweave.check.verdict import Diagnostic, Verdict
from tests.support.mcp_client import mcp_client
from tests.support.repositories import SHOP, edited
from tests.support.server import Cli


async def test_an_agent_is_told_what_it_broke_and_what_it_fixes_twice_is_exported(repository):
    cli, banner = Cli(repository.root), {"path": "src/Banner.tsx", "through": "types"}
    wrong = edited("src/Banner.tsx", "className", "class")
    async with mcp_client(cli) as client:
        repository.write(wrong | edited("src/money.ts", "(cents ?? 0)", "cents"))
        result = await client.call_tool("check_changes", {})
        text, image = result.content
        first, worst, *_, last = text.text.splitlines()
        assert first.startswith("Failed: 2 new errors") and worst.startswith("error render/missing-value in src/money")
        assert "src/Price.tsx, in the failing scenario (null props)" in last and image.mime_type == "image/jpeg"
        assert not result.structured_content["ok"]
        assert (await client.call_tool("check_changes", {"ref": "mian"})).is_error

        # A check that stops short of an error has not seen it fixed.
        await client.call_tool("check_component", banner | {"through": "bundle"})
        assert (await client.call_tool("search_failures", {})).structured_content["failures"] == []
        for files in (SHOP, wrong, SHOP):
            repository.write({"src/Banner.tsx": files["src/Banner.tsx"]})
            await client.call_tool("check_component", banner)

        given = {"path": "src/Price.tsx", "props": {"cents": 5}, "width": 375, "theme": "dark"}
        verdict = (await client.call_tool("check_component", given)).structured_content
        assert verdict["ok"] and verdict["scenarios"] == [{"name": "as given", "status": "passed", "source": "user"}]
    [line] = cli("memory", "export").stdout.splitlines()[2:]
    assert '(2 times). Write `export const Banner = () => <p className="bg-brand' in line


def test_the_report_is_short_whatever_went_wrong():
    def file(name):
        said = {"stage": "types", "code": "x", "file": name, "line": 1, "message": "語" * 700, "hint": "h" * 700}
        found = [Diagnostic(**said, severity="error" if name.endswith("99") else "warning")]
        verdict = Verdict(ok=False, diagnostics=found, stages=[])
        return FileResult(name, "changed", "", verdict, verdict, 1, looks_different=True)

    names = [f"{'folder/' * 9}{each}" for each in range(300)]
    text, _ = changes_report([Change(Path("/app"), names, list(map(file, names)), names, names)])
    assert len(text.encode()) <= 4200 and text.splitlines()[1].startswith("error") and "Left out" in text
