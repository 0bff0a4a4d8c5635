"""Each thing that a verdict depends on holds a number that shows in it, so a stale verdict has a wrong number."""

import random
import re

import pytest

from gridweave.check.checker import Checker
from gridweave.check.files import check_files
from gridweave.check.workspace.tree import digest
from gridweave.install import paths
from gridweave.settings import Settings
from tests.support.projects import VITE, Project

CARD = """import { useContext } from "react";
import { helper } from "@/lib/helper";
import { Mode } from "@/lib/mode";
import type { Kind } from "@/lib/kinds";
import data from "./data.json";
import note from "./note.yaml?raw";
import classes from "./card.module.css";
import "./card.css";

export default function Card({ label, kind }: { label: string; kind: Kind }) {
  const mode = useContext(Mode);
  const declared: Declared = "none";
  const [plain, linked]: [Window["plain"], Window["linked"]] = ["none", "none"];
  const sheet = getComputedStyle(document.body).getPropertyValue("--sheet");
  const variable = Object.keys(import.meta.env).filter((each) => each.startsWith("VITE_"));
  const seen = [helper, mode, label, kind, data.text, note, Object.keys(classes), sheet, variable];
  if (seen.length) throw new Error(seen.join(" "));
  return <p>{[declared, plain, linked]}</p>;
}
"""
FIXED = {
    "src/Card.tsx": CARD,
    "src/lib/helper.ts": 'export { deep as helper } from "./deep";',
    "src/lib/kinds.ts": 'export type { Kind } from "./kind";',
    "src/lib/linked.ts": """import type { Far } from "./far";
declare global {
  interface Window { linked: Far }
}""",
    "src/lib/mode.ts": 'import { createContext } from "react";\nexport const Mode = createContext("");',
    "src/main.tsx": """import { createRoot } from "react-dom/client";
        import App from "./App";
        import "./index.css";
        createRoot(document.getElementById("root")!).render(<App />);""",
}
# By file: the name that shows, and the text, in which @@ stands for the name with its number.
NEEDED = {
    "src/lib/deep.ts": ("deep", 'export const deep = "@@";'),
    "src/lib/kind.ts": ("kind", 'export type Kind = "@@";'),
    "src/declared.d.ts": ("declared", 'type Declared = "@@";'),
    "src/lib/far.ts": ("far", 'export type Far = "@@";'),
    "src/lib/plain.ts": (
        "plain",
        'import "./unused";\ntype P = "@@";\ndeclare global { interface Window { plain: P } }',
    ),
    "src/data.json": ("data", '{"text": "@@"}'),
    "src/note.yaml": ("note", "@@"),
    "src/card.module.css": ("class", ".@@ { color: red }"),
    ".env": ("VITE_V", "@@=a"),
    "src/Page.tsx": (
        "label",
        'import Card from "./Card";\nexport default function Page() { return <Card label="@@" kind={null!} />; }',
    ),
    "src/App.tsx": (
        "mode",
        """import { Mode } from "./lib/mode";
        import Other from "./Other";
        import Page from "./Page";
        export default function App() { return <Mode value="@@"><Page /><Other /></Mode>; }""",
    ),
}
SHEET = {"src/card.css": ("sheet", "body { --sheet: @@ }")}
UNRELATED = {
    "src/Other.tsx": ("other", "export default function Other() { return <p>@@</p>; }"),
    "src/lib/unused.ts": ("unused", 'export const unused = "@@";'),
    "README.md": ("readme", "@@"),
}
ALL = NEEDED | SHEET | UNRELATED


def text_of(name, number):
    word, text = ALL[name]
    return text.replace("@@", f"{word}{number}")


def numbers_in(verdict):
    said = " ".join(each.message for each in verdict.diagnostics)
    return {name: {*map(int, re.findall(rf"\b{word}(\d+)", said))} for name, (word, _) in (NEEDED | SHEET).items()}


@pytest.fixture
def app(tmp_path):
    return Project(tmp_path, VITE | FIXED | {name: text_of(name, 0) for name in ALL})


async def verdict_of(checker, app):
    card = checker.at(app.place("src/Card.tsx", existing=True))
    return (await card.check(CARD, through="render")).verdict.model_copy(update={"preview_id": None})


async def test_no_verdict_is_stale_after_any_edit(checker, app):
    """The times of its stages tell a verdict that was kept from one that was made again."""
    rng, numbers = random.Random(1), dict.fromkeys(ALL, 0)
    last = await verdict_of(checker, app)
    for number, name in enumerate(rng.sample(sorted(ALL), len(ALL)), 1):
        edit, expected = {name: text_of(name, number)}, numbers | {name: number}
        overlaid = None
        if name in NEEDED and name.startswith("src/") and not name.endswith(".yaml") and rng.random() < 0.5:
            overlaid = await verdict_of(checker.over(edit), app)
            assert await verdict_of(checker, app) == last
        app.write(edit)
        verdict, numbers = await verdict_of(checker, app), expected
        assert numbers_in(verdict) == {each: {numbers[each]} for each in NEEDED | SHEET}, name
        assert (verdict == last) == (name in UNRELATED), name
        assert overlaid in (None, verdict), "The same content is the same verdict, written or not."
        assert await verdict_of(checker, app) == verdict, name
        last = verdict

    app.write({"src/Card.preview.tsx": 'export default function Preview(): null { throw new Error("previewed"); }'})
    assert any("previewed" in each.message for each in (await verdict_of(checker, app)).diagnostics)
    (app.root / "src/Card.preview.tsx").unlink()
    app.write({name: text_of(name, numbers[name]) for name in ALL})

    # Another process finds it, and needs no tool for it.
    other = Checker(Settings.load().browser)
    try:
        (report,) = [
            each async for each in check_files(other, [app.root / "src/Card.tsx"], through="render", accept=())
        ]
    finally:
        await other.close()
    assert report.checked.verdict.stages == last.stages

    for entry in (paths.cache_folder() / "verdicts" / digest(app.root)).glob("*/*.json"):
        entry.write_text("{")
    again = await verdict_of(checker, app)
    assert again.stages != last.stages and numbers_in(again) == numbers_in(last)


async def test_the_theme_the_options_and_the_packages_count(checker, tmp_path):
    app = Project(tmp_path)
    code = 'import clsx from "clsx";\nexport const Tag = (props) => <p className={clsx("bg-brand")}>{props.a}</p>;'

    async def codes(through="styles"):
        checked = await checker.at(app.place("src/Tag.tsx", existing=True)).check(code, through=through)
        return sorted(each.stage for each in checked.verdict.errors)

    app.write({"src/Tag.tsx": code})
    assert (await codes("bundle"), await codes()) == ([], ["types"])
    app.write({"tsconfig.base.json": VITE["tsconfig.base.json"].replace('"strict": true', '"strict": false')})
    assert await codes() == []
    app.write({"src/index.css": '@import "tailwindcss";'})
    assert await codes() == ["styles"]
    (app.root / "node_modules/clsx").unlink()
    assert await codes("bundle") == ["bundle"]
