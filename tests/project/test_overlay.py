"""Files that are not written stand in the place of those on disk."""

import asyncio

from gridweave.check.workspace.tree import Tree
from tests.support.projects import VITE, errors, showing

HEAD = 'import { words } from "@/lib/words";\nimport data from "./data.json";\nimport { useNotes } from "@/lib/notes";'
CODE = showing('<p className="text-accent">{words.toUpperCase()} {data.n} {useNotes().total.toFixed(0)}</p>', HEAD)
OVERLAY = {
    "src/lib/words.ts": 'export const words = "new";',
    "src/data.json": b'{"n": 4}',
    "src/lib/notes.ts": "export const useNotes = () => ({ total: 2 });",
    "src/index.css": VITE["src/index.css"] + '@import "./accent.css";',
    "src/accent.css": "@theme { --color-accent: #654321; }",
}


async def test_linking_types_and_tailwind_see_it_while_other_checks_do_not(new, project):
    on_disk = Tree(project.root).version
    overlaid, plain, deleted = await asyncio.gather(
        new.over(OVERLAY).check(CODE, through="render"),
        new.check(CODE, through="types"),
        new.over({"src/lib/notes.ts": None}).check(CODE, through="bundle"),
    )
    assert overlaid.verdict.diagnostics == [] and overlaid.verdict.status == "passed"
    assert errors(plain) == [("bundle", "unknown-file")] * 2 + [("types", "unknown-property")]
    assert errors(deleted) == [("bundle", "unknown-file")] * 3
    assert Tree(project.root).version == on_disk


def test_it_holds_only_what_the_project_could(project):
    tree = Tree(project.root)
    outside = dict.fromkeys(["../a.ts", "/a.ts", ".env", "src/.a.ts", "node_modules/a/b.js", "dist/a.js", "a.key"], "x")
    same = {"src/index.css": VITE["src/index.css"], "src/never.ts": None}
    assert tree.under(outside | same).version == tree.version
