"""Digests of the content that a result depends on."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from uuid import uuid4

from gridweave import limits
from gridweave.check.workspace import reads
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, Stamp, Tree, digest, stamp_of

Imports = frozenset[tuple[str, str]]
"""Each is an importer and a specifier."""


class Fingerprints:
    """For the files as they are at one moment."""

    def __init__(self, layout: Layout, tree: Tree) -> None:
        self._layout = layout
        self._tree = tree
        self._targets: dict[str, list[tuple[str, str]]] = {}
        self._files: dict[str, str] = {}

    def of_file(self, name: str) -> str:
        """One that has been written since that moment gets a digest that matches no other."""
        tree = self._tree
        if name in self._files:
            return self._files[name]
        if name in tree.overlay:
            content = tree.overlay[name]
            return "" if content is None else hashlib.sha256(content).hexdigest()
        if name in tree:
            return self._files.setdefault(name, _of_content(tree.root / name, tree.stamps[name]))
        stamp = stamp_of(tree.root / name)
        return _of_content(tree.root / name, stamp) if stamp else ""

    def of_types(self, name: str, untyped: Imports = frozenset()) -> str:
        """Of all that TypeScript can draw on for a file. No type comes through the `untyped` imports."""
        reads.note(reached := self._reached([name], untyped))
        return digest(self._of_globals, self._of_files(reached))

    def note_types(self, specifiers: Iterable[str], importer: str) -> None:
        """The compiler reads by itself what these lead to."""
        reads.note(self._reached((name for each in specifiers for name in self._meant(each, importer)), frozenset()))

    @cached_property
    def of_project(self) -> str | None:
        """Of what any check may use without reading a file: the set-up, the names of the files and how they are linked.

        None if the theme takes in a file from outside the project, whose changes would go unseen.
        """
        layout, tree = self._layout, self._tree
        themes = [(each, name) for name in layout.theme_files for each in glance(tree, name).imports]
        if any(each.startswith(".") and not layout.find(each, name, tree) for each, name in themes):
            return None
        glances = [glance(tree, name) for name in tree.ending(*SCRIPTS, ".css")]
        return digest(layout.settings, sorted(tree.stamps), glances, self._of_files(self.shared))

    @cached_property
    def shared(self) -> set[str]:
        """The files that bear on every other."""
        sheets = [name for name in self._tree.ending(*SHEETS) if ".module." not in name]
        return {*sheets, *self._layout.theme_files, "package.json", *self._globals}

    @cached_property
    def _globals(self) -> set[str]:
        """The files whose declarations every file sees, with those that they draw on."""
        scripts = [name for name in self._tree.ending(*SCRIPTS) if not name.startswith("public/")]
        names = (name for name in scripts if name.endswith(".d.ts") or glance(self._tree, name).augmentations is None)
        return self._reached(names, frozenset())

    @cached_property
    def _of_globals(self) -> str:
        blocks = [(name, glance(self._tree, name).augmentations) for name in self._tree.ending(*SCRIPTS)]
        return digest([each for each in blocks if each[1]], self._of_files(self._globals))

    def _of_files(self, names: Iterable[str]) -> str:
        return digest([(name, self.of_file(name)) for name in sorted(names)])

    def _reached(self, names: Iterable[str], untyped: Imports) -> set[str]:
        seen = set(pending := list(names))
        while pending:
            for specifier, target in self._targets_of(name := pending.pop()):
                if target not in seen and (name, specifier) not in untyped:
                    seen.add(target)
                    pending.append(target)
        return seen

    def _targets_of(self, name: str) -> list[tuple[str, str]]:
        if name not in self._targets:
            specifiers = glance(self._tree, name).imports if name.endswith(SCRIPTS) and name in self._tree else ()
            self._targets[name] = [(each, target) for each in specifiers for target in self._meant(each, name)]
        return self._targets[name]

    def _meant(self, specifier: str, importer: str) -> list[str]:
        """Where there are both `a.ts` and `a.tsx`, TypeScript and a bundler may each take another."""
        names = self._layout.candidates(specifier, importer)
        return [each for each in names if each in self._tree and each.endswith((*SCRIPTS, ".json"))]


@lru_cache(maxsize=limits.PROJECT_FILES)
def _of_content(file: Path, stamp: Stamp) -> str:
    try:
        found = hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""
    except OSError:
        return uuid4().hex
    return found if stamp_of(file) == stamp else uuid4().hex
