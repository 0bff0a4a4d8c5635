"""The program in which TypeScript sees a file of a project."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any

from gridweave.check.workspace.layout import Layout
from gridweave.check.workspace.tree import SCRIPTS, TEST_FILE, Tree
from gridweave.check.workspace.tsconfig import Config

# Next.js writes these declarations when it first runs, so a fresh clone has none.
_NEXT = '/// <reference types="next" />\n/// <reference types="next/image-types/global" />\n'
_NEXT_ROUTES = """
type PageProps<Route = string> = { params: Promise<any>; searchParams: Promise<any> };
type LayoutProps<Route = string> = { params: Promise<any>; children: import("react").ReactNode; [slot: string]: any };
type RouteContext<Route = string> = { params: Promise<any> };
"""
# Where the project checks no types, nothing of its own declares what its tools provide.
_UNTYPED = (
    "declare var process: any, require: any, module: any;\ninterface ImportMeta { env: any; glob: any; hot: any }\n"
)
_UNTYPED_TEST = (
    "declare var describe, it, test, expect, vi, jest, cy, global, beforeEach, afterEach, beforeAll, afterAll;\n"
)


class Programs:
    """For the files as they are at one moment."""

    def __init__(self, layout: Layout, tree: Tree) -> None:
        self._layout = layout
        self._tree = tree
        self._checked: set[str] = set()

    def is_checked_by_the_build(self, name: str) -> bool:
        config = self._config_for(name)
        if not config or "tsconfig.json" not in self._tree:
            return False
        # A build does not check the tests that its tsconfig leaves out.
        if TEST_FILE.search(name) and not config.covers(self._layout.root / name):
            return False
        return name.endswith((".ts", ".tsx", ".mts", ".cts")) or bool(config.options.get("checkJs"))

    def for_checking(self, name: str) -> dict[str, Any]:
        """Once several files have been asked for, one program of all their kind is quicker than one for each."""
        self._checked.add(name)
        others = self._by_kind.get(self._kind(name), []) if self._is_one_of_many else []
        return self.of(name) | ({"together": True, "others": others} if name in others else {})

    def for_inputs(self, name: str, others: list[str], *, is_as_saved: bool) -> dict[str, Any]:
        """One that holds these files, and in which null is never overlooked."""
        program = self.of(name) | {"ownOptions": None, "decides": False, "others": others}
        if is_as_saved and self._is_one_of_many:
            program |= {"together": True, "others": [each for each in self._sources if each.endswith(SCRIPTS)]}
        # Every file gets the same options, so that all can share one program.
        usual = self.of(f"{self._layout.home}/Component.tsx".lstrip("/"))
        return program | {"options": usual["options"], "ambient": usual["ambient"]}

    @property
    def _is_one_of_many(self) -> bool:
        return len(self._checked) > max(3, len(self._sources) // 100)

    def of(self, name: str) -> dict[str, Any]:
        """As `esbuild/toolchain/types.mjs` takes it."""
        layout, config, decides = self._layout, self._config_for(name), self.is_checked_by_the_build(name)
        options = config.compiler_options(layout.typescript) if config else {}
        ambient = _NEXT + _NEXT_ROUTES if layout.is_next else ""
        if not decides:
            ambient += _UNTYPED + (_UNTYPED_TEST if TEST_FILE.search(name) else "")
            options = {"allowJs": True, "allowImportingTsExtensions": True, "types": options.get("types", [])}
        aliases = {key: [str(layout.root / each) for each in targets] for key, targets in layout.aliases.items()}
        needs_its_own = decides and config and config.needs_its_own_compiler(layout.typescript)
        return {
            "file": name,
            "ownOptions": config.as_written() | {"paths": aliases} if config and needs_its_own else None,
            "decides": decides,
            "options": options | {"paths": aliases},
            "ambient": ambient,
            "version": self._tree.version,
            "sources": self._sources,
            "overlay": self._overlay,
        }

    def _config_for(self, name: str) -> Config | None:
        return self._layout.config_for(self._layout.root / name)

    def _kind(self, name: str) -> Hashable:
        """Files of one kind have the same program but for their names."""
        config, decides = self._config_for(name), self.is_checked_by_the_build(name)
        is_covered = bool(config and config.covers(self._layout.root / name))
        return id(config), is_covered, decides, not decides and bool(TEST_FILE.search(name))

    @cached_property
    def _by_kind(self) -> dict[Hashable, list[str]]:
        kinds = defaultdict(list)
        for name in self._sources:
            if name.endswith(SCRIPTS):
                kinds[self._kind(name)].append(name)
        return kinds

    @cached_property
    def _overlay(self) -> dict[str, str]:
        return self._tree.overlaid(self._sources)

    @cached_property
    def _sources(self) -> list[str]:
        names = self._tree.ending(*SCRIPTS, ".json")
        return [each for each in names if not each.startswith(("public/", "package-lock"))]
