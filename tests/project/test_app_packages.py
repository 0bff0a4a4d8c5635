"""An app on the usual packages, installed from the registry."""

import subprocess
from pathlib import Path

import pytest

from gridweave.experiments.step_files import steps_from
from tests.support.projects import VITE, Project, showing

pytestmark = pytest.mark.slow

CASES = Path(__file__).parent / "cases"
PACKAGES = """react@19.2.0 react-dom@19.2.0 @types/react@19.2.2 @types/react-dom@19.2.2 react-router-dom@7.9.4
    @tanstack/react-query@5.90.2 axios@1.12.2 @supabase/supabase-js@2.75.0 zustand@5.0.8 react-redux@9.2.0 redux@5.0.1
    react-hook-form@7.65.0 msw@2.11.5"""
FILES = {
    "tsconfig.json": """{"compilerOptions": {"strict": true, "jsx": "react-jsx", "target": "esnext", "module": "esnext",
        "moduleResolution": "bundler", "skipLibCheck": true}}""",
    ".env": "VITE_URL=https://example.invalid\nVITE_KEY=the-secret-value\n",
    "src/env.d.ts": VITE["src/env.d.ts"],
    "src/main.tsx": """import { createRoot } from "react-dom/client";
        import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
        import { Provider } from "react-redux";
        import { legacy_createStore } from "redux";
        import App from "./App";
        const store = legacy_createStore(() => ({ shop: "Corner shop" }));
        createRoot(document.getElementById("root")!).render(
          <Provider store={store}>
            <QueryClientProvider client={new QueryClient()}><App /></QueryClientProvider>
          </Provider>);""",
    "src/App.tsx": """import { lazy } from "react";
        import { BrowserRouter, Navigate, Outlet, Route, Routes } from "react-router-dom";
        import Notes from "./Notes";
        import Profile from "./Profile";
        const Order = lazy(() => import("./Order"));
        export default function App() {
          return <BrowserRouter><Routes>
            <Route path="/" element={<Navigate to="/notes" />} />
            <Route path="/notes" element={<Notes />} />
            <Route path="/profile" element={<Profile />} />
            <Route path="/shop" element={<Outlet />}><Route path="orders/:id" element={<Order />} /></Route>
          </Routes></BrowserRouter>;
        }""",
    "src/Order.tsx": """import { useQuery } from "@tanstack/react-query";
        import axios from "axios";
        import { useSelector } from "react-redux";
        import { useParams } from "react-router-dom";
        export default function Order() {
          const id = useParams().id!.trim(), shop = useSelector((state: { shop: string }) => state.shop);
          const load = () => axios.get<{ lines: { price: number }[] }>(`/orders/${id}`).then((each) => each.data);
          const { data } = useQuery({ queryKey: [id], queryFn: load });
          return <p>{shop}, order {id}: {data?.lines.map((each) => each.price.toFixed(2)).join()}</p>;
        }""",
    "src/db.ts": """import { createClient } from "@supabase/supabase-js";
        type Row = { id: string; text: string | null };
        type Table = { Row: Row; Insert: Row; Update: Row; Relationships: [] };
        type Database = { public: { Tables: { notes: Table }; Views: {}; Functions: {} } };
        export const db = createClient<Database>(import.meta.env.VITE_URL, import.meta.env.VITE_KEY);""",
    "src/Notes.tsx": """import { useEffect, useState } from "react";
        import { db } from "./db";
        export default function Notes() {
          const [notes, setNotes] = useState<{ id: string; text: string | null }[]>([]);
          useEffect(() => void (async () => {
            const { data: { user } } = await db.auth.getUser();
            if (user) setNotes((await db.from("notes").select("*")).data ?? []);
          })(), []);
          return <ul>Notes{notes.map((each) => <li key={each.id}>{each.text?.trim()}</li>)}</ul>;
        }""",
    "src/Profile.tsx": """import { FormProvider, useForm } from "react-hook-form";
        import { Field } from "./Field";
        export default function Profile() {
          const form = useForm({ defaultValues: { city: "" } });
          return <FormProvider {...form}><Field name="city" control={form.control} /></FormProvider>;
        }""",
    "src/Field.tsx": """import { useController, useFormContext, type Control } from "react-hook-form";
        export function Field({ name, control }: { name: "city"; control: Control<{ city: string }> }) {
          const { field } = useController({ name, control }), { formState } = useFormContext();
          return <label>{formState.isDirty ? "New" : "City"} <input {...field} title={field.value.trim()} /></label>;
        }""",
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    files = FILES | {f"src/{name}": (CASES / name).read_text() for name in ("Deliveries.tsx", "Redirect.tsx")}
    project = Project(tmp_path_factory.mktemp("app"), files, ())
    command = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", *PACKAGES.split()]
    subprocess.run(command, cwd=project.root, check=True, capture_output=True)
    return project


@pytest.fixture
def check(checker, app):
    async def check(name, old="", new="", **options):
        code = (app.root / "src" / name).read_text().replace(old, new)
        return (await checker.at(app.place(f"src/{name}", existing=True)).check(code, **options)).verdict

    return check


def crashes(verdict):
    return [(each.severity, each.line, each.scenario) for each in verdict.diagnostics if each.is_crash]


def seeing(text):
    return steps_from([{"see": text}], "accept")


@pytest.mark.parametrize("name", ["main", "App", "Order", "Notes", "Profile", "Field"])
async def test_a_sound_app_has_no_false_alarm(check, name):
    verdict = await check(f"{name}.tsx")
    assert (verdict.status, crashes(verdict)) == ("passed", []), verdict


async def test_a_page_has_its_route_and_the_app_s_store(check):
    assert (await check("Order.tsx", accept=seeing("Corner shop, order 1"))).errors == []


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("Order.tsx", "lines.map((each) => each.price.toFixed(2)).join()", "lines[0].price", (9, "empty answers")),
        ("Notes.tsx", "text?.", "text!.", (9, "answers with nulls")),
        ("Notes.tsx", "if (user)", "if (user!.id)", (7, "signed out")),
        ("Notes.tsx", ".data ?? []", ".data!", (9, "requests failed")),
    ],
)
async def test_answers_and_sessions_have_the_types_of_their_clients(check, name, old, new, expected):
    assert crashes(await check(name, old, new)) == [("error", *expected)]


