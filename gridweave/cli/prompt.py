"""`prompt`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Force, Json, Model, Project, confirm, run
from gridweave.cli.train import Minutes, Named, PromptFile, Rollouts, Seed, Tokens, load

if TYPE_CHECKING:
    from gridweave.prompts.active import Experiment, Version
    from gridweave.prompts.rules import Rule
    from gridweave.wiring import Gridweave

cli = typer.Typer(
    help="An experiment's active prompt; by default that of `components`, which `generate` uses.", no_args_is_help=True
)
Of = Annotated[str, typer.Argument(metavar="[EXPERIMENT]", help="A name, or a YAML file.")]
_DEFAULT = "components"


@cli.command()
def show(name: Of = _DEFAULT, as_json: Json = False) -> None:
    """The active rules."""
    from rich.text import Text

    from gridweave.cli.output import out, plain, print_json

    def lines(rule: Rule) -> list[Text]:
        about = ", ".join(filter(None, (rule.origin, rule.signature, "pinned" if rule.pinned else None)))
        headings = [plain(heading, "bold") for heading in rule.headings]
        return [*headings, plain(f"{rule.id} ({about}) ", "dim") + plain(rule.text.replace("\n", "\n    "))]

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        active = app.prompts.active(experiment)
        if as_json:
            print_json(active, experiment=experiment.name)
            return
        tokens = f"{len(active.prompt.rules)} rules, about {active.prompt.tokens:,} tokens"
        out.print(plain(f"{experiment.name}, version {active.version} ({tokens}): {active.note}", "bold"))
        out.print(Text("\n").join(line for rule in active.prompt.rules for line in lines(rule)))

    run(work)


@cli.command()
def export(name: Of = _DEFAULT, as_json: Json = False) -> None:
    """The active prompt as plain text."""
    from gridweave.cli.output import print_exact, print_json

    async def work(app: Gridweave) -> None:
        text = app.prompts.active(_experiment(app, name)).text
        if as_json:
            print_json(text=text)
        else:
            print_exact(text)

    run(work)


@cli.command()
def history(name: Of = _DEFAULT, as_json: Json = False) -> None:
    """Every version, newest first."""
    from datetime import datetime

    from gridweave.cli.output import out, print_json, print_table

    async def work(app: Gridweave) -> None:
        versions = app.prompts.history(_experiment(app, name))[::-1]
        if as_json:
            for version in versions:
                print_json(version)
            return
        rows = [
            (v.version, f"{datetime.fromtimestamp(v.created_at):%Y-%m-%d %H:%M}", len(v.prompt.rules), v.note)
            for v in versions
        ]
        print_table(out, ("version", "date", "rules", "note"), rows)

    run(work)


@cli.command()
def diff(
    name: Of = _DEFAULT,
    since: Annotated[int | None, typer.Option(min=0, metavar="VERSION", help="By default the one before.")] = None,
    as_json: Json = False,
) -> None:
    """What changed in the active prompt."""
    from gridweave.cli import output
    from gridweave.errors import NotFoundError

    async def work(app: Gridweave) -> None:
        versions = app.prompts.history(_experiment(app, name))
        if since is not None and since >= len(versions):
            raise NotFoundError(f"--since: the latest version is {len(versions) - 1}.")
        earlier = versions[max(len(versions) - 2, 0) if since is None else since]
        changes = output.diff(earlier.text, versions[-1].text, context=2)
        if as_json:
            output.print_json(since=earlier.version, version=versions[-1].version, diff=changes.plain)
        else:
            output.out.print(changes or "No change.")

    run(work)


@cli.command()
def promote(
    run_id: Annotated[str, typer.Argument(metavar="RUN")],
    to: Annotated[str | None, typer.Option(metavar="EXPERIMENT", help="Another with the same judge.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a training's final prompt, or an audit's pruned one, the active prompt."""
    from gridweave.cli import output

    async def work(app: Gridweave) -> None:
        offer = app.results.offer(run_id, to)
        console = output.err if as_json else output.out
        console.print(output.plain(offer.evidence))
        console.print(output.diff(app.prompts.active(offer.experiment).text, offer.prompt.text))
        if offer.doubt:
            confirm(offer.doubt, "Promote it anyway?", force=force)
        _print_change(offer.experiment, app.results.promote(offer), as_json)

    run(work)


@cli.command()
def rollback(name: Of = _DEFAULT, as_json: Json = False) -> None:
    """Undo the last change."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        _print_change(experiment, app.prompts.roll_back(experiment), as_json)

    run(work)


@cli.command()
def pin(
    rule: Annotated[str, typer.Argument(help="An id such as r3, or the words of a new rule.")],
    name: Of = _DEFAULT,
    undo: Annotated[bool, typer.Option("--undo", help="Unpin it.")] = False,
    as_json: Json = False,
) -> None:
    """Keep a rule: no training or audit changes or removes it."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        _print_change(experiment, app.prompts.pin(experiment, rule, pinned=not undo), as_json)

    run(work)


@cli.command()
def audit(
    name: Named,
    prompt: PromptFile = None,
    seed: Seed = 0,
    rollouts: Rollouts = None,
    tokens: Tokens = None,
    minutes: Minutes = None,
    model: Model = None,
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Measure what each rule is worth."""
    from gridweave.cli.watch import exit_status, watch
    from gridweave.prompts.plain_text import read_prompt_file

    experiment = load(name, rollouts=rollouts, tokens=tokens, minutes=minutes)
    given = read_prompt_file(prompt) if prompt else None

    async def work(app: Gridweave) -> int:
        return exit_status(await watch(app, await app.jobs.audit(experiment, given, seed=seed), as_json=as_json))

    run(work, model=model, project=project)


def _experiment(app: Gridweave, name: str) -> Experiment:
    from gridweave.experiments import users_file

    return load(name) if users_file(name) else app.prompt_owner(name)


def _print_change(experiment: Experiment, version: Version, as_json: bool) -> None:
    from gridweave.cli.output import out, plain, print_json

    if as_json:
        print_json(version, experiment=experiment.name)
    else:
        out.print(plain(f"{experiment.name} is at version {version.version}: {version.note.split('. ')[0]}."))
