"""Tries each part for real, and says how it fares."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable

from gridweave.errors import GridweaveError, ToolchainError
from gridweave.models.connect import import_wire
from gridweave.models.endpoints import Endpoint, endpoints
from gridweave.models.local.store import is_fetched
from gridweave.models.notices import download_notices
from gridweave.models.protocol import Meter, Model, Request
from gridweave.record import Record
from gridweave.runs.events import Event, Progress, Retry
from gridweave.runs.job import call
from gridweave.wiring import Gridweave

_COMPONENT = 'export default function Probe() {\n  return <p className="p-4">Ready</p>;\n}\n'
_GREETING = Request(system="Be brief.", user="Reply with the word OK.", wants_few_lines=True)


class Diagnosis(Record):
    part: str
    ok: bool
    detail: str


async def examine(app: Gridweave, experiment: str | None, *, probe: bool) -> AsyncIterator[Diagnosis | Event]:
    """Findings, and between them the events of a download or a retry."""
    trials = {"home": _home(app), "check": _check(app), "memory": _memory(app)}
    if experiment:
        trials["experiment"] = _experiment(app, experiment)
    trials["models"] = _models(app)
    # Side by side, since the check mostly waits for Node and the browser.
    findings = [asyncio.create_task(_finding(part, trial)) for part, trial in trials.items()]
    for pending in findings:
        finding = await pending
        yield finding
        probe &= finding.ok or finding.part not in ("experiment", "models")
    if probe:
        for model in dict.fromkeys(app.models):
            async for news in _probe(model):
                yield news


async def _finding(part: str, trial: Awaitable[str]) -> Diagnosis:
    try:
        return Diagnosis(part=part, ok=True, detail=await trial)
    except (GridweaveError, OSError, ImportError) as error:
        return Diagnosis(part=part, ok=False, detail=str(error))


async def _home(app: Gridweave) -> str:
    return f"{app.settings.home}, with {app.runs.count()} runs"


async def _check(app: Gridweave) -> str:
    verdict = (await app.checker.check(_COMPONENT)).verdict
    if not verdict.ok:
        raise ToolchainError(f"A sound component failed: {verdict.errors[0].message}")
    return ", ".join(f"{name} {version}" for name, version in (await app.checker.offer()).packages.items())


async def _memory(app: Gridweave) -> str:
    place = "on a Qdrant server" if app.settings.qdrant_url else "in embedded Qdrant"
    return place if await app.memory.load() else f"{place}; its embedding model is downloaded on first use"


async def _experiment(app: Gridweave, name: str) -> str:
    from gridweave.experiments.judges import make_judge
    from gridweave.experiments.loading import load_experiment
    from gridweave.optimize.plan import check_budget

    found = load_experiment(name)
    make_judge(found, app.checker)
    check_budget(found, app.prompts.active(app.experiments.open(found)).prompt)
    tasks = f"{len(found.train)} train, {len(found.val)} val and {len(found.test)} test tasks"
    return f"{found.name}, judged by {found.judge}, with {tasks} and a budget of {found.budget.rollouts} rollouts"


async def _models(app: Gridweave) -> str:
    acting, reflecting = endpoints(app.settings)
    for endpoint in (acting, reflecting):
        await asyncio.to_thread(import_wire, endpoint)
    if reflecting is acting:
        roles = f"{_described(acting)} acts and reflects"
    else:
        roles = f"{_described(acting)} acts, {_described(reflecting)} reflects"
    return ". ".join([roles, *download_notices(app.settings)])


def _described(endpoint: Endpoint) -> str:
    if endpoint.is_local:
        return endpoint.name if is_fetched(endpoint.model) else f"{endpoint.name} (downloaded on first use)"
    key = f"{endpoint.key.variable} from {endpoint.key.source}" if endpoint.key else "no key"
    return f"{endpoint.name} (at {endpoint.address.url}, with {key})"


async def _probe(model: Model) -> AsyncIterator[Diagnosis | Event]:
    started = time.monotonic()
    try:
        async for event in call(model, _GREETING, Meter(), "code"):
            if isinstance(event, Progress | Retry):
                yield event
    except GridweaveError as error:
        yield Diagnosis(part=model.name, ok=False, detail=str(error))
    else:
        yield Diagnosis(part=model.name, ok=True, detail=f"answered in {time.monotonic() - started:.1f} s")
