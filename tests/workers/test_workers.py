import base64
import pickle
import signal
from pathlib import Path

import pytest

from tests.support.components import CRASHING, WORKING, reply
from tests.support.fleet import WORKER_KEY, events_of, of_type, until
from tests.support.postgres import PASSWORD, sql
from tests.support.provider import KEY, Fail

pytestmark = pytest.mark.slow


def notices(events):
    return " ".join(event["message"] for event in of_type(events, "notice"))


def assert_scored_once(events, tasks):
    scores = sorted((each["index"], each["score"]) for each in of_type(events, "rollout"))
    assert scores == [(index, 1 - index % 2) for index in range(tasks)]
    assert events[-1]["acting_usage"]["requests"] == tasks


def test_a_training_on_workers_equals_one_on_one_machine(fleet, postgres):
    train = ("train", fleet.experiment(12, suffix=" é"), "--rollouts", 60, "--json")
    alone = events_of(fleet.start(*train, database_url=""))
    fleet.model.requests.clear()
    workers = fleet.workers(1, concurrency=1) + fleet.workers(1, concurrency=3)

    fleet.model.open.clear()
    training = fleet.start(*train)
    fleet.model.wait_for_requests(4, timeout=120)
    in_flight = postgres.dump(fleet.url)
    assert len(fleet.model.requests) == 4
    fleet.model.open.set()
    shared = events_of(training)

    def rollouts(events):
        fields = ("candidate", "split", "index", "repeat", "task", "reply", "score", "feedback")
        return sorted([each[field] for field in fields] for each in of_type(events, "rollout"))

    assert rollouts(shared) == rollouts(alone)
    assert shared[-1]["acting_usage"] == alone[-1]["acting_usage"]
    acting = [seen for seen in fleet.model.requests if seen.user.startswith("What is")]
    assert [seen.key for seen in acting] == [WORKER_KEY] * len(rollouts(shared))
    assert "2 workers, 4 at a time" in notices(shared)
    assert fleet.queued() == 0
    assert "positionalArgs" in in_flight
    for secret in (KEY, WORKER_KEY, PASSWORD):
        assert secret not in in_flight + postgres.dump(fleet.url)
    for worker, stop in zip(workers, (signal.SIGTERM, signal.SIGINT), strict=True):
        worker.send_signal(stop)
        assert worker.wait(30) == 0
        assert (worker.out.read_text(), len(worker.err.read_text().splitlines())) == (
            "",
            2,
        )  # Its address, and "ready".


@pytest.mark.parametrize(("killed", "last_key"), [(1, WORKER_KEY), (2, KEY)], ids=["one", "all"])
def test_killed_workers_lose_nothing_and_count_nothing_twice(fleet, killed, last_key):
    workers = fleet.workers(2)
    fleet.model.open.clear()
    run = fleet.start("eval", fleet.experiment(12), "--json")
    fleet.model.wait_for_requests(4, timeout=120)
    for worker in workers[:killed]:
        worker.kill()
        worker.wait()
    fleet.model.open.set()

    assert_scored_once(events_of(run), 12)
    assert len(fleet.model.requests) == 12 + 2 * killed
    assert fleet.model.requests[-1].key == last_key
    assert fleet.queued() == 0


def test_a_cancelled_or_killed_run_leaves_no_work_and_resumes_elsewhere(fleet):
    fleet.workers(1)
    fleet.model.open.clear()

    def assert_dropped(requests):
        until(lambda: all(seen.hung_up.is_set() for seen in fleet.model.requests) and fleet.queued() == 0)
        assert len(fleet.model.requests) == requests

    run = fleet.start("eval", fleet.experiment(8), "--json")
    until(lambda: len(fleet.model.requests) == 2 and fleet.queued() == 4)
    [(run_id,)] = sql(fleet.url, "SELECT id FROM runs")
    fleet.start("runs", "cancel", run_id).wait()
    run.wait(60)
    assert sql(fleet.url, "SELECT status FROM runs") == [("cancelled",)]
    assert fleet.queued() == 0
    assert_dropped(2)

    run = fleet.start("runs", "resume", run_id, "--json")
    until(lambda: len(fleet.model.requests) == 4 and fleet.queued() == 4)
    run.kill()
    assert_dropped(4)

    fleet.model.open.set()
    assert_scored_once(events_of(fleet.start("runs", "resume", run_id, "--json")), 8)
    assert fleet.start("runs", "delete", run_id, "--force").wait() == 0
    assert sql(fleet.url, "SELECT id FROM runs") == []


