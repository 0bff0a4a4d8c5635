"""From text as it arrives to the source that is judged, or to the reason why there is none."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from gridweave import limits
from gridweave.check.code.source import Source
from gridweave.check.findings import Finding, Reporter
from gridweave.check.reply import blocks
from gridweave.check.verdict import Language
from gridweave.errors import InputError

Parses = Callable[[Source], Awaitable[bool]]

_WHOLE = "Reply with the whole component, as one file in one ```tsx code block."
_SHORTER = "Write a shorter component, with less sample data and no explanation."


@dataclass(frozen=True)
class Found:
    source: Source
    failure: Finding | None = None


async def from_file(given: Source, parses: Parses) -> Found:
    """A source file is taken as it is. In a reply, the component keeps its lines and columns."""
    code, language = given.code, given.language
    if _is_too_long(code):
        raise InputError(f"The code is longer than the limit of {limits.CODE_BYTES // 1024} KB.")
    if given.is_existing or blocks.starts_as_code(given.text):
        return Found(given)
    block = blocks.find_component(given.text)
    if not block:
        return Found(given) if blocks.holds_markup(given.text) else _no_code(given, code)
    # Backticks are valid JavaScript, so a fence may parse. `###` parses only in a string or a comment.
    if not blocks.is_framed(given.text) or await parses(Source(code.replace("```", "###"), language)):
        return Found(given)
    return await _from_block(block, block.in_place(given.text), language, parses)


async def from_reply(text: str, cut_off: bool, parses: Parses) -> Found:
    nothing = Source("", "tsx")
    too_long = _failed(nothing, "too-long", "The reply is too long to check.", _SHORTER)
    if len(text) > limits.REPLY_BYTES:
        return too_long
    whole = Source(text, "tsx")
    is_bare = blocks.starts_as_code(whole.text) and not _is_too_long(text) and await parses(whole)
    block = blocks.Block(0, whole.text.strip() + "\n") if is_bare else blocks.find_component(whole.text)
    if block and _is_too_long(block.code):
        return too_long
    if cut_off:
        return _cut_off(Source(block.code, block.language or "tsx") if block else nothing)
    return await _from_block(block, block.code, None, parses) if block else _no_code(nothing, text)


async def _from_block(block: blocks.Block, code: str, language: Language | None, parses: Parses) -> Found:
    # Unless it is called TypeScript, code without a single type is JavaScript, and code with one is not.
    source = Source(code, "tsx")
    if (block.language or language) != "tsx" and await parses(plain := Source(code, "jsx")):
        source = source if blocks.has_type_arguments(code) else plain
    return Found(source) if block.closed or await parses(source) else _cut_off(source)


def _is_too_long(code: str) -> bool:
    return len(code) > limits.CODE_BYTES or len(code.encode(errors="replace")) > limits.CODE_BYTES


def _no_code(source: Source, text: str) -> Found:
    return _failed(
        source, "no-code", "There is no code in the reply." if text.strip() else "The reply is empty.", _WHOLE
    )


def _cut_off(source: Source) -> Found:
    return _failed(
        source, "cut-off", "The reply was cut off before its end.", _SHORTER, len(source.text.rstrip()) or None
    )


def _failed(source: Source, code: str, message: str, hint: str, at: int | None = None) -> Found:
    return Found(source, Reporter("reply", source)(code, message, hint, at=at))
