"""What a model reads of a project: the files that the task names, the hooks' types, and a like component's markup."""

import re
from collections.abc import Awaitable, Callable, Iterable
from pathlib import PurePosixPath
from textwrap import dedent

from gridweave.check.protocol import Excerpt
from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.import_map import ImportMap
from gridweave.check.workspace.offer import likeliest_files, stems
from gridweave.check.workspace.scripts import Scripts
from gridweave.check.workspace.secrets import secret_in
from gridweave.check.workspace.tree import SCRIPTS, SHEETS, TEST_FILE, Tree

HookTypes = Callable[[Iterable[str]], Awaitable[dict[str, list[str]]]]

_HOOK = re.compile(r"use(?:[A-Z]|-[a-z])")
# A name of one word is also a word of the language, unless it has a capital in mid-sentence, or backticks.
_NAME = re.compile(r"`([\w$-]+)`|(?<=[a-z,] )([A-Z][\w$]+)|\b([A-Za-z][a-z0-9]+[A-Z][\w$]*)")
_MOST_HOOK_FILES = 8
_LONGEST_HOOK = 900
_LIKE_ONES_TRIED = 6
_SHORTEST_USEFUL = 300


async def choose_excerpts(
    task: str, code: str, file: str, room: int, imports: ImportMap, scripts: Scripts, hook_types: HookTypes
) -> list[Excerpt]:
    """In at most `room` characters. `code` is that of `file`, if the task is to change it."""
    tree = imports.tree
    hooks = _as_fit(await _hooks(likeliest_files(task, code, file, imports), file, imports, hook_types), room // 5)
    named = [name for name in _named(task, tree) if name != file and _may_be_sent(name, tree)]
    # A file that is being changed is its own example.
    like = [] if code else _as_fit(await _like_component(task, file, named, tree, scripts), room // 5)
    room -= sum(len(each.text) for each in (*hooks, *like))
    sources = _as_fit((Excerpt(name, "source", tree.text(name)) for name in named), room, longest=room // 2)
    return [*sources, *hooks, *like]


def _may_be_sent(name: str, tree: Tree) -> bool:
    return not secret_in(name, tree.text(name))


def _named(task: str, tree: Tree) -> list[str]:
    """By their paths first, then by the name of the file or of one of its exports."""
    paths = {each.rstrip(".").removeprefix("./").removeprefix("@/") for each in re.findall(r"[\w@./()\[\]-]+", task)}
    paths |= {each.strip("().") for each in paths}
    endings = tuple(f"/{each}" for each in paths if "/" in each or "." in each)
    names = {each for found in _NAME.findall(task) for each in found if each}
    by_path = [
        name
        for name in tree.ending(*SCRIPTS, *SHEETS, ".json", ".md", ".graphql")
        if f"/{name}".endswith(endings) or f"/{name.rpartition('.')[0]}".endswith(endings)
    ]
    by_name = [
        name
        for name in tree.ending(*SCRIPTS)
        if not TEST_FILE.search(name) and names & {_title(name), *glance(tree, name).values, *glance(tree, name).types}
    ]
    # The kit's parts are declared anyway.
    return list(dict.fromkeys([*by_path, *sorted(by_name, key=lambda name: "/ui/" in name)]))


async def _hooks(likeliest: list[str], file: str, imports: ImportMap, hook_types: HookTypes) -> list[Excerpt]:
    tree = imports.tree
    names = [name for name in likeliest if any(map(_HOOK.match, [_title(name), *glance(tree, name).values]))]
    names = [name for name in names if _may_be_sent(name, tree)][:_MOST_HOOK_FILES]
    specifiers = {name: imports.layout.specifier_for(name, file) for name in names}
    found = await hook_types(specifiers.values()) if names else {}
    excerpts = []
    for name in names:
        hooks = [each for each in found.get(specifiers[name], ()) if _HOOK.match(each) or _HOOK.match(_title(name))]
        # A literal type may come from any file.
        lines = [each[:_LONGEST_HOOK] + "…" * (len(each) > _LONGEST_HOOK) for each in hooks if not secret_in("", each)]
        excerpts += [Excerpt(name, "hooks", "\n".join(lines))] if lines else []
    return excerpts


async def _like_component(task: str, file: str, sent: list[str], tree: Tree, scripts: Scripts) -> list[Excerpt]:
    wanted, folder = stems([task, _title(file)]), PurePosixPath(file).parent

    def likeness(name: str) -> float:
        title, seen = stems([_title(name)]), glance(tree, name)
        uses = stems(each for each in seen.imports if each.startswith((".", "@/", "~")))
        is_near = PurePosixPath(name).parent == folder
        return 6 * len(title & wanted) / max(len(title), 1) + min(len(uses & wanted), 3) + 2 * is_near

    names = [
        name
        for name in tree.ending(".tsx", ".jsx")
        if name not in (file, *sent) and "/ui/" not in name and not TEST_FILE.search(name) and glance(tree, name).values
    ]
    for name in sorted(names, key=likeness, reverse=True)[:_LIKE_ONES_TRIED]:
        syntax = await scripts.syntax(name, tree) if _may_be_sent(name, tree) else None
        if syntax and (elements := syntax.all("JSXElement", "JSXFragment")):
            largest = max(elements, key=lambda each: each["end"] - each["start"])
            column = syntax.source.position(largest["start"])[1]
            if syntax.text(largest).count("<") > 4:
                return [Excerpt(name, "markup", dedent(" " * (column - 1) + syntax.text(largest)))]
    return []


def _title(name: str) -> str:
    path = PurePosixPath(name)
    return path.parent.name if path.stem == "index" else path.stem


def _as_fit(excerpts: Iterable[Excerpt], room: int, longest: int | None = None) -> list[Excerpt]:
    kept, cut = [], "\n// … (the rest is left out)"
    for each in excerpts:
        text, most = each.text, min(room, longest or room)
        if len(text) > most:
            if most < _SHORTEST_USEFUL:
                continue
            text = text[: most - len(cut)].rsplit("\n", 1)[0] + cut
        kept.append(Excerpt(each.file, each.kind, text))
        room -= len(text)
    return kept
