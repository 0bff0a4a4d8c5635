import json
import signal
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx2
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from gridweave import limits
from gridweave.server.app import create_app
from gridweave.settings import Settings
from gridweave.storage.database import open_database
from gridweave.storage.tables import previews
from tests.support.components import CRASHING, UNKNOWN_PACKAGE, WORKING, reply
from tests.support.provider import Fail, Provider, Say
from tests.support.server import GRIDWEAVE, Server, of_type

SUMS = "input,expected\n" + "".join(f"{number} + 1,{number + 1}\n" for number in range(10))


@pytest.fixture(scope="module")
def model():
    with Provider() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def server(tmp_path_factory, model):
    with Server(tmp_path_factory.mktemp("service"), model.env()) as running:
        yield running


def until(stream, name):
    seen = []
    for event in stream:
        seen.append(event)
        if event["type"] == name:
            return seen
    raise AssertionError(f"no {name} event in {seen}")


def after(event):
    return {"Last-Event-ID": f"{event['run_id']}:{event['seq']}"}


def test_render_answers_200_either_way_and_its_preview_is_sandboxed(server):
    broken = server.http.post("/gepa/render", json={"code": UNKNOWN_PACKAGE})
    assert (broken.status_code, broken.json()["ok"], broken.json()["preview_id"]) == (200, False, None)
    preview_id = server.http.post("/gepa/render", json={"code": WORKING}).json()["preview_id"]
    policy = server.http.get(f"/gepa/preview/{preview_id}").headers["content-security-policy"]
    assert "sandbox allow-scripts" in policy and "allow-same-origin" not in policy
    assert server.http.get(f"/gepa/preview/{preview_id}/screenshot").content.startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "named"),
    [
        ("POST", "/gepa/render", {}, 422, "code"),
        ("POST", "/gepa/render", {"code": "x", "through": "lint"}, 422, "through"),
        ("POST", "/gepa/render", {"code": "\ud800"}, 422, "code"),
        ("POST", "/gepa/render", {"code": "x" * (limits.CODE_BYTES + 1)}, 422, "256 KB"),
        ("POST", "/gepa/render", {"code": "x", "accept": [{"tap": "Go"}]}, 422, "tap"),
        ("POST", "/gepa/run-experiment", {"task": " "}, 422, "task"),
        ("POST", "/gepa/train", {"experiment": "pyproject.toml"}, 404, "pyproject.toml"),
        ("POST", "/gepa/train", {"experiment": {"judge": "mine:judge"}}, 422, "experiment.judge: "),
        ("POST", "/gepa/train", {"experiment": {"run_id": "nothing"}}, 404, "nothing"),
        ("POST", "/gepa/train", {"experiment": 5}, 422, "experiment: must be a name"),
        ("POST", "/gepa/runs/nothing/promote", None, 404, "nothing"),
        ("POST", "/gepa/render?as_in=nothing", {"code": "x"}, 404, "nothing"),
        ("GET", "/gepa/stream-evolution?task=a&generations=21", None, 422, "generations"),
        ("GET", "/gepa/stream-evolution?task=%20", None, 422, "task"),
        ("GET", "/gepa/runs/nothing/events", None, 404, "nothing"),
        ("GET", "/gepa/preview/nothing", None, 404, "nothing"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_bad_input_is_named(server, method, path, body, status, named):
    response = server.http.request(method, path, content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert response.status_code == status and named in response.json()["detail"]


def test_a_body_that_is_no_json_is_named(server):
    as_a_form = server.http.post("/gepa/render", data={"code": "x"})
    assert "Content-Type: application/json" in as_a_form.json()["detail"]
    cut_short = server.http.post("/gepa/render", content='{"code":', headers={"Content-Type": "application/json"})
    assert "not valid JSON at character 8" in cut_short.json()["detail"]


def test_a_requests_budget_keeps_the_limits_that_it_does_not_name(server):
    experiment = {"judge": "math", "tasks": {"format": "csv", "text": SUMS}, "budget": {"tokens": 9000}}
    body = {"experiment": experiment, "budget": {"rollouts": 40}, "step": True}
    [plan] = of_type(server.events("POST", "/gepa/train", json=body), "plan")
    assert plan["budget"] == {"rollouts": 40, "tokens": 9000, "minutes": None}


def test_a_bug_is_answered_in_json(tmp_path):
    app = create_app(Settings({"GRIDWEAVE_HOME": str(tmp_path)}))
    app.get("/bug")(lambda: 1 / 0)
    answer = TestClient(app, base_url="http://localhost", raise_server_exceptions=False).get("/bug")
    assert answer.status_code == 500 and "ZeroDivisionError" in answer.json()["detail"]


@pytest.mark.parametrize(
    "headers",
    [{"Host": "rebound.test"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "null"}, {"Referer": "http://a.test/"}],
)
def test_a_foreign_page_cannot_spend_money(server, model, headers):
    calls = len(model.requests)
    assert server.http.get("/gepa/stream-evolution?task=a", headers=headers).status_code == 403
    assert len(model.requests) == calls


def test_tokens_stream_and_a_reconnect_goes_on_without_a_second_run(server, model):
    gate, calls, path = threading.Event(), len(model.requests), "/gepa/stream-evolution?task=a+counter"
    model.queue(Say(["Here: ", reply(WORKING)], gate=gate))
    with closing(server.stream("GET", path)) as stream:
        seen = until(stream, "code")
    gate.set()
    seen += server.events("GET", path, headers=after(seen[-1]))
    assert seen == server.events("GET", f"/gepa/runs/{seen[0]['run_id']}/events")
    assert seen[-1]["status"] == "passed" and len(model.requests) == calls + 1
    assert server.http.get(path, headers=after(seen[-1])).status_code == 204


def test_run_all_outlasts_failures_and_a_reconnect(server, model):
    model.queue(Fail(400, "no"), *[reply(UNKNOWN_PACKAGE)] * 11)
    path = "/gepa/run-all?generations=1"
    with closing(server.stream("GET", path)) as stream:
        seen = until(stream, "run_finished")
    seen += server.events("GET", path, headers=after(seen[-1]))
    assert [run["status"] for run in seen[-1]["runs"]] == ["error"] + ["failed"] * 11
    assert [run["run_id"] for run in seen[-1]["runs"]] == [event["run_id"] for event in of_type(seen, "run_started")]
    assert server.http.get(path, headers=after(seen[-1])).status_code == 204
    assert server.http.get("/gepa/memory?q=react-confetti").json()["failures"][0]["count"] == 11

    batch = f"/gepa/runs/{seen[-1]['run_id']}"
    assert server.http.get(batch).json()["status"] == "error"
    model.queue(reply(UNKNOWN_PACKAGE))
    after_stop = server.http.post(f"{batch}/resume").json()["last_seq"]
    summary = server.events("GET", f"{batch}/events?after={after_stop}")[-1]
    assert [run["status"] for run in summary["runs"]] == ["failed"] * 12
    assert server.http.get(batch).json()["status"] == "finished"


def test_another_process_cancels_the_servers_run(server, model):
    model.queue(Say(["Here: ", "never"], gate=threading.Event()))
    stream = server.stream("POST", "/gepa/run-experiment", json={"task": "a counter"})
    run_id = until(stream, "code")[0]["run_id"]
    assert server.cli.json("runs", "cancel", run_id)[0]["status"] == "cancelled"
    assert list(stream)[-1]["status"] == "cancelled"
    assert model.requests[-1].hung_up.wait(30)


def test_ctrl_c_stops_the_server_with_a_stream_open_and_all_outlives_it(tmp_path, provider):
    provider.queue(reply(CRASHING), Say(["Hm", "never"], gate=threading.Event()), "ADD: Take care.", reply(WORKING))
    with Server(tmp_path, provider.env()) as server:
        stream = server.stream("POST", "/gepa/run-experiment", json={"task": "a counter"})
        seen = until(stream, "reflection")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    with Server(tmp_path, provider.env() | {"GRIDWEAVE_TOKEN": "open-sesame"}) as server:
        path, anonymous = f"/gepa/runs/{seen[0]['run_id']}", {"Authorization": ""}
        assert server.http.get(path).json()["status"] == "interrupted"
        assert server.http.get(path, headers=anonymous).status_code == 401
        preview = f"/gepa/preview/{of_type(seen, 'verdict')[0]['preview_id']}"
        assert server.http.get(preview, headers=anonymous).status_code == 200
        assert server.http.post("/login", data={"token": "open-sesame"}, headers=anonymous).status_code == 303
        assert server.http.post(f"{path}/resume", headers=anonymous).status_code == 200
        events = server.events("GET", f"{path}/events")
        assert events[: len(seen)] == seen and events[-1]["status"] == "passed"


@pytest.mark.slow
def test_more_clients_are_served_than_the_shell_allows_open_files(tmp_path):
    limited = ["sh", "-c", 'ulimit -Sn 128 && exec "$@"', "sh", *GRIDWEAVE]
    with Server(tmp_path, command=limited) as server, ExitStack() as clients:
        for _ in range(150):
            client = clients.enter_context(closing(HTTPConnection(server.url.removeprefix("http://"), timeout=30)))
            client.connect()
        client.request("GET", "/health")
        assert client.getresponse().status == 200


@pytest.mark.slow
def test_a_check_whose_client_has_left_is_given_up(server):
    def stored():
        with open_database(server.cli.folder / "home").connect() as connection:
            return connection.scalar(select(func.count()).select_from(previews))

    hanging, before = {"code": WORKING.replace("  return", "  while (Date.now() > 0);\n  return")}, stored()
    for patience in (0.005, 0.02, 0.1, 0.5):
        with pytest.raises(httpx2.TimeoutException):
            server.http.post("/gepa/render", json=hanging, timeout=patience)
    assert not server.http.post("/gepa/render", json=hanging).json()["ok"]
    assert server.http.post("/gepa/render", json={"code": WORKING}).json()["ok"]
    assert stored() == before + 2
