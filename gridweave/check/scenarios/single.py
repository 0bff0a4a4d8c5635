"""The plan for one file on the built-in stack, where all that it imports is prebuilt."""

from dataclasses import replace

from gridweave.check.browser.build import CHECKED, Build, PageModule
from gridweave.check.browser.scenario import Part, Scenario
from gridweave.check.code import component
from gridweave.check.code.source import Source
from gridweave.check.code.syntax import Syntax
from gridweave.check.scenarios.inputs import Exported, FileInputs, Wanted, read_inputs
from gridweave.check.scenarios.plan import Plan, Subject
from gridweave.check.static.analysis import Analysis
from gridweave.check.static.tools import Tools


async def plan_for_one_file(analysis: Analysis, tools: Tools) -> Plan:
    assert analysis.compiled and analysis.syntax
    source, syntax, links = analysis.source, analysis.syntax, analysis.links
    candidates = await tools.tailwind.scan(source.for_tools["code"], links.packages)
    css = await tools.tailwind.build(candidates)
    # Most components take nothing from outside, and those do not wait for their types.
    takes_props = _may_take_props(syntax)
    inputs, shapes = FileInputs(), {}
    if takes_props or syntax.references("fetch") or syntax.references("XMLHttpRequest"):
        found = await read_inputs(source, [Wanted(None, is_mounted=takes_props)], None, tools.toolchain)
        inputs, shapes = found.files[None], found.shapes
    module = await checked_module(analysis, inputs, tools)
    build = Build(source.text, [module], css, links.packages, shapes=shapes)
    subjects = [subject_of(each, Scenario(), syntax) for each in components_of(inputs, syntax)] or [
        Subject("", Scenario())
    ]
    return Plan(build, subjects, candidates=frozenset(candidates))


async def checked_module(analysis: Analysis, inputs: FileInputs, tools: Tools) -> PageModule:
    assert analysis.compiled
    source, compiled = analysis.source, analysis.compiled
    if inputs.text:
        marked = await tools.compile(Source(inputs.text, source.language, source.place))
        compiled, inputs = (compiled, replace(inputs, shifts=())) if marked.errors else (marked, inputs)
    about = {"shifts": inputs.shifts, "boundaries": inputs.boundaries, "usage": inputs.usage}
    return PageModule(CHECKED, compiled.script, source_map=compiled.source_map, **about)  # type: ignore[arg-type]


def subject_of(
    exported: Exported, around: Scenario, syntax: Syntax, *, has_callers: bool = False, **part: object
) -> Subject:
    first = around.but(parts=(Part(export=exported.export, shape=exported.props).but(**part),))
    node = component.exported_values(syntax).get(exported.export)
    found = component.resolve_component(node, syntax) if node else None
    defaults = tuple(name for name, has_one in component.destructured_props(found).items() if has_one) if found else ()
    name = "" if exported.name == "default" else exported.name
    return Subject(name, first, has_callers, exported.has_markup, defaults)


def components_of(inputs: FileInputs, syntax: Syntax) -> list[Exported]:
    """The other exports of a file that a model writes anew are parts of its one component."""
    sole = component.mounted_export(syntax) if syntax.source.is_new else None
    return [each for each in inputs.components if sole in (None, each.export)]


def _may_take_props(syntax: Syntax) -> bool:
    """Or export several components."""
    sole = component.mounted_component(syntax)
    others = [name for name in component.exported_values(syntax) if name[0].isupper()]
    is_one = len(others) <= (component.mounted_export(syntax) != "default")
    return not (sole and is_one and sole.definition.get("params") == [])
