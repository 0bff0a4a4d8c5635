"""What an import gives of a file that is no script, as CommonJS, in the manner of Vite and Next.js."""

import base64
import json
import mimetypes
import re
from functools import lru_cache
from pathlib import Path

from gridweave.check.workspace.tree import IMAGES, SHEETS, Tree

_LARGEST_INLINED = 300 * 1024
_CLASS = re.compile(r"\.(-?[A-Za-z_](?:[\w-]|\\.)*)")
_NO_SELECTOR = re.compile(r"/\*.*?\*/|url\([^)]*\)|@(?:apply|import|source|plugin|config)[^;}]*", re.DOTALL)


def asset_script(file: Path, query: str, tree: Tree, *, is_next: bool) -> str:
    suffix = file.suffix.lower()
    if query == "raw" or (query == "inline" and suffix in SHEETS):
        return _exporting(json.dumps(tree.read(file)))
    if "worker" in query:
        return _exporting("class extends EventTarget { postMessage() {} terminate() {} }")
    if suffix == ".json" and not query:
        return f"module.exports = JSON.parse({json.dumps(tree.read(file))});"
    if suffix in SHEETS and not query:
        names = sorted(classes_in(tree.read(file))) if ".module." in file.name else []
        camel = {re.sub(r"-(\w)", lambda match: match[1].upper(), name): name for name in names}
        return f"module.exports = {json.dumps(camel | {name: name for name in names})};"
    address = json.dumps(_address(file, tree))
    picture = f'(props) => require("react").createElement("img", {{ alt: "", ...props, src: {address} }})'
    if query == "react":
        return _exporting(picture)
    if suffix == ".svg" and not is_next:
        return f"{_exporting(address)} module.exports.ReactComponent = {picture};"
    is_sized = is_next and suffix in IMAGES
    return _exporting(f"{{ src: {address}, width: 640, height: 480 }}" if is_sized else address)


def server_actions_script(names: frozenset[str], function: str) -> str:
    """A browser gets only references to the functions of a "use server" file."""
    functions = "".join(f"{json.dumps(name)}: {function}, " for name in sorted(names))
    return f"module.exports = {{ {functions}__esModule: true }};"


@lru_cache(maxsize=64)
def classes_in(sheet: str) -> frozenset[str]:
    return frozenset(name.replace("\\", "") for name in _CLASS.findall(_NO_SELECTOR.sub("", sheet)))


def _exporting(value: str) -> str:
    return f"module.exports = {{ __esModule: true, default: {value} }};"


def _address(file: Path, tree: Tree) -> str:
    """The page draws a placeholder for an image that it cannot load."""
    if file.suffix.lower() not in IMAGES or len(content := tree.content(file)) > _LARGEST_INLINED:
        return f"/{file.name}"
    return f"data:{mimetypes.guess_type(file)[0] or 'image/png'};base64,{base64.b64encode(content).decode()}"
