"""The command line: parse, call, present. Commands import what they need, so that the rest start quickly."""

import atexit
import gc
import io
import sys

import typer

from gridweave.cli import allow, check, doctor, edit, export, generate, mcp, memory, prompt, runs, serve, train, worker

cli = typer.Typer(
    help="Describe a React component; a model writes it, real tools judge it, and the prompt learns.\n\n"
    "Exit status: 0 passed or done, 1 the component failed, 2 the job could not be done.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.command()(generate.generate)
cli.command()(edit.edit)
cli.command()(check.check)
cli.command()(export.export)
cli.command()(serve.serve)
cli.command()(mcp.mcp)
cli.command()(generate.run_all)
cli.command()(train.train)
cli.command("eval")(train.evaluate)
cli.command()(worker.worker)
cli.command()(doctor.doctor)
cli.command()(allow.allow)
cli.add_typer(prompt.cli, name="prompt")
cli.add_typer(memory.cli, name="memory")
cli.add_typer(runs.cli, name="runs")


def main() -> None:
    # A quarter of a short command's time would go to searching freshly imported libraries for garbage.
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Code and JSON are UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        cli(prog_name="gridweave")
    except Exception as error:
        from gridweave.cli.output import report_error

        report_error(error)
        sys.exit(2)
