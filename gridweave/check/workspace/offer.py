"""What a model is told of a project: the files that a task is most likely to need, and the theme's colours."""

import asyncio
import math
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from gridweave.check.protocol import OfferedFile
from gridweave.check.static.styles.tailwind import Tailwind
from gridweave.check.workspace.glance import glance, imports_in
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.scripts import Scripts
from gridweave.check.workspace.secrets import secret_in
from gridweave.check.workspace.tree import SCRIPTS, TEST_FILE, Tree

_SHARED = re.compile(r"(?:^|/)(?:components|ui|lib|hooks|utils|data|types|stores?|contexts?)(?:/|\.)")
_NOT_FOR_IMPORT = re.compile(
    r"\.(?:d|preview|config|gen|server)\.|^public/|^(?:src/)?(?:main\.|App\.|routes/|pages/|middleware\.)"
    r"|^(?:src/)?app/(?:.*/)?(?:page|layout|route|loading|error|not-found|template)\."
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_SAYS_NOTHING = frozenset({"the", "and", "with", "for", "each", "that", "use", "component", "default", "index", "src"})
_PALETTE = re.compile(
    "inherit|current|transparent|black|white|(?:slate|gray|zinc|neutral|stone|mauve|olive|mist|taupe|red|orange|amber"
    r"|yellow|lime|green|emerald|teal|cyan|sky|blue|indigo|violet|purple|fuchsia|pink|rose)-\d+"
)
# A string, also one that is cut short, or all from a comment or from JSX text on. Any may hold a key.
_MAY_BE_A_KEY = re.compile(r"""(["'`])(?:\\.|(?!\1).)*\1?|/[/*].*|(?<!=)>[^<]+""")
_MOST_LISTED = 80
_MOST_OUTLINED = 24
_MOST_USES = 5
_LONGEST_USE = 240


def shared_files(tree: Tree) -> list[str]:
    """Those that are meant for any component to import."""
    return [name for name in importable(tree) if _SHARED.search(name)]


async def offered_files(task: str, code: str, file: str, imports: ImportMap, scripts: Scripts) -> list[OfferedFile]:
    """The likeliest first. `code` is that of `file`, if the task is to change it."""
    layout, tree = imports.layout, imports.tree
    names = likeliest_files(task, code, file, imports)
    outlines = await asyncio.gather(*(scripts.outline(name, tree) for name in names[:_MOST_OUTLINED]))
    # An outline has no strings but those of types, and even one of those may be a key.
    declared = {
        name: tuple(text for text in each.values() if not secret_in(name, text))
        for name, each in zip(names, outlines, strict=False)
    }
    return [
        OfferedFile(layout.specifier_for(name, file), _exports(tree, name), declared.get(name, ())) for name in names
    ]


def likeliest_files(task: str, code: str, file: str, imports: ImportMap) -> list[str]:
    """Those that `file` may want to import."""
    layout, tree = imports.layout, imports.tree
    in_use = {layout.find(each, file, tree) for each in imports_in(code)}
    wanted, folder = stems([task]), PurePosixPath(file).parent

    def likelihood(name: str) -> float:
        path, seen = PurePosixPath(name), glance(tree, name)
        title = stems([path.parent.name if path.stem == "index" else path.stem])
        named = len(title & wanted) / max(len(title), 1)
        touched = bool(stems([str(path.parent), *seen.values, *seen.types]) & wanted)
        is_part, is_shared = "/ui/" in name, bool(_SHARED.match(name.removeprefix(f"{layout.home}/")))
        is_near = path.parent == folder
        # Another feature's data is often wanted, and its components seldom are.
        is_private = path.suffix in (".tsx", ".jsx") and not (is_part or is_shared or is_near or "data" in path.parts)
        bearing = (6 * named + 3 * touched) / (3 if is_private else 1)
        return (
            12 * (name in in_use)
            + bearing
            + 2 * is_part
            + is_shared
            + is_near
            + math.log1p(len(imports.importers(name)))
        )

    names = [name for name in importable(tree) if name != file and _exports(tree, name)]
    # To import a file that leads back to this one would make a cycle.
    cyclic = set(imports.leading_to(file)) - in_use
    return sorted((name for name in names if name not in cyclic), key=likelihood, reverse=True)[:_MOST_LISTED]


def uses_of(file: str, imports: ImportMap) -> list[str]:
    """Some places where other files render or call what this one exports."""
    uses = []
    for importer in imports.importers(file):
        text = imports.tree.text(importer)
        for clause, specifier in re.findall(r"""import\s+([^"';]+?)\s+from\s*["']([^"']+)""", text):
            names = "|".join(re.findall(r"\w+", clause))
            is_ours = names and imports.layout.find(specifier, importer, imports.tree) == file
            if is_ours and (use := re.search(rf"<(?:{names})\b(?:=>|[^>])*>|\b(?:{names})\(.*", text)):
                shown = _MAY_BE_A_KEY.sub('"…"', " ".join(use[0].split()))
                uses.append(f"{importer}: {shown[:_LONGEST_USE]}")
        if len(uses) >= _MOST_USES:
            break
    return uses


async def own_colours(tailwind: Tailwind) -> list[str]:
    """Those that the theme adds to Tailwind's. Of all utilities, `caret` takes nothing but a colour."""
    classes = await tailwind.classes()
    colours = [each.removeprefix("caret-") for each in classes if each.startswith("caret-")]
    return [each for each in colours if not _PALETTE.fullmatch(each)]


def importable(tree: Tree) -> list[str]:
    return [name for name in tree.ending(*SCRIPTS) if not (_NOT_FOR_IMPORT.search(name) or TEST_FILE.search(name))]


def _exports(tree: Tree, name: str) -> tuple[str, ...]:
    seen = glance(tree, name)
    return (*seen.values, *(f"type {each}" for each in seen.types))


def stems(texts: Iterable[str]) -> set[str]:
    return {word.lower().removesuffix("s") for text in texts for word in _WORD.findall(text)} - _SAYS_NOTHING
