"""The output tokens of a one-word edit to a file of 500 lines, as edits and as a whole file.

    python -m benchmarks.edit_tokens

The model is simulated: it makes the right change, in the form that the request asks for. Four characters are a token.
"""

import asyncio
import tempfile

from gridweave.generate.request import GenerateRequest
from gridweave.prompts.rules import estimated_tokens
from gridweave.runs.any_event import read_event
from gridweave.runs.events import RunFinished
from gridweave.settings import Settings
from gridweave.wiring import Gridweave
from tests.support.components import edit, reply
from tests.support.provider import Provider

_SECTIONS = "".join(
    f"""      <section className="rounded-md border p-4">
        <h2 className="font-semibold">Chapter {number}</h2>
        <p>What happens in part {number} of the story.</p>
      </section>
"""
    for number in range(124)
)
BEFORE = f"export default function Book() {{\n  return (\n    <main>\n{_SECTIONS}    </main>\n  );\n}}\n"
AFTER = BEFORE.replace("Chapter 70<", "Interlude 70<")


async def main() -> None:
    lines = BEFORE.splitlines()
    at = next(number for number, line in enumerate(lines) if "Chapter 70<" in line)
    edits = edit(*("\n".join(each[at - 2 : at + 3]) for each in (lines, AFTER.splitlines())))
    provider = Provider()
    provider.respond = lambda _, user: edits if "<<<<<<< SEARCH" in user else reply(AFTER)
    with tempfile.TemporaryDirectory() as home:
        async with Gridweave(Settings(provider.env() | {"GRIDWEAVE_HOME": home})) as app:
            run_id = await app.jobs.generate(GenerateRequest(task="Call chapter 70 an interlude.", code=BEFORE))
            *_, last = [read_event(stored.data) async for stored in app.runner.follow(run_id)]
    provider.close()
    assert isinstance(last, RunFinished) and last.code == AFTER
    sent = sum(estimated_tokens(provider.respond("", each.user)) for each in provider.requests)
    whole = estimated_tokens(reply(AFTER))
    print(f"{len(lines)} lines: {sent} output tokens, against {whole} for the whole file ({sent / whole:.1%})")


if __name__ == "__main__":
    asyncio.run(main())
