"""The command line with a free key's daily quota, and with a key that no setting asks for."""

import json
import re

from tests.robustness.scripts import PARITY, chatty_labeller
from tests.support.components import CRASHING, WORKING, is_reflection, reply
from tests.support.provider import KEY, Say
from tests.support.quotas import DailyQuota
from tests.support.server import Cli, of_type


def resume_command(events):
    last = events[-1]
    assert last["status"] == "error" and "free daily quota" in last["message"], last
    return re.search(r"`gridweave (runs resume \w+)`", last["message"])[1].split()


def test_a_batch_stops_where_the_quota_ends_and_goes_on_the_next_day(tmp_path, provider):
    def respond(system, user):
        if is_reflection(system):
            return "ADD: Take care."
        return reply(CRASHING if user == "a second counter" else WORKING)

    provider.respond = quota = DailyQuota(respond, 3)
    tasks = ["a counter", "a second counter", "a third counter", "a fourth counter"]
    (tmp_path / "tasks.txt").write_text("\n".join(tasks))
    cli = Cli(tmp_path, provider.env("gemini"))
    today = cli.json("run-all", "tasks.txt", status=2)
    assert [each["task"] for each in of_type(today, "run_started")] == tasks[:2]
    assert len(provider.requests) == 4

    too_soon = cli.json(*resume_command(today), status=2)
    assert len(provider.requests) == 5
    quota.next_day()
    summary = cli.json(*resume_command(too_soon))[-1]
    assert [(run["task"], run["status"], run["generations"]) for run in summary["runs"]] == [
        (task, "passed", generations) for task, generations in zip(tasks, (1, 2, 1, 1), strict=True)
    ]
    assert len(set(quota.answered)) == len(quota.answered) == 6


def test_a_training_spread_over_days_wastes_no_reply(tmp_path, provider):
    # The refusal overtakes the replies that are on their way.
    provider.respond = quota = DailyQuota(lambda *sent: Say(chatty_labeller(*sent), delay=0.05), 35)
    (tmp_path / "parity.yaml").write_text(json.dumps(PARITY))
    cli = Cli(tmp_path, provider.env("gemini"))
    days = [cli.json("train", "parity.yaml", status=2)]
    while days[-1][-1]["status"] == "error":
        quota.next_day()
        output, _ = cli.start(*resume_command(days[-1]), "--json").communicate()
        days.append([json.loads(line) for line in output.splitlines()])
    events = [event for day in days for event in day]
    rollouts = of_type(events, "rollout")
    assert events[-1]["improved"] and not any(each["error"] for each in rollouts)
    assert len(rollouts) + len(of_type(events, "reflected")) == len(quota.answered)


def test_a_key_that_is_set_is_named_before_the_download_and_not_spent(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    cli = Cli(tmp_path, offline | {"GRIDWEAVE_MODEL": "", "ANTHROPIC_API_KEY": KEY})
    (tmp_path / "parity.yaml").write_text(json.dumps(PARITY))
    started, notice, *_, last = cli.json("eval", "parity.yaml", status=2)
    assert "GRIDWEAVE_MODEL=anthropic:ID to use your ANTHROPIC_API_KEY" in notice["message"]
    assert started["model"].startswith("local:") and last["usage"]["requests"] == 0
    assert "Cannot download" in last["message"]
