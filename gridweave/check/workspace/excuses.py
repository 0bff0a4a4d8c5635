"""Why a file that a project already has may fail to run alone, and yet be right."""

import re
from pathlib import PurePosixPath

from gridweave.check.code import component
from gridweave.check.code.imports import imported_names
from gridweave.check.code.syntax import Syntax, name_of
from gridweave.check.findings import listed
from gridweave.check.verdict import Diagnostic
from gridweave.check.workspace.tree import TEST_FILE

_NEXT_FRAME = re.compile(r"(?:src/)?(?:app/(?:.*/)?(?:layout|template|global-error)|pages/_(?:app|document))\.\w+")
_NEXT_HANDLER = re.compile(r"(?:src/)?(?:pages/api/.*|app/(?:.*/)?(?:icon|apple-icon|\w+-image))\.\w+")
_PROVIDER = re.compile(
    r"(?:used|called|wrapped|rendered) (?:only )?(?:with)?in(?:side)?\b"
    r"|outside (?:of )?(?:an? |the |its )?\S*(?:Provider|Context)"
    r"|\b(?:missing|no|without|forg[eo]t|wrap|requires?|needs?|find)\b.*(?:provider|context)\b|No QueryClient set"
    r"|(?:provider|context)\b.*(?:missing|not found|required|not (?:available|provided|set))|'(?:\w+\.)?useContext\("
    r"|within a data router|find an? (?:active|nearest) match",
    re.IGNORECASE,
)
_FILLED_BY_THE_APP = {"Outlet", "Navigate", "Routes", "Toaster", "ToastContainer"}
_READS_ENV = re.compile(r"(?:process|import\.meta)\.env\b(?!\.(?:NODE_ENV|MODE|DEV|PROD))(?:\.(\w+))?")
_LACKS_A_SETTING = re.compile(r"undefined|required|missing|env|key|Invalid URL|ZodError", re.IGNORECASE)
_LACKS_A_VALUE = re.compile(r"undefined|null|is not (?:a function|iterable)|Invalid time")


def before_running(syntax: Syntax, file: str, *, is_next: bool) -> str | None:
    """Why the file is not mounted at all."""
    if TEST_FILE.search(file):
        return "it is a test or a story"
    if is_next and _NEXT_FRAME.fullmatch(file):
        return "it is a layout, which Next.js gives its page"
    found, exported = component.mounted_component(syntax), component.exported_values(syntax)
    has_markup = PurePosixPath(file).suffix in (".tsx", ".jsx") or syntax.all("JSXElement", "JSXFragment")
    if not component.mounted_export(syntax) and sum(name[0].isupper() for name in exported) > 1 and has_markup:
        return "it has several exports, and none is the default"
    is_plain_function = found and re.match(r"(?:use|with|get|create)[A-Z]", found.name)
    is_handler = is_next and _NEXT_HANDLER.fullmatch(file)
    if not component.mounted_export(syntax) or not has_markup or is_plain_function or is_handler:
        return "it exports no component"
    if is_next and found and found.definition.get("async"):
        return "it is an async server component"
    return next((each.diagnostic.message.rstrip(".") for each in component.check_props(syntax)), None)


def after_running(found: Diagnostic, syntax: Syntax, imported_text: str) -> str | None:
    """What the component lacked, if that is the finding's cause. `imported_text` is that of the files it leads to."""
    if found.severity == "error":
        return _after_failing(found, syntax, imported_text)
    if found.stage != "a11y" and found.code != "dead-button":
        return None
    # A part such as Button gets its label and its handlers from whoever uses it.
    at = index_of(found, syntax)
    tags = [each for each in syntax.all("JSXOpeningElement") if each["start"] == at]
    is_passed_on = any(each["type"] == "JSXSpreadAttribute" for tag in tags for each in tag["attributes"])
    return "it needs props" if is_passed_on and _props_to_be_given(syntax, is_blank=True) else None


def _after_failing(error: Diagnostic, syntax: Syntax, imported_text: str) -> str | None:
    said = error.message.rstrip(".")
    line = syntax.source.text.split("\n")[error.line - 1] if error.line else ""
    if error.code == "no-component":
        return "it exports no component"
    if re.search(r"async Client Component|notFound\(\) was called|redirect\(.*leaves the component", said):
        return f"it needs the Next.js server ({said})"
    if error.code != "hook-order" and _PROVIDER.search(said) and not _renders_what_is_named(said, syntax):
        return f"it needs a provider ({said})"
    is_blank = error.code == "blank" or (error.code == "requires-props" and not error.line)
    lacks_a_value = is_blank or _LACKS_A_VALUE.search(said)
    props = _props_to_be_given(syntax, is_blank=is_blank)
    failing = _failing_code(error, syntax) or line
    if lacks_a_value and (needed := props if is_blank else _among(props, failing, syntax)):
        named = f"the {'props' if needed[1:] else 'prop'} {listed(needed, 'and')}"
        return f"it needs {'props' if needed[0].endswith('props') else named}"
    hooks = _context_hooks(syntax, imported_text)
    if lacks_a_value and (needed := hooks if is_blank else _among(hooks, f"{failing} {said}", syntax)):
        return f"it needs a provider for {needed[0]}"
    if is_blank:
        return _why_blank(syntax)
    if error.code == "undefined-name" and re.fullmatch(r"__\w+__", error.subject):
        return f"it needs {error.subject}, which the project's build defines"
    at = index_of(error, syntax)
    is_at_an_import = any(each["start"] <= at < each["end"] for each in syntax.all("ImportDeclaration"))
    if (read := _READS_ENV.search(imported_text if is_at_an_import else line)) and _LACKS_A_SETTING.search(said):
        return f"it needs {read[1] or 'variables'}, and .env is never read"
    return None


