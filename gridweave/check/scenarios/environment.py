"""What an app finds around it besides code: variables, static files and the user's request handlers."""

import re

from dotenv import dotenv_values

from gridweave.check.workspace.glance import glance
from gridweave.check.workspace.tree import SCRIPTS, Tree

_ENV_FILES = (".env.example", ".env", ".env.development", ".env.local")
_PUBLIC = ("VITE_", "NEXT_PUBLIC_", "REACT_APP_", "PUBLIC_")
_MOST_BYTES_SERVED = 400_000


def placeholders(tree: Tree) -> dict[str, str]:
    """For each variable that a build would put in the page, a fixed value of the same kind as its own."""
    files = [each for name in _ENV_FILES if (each := tree.root / name).is_file() and not each.is_symlink()]
    values = {
        name: value
        for each in files
        for name, value in dotenv_values(each, interpolate=False, encoding="latin-1").items()
    }
    return {
        name: _placeholder(value) for name, value in values.items() if value is not None and name.startswith(_PUBLIC)
    }


def _placeholder(value: str) -> str:
    if value.lower() in ("true", "false"):
        return "false"
    if not value or re.fullmatch(r"-?[\d.]+", value):
        return value and "1"
    return "/" if value.startswith("/") else "https://placeholder.invalid" if "://" in value else "placeholder"


def static_files(tree: Tree) -> dict[str, str]:
    """The JSON under `public`, by address, the smallest first."""
    names = sorted(
        (each for each in tree.ending(".json") if each.startswith("public/")), key=lambda each: tree.stamps[each][1]
    )
    served, size = {}, 0
    for name in names:
        if (size := size + tree.stamps[name][1]) <= _MOST_BYTES_SERVED:
            served[name.removeprefix("public")] = tree.text(name)
    return served


def handler_files(tree: Tree) -> list[str]:
    """Those that define handlers for Mock Service Worker."""
    names = (each for each in tree.ending(*SCRIPTS) if not re.search(r"\.(?:test|spec|stories)\.", each))
    return [each for each in names if "msw" in (imports := glance(tree, each).imports) and "msw/node" not in imports]
