"""An app with no packages but React, whose components need props, providers and data."""

import json
from pathlib import Path

import pytest

from gridweave.check.verdict import Verdict
from gridweave.experiments.step_files import steps_from
from tests.support.projects import VITE, Project, errors, showing
from tests.support.server import Cli

CASES = Path(__file__).parent / "cases"
APP = VITE | {
    "src/main.tsx": """import { createRoot } from "react-dom/client";
        import App from "./App";
        createRoot(document.getElementById("app")!).render(<App />);""",
    "src/App.tsx": """import { SessionProvider } from "./session";
        import Home from "./Home";
        export default function App() { return <SessionProvider><Home /></SessionProvider>; }""",
    "src/session.tsx": """import { createContext, useContext, useState, type ReactNode } from "react";
        type Session = { user: { name: string } | null; shop: string };
        const Context = createContext<Session | undefined>(undefined);
        export function SessionProvider({ children }: { children: ReactNode }) {
          const [session] = useState<Session>({ user: null, shop: "Corner shop" });
          return <Context value={session}>{children}</Context>;
        }
        export function useSession() {
          const session = useContext(Context);
          if (!session) throw new Error("Kein Anbieter");
          return session;
        }""",
    "src/Home.tsx": showing(
        "<p>{useSession().shop}<Price cents={5} /></p>",
        'import { useSession } from "./session"; import { Price } from "./Price";',
    ),
    "src/Price.tsx": "export const Price = ({ cents }: { cents: number | null }) => <b>{cents?.toFixed(0)}</b>;",
}
ORDERS = """import { useEffect, useState } from "react";
type Order = { id: string; total: number; note: string | null };
export default function Orders() {
  const [orders, setOrders] = useState<Order[] | null>(null);
  const [error, setError] = useState<Error | null>(null);
  useEffect(() => { fetch("/api/orders").then((each) => each.json()).then(setOrders, setError); }, []);
  if (error) return <p>{error.message}</p>;
  if (!orders) return <p>Loading</p>;
  return <ul>{orders.map((each) => <li key={each.id}>{each.total.toFixed(2)} {each.note?.trim()}</li>)}</ul>;
}"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return Project(
        tmp_path_factory.mktemp("app"), APP | {f"src/{each.name}": each.read_text() for each in CASES.iterdir()}
    )


@pytest.fixture
def check(checker, app):
    async def check(name, code=None, **options):
        checks = checker.at(app.place(f"src/{name}", existing=True))
        language = "jsx" if name.endswith(".jsx") else "tsx"
        return (await checks.check(code or (app.root / "src" / name).read_text(), language=language, **options)).verdict

    return check


def crashes(verdict):
    return [(each.severity, each.line, each.scenario) for each in verdict.diagnostics if each.is_crash]


@pytest.mark.parametrize("name", ["FindProvider", "FindDoctor", "HookImported", "HookInline"])
async def test_a_crash_is_an_error_whatever_its_words_and_wherever_its_listener(check, name):
    assert [each.code for each in (await check(f"{name}.tsx")).errors] == ["missing-value"]


async def test_a_thrown_error_is_not_excused_by_its_message(check):
    code = showing('<button onClick={() => { throw new TypeError("Failed to fetch"); }}>Load</button>')
    assert (await check("Load.tsx", code)).status == "failed"


async def test_the_project_s_own_code_can_import_any_file_raw(check):
    assert (await check("RawYaml.tsx")).status == "passed"
    new = await check("Other.tsx", (CASES / "RawYaml.tsx").read_text())
    assert [each.code for each in new.errors] == ["unknown-file"]


@pytest.mark.parametrize(
    ("props", "markup", "scenario"),
    [
        ("items: string[]", "{items[0].trim()}", "empty props"),
        ("item: { note: string | null }", "{item.note!.trim()}", "null props"),
        ("tone: 'a' | 'b' | 'c'", "{({ a: [1], b: [2] } as Record<string, number[]>)[tone].length}", "variant 3"),
        ("isOpen: boolean", "{isOpen ? 'Open' : ([] as string[])[0].trim()}", "isOpen off"),
        ("label?: string; id: string", "{id}{label!.trim()}", "only the required props"),
    ],
)
async def test_a_crash_on_made_up_props_is_a_warning_that_shows_them(check, props, markup, scenario):
    names = ", ".join(each.split(":")[0].strip(" ?") for each in props.replace("{ note:", "").split(";"))
    verdict = await check(
        "Part.tsx", f"export function Part({{ {names} }}: {{ {props} }}) {{\nreturn <p>{markup}</p>; }}"
    )
    assert verdict.status == "passed" and crashes(verdict) == [("warning", 2, scenario)]
    assert f"{names.split(', ')[-1]}=" in verdict.warnings[0].message
    assert {each.name: (each.status, each.source) for each in verdict.scenarios}[scenario] == ("failed", "types")


async def test_a_text_that_is_refused_is_tried_in_other_forms(check):
    code = "const host = (text: string) => new URL(text).host;\n"
    code += "export const Site = ({ where }: { where: string }) => <p>{host(where)}</p>;"
    verdict = await check("Site.tsx", code, through="render")
    assert verdict.status == "passed" and ("warning", 1, "full props") not in crashes(verdict)


async def test_a_controlled_component_gets_its_value_back(check):
    code = """export function Count({ count, onCountChange }: { count: number; onCountChange(n: number): void }) {
      return <button onClick={() => onCountChange(count + 1)}>{"abcd"[count].trim()}</button>; }"""
    assert crashes(await check("Count.tsx", code)) == [("warning", 2, "full props")]


async def test_a_name_that_the_build_defines_is_no_crash(check):
    verdict = await check(
        "Version.tsx", showing("<p>Version {String(__VERSION__)}</p>", "declare const __VERSION__: string;")
    )
    assert (verdict.status, crashes(verdict)) == ("passed", [])


async def test_javascript_goes_by_use(check):
    code = """export default function Cart({ lines, customer, onPay }) {
      return <button onClick={() => onPay()}>
        {customer.name.trim()}{lines.map((line) => line.price.toFixed())}</button>; }"""
    verdict = await check("Cart.jsx", code)
    assert verdict.status == "passed" and crashes(verdict) == []


async def test_what_untyped_code_allows_to_be_missing_is_left_out(check):
    code = "export default ({ order }) => <p>{order.buyer?.name}\n{order.buyer.name}</p>;"
    assert crashes(await check("Buyer.jsx", code)) == [("warning", 2, "null props")]


async def test_a_placeholder_that_is_refused_is_no_error(check):
    code = showing('<p>{(1).toLocaleString("en", { style: "currency", currency: import.meta.env.VITE_KEY })}</p>')
    verdict = await check("Money.tsx", code, through="render")
    assert (verdict.status, crashes(verdict)) == ("unverified", [("warning", 3, "default")])


@pytest.mark.parametrize(
    "code",
    [
        'import { memo } from "react";\nconst Shy = ({ n }: { n: number }) => n * n === 49 && <p>7</p>;\n'
        "export default memo(Shy);",
        ORDERS.replace("<ul>", "<ul>{orders[orders.length].id}"),
    ],
)
async def test_what_never_came_to_show_its_content_is_unverified(check, code):
    assert (await check("Never.tsx", code, through="render")).status == "unverified"


async def test_a_name_in_capitals_may_be_a_component(check):
    code = "export function ERROR404() { return <p>{([] as string[])[0].trim()}</p>; }"
    assert (await check("Missing.tsx", code, through="render")).status == "failed"


async def test_a_part_is_run_inside_its_parent(check):
    code = """import { createContext, use, type ReactNode } from "react";
      const Context = createContext<{ at: number } | null>(null);
      export const Step = () => <li>{use(Context)!.at}</li>;
      export const Steps = ({ children }: { children: ReactNode }) =>
        <Context value={{ at: 1 }}>{children}</Context>;"""
    verdict = await check("Steps.tsx", code)
    assert verdict.status == "passed" and crashes(verdict) == []


async def test_providers_come_from_the_app_and_a_session_is_tried_both_ways(check):
    verdict = await check("Home.tsx", accept=steps_from([{"see": "Corner shop"}], "accept"))
    assert verdict.status == "passed" and {"default", "signed out"} < {each.name for each in verdict.scenarios}
    careless = APP["src/Home.tsx"].replace(".shop", ".user!.name")
    assert crashes(await check("Home.tsx", careless)) == [("error", 3, "signed out")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("note?.", "note!.", [("warning", 9, "answers with nulls")]),
        ("<ul>", "<ul>{orders[0].id}", [("warning", 9, "empty answers")]),
        ("{error.message}", "{error as any}", [("error", 7, "requests failed")]),
        ("useState<Order[] | null>(null)", "useState<any[] | null>(null)", []),
    ],
)
async def test_requests_are_answered_from_their_types(check, old, new, expected):
    found = crashes(await check("Orders.tsx", ORDERS.replace(old, new)))
    assert [each for each in found if each[2] != "server error"] == expected


async def test_an_unhandled_failure_of_a_request_is_a_warning(check):
    verdict = await check("Orders.tsx", ORDERS.replace("setOrders, setError", "setOrders, undefined && setError"))
    assert "unhandled-failure" in {each.code for each in verdict.warnings}


async def test_a_static_file_is_served_as_it_is(check, app):
    app.write({"public/api/orders.json": '[{"id": "a", "total": "12"}]'})
    assert crashes(await check("Orders.tsx", ORDERS.replace("/api/orders", "/api/orders.json"))) == [
        ("error", 9, "default")
    ]


async def test_a_change_must_take_the_inputs_that_worked_before(check):
    assert crashes(await check("Price.tsx", APP["src/Price.tsx"].replace("?.", "!."))) == [("error", 1, "null props")]


async def test_an_edit_that_no_longer_mounts_fails(checker, app):
    code = APP["src/Price.tsx"].replace("<b>{cents?.toFixed(0)}</b>", "cents === 0.5 && <b>Half</b>")
    checked = await checker.at(app.place("src/Price.tsx", existing=True)).check_reply(code)
    assert errors(checked) == [("render", "no-longer-mounts")]


async def test_stories_are_the_user_s_inputs(check, app):
    badge = "export const Badge = ({ text }: { text: string }) => <i>{JSON.parse(text).label.trim()}</i>;"
    stories = """import { Badge } from "./Badge";
      export default { component: Badge, decorators: [(Story: any) => <p><Story /></p>],
        args: { text: '{"label": "A"}' } };
      export const Usual = {};
      export const Late = { loaders: [], args: { text: "{}" } };
      export const Bare = { args: { text: "{}" } };"""
    app.write({"src/Badge.tsx": badge, "src/Badge.stories.tsx": stories})
    verdict = await check("Badge.tsx")
    assert [(each.scenario, each.line) for each in verdict.errors] == [("story Bare", 1)]
    assert (verdict.scenarios[-2].name, verdict.scenarios[-2].status, verdict.scenarios[-2].source) == (
        "story Usual",
        "passed",
        "user",
    )


async def test_the_project_s_wrapper_takes_the_place_of_the_app(checker, tmp_path):
    wrapper = 'export default ({ children }: any) => { Object.assign(window, { shop: "Tea" }); return children; };'
    code = showing("<p>{(window as any).shop.trim()}</p>")
    checks = checker.at(Project(tmp_path, VITE | {"gridweave.wrapper.tsx": wrapper}).place("src/A.tsx", existing=True))
    assert (await checks.check(code)).verdict.status == "passed"


def test_one_cause_is_told_once_and_what_was_not_run_is_not_ok(tmp_path):
    files = {
        "src/x/A.tsx": showing("<Bad />", 'import Bad from "./Bad";'),
        "src/x/B.tsx": showing("<Bad />", 'import Bad from "./Bad";'),
        "src/x/Bad.tsx": showing("<p>{([] as string[])[0].trim()}</p>"),
        "src/Shy.tsx": "export const Shy = ({ n }: { n: number }) => n * n === 49 && <p>Seven</p>;",
    }
    cli = Cli(Project(tmp_path / "app", VITE | files).root, {"GRIDWEAVE_HOME": str(tmp_path / "home")})
    verdicts = [json.loads(each) for each in cli("check", "src/x", "--json", status=1).stdout.splitlines()]
    assert [each["status"] for each in verdicts] == ["unverified", "unverified", "failed"]
    assert [(each["file"], each["line"]) for verdict in verdicts for each in verdict["diagnostics"]] == [
        ("src/x/Bad.tsx", 3)
    ]
    assert "src/x/Bad.tsx:3:" in cli("check", "src/x/A.tsx", status=1).stdout
    said = cli("check", "src/Shy.tsx", "--require-run", status=1).stdout
    assert "unverified: Shy showed nothing" in said and ": ok" not in said
    assert cli("check", "src/Shy.tsx").stdout == said


def test_a_verdict_of_the_first_release_gets_its_status():
    stages = [{"name": "render", "status": "skipped", "reason": "not rendered: it needs props"}]
    old = Verdict.model_validate({"ok": True, "diagnostics": [], "stages": stages})
    assert (old.status, old.reason) == ("unverified", "it needs props")
    assert Verdict.model_validate({"ok": False, "diagnostics": [], "stages": []}).status == "failed"


async def test_a_crash_on_a_made_up_input_does_not_hide_the_next(check):
    code = """const SIZES: Record<string, { width: number }> = {};
    export function Card({ size }: { size: string }) {
      const [first, second] = [() => SIZES[size].width,
        () => JSON.parse("{")];
      return <p>{size}<button onClick={first}>A</button><button onClick={second}>B</button></p>;
    }"""
    assert {line for _, line, _ in crashes(await check("Card.tsx", code))} == {3, 4}
