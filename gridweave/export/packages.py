"""The npm packages behind a component's imports, as they are installed."""

import json
from collections.abc import Iterable

from gridweave.check.hints.adviser import package_of
from gridweave.check.tools.stack import Stack
from gridweave.check.workspace.packages import find_installed, read_manifest
from gridweave.install import paths


def packages_of(specifiers: Iterable[str], stack: Stack) -> set[str]:
    """Leaves out the kit, and its stand-ins for Next.js."""
    return {package_of(each) for each in specifiers if not each.startswith(".") and not stack.file_of(each)}


def with_peers(packages: set[str], stack: Stack) -> set[str]:
    """Adds what they expect a project to install for them, as recharts does react-is."""
    manifests = [read_manifest(found.folder) for each in packages if (found := find_installed(stack.root, each))]
    return packages | {
        peer
        for manifest in manifests
        for peer in manifest.get("peerDependencies", ())
        if not manifest.get("peerDependenciesMeta", {}).get(peer, {}).get("optional")
    }


def versions(packages: Iterable[str], stack: Stack) -> dict[str, str]:
    """Of those that are installed."""
    return {each: found.version for each in sorted(packages) if (found := find_installed(stack.root, each))}


def built_in_version(package: str) -> str:
    return str(json.loads((paths.ASSETS / "package.json").read_bytes())["dependencies"][package])
