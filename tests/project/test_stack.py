import os
import time

import pytest

from gridweave.check.code.source import Source
from gridweave.check.workspace.finding import place_of
from gridweave.errors import InputError
from gridweave.experiments.step_files import steps_from
from gridweave.export.exporting import export
from gridweave.install import paths
from tests.support.projects import VITE, Project, errors, showing

BUTTON = 'import { Button } from "@/components/ui/button";'


async def test_its_components_theme_sheets_and_assets_are_used(new, project):
    project.write(
        {
            "src/card.module.css": ".big-card { padding: 9px; }",
            "src/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
            "src/note.md": "From a file",
        }
    )
    head = f'{BUTTON} import styles from "./card.module.css"; import logo from "./logo.svg";'
    head += 'import note from "./note.md?raw"; import clsx from "clsx";'
    markup = """<main className={clsx("bg-brand text-fancy", styles.bigCard)}>
        <img src={logo} alt="" /><Button>{note}, {import.meta.env.VITE_KEY ?? "no key"}, {styles.bigCard}</Button>
    </main>"""
    code = showing(markup, head)
    checked = await new.check(code, accept=steps_from([{"see": "From a file, placeholder, big-card"}], "accept"))
    assert checked.verdict.ok and not [each for each in checked.verdict.diagnostics if each.stage == "styles"]
    page = await new.preview_page(code, "tsx")
    assert "#123456" in page and ".p-7" in page and "the-secret-value" not in page


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (showing('<p className="bg-brand-900">Hi</p>'), ("styles", "dead-class")),
        (showing("<Card />", 'import { Card } from "@/components/ui/card";'), ("bundle", "unknown-file")),
        (showing("<Card />", 'import { Card } from "@/components/ui/button";'), ("bundle", "missing-export")),
        (showing("<Star />", 'import { Star } from "lucide-react";'), ("bundle", "unknown-package")),
        (showing("<p>{at('a')}</p>", "const at = (text) => text;"), ("types", "implicit-any")),
        (showing("<p>Hi</p>", "// @ts-expect-error\nexport const n = 1;"), ("types", "type-error")),
    ],
)
async def test_new_code_is_held_to_what_the_project_has(new, code, expected):
    assert errors(await new.check(code, through="render")) == [expected]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("export default function A({ a }: { a: string[] }) { return <p>{a[0].trim()}</p>; }", "missing-value"),
        (showing("<p>{useAuth().user}</p>", 'import { useAuth } from "./lib/auth";'), "outside-parent"),
    ],
)
async def test_a_generated_component_must_do_with_what_the_app_gives_it(new, code, expected):
    assert errors(await new.check_reply(code)) == [("render", expected)]
    assert (await new.check(code)).verdict.status == "passed"


async def test_what_its_tsconfig_refuses_is_fixed_without_a_model(new):
    head = (
        'import React, { ReactNode, useState } from "react";\nimport clsx from "clsx";\nconst text: ReactNode = "Hi";'
    )
    failed = await new.check(showing("<Button>{text}</Button>", head), through="types")
    assert {code for _, code in errors(failed)} == {"unused", "type-import", "undefined-name"}
    repaired = await new.fix(failed, through="types")
    assert repaired.checked.verdict.ok
    assert repaired.checked.code.startswith(f'import {{ type ReactNode }} from "react";\n{BUTTON}\n')


async def test_nothing_hidden_or_outside_can_be_imported_or_read_through_types(new, project):
    secret = 'export const key = "the-secret-value" as const;'
    project.write({"src/.hidden.ts": secret, "../outside.ts": secret})
    (project.root / "src/link.ts").symlink_to(project.root.parent / "outside.ts")
    (project.root / "src/env.txt").symlink_to(project.root / ".env")
    outside = project.root.parent / "outside"
    ways = ["./.hidden", "../../outside", "./link", "@/../../outside", str(outside), "clsx/../../../outside"]
    for specifier in [*ways, "../.env?raw", "./env.txt?raw"]:
        code = showing("<p>{one}</p>", f'import {{ key }} from "{specifier}";\nconst one: 1 = key;')
        checked = await new.check(code, through="types")
        assert errors(checked)[0][0] == "bundle" and "the-secret-value" not in checked.verdict.model_dump_json()
    head = "declare const require: (name: string) => string; const name = 'env';"
    page = await new.preview_page(showing('<p>{require("../." + name)}{require("./.hidden")}</p>', head), "tsx")
    assert "the-secret-value" not in page


async def test_a_fault_in_an_imported_file_is_reported_at_its_import(new, project):
    project.write({"src/broken.ts": 'export { gone } from "./gone";'})
    [error] = (await new.check(showing("<p>{gone}</p>", 'import { gone } from "./broken";'))).verdict.errors
    assert (error.code, error.line) == (
        "broken-import",
        1,
    ) and "src/broken.ts, line 1: It imports ./gone" in error.message


