"""What TypeScript has said of each file of a project, kept until something that its types draw on changes."""

from gridweave.check.code.source import Source
from gridweave.check.scenarios.inputs import FileInputs, Inputs, Wanted, read_inputs
from gridweave.check.workspace import reads
from gridweave.check.workspace.fingerprints import Fingerprints, Imports
from gridweave.check.workspace.tools import ProjectTools


async def inputs_in_project(
    source: Source, file: str, wanted: list[Wanted], untyped: Imports, tools: ProjectTools
) -> Inputs:
    """Most of the files are the app around the one under check, and are as they were for the last."""
    layout, tree = tools.imports.layout, tools.imports.tree
    is_as_saved = file in tree and tree.text(file) == source.text
    prints = tools.imports.fingerprints if is_as_saved else Fingerprints(layout, tree.under({file: source.text}))
    keys = {
        each: (each, prints.of_types(each.name or file, untyped), None if each.name else source.text) for each in wanted
    }
    found = {each: kept for each in wanted if isinstance(kept := tools.inputs.get(keys[each]), FileInputs)}
    is_complete = True
    if missing := [each for each in wanted if each not in found]:
        others = [each.name for each in missing if each.name]
        program = tools.programs.for_inputs(file, others, is_as_saved=is_as_saved)
        told = await read_inputs(source, missing, program, tools.toolchain)
        found |= {each: told.files[each.name] for each in missing}
        if is_complete := told.is_complete:
            for each in missing:
                tools.inputs.put(keys[each], found[each])
        else:
            reads.note_timeout()
    return Inputs({each.name: found[each] for each in wanted}, is_complete=is_complete)
