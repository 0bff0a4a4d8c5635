import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi.testclient import TestClient
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gridweave.agent.react import MOST_STEPS
from gridweave.models.providers import DEFAULT_LOCAL
from gridweave.server.app import create_app
from gridweave.settings import Settings
from tests.support.components import CRASHING, WORKING, reply
from tests.support.dspy_replies import call, calls, written
from tests.support.provider import KEY, Fail, Provider, Say
from tests.support.server import Server, of_type

STREAM = "/v2/stream/generate"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Provider() as provider, Server(tmp_path_factory.mktemp("dspy"), provider.env()) as server:
        yield server, provider


@pytest.fixture
def server(service):
    return service[0]


@pytest.fixture
def model(service):
    provider = service[1]
    provider.replies.clear()
    provider.requests.clear()
    provider.respond = None
    return provider


def generate(server, task="a counter"):
    return server.events("POST", STREAM, json={"task": task})


def ask(server, message="Help me.", status=200):
    response = server.http.post("/agent", json={"message": message})
    assert response.status_code == status, response.text
    return response.json()


def text_of(events, name):
    return "".join(event["text"] for event in of_type(events, name))


def latest_run(server):
    return server.http.get("/gepa/runs").json()["runs"][0]


@settings(max_examples=4)
@given(size=st.integers(2, 80))
@example(size=1)
@example(size=10_000)
def test_fields_stream_whole_however_the_reply_is_split(service, size):
    server, model = service
    code = WORKING.replace("Count {count}", "{count < 9 && <code>a &amp; b</code>} Count")
    text = written(code, "Plan <b>it</b>.")
    model.queue(Say([text[start : start + size] for start in range(0, len(text), size)], usage=(30, 12)))
    events = generate(server)
    assert (text_of(events, "thinking"), text_of(events, "code")) == ("Plan <b>it</b>.", code)
    assert [event["type"] for event in events[-2:]] == ["verdict", "run_finished"]
    assert (events[-1]["status"], events[-1]["code"]) == ("passed", code)
    assert events[-1]["usage"] == {"requests": 1, "input_tokens": 30, "output_tokens": 12, "cost": None}
    assert model.requests[-1].key == KEY and "lucide-react" in model.requests[-1].system
    assert server.events("GET", f"/gepa/runs/{events[0]['run_id']}/events") == events


def test_the_same_task_is_asked_again_and_really_judged(server, model):
    model.queue(written(f"```tsx\n{WORKING}```"), written(CRASHING), written(WORKING.replace("</button>", "")))
    ends = [generate(server)[-2:] for _ in range(3)]
    assert [finished["status"] for _, finished in ends] == ["passed", "failed", "failed"]
    assert [verdict["diagnostics"][0]["stage"] for verdict, _ in ends[1:]] == ["render", "bundle"]
    assert "render" in {failure["stage"] for failure in server.http.get("/gepa/memory").json()["failures"]}


def test_pieces_arrive_before_the_reply_ends_and_a_client_can_rejoin(server, model):
    gate, text = threading.Event(), written(WORKING)
    model.queue(Say([text[:120], text[120:]], gate=gate))
    stream = server.stream("POST", STREAM, json={"task": "a counter"})
    first = next(event for event in stream if event["type"] == "code")
    stream.close()
    gate.set()
    seen = {"Last-Event-ID": f"{first['run_id']}:{first['seq']}"}
    rest = server.events("POST", STREAM, json={"task": "a counter"}, headers=seen)
    assert text_of([first, *rest], "code") == WORKING
    assert rest[-1]["status"] == "passed" and len(model.requests) == 1


def test_a_retry_voids_the_pieces_before_it(server, model):
    model.queue(Fail(429, retry_after=0.01), Say(written(CRASHING)[:150], error=503), written(WORKING))
    events = generate(server)
    after = events[of_type(events, "retry")[1]["seq"] :]
    assert text_of(after, "code") == WORKING
    assert (events[-1]["status"], events[-1]["usage"]["requests"], len(model.requests)) == ("passed", 3, 3)


