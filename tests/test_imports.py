"""The shape of the package, beyond the layers that import-linter holds."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_cycle():
    """Late imports and those for types count too."""
    graph = grimp.build_graph("gridweave", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("gridweave.jobs") < order.index("gridweave.wiring")
