"""What a user asks of the loop."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gridweave import limits
from gridweave.check.steps import AcceptanceTests, Steps
from gridweave.check.verdict import Language
from gridweave.generate.images import decode_image
from gridweave.record import Input


def _at_most(most_bytes: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(text.encode()) > most_bytes:
            raise ValueError(f"is longer than the limit of {most_bytes // 1024} KB")
        return text

    return AfterValidator(check)


def _has_words(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty; describe the component")
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return text.strip()


def _is_image(text: str) -> str:
    decode_image(text)
    return text


TaskText = Annotated[str, _at_most(limits.TASK_BYTES), AfterValidator(_has_words)]
CodeText = Annotated[str, _at_most(limits.CODE_BYTES)]
PromptText = Annotated[str, _at_most(limits.PROMPT_BYTES)]
ImageText = Annotated[str, AfterValidator(_is_image)]
Generations = Annotated[int, Field(ge=1, le=limits.GENERATIONS)]


class GenerateRequest(Input):
    task: TaskText
    generations: Generations = limits.DEFAULT_GENERATIONS
    seed_prompt: PromptText | None = None
    """In place of the active prompt, for this run."""
    accept: Steps | None = None
    write_tests: bool = True
    """From the task, unless there is `accept`."""
    tests: AcceptanceTests = []
    """The user's own, which are never dropped."""
    earlier_tests: AcceptanceTests = []
    """Those that `code` was held to. One is dropped if the task changes what it expects."""
    code: CodeText | None = None
    """Existing code, of which `task` then asks a change."""
    language: Language | None = None
    """That of `code`. Without it, each reply's own."""
    review: bool = False
    """Have the reflection model compare a screenshot with the task, once. An `image` does so too."""
    image: ImageText | None = None
    """A screenshot or sketch (PNG, JPEG, WebP or GIF), in base64 or as a data URL."""
