"""Runs the browser's stages in turn, and deals with a page that hangs or dies."""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridweave.check.browser.a11y import audit
from gridweave.check.browser.accept import accept as follow_steps
from gridweave.check.browser.build import Build, Seen
from gridweave.check.browser.devtools import NO_SANDBOX, BrowserGoneError, CommandError, PageGoneError
from gridweave.check.browser.hangs import locate_hang
from gridweave.check.browser.interact import interact
from gridweave.check.browser.packages import Packages
from gridweave.check.browser.page import Page
from gridweave.check.browser.pool import Pool
from gridweave.check.browser.problems import Findings, after
from gridweave.check.browser.render import render
from gridweave.check.browser.tab import HangError, LeftError
from gridweave.check.steps import Step
from gridweave.check.verdict import STAGES, Severity, Stage, StageResult, browser_stages
from gridweave.errors import ToolchainError

_DEATHS = (BrowserGoneError, PageGoneError, CommandError)


class Browser:
    def __init__(self, executable: Path, prebuilt: Path) -> None:
        self._executable = executable
        self._packages = Packages(prebuilt)
        self._pool = Pool(executable, self._packages)
        self._starting: asyncio.Task[bool] | None = None

    async def start(self) -> None:
        """Have a tab ready for the first check. This goes on even if the caller is cancelled."""
        self._starting = self._starting or asyncio.create_task(self._open_first_tab())
        if not await asyncio.shield(self._starting):
            self._starting = None
            raise self._dead()

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
            self._starting = None
        await self._pool.close()

    async def _open_first_tab(self) -> bool:
        for _ in range(2):
            with contextlib.suppress(*_DEATHS):
                async with self._pool.tab():
                    return True
        return False

    async def run(self, build: Build, through: Stage, accept: Sequence[Step]) -> Seen:
        """A page that dies is tried once more. Only a second death is the code's fault."""
        await self.start()
        stages = browser_stages(through)
        with contextlib.suppress(*_DEATHS):
            return await self._attempt(_Run(build, stages, accept), new_tab=False)
        run = _Run(build, stages, accept)
        try:
            return await self._attempt(run, new_tab=True)
        except _DEATHS as error:
            if not (isinstance(error, PageGoneError) and run.page and run.page.has_run_code):
                raise self._dead() from error
            message = f"The page crashed, most likely for lack of memory{after(run.page.steps)}."
            hint = "Look for a loop or an effect that keeps adding to an array, a string or the page."
            run.findings.add("error", "out-of-memory", message, hint=hint)
            return run.seen(hung=True)

    async def _attempt(self, run: "_Run", *, new_tab: bool) -> Seen:
        try:
            async with self._pool.tab(new=new_tab) as tab:
                await run.go(Page(tab, self._packages, run.build))
        except HangError:
            assert run.page
            run.findings.add(
                "error",
                "hang",
                f"The page stopped responding{after(run.page.steps)}.",
                hint="Make sure that every loop ends: what its condition tests must change on each turn.",
                at=await locate_hang(self._pool, run.page),
            )
            return run.seen(hung=True)
        return run.seen(hung=False)

    def _dead(self) -> ToolchainError:
        said = f" It said: {words}" if (words := self._pool.last_words()) else ""
        if NO_SANDBOX in words:
            return ToolchainError(
                f"Chromium ({self._executable}) has no sandbox here, and untrusted code is not run without one. "
                "Install Google Chrome, which brings its own, and set GRIDWEAVE_BROWSER=google-chrome; "
                "or allow unprivileged user namespaces, which Ubuntu and many containers restrict."
            )
        return ToolchainError(
            f"Chromium ({self._executable}) did not start, or keeps dying. "
            f"Check that it runs, or set GRIDWEAVE_BROWSER to one that does.{said}"
        )


class _Run:
    """One attempt at the stages. What it has found outlives a page that hangs or dies."""

    def __init__(self, build: Build, stages: Sequence[Stage], steps: Sequence[Step]) -> None:
        self.build = build
        self.findings = Findings()
        self.page: Page | None = None
        self._stages = stages
        self._steps = steps
        self._ms: dict[Stage, float] = {}
        self._screenshot: bytes | None = None

    async def go(self, page: Page) -> None:
        self.page = page
        snapshot = None
        with self._stage("render"):
            snapshot = await render(page, self.findings, "named" if "interact" in self._stages else None)
            if snapshot:
                await page.show()
            if snapshot and "a11y" not in self._stages:
                self._screenshot = await page.screenshot()
        if not snapshot:
            return
        # Before the page is used, so that axe sees it as a visitor first does. Other threads draw it meanwhile.
        if "a11y" in self._stages:
            with self._stage("a11y"):
                self._screenshot, _ = await asyncio.gather(page.screenshot(), audit(page, self.findings))
        if "interact" in self._stages:
            with self._stage("interact"):
                await interact(page, self.findings, snapshot)
        if "accept" in self._stages and self._steps and not self.findings.failed:
            with self._stage("accept"):
                await follow_steps(page, self.findings, self._steps)

    @contextlib.contextmanager
    def _stage(self, stage: Stage) -> Iterator[None]:
        self.findings.stage = stage
        started = time.perf_counter()
        try:
            yield
        except LeftError:
            message = f"The component went to another address{after(self.page.steps if self.page else [])}."
            severity: Severity = "error" if stage == "accept" else "warning"
            self.findings.add(severity, "left-page", message, hint="Keep to one page, and show the change by state.")
        finally:
            self._ms[stage] = round((time.perf_counter() - started) * 1000, 1)

    def seen(self, *, hung: bool) -> Seen:
        diagnostics = sorted(self.findings.all, key=lambda each: STAGES.index(each.stage))
        failed = next((each.stage for each in diagnostics if each.severity == "error"), None)

        def result(stage: Stage) -> StageResult:
            if stage in self._ms:
                return StageResult(name=stage, status="failed" if stage == failed else "passed", ms=self._ms[stage])
            if stage == "accept" and not self._steps:
                return StageResult(name=stage, status="skipped", reason="no acceptance steps were given")
            return StageResult(
                name=stage, status="skipped", reason=f"{failed} failed" if failed else "the page was left"
            )

        results = list(map(result, self._stages))
        assert self.page
        classes, defined = list(self.page.classes.values()), frozenset(self.page.defined_classes)
        return Seen(diagnostics, results, classes, defined, self._screenshot, hung)
