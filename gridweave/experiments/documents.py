"""Files and JSON, read so that every value stays as it was typed: `No`, `096` and `1.10` are text."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridweave import limits
from gridweave.errors import InputError
from gridweave.files import read_bytes

_JSON_LITERAL = re.compile(r"true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?")
_READ = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Almost any bytes are valid Windows-1252, so other scripts are told apart only by competing with it.
# ISO 8859-5 stands for all Cyrillic, since Windows-1251 would also claim the words à and è.
_REFUSED = ("iso8859-5", "cp932", "gb18030")
TOO_DEEP = f"it is nested more than the limit of {limits.NESTING} levels deep"


class Unquoted(str):
    """Text that its writer may have meant as a number, a boolean or null."""

    __slots__ = ()


class Entries(dict[str, Any]):
    """A mapping that knows where in its file it starts."""

    line: int | None = None


def place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source


def is_blank(value: object) -> bool:
    if isinstance(value, Unquoted) and value in ("~", "null", "Null", "NULL"):
        return True
    return value is None or (isinstance(value, str) and not value.strip())


def as_text(value: object) -> str:
    """A value as it was typed, or a list or mapping as JSON."""
    return "" if value is None else str(value) if isinstance(value, str) else as_json(value)


def as_json(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(str(key))}: {as_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_json, value)) + "]"
    if isinstance(value, Unquoted) and _JSON_LITERAL.fullmatch(value):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, limits.FILE_BYTES), str(path))


def decode_text(data: bytes, source: str) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_READ + _REFUSED, max_bytes=len(data) + 1, compat_names=False)
    if (encoding := found["encoding"] or "utf-8") in _READ:
        with suppress(UnicodeDecodeError):
            return as_pasted(data.decode(encoding))
    advice = 'Save it as UTF-8 ("CSV UTF-8" in a spreadsheet).'
    raise InputError(f"{source} does not read as UTF-8, UTF-16 or Windows-1252 text. {advice}")


def plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")


def as_pasted(text: str) -> str:
    """Without what a web page or a chat adds: no-break spaces and a code fence around it all. Line numbers hold."""
    text = plain(text).removeprefix("\ufeff")
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def parse_json(text: str, source: str, first_line: int = 1) -> Any:
    try:
        value = _JSON.decode(text)
        if text.count("[") + text.count("{") > limits.NESTING:
            _check_nesting(value)
    except json.JSONDecodeError as error:
        where, near = place(source, first_line + error.lineno - 1), text[max(0, error.pos - 10) : error.pos + 20]
        raise InputError(f"{where}: not valid JSON near {near!r}: {error.msg}.") from None
    except (ValueError, RecursionError) as error:
        problem = error if isinstance(error, ValueError) else TOO_DEEP
        raise InputError(f"{place(source, None if chr(10) in text else first_line)}: {problem}.") from None
    return value


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(limits.NESTING + 1):
        groups = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        level = [each for group in groups for each in group]
    if level:
        raise ValueError(TOO_DEEP)


def unique_entries(pairs: list[tuple[str, Any]]) -> Entries:
    entries = Entries()
    for key, value in pairs:
        if not isinstance(key, str):
            raise ValueError("a key must be text; put a value that starts with { or [ in quotes")
        if key in entries:
            raise ValueError(f"the key {key!r} is given twice")
        entries[key] = value
    return entries


_JSON = json.JSONDecoder(
    parse_int=Unquoted, parse_float=Unquoted, parse_constant=Unquoted, object_pairs_hook=unique_entries, strict=False
)
