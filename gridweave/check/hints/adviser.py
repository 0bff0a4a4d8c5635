"""What to do about a module, an export or a name that is not there."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gridweave.check.code.imports import (
    Imported,
    add_import,
    imported_names,
    move_import,
    names_in,
    rename_import,
    statement_for,
)
from gridweave.check.code.source import Edit
from gridweave.check.code.syntax import Node, Syntax
from gridweave.check.findings import Advice, Fix, listed
from gridweave.check.hints.catalogue import Catalogue, is_brand, nearest
from gridweave.check.hints.usage import ICONS, Export, Usage

_KIT = "@/components/ui/"


@dataclass(frozen=True)
class Adviser:
    syntax: Syntax
    catalogue: Catalogue

    @cached_property
    def imported(self) -> set[str]:
        """The modules that the file takes names from."""
        return {each.module for each in imported_names(self.syntax)}

    def on_undefined(self, name: str, types: Mapping[str, Sequence[str]]) -> Advice | None:
        """`types` has the types that some modules export, for a name that is used only as a type."""
        usage = self._usage(name)
        if usage.is_value:
            exports = usage.narrow(self._exporting(name))
        else:
            exports = [Export(module, name, is_type=True) for module, names in types.items() if name in names]
        if not exports:
            return _on_brand(name)
        statements = [f"`{statement_for(each.module, each.name, name, is_type=each.is_type)}`" for each in exports]
        if len(exports) > 1 or not usage.is_certain(export := exports[0]):
            return Advice(f"Define it, or add the import that you mean: {listed(statements)}.")
        edit = add_import(self.syntax, export.module, export.name, name, is_type=export.is_type)
        return Advice(f"Add {statements[0]}.", Fix(f"Imported {name} from {export.module}.", [edit]))

    def on_missing_export(self, imported: Imported) -> Advice:
        name = imported.local if imported.name == "default" else imported.name
        module = self.catalogue.stack.modules[imported.module]
        if imported.name == "default" and name in module.exports:
            return self._move(imported, Export(imported.module, name))
        if not self.syntax.references(imported.local) and not self._exporting(name):
            hint = "It is not used: remove it from the import."
        else:
            hint = self.what_there_is(name, imported.module)
        elsewhere = self._usage(imported.local).narrow(self._exporting(name))
        # What is missing from the kit is no icon, unless it is used as one.
        if len(elsewhere) == 1 and (
            elsewhere[0].module != ICONS or self._usage(imported.local).is_certain(elsewhere[0])
        ):
            return self._move(imported, elsewhere[0])
        if len(elsewhere) > 1:
            return Advice(f"Import {name} from {listed([each.module for each in elsewhere])}.")
        if imported.name == "default":
            return Advice(f"Import from it by name, in braces. {hint}")
        if meant := self.catalogue.respelt(name, imported.module):
            # Elsewhere a near name is often another thing: `subDays` and `subDay`, `useMemo` and `useDemo`.
            is_safe = imported.specifier["type"] == "ImportSpecifier" and (
                imported.module == ICONS or meant.lower() == name.lower()
            )
            fix = (
                Fix(f"Replaced {name} with {meant}.", rename_import(self.syntax, imported, meant)) if is_safe else None
            )
            return Advice(f"Did you mean {meant}?", fix)
        return Advice(hint)

    def on_unknown_module(self, specifier: str, statement: Node) -> Advice:
        names = names_in(statement) if statement["type"] == "ImportDeclaration" else []
        homes = [self._home_of(each) for each in names]
        moves = [(each, home) for each, home in zip(names, homes, strict=True) if home]
        if not moves:
            return Advice(self._other_icons(specifier, names) or self._what_resolves(specifier))
        lines = self._statements(moves)
        if len(moves) < len(statement["specifiers"]):
            lost = listed([each.local for each, home in zip(names, homes, strict=True) if not home], "and")
            return Advice(f"Write `{'; '.join(lines)}`. Nothing exports {lost or 'the rest'}: define it in this file.")
        ending = ";" * self.syntax.text(statement).endswith(";")
        edit = Edit(
            statement["start"], statement["end"], self.syntax.source.newline.join(line + ending for line in lines)
        )
        modules = listed(list(dict.fromkeys(home.module for _, home in moves)), "and")
        change = f"Imported {listed([each.local for each in names], 'and')} from {modules} instead of {specifier}."
        return Advice(f"Write `{'; '.join(lines)}`.", Fix(change, [edit]))

    def _usage(self, local: str) -> Usage:
        return Usage(local, self.syntax, self.catalogue.stack, self.imported)

    def _exporting(self, name: str) -> list[Export]:
        return self.catalogue.exporting(name, self.imported)

    def _move(self, imported: Imported, export: Export) -> Advice:
        hint = f"Write `{statement_for(export.module, export.name, imported.local)}`."
        if imported.statement["type"] != "ImportDeclaration":
            return Advice(hint)
        how = "by name" if export.module == imported.module else f"instead of {imported.module}"
        edits = move_import(self.syntax, imported, export.module, export.name)
        return Advice(hint, Fix(f"Imported {imported.local} from {export.module} {how}.", edits))

    def _home_of(self, imported: Imported) -> Export | None:
        """The export meant by a deep path into a package, or by a wrong path to the kit."""
        package = package_of(imported.module)
        is_kit_path = bool(re.search(r"(?:^|/)(?:ui|shadcn[\w-]*|utils)(?:/|$)|^@/components/?$", imported.module))
        file_name = re.sub(r"\.\w+$", "", imported.module.rpartition("/")[2]).title().replace("-", "")
        for name in [file_name, imported.local] if imported.name == "default" else [imported.name]:
            exports = [
                each
                for each in self._exporting(name)
                if self.catalogue.stack.modules[each.module].package == package
                or (
                    is_kit_path
                    and each.module.startswith("@/")
                    and (is_file(imported.module) or "shadcn" in imported.module)
                )
            ]
            if len(exports) == 1:
                return exports[0]
        return None

    def _statements(self, moves: list[tuple[Imported, Export]]) -> list[str]:
        quote = moves[0][0].statement["source"]["raw"][0]
        clauses: dict[str, list[str]] = {}
        for imported, home in moves:
            clause = home.name if home.name == imported.local else f"{home.name} as {imported.local}"
            clauses.setdefault(home.module, []).append("type " * imported.is_type + clause)
        return [f"import {{ {', '.join(names)} }} from {quote}{module}{quote}" for module, names in clauses.items()]

    def what_there_is(self, name: str, module: str) -> str:
        if module == ICONS and (brand := _on_brand(name)):
            return brand.hint
        exports = sorted(self.catalogue.stack.modules[module].exports - {"default"})
        if 0 < len(exports) <= 16:
            return f"It exports {listed(exports, 'and')}."
        if similar := self.catalogue.similar(name, module):
            return f"Did you mean {listed(similar)}?"
        return "Use another icon, or an inline <svg>." if module == ICONS else "Write it in this file instead."

    def _other_icons(self, specifier: str, names: list[Imported]) -> str | None:
        if (
            is_file(specifier)
            or ICONS not in self.catalogue.offered
            or not re.search(r"icon|fontawesome|lucide", specifier)
        ):
            return None
        found = {
            each.local: self.catalogue.icon_like(each.local if each.name == "default" else each.name) for each in names
        }
        if not found or not all(found.values()):
            return f'Import icons by name from "{ICONS}", where they have plain names such as Heart and Search.'
        clauses = [icon if icon == local else f"{icon} as {local}" for local, icon in found.items()]
        return f"""Write `import {{ {", ".join(map(str, clauses))} }} from "{ICONS}"`."""

    def _what_resolves(self, specifier: str) -> str:
        offered = self.catalogue.offered
        if self.catalogue.stack.is_project:
            return self._what_the_project_has(specifier)
        if re.search(r"\.(?:s?css|less)$", specifier):
            return "Remove the import. Style with Tailwind classes, or put the CSS in a <style> element."
        if re.search(r"\.(?:png|jpe?g|svg|gif|webp|avif)$", specifier):
            return "There are no image files. Use an inline <svg>, an icon or a URL."
        if re.search(r"toast(?:er|ify)?$", specifier) and f"{_KIT}sonner" in offered:
            return f'Call `toast("Saved")` from "sonner", and render <Toaster /> from "{_KIT}sonner".'
        if specifier.startswith(_KIT.rstrip("/")):
            parts = sorted(each.removeprefix(_KIT) for each in offered if each.startswith(_KIT))
            return f"Build it from plain elements, or use these parts of {_KIT}*: {', '.join(parts)}."
        if is_file(specifier):
            return "The component is a single file: define what you need in it."
        if package_of(specifier) == "next" and (stubs := [each for each in offered if each.startswith("next/")]):
            return f"Of Next.js there are only {listed(stubs, 'and')}."
        if package_of(specifier) in offered:
            return f'Import from "{package_of(specifier)}" itself, by name.'
        if similar := nearest(specifier, offered, cutoff=88):
            return f"Did you mean {similar[0]}?"
        return f"Do without it. The packages are {', '.join(self.catalogue.stack.packages)}."

    def _what_the_project_has(self, specifier: str) -> str:
        if similar := nearest(specifier, self.catalogue.offered, cutoff=85):
            return f"Did you mean {similar[0]}?"
        if is_file(specifier):
            return "Define what you need in this file. No dot-file, and no file outside the project, can be imported."
        return f"Do without it. The project's packages are {', '.join(self.catalogue.stack.packages)}."


def is_file(specifier: str) -> bool:
    return specifier.startswith((".", "/", "@/", "~/", "src/", "components/"))


def package_of(specifier: str) -> str:
    return "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])


def _on_brand(name: str) -> Advice | None:
    if is_brand(name):
        return Advice(
            f"{ICONS} has no brand logos. Use a general icon such as Globe, Link or Share2, or an inline <svg>."
        )
    return None
