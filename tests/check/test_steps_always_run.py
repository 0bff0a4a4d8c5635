"""Acceptance steps that a check would stop short of are refused, by every interface."""

import pytest

from gridweave.api import Client
from gridweave.errors import InputError
from tests.support.components import WORKING
from tests.support.mcp_client import mcp_client
from tests.support.server import Server

CAUSE = "would not run"
STEPS = [{"see": "Absent"}]


async def test_the_command_the_service_and_the_agents_tool(tmp_path):
    (tmp_path / "A.tsx").write_text(WORKING)
    (tmp_path / "steps.yaml").write_text("- see: Absent\n")
    asked = {"code": WORKING, "accept": STEPS, "through": "a11y"}
    with Server(tmp_path) as server:
        done = server.cli("check", "A.tsx", "--accept", "steps.yaml", "--through", "styles", status=2)
        assert CAUSE in done.stderr and not done.stdout
        response = server.http.post("/gepa/render", json=asked)
        assert response.is_client_error and CAUSE in response.text
    async with mcp_client(server.cli) as client:
        result = await client.call_tool("check_component", asked)
        assert result.is_error and CAUSE in result.content[0].text


def test_the_python_client(tmp_path):
    with Client(home=tmp_path) as client, pytest.raises(InputError, match=CAUSE):
        client.check(WORKING, accept=STEPS, through="styles")
