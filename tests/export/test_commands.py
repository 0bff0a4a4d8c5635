import io
import json
import zipfile

import pytest

from gridweave.check.code.source import Source
from gridweave.errors import InputError
from gridweave.export.exporting import export
from tests.support.components import UNKNOWN_PACKAGE, WORKING, reply
from tests.support.server import Cli, Server


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ('import { db } from "@/lib/db";\nimport "./a.css";\n' + WORKING, "@/lib/db and ./a.css.*your own project"),
        (UNKNOWN_PACKAGE, "line 1: The package react-confetti"),
        ("", "cannot be exported"),
    ],
)
async def test_a_refusal_names_its_cause(code, cause):
    with pytest.raises(InputError, match=cause):
        await export(Source(code, "tsx"), "vite")


def test_nothing_is_replaced_unasked(tmp_path):
    cli, project = Cli(tmp_path), tmp_path / "counter"
    project.mkdir()
    for file in (tmp_path / "Counter.tsx", tmp_path / "counter.json", project / "README.md", project / "notes.md"):
        file.write_text(WORKING)

    assert "counter.json exists" in cli("export", "Counter.tsx", "--format", "shadcn", status=2).stderr
    assert "1 of its files" in cli("export", "Counter.tsx", "--format", "vite", status=2).stderr
    itself = cli("export", "Counter.tsx", "--format", "shadcn", "-o", "Counter.tsx", "--force", status=2)
    assert "made from" in itself.stderr
    assert {file.read_text() for file in tmp_path.rglob("*.*")} == {WORKING}

    assert cli("export", "Counter.tsx", "--format", "vite", "--force").stdout == "counter\n"
    assert (project / "README.md").read_text().startswith("# Counter")
    assert (project / "notes.md").read_text() == WORKING


def test_a_run_is_exported_by_its_id_and_its_preview_as_a_download(tmp_path, provider):
    provider.queue(reply(WORKING), reply(UNKNOWN_PACKAGE))
    with Server(tmp_path, provider.env()) as server:
        brief = {"task": "a counter", "generations": 1}
        passed, failed = (server.events("POST", "/gepa/run-experiment", json=brief)[-1] for _ in range(2))

        assert "no component that passed" in server.cli("export", failed["run_id"], status=2).stderr
        server.cli("export", passed["run_id"], "--format", "shadcn", "-o", "r/")
        assert json.loads((tmp_path / "r/counter.json").read_bytes())["files"][0]["content"].endswith(WORKING)

        address = f"/gepa/preview/{passed['preview_id']}/export"
        page, project = (server.http.get(address, params={"format": form}) for form in ("html", "vite"))
        assert server.http.get(address, params={"format": "pdf"}).status_code == 422
        assert server.http.get("/gepa/preview/absent/export?format=html").status_code == 404

    assert page.text.startswith("<!doctype html>")
    assert page.headers["content-disposition"] == 'attachment; filename="counter.html"'
    assert page.headers["content-type"] == "application/octet-stream"
    assert page.headers["content-security-policy"].startswith("sandbox;")
    assert project.headers["content-disposition"] == 'attachment; filename="counter.zip"'
    assert zipfile.ZipFile(io.BytesIO(project.content)).read("counter/src/components/counter.tsx").decode() == WORKING