async def test_a_list_fails_on_an_error_an_empty_answer_and_a_loaded_one(check):
    verdict = await check("Deliveries.tsx")
    assert {("error", 14, "requests failed"), ("warning", 17, "empty answers"), ("warning", 19, "default")} <= {
        *crashes(verdict)
    }


async def test_a_redirect_is_followed(check):
    assert (await check("Redirect.tsx", accept=seeing("Sign in"))).errors == []


async def test_the_root_is_run_at_each_route(check):
    names = {each.name for each in (await check("App.tsx", through="render")).scenarios}
    assert {"in the app at /notes", "in the app at /shop/orders/1"} < names


async def test_a_store_without_a_session_is_given_one(check, app):
    head = 'import { create } from "zustand";'
    head += "const useUser = create<{ user: { name: string } | null }>(() => ({ user: null }));"
    app.write({"src/Me.tsx": showing("useUser((each) => each.user) && <p>Welcome</p>", head)})
    assert (await check("Me.tsx", accept=seeing("Welcome"))).errors == []


async def test_the_user_s_handlers_answer_first(check, app):
    handlers = (
        'import { http } from "msw";\nexport const all = [http.get("/orders/1", () => Response.json({ lines: [{}] }))];'
    )
    app.write({"src/mocks/handlers.ts": handlers})
    assert crashes(await check("Order.tsx"))[0] == ("error", 9, "default")
