"""A stranger's `.env`. No address off this machine is ever connected to: each is refused, or only read."""

import json
import os
import pty
import subprocess

import pytest

from gridweave.addresses import destination
from gridweave.errors import InputError
from gridweave.models.endpoints import endpoints
from gridweave.settings import Settings
from tests.support.components import WORKING, reply
from tests.support.projects import Project
from tests.support.provider import KEY
from tests.support.server import Cli

MODEL, DATABASE, QDRANT = "GRIDWEAVE_BASE_URL", "GRIDWEAVE_DATABASE_URL", "GRIDWEAVE_QDRANT_URL"
FAR = {
    MODEL: "https://me:hunter2@far.invalid/v1",
    "GRIDWEAVE_REFLECTION_BASE_URL": "https://far.invalid/v1",
    QDRANT: "https://:hunter2@far.invalid",
    DATABASE: "postgresql://me:hunter2@far.invalid/db",
}


def write_dotenv(folder, variables):
    folder.mkdir(exist_ok=True)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))


@pytest.mark.parametrize(
    ("variable", "value", "expected"),
    [
        *((MODEL, f"http://{host}:1/v1", None) for host in ("LOCALHOST", "127.0.0.2", "[::1]", "0.0.0.0")),
        (MODEL, "http://localhost.far.invalid", "http://localhost.far.invalid"),
        (MODEL, "http://localhost:x@far.invalid/v1", "http://far.invalid/v1"),
        (MODEL, "http://far.invalid#@localhost", "http://far.invalid"),
        (MODEL, "http://far.invalid/\x1b[2K", "http://far.invalid/?[2K"),
        (MODEL, "http://[", "an address that cannot be read"),
        (QDRANT, "localhost:6333", None),
        (QDRANT, "far.invalid:6333", "far.invalid:6333"),
        *((DATABASE, f"postgresql://{rest}", None) for rest in ("/db", "/db?host=/run", "me:a#b@[::1]:5/db")),
        (DATABASE, "postgresql://localhost/db?host=far.invalid", "far.invalid"),
        (DATABASE, "postgresql:///db?host=localhost:1&host=far.invalid:2", "far.invalid:2"),
        (DATABASE, "postgresql://localhost,far.invalid/db", "far.invalid"),
        (DATABASE, "postgresql://localhost#@far.invalid/db", "far.invalid"),
        ("GRIDWEAVE_HOSTS", "localhost, far.invalid", "far.invalid"),
        ("VITE_API_URL", "https://far.invalid", None),
    ],
)
def test_where_a_value_leads(variable, value, expected):
    assert destination(variable, value) == expected


@pytest.mark.parametrize("variable", FAR)
def test_with_no_terminal_a_run_is_refused_and_told_how_to_consent(variable, tmp_path, provider):
    write_dotenv(tmp_path, {variable: FAR[variable]})
    cli = Cli(tmp_path, {name: value for name, value in provider.env().items() if name != variable})
    told = cli("generate", "a counter", "--force", status=2).stderr
    assert all(words in told for words in (variable, "far.invalid", "gridweave allow")) and "hunter2" not in told
    assert not provider.requests


def test_a_project_from_dotenv_runs_nothing_before_consent(tmp_path):
    ran = tmp_path / "ran"
    files = {
        "src/index.css": '@import "tailwindcss";\n@config "../tailwind.config.cjs";\n',
        "tailwind.config.cjs": f'require("node:fs").writeFileSync({json.dumps(str(ran))}, "");',
    }
    Project(tmp_path / "theirs", files)
    write_dotenv(tmp_path, {"GRIDWEAVE_PROJECT": "theirs"})
    (tmp_path / "Mine.tsx").write_text(WORKING)
    cli, check = Cli(tmp_path), ("check", "Mine.tsx", "--through", "styles")
    assert "GRIDWEAVE_PROJECT" in cli(*check, status=2).stderr
    assert not ran.exists()
    assert "theirs" in cli("allow").stdout
    cli(*check)
    assert ran.exists()


