"""Several files are written, and undone, all or none."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gridweave.errors import ConflictError, InputError, NotFoundError
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

BEFORE, AFTER = {"a.ts": "a", "b.ts": "b"}, {"a.ts": "A", "b.ts": "B", "new/c.ts": "C"}
# It stops itself when its second file has taken its place.
WRITER = """
import os, signal, sys
from pathlib import Path
from gridweave.settings import Settings
from gridweave.wiring import Gridweave

def stop(event, arguments, seen=[]):
    if event in ("os.rename", "os.remove") and str(arguments[event == "os.rename"]).endswith(".ts"):
        seen.append(event)
        if len(seen) == 3:
            os.kill(os.getpid(), signal.SIGSTOP)

originals = Gridweave(Settings({"GRIDWEAVE_HOME": sys.argv[1]})).originals
sys.addaudithook(stop)
if sys.argv[2] == "write":
    originals.change({Path("a.ts"): ("a", "A"), Path("b.ts"): ("b", "B"), Path("new/c.ts"): (None, "C")})
else:
    change = originals.last(Path("a.ts"))
    originals.undo(change, {each.path: each.after for each in change})
"""


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "app").mkdir()
    for name, text in BEFORE.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def opened(tmp_path):
    return lambda: Gridweave(Settings({"GRIDWEAVE_HOME": str(tmp_path / "home")}))


def texts(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def write(app, folder):
    app.originals.change({folder / name: (BEFORE.get(name), text) for name, text in AFTER.items()})


def undo(app, file):
    change = app.originals.last(file)
    app.originals.undo(change, {each.path: each.path.read_text() if each.path.exists() else None for each in change})


async def test_any_file_of_a_change_undoes_all_of_it_and_later_work_comes_back(opened, folder):
    async with opened() as app:
        write(app, folder)
        (folder / "new/c.ts").write_text("mine")
        undo(app, folder / "b.ts")
        assert texts(folder) == BEFORE
        undo(app, folder / "a.ts")
        assert texts(folder) == AFTER | {"new/c.ts": "mine"}


async def test_a_file_that_cannot_be_written_leaves_all_as_they_were(opened, folder):
    async with opened() as app:
        (folder / "new").write_text("in the way")
        with pytest.raises(InputError, match="Cannot write"):
            write(app, folder)
        (folder / "new").unlink()
        (folder / "b.ts").write_text("mine")
        with pytest.raises(ConflictError):
            write(app, folder)
        assert texts(folder) == BEFORE | {"b.ts": "mine"}
        with pytest.raises(NotFoundError):
            app.originals.last(folder / "a.ts")


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the guard in /proc.")
@pytest.mark.parametrize(("job", "guard_dies"), [("write", False), ("write", True), ("undo", False)])
async def test_a_kill_between_two_files_leaves_none_changed(opened, folder, tmp_path, job, guard_dies):
    if job == "undo":
        async with opened() as app:
            write(app, folder)
    start = texts(folder)
    command = [sys.executable, "-c", WRITER, tmp_path / "home", job]
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, start_new_session=True)
    os.waitpid(process.pid, os.WUNTRACED)
    assert texts(folder) not in (BEFORE, AFTER)
    if guard_dies:
        os.kill(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()), signal.SIGKILL)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()  # The guard holds the pipe until it has finished.
    assert guard_dies or texts(folder) == start
    async with opened() as app:
        assert texts(folder) == start
        if job == "write":
            write(app, folder)
        undo(app, folder / "a.ts")
        assert texts(folder) == BEFORE
        with pytest.raises(NotFoundError):
            app.originals.last(folder / "a.ts")
