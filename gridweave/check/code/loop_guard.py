"""Lets a preview break out of an endless loop. Many browsers run its frame on the thread of the page around it."""

from gridweave.check.code.source import Edit, Source
from gridweave.check.code.syntax import Syntax

_LOOPS = ("WhileStatement", "DoWhileStatement", "ForStatement", "ForOfStatement", "ForInStatement")
# Defined in esbuild/runtime/loop-guard.ts. This form fits before any body, needs no closing brace and adds no line.
_GUARD = " if (gridweaveLoopGuard()); else "


def with_guarded_loops(syntax: Syntax) -> Source | None:
    """None if the file has no loop."""
    edits = [Edit(loop["body"]["start"], loop["body"]["start"], _GUARD) for loop in syntax.all(*_LOOPS)]
    return Source(syntax.source.edited(edits), syntax.source.language, syntax.source.place) if edits else None
