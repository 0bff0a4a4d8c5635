"""`--tokens` against a server that reports no usage."""

import json

from tests.robustness.scripts import PARITY, chatty_labeller
from tests.support.provider import Say
from tests.support.server import Cli, of_type


def test_the_budget_holds_on_estimates_and_the_run_says_so(tmp_path, provider):
    provider.respond = lambda system, user: Say(chatty_labeller(system, user) + " " * 400, usage=(0, 0))
    (tmp_path / "parity.yaml").write_text(json.dumps(PARITY | {"budget": {"rollouts": 300}}))
    cli = Cli(tmp_path, provider.env())
    events = cli.json("train", "parity.yaml", "--tokens", 3000)
    usage = events[-1]["usage"]
    assert "used its tokens" in of_type(events, "search_ended")[0]["message"]
    assert usage["estimated_tokens"] == usage["input_tokens"] + usage["output_tokens"] > 100 * usage["requests"]
    assert sum(each["purpose"] != "test" for each in of_type(events, "rollout")) <= 30
    assert sum("estimated" in each["message"] for each in of_type(events, "notice")) == 1
    assert "estimated, since the server gave no count" in cli("runs", "show", events[0]["run_id"]).stdout
