import subprocess
import sys

import pytest

from gridweave.api import Client
from gridweave.errors import GridweaveError
from tests.support.components import CRASHING, WORKING, is_reflection, reply

WORDS = [{"input": f"word {letter * size}"} for letter in "abcdefghij" for size in range(1, 5)]


@pytest.fixture
def client(tmp_path, provider, monkeypatch):
    for name, value in provider.env().items():
        monkeypatch.setenv(name, value)
    with Client(home=str(tmp_path)) as opened:
        yield opened


def test_checking_and_generating(client, provider):
    assert client.check(CRASHING).errors[0].stage == "render"
    assert client.check(WORKING, accept=[{"click": "Count"}, {"see": "Count 1"}]).ok
    provider.queue(reply(WORKING))
    seen = []
    assert client.generate("a counter", on_event=seen.append).status == "passed"
    assert seen[0].type == "run_started"


def test_training_with_a_function_as_the_judge(client, provider):
    provider.respond = lambda system, user: (
        "ADD: Use capitals." if is_reflection(system) else user.upper() if "capitals" in system else user
    )
    experiment = {"judge": lambda task, text: text.isupper(), "prompt": "Echo.", "tasks": WORDS}
    result = client.train(experiment)
    assert result.improved and client.evaluate(experiment, result.prompt).final.score == 1


def test_a_judge_that_raises_is_an_error_and_no_zero(client, provider):
    provider.respond = lambda system, user: user
    with pytest.raises(GridweaveError, match="ZeroDivisionError"):
        client.evaluate({"judge": lambda task, text: 1 / 0, "tasks": WORDS}, "Echo.")


def test_a_client_that_is_never_closed_lets_the_program_end(tmp_path):
    program = "import sys, pathlib, gridweave.api as api; client = api.Client(home=pathlib.Path(sys.argv[1]))\n"
    program += "print(client.check(sys.argv[2], through='bundle').ok)"
    done = subprocess.run([sys.executable, "-c", program, tmp_path, WORKING], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
