"""`prompt`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gridweave.cli.common import Force, Json, Model, Project, confirm, run
from gridweave.cli.train import Minutes, Named, PromptFile, Rollouts, Seed, Tokens, find

if TYPE_CHECKING:
    from gridweave.experiments.identity import ExperimentRef
    from gridweave.prompts.active import Version
    from gridweave.prompts.rules import Rule
    from gridweave.wiring import Gridweave

cli = typer.Typer(
    help="An experiment's active prompt; by default that of `components`, which `generate` uses.", no_args_is_help=True
)
Of = Annotated[str, typer.Argument(metavar="[EXPERIMENT]", help="A name, or a YAML file.")]
_DEFAULT = "components"


@cli.command("list")
def list_experiments(as_json: Json = False) -> None:
    """The experiments that have been used, with their ids."""
    from gridweave.cli.output import out, print_json, print_table

    async def work(app: Gridweave) -> None:
        known = app.experiments.listed()
        if as_json:
            for each in known:
                print_json(id=each.id, name=each.name, judge=each.judge, file=each.file)
        else:
            print_table(
                out,
                ("id", "judge", "file"),
                [(each.id, each.judge, each.file or ("not recorded" if each.unplaced else "")) for each in known],
            )

    run(work)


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
            print_json(active, experiment=app.experiments.name_of(experiment))
            return
        tokens = f"{len(active.prompt.rules)} rules, about {active.prompt.tokens:,} tokens"
        out.print(
            plain(f"{app.experiments.name_of(experiment)}, version {active.version} ({tokens}): {active.note}", "bold")
        )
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
    from gridweave.prompts.merging import carried_in_words

    async def work(app: Gridweave) -> None:
        offer = app.results.offer(run_id, _experiment(app, to) if to else None)
        console = output.err if as_json else output.out
        console.print(output.plain(offer.evidence))
        console.print(output.diff(app.prompts.active(offer.experiment).text, offer.prompt.text))
        if offer.carried:
            console.print(output.plain(carried_in_words(offer.carried)))
        if offer.doubt:
            confirm(offer.doubt, "Promote it anyway?", force=force)
        _print_change(app, offer.experiment, app.results.promote(offer), as_json)

    run(work)


@cli.command()
def rollback(name: Of = _DEFAULT, as_json: Json = False) -> None:
    """Undo the last change."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        _print_change(app, experiment, app.prompts.roll_back(experiment), as_json)

    run(work)


@cli.command()
def restore(
    version: Annotated[int, typer.Argument(min=0, help="As `prompt history` numbers it.")],
    name: Of = _DEFAULT,
    as_json: Json = False,
) -> None:
    """Make any earlier version the active one."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        _print_change(app, experiment, app.prompts.restore(experiment, version), as_json)

    run(work)


@cli.command()
def remove(
    rule: Annotated[str, typer.Argument(help="An id such as r3, or the rule's words.")],
    name: Of = _DEFAULT,
    as_json: Json = False,
) -> None:
    """Take a rule out of the active prompt."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name)
        _print_change(app, experiment, app.prompts.remove(experiment, rule), as_json)

    run(work)


@cli.command()
def carry(
    source: Annotated[str, typer.Argument(metavar="FROM", help="An id from `prompt list`.")],
    name: Of = _DEFAULT,
    as_json: Json = False,
) -> None:
    """Bring over another experiment's learned and pinned rules, as after its file has moved."""

    async def work(app: Gridweave) -> None:
        experiment = _experiment(app, name, quiet=True)
        _print_change(app, experiment, app.prompts.carry(app.experiments.stored(source), experiment), as_json)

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
        _print_change(app, experiment, app.prompts.pin(experiment, rule, pinned=not undo), as_json)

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

    given = read_prompt_file(prompt) if prompt else None

    async def work(app: Gridweave) -> int:
        experiment = find(app, name, rollouts=rollouts, tokens=tokens, minutes=minutes)
        return exit_status(await watch(app, await app.jobs.audit(experiment, given, seed=seed), as_json=as_json))

    run(work, model=model, project=project)


def _experiment(app: Gridweave, name: str, *, quiet: bool = False) -> ExperimentRef:
    from gridweave.cli.output import err, plain
    from gridweave.experiments import users_file

    experiment = app.experiments.open(find(app, name)) if users_file(name) else app.experiments.find(name)
    for notice in () if quiet else app.experiments.notices(experiment):
        err.print(plain(notice, "yellow"))
    return experiment


def _print_change(app: Gridweave, experiment: ExperimentRef, version: Version, as_json: bool) -> None:
    from gridweave.cli.output import out, plain, print_json

    name = app.experiments.name_of(experiment)
    if as_json:
        print_json(version, experiment=name)
    else:
        out.print(plain(f"{name} is at version {version.version}: {version.note.split('. ')[0].removesuffix('.')}."))
