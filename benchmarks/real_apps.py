"""How much of an app is mounted, which files get an error, and how many planted crashes are found at their line.

    python -m benchmarks.real_apps APP/src [--crashes FOLDER]

FOLDER holds patches for `git apply`, and an index.json that lists each as {"patch", "file", "lines", "check"}.
"""

import argparse
import asyncio
import io
import json
import subprocess
import time
from pathlib import Path

from PIL import Image

from gridweave.check.checker import Checker
from gridweave.check.files import check_files, find_files
from gridweave.check.workspace.finding import project_around
from gridweave.errors import InputError

FAINTEST = 12


def shows_something(screenshot):
    darkest, lightest = Image.open(io.BytesIO(screenshot)).convert("L").getextrema() if screenshot else (0, 0)
    return lightest - darkest > FAINTEST


async def survey(checker, folders):
    files = [each for each in find_files(folders) if each.suffix in (".tsx", ".jsx")]
    components = seen = complete = 0
    began = time.perf_counter()
    async for report in check_files(checker, files, through="accept", accept=()):
        if isinstance(report, InputError):
            raise report
        verdict = report.checked.verdict
        is_a_component = bool(verdict.scenarios) or verdict.status != "passed"
        is_seen = shows_something(report.checked.screenshot)
        components += is_a_component
        seen += is_seen
        complete += is_seen and not any("not rendered" in (each.reason or "") for each in verdict.stages)
        if is_a_component and (verdict.reason or not is_seen):
            print(f"{report.path}: {'seen' if is_seen else 'not seen'}, {verdict.status} {verdict.reason or ''}")
        for each in verdict.diagnostics:
            if each.severity == "error" or each.is_crash:
                print(f"{each.file}:{each.line}: {each.severity} {each.code} [{each.scenario}] {each.message}")
    print(f"{seen} of {components} component files show something, {complete} with every export mounted.")
    print(f"{len(files)} files in {time.perf_counter() - began:.0f} s.")


async def planted(checker, root, folder):
    crashes, found = json.loads((folder / "index.json").read_text()), 0
    for crash in crashes:
        applying = ["git", "-C", root, "apply", (folder / crash["patch"]).resolve()]
        subprocess.run(applying, check=True)
        try:
            [report] = [
                each async for each in check_files(checker, [root / crash["check"]], through="accept", accept=())
            ]
        finally:
            subprocess.run([*applying, "--reverse"], check=True)
        faults = [each for each in report.checked.verdict.diagnostics if each.is_crash or each.severity == "error"]
        hits = [each for each in faults if each.file == crash["file"] and each.line in crash["lines"]]
        found += bool(hits)
        said = [f"{each.severity} {each.code} {each.file}:{each.line}" for each in hits or faults]
        print(f"{crash['patch']}: {'found' if hits else 'missed'} {said[:2]}", flush=True)
    print(f"{found} of {len(crashes)} planted crashes were found at their line.")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--crashes", type=Path)
    arguments, checker = parser.parse_args(), Checker()
    try:
        if arguments.crashes:
            await planted(checker, project_around(arguments.folders[0].resolve()), arguments.crashes)
        else:
            await survey(checker, arguments.folders)
    finally:
        await checker.close()


if __name__ == "__main__":
    asyncio.run(main())
