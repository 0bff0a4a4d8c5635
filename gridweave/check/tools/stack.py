"""What code is checked against."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridweave.install import paths

FEATURED = ("react", "lucide-react", "recharts", "motion", "date-fns", "clsx", "tailwind-merge")
FOR_FORMS = ("react-hook-form", "@hookform/resolvers", "zod")
COMPILER_OPTIONS = {
    "target": "esnext",
    "lib": ["esnext", "dom"],
    "module": "esnext",
    "moduleResolution": "bundler",
    "moduleDetection": "force",
    "jsx": "react-jsx",
    "types": [],
    "skipLibCheck": True,
    "noEmit": True,
}


@dataclass(frozen=True)
class Module:
    """Something that a component may import."""

    exports: frozenset[str]
    """Its values at run time, without its types."""
    package: str | None = None
    """None for a file of the stack's own."""
    version: str | None = None
    subpath: bool = False
    """A second way to what another module offers, which is never suggested."""
    is_open: bool = False
    """It may export more than is listed, which only its types can tell."""

    def lacks(self, name: str) -> bool:
        return not self.is_open and name not in self.exports


@dataclass(frozen=True)
class Stack:
    root: Path
    readable: tuple[str, ...]
    """The folders, from `root`, that types may come from."""
    modules: Mapping[str, Module]
    """By import specifier. Nothing else resolves."""
    featured: tuple[str, ...]
    """The packages that models are told of. The others are there for the kit's sake."""
    aliases: Mapping[str, str]
    """As `paths` in a tsconfig: from a specifier's pattern to a pattern under `root`."""
    declarations: tuple[str, ...]
    """Files under `root` whose global types every component sees."""
    compiler_options: Mapping[str, Any]
    sheet: Path | None
    """The style sheet that imports Tailwind."""
    prebuilt: Path
    """The modules, built for the page."""
    tailwind: int | None = 4
    """Its major version."""
    tailwind_config: Path | None = None
    is_project: bool = False
    overlay: Mapping[str, str] = field(default_factory=dict)
    """By path, the texts of the theme's files that are not as on disk."""

    @property
    def packages(self) -> dict[str, str]:
        versions = {each.package: each.version or "" for each in self.modules.values()}
        return {package: versions[package] for package in self.featured}

    @property
    def theme(self) -> Path:
        """`sheet`, of a stack that is known to have one."""
        assert self.sheet
        return self.sheet

    def file_of(self, specifier: str) -> Path | None:
        """The source file that an aliased specifier stands for."""
        for pattern, target in self.aliases.items():
            if specifier.startswith(prefix := pattern.removesuffix("*")):
                return source_file(self.root / target.replace("*", specifier.removeprefix(prefix)))
        return None


def source_file(stem: Path) -> Path | None:
    """The file that an import without an extension leads to."""
    return next((file for suffix in (".tsx", ".ts") if (file := Path(f"{stem}{suffix}")).is_file()), None)


def built_in_packages() -> dict[str, str]:
    """The built-in stack's `packages`, which are known without installing it."""
    pinned = json.loads((paths.ASSETS / "package.json").read_bytes())["dependencies"]
    return {package: pinned[package] for package in (*FEATURED, *FOR_FORMS)}


def built_in_parts() -> list[str]:
    """The files of the kit, under `@/components/ui`."""
    return sorted(file.stem for file in (paths.ASSETS / "esbuild/kit/components/ui").glob("*.tsx"))


def built_in_stack(root: Path) -> Stack:
    """React, Tailwind, the pinned packages and the kit, as installed in `root`."""
    manifest = json.loads((root / "prebuilt/manifest.json").read_bytes())
    return Stack(
        root=root,
        readable=("node_modules", "esbuild"),
        modules={
            specifier: Module(frozenset(each["exports"]), each["package"], each["version"], each.get("subpath", False))
            for specifier, each in manifest["modules"].items()
        },
        featured=(*FEATURED, *FOR_FORMS),
        aliases={"@/*": "./esbuild/kit/*", "next/*": "./esbuild/kit/next/*"},
        declarations=("esbuild/toolchain/ambient.d.ts",),
        compiler_options=COMPILER_OPTIONS,
        sheet=root / "esbuild/kit/theme.css",
        prebuilt=root / "prebuilt",
    )
