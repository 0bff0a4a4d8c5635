"""What the verdict is compared with: each tool as a process of its own, started for one component."""

import json
import subprocess
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from gridweave.install.browser import ensure_browser
from gridweave.install.toolchain import ensure_installed
from gridweave.settings import Settings

_ENTRY = """import { createRoot } from "react-dom/client";
import App from "./app";
createRoot(document.getElementById("root")!).render(<App />);
"""
_TSCONFIG = {
    "jsx": "react-jsx",
    "module": "esnext",
    "moduleResolution": "bundler",
    "skipLibCheck": True,
    "noEmit": True,
}
_TAILWIND = """import fs from "node:fs";
import { compile } from "tailwindcss";
import { Scanner } from "@tailwindcss/oxide";
const compiler = await compile(fs.readFileSync("node_modules/tailwindcss/index.css", "utf8"));
const classes = new Scanner({}).scanFiles([{ content: fs.readFileSync("app.tsx", "utf8"), extension: "tsx" }]);
fs.writeFileSync("out.css", compiler.build(classes));
"""


class UsualWay:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "usual"
        self._modules = (ensure_installed() / "node_modules").resolve()
        if not self._folder.exists():
            self._folder.mkdir()
            (self._folder / "node_modules").symlink_to(self._modules)
        (self._folder / "main.tsx").write_text(_ENTRY)
        (self._folder / "styles.mjs").write_text(_TAILWIND)
        (self._folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": _TSCONFIG, "files": ["app.tsx"]}))

    def bundle(self, code: str, entry: str = "app.tsx") -> None:
        """esbuild's own binary, with no Node in front of it."""
        (self._folder / "app.tsx").write_text(code)
        esbuild = next(self._modules.glob("@esbuild/*/bin/esbuild"))
        self._run(esbuild, entry, "--bundle", "--jsx=automatic", "--outfile=out.js")

    def all_tools(self, code: str) -> dict[str, float]:
        """Milliseconds for each."""
        steps = {
            "esbuild": lambda: self.bundle(code, "main.tsx"),
            "tsc": lambda: self._run(self._modules / ".bin/tsc"),
            "oxlint": lambda: self._run(
                self._modules / ".bin/oxlint", "--react-plugin", "-D", "rules-of-hooks", "app.tsx"
            ),
            "tailwind": lambda: self._run("node", "styles.mjs"),
        }
        times = {}
        for tool, step in steps.items():
            started = time.perf_counter()
            step()
            times[tool] = (time.perf_counter() - started) * 1000
        return times | {"playwright": self._browse()}

    def _browse(self) -> float:
        """Mount, screenshot, axe and a click on each button, in a new context. Starting the browser is not counted."""
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=ensure_browser(Settings.load().browser))
            started = time.perf_counter()
            page = browser.new_page()
            page.set_content('<div id="root"></div>')
            page.add_style_tag(path=self._folder / "out.css")
            page.add_script_tag(path=self._folder / "out.js")
            page.wait_for_selector("#root *")
            page.screenshot(type="jpeg")
            page.add_script_tag(path=self._modules / "axe-core/axe.min.js")
            page.evaluate("axe.run().then((result) => result.violations.length)")
            for button in page.get_by_role("button").all():
                button.click()
            return (time.perf_counter() - started) * 1000

    def _run(self, *command: str | Path) -> None:
        subprocess.run(command, cwd=self._folder, check=True, capture_output=True)
