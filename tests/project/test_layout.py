"""In an app, a defect of layout is an error only where the component is seen as its users see it."""

from tests.support.projects import VITE, Project

LOST = '<p style={{ color: "white" }}>Nobody can read this</p>'
APP = VITE | {
    "src/main.tsx": """import { createRoot } from "react-dom/client";
        import App from "./App";
        createRoot(document.getElementById("app")!).render(<App />);""",
    "src/App.tsx": """import Caption from "./Caption";
        export default function App() { return <div style={{ background: "black" }}><Caption /></div>; }""",
    "src/Caption.tsx": f"export default function Caption() {{ return {LOST}; }}",
    "src/Note.tsx": f"\n\nexport default function Note() {{ return {LOST}; }}",
    "src/Page.tsx": 'import Note from "./Note";\nexport default function Page() { return <main><Note /></main>; }',
}


async def test_a_part_gets_a_warning_and_a_whole_page_an_error_in_the_file_at_fault(checker, tmp_path):
    project = Project(tmp_path / "app", APP)

    async def found(name):
        checked = await checker.at(project.place(name, existing=True)).check(APP[name], through="layout")
        return [(each.severity, each.file, each.line) for each in checked.verdict.diagnostics if each.stage == "layout"]

    assert await found("src/Caption.tsx") == [("warning", "src/Caption.tsx", 1)]
    assert await found("src/Page.tsx") == [("error", "src/Note.tsx", 3)]
