"""`doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Json, Model, Project, ReflectionModel, run

if TYPE_CHECKING:
    from gridweave.wiring import Gridweave


def doctor(
    experiment: Annotated[str | None, typer.Argument(help="Also load this experiment and its judge.")] = None,
    probe: Annotated[bool, typer.Option(help="Send one short request to each model.")] = True,
    project: Project = None,
    model: Model = None,
    reflection_model: ReflectionModel = None,
    as_json: Json = False,
) -> None:
    """Load every part, and say what is wrong."""
    from gridweave.cli.output import err, out, plain, print_json
    from gridweave.cli.run_view import RunView
    from gridweave.doctor import Diagnosis, examine

    async def work(app: Gridweave) -> int:
        healthy, view = True, RunView(err)
        async for news in examine(app, experiment, probe=probe):
            if not isinstance(news, Diagnosis):
                view.show(news)
                continue
            view.close()
            healthy &= news.ok
            if as_json:
                print_json(news)
            else:
                mark = plain("ok    ", "green") if news.ok else plain("FAILED", "bold red")
                out.print(mark + plain(f" {news.part}: {news.detail}"))
        return 0 if healthy else 2

    run(work, project=project, model=model, reflection_model=reflection_model)
