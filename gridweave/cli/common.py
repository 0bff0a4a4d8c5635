"""Options and steps that commands share."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gridweave.wiring import Gridweave

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Model = Annotated[str | None, typer.Option(help="Such as gemini:ID or ollama:ID, in place of GRIDWEAVE_MODEL.")]
ReflectionModel = Annotated[str | None, typer.Option(help="In place of GRIDWEAVE_REFLECTION_MODEL.")]
Accept = Annotated[Path | None, typer.Option(metavar="FILE", help="Acceptance steps, in YAML.")]
Project = Annotated[str | None, typer.Option(metavar="DIR", help="A React project, in place of GRIDWEAVE_PROJECT.")]
Force = Annotated[bool, typer.Option("--force", help="Do not ask first.")]


def run(work: Callable[[Gridweave], Awaitable[int | None]], **flags: str | None) -> None:
    """Do `work` with the app, and exit with the status that it returns."""
    import asyncio

    from gridweave.settings import Settings
    from gridweave.wiring import Gridweave

    async def with_app() -> int | None:
        async with Gridweave(Settings.load(ask_consent, **flags)) as app:
            return await work(app)

    raise typer.Exit(asyncio.run(with_app()) or 0)


def ask_consent(situation: str) -> bool:
    """`--force` is no answer to this, since it is given before the address is seen."""
    at_a_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    return at_a_terminal and typer.confirm(f"{situation} Allow that, from now on?", err=True)


def confirm(situation: str, question: str, *, force: bool) -> None:
    """Returns only on a yes, or with --force."""
    from gridweave.errors import InputError

    if not (force or (sys.stdin.isatty() and typer.confirm(f"{situation} {question}", err=True))):
        raise InputError(f"{situation} Nothing was changed; --force goes ahead.")
