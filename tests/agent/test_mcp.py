import asyncio
import base64
import json
import subprocess
import threading

import psutil
import pytest

from tests.support.components import CRASHING, UNKNOWN_PACKAGE, WORKING, reply
from tests.support.mcp_client import mcp_client
from tests.support.projects import Project, showing
from tests.support.provider import Fail, Provider, Say
from tests.support.server import GRIDWEAVE, Cli


@pytest.fixture(scope="module")
def model():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def cli(tmp_path_factory, model):
    return Cli(tmp_path_factory.mktemp("my app"), model.env())


@pytest.fixture(scope="module")
async def client(cli):
    # The client must be left by the task that entered it, which a fixture's two halves are not.
    opened, done = asyncio.Future(), asyncio.Event()

    async def hold():
        async with mcp_client(cli) as connected:
            opened.set_result(connected)
            await done.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([opened, holding], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result()
    done.set()
    await holding


def is_jpeg(content):
    return content.mime_type == "image/jpeg" and base64.b64decode(content.data).startswith(b"\xff\xd8")


async def test_the_tools_describe_themselves(client):
    tools = (await client.list_tools()).tools
    names = [tool.name for tool in tools]
    assert names == ["check_component", "check_changes", "generate_component", "search_failures"]
    assert all(tool.description and tool.input_schema["properties"] for tool in tools)


async def test_working_code_gives_its_verdict_and_a_screenshot(client):
    accept = [{"click": "Count"}, {"see": "Count 1"}]
    result = await client.call_tool("check_component", {"code": WORKING, "accept": accept})
    text, image = result.content
    assert result.structured_content["ok"] and text.text.startswith("Passed.") and is_jpeg(image)
    wrong = await client.call_tool("check_component", {"code": WORKING, "accept": [{"see": "Count 1"}]})
    assert wrong.structured_content["diagnostics"][0]["stage"] == "accept"


async def test_broken_code_is_a_result_and_no_error(client):
    result = await client.call_tool("check_component", {"code": UNKNOWN_PACKAGE})
    [text] = result.content
    assert not result.is_error and not result.structured_content["ok"]
    assert text.text.startswith("Failed.\nerror bundle/") and 'Line 1, `import Confetti from "react-c' in text.text


async def test_a_file_is_read_afresh_and_as_far_as_asked(client, cli):
    file = cli.folder / "Counter.jsx"
    for code, arguments, ok in (
        (WORKING, {"path": str(file)}, True),
        (CRASHING, {"path": file.name}, False),
        (CRASHING, {"path": file.name, "through": "styles"}, True),
    ):
        file.write_text(code)
        assert (await client.call_tool("check_component", arguments)).structured_content["ok"] is ok


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either `code` or `path`"),
        ({"code": WORKING, "path": "A.tsx"}, "not both"),
        ({"path": "Absent.tsx"}, "does not exist"),
        ({"path": "a\0.tsx"}, "does not exist"),
        ({"path": "."}, "is not a file"),
        ({"path": ".env"}, "source file"),
        ({"path": ".hidden.tsx"}, "source file"),
        ({"path": "Link.tsx"}, "source file"),
        ({"code": "x" * 300_000}, "256 KB"),
        ({"code": WORKING, "through": "paint"}, "through"),
        ({"code": WORKING, "accept": [{"tap": "Count"}]}, "accept.0.tap: "),
        ({"code": WORKING, "steps": [{"see": "Absent"}]}, "no argument 'steps'"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(client, cli, arguments, cause):
    for name in (".env", ".hidden.tsx"):
        (cli.folder / name).write_text("PASSWORD=<hunter2>\n")
    if not (link := cli.folder / "Link.tsx").exists():
        link.symlink_to(".env")
    result = await client.call_tool("check_component", arguments)
    assert result.is_error and cause in result.content[0].text and "hunter2" not in result.model_dump_json()


async def test_generating_reports_progress_and_leaves_a_lesson(client, model):
    model.queue(reply(UNKNOWN_PACKAGE), "ADD: Draw confetti with CSS.", reply(WORKING))
    news = []

    async def on_progress(progress, total, message):
        news.append((progress, message))

    result = await client.call_tool("generate_component", {"task": "a counter"}, progress_callback=on_progress)
    found = result.structured_content
    assert (found["status"], found["code"], found["generations"], found["usage"]["requests"]) == (
        "passed",
        WORKING,
        2,
        3,
    )
    assert WORKING.strip() in result.content[0].text and is_jpeg(result.content[1])
    assert news == sorted(news) and {"Generation 1", "Generation 2"} <= {message for _, message in news}

    remembered = await client.call_tool("search_failures", {"query": "react-confetti"})
    assert remembered.structured_content["failures"][0]["lesson"] == "Draw confetti with CSS."
    assert "What cured it: Draw confetti with CSS." in remembered.content[0].text


async def test_a_failed_generation_says_so_and_a_providers_fault_is_an_error(client, model):
    model.queue("I would rather not.", Fail(401))
    failed = await client.call_tool("generate_component", {"task": "a clock", "generations": 1})
    assert failed.structured_content["status"] == "failed" and "reply/no-code" in failed.content[0].text
    refused = await client.call_tool("generate_component", {"task": "a clock"})
    assert refused.is_error and "key" in refused.content[0].text


async def test_cancelling_the_call_cancels_the_run(client, cli, model):
    model.requests.clear()
    model.queue(Say(reply(WORKING), gate=threading.Event()))
    calling = asyncio.create_task(client.call_tool("generate_component", {"task": "a slow clock"}))
    await asyncio.to_thread(model.wait_for_requests, 1)
    assert (await client.call_tool("check_component", {"code": WORKING})).structured_content["ok"]
    calling.cancel()
    assert await asyncio.to_thread(model.requests[0].hung_up.wait, 10)
    assert cli.json("runs", "list")[0]["status"] == "cancelled"


@pytest.mark.slow
async def test_in_a_project_every_tool_works_on_its_stack(tmp_path, provider):
    project = Project(tmp_path / "app")
    branded = showing('<p className="text-brand">Hello</p>')
    provider.queue(reply(branded.replace("brand", "absent")), "ADD: Use the theme.", reply(branded))
    async with mcp_client(Cli(project.root, provider.env())) as client:
        assert (await client.call_tool("check_component", {"code": branded})).structured_content["ok"]
        generated = await client.call_tool("generate_component", {"task": "a greeting"})
        assert generated.structured_content["status"] == "passed"
        assert "Use the theme." in (await client.call_tool("search_failures", {})).content[0].text
    async with mcp_client(Cli(tmp_path, {"GRIDWEAVE_HOME": Cli(project.root).env["GRIDWEAVE_HOME"]})) as outside:
        assert (await outside.call_tool("search_failures", {})).structured_content["failures"] == []


async def test_a_project_that_is_not_installed_is_named(client, cli):
    project = Project(cli.folder / "bare", {"package.json": "{}", "Counter.tsx": WORKING}, packages=())
    project.write({"package.json": '{"dependencies": {"react": "19"}}'})
    result = await client.call_tool("check_component", {"path": "bare/Counter.tsx", "through": "bundle"})
    assert result.content[0].text.startswith("Unverified.") and "npm install" in result.content[0].text


@pytest.mark.parametrize("agent", ["test", pytest.param("claude-code", marks=pytest.mark.slow)])
def test_an_older_client_sees_only_protocol_and_nothing_outlives_it(tmp_path, agent):
    cli = Cli(tmp_path)
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": agent, "version": "1"}}
    check = {"name": "check_component", "arguments": {"code": WORKING.replace("  return", '  console.log("x");return')}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*GRIDWEAVE, "mcp"], env=cli.env, cwd=tmp_path, **pipes) as process:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"] if "id" in message else None

        assert send(id=1, method="initialize", params=hello)["serverInfo"]["name"] == "gridweave"
        send(method="notifications/initialized")
        result = send(id=2, method="tools/call", params=check)
        assert [each["type"] for each in result["content"]] == ["text", "image"]
        assert ("structuredContent" in result) == (agent == "test"), "Claude Code would show nothing else"
        children = psutil.Process(process.pid).children()
        assert process.communicate(timeout=60)[0] == ""
    assert process.returncode == 0 and children and not psutil.wait_procs(children, timeout=10)[1]
