"""How often `check --changed` fails a crash fix that is reversed, and an ordinary commit.

    python -m benchmarks.changes commits.json [--under FOLDER] [--kind fix] [--users 20] [--seed 1]

The list holds objects with `app` (an installed clone), `commit` and `kind` ("fix" or "ordinary"). Both sides are
overlays, so no clone is changed, and both run with the packages that are installed.
"""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from pathlib import Path

from gridweave import limits
from gridweave.check.changes.git import Repository
from gridweave.check.changes.result import Change
from gridweave.check.checker import Checker
from gridweave.check.location import Overlay, ProjectLocation
from gridweave.check.workspace.tree import may_be_listed
from gridweave.errors import GridweaveError
from gridweave.settings import Settings


def state_at(app: Path, commit: str) -> Overlay:
    """A partial clone may lack the large files under public/."""
    repository = Repository.around(app)
    differing = repository.differing(repository.tree_of(commit))
    return repository.overlay(differing, app, lambda name: may_be_listed(name) and not name.startswith("public/"))


async def judge(checker: Checker, entry: dict[str, str], users: int) -> Change:
    app = Path(entry["app"]).resolve()
    sides = [state_at(app, f"{entry['commit']}^"), state_at(app, entry["commit"])]
    before, after = reversed(sides) if entry["kind"] == "fix" else sides
    return await checker.at(ProjectLocation(project=app)).check_change(before, after, most=users)


async def measure(entries: list[dict[str, str]], users: int) -> None:
    checker, counts = Checker(Settings.load().browser), Counter[tuple[str, str]]()
    try:
        for entry in entries:
            began, name = time.perf_counter(), f"{Path(entry['app']).name} {entry['commit'][:8]} {entry['kind']}"
            try:
                change = await judge(checker, entry, users)
            except GridweaveError as error:
                counts[entry["kind"], "could not be judged"] += 1
                print(f"{name}: {error}", flush=True)
                continue
            outcome = "passed" if change.ok else "failed"
            counts[entry["kind"], outcome] += 1
            unverified = sum(each.verdict.status == "unverified" for each in change.files)
            seconds = time.perf_counter() - began
            print(f"{name}: {outcome}; {len(change.files)} files, {unverified} unverified, {seconds:.0f} s")
            for each in change.diagnostics:
                if each.severity == "error" or each.is_crash or each.code == "possibly-null":
                    print(
                        f"  {each.severity} {each.file}:{each.line} {each.code} [{each.scenario}] {each.message[:200]}"
                    )
            print(end="", flush=True)
    finally:
        await checker.close()
        for (kind, outcome), count in sorted(counts.items()):
            print(f"{kind}: {count} {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commits", type=Path)
    parser.add_argument("--under", type=Path, help="Only the apps in this folder.")
    parser.add_argument("--kind", choices=["fix", "ordinary"])
    parser.add_argument("--users", type=int, default=limits.USERS_CHECKED)
    parser.add_argument("--seed", type=int, help="Shuffle, so that a run which is cut short is a fair sample.")
    asked = parser.parse_args()
    entries = [
        each
        for each in json.loads(asked.commits.read_bytes())
        if asked.kind in (None, each["kind"]) and (not asked.under or Path(each["app"]).is_relative_to(asked.under))
    ]
    if asked.seed is not None:
        random.Random(asked.seed).shuffle(entries)
    asyncio.run(measure(entries, asked.users))


if __name__ == "__main__":
    main()
