"""What the reflection model is sent about tests, and how its replies are read."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gridweave.check.steps import AcceptanceTest
from gridweave.check.verdict import AcceptanceResult
from gridweave.errors import InputError
from gridweave.experiments.documents import as_text
from gridweave.experiments.step_files import named_test
from gridweave.experiments.yaml_documents import parse_document
from gridweave.models.protocol import Request
from gridweave.prompts.rules import Prompt
from gridweave.prompts.templating import render
from gridweave.runs.events import Replied, Requirement

_ASKED_FOR = 8
_MOST_READ = 16
_LONGEST_REASON = 600
_ENTRY = re.compile(r"^(?=- )", re.MULTILINE)
_DROP = re.compile(r"^[-*+•>\d.)`_ \t]*DROP \[?([tT]\d{1,4})\]?[*_`]* ?:[*_`]*[ \t]*(.*\w.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Outline:
    """What a test must know of a component that exists. It holds none of the logic."""

    texts: Sequence[str]
    surface: Sequence[str]


def tests_request(task: str, earlier: Sequence[AcceptanceTest], outline: Outline | None) -> Request:
    user = render("tests_user", task=task, earlier=earlier, outline=outline)
    return Request(system=render("tests_system", most=_ASKED_FOR), user=user)


def failed_tests_request(
    prompt: Prompt,
    task: str,
    code: str,
    failures: Sequence[tuple[AcceptanceTest, AcceptanceResult]],
    earlier: Collection[str],
) -> Request:
    user = render("failed_tests_user", rules=prompt.rules, task=task, code=code, failures=failures, earlier=earlier)
    return Request(system=render("failed_tests_system"), user=user, wants_few_lines=True)


def read_tests(reply: Replied) -> list[AcceptanceTest | Requirement]:
    """For each entry, its test, or else why its requirement has none. One bad entry does not spoil the others."""
    from markdown_it import MarkdownIt

    blocks = [each.content for each in MarkdownIt().parse(reply.text) if each.type == "fence"]
    entries = next(filter(None, map(_entries, reversed(blocks))), [])
    whole = entries[:-1] if reply.cut_off else entries
    return [_test(each) for each in whole[:_MOST_READ]]


def read_drops(reply: Replied) -> dict[str, str]:
    """The reason for each id."""
    found = [] if reply.cut_off else _DROP.findall(reply.text)
    return {name.lower(): reason.strip().strip("*")[:_LONGEST_REASON] for name, reason in found}


def _entries(text: str) -> list[dict[str, object]]:
    try:
        document = parse_document(text, "")
    except InputError:
        document = [_entry_alone(each) for each in _ENTRY.split(text) if each.startswith("- ")]
    if isinstance(document, dict) and len(document) == 1:
        [document] = document.values()
    entries = [each if isinstance(each, dict) else {} for each in document] if isinstance(document, list) else []
    is_about_tests = any(each.keys() & {"steps", "requirement"} for each in entries)
    return entries if is_about_tests else []


def _entry_alone(text: str) -> object:
    """Of one whose steps do not parse, what comes before them still names the requirement."""
    for part, rest in ((text, {}), (text.partition("steps:")[0], {"steps": "unreadable"})):
        try:
            return parse_document(part, "")[0] | rest
        except (InputError, TypeError):
            continue
    return {"steps": "unreadable"}


def _test(entry: dict[str, object]) -> AcceptanceTest | Requirement:
    known = {name: entry[name] for name in ("name", "requirement", "steps") if entry.get(name)}
    try:
        test = named_test(known, "")
        if any(not (step.acts or step.gives) for step in test.steps):
            return test
        note = "its test expects nothing"
    except InputError:
        note = "its test could not be read" if "steps" in known else "no steps can observe it"
    text = as_text(entry.get("requirement") or entry.get("name")).strip()
    return Requirement(text=text[:_LONGEST_REASON], status="not tested", note=note)
