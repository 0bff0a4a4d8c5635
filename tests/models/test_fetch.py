"""The real hub client against a loopback hub."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, hf_hub_url

from gridweave.errors import ProviderError
from gridweave.models.local import fetch, store

COMMIT = "a" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        files, name = self.server.files, self.path.partition(f"/resolve/{COMMIT}/")[2]
        listing = {"id": "some/model", "sha": COMMIT, "siblings": [{"rfilename": each} for each in files]}
        body = files[name] if name else json.dumps(listing).encode()
        self.send_response(200 if files else 404)
        headers = {"content-length": len(body), "etag": f'"{len(body)}"', "x-repo-commit": COMMIT}
        for header, value in (headers if files else headers | {"x-error-code": "RepoNotFound"}).items():
            self.send_header(header, value)
        self.end_headers()
        return name, body

    def do_GET(self):
        name, body = self.do_HEAD()
        if "some/model" in self.path:  # On an empty cache, the client also asks for a list of its own.
            self.server.fetched.append(name)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.fetched = {}, []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        # The client fixes both at import, and takes files' addresses from the second.
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
        assert hf_hub_url("some/model", "file").startswith(url)
        monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
        yield server
        server.shutdown()


def model_file(report=lambda *_: None):
    return store.model_file("some/model", report)


def test_a_gguf_repository_is_fetched_as_it_is_and_once(hub):
    hub.files = {"big/m-F16.gguf": b"large", "small/m-Q4_0.gguf": b"x" * 2_000_000, "model.safetensors": b"source"}
    reports = []
    assert model_file(lambda *report: reports.append(report)).read_bytes() == hub.files["small/m-Q4_0.gguf"]
    assert reports[-1] == ("Downloading some/model (2 MB)", 2_000_000, 2_000_000)
    assert model_file().name == "m-Q4_0.gguf"
    assert hub.fetched == ["", "small/m-Q4_0.gguf"]


def test_what_an_interruption_left_is_not_used(hub, tmp_path):
    hub.files = {"m.gguf": b"whole"}
    half = tmp_path / "models" / "some--model.partial" / "result" / "a.gguf"
    half.parent.mkdir(parents=True)
    half.write_bytes(b"wh")
    assert model_file().read_bytes() == b"whole"
    assert not half.parents[1].exists()


def test_an_unsupported_architecture_is_named_before_its_weights_are_fetched(hub):
    hub.files = dict.fromkeys([*fetch.DESCRIPTION_FILES, "model.safetensors"], b'{"model_type": "qwen3"}')
    with pytest.raises(ProviderError, match=r"architecture is qwen3.*GGUF"):
        model_file()
    assert "model.safetensors" not in hub.fetched


def test_an_unknown_repository_is_named(hub):
    with pytest.raises(ProviderError, match="no model some/model"):
        model_file()


def test_a_full_disk_is_noticed_first(hub, monkeypatch):
    hub.files = {"m.gguf": b"x" * 2_000_000}
    monkeypatch.setattr(fetch.shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(ProviderError, match=r"needs 2 MB .* 1 MB is free"):
        model_file()
    assert "m.gguf" not in hub.fetched


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        (["model.safetensors"], []),
        (["m-F16.gguf", "m-Q2_K.gguf", "m-Q4_K_M.gguf", "m-Q8_0.gguf"], ["m-Q4_K_M.gguf"]),
        (["mmproj-q4_0.gguf", "m.gguf"], ["m.gguf"]),
        (["q4-00002-of-00002.gguf", "q8.gguf", "q4-00001-of-00002.gguf"], [f"q4-0000{n}-of-00002.gguf" for n in "12"]),
    ],
)
def test_the_file_chosen_from_a_repository(files, chosen):
    assert fetch.choose_gguf(files) == chosen
