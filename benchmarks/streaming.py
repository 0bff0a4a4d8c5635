"""What a streamed token costs through Gridweave's model interface, beside the bare SDK.

python -m benchmarks.streaming

The model is a loopback script that sends all of its tokens at once.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from functools import partial

import openai
from google import genai

from gridweave.models.connect import open_models
from gridweave.models.protocol import Meter, Request, complete
from gridweave.settings import Settings
from tests.support.provider import KEY, Provider, Raw

TOKENS = 3000
CHUNKS = {
    "openai": {"choices": [{"index": 0, "delta": {"content": "word "}, "finish_reason": "stop"}]},
    "gemini": {"candidates": [{"content": {"role": "model", "parts": [{"text": "word "}]}, "finishReason": "STOP"}]},
}


def bare_call(name: str, url: str) -> Callable[[], Awaitable[object]]:
    chat = openai.AsyncOpenAI(base_url=url, api_key=KEY)
    gemini = genai.Client(api_key=KEY, vertexai=False, http_options={"base_url": url})

    async def call() -> object:
        if name == "openai":
            stream = await chat.chat.completions.create(model="scripted", messages=[], stream=True)
        else:
            stream = await gemini.aio.models.generate_content_stream(model="scripted", contents="Go.")
        return [None async for _ in stream]

    return call


async def microseconds_a_token(call: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        await call()
        times.append(time.perf_counter() - began)
    return min(times) / TOKENS * 1e6


async def main() -> None:
    for name, chunk in CHUNKS.items():
        with Provider(*[Raw(f"data: {json.dumps(chunk)}\n\n".encode() * TOKENS)] * 10) as provider:
            model, _ = open_models(Settings(provider.env(name)))
            ours = await microseconds_a_token(partial(complete, model, Request("", "Go."), Meter()))
            theirs = await microseconds_a_token(bare_call(name, provider.url))
            await model.close()
        print(f"{name}: {ours:.0f} µs a token; the bare SDK {theirs:.0f} µs")


if __name__ == "__main__":
    asyncio.run(main())
