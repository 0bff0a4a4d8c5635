"""`kill -9` on the real command line."""

import json
import random
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count, islice

import psutil
import pytest

from gridweave.runs.owners import Owners
from gridweave.runs.store import RunStore
from gridweave.storage.database import open_database
from tests.robustness.scripts import JSON_ONLY, PARITY, RULES, chatty_labeller, eventually, slow_learner
from tests.support.components import UNKNOWN_PACKAGE, WORKING, reply
from tests.support.provider import Say
from tests.support.server import Cli, of_type

pytestmark = pytest.mark.slow

KILLS = 11
CONCURRENCY = 4


@contextmanager
def store_of(cli):
    home = cli.folder / "home"
    engine = open_database(home)
    yield RunStore(engine, Owners(home))
    engine.dispose()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def kill(process):
    """Only the Python process gets the signal. Returns the events that it had printed and nobody had read yet."""
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    lines = process.stdout.readlines()
    process.communicate()
    eventually(lambda: all(map(is_gone, children)))
    return [json.loads(line) for line in lines if line.endswith("\n")]


def runs_under_fire(tmp_path, provider, command, chance, most_events):
    """Kills runs, and their resumptions, `KILLS` times. Gives each run's events and its number of kills."""
    kills = 0
    for number in count():
        if kills == KILLS:
            return
        (folder := tmp_path / str(number)).mkdir()
        cli = Cli(folder, provider.env() | {"GRIDWEAVE_CONCURRENCY": str(CONCURRENCY)})
        provider.requests.clear()
        arguments, seen, before = command, [], kills
        while True:
            process = cli.start(*arguments, "--json")
            seen += map(json.loads, islice(process.stdout, chance.randint(1, most_events) if kills < KILLS else None))
            time.sleep(chance.uniform(0, 0.05))
            seen += kill(process)
            with store_of(cli) as store:
                [run] = store.page(5)
                events = [json.loads(stored.data) for stored in store.events(run.id)]
            assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
            assert all(events[event["seq"] - 1] == event for event in seen)
            if run.status != "interrupted":
                break
            kills += 1
            arguments = ("runs", "resume", run.id)
        yield events, kills - before


def test_generate_survives_kills_at_random_moments(tmp_path, provider):
    provider.respond = lambda *asked: Say(slow_learner(*asked), gap=0.01)
    for events, kills in runs_under_fire(tmp_path, provider, ("generate", "a counter"), random.Random(1), 16):
        assert (events[-1]["status"], events[-1]["generations"]) == ("passed", 3)
        assert [event["edits"][0]["text"] for event in of_type(events, "prompt_mutated")] == list(RULES)
        assert (len(of_type(events, "replied")), len(of_type(events, "fixed"))) == (5, 1)
        assert len(provider.requests) <= 5 + kills


def test_training_survives_kills_at_random_moments(tmp_path, provider):
    provider.respond = lambda *asked: Say(chatty_labeller(*asked), delay=0.05)
    (experiment := tmp_path / "parity.yaml").write_text(json.dumps(PARITY))
    for events, kills in runs_under_fire(tmp_path, provider, ("train", experiment), random.Random(2), 25):
        assert (events[-1]["status"], events[-1]["improved"]) == ("finished", True)
        assert JSON_ONLY in events[-1]["prompt"]
        rollouts = of_type(events, "rollout")
        assert len({(each["candidate"], each["split"], each["index"], each["repeat"]) for each in rollouts}) == len(
            rollouts
        )
        assert sum(each["split"] != "test" for each in rollouts) <= PARITY["budget"]["rollouts"]
        assert len(provider.requests) <= len(rollouts) + len(of_type(events, "reflected")) + CONCURRENCY * kills


@pytest.mark.parametrize("seconds", [0, 0.1, 0.3])
def test_a_home_that_was_being_made_opens(tmp_path, seconds):
    cli = Cli(tmp_path)
    process = cli.start("runs", "list", "--json")
    eventually((tmp_path / "home" / "gridweave.db").exists)
    time.sleep(seconds)
    kill(process)
    with store_of(cli) as store:
        assert store.page(5) == []


def test_a_batch_goes_on_with_the_run_that_was_cut_short_and_counts_its_request(tmp_path, provider):
    provider.queue(
        reply(UNKNOWN_PACKAGE), Say("never", delay=600, gate=threading.Event()), reply(WORKING), reply(WORKING)
    )
    (tmp_path / "tasks.txt").write_text("a first counter\na second counter\na third counter\n")
    cli = Cli(tmp_path, provider.env())
    process = cli.start("run-all", "tasks.txt", "--generations", "1", "--json")
    provider.wait_for_requests(2, timeout=120)
    with store_of(cli) as store:
        eventually(lambda: store.page(1)[0].usage.requests == 1)  # though no event has followed the request
    kill(process)
    second, first = cli.json("runs", "list")
    assert (first["status"], second["status"]) == ("failed", "interrupted")

    events = cli.json("runs", "resume", second["batch_id"], status=1)
    assert [run["status"] for run in events[-1]["runs"]] == ["failed", "passed", "passed"]
    assert first["id"] not in {event["run_id"] for event in events}
    assert [event["usage"]["requests"] for event in of_type(events, "run_finished") if event["status"] == "passed"] == [
        2,
        1,
    ]
    assert len(provider.requests) == 4
