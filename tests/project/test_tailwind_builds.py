"""A page has the computed styles that the project's own Tailwind build gives."""

import json
import re
import subprocess

import pytest
from playwright.async_api import async_playwright

from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from tests.support.projects import Project, showing

pytestmark = pytest.mark.slow

CLASSES = [
    "m-8 translate-x-4 border p-4 shadow-lg",
    "rotate-3 scale-95 ring-2 ring-brand ring-offset-2 blur-sm backdrop-blur",
    "divide-y space-y-2 bg-gradient-to-r from-brand to-white tabular-nums",
    "container animate-spin snap-x snap-mandatory touch-pan-x border-spacing-2",
    "card p-1 md:p-6 before:block before:content-['a']",
    "late p-2 text-brand",
]
MARKUP = "<main>" + "".join(f'<div className="{each}"><p>a</p><p>b</p></div>' for each in CLASSES) + "</main>"
OWN_RULES = "@layer components { .card { @apply rounded-lg border p-8 shadow; } }\n.late { padding: 3px; }\n"
PROJECTS = {
    3: (
        "tailwindcss@3.4.17",
        {
            "src/index.css": "@tailwind base;\n@tailwind components;\n@tailwind utilities;\n" + OWN_RULES,
            "tailwind.config.js": """module.exports = {
                content: ["./src/**/*.jsx"], theme: { extend: { colors: { brand: "#123456" } } } };""",
        },
    ),
    4: (
        "tailwindcss@4.1.11 @tailwindcss/cli@4.1.11",
        {"src/index.css": '@import "tailwindcss";\n@theme { --color-brand: #123456; }\n' + OWN_RULES},
    ),
}
COMPUTED = """() => {
  document.getAnimations().forEach((each) => { each.pause(); each.currentTime = 250; });
  return [...document.querySelectorAll("main *")].flatMap((element) => [null, "::before"].map((part) => {
    const style = getComputedStyle(element, part);
    const names = [...style].filter((name) => !name.startsWith("--"));
    return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
  }));
}"""


@pytest.mark.parametrize("version", PROJECTS)
async def test_computed_styles_are_those_of_the_projects_own_build(checker, tmp_path, version):
    packages, files = PROJECTS[version]
    project = Project(tmp_path, files | {"src/Probe.jsx": showing(MARKUP)}, ())
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "react@19.1.0", "react-dom@19.1.0"]
    subprocess.run([*install, *packages.split()], cwd=project.root, check=True, capture_output=True)
    build = [project.root / "node_modules/.bin/tailwindcss", "-i", "src/index.css"]
    theirs = subprocess.run(build, cwd=project.root, check=True, capture_output=True, text=True).stdout
    preview = await checker.at(project.place("src/Probe.jsx", existing=True)).preview_page(showing(MARKUP), "jsx")
    ours = json.loads(re.search(r'type="application/json">(.*?)</script>', preview)[1])["css"]

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))
        page, computed = await chromium.new_page(), []
        for css in (ours, theirs):
            await page.set_content(f"<!doctype html><style>{css}</style>{MARKUP.replace('className', 'class')}")
            computed.append(await page.evaluate(COMPUTED))
    assert [dict(a.items() - b.items()) for a, b in zip(*computed, strict=True) if a != b] == []
    first = computed[0][0]
    assert first["border-top-width"] == "1px" and "15px" in first["box-shadow"]
    assert "16" in first["transform"] + first["translate"]
