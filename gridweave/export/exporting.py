"""From code to an export."""

from gridweave.check.code.source import Source
from gridweave.check.judges import Judges
from gridweave.errors import InputError
from gridweave.export.component import read_component
from gridweave.export.contents import contents_of
from gridweave.export.formats import Document, Folder, Format
from gridweave.export.page import standalone_page
from gridweave.export.registry import registry_item
from gridweave.export.vite import vite_project


async def export(
    source: Source, form: Format, *, with_sources: bool = False, browser: str | None = None
) -> Document | Folder:
    """`with_sources` lets a project's other files out as they are written, which is more than a preview shows."""
    if source.place and form != "html" and not with_sources:
        raise InputError(
            f"This format would hold source files of the project {source.place.project.name}. "
            f"Run `gridweave export RUN --format {form}` for it."
        )
    # With a toolchain of its own, so that no check waits for it.
    judges = Judges(browser)
    try:
        async with judges.of(source.place) as judge:
            component = await read_component(source, judge, is_shown=form != "shadcn")
            if form != "shadcn" and (reason := component.mounting.obstacle):
                advice = "If it needs props, mount it in a *.preview.tsx beside it."
                raise InputError(f"The file cannot be shown alone: {reason}. {advice}")
            match form:
                case "html":
                    return await standalone_page(component, judge.tools)
                case "vite":
                    return vite_project(component, contents_of(component, judge.stack), judge.stack)
                case "shadcn":
                    return registry_item(component, judge.stack)
    finally:
        await judges.close()