async def test_changes_are_noticed_and_nothing_is_written(checker, tmp_path):
    project = Project(tmp_path, VITE | {"src/label.ts": "export const label = 1;"})
    checks = checker.at(project.place())
    head = 'import { label } from "./label";'
    code = showing('<p className="bg-sea">{label.trim()}</p>', head)
    assert errors(await checks.check(code)) == [("types", "unknown-property"), ("styles", "dead-class")]
    project.write({"src/label.ts": 'export const label = "Hi";'})
    assert errors(await checks.check(code)) == [("styles", "dead-class")]
    project.write(
        {
            "src/index.css": '@import "tailwindcss";\n@config "../theme.ts";',
            "theme.ts": 'console.log("loading"); export default { theme: { extend: { colors: { sea: "teal" } } } };',
            "node_modules/shout/package.json": '{"name": "shout", "version": "1.0.0"}',
            "node_modules/shout/index.js": "window.name; exports.shout = (text) => text + require('os').EOL;",
            "node_modules/shout/index.d.ts": "export function shout(text: string): string;",
        }
    )
    project.install("shout")
    before = sorted(tmp_path.rglob("*"))
    code = showing('<p className="bg-sea">{shout(label)}</p>', f'{head} import {{ shout }} from "shout";')
    assert errors(await checks.check(code)) == []
    assert sorted(tmp_path.rglob("*")) == before


async def test_a_javascript_project_without_tailwind_has_no_dead_class(checker, tmp_path):
    files = {
        "jsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}',
        "src/parts/Tag.js": "export default () => <b>{process.env.REACT_APP_X ?? 'Tag'}</b>;",
    }
    checks = checker.at(Project(tmp_path, files, ("react", "react-dom")).place())
    code = showing('<p className="bg-nothing-500"><Tag />{process.env.NODE_ENV}</p>', 'import Tag from "parts/Tag";')
    assert (await checks.check(code, language="jsx")).verdict.diagnostics == []
    assert errors(await checks.check(showing("<Gone />"), language="jsx")) == [("types", "undefined-name")]


async def test_a_workspace_shares_hoisted_packages_and_a_theme(checker, tmp_path):
    files = {
        "pnpm-workspace.yaml": "",
        "ui/package.json": '{"name": "ui", "exports": {".": "./index.jsx", "./theme.css": "./theme.css"}}',
        "ui/index.jsx": "export const Tag = () => <b>Tag</b>;",
        "ui/theme.css": '@import "tailwindcss"; @theme { --color-brand: teal; } .text-fancy { color: navy; }',
        "web/package.json": '{"dependencies": {"ui": "*"}}',
        "web/src/main.jsx": 'import "ui/theme.css";',
    }
    workspace = Project(tmp_path, files, ("react", "react-dom", "tailwindcss"))
    (tmp_path / "node_modules/ui").symlink_to(tmp_path / "ui")
    checks = checker.at(place_of(workspace.root / "web/src/A.jsx", None))
    code = showing('<p className="bg-brand text-fancy bg-sea"><Tag /></p>', 'import { Tag } from "ui";')
    assert [each.subject for each in (await checks.check(code, language="jsx")).verdict.errors] == ["bg-sea"]
    with pytest.raises(InputError, match=r"ui/theme\.css, which is of your workspace"):
        await export(Source(showing("<p>Hi</p>"), "jsx", checks.place), "vite", with_sources=True)
    workspace.write({"ui/index.jsx": "export const Label = 1;"})
    assert errors(await checks.check(code, language="jsx", through="bundle")) == [("bundle", "missing-export")]


@pytest.mark.slow
async def test_a_package_that_will_not_build_costs_the_others_nothing_and_old_builds_go(checker, tmp_path):
    sources = {"bad": 'require("./gone");', "one": "", "two": "", "late": ""}
    files = {f"node_modules/{name}/index.js": text for name, text in sources.items()}
    files |= {f"node_modules/{name}/package.json": "{}" for name in sources}
    files["src/App.jsx"] = 'import "bad"; import "one"; import "two";'
    project = Project(tmp_path, files, ("react", "react-dom", *sources))

    async def builds_after_importing(name):
        await checker.at(project.place()).check(showing("<p />", f'import "{name}";'), through="bundle")
        made = paths.cache_folder().glob("projects/*/*/entries.json")
        return [each.parent for each in made if str(project.root) in each.read_text()]

    [first] = await builds_after_importing("one")
    assert await builds_after_importing("two") == [first]
    os.utime(first, (time.time() - 3600,) * 2)
    [second] = await builds_after_importing("late")
    assert second != first
    code = showing("<p>Hi</p>", 'import "bad";')
    assert errors(await checker.at(project.place()).check(code)) == [("bundle", "broken-import")]
    verdict = (await checker.at(project.place("src/App.jsx", existing=True)).check(code, language="jsx")).verdict
    assert verdict.status == "unverified" and "bad cannot be built" in verdict.reason