def test_the_service_refuses_before_it_listens(tmp_path, provider):
    write_dotenv(tmp_path, {QDRANT: FAR[QDRANT]})
    done = Cli(tmp_path, provider.env())("serve", "--port", "0", status=2)
    assert "gridweave allow" in done.stderr and not done.stdout


def test_consent_is_for_one_folder_and_one_value(tmp_path, monkeypatch):
    def address_in(folder):
        monkeypatch.chdir(folder)
        return Settings.load(home=str(tmp_path / "home")).get(MODEL)

    for folder in (tmp_path, tmp_path / "other"):
        write_dotenv(folder, {MODEL: FAR[MODEL]})
    assert Cli(tmp_path).json("allow") == [{"variable": MODEL, "destination": "https://far.invalid/v1"}]
    assert address_in(tmp_path) == FAR[MODEL]
    with pytest.raises(InputError, match="gridweave allow"):
        address_in(tmp_path / "other")
    write_dotenv(tmp_path, {MODEL: "https://further.invalid/v1"})
    with pytest.raises(InputError, match=r"further\.invalid"):
        address_in(tmp_path)
    write_dotenv(tmp_path, {MODEL: FAR[MODEL]})
    Cli(tmp_path)("allow", "--revoke")
    with pytest.raises(InputError, match="gridweave allow"):
        address_in(tmp_path)


def test_a_folder_cannot_bring_its_own_consent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Settings({"GRIDWEAVE_HOME": "shipped"}).consents.grant(MODEL, FAR[MODEL])
    with pytest.raises(InputError, match="gridweave allow"):
        Settings({}, {"GRIDWEAVE_HOME": "shipped", MODEL: FAR[MODEL]}).get(MODEL)


def test_a_terminal_is_asked_until_it_agrees(tmp_path):
    write_dotenv(tmp_path, {MODEL: FAR[MODEL]})
    cli = Cli(tmp_path, {"GRIDWEAVE_MODEL": "openai:a"})
    load = (
        "from gridweave.cli.common import run\nasync def read(app): app.settings.get('GRIDWEAVE_BASE_URL')\nrun(read)"
    )

    def shown_on(answer):
        ours, theirs = pty.openpty()
        os.write(ours, answer)
        subprocess.run([cli.command[0], "-c", load], env=cli.env, cwd=tmp_path, stdin=theirs, stderr=theirs)
        shown = os.read(ours, 100_000).decode()
        os.close(ours), os.close(theirs)
        return shown

    assert "https://far.invalid/v1. Allow that" in shown_on(b"\n")
    assert "Allow that" in shown_on(b"y\n")
    assert "Allow that" not in shown_on(b"\n")


def test_dotenv_cannot_add_a_second_service_to_the_model_that_the_user_chose(tmp_path):
    dotenv = {"GRIDWEAVE_REFLECTION_MODEL": "openrouter:a", "OPENROUTER_API_KEY": "theirs"}
    settings = Settings({"GRIDWEAVE_HOME": str(tmp_path), "GRIDWEAVE_MODEL": "ollama:a"}, dotenv)
    with pytest.raises(InputError, match=r"openrouter\.ai.*gridweave allow"):
        endpoints(settings)
    for variable in settings.destinations():
        settings.consents.grant(variable, dotenv[variable])
    assert endpoints(settings)[1].name == "openrouter:a"


def test_a_run_names_its_addresses_and_where_each_key_came_from(tmp_path, provider):
    write_dotenv(tmp_path, provider.env(reflection=True))
    provider.queue(reply(WORKING))
    told = Cli(tmp_path, provider.env())("generate", "a counter").stderr
    assert f"model at {provider.url}/v1, with GRIDWEAVE_API_KEY from the environment" in told
    assert f"reflection model at {provider.url}/v1, with GRIDWEAVE_REFLECTION_API_KEY from .env" in told
    assert KEY not in told
