"""A component as a Vite project, with the kit files and the packages that it needs."""

import re
from pathlib import Path

from gridweave.check.code.source import Source
from gridweave.check.judge import Judge
from gridweave.check.tools.stack import Stack, source_file
from gridweave.export.component import Component, specifiers_in
from gridweave.export.formats import Folder
from gridweave.export.packages import packages_of, versions, with_peers
from gridweave.export.templating import as_json, render

# The toolchain has no use for these, so there is no installed version to read.
_VITE = {"vite": "8.4.6", "@vitejs/plugin-react": "6.4.0"}
_NODE = "^20.19.0 || >=22.12.0"
_TEMPLATED = ("README.md", "index.html", "vite.config.ts", "src/main.tsx")
_CSS_IMPORT = re.compile(r'^@import "([^"]+)"', re.MULTILINE)


async def vite_project(component: Component, judge: Judge) -> Folder:
    stack = judge.stack
    kit, specifiers = await _kit_files(component.imports, judge)
    theme = stack.theme.read_text("utf-8")
    uses_next = any(each.startswith("next/") for each in specifiers)
    aliases = {"@/*": ["./src/*"]} | ({"next/*": ["./src/next/*"]} if uses_next else {})
    file = f"components/{component.slug}.{component.source.language}"
    options = {**stack.compiler_options, "allowJs": True, "allowImportingTsExtensions": True, "paths": aliases}
    values = {
        "component": component,
        "file": file,
        "uses_next": uses_next,
        "uses_process": bool(component.syntax.references("process")),
    }
    files = {
        **{name: render(f"vite/{Path(name).name}", **values) for name in _TEMPLATED},
        ".gitignore": "node_modules\ndist\n",
        "package.json": as_json(_package(component, specifiers, theme, stack)),
        "tsconfig.json": as_json({"compilerOptions": options, "include": ["src"]}),
        "src/index.css": theme,
        f"src/{file}": component.code,
        **{f"src/{Path(each).name}": (stack.root / each).read_text("utf-8") for each in stack.declarations},
        **{f"src/{path.relative_to(stack.theme.parent.resolve()).as_posix()}": text for path, text in kit.items()},
    }
    return Folder(component.slug, dict(sorted(files.items())))


def _package(component: Component, specifiers: set[str], theme: str, stack: Stack) -> dict[str, object]:
    needed = with_peers(packages_of({"react", "react-dom", *specifiers}, stack), stack)
    tools = versions(["typescript", "@types/react", "@types/react-dom", *_CSS_IMPORT.findall(theme)], stack)
    tools |= _VITE | {"@tailwindcss/vite": tools["tailwindcss"]}
    return {
        "name": component.slug,
        "private": True,
        "type": "module",
        "engines": {"node": _NODE},
        "scripts": {"dev": "vite", "build": "vite build", "preview": "vite preview", "typecheck": "tsc"},
        "dependencies": versions(needed, stack),
        "devDependencies": dict(sorted(tools.items())),
    }


async def _kit_files(imports: list[str], judge: Judge) -> tuple[dict[Path, str], set[str]]:
    """The text of each kit file that these imports lead to, and every specifier met on the way."""
    texts: dict[Path, str] = {}
    specifiers = set(imports)
    pending = [judge.stack.file_of(each) for each in imports]
    while pending:
        if (found := pending.pop()) and (file := found.resolve()) not in texts:
            texts[file] = file.read_text("utf-8")
            imported = specifiers_in(await judge.parse(Source(texts[file], "tsx")))
            specifiers.update(imported)
            pending += [source_file(file.parent / each) for each in imported if each.startswith(".")]
    return texts, specifiers
