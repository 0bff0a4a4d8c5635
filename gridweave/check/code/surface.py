"""What other files can depend on in a file. An edit that takes some of it away deserves a question."""

import re

from gridweave.check.code.component import destructured_props, exported_values, resolve_component, typed_props
from gridweave.check.code.syntax import Syntax, name_of

_EXPORT = re.compile(
    r"(?m)^export\s+(?:(default)\b|(?:async\s+)?(?:function|const|let|class|type|interface|enum)\s+([\w$]+))"
)


def surface_of(syntax: Syntax) -> set[str]:
    if syntax.errors:
        return {_in_words(default or name) for default, name in _EXPORT.findall(syntax.source.text)}
    values = exported_values(syntax)
    declared = [(each["declaration"] or {}).get("id") for each in syntax.all("ExportNamedDeclaration")]
    listed = [each["exported"] for each in syntax.all("ExportSpecifier", "ExportAllDeclaration")]
    surface = {_in_words(name) for name in [*values, *map(name_of, declared + listed)] if name}
    for name, node in values.items():
        if (name == "default" or name[0].isupper()) and (component := resolve_component(node, syntax)):
            owner = "the default export" if name == "default" else name
            surface |= {
                f"the prop {prop} of {owner}" for prop in typed_props(component, syntax) | destructured_props(component)
            }
    return surface


def _in_words(export: str) -> str:
    return "the default export" if export == "default" else f"the export {export}"