def test_code_that_is_cut_off_fails_its_verdict(server, model):
    model.queue(Say(written(WORKING)[:-40], finish="length"))
    verdict, finished = generate(server)[-2:]
    assert (verdict["diagnostics"][0]["code"], finished["status"]) == ("cut-off", "failed")


@pytest.mark.parametrize(
    ("script", "cause"),
    [(reply(WORKING), "did not follow DSPy's format"), (Fail(401), "key"), (Say("<rea", finish="length"), "cut off")],
)
def test_an_unusable_reply_is_a_clear_error(server, model, script, cause):
    model.respond = lambda system, user: script
    finished = generate(server)[-1]
    assert (finished["status"], len(model.requests)) == ("error", 1) and cause in finished["message"]
    assert cause in ask(server, status=503)["detail"]
    assert latest_run(server)["status"] == "error" and len(model.requests) <= 3


@pytest.mark.parametrize(("path", "field"), [(STREAM, "task"), ("/agent", "message")])
def test_cancelling_hangs_up_on_the_model(server, model, path, field):
    model.queue(Say(written(WORKING), gate=threading.Event()))
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(server.http.post, path, json={field: "a counter"})
        model.wait_for_requests(1)
        run = server.http.post(f"/gepa/runs/{latest_run(server)['id']}/cancel").json()
    assert (run["status"], run["usage"]["requests"]) == ("cancelled", 1) and "cancelled" in asked.result().text
    assert model.requests[0].hung_up.wait(10)

    model.queue(written(WORKING) if path == STREAM else call("submit", answer="Done."))
    server.http.post(f"/gepa/runs/{run['id']}/resume")
    events = server.events("GET", f"/gepa/runs/{run['id']}/events")
    assert events[-1]["status"] in ("passed", "finished") and events[-1]["usage"]["requests"] == 2


def test_the_agent_uses_all_three_tools(server, model):
    model.queue(
        call("check_component", code=CRASHING),
        call("search_failures", query=""),
        call("generate_component", task="a counter", accept=[{"click": "Count"}, {"see": "Count 1"}]),
        reply(WORKING),
        call("submit", answer="Here is a counter."),
    )
    answer = ask(server, "Mend my counter.")
    check, _, generation, _ = answer["steps"]
    assert [step["tool"] for step in answer["steps"]] == [
        "check_component",
        "search_failures",
        "generate_component",
        "submit",
    ]
    assert "error render/" in check["result"] and "acceptance steps" in generation["result"]
    assert "Mend my counter." in model.requests[-1].user and "error render/" in model.requests[-1].user
    assert (answer["answer"], answer["code"], answer["status"]) == ("Here is a counter.", WORKING, "passed")
    assert answer["usage"]["requests"] == len(model.requests) == 5
    assert server.http.get(f"/gepa/preview/{answer['preview_id']}").status_code == 200
    stored = server.cli.json("runs", "show", answer["run_id"])
    assert [event["generation"] for event in of_type(stored, "verdict")] == [1, 2]


def test_the_agents_own_mistakes_go_back_to_it(server, model):
    mistakes = ("paint", {}), ("check_component", {"source": ""}), ("generate_component", {"task": " "})
    model.queue(calls(*mistakes, ("check_component", {"code": WORKING, "accept": [{"tap": "Count"}]})))
    model.queue(call("submit", answer="Sorry."))
    answer = ask(server)
    results = [step["result"] for step in answer["steps"]]
    for cause, result in zip(["Unknown tool", "source", "task: is empty", "unknown action"], results, strict=False):
        assert cause in result and "Traceback" not in result
    assert (answer["preview_id"], answer["status"]) == (None, "finished")


def test_plain_words_after_its_work_are_the_agents_answer(server, model):
    model.queue(call("check_component", code=WORKING), "It works.", "Yes, it works.")
    answer = ask(server)
    assert (answer["answer"], answer["status"], answer["code"]) == ("Yes, it works.", "passed", WORKING)
    assert "code block" not in model.requests[0].system, "that rule would contradict DSPy's format"


