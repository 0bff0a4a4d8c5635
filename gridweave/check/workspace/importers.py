"""What a change to one file would break in the files that import it."""

from gridweave.check.code.source import Source
from gridweave.check.findings import Reporter
from gridweave.check.protocol import Breakage
from gridweave.check.static.type_errors import explain
from gridweave.check.static.typescript import Complaint, errors_in_others
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.types import Programs
from gridweave.errors import ToolchainError

_MOST_CHECKED = 500


async def breakages(changed: Source, file: str, imports: ImportMap, toolchain: Toolchain) -> list[Breakage]:
    """The type errors that the importers would have with this code, and do not have with the file as it is."""
    tree, programs = imports.tree, Programs(imports.layout, imports.tree)
    names = [name for name in imports.leading_to(file)[:_MOST_CHECKED] if programs.is_checked_by_the_build(name)]
    if not names:
        return []
    program = programs.of(names[0]) | {"file": file}
    importers = {name: Source(tree.text(name), "tsx") for name in names}

    async def errors(source: Source, others: dict[str, Source]) -> dict[tuple[str, int, int], Complaint]:
        if (found := await errors_in_others(source, others, toolchain, program)) is None:
            raise ToolchainError(f"TypeScript did not finish with the files that import {file}.")
        return {(name, each.start, each.number): each for name in found for each in found[name]}

    def breakage(name: str, complaint: Complaint) -> Breakage:
        code, message, hint, subject = explain(complaint.number, complaint.sentences)
        finding = Reporter("types", importers[name])(code, message, hint, at=complaint.start, subject=subject)
        return Breakage(tree.root / name, importers[name].code, finding.diagnostic)

    after = await errors(changed, importers)
    failing = {name: importers[name] for name, _, _ in after}
    before = await errors(Source(tree.text(file), changed.language, changed.place), failing) if failing else {}
    return [breakage(key[0], complaint) for key, complaint in after.items() if key not in before]
