"""Times the local model through Gridweave's own model interface: python benchmarks/local_model.py [local:MODEL]"""

import asyncio
import sys
import time
from pathlib import Path

from gridweave.models.connect import open_models
from gridweave.models.protocol import Meter, Model, Reply, Request, Text, complete
from gridweave.models.providers import DEFAULT_LOCAL
from gridweave.settings import Settings

SOUND = Path(__file__).parents[1] / "tests" / "cases" / "sound"
EXAMPLE, TO_REPAIR = ((SOUND / name).read_text() for name in ("stopwatch.tsx", "star-rating.tsx"))
ACTING = f"You write React components. Reply with one tsx code block, in the style of this one:\n{EXAMPLE}"
REFLECTING = "You improve the rules of a prompt. Reply with one line that begins with ADD:"
REPAIR = f"```tsx\n{TO_REPAIR}```\nRename the component to Stars, and reply with the whole file."

CALLS = [
    ("new prompt, new code", Request(ACTING, "A shopping list with a total.", temperature=0, max_tokens=200)),
    ("reflection", Request(REFLECTING, "The last reply imported a package that is not there.", max_tokens=30)),
    ("first prompt again", Request(ACTING, "A sign-in form.", temperature=0, max_tokens=30)),
    ("repair, mostly copied", Request(ACTING, REPAIR, temperature=0, max_tokens=200)),
]


async def time_call(model: Model, label: str, request: Request) -> None:
    start, first = time.perf_counter(), None
    async for piece in model.stream(request, Meter()):
        if isinstance(piece, Text):
            first = first or time.perf_counter()
        elif isinstance(piece, Reply) and first:
            read, written = piece.usage.input_tokens, piece.usage.output_tokens
            speed = (written - 1) / (time.perf_counter() - first)
            print(
                f"{label:22} {read:5} tokens in, first piece after {first - start:5.1f} s "
                f"({read / (first - start):5.0f}/s); {written:4} out at {speed:5.1f}/s"
            )


async def main(name: str = DEFAULT_LOCAL) -> None:
    model, _ = open_models(Settings({"GRIDWEAVE_MODEL": name}))
    try:
        start = time.perf_counter()
        await complete(model, Request("", "Hello", max_tokens=1), Meter())
        print(f"{model.name} answered {time.perf_counter() - start:.1f} s after the start")
        for label, request in CALLS:
            await time_call(model, label, request)
    finally:
        await model.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
