"""Finds the component in what a model wrote."""

import re
from dataclasses import dataclass
from textwrap import dedent

from gridweave.check.code.source import LINE_BREAK
from gridweave.check.verdict import Language

_THOUGHT = re.compile(
    r"\A\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*?(?:^</(?:think|thinking)>|</(?:think|thinking)>\r?$)",
    re.DOTALL | re.MULTILINE,
)
# Models open a fence at the end of a sentence, and close one straight after the code. Markdown allows neither.
_FENCE_AFTER_PROSE = re.compile(r"(?m)^[A-Z*#][^`\n]*[:.!*] ?(?=```[a-z]*$)")
_FENCE_AFTER_CODE = re.compile(r"(?m)(?<=[};)]) ?```[ \t]*$")
_FENCE = re.compile(r"```|~~~")
_LEADING_COMMENTS = re.compile(r"(?:\s|//[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
_CODE_START = re.compile(
    r"""(?mx)^[ \t]*(?:
        import\s+(?:[{*"']|type\s|[\w$]+\s*,|[\w$]+\s+from\s*["'])
      | export\s+(?:default|const|let|function|async|class|type|interface|enum|\{)
      | ["']use\ (?:client|strict)["']
      | (?:async\s+)?function\s*\*?\s*[\w$]+\s*[(<]
      | (?:const|let|var)\s+(?:[\[{]|[\w$]+\s*[=:;])
      | (?:class|interface|enum)\s+\w+\s*(?:[{<]|extends\s)
      | type\s+\w+\s*[=<]
    )"""
)
_COMPONENT = re.compile(
    r"(?m)^[ \t]*(?:export\s+(?:default\s+)?)?(?:async\s+)?(?:function|class|const|let)\s+([A-Z]\w*)"
)
_EXPORT = re.compile(r"(?m)(?:^|;)[ \t]*export\s+(?:default|const|function|class|\{)")
_MARKUP = re.compile(r"</[\w.]*>|/>|createElement\(")
_SENTENCE = re.compile(r"(?:[A-Z][a-z']*[,:!]? [\w`*'\"].*|#+ .*|\*\*.*|</[\w-]+>)")
_SCRIPT_TAGS = {"", "tsx", "jsx", "ts", "js", "typescript", "javascript", "react", "typescriptreact", "javascriptreact"}
_JAVASCRIPT_TAGS = {"jsx", "js", "javascript", "javascriptreact"}


@dataclass(frozen=True)
class Block:
    """A stretch of a reply that may be the component."""

    first_line: int
    """From 0."""
    code: str
    tag: str = ""
    closed: bool = True

    @property
    def language(self) -> Language | None:
        """As far as the fence says."""
        return "jsx" if self.tag in _JAVASCRIPT_TAGS else "tsx" if self.tag.startswith(("ts", "type")) else None

    def in_place(self, reply: str) -> str:
        """The code at the lines and columns that it has in the reply."""
        given = LINE_BREAK.split(reply)[self.first_line :]
        lines = zip(given, self.code.split("\n"), strict=False)
        return "\n" * self.first_line + "\n".join(
            " " * max(old.find(new.lstrip()), 0) + new.lstrip() for old, new in lines
        )


def starts_as_code(text: str) -> bool:
    """Whether a statement comes first, after any comments."""
    return bool(_CODE_START.match(_LEADING_COMMENTS.sub("", text, count=1)))


def is_framed(text: str) -> bool:
    """Whether it has what only a reply has around its code: a fence, or a model's thoughts."""
    return bool(_FENCE.search(text) or _THOUGHT.match(text))


def holds_markup(text: str) -> bool:
    return bool(_MARKUP.search(text)) and text.lstrip().startswith(("<", "(", "return")) and not is_framed(text)


def has_type_arguments(code: str) -> bool:
    """`useState<number>(0)` also parses as JavaScript, as two comparisons."""
    return bool(re.search(r"\b(?:use[A-Z]\w*|createContext|forwardRef|Map|Set)<", code))


def without_thoughts(text: str) -> str:
    """The other lines keep their numbers."""
    return _THOUGHT.sub(lambda thought: "\n" * thought[0].count("\n"), text, count=1)


def find_component(reply: str) -> Block | None:
    text = LINE_BREAK.sub("\n", reply)
    if starts_as_code(text):
        return _unfenced(text)
    text = without_thoughts(text)
    blocks = [each for each in _fenced(text) if _CODE_START.search(each.code) or _is_bare_markup(each)]
    if not blocks:
        return None if _FENCE.search(text) and not starts_as_code(text) else _unfenced(text)
    defined = {name for each in blocks for name in _COMPONENT.findall(each.code)}
    # A model that corrects itself puts the final version last.
    return max(reversed(blocks), key=lambda each: _rank(each, defined))


def _fenced(text: str) -> list[Block]:
    if not _FENCE.search(text):
        return []
    from markdown_it import MarkdownIt

    text = _FENCE_AFTER_PROSE.sub("", text)
    # Without these rules, a fence is also found inside a tag such as <answer>, and however far it is indented.
    tokens = MarkdownIt("commonmark").disable(["html_block", "code", "inline"]).parse(text.removesuffix("\n") + "\n")
    blocks = []
    for token in tokens:
        if token.type == "fence" and token.map:
            tag = re.split(r"[^a-z]", token.info.strip().lower())[0]
            code, closed = token.content, token.content.count("\n") < token.map[1] - token.map[0] - 1
            if not closed and (end := _FENCE_AFTER_CODE.search(code)):
                code, closed = code[: end.start()] + "\n", True
            if tag in _SCRIPT_TAGS or (_EXPORT.search(code) and not re.search(r"(?m)^[ \t]*<script|<<\s*'?EOF", code)):
                blocks.append(Block(token.map[0] + 1, dedent(code), tag, closed))
    return blocks


def _is_bare_markup(block: Block) -> bool:
    return block.tag in ("tsx", "jsx") and bool(_MARKUP.search(block.code))


def _rank(block: Block, in_any_block: set[str]) -> tuple[bool, ...]:
    """Puts a whole component before an example of its use, a Next.js layout and an excerpt."""
    defined = set(_COMPONENT.findall(block.code))
    imported = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^import (.*) from ['\"](?!\.|@/)", block.code))))
    uses_another = bool((set(re.findall(r"<([A-Z]\w*)", block.code)) - defined - imported) & in_any_block)
    imports_a_file = bool(re.search(r"""from\s+["'](?:\.|@/components/(?!ui))""", block.code))
    is_component = bool(defined or _EXPORT.search(block.code)) and bool(_MARKUP.search(block.code) or not block.closed)
    is_excerpt = bool(re.search(r"(?m)^[ \t]*\{?(?://|/\*)\s*(?:\.\.\.|…)", block.code))
    is_layout = "<html" in block.code and "{children}" in block.code
    return (
        is_component,
        not (uses_another or imports_a_file or is_layout),
        bool(_EXPORT.search(block.code)),
        not is_excerpt,
    )


def _unfenced(text: str) -> Block | None:
    """Code with no fence, without the sentences before and after it."""
    if not (start := _CODE_START.search(text)):
        return None
    lines = re.split(r"(?m)^```", text[start.start() :])[0].rstrip().split("\n")
    last = max((number for number, line in enumerate(lines) if re.match(r"[})\]]|export\s", line)), default=0)
    prose = (number for number, line in enumerate(lines) if number > last and _SENTENCE.fullmatch(line))
    return Block(text.count("\n", 0, start.start()), "\n".join(lines[: next(prose, None)]).rstrip() + "\n")
