"""Modules that tell the page what they do: see `esbuild/toolchain/trace`."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import replace

from gridweave.check.browser.build import Build, PageModule, Traced
from gridweave.check.browser.positions import Positions
from gridweave.check.tools.toolchain import Toolchain
from gridweave.check.verdict import Coverage

_MOST_MODULES = 40
_MOST_KEPT = 400
_kept: OrderedDict[str, Traced] = OrderedDict()
"""Imported modules, by their code."""


async def traced(build: Build, toolchain: Toolchain) -> Build:
    """The file under check tells which of its blocks run. It and the files nearest to it tell what they compare."""
    by_id = {each.id: each for each in build.modules if each.source_map}
    near = [build.modules[0].id]
    for name in near:
        links = by_id[name].links.values() if name in by_id else ()
        near += [each for each in dict.fromkeys(links) if each in by_id and each not in near]

    async def trace(module: PageModule) -> PageModule:
        if module.id not in near[:_MOST_MODULES]:
            return module
        is_checked = module is build.modules[0]
        found = None if is_checked else _kept.get(module.code)
        found = found or Traced(**await toolchain.call("syntax", "trace", script=module.code, hasBlocks=is_checked))
        if not is_checked:
            _kept[module.code] = found
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)
        return replace(module, traced=found)

    return replace(build, modules=await asyncio.gather(*map(trace, build.modules)))


def coverage_of(build: Build, ran: Collection[int]) -> Coverage | None:
    if not (own := build.modules[0].traced):
        return None
    positions = Positions(build)
    places = (positions.at_offset(offset) for block, offset in own.handlers if block not in ran)
    return Coverage(
        share=round(len(ran) / own.blocks, 3) if own.blocks else 1,
        handlers_not_run=sorted({each.line for each in places if each}),
    )
