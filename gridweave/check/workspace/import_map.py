"""Which of a project's files import which."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from gridweave.check.workspace import reads
from gridweave.check.workspace.fingerprints import Fingerprints
from gridweave.check.workspace.glance import glance, mentions
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import SCRIPTS, Tree


class ImportMap:
    def __init__(self, layout: Layout, tree: Tree) -> None:
        self.layout = layout
        self.tree = tree
        self.fingerprints = Fingerprints(layout, tree)
        self._mentioning: dict[re.Pattern[str], frozenset[str]] = {}
        self._imported: dict[str, list[str]] = {}

    def mentions(self, name: str, pattern: re.Pattern[str]) -> bool:
        return name in self.mentioning(pattern)

    def mentioning(self, pattern: re.Pattern[str]) -> frozenset[str]:
        """The scripts, style sheets and HTML files that hold it."""
        reads.note_search(pattern)
        if pattern not in self._mentioning:
            names = self.tree.ending(*SCRIPTS, ".css", ".html")
            self._mentioning[pattern] = frozenset(name for name in names if mentions(self.tree, name, pattern))
        return self._mentioning[pattern]

    def imported_by(self, name: str) -> list[str]:
        if name not in self._imported:
            self._imported[name] = self.layout.imported_by(name, self.tree)
        return self._imported[name]

    def importers(self, name: str) -> list[str]:
        return self._importers.get(name, [])

    def leading_to(self, name: str) -> list[str]:
        """The files that import it, directly or through others, the nearest first."""
        return self.users_of([name])[1:]

    def users_of(self, names: Iterable[str]) -> list[str]:
        """These files, and all that lead to them."""
        return _walk(names, self.importers)

    def reached_from(self, names: Iterable[str], ends_at: Callable[[str], bool] = lambda name: False) -> list[str]:
        """These files, and all that they import, directly or through others."""
        return _walk(names, lambda name: [] if ends_at(name) else self.imported_by(name))

    def foreign(self, names: Iterable[str]) -> set[str]:
        """The specifiers in these files that lead to none of the project's own."""
        return {
            each
            for name in names
            if name.endswith((*SCRIPTS, ".css"))
            for each in glance(self.tree, name).imports
            if not self.layout.find(each.partition("?")[0], name, self.tree)
        }

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        importers = defaultdict(list)
        for name in self.tree.ending(*SCRIPTS):
            for imported in self.imported_by(name):
                importers[imported].append(name)
        return importers


def _walk(names: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(names))
    seen = set(found)
    for name in found:
        found += [each for each in neighbours(name) if each not in seen]
        seen.update(neighbours(name))
    return found
