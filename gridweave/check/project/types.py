"""The program in which TypeScript sees a file of a project."""

from typing import Any

from gridweave.check.project.layout import Layout
from gridweave.check.project.tree import SCRIPTS, TEST_FILE, Tree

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


def is_checked_by_the_build(name: str, layout: Layout, tree: Tree) -> bool:
    config = layout.config_for(layout.root / name)
    if not config or "tsconfig.json" not in tree:
        return False
    # A build does not check the tests that its tsconfig leaves out.
    if TEST_FILE.search(name) and not config.covers(layout.root / name):
        return False
    return name.endswith((".ts", ".tsx", ".mts", ".cts")) or bool(config.options.get("checkJs"))


def program_for(name: str, layout: Layout, tree: Tree) -> dict[str, Any]:
    """As `esbuild/toolchain/types.mjs` takes it."""
    config = layout.config_for(layout.root / name)
    options = config.compiler_options(layout.typescript_major) if config else {}
    decides = is_checked_by_the_build(name, layout, tree)
    ambient = _NEXT + _NEXT_ROUTES if layout.is_next else ""
    if not decides:
        ambient += _UNTYPED + (_UNTYPED_TEST if TEST_FILE.search(name) else "")
        options = {"allowJs": True, "allowImportingTsExtensions": True, "types": options.get("types", [])}
    aliases = {key: [str(layout.root / each) for each in targets] for key, targets in layout.aliases.items()}
    return {
        "file": name,
        "decides": decides,
        "options": options | {"paths": aliases},
        "ambient": ambient,
        "version": tree.version,
        "sources": [
            each for each in tree.ending(*SCRIPTS, ".json") if not each.startswith(("public/", "package-lock"))
        ],
    }