def _why_blank(syntax: Syntax) -> str | None:
    tags, called = _tags(syntax), _called(syntax)
    if slots := sorted(tags & _FILLED_BY_THE_APP):
        return f"it needs the rest of the app to fill its <{slots[0]}>"
    imported = {each.local: each.module for each in imported_names(syntax)}
    if hooks := sorted(
        each for each in called if re.match("use[A-Z]", each) and imported.get(each, "react") != "react"
    ):
        return f"it shows nothing with what {hooks[0]} gives outside the app"
    has_only_effects = not tags and called & {"useEffect", "useLayoutEffect"}
    only_wraps_packages = tags and all(re.match(r"@?\w", imported.get(each, "")) for each in tags)
    return "it shows nothing of its own" if has_only_effects or only_wraps_packages else None


def _called(syntax: Syntax) -> set[str]:
    return {name_of(each["callee"]) or "" for each in syntax.all("CallExpression")}


def _failing_code(error: Diagnostic, syntax: Syntax) -> str:
    """The smallest expression, declaration or element around the error's place."""
    at = index_of(error, syntax)
    nodes = syntax.all("MemberExpression", "CallExpression", "VariableDeclarator", "JSXElement", "SpreadElement")
    return min((syntax.text(each) for each in nodes if each["start"] <= at < each["end"]), key=len, default="")


def index_of(found: Diagnostic, syntax: Syntax) -> int:
    """-1 if it has no place."""
    return syntax.source.line_start(found.line) + (found.column or 1) - 1 if found.line else -1


def _tags(syntax: Syntax) -> set[str]:
    return {name_of(each["name"]) or "" for each in syntax.all("JSXOpeningElement")}


def _renders_what_is_named(message: str, syntax: Syntax) -> bool:
    """A file that has the provider, and uses it from above, is wrong wherever it is mounted."""
    parent = re.search(r"(?:in|inside)(?: of)? (?:an? |the )?[`<]*([A-Z]\w+)", message)
    return bool(parent and parent[1] in _tags(syntax))


def _props_to_be_given(syntax: Syntax, *, is_blank: bool) -> list[str]:
    """Those with no default that the file does not call optional. Without any prop, a component may show nothing."""
    found = component.mounted_component(syntax)
    if not found:
        return []
    optional = {} if is_blank else component.typed_props(found, syntax)
    match found.definition.get("params"):
        case [{"type": "Identifier", "name": str(name)}, *_]:
            return [] if optional and all(optional.values()) else [name]
        case None:
            return ["this.props"] if "this.props" in syntax.source.text else []
        case [{"properties": [*_, {"type": "RestElement", "argument": {"name": str(rest)}}]}, *_] if is_blank:
            return [*component.destructured_props(found), rest]
    return [
        name
        for name, has_default in component.destructured_props(found).items()
        if is_blank or not (has_default or optional.get(name) or name in ("className", "style"))
    ]


def _context_hooks(syntax: Syntax, imported_text: str) -> list[str]:
    """The hooks that the file calls and that may read a context which it does not provide itself."""
    if any(each.endswith("Provider") for each in _tags(syntax)):
        return []
    called = _called(syntax)
    hooks = {"useContext", "use", "useOutletContext", "useLoaderData", "useFormContext", "useParams", "useLocation"}
    text = syntax.source.text + imported_text
    names = {each.local for each in imported_names(syntax)} | {
        name_of(each["id"]) or "" for each in syntax.all("FunctionDeclaration", "VariableDeclarator")
    }
    for name in called & names:
        if re.match(r"use[A-Z]", name) and re.search(
            rf"(?:function|const) {re.escape(name)}\b[\s\S]{{0,200}}?\buse(?:Context)?[(<]", text
        ):
            hooks.add(name)
    return sorted(called & hooks)


def _among(names: list[str], text: str, syntax: Syntax) -> list[str]:
    """The names that the text mentions, itself or through a variable that is made from one."""
    for declarator in sorted(syntax.all("VariableDeclarator"), key=lambda each: -each["start"]):
        is_value = declarator["init"] and "Function" not in declarator["init"]["type"]
        if is_value and any(_mentions(text, each) for each in re.findall(r"[\w$]+", syntax.text(declarator["id"]))):
            text += f" {syntax.text(declarator['init'])}"
    return [name for name in names if _mentions(text, name)]


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w$]){re.escape(name)}(?![\w$])", text))
