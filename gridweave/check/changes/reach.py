"""The files that a change bears on, in the order in which they are worth checking."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from gridweave.check.changes.difference import Difference
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, TEST_FILE

_MOUNTS_ANOTHER = re.compile(r"\.(?:preview|stories)\.\w+$")
_NOT_APP_CODE = re.compile(r"\.(?:d|config|min)\.\w+$|^public/")
# The users of a changed component go before all those that merely have a changed theme.
_BY_WAY_OF_ALL = 3
_MAY_MATTER = (*SCRIPTS, *SHEETS, "package.json", "package-lock.json")


class Reach:
    def __init__(self, difference: Difference, before: ImportMap, after: ImportMap, retested: Sequence[str]) -> None:
        """`retested` are the components whose saved tests differ."""
        self._difference, self._before, self._after = difference, before, after
        self._packages = tuple(each.removesuffix("package.json") for each in after.tree.ending("/package.json"))
        self.changed = [
            each for each in sorted({*difference.names, *retested}) if each in after.tree and self._is_app_code(each)
        ]
        self.distances: dict[str, int] = {}
        """Of each user, from the nearest file that differs."""
        self.unjudged: list[str] = []
        for name in difference.names:
            users = {each: far for each, far in self._leading_to(name) if self._is_app_code(each)}
            for each, far in users.items():
                self.distances[each] = min(far, self.distances.get(each, far))
            if not users and name in after.tree and name not in self.changed and name.endswith(_MAY_MATTER):
                self.unjudged.append(name)
        for each in self.changed:
            self.distances.pop(each, None)

    @property
    def users(self) -> list[str]:
        return sorted(self.distances, key=lambda each: (self.distances[each], each))

    def chosen(self, most: int, suspects: Collection[str]) -> list[str]:
        """Those that seem broken, then the nearest components, and of these the least like any before them."""
        users = self.users
        if len(users) <= most:
            return users
        orphaned = {each for name in self._difference.deleted for each in self._before.importers(name)}
        first = [each for each in users if each in suspects]
        first += [each for each in users if each in orphaned and each not in suspects]
        rest = [each for each in users if each not in first and self.is_a_component(each)]
        return [*first, *self._most_different(rest, most - len(first))][:most]

    def ways_from(self, user: str) -> tuple[str, ...]:
        """Those of its imports that differ, or lead to a file that does."""
        imported = self._before.layout.imported_by(user, self._before.tree) if user in self._before.tree else []
        return tuple(each for each in imported if each in self.distances or each in self._difference.names)

    def is_a_component(self, name: str) -> bool:
        has_markup = name.endswith("x") or (name.endswith(".js") and "</" in self._after.tree.text(name))
        return has_markup and not TEST_FILE.search(name)

    def _most_different(self, names: Sequence[str], count: int) -> Iterator[str]:
        traits = {each: {*glance(self._after.tree, each).imports, *PurePosixPath(each).parents} for each in names}
        likeness = dict.fromkeys(names, 0.0)
        for _ in range(min(count, len(names))):
            yield (best := min(likeness, key=lambda each: (self.distances[each], likeness[each], -len(traits[each]))))
            del likeness[best]
            for each, was in likeness.items():
                likeness[each] = max(was, len(traits[each] & traits[best]) / len(traits[each] | traits[best]))

    def _leading_to(self, name: str) -> Iterator[tuple[str, int]]:
        """An import of a deleted file leads to it only on the side before."""
        tree, found = self._after.tree, [(name, 0)]
        seen = {name}
        for current, far in found:
            importers = [*self._after.importers(current), *self._before.importers(current)]
            steps = dict.fromkeys(importers, 1) | dict.fromkeys(self._seeing(current), 1)
            if self._is_for_all(current):
                steps = dict.fromkeys(tree.ending(*SCRIPTS), _BY_WAY_OF_ALL) | steps
            for each, step in steps.items():
                if each not in seen and each in tree:
                    seen.add(each)
                    found.append((each, far + step))
                    yield found[-1]

    def _seeing(self, name: str) -> list[str]:
        """The files that depend on it without a script's import."""
        tree, layout = self._after.tree, self._after.layout
        if _MOUNTS_ANOTHER.search(name):
            return [each for suffix in SCRIPTS if (each := _MOUNTS_ANOTHER.sub(suffix, name)) in tree]
        sheets = tree.ending(".css") if name.endswith(".css") else ()
        return [each for each in sheets if name in layout.imported_by(each, tree)]

    def _is_for_all(self, name: str) -> bool:
        declares_globals = name.endswith(".d.ts") and name in self._difference.names and not self._after.importers(name)
        return declares_globals or name in self._for_all or "gridweave.wrapper." in name

    @cached_property
    def _for_all(self) -> set[str | None]:
        """The theme, the sheets that the app's entry imports, and the compiler's settings."""
        names: set[str | None] = set()
        for side in (self._before, self._after):
            layout, root = side.layout, side.tree.root
            names |= {*layout.theme_files, *(layout.find(*each, side.tree) for each in layout.global_sheets)}
            read = [file for each in layout.configs for file in each.read if file.is_relative_to(root)]
            names |= {each.relative_to(root).as_posix() for each in read}
        return names

    def _is_app_code(self, name: str) -> bool:
        """As opposed to a tool's, a server's or another package's, which other rules apply to."""
        if not name.endswith(SCRIPTS) or _NOT_APP_CODE.search(name) or name.startswith(self._packages):
            return False
        home = self._after.layout.home
        return name.endswith("x") or name.startswith(f"{home}/") or name in self._behind_components

    @cached_property
    def _behind_components(self) -> set[str]:
        return set(self._after.reached_from(filter(self.is_a_component, self._after.tree.ending(*SCRIPTS))))
