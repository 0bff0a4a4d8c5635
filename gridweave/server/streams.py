"""Event streams. A run belongs to the server: a stream only follows it."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Any

from fastapi import Header, Response
from sse_starlette import EventSourceResponse

from gridweave.errors import InputError
from gridweave.runs.any_event import AnyEvent
from gridweave.runs.batch import follow_batch
from gridweave.runs.store import Stored
from gridweave.wiring import Gridweave

_SEND_TIMEOUT_SECONDS = 60
_turnstile = asyncio.Lock()

LastEventId = Annotated[str | None, Header(description="`RUN_ID:SEQ`: go on after this event, and start nothing.")]


class EventStream(EventSourceResponse):
    media_type = "text/event-stream"


STREAM: dict[str, Any] = {
    "response_class": EventStream,
    "status_code": 200,
    "responses": {200: {"model": AnyEvent}, 204: {"description": "The run has stopped, and no event is left."}},
}


async def start_or_rejoin(
    app: Gridweave, last_event_id: str | None, start: Callable[[], Awaitable[str]], *, whole_batch: bool = False
) -> Response:
    if last_event_id:
        run_id, after = read_event_id(last_event_id)
    else:
        async with _turnstile:  # A burst of starts passes one at a time, with other requests in between.
            await asyncio.sleep(0)
        run_id, after = await start(), 0
    return follow(app, run_id, after, whole_batch=whole_batch)


def follow(app: Gridweave, run_id: str, after: int, *, whole_batch: bool = False) -> Response:
    run = app.runs.get(run_id)
    in_batch = whole_batch and run.batch_id
    if run.status != "running" and after >= run.last_seq and not in_batch:
        return Response(status_code=204)  # which stops an EventSource from reconnecting
    if in_batch or run.kind == "batch":
        events = follow_batch(app.runner, app.runs, run_id, after)
    else:
        events = app.runner.follow(run_id, after)
    return EventStream(_as_messages(events), headers={"Run-Id": run_id}, send_timeout=_SEND_TIMEOUT_SECONDS)


def read_event_id(event_id: str) -> tuple[str, int]:
    match = re.fullmatch(r"(\w+):([0-9]{1,9})", event_id.strip())
    if not match:
        raise InputError("Last-Event-ID: expected RUN_ID:SEQ, as in an event's id.")
    return match[1], int(match[2])


async def _as_messages(events: AsyncIterator[Stored]) -> AsyncIterator[dict[str, str]]:
    async for event in events:
        yield {"id": f"{event.run_id}:{event.seq}", "data": event.data}
