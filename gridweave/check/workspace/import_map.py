"""Which of a project's files import which."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import SCRIPTS, Tree


class ImportMap:
    def __init__(self, layout: Layout, tree: Tree) -> None:
        self.layout = layout
        self.tree = tree
        self._mentions: dict[tuple[str, re.Pattern[str]], bool] = {}

    def mentions(self, name: str, pattern: re.Pattern[str]) -> bool:
        if (name, pattern) not in self._mentions:
            self._mentions[name, pattern] = bool(pattern.search(self.tree.text(name)))
        return self._mentions[name, pattern]

    def importers(self, name: str) -> list[str]:
        return self._importers.get(name, [])

    def leading_to(self, name: str) -> list[str]:
        """The files that import it, directly or through others, the nearest first."""
        return _walk([name], self.importers)[1:]

    def reached_from(self, names: Iterable[str], ends_at: Callable[[str], bool] = lambda name: False) -> list[str]:
        """These files, and all that they import, directly or through others."""
        return _walk(names, lambda name: [] if ends_at(name) else self.layout.imported_by(name, self.tree))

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
            for imported in self.layout.imported_by(name, self.tree):
                importers[imported].append(name)
        return importers


def _walk(names: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(names))
    seen = set(found)
    for name in found:
        found += [each for each in neighbours(name) if each not in seen]
        seen.update(neighbours(name))
    return found
