import json
import subprocess

import pytest

from gridweave.check.code.source import Source
from gridweave.export.exporting import export
from gridweave.install.paths import ASSETS
from tests.export.samples import TRIP
from tests.support.components import WORKING
from tests.support.server import Cli


def pinned(manifest):
    read = json.loads(manifest)
    return read["dependencies"] | read.get("devDependencies", {})


async def test_a_plain_component_brings_react_alone():
    made = await export(Source(WORKING, "tsx"), "vite")
    assert list(json.loads(made.files["package.json"])["dependencies"]) == ["react", "react-dom"]
    assert [path for path in made.files if path.count("/") > 1] == ["src/components/counter.tsx"]
    assert made.files["src/components/counter.tsx"] == WORKING
    assert "next/*" not in made.files["tsconfig.json"]


async def test_kit_files_and_packages_are_followed_and_pinned():
    made = await export(Source(TRIP, "jsx"), "vite")
    assert {"src/components/ui/dialog.tsx", "src/lib/utils.ts", "src/internal/router.ts"} < set(made.files)
    assert not {"src/components/ui/card.tsx", "src/next/navigation.tsx"} & set(made.files)
    assert 'import { TripCard as Component } from "./components/trip-card.jsx"' in made.files["src/main.tsx"]

    packages = pinned(made.files["package.json"])
    assert {"radix-ui", "tailwind-merge", "react-is", "tw-animate-css"} < set(packages)
    assert not {"next", "motion", "date-fns"} & set(packages)
    ours = pinned((ASSETS / "viewer/package.json").read_bytes()) | pinned((ASSETS / "package.json").read_bytes())
    assert {name for name in packages if packages[name] != ours.get(name)} == {
        "@tailwindcss/vite",
        "@vitejs/plugin-react",
    }


@pytest.mark.slow
async def test_the_project_installs_builds_and_works(tmp_path, page, book_trip):
    (tmp_path / "Trip.jsx").write_text(TRIP, "utf-8")
    Cli(tmp_path)("export", "Trip.jsx", "--format", "vite", "-o", "my trip")
    project = tmp_path / "my trip"
    for command in (["install"], ["run", "build"], ["run", "typecheck"]):
        done = subprocess.run(["npm", *command], cwd=project, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    # Every request is answered here, so none leaves the browser.
    site = "http://trip.invalid/"
    await page.route("**", lambda route: route.fulfill(status=200))
    await page.route(f"{site}**", lambda route: route.fulfill(path=project / "dist" / route.request.url[len(site) :]))
    await page.goto(f"{site}index.html")
    await book_trip()
