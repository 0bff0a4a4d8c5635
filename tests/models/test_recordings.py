"""Real providers' recorded replies, where the folder of them lies beside the checkout."""

import json
from contextlib import aclosing
from pathlib import Path

import pytest

from gridweave.errors import ProviderError
from gridweave.models.protocol import Meter, Reply, Request, Retrying
from tests.support.provider import Raw

WIRE = Path(__file__).parents[3] / "shared" / "wire"
if not WIRE.is_dir():
    pytest.skip("The recordings are not here.", allow_module_level=True)
RECORDINGS = {each["file"]: each for each in map(json.loads, (WIRE / "index.jsonl").read_text().splitlines())}


@pytest.fixture
def replay(provider, connect):
    async def outcome(file):
        """The reply, the error, or the first retry that is not a second try at a recitation."""
        recording = RECORDINGS[file]
        provider.respond = lambda *_: Raw((WIRE / file).read_bytes(), recording["status"], recording["content_type"])
        model = connect(provider.env(file.split("/")[0]))
        try:
            async with aclosing(model.stream(Request("", "Hello"), Meter())) as pieces:
                async for piece in pieces:
                    if isinstance(piece, Reply) or (isinstance(piece, Retrying) and "RECITATION" not in piece.reason):
                        return piece
        except ProviderError as error:
            return error

    return outcome


@pytest.mark.parametrize("file", RECORDINGS)
async def test_each_recording_ends_as_its_index_says(replay, file):
    match await replay(file):
        case Reply(text=text, cut_off=cut_off):
            assert text.strip()
            assert "think>" not in text
            ending = "truncated" if cut_off else "ok"
        case Retrying():
            ending = "retry"
        case ProviderError() as error:
            ending = "truncated" if "on thinking" in str(error) else "refused" if "refused" in str(error) else "fatal"
    assert ending == RECORDINGS[file]["expect"]


@pytest.mark.parametrize(
    "file", [file for file, each in RECORDINGS.items() if each["expect"] == "ok" and ("th" in file or "reason" in file)]
)
async def test_thinking_is_kept(replay, file):
    assert (await replay(file)).thinking.strip()


async def test_the_servers_delay_is_honoured(replay):
    assert (await replay("gemini/error-429-retry-info.json")).wait_seconds == 49


@pytest.mark.parametrize(
    ("file", "words", "fatal"),
    [
        ("gemini/error-400-bad-key.json", "Check GRIDWEAVE_API_KEY", True),
        ("gemini/error-404-model.json", "GRIDWEAVE_MODEL", True),
        ("openai/openrouter-error-401.json", "Check GRIDWEAVE_API_KEY", True),
        ("openai/llamacpp-error-400-context.json", "found the prompt too long", False),
        ("openai/ollama-error-400-context.json", "found the prompt too long", False),
        ("openai/groq-stream-error-event.sse", "did not call a tool", False),
    ],
)
async def test_errors_say_what_to_do(replay, file, words, fatal):
    error = await replay(file)
    assert words in str(error)
    assert error.fatal == fatal
