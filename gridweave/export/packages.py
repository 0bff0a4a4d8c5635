"""The npm packages behind a component's imports, as they are installed."""

import json
from collections.abc import Iterable
from typing import Any

from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import Stack


def packages_of(specifiers: Iterable[str], stack: Stack) -> set[str]:
    """Leaves out the kit, and its stand-ins for Next.js."""
    return {package_of(each) for each in specifiers if not each.startswith(".") and not stack.file_of(each)}


def with_peers(packages: set[str], stack: Stack) -> set[str]:
    """Adds what they expect a project to install for them, as recharts does react-is."""
    manifests = [_manifest(package, stack) for package in packages]
    return packages | {
        peer
        for manifest in manifests
        for peer in manifest.get("peerDependencies", ())
        if not manifest.get("peerDependenciesMeta", {}).get(peer, {}).get("optional")
    }


def versions(packages: Iterable[str], stack: Stack) -> dict[str, str]:
    return {package: _manifest(package, stack)["version"] for package in sorted(packages)}


def _manifest(package: str, stack: Stack) -> Any:
    return json.loads((stack.root / "node_modules" / package / "package.json").read_bytes())
