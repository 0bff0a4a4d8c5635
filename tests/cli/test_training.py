"""Training through the command line, on a scripted model that answers well only once it has one rule."""

import json

import pytest

from gridweave.experiments.loading import load_experiment
from tests.support.components import is_reflection
from tests.support.server import Cli, of_type

RULE = "Write nothing but the JSON object."


def respond(system, user):
    if is_reflection(system):
        return f"It chatters.\nADD: {RULE}"
    answer = json.dumps({"label": "even" if int(user.split()[-1]) % 2 == 0 else "odd"})
    return answer if RULE in system else f"Sure! {answer}"


@pytest.fixture
def cli(tmp_path, provider):
    provider.respond = respond
    rows = "".join(f"Classify the number {n},{'odd' if n % 2 else 'even'}\n" for n in range(60))
    (tmp_path / "tasks.csv").write_text(f"input,expected\n{rows}")
    (tmp_path / "parity.yaml").write_text(
        "judge: json_label\nprompt: Label it.\ntasks: tasks.csv\nbudget: {rollouts: 90}\n"
    )
    return Cli(tmp_path, provider.env())


def test_train_evaluate_export_promote_and_roll_back(cli, provider):
    events = cli.json("train", "parity.yaml")
    last = events[-1]
    assert (last["improved"], last["root"]["score"], last["final"]["score"]) == (True, 0, 1)
    assert last["usage"]["requests"] == len(provider.requests)
    assert last["acting_usage"]["requests"] == len(of_type(events, "rollout"))
    shown = cli("runs", "show", last["run_id"]).stdout
    assert f"+- {RULE}" in shown and shown.count("Improved:") == 1

    scores = [cli.json("eval", "parity.yaml", "--prompt", choice)[-1]["final"]["score"] for choice in ("root", "final")]
    assert scores == [0, 1]
    assert {"file": "records/report.md"} in cli.json("runs", "export", last["run_id"], "records")
    assert RULE in (cli.folder / "records" / "report.md").read_text()

    assert "judged" in cli("prompt", "promote", last["run_id"], "--to", "components", status=2).stderr
    cli("prompt", "promote", last["run_id"])
    assert cli.json("prompt", "export", "parity") == [{"text": last["prompt"]}]
    assert RULE in cli.json("prompt", "diff", "parity")[0]["diff"]
    assert RULE not in cli("prompt", "export").stdout
    audited = of_type(cli.json("prompt", "audit", "parity.yaml", "--rollouts", "200"), "audited")[0]
    assert [worth["rule"]["text"] for worth in audited["rules"] if worth["verdict"] == "helps"] == [RULE]
    cli("prompt", "rollback", "parity")
    assert cli("prompt", "export", "parity").stdout == "Label it.\n"


def test_all_commands_agree_on_the_prompt_after_its_file_has_changed(cli, provider):
    (cli.folder / "mine.yaml").write_text("name: odd\njudge: json_label\nprompt: system.j2\ntasks: tasks.csv")
    (cli.folder / "system.j2").write_text("Label it.\nBe kind.")
    cli("prompt", "pin", RULE, "mine.yaml")
    (cli.folder / "system.j2").write_text("Tag it.\nBe kind.")
    exported = cli("prompt", "export", "odd")
    assert exported.stdout == f"Tag it.\nBe kind.\n\n- {RULE}\n" and "Carried over 1 pinned rule" in exported.stderr
    assert "Carried over 1 pinned rule" in cli("eval", "odd").stderr
    assert provider.requests[-1].system == exported.stdout.strip()
    assert cli.json("prompt", "remove", "r2", "odd")[0]["text"] == f"Tag it.\n\n- {RULE}"
    assert cli.json("prompt", "restore", "0", "odd")[0]["text"] == "Label it.\nBe kind."


def test_steps_run_one_phase_each_and_a_run_without_gain_needs_force(cli, provider):
    provider.respond = lambda system, user: "ADD: Be kind." if is_reflection(system) else "Sure!"
    first = cli.json("train", "parity.yaml", "--step")
    run_id = first[0]["run_id"]
    second = cli.json("runs", "step", run_id)
    assert [phase["name"] for phase in of_type(first + second, "phase")] == ["evaluating_population", "reflecting"]
    assert (first[-1]["next"], second[0]["seq"]) == ("reflecting", len(first) + 1)
    assert cli.json("runs", "list")[0]["status"] == "paused"
    assert cli.json("runs", "resume", run_id)[-1]["improved"] is False
    assert "--force" in cli("prompt", "promote", run_id, status=2).stderr
    cli("prompt", "promote", run_id, "--force")


def test_a_judge_that_raises_on_one_task_is_reported_and_the_other_scores_are_kept(cli, provider):
    (cli.folder / "own.yaml").write_text("judge: judge:score\nprompt: Label it.\ntasks: tasks.csv")
    awkward = load_experiment(cli.folder / "own.yaml").test[5].input
    judge = cli.folder / "judge.py"
    judge.write_text(f"def score(task, reply):\n    assert task.input != {awkward!r}, 'no such colour'\n    return 1")
    *events, last = cli.json("eval", "own.yaml", status=2)
    assert f'test task 6, "{awkward}": The judge judge:score raised AssertionError: no such colour' in last["message"]
    assert (last["final"]["score"], of_type(events, "evaluated")[0]["tasks"]) == (1, 23)

    judge.write_text("def score(task, reply):\n    return 1")
    resumed = cli.json("runs", "resume", last["run_id"])
    assert (of_type(resumed, "evaluated")[0]["tasks"], len(provider.requests)) == (24, 25)


@pytest.mark.slow
def test_a_prompt_that_tested_worse_is_not_recommended(cli, provider):
    def overfitted(system, user):
        return respond(system if is_reflection(system) or user not in tested else "" if RULE in system else RULE, user)

    tested = {task.input for task in load_experiment(cli.folder / "parity.yaml").test}
    provider.respond = overfitted
    done = cli("train", "parity")
    assert "worse than the root" in done.stdout and "promote" not in done.stderr


def test_a_prompt_file_is_trained_and_the_experiment_goes_by_its_name(cli, provider):
    (cli.folder / "mine.md").write_text("# Task\nSay odd or even.\n")
    assert "24 failed with label/extra-text" in cli("eval", "parity", "--prompt", "mine.md").stdout
    events = cli.json("train", "parity", "--prompt", "mine.md")
    assert events[-1]["prompt"] == f"# Task\nSay odd or even.\n\n- {RULE}"
    assert "that you wrote:\n  - Label it." in cli("prompt", "promote", events[0]["run_id"], status=2).stderr
    cli("prompt", "promote", events[0]["run_id"], "--force")
    assert "# Task\nr1 (user) Say odd or even.\nr2 (learned" in cli("prompt", "show", "parity").stdout


@pytest.mark.slow
@pytest.mark.parametrize("command", ["train", "eval", "prompt audit"])
def test_components_are_judged_in_the_project_given(cli, command):
    assert "no-such-app" in cli(*command.split(), "components", "--project", "no-such-app", status=2).stderr
