import pytest

from gridweave.experiments.step_files import steps_from
from tests.support.projects import VITE, Project, errors, showing

GREETING = """import { useAuth } from "@/lib/auth";
export function Greeting({ words }: { words: string[] }) {
  return <p>{words[0].trim()}, {useAuth().user}</p>;
}
"""


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("src/lib/settings.ts", VITE["src/lib/settings.ts"]),
        ("src/lib/notes.ts", 'export * as auth from "./auth";'),
        ("src/first.ts", "export const first = <T>(items: T[]) => <T>items[0];"),
        ("src/use-one.tsx", "export default function useOne() { return 1; }"),
        ("src/a.test.jsx", "it('works', () => expect(<p />).toBeTruthy());"),
    ],
)
async def test_a_file_without_a_component_passes_on_the_static_stages(existing, name, code):
    verdict = (await existing(name, code)).verdict
    assert (verdict.status, verdict.scenarios, verdict.preview_id) == ("passed", [], None)
    assert [each.status for each in verdict.stages[:6]] == ["passed"] * 5 + ["skipped"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("src/main.tsx", VITE["src/main.tsx"]),
        ("src/parts.tsx", "export const A = () => <p>A</p>;\nexport const B = () => <p>B</p>;"),
        ("src/Hello.tsx", GREETING.replace("[0].trim()", ".join()")),
        ("src/List.jsx", "export default function List({ items }) {\nreturn <p>{items.length}</p>; }"),
        ("src/Frame.jsx", "export default function Frame({ children }) { return <>{children}</>; }"),
        ("src/Name.tsx", showing("<p>{useLaxAuth().user}</p>", 'import { useLaxAuth } from "./lib/auth";')),
        ("src/Api.tsx", showing("<p>{api}</p>", 'import { api } from "./lib/settings";')),
        ("src/Top.tsx", showing("(useEffect(() => {}), null)", 'import { useEffect } from "react";')),
        (
            "src/Key.tsx",
            showing("<p>{import.meta.env.VITE_KEY.trim()}{process.pid}</p>", "declare const process: any;"),
        ),
    ],
)
async def test_what_needs_props_a_provider_or_a_variable_is_run(existing, name, code):
    verdict = (await existing(name, code)).verdict
    assert verdict.status == verdict.stages[5].status == "passed", verdict
    assert not [each for each in verdict.diagnostics if each.is_crash]


@pytest.mark.parametrize(
    ("name", "code", "stage"),
    [
        ("src/wrong.ts", "export const n: number = 'one';", "types"),
        ("src/Row.jsx", "export default function Row() {\nconst rows = [];\nreturn rows[0].name; }", "render"),
        ("src/Rows.tsx", "export default function R({ all }: { all?: string[] }) {\nreturn all!.length; }", "render"),
        ("src/Empty.tsx", showing("null"), "render"),
    ],
)
async def test_a_real_fault_is_still_one(existing, name, code, stage):
    assert [each for each, _ in errors(await existing(name, code))] == [stage]


async def test_a_preview_file_mounts_the_code_under_check(existing, project):
    head = 'import { Auth } from "./lib/auth"; import { Greeting } from "./Greeting";'
    preview = showing('<Auth value={{ user: "Ada" }}><Greeting words={["Hello"]} /></Auth>', head)
    project.write({"src/Greeting.tsx": GREETING, "src/Greeting.preview.tsx": preview})
    steps = steps_from([{"see": "Hello, Ada"}], "accept")
    assert (await existing("src/Greeting.tsx", GREETING, accept=steps)).verdict.ok
    [error] = (await existing("src/Greeting.tsx", GREETING.replace("[0]", "[1]"))).verdict.errors
    assert (error.code, error.line) == ("missing-value", 3)
    assert errors(await existing("src/other.ts", "export const a = 1;", accept=steps)) == [("accept", "not-rendered")]


async def test_an_edit_may_not_take_away_every_export(existing):
    assert errors(await existing("src/components/ui/button.tsx", "console.log(1);")) == [("bundle", "no-export")]


async def test_a_part_is_not_blamed_for_the_label_and_handler_that_its_user_gives(existing):
    button = 'export default function Go(props: object) { return <button className="border p-4" {...props} />; }'
    verdict = (await existing("src/Go.tsx", button)).verdict
    assert verdict.status == "passed" and verdict.diagnostics == []
    warnings = (await existing("src/Go.tsx", button.replace("{...props}", "key={String(props)}"))).verdict.warnings
    assert {each.code for each in warnings} == {"dead-button", "button-name"}


async def test_many_files_get_the_verdicts_that_each_gets_alone(checker, tmp_path):
    files = {f"src/n{n}.ts": f'import {{ base }} from "./base";\r\nexport const n: {n} = base;' for n in range(8)}
    project = Project(tmp_path, VITE | files | {"src/base.ts": "export const base = 6;"})

    async def lines(name, code):
        checked = await checker.at(project.place(name, existing=True)).check(code, through="types")
        return [(each.line, each.column) for each in checked.verdict.errors]

    assert [await lines(*each) for each in files.items()] == [[] if n == 6 else [(2, 14)] for n in range(8)]
    assert await lines("src/n7.ts", files["src/n6.ts"]) == []
    project.write({"src/base.ts": "export const base = 7;"})
    assert [await lines(*each) for each in files.items()] == [[] if n == 7 else [(2, 14)] for n in range(8)]


async def test_a_dead_class_in_a_copied_part_is_a_warning(checker, tmp_path):
    project = Project(tmp_path, VITE | {"components.json": '{"aliases": {"components": "@/components"}}'})
    for name, is_ok in [("src/components/ui/menu.tsx", True), ("src/components/Menu.tsx", False)]:
        checks = checker.at(project.place(name, existing=True))
        verdict = (await checks.check(showing('<p className="origin-top-center">Menu</p>'), through="styles")).verdict
        assert (verdict.ok, [each.code for each in verdict.diagnostics]) == (is_ok, ["dead-class"])
