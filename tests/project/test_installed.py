"""Projects with real packages, installed from the registry."""

import subprocess

import pytest

from tests.support.projects import Project, errors, showing

pytestmark = pytest.mark.slow

TSCONFIG = """{"compilerOptions": {"target": "es5", "lib": ["dom", "esnext"], "strict": true, "jsx": "preserve",
  "module": "esnext", "moduleResolution": "bundler", "esModuleInterop": true, "paths": {"@/*": ["./*"]}}}"""
BOUNDARY = """import { Component, type ReactNode } from "react";
class Boundary extends Component<{ children: ReactNode }> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render = () => (this.state.failed ? <p>Sorry</p> : this.props.children);
}
function Bad(): never { throw new Error("No"); }
"""


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    """Next 14 with React 18, Tailwind 3 and an older lucide, installed by pnpm."""
    files = {
        "tsconfig.json": TSCONFIG,
        "tailwind.config.ts": 'export default { content: [], theme: { extend: { colors: { brand: "#123456" } } } };',
        "app/globals.css": "@tailwind base;\n@tailwind components;\n@tailwind utilities;\n"
        "@layer components { .text-lead { @apply text-lg; } }",
        "app/shop/page.tsx": showing("<Cart />", 'import Cart from "@/parts/Cart";'),
        "parts/Cart.tsx": '"use client";\n' + showing("<Line />", 'import Line from "./Line";'),
        "parts/Line.tsx": showing("<p>Tea</p>"),
        "app/actions.ts": '"use server";\nimport "node:fs";\nexport async function save() {}',
        "lib/session.ts": 'import { cookies } from "next/headers";\nexport const user = () => String(cookies());',
    }
    project = Project(tmp_path_factory.mktemp("older"), files, ())
    packages = "next@14.2.35 react@18.3.1 react-dom@18.3.1 tailwindcss@3.4.17 lucide-react@0.300.0"
    packages += " @types/react@18.3.12 @types/node@20.17.6 typescript@5.4.5"
    packages += " react-router-dom@6.30.1 @tanstack/react-query@5.90.2 @tanstack/react-router@1.168.22"
    command = ["npx", "--yes", "pnpm@9.15.9", "add", "--ignore-scripts", "--no-optional", *packages.split()]
    subprocess.run(command, cwd=project.root, check=True, capture_output=True)
    return project


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            showing(
                '<Github className="bg-brand bg-opacity-50 text-lead" />', 'import { Github } from "lucide-react";'
            ),
            [],
        ),
        (showing("<CircleAlert />", 'import { CircleAlert } from "lucide-react";'), [("bundle", "missing-export")]),
        (showing('<p className="shadow-xs">Hi</p>'), [("styles", "dead-class")]),
        (showing("<p>{use(null!)}</p>", 'import { use } from "react";'), [("bundle", "missing-export")]),
        (showing("<p>{[...new Set([1])]}</p>"), [("types", "type-error")]),
        (showing("<p>{new Blob([bytes]).size}</p>", "const bytes: Uint8Array = new Uint8Array(1);"), []),
        (showing("<Boundary><Bad /></Boundary>", BOUNDARY), []),
        (showing("<p>{rows[0].trim()}</p>", "const rows: string[] = [];"), [("render", "missing-value")]),
        (showing("<button onClick={() => ([] as string[])[0].trim()}>Go</button>"), [("interact", "missing-value")]),
        (showing("<p>{user()}</p>", 'import { user } from "@/lib/session";'), [("bundle", "broken-import")]),
    ],
)
async def test_its_own_versions_decide(checker, older, code, expected):
    assert errors(await checker.at(older.place()).check(code)) == expected


async def test_next_modules_have_stubs(checker, older):
    head = """import Link from "next/link"; import Head from "next/head"; import dynamic from "next/dynamic";
        import { Inter } from "next/font/google"; import { useRouter } from "next/router";
        import { save } from "@/app/actions";
        const inter = Inter({}); const Late = dynamic(async () => () => <p>Late</p>);"""
    markup = """<main className={`bg-brand ${inter.className}`}><Head>{null}</Head><Late />
        <Link href="/a">{useRouter().pathname}</Link><button onClick={() => save()}>Save</button></main>"""
    checks = checker.at(older.place())
    assert errors(await checks.check(showing(markup, head))) == []
    assert "18 52 86" in await checks.preview_page(showing(markup, head), "tsx")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("app/page.tsx", "export default async function Page() { return <p>Hi</p>; }"),
        ("app/layout.tsx", "export default (all: { children: React.ReactNode }) => <html><body {...all} /></html>;"),
        ("app/me/page.tsx", showing("<p>Hi {user()}</p>", 'import { user } from "@/lib/session";')),
        ("app/old/page.tsx", showing('redirect("/shop")', 'import { redirect } from "next/navigation";')),
    ],
)
async def test_what_a_server_would_run_is_run(checker, older, name, code):
    verdict = (await checker.at(older.place(name, existing=True)).check(code)).verdict
    assert (verdict.status, verdict.stages[5].status) == ("passed", "passed"), verdict


