"""A component as a Vite project, with the files and the packages that it needs."""

from pathlib import Path

from gridweave.check.tools.stack import Stack
from gridweave.check.workspace.packages import types_package
from gridweave.check.workspace.tree import SCRIPTS
from gridweave.check.workspace.vendor import PROVIDERS
from gridweave.export.component import Component
from gridweave.export.contents import Contents, from_the_entry
from gridweave.export.formats import Folder
from gridweave.export.packages import built_in_version, versions, with_peers
from gridweave.export.templating import as_json, render

# The toolchain has no use for these, so there is no installed version to read.
_VITE = {"vite": "8.4.6", "@vitejs/plugin-react": "6.4.0"}
_NODE = "^20.19.0 || >=22.12.0"
_TEMPLATED = ("README.md", "index.html", "vite.config.ts", "src/main.tsx")
_OPTIONS = {"allowJs": True, "allowImportingTsExtensions": True, "noUncheckedSideEffectImports": False}
_TEXTS = (*SCRIPTS, ".css")


def vite_project(component: Component, contents: Contents, stack: Stack) -> Folder:
    copied = {
        name: path.read_text("utf-8", errors="replace") if name.endswith(_TEXTS) else path.read_bytes()
        for name, path in contents.files.items()
    }
    options = {**_OPTIONS, "paths": contents.aliases, **contents.options}
    values = {
        "component": component,
        "contents": contents,
        "mounted": from_the_entry(contents.preview or component.path),
        "providers_module": PROVIDERS,
        "tailwind": stack.tailwind,
        "uses_process": any("process.env" in each for each in (component.code, *copied.values()) if type(each) is str),
    }
    folders = sorted({name.partition("/")[0] for name in ("src/", component.path, *copied) if "/" in name})
    files = {
        **copied,
        component.path: component.code,
        **{name: render(f"vite/{Path(name).name}", **values) for name in _TEMPLATED},
        ".gitignore": "node_modules\ndist\n",
        "package.json": as_json(_package(component, contents, stack)),
        "tsconfig.json": as_json({"compilerOptions": {**stack.compiler_options, **options}, "include": folders}),
    }
    if component.graph:
        # A project's older packages may name peers that are older than this Vite and TypeScript.
        files[".npmrc"] = "legacy-peer-deps=true\n"
    return Folder(component.slug, dict(sorted(files.items())))


def _package(component: Component, contents: Contents, stack: Stack) -> dict[str, object]:
    needed = with_peers({"react", "react-dom", *contents.packages}, stack)
    tools = (
        versions([*map(types_package, needed), *contents.tools], stack)
        | _VITE
        | {"typescript": built_in_version("typescript")}
    )
    if stack.tailwind == 4:
        # An older release of the plugin does not know this Vite.
        tools |= dict.fromkeys(["tailwindcss", "@tailwindcss/vite"], built_in_version("tailwindcss"))
    return {
        "name": component.slug,
        "private": True,
        "type": "module",
        "engines": {"node": _NODE},
        "scripts": {"dev": "vite", "build": "vite build", "preview": "vite preview", "typecheck": "tsc"},
        "dependencies": versions(needed, stack),
        "devDependencies": dict(sorted(tools.items())),
    }