def test_a_providers_fault_inside_a_tool_ends_the_run(server, model):
    model.queue(call("generate_component", task="a counter"), Fail(401), call("submit", answer="All is well."))
    assert "key" in ask(server, status=503)["detail"]
    assert latest_run(server)["usage"]["requests"] == len(model.requests) == 2


def test_a_missing_browser_ends_the_run_too(tmp_path, provider, monkeypatch):
    for name, value in (provider.env() | {"GRIDWEAVE_BROWSER": str(tmp_path / "absent")}).items():
        monkeypatch.setenv(name, value)
    provider.queue(call("check_component", code=WORKING), call("submit", answer="All is well."))
    with TestClient(create_app(Settings.load(home=str(tmp_path))), base_url="http://127.0.0.1") as http:
        response = http.post("/agent", json={"message": "Check this."})
    assert response.status_code == 503 and "GRIDWEAVE_BROWSER" in response.json()["detail"]
    assert len(provider.requests) == 1


@pytest.mark.slow
def test_the_default_local_model_is_not_made_to_play_the_agent(tmp_path):
    with Server(tmp_path, {"GRIDWEAVE_MODEL": DEFAULT_LOCAL}) as server:
        checked, searched = ask(server, f"Does this work?\n{reply(CRASHING)}"), ask(server, "What goes wrong?")
    assert [step["tool"] for step in checked["steps"] + searched["steps"]] == ["check_component", "search_failures"]
    assert "no agent ran" in checked["answer"] and "error render/" in checked["answer"]
    assert (checked["status"], checked["usage"]["requests"]) == ("failed", 0)


@pytest.mark.slow
def test_the_smallest_local_model_is_held_to_the_programs_format(tmp_path):
    small = {"GRIDWEAVE_MODEL": "local:HuggingFaceTB/SmolLM2-135M-Instruct", "GRIDWEAVE_MAX_TOKENS": "330"}
    with Server(tmp_path, small) as server:
        events = generate(server)
    assert text_of(events, "code").startswith("```tsx\n") and events[-2]["type"] == "verdict"


def test_an_agent_that_never_stops_is_stopped(server, model):
    model.respond = lambda system, user: calls(*[("search_failures", {"query": ""})] * 2)
    answer = ask(server)
    assert answer["status"] == "failed" and "without giving an answer" in answer["answer"]
    assert sum("Not run" not in step["result"] for step in answer["steps"]) == MOST_STEPS
    assert len(model.requests) == MOST_STEPS + 1


def test_the_agent_goes_on_when_its_client_leaves(server, model):
    gate = threading.Event()
    model.queue(Say(call("submit", answer="Done."), gate=gate))
    with pytest.raises(httpx2.ReadTimeout):
        server.http.post("/agent", json={"message": "Help me."}, timeout=0.3)
    model.wait_for_requests(1)
    gate.set()
    assert server.events("GET", f"/gepa/runs/{latest_run(server)['id']}/events")[-1]["message"] == "Done."


def test_concurrent_calls_do_not_mix(server, model):
    everyone = threading.Barrier(6, timeout=60)

    def respond(system, user):
        [name] = set(re.findall(r"Job\d", user))
        everyone.wait()
        is_agent = "tool_calls" in system
        return Say(call("submit", answer=name) if is_agent else written(WORKING.replace("Counter", name)), gap=0.01)

    model.respond = respond
    with ThreadPoolExecutor(6) as pool:
        streams = [pool.submit(generate, server, f"Job{number}") for number in range(3)]
        answers = [pool.submit(ask, server, f"Job{number}") for number in range(3, 6)]
    for number, stream in enumerate(streams):
        assert text_of(stream.result(), "code") == WORKING.replace("Counter", f"Job{number}")
        assert stream.result()[-1]["usage"]["requests"] == 1
    assert [each.result()["answer"] for each in answers] == ["Job3", "Job4", "Job5"]


@pytest.mark.parametrize(("path", "field"), [(STREAM, "task"), ("/agent", "message")])
def test_empty_and_huge_input_is_refused(server, model, path, field):
    for text in (" ", "x" * 20_000):
        response = server.http.post(path, json={field: text})
        assert response.status_code == 422 and field in response.json()["detail"]
    assert not model.requests
