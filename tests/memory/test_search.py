"""The contract of search, on the embedded index and on qdrant-client."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from qdrant_client import QdrantClient

from gridweave.errors import InputError, NotFoundError
from gridweave.faults import Fault
from gridweave.memory import server_index
from tests.memory.samples import BLANK, COUNTER, HOOK, WEATHER, cure, missing_icon


@pytest.fixture
def server(monkeypatch):
    client = QdrantClient(":memory:")
    monkeypatch.setattr(client, "close", lambda: None)  # A server outlives its clients.
    monkeypatch.setattr(server_index, "connect", lambda url: client)
    return client


@pytest.fixture(params=[None, "server"], ids=["edge", "client"])
def qdrant_url(request, server):
    return request.param


@pytest.fixture
async def memory(open_memory, qdrant_url):
    memory = open_memory(qdrant_url=qdrant_url)
    await cure(memory.scoped("components"), "r1", COUNTER, missing_icon("Sparkels"), "Import only icons that exist.")
    await memory.scoped("components").remember_failure("r2", WEATHER, [HOOK, HOOK, BLANK])
    await memory.scoped("project").remember_failure("r3", "a settings panel", [missing_icon("Sparkels")])
    return memory


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("Sparkels", "missing-export"),
        ("counter", "missing-export"),
        ("icons", "missing-export"),
        ("so why would my banana bread recipe ever mention useEffect today", "rules-of-hooks"),
        ("white screen, no content rendered", "blank"),
        ("forecast useEffect", "rules-of-hooks"),
    ],
)
async def test_finds_by_terms_meaning_task_and_lesson(memory, query, code):
    assert (await memory.search(query, 5))[0].code == code


async def test_unrelated_queries_find_nothing(memory):
    for query in ["medieval French poetry", "how to bake sourdough", "the a with", "zzqxv", "***", " ", "天气"]:
        assert await memory.search(query, 5) == [], query


async def test_groups_are_counted_across_scopes_and_keep_their_lesson(memory):
    (group,) = await memory.search("settings panel", 5)
    assert (group.run_id, group.count, group.lesson) == ("r3", 2, "Import only icons that exist.")
    assert 0 < group.score <= 1
    assert [(each.code, each.count) for each in memory.list_failures(2)] == [("missing-export", 2), ("blank", 1)]
    assert [(each.code, each.count) for each in memory.list_failures(2, 2)] == [("rules-of-hooks", 1)]


async def test_a_signature_in_many_wordings_does_not_crowd_out_another(memory, recall):
    for number in range(55):
        await recall.remember_failure("r4", "sums", [Fault(stage="x", code="y", message=f"wrong total {number}")])
    rare = Fault(stage="accept", code="not-seen", message="the basket page showed the wrong total after a click")
    await recall.remember_failure("r5", "basket", [rare])
    assert [(each.code, each.count) for each in await memory.search("wrong total", 2)] == [("y", 55), ("not-seen", 1)]


async def test_forgetting_removes_the_group_for_everyone(memory, recall, open_memory, qdrant_url):
    other = open_memory(qdrant_url=qdrant_url)
    (group,) = await other.search("Sparkels", 5)
    assert memory.forget(group.id).failures == 2
    assert await other.search("Sparkels", 5) == await other.search("icons", 5) == []
    assert await recall.lessons_for(COUNTER) == []
    assert len(memory.list_failures()) == 2
    with pytest.raises(NotFoundError, match=group.id):
        memory.forget(group.id)

    await recall.remember_failure("r4", COUNTER, [missing_icon("Sparkels")])
    assert [(each.count, each.lesson) for each in await other.search("Sparkels", 5)] == [(1, None)]


@pytest.mark.parametrize("query", ["", "a kanban board", "First."])
async def test_forgetting_deletes_the_lesson_shown_and_no_other(open_memory, tmp_path, query):
    memory, icon = open_memory(tmp_path / "other"), missing_icon("Sparkels")
    for run_id, scope, lesson in [("r1", "components", "First."), ("r2", "components:app", "Second.")]:
        await cure(memory.scoped(scope), run_id, COUNTER, icon, lesson)
    await memory.scoped("components").remember_failure("r3", "a kanban board", [icon])
    [shown] = await memory.search(query) if query else memory.list_failures()
    count, lesson, kept = memory.forget(shown.id)
    [left] = memory.list_failures()
    assert (count, lesson, kept) == (2, shown.lesson, [left])
    assert {lesson, left.lesson} == {"First.", "Second."}


async def test_forgetting_keeps_the_task_of_another_failure(memory):
    memory.forget((await memory.search("useEffect", 1))[0].id)
    assert [each.code for each in await memory.search("weather", 5)] == ["blank"]


async def test_runs_are_found_by_task_until_they_are_deleted(memory, recall):
    for run_id, task in [("r2", WEATHER), ("r6", COUNTER), ("r6", COUNTER)]:
        await recall.remember_task(run_id, task)
    assert await memory.search_runs("increment and decrement counter", 5) == ["r6", "r1"]
    assert await memory.search_runs("medieval French poetry", 5) == []
    memory.forget_runs(["r6", "r2"])
    assert await memory.search_runs("counter", 5) == ["r1"]
    assert await memory.search_runs("weather", 5) == []


async def test_a_run_recalls_from_its_own_scope(memory, recall):
    assert [each.lesson for each in await recall.lessons_for("a simple counter")] == ["Import only icons that exist."]
    project = memory.scoped("project")
    assert await project.lessons_for(COUNTER) == []
    (group,) = await project.similar(COUNTER, [missing_icon("Sparkels")], run_id="new")
    assert (group.run_id, group.count, group.lesson) == ("r3", 1, None)


async def test_an_agent_searches_its_own_scope(memory):
    for query in ("Sparkels", "icons that exist", ""):
        found = await memory.scoped("project").search(query, 5)
        assert {(each.run_id, each.count, each.lesson) for each in found} <= {("r3", 1, None)}
        assert found or query == "icons that exist"


async def test_two_homes_do_not_mix_on_one_server(open_memory, tmp_path, server):
    memories = {fault: open_memory(tmp_path / fault.code, "server") for fault in (HOOK, BLANK)}
    for fault, memory in memories.items():
        await memory.scoped("components").remember_failure("r1", COUNTER, [fault])
    for fault, memory in memories.items():
        assert [each.code for each in await memory.search("counter", 5)] == [fault.code]
    assert len(server.get_collections().collections) == 2


@pytest.mark.parametrize("qdrant_url", ["server"])
async def test_a_server_that_lost_its_collection_or_points_is_refilled(memory, open_memory, server):
    before = await memory.search("Sparkels", 5)
    (collection,) = server.get_collections().collections
    server.delete_collection(collection.name)
    assert await memory.search("Sparkels", 5) == before != []

    points, _ = server.scroll(collection.name, limit=100)
    server.delete(collection.name, [point.id for point in points if "kind" in point.payload])
    assert await open_memory(qdrant_url="server").search("Sparkels", 5) == before


async def test_bad_arguments_are_named(memory):
    with pytest.raises(InputError, match="16 KB"):
        await memory.search("x" * 20_000, 5)
    with pytest.raises(InputError, match="offset"):
        memory.list_failures(5, -1)
    assert memory.list_failures(10**30, 10**30) == await memory.search("Sparkels", 0) == []
    assert len(await memory.search("Sparkels", 10**30)) == 1


@settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text() | st.sampled_from(["' OR 1=1 --", '"a" AND (b* NEAR', "%_\\", "[SEP]", "a\0b", "\ud83d"]))
async def test_any_text_can_be_stored_and_asked_for(memory, recall, text):
    fault = Fault.model_construct(stage="render", code="threw", subject="x", message=text)
    await cure(recall, "odd", f"task {text}", fault, f"lesson {text}")
    assert "threw" in [each.code for each in await memory.search(f"task {text}", 10)]
    assert await recall.lessons_for(f"task {text}")
    assert all(0 < each.score <= 1 for each in await memory.search(text, 10))
