import json
import subprocess

import pytest
from playwright.async_api import expect

from gridweave.check.code.source import Source
from gridweave.errors import InputError
from gridweave.export.exporting import export
from tests.support.projects import VITE, Project, showing
from tests.support.server import Cli

HEAD = 'import { Button } from "@/components/ui/button"; import { price } from "../data/price";'
BUY = showing('<Button className="bg-brand">{price} {import.meta.env.VITE_KEY ?? "no key"}</Button>', HEAD)
FILES = {
    "components.json": "{}",
    "src/components/Buy.tsx": BUY,
    "src/data/price.ts": 'import clsx from "clsx";\nexport const price = clsx("9 euros");',
    "src/data/private.json": '"not for the page"',
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("exported"), VITE | FILES)


def source_of(project, name="src/components/Buy.tsx"):
    return Source((project.root / name).read_text(), "tsx", project.place(name, existing=True))


async def test_the_page_holds_the_projects_own_parts_and_theme(project, page, tmp_path):
    Cli(tmp_path)("export", project.root / "src/components/Buy.tsx")
    await page.goto((tmp_path / "shown.html").as_uri())
    button = page.get_by_role("button", name="9 euros no key")
    await expect(button).to_have_css("background-color", "rgb(18, 52, 86)")
    assert "Minified React error" in (tmp_path / "shown.html").read_text()


async def test_a_registry_item_holds_its_files_but_not_shadcns(project):
    item = json.loads((await export(source_of(project), "shadcn", with_sources=True)).text)
    assert [each["target"] for each in item["files"]] == ["components/Buy.tsx", "data/price.ts"]
    assert (item["dependencies"], item["registryDependencies"]) == (["clsx"], ["button"])


async def test_a_runs_code_is_named_after_its_component(project):
    code = BUY.replace("../data", "./data")
    made = await export(Source(code, "tsx", project.place()), "vite", with_sources=True)
    assert made.files["src/shown.tsx"].strip() == code.strip() and "src/data/price.ts" in made.files


async def test_source_files_go_only_to_the_command_line(project):
    with pytest.raises(InputError, match="gridweave export RUN --format vite"):
        await export(source_of(project), "vite")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("export default function A({ a }: { a: string }) { return <p>{a.repeat(-1)}</p>; }", "needs props"),
        (showing("<p>{String(load)}</p>", 'import { load } from "./data/load";'), "worked out at run time"),
    ],
)
async def test_a_refusal_names_its_cause(project, code, cause):
    project.write({"src/A.tsx": code, "src/data/load.ts": "export const load = (n: string) => import(`./${n}.json`);"})
    with pytest.raises(InputError, match=cause):
        await export(source_of(project, "src/A.tsx"), "html")


@pytest.mark.slow
def test_the_vite_project_builds_and_holds_no_other_file(project, tmp_path):
    Cli(tmp_path)("export", project.root / "src/components/Buy.tsx", "--format", "vite")
    made = tmp_path / "shown"
    copied = {each.relative_to(made / "src").as_posix() for each in made.glob("src/**/*.*")}
    assert copied == {"main.tsx", "index.css", "components/Buy.tsx", "components/ui/button.tsx", "data/price.ts"}
    for command in (["install"], ["run", "build"], ["run", "typecheck"]):
        done = subprocess.run(["npm", *command], cwd=made, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "#123456" in next(made.glob("dist/assets/*.css")).read_text()