def test_the_limits_of_a_run_hold_across_its_workers(fleet):
    fleet.workers(3)
    fleet.model.delay = 0.3
    events = events_of(fleet.start("eval", fleet.experiment(12), "--json", total_concurrency=3))
    assert_scored_once(events, 12)
    assert {seen.key for seen in fleet.model.requests} == {WORKER_KEY}
    assert 1 < fleet.model.most_in_flight <= 3

    fleet.model.requests.clear()
    fleet.model.delay = 0
    fleet.model.queue(Fail(429, retry_after=0.1))
    events = events_of(fleet.start("eval", fleet.experiment(6), "--json", requests_per_minute=120))
    assert len(of_type(events, "retry")) == 1
    arrivals = [seen.at for seen in fleet.model.requests]
    assert len(arrivals) == 7
    assert arrivals[-1] - arrivals[0] > 2.4  # six gaps of 0.5 s, less the time that the first took to arrive


def test_a_worker_on_another_model_scores_nothing(fleet):
    fleet.workers(1, model="openai:other")
    events = events_of(fleet.start("eval", fleet.experiment(4), "--json"))
    assert_scored_once(events, 4)
    assert {seen.model for seen in fleet.model.requests} == {"scripted"}
    assert "does the rollouts itself" in notices(events)
    assert "workers on openai:other" in notices(events)


def test_a_worker_uses_a_users_judge_only_if_its_file_is_the_same(fleet):
    fleet.workers(1)
    judge = fleet.folder / "judge.py"
    judge.write_text("def score(task, reply):\n    return task.expected in reply\n")
    evaluate = ("eval", fleet.experiment(4, judge="judge:score"), "--json")
    assert_scored_once(events_of(fleet.start(*evaluate)), 4)
    assert {seen.key for seen in fleet.model.requests} == {WORKER_KEY}

    # Once the run has read it, the file changes, as if the worker's machine had another version.
    fleet.model.requests.clear()
    judge.write_text(f"{judge.read_text()}open(__file__, 'a').write('#')\n")
    events = events_of(fleet.start(*evaluate))
    assert_scored_once(events, 4)
    assert {seen.key for seen in fleet.model.requests} == {KEY}
    assert "missing or differs" in notices(events)


def test_a_worker_checks_components(fleet):
    fleet.workers(1)
    fleet.model.respond = lambda _, user: reply(WORKING if "0" in user else CRASHING)
    events = events_of(fleet.start("eval", fleet.experiment(2, judge="component"), "--json"))
    assert sorted((each["index"], each["score"]) for each in of_type(events, "rollout")) == [(0, 1), (1, 0)]
    assert {seen.key for seen in fleet.model.requests} == {WORKER_KEY}


def test_a_workers_bad_key_ends_the_run_by_name_and_is_not_stored(fleet, postgres):
    [worker] = fleet.workers(1)
    fleet.model.respond = lambda *_: Fail(401, f"Incorrect key {WORKER_KEY}")
    events = events_of(fleet.start("eval", fleet.experiment(4), "--json"), status=2)
    assert f"pid {worker.pid}" in events[-1]["message"]
    assert WORKER_KEY not in postgres.dump(fleet.url)
    assert fleet.queued() == 0


def test_a_worker_unpickles_nothing_and_outlives_a_restart_of_postgres(fleet, postgres):
    marker = fleet.folder / "unpickled"

    class Touch:
        def __reduce__(self):
            return Path.touch, (marker,)

    fleet.workers(1)
    [(queue,)] = sql(fleet.url, "SELECT name FROM dbos.queues")
    sql(
        fleet.url,
        "INSERT INTO dbos.workflow_status (workflow_uuid, name, status, queue_name, application_version, "
        "application_name, serialization, inputs) VALUES ('1-a', 'rollout', 'ENQUEUED', %s, '1', 'gridweave', "
        "'py_pickle', %s)",
        queue,
        base64.b64encode(pickle.dumps(Touch())).decode(),
    )
    until(lambda: sql(fleet.url, "SELECT status FROM dbos.workflow_status") == [("ERROR",)])
    assert not marker.exists()

    fleet.model.open.clear()
    run = fleet.start("eval", fleet.experiment(4), "--json")
    fleet.model.wait_for_requests(2, timeout=120)
    [(run_id,)] = sql(fleet.url, "SELECT id FROM runs")
    postgres.stop()
    try:
        assert run.wait(60) == 2
    finally:
        postgres.start()
    said = run.out.read_text() + run.err.read_text()
    assert "GRIDWEAVE_DATABASE_URL" in said
    assert "Traceback" not in said
    until(lambda: all(seen.hung_up.is_set() for seen in fleet.model.requests) and fleet.queued() == 0)
    fleet.model.open.set()
    until(lambda: sql(fleet.url, "SELECT 1 FROM pg_locks JOIN workers ON objid::bigint = owner::bigint % 4294967296"))
    assert_scored_once(events_of(fleet.start("runs", "resume", run_id, "--json")), 4)
    assert {seen.key for seen in fleet.model.requests} == {WORKER_KEY}
