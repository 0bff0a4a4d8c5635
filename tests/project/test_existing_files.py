import pytest

from gridweave.experiments.step_files import steps_from
from tests.support.projects import VITE, Project, errors, showing

GREETING = """import { useAuth } from "@/lib/auth";
export function Greeting({ words }: { words: string[] }) {
  return <p>{words[0].trim()}, {useAuth().user}</p>;
}
"""
LAX = """import { useLaxAuth } from "@/lib/auth";
export default function Name() {
  const auth = useLaxAuth();
  return <p>{auth.user}</p>;
}
"""


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("src/main.tsx", VITE["src/main.tsx"], "no component"),
        ("src/lib/settings.ts", VITE["src/lib/settings.ts"], "no component"),
        ("src/lib/notes.ts", 'export * as auth from "./auth";', "no component"),
        ("src/first.ts", "export const first = <T>(items: T[]) => <T>items[0];", "no component"),
        ("src/use-one.tsx", "export default function useOne() { return 1; }", "no component"),
        ("src/parts.tsx", "export const A = () => <p />;\nexport const B = () => <p />;", "several exports"),
        ("src/a.test.jsx", "it('works', () => expect(<p />).toBeTruthy());", "test"),
        ("src/Hello.tsx", GREETING, "requires the prop words"),
        ("src/List.jsx", "export default function List({ items }) {\nreturn <p>{items.length}</p>; }", "prop items"),
        ("src/Frame.jsx", "export default function Frame({ children }) { return <>{children}</>; }", "children"),
        ("src/Who.tsx", showing("<p>{useAuth().user}</p>", 'import { useAuth } from "./lib/auth";'), "AuthProvider"),
        ("src/Shell.tsx", showing("<main><Outlet /></main>", "const Outlet = () => null;"), "<Outlet>"),
        ("src/Name.tsx", LAX, "provider for useLaxAuth"),
        ("src/Api.tsx", showing("<p>{api}</p>", 'import { api } from "./lib/settings";'), ".env is never read"),
        ("src/Top.tsx", showing("(useEffect(() => {}), null)", 'import { useEffect } from "react";'), "of its own"),
        ("src/Notes.tsx", showing("<>{useNotes()}</>", 'import { useNotes } from "./lib/notes";'), "useNotes"),
        ("src/Key.tsx", showing("<p>{import.meta.env.VITE_KEY.trim()}</p>"), "VITE_KEY"),
    ],
)
async def test_what_cannot_run_alone_is_not_rendered_and_says_why(existing, name, code, reason):
    verdict = (await existing(name, code)).verdict
    assert verdict.ok and reason in verdict.not_rendered and verdict.preview_id is None
    assert [each.status for each in verdict.stages[:6]] == ["passed"] * 5 + ["skipped"]


@pytest.mark.parametrize(
    ("name", "code", "stage"),
    [
        ("src/wrong.ts", "export const n: number = 'one';", "types"),
        ("src/Row.jsx", "export default function Row({ title }) {\nconst rows = [];\nreturn rows[0].name; }", "render"),
        ("src/Rows.tsx", "export default function R({ all }: { all?: string[] }) {\nreturn all!.length; }", "render"),
        ("src/Go.jsx", "const all = [];\nexport default ({ go }) => <a onClick={go}>{all[0].name}</a>;", "render"),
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
    assert errors(await existing("src/Other.tsx", GREETING, accept=steps)) == [("accept", "not-rendered")]


async def test_an_edit_may_not_take_away_every_export(existing):
    assert errors(await existing("src/components/ui/button.tsx", "console.log(1);")) == [("bundle", "no-export")]


async def test_a_part_is_not_blamed_for_the_label_and_handler_that_its_user_gives(existing):
    button = 'export default function Go(props: object) { return <button className="border p-4" {...props} />; }'
    verdict = (await existing("src/Go.tsx", button)).verdict
    assert not verdict.not_rendered and verdict.diagnostics == []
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