async def test_what_a_server_component_awaits_is_answered_from_its_type(checker, older):
    orders = 'import "node:fs"; export async function ordersOf(id: string): Promise<{ total: number }[]> { throw id; }'
    page = """import { ordersOf } from "@/lib/orders";
export default async function Page({ params }: { params: { id: string } }) {
  const orders = await ordersOf(params.id);
  return <p>{params.id}: {orders[0].total.toFixed(2)}</p>;
}"""
    older.write({"lib/orders.ts": orders, "app/orders/[id]/page.tsx": page})
    verdict = (await checker.at(older.place("app/orders/[id]/page.tsx", existing=True)).check(page)).verdict
    assert verdict.status == "passed"
    assert [(each.line, each.scenario) for each in verdict.diagnostics if each.code == "missing-value"] == [
        (4, "empty answers")
    ]


async def test_use_client_is_demanded_where_the_server_would_run_the_file(checker, older):
    stateful = showing("<p>{useState(1)[0]}</p>", 'import { useState } from "react";')
    for name, existing, expected in [("Line", True, []), ("Cart", True, 1), ("New", False, 1)]:
        checks = checker.at(older.place(f"parts/{name}.tsx", existing=existing))
        checked = await checks.check(stateful, through="types")
        assert errors(checked) == (expected and [("bundle", "needs-use-client")])
    assert (await checks.fix(checked, through="types")).checked.code == f'"use client";\n\n{stateful}'


@pytest.mark.parametrize(
    ("package", "going"), [("react-router-dom", '"/a"'), ("@tanstack/react-router", '{ to: "/a" }')]
)
async def test_a_router_and_a_query_client_are_provided(checker, older, package, going):
    head = f'''import {{ Link, useNavigate }} from "{package}"; import {{ useQuery }} from "@tanstack/react-query";
        function Go() {{ const go = useNavigate(); return <button onClick={{() => go({going})}}>Go</button>; }}'''
    markup = '<nav><Link to="/b">{useQuery({ queryKey: [1], queryFn: () => "B" }).status}</Link><Go /></nav>'
    checks = checker.at(older.place())
    assert (await checks.check(showing(markup, head))).verdict.diagnostics == []
    crashing = showing(markup.replace(".status", ".data!.length"), head)
    assert errors(await checks.check(crashing)) == [("render", "missing-value")]


async def test_a_router_of_its_own_is_not_nested_in_another(checker, older):
    head = 'import { Link, MemoryRouter } from "react-router-dom";'
    code = showing('<MemoryRouter><Link to="/a">A</Link></MemoryRouter>', head)
    assert errors(await checker.at(older.place()).check(code)) == []


async def test_its_own_compiler_sees_new_files_and_importers_and_nothing_hidden(checker, older):
    checks, secret = checker.at(older.place("parts/Key.tsx")), 'export const key = "the-secret-value" as const;'
    older.write({"parts/.hidden.ts": secret})
    code = showing("<p>{one}</p>", 'import { key } from "./.hidden";\nconst one: 1 = key;')
    assert "the-secret-value" not in (await checks.check(code, through="types")).verdict.model_dump_json()
    code = code.replace(".hidden", "shown")
    assert errors(await checks.check(code, through="types")) == [("bundle", "unknown-file")]
    older.write({"parts/shown.ts": secret})
    assert errors(await checks.check(code, through="types")) == [("types", "type-mismatch")]
    changed = "export default function Line(props: { name: string }) { return <p>{props.name}</p>; }"
    [broken] = (await checks.check_change({}, {"parts/Line.tsx": changed}, through="types")).errors
    assert broken.file.endswith("Cart.tsx") and broken.code == "missing-property"
