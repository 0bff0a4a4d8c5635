"""MCP, training, resuming and the memory, inside a project."""

import json
import os
import signal
import threading

import pytest

from tests.support.components import is_reflection, reply
from tests.support.mcp_client import mcp_client
from tests.support.projects import showing
from tests.support.provider import Say
from tests.support.server import Cli

pytestmark = pytest.mark.slow

BUTTON = 'import { Button } from "@/components/ui/button";'
BRANDED = showing('<Button className="bg-brand">Buy</Button>', BUTTON)
OF_THE_KIT = BRANDED.replace("bg-brand", "bg-primary")
RULE = "Colour buttons with the brand colour."


async def test_mcp_checks_a_path_and_generates_in_the_project(project, provider, tmp_path):
    project.write({"src/Kit.tsx": OF_THE_KIT})
    provider.queue(reply(BRANDED))
    async with mcp_client(Cli(project.root, provider.env() | {"GRIDWEAVE_HOME": str(tmp_path)})) as client:
        checked = await client.call_tool("check_component", {"path": "src/Kit.tsx"})
        made = await client.call_tool("generate_component", {"task": "a buy button"})
    assert checked.structured_content["diagnostics"][0]["subject"] == "bg-primary"
    assert made.structured_content["status"] == "passed"


def test_a_run_resumes_in_its_project_and_teaches_no_other(project, provider, tmp_path):
    cli = Cli(tmp_path, provider.env())
    provider.queue(reply(OF_THE_KIT), f"ADD: {RULE}", Say(["Here: ", "never"], gate=threading.Event()))
    process = cli.start("generate", "a buy button", "--project", project.root, "--json")
    run_id = json.loads(process.stdout.readline())["run_id"]
    provider.wait_for_requests(3)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()

    provider.queue(reply(BRANDED), reply(BRANDED), reply(OF_THE_KIT))
    assert cli.json("runs", "resume", run_id)[-1]["status"] == "passed"
    cli("generate", "a buy button", "--project", project.root)
    cli("generate", "a buy button")
    assert [RULE in each.system for each in provider.requests[-2:]] == [True, False]


def test_training_judges_by_the_project_and_its_prompt_still_suits_the_built_in_stack(project, provider, tmp_path):
    def answer(system, user):
        if is_reflection(system):
            return f"ADD: {RULE}"
        return reply(BRANDED if RULE in system and "project" in system else OF_THE_KIT)

    provider.respond = answer
    splits = {name: [{"input": f"{name} button {n}"} for n in range(6)] for name in ("train", "val", "test")}
    (tmp_path / "shop.yaml").write_text(json.dumps({"judge": "component", "budget": {"rollouts": 40}, **splits}))
    finished = Cli(tmp_path, provider.env() | {"GRIDWEAVE_PROJECT": str(project.root)}).json("train", "shop.yaml")[-1]
    assert (finished["root"]["score"], finished["final"]["score"]) == (0, 1)

    cli = Cli(tmp_path, provider.env())
    cli("prompt", "promote", finished["run_id"], "--to", "components", "--force")
    cli("generate", "a buy button")
    assert RULE in provider.requests[-1].system and "project" not in provider.requests[-1].system
