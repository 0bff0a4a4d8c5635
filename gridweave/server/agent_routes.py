"""The DSPy programs."""

from fastapi import APIRouter, Response

from gridweave.errors import ConflictError, GridweaveError
from gridweave.generate.request import TaskText
from gridweave.models.protocol import Usage
from gridweave.record import Input, Record
from gridweave.runs.events import AgentStep, Outcome, RunFinished
from gridweave.server.context import App
from gridweave.server.streams import STREAM, LastEventId, start_or_rejoin

router = APIRouter(tags=["dspy"])


class AgentRequest(Input):
    message: TaskText


class AgentAnswer(Record):
    answer: str
    steps: list[AgentStep]
    preview_id: str | None
    code: str | None
    """The last component that passed; if none did, the last that was checked."""
    status: Outcome
    run_id: str
    usage: Usage


class ProgramRequest(Input):
    task: TaskText


@router.post("/agent")
async def ask_agent(app: App, request: AgentRequest) -> AgentAnswer:
    """A ReAct agent with the check, the failure memory and the loop as its tools."""
    run_id = await app.jobs.dspy("agent", request.message)
    await app.runner.wait(run_id)
    *events, last = app.runner.history(run_id)
    assert isinstance(last, RunFinished)
    if last.status == "error":
        raise GridweaveError(str(last.message))
    if last.status in ("cancelled", "interrupted"):
        raise ConflictError(f"Run {run_id} was {last.status} before the agent answered.")
    steps = [event for event in events if isinstance(event, AgentStep)]
    return AgentAnswer.model_validate(dict(last) | {"answer": last.message, "steps": steps})


@router.post("/v2/stream/generate", **STREAM)
async def stream_program(app: App, request: ProgramRequest, last_event_id: LastEventId = None) -> Response:
    """One attempt by a DSPy program: its reasoning as `thinking`, its `code`, and the verdict."""
    return await start_or_rejoin(app, last_event_id, lambda: app.jobs.dspy("program", request.task))
