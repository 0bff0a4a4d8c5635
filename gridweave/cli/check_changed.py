"""`check --changed`."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.status import Status

from gridweave.check.changes.report import html_report, is_a_report
from gridweave.check.changes.result import Change, FileResult, place_of
from gridweave.check.changes.summary import headline, remarks
from gridweave.check.changes.working_tree import sides_of
from gridweave.check.verdict import Stage
from gridweave.cli.github import Annotations, annotating
from gridweave.cli.output import err, out, plain, print_json
from gridweave.cli.verdict_view import diagnostic_text, status_text
from gridweave.errors import InputError
from gridweave.wiring import Gridweave


@dataclass(frozen=True)
class ChangeCheck:
    reference: str
    staged: bool
    through: Stage
    most: int
    report: Path | None
    require_run: bool
    form: str

    async def run(self, app: Gridweave) -> int:
        self._require_a_place_for_the_report()
        checker = app.new_checker(None)
        projects = sides_of(Path.cwd(), self.reference, app.settings.project, staged=self.staged)
        changes = []
        with annotating(self.form == "github") as annotations:
            for sides in projects:
                status = Status("Finding what the change bears on", console=err)
                tell = partial(self._tell, sides.root, set(), annotations, status)
                with status if err.is_terminal and out.is_terminal and self.form == "text" else nullcontext():
                    change = await sides.judged(checker, through=self.through, most=self.most, tell=tell)
                changes.append(change)
                self._sum_up(change, is_one_of_many=len(projects) > 1)
        if not projects:
            err.print(plain(f"Nothing to judge: no file of a React project differs from {self.reference}."))
        if self.report:
            self.report.write_text(html_report(changes, self.reference), "utf-8", errors="replace")
            err.print(plain(f"Wrote {self.report}"))
        statuses = {file.verdict.status for each in changes for file in each.files}
        return int("failed" in statuses or (self.require_run and "unverified" in statuses))

    def _require_a_place_for_the_report(self) -> None:
        if self.report and self.report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"--report: {self.report} does not end in .html.")
        if self.report and not self.report.parent.is_dir():
            raise InputError(f"--report: there is no folder {self.report.parent}.")
        if self.report and self.report.exists() and not is_a_report(self.report):
            raise InputError(f"--report: {self.report} exists, and is not an earlier report.")

    def _tell(
        self,
        root: Path,
        told: set[object],
        annotations: Annotations,
        status: Status,
        file: FileResult,
        done: int,
        total: int,
    ) -> None:
        status.update(f"Checked {done} of {total} files")
        path = os.path.relpath(root / file.name)
        if self.form == "json":
            print_json(file.verdict, file=path, role=file.role, looks_different=file.looks_different)
            return
        untold = [each for each in file.verdict.diagnostics if (place_of(each), each.severity) not in told]
        told.update((place_of(each), each.severity) for each in untold)
        annotations.add(file.verdict.model_copy(update={"diagnostics": untold}), root / file.name, root)
        for each in untold:
            name = each.file or file.name
            own = each.model_copy(update={"imported": False})
            out.print(diagnostic_text(own, file.codes.get(name, ""), os.path.relpath(root / name)))
        out.print(plain(f"[{done}/{total}] ", "dim") + status_text(path, file.verdict))

    def _sum_up(self, change: Change, *, is_one_of_many: bool) -> None:
        project = os.path.relpath(change.root)
        if self.form == "json":
            print_json(project=project, ok=change.ok, left_out=change.left_out, unjudged=change.unjudged)
            return
        for remark in remarks(change):
            out.print(plain(remark))
        out.print(plain(f"{project}: " * is_one_of_many + headline(change), "bold"))
