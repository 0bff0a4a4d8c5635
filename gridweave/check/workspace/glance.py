"""What a file imports and exports, by the looks of its text.

That is quick enough for every file of a project. It serves to choose and to suggest; a verdict rests on the parser.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from gridweave import limits
from gridweave.check.workspace import reads
from gridweave.check.workspace.augmentations import augmentations_in
from gridweave.check.workspace.tree import Tree, read_source

_IMPORT = re.compile(
    r"(?:from|import|require|@config|@plugin|<reference path=)\s*\(?\s*(?:/\*[^*]*\*/\s*)*(?:url\()?"
    r"""["']([^"'\s]+)["']"""
)
_EXPORT = re.compile(
    r"^\s*export\s+(?:(default)\b|(?:async\s+)?(?:function\*?|const|let|class|enum)\s+([\w$]+)"
    r"|(?:type|interface)\s+([\w$]+)|\{([^}]*)\})",
    re.MULTILINE,
)
_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")


@dataclass(frozen=True)
class Glance:
    imports: tuple[str, ...]
    values: tuple[str, ...]
    types: tuple[str, ...]
    augmentations: tuple[str, ...] | None
    """What other scripts see of it without importing it. None if that may be any of its types."""


def glance(tree: Tree, name: str) -> Glance:
    if name in tree.overlay:
        return _of_text(_overlaid(tree, name))
    return _glance(tree.root, name, tree.stamps[name])


def mentions(tree: Tree, name: str, pattern: re.Pattern[str]) -> bool:
    if name in tree.overlay:
        return bool(pattern.search(_overlaid(tree, name)))
    return _mentions(tree.root, name, tree.stamps[name], pattern)


def imports_in(text: str) -> tuple[str, ...]:
    """The specifiers in a script or a style sheet."""
    return tuple(dict.fromkeys(_IMPORT.findall(text)))


@lru_cache(maxsize=limits.PROJECT_FILES)
def _glance(root: Path, name: str, _stamp: object) -> Glance:
    return _of_text(read_source(root / name))


@lru_cache(maxsize=4 * limits.PROJECT_FILES)
def _mentions(root: Path, name: str, _stamp: object, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(read_source(root / name)))


def _overlaid(tree: Tree, name: str) -> str:
    """A result depends on what is seen at a glance, and not on the rest of the text."""
    with reads.recording():
        return tree.text(name)


def _of_text(text: str) -> Glance:
    values, types = [], []
    for default, value, type_name, listed in _EXPORT.findall(text):
        values.append(default or value)
        types.append(type_name)
        for words in filter(None, map(str.split, _COMMENT.sub("", listed).split(","))):
            (types if words[0] == "type" else values).append(words[-1])
    return Glance(imports_in(text), tuple(filter(None, values)), tuple(filter(None, types)), augmentations_in(text))
