import re

import pytest
from rich.cells import cell_len

from gridweave.check.files import find_files
from gridweave.check.verdict import Diagnostic, Verdict
from gridweave.cli.verdict_view import annotations, diagnostic_text
from tests.support.components import reply
from tests.support.projects import Project, showing
from tests.support.server import Cli, Server

BRANDED = showing('<Button className="bg-brand">Buy</Button>', 'import { Button } from "./ui/button";')


def test_check_finds_the_project_of_a_folder_and_annotates(project):
    project.write({"src/feature/sum.ts": "export const sum: string = 1;", "src/feature/A.tsx": "export const a = 1;"})
    cli = Cli(project.root.parent, {"GITHUB_WORKSPACE": str(project.root)})
    lines = cli("check", project.root / "src/feature", "--format", "github", status=1).stdout.splitlines()
    stop, *text, resume, annotation = lines
    assert resume == f"::{stop.removeprefix('::stop-commands::')}::" and "sum.ts:1:14: error types/" in "".join(text)
    assert annotation.startswith("::error file=src/feature/sum.ts,line=1,col=14,title=types/type-mismatch::")
    assert "no package.json" in cli("check", project.root / "src/main.tsx", "--project", ".", status=2).stderr


@pytest.mark.parametrize("before", ["日本語\t👍 ", "\ufeff\x1b", "x" * 500, "語" * 90])
def test_the_caret_stands_under_its_character(before):
    column = len(before.removeprefix("\ufeff")) + 1
    said = Diagnostic(stage="types", code="x", message="No", line=1, column=column)
    _, quote, caret = diagnostic_text(said, f"{before}@{'y' * 300}", "a.tsx").plain.split("\n")
    assert cell_len(quote.partition("@")[0]) == caret.index("^") and cell_len(quote) < 150 and "\ufeff" not in quote


def test_an_edit_that_breaks_an_importer_is_written_only_after_asking(project, provider, tmp_path):
    price = "export default function Price({ cents = 0 }: { cents?: number }) {\n  return <p>{cents}</p>;\n}\n"
    project.write(
        {
            "src/shop/Price.tsx": price,
            "src/shop/index.ts": 'export { default as Price } from "./Price";',
            "src/Till.tsx": showing("<Price />", 'import { Price } from "@/shop";'),
            "src/Old.tsx": showing("<Price cents={1} />", 'import Price from "./shop/Price";\nexport const a: 1 = 2;'),
        }
    )
    provider.queue(reply(price.replace("cents?", "cents")))
    done = Cli(project.root, provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})(
        "edit", "src/shop/Price.tsx", "require the amount", status=2
    )
    assert "src/Old.tsx: <Price cents={1} />" in provider.requests[0].system
    assert "src/Till.tsx:3:11: error types/missing-property" in done.stderr
    assert "This edit breaks src/Till.tsx." in done.stderr
    assert (project.root / "src/shop/Price.tsx").read_text() == price


def test_only_a_build_folder_at_the_root_is_skipped(tmp_path):
    project = Project(tmp_path, dict.fromkeys(["build/A.tsx", "src/build/B.tsx"], ""))
    assert find_files([project.root]) == [project.root / "src/build/B.tsx"]


def test_annotations_are_escaped():
    said = Diagnostic(stage="render", code="x", message="100%\r\n::error::y")
    verdict = Verdict(ok=False, diagnostics=[said], stages=[])
    assert annotations(verdict, "a,b:c.tsx", lambda _: "a,b:c.tsx") == [
        "::error file=a%2Cb%3Ac.tsx,title=render/x::100%25%0D%0A::error::y"
    ]


@pytest.mark.slow
def test_generate_writes_into_the_project_and_its_preview_opens_in_another_process(project, provider, tmp_path):
    provider.queue(reply(BRANDED), reply(BRANDED.replace("Buy", "Sell")))
    cli, file = Cli(tmp_path, provider.env()), project.root / "src/components/Buy.tsx"
    finished = cli.json("generate", "a buy button", "-o", file)[-1]
    told = provider.requests[0].system
    assert "@/components/ui/button (Button" in told and "clsx 2" in told and "lucide" not in told
    cli("edit", file, "say sell")
    assert "Sell" in file.read_text() and "without props" not in provider.requests[1].system
    cli("export", finished["run_id"], "-o", "buy.html")
    assert "#123456" in (tmp_path / "buy.html").read_text()
    with Server(tmp_path) as server:
        page = server.http.get(f"/gepa/preview/{finished['preview_id']}").text
        scripts = re.findall(r'src="\.\./(packages/[^"]+)"', page)
        assert "#123456" in page and {server.http.get(f"/gepa/{each}").status_code for each in scripts} == {200}
