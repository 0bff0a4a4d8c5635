"""What a provider's adapter must do: send one request, once, and say what came back."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping

from gridweave.models.protocol import Preparing, Request, Text, Thought


class Call:
    """One request to a provider, filled in by the wire as the answer arrives."""

    def __init__(self, on_sent: Callable[[], None], rejected_options: set[str], allowance: int | None) -> None:
        self.pieces: asyncio.Queue[Text | Thought | None] = asyncio.Queue()
        """None marks the end."""
        self.sent = False
        self.status: int | None = None
        self.headers: Mapping[str, str] = {}
        self.bytes_without_text = 0
        self.text_bytes = 0
        self.input_tokens = 0
        self.output_tokens = 0
        self.cut_off = False
        self.allowance_sent: int | None = None
        self._allowance = allowance
        self._options: dict[str, str] = {}
        self._on_sent = on_sent
        self._rejected_options = rejected_options

    def mark_sent(self) -> None:
        if not self.sent:
            self.sent = True
            self._on_sent()

    def expect_another_request(self) -> None:
        """For a reply that the provider hands over in several parts, each of which is counted."""
        self.sent = False

    def use_allowance(self) -> int | None:
        """The token limit to send when the user set none. A server that finds it too high is sent a lower one."""
        self.allowance_sent = self._allowance
        return self._allowance

    def emit(self, kind: type[Text] | type[Thought], text: str | None) -> None:
        if text:
            self.bytes_without_text = 0
            self.text_bytes += len(text.encode(errors="replace"))
            self.pieces.put_nowait(kind(text))

    def may_use(self, option: str, complaint: str | None = None) -> bool:
        """Whether to send an option that the call can do without. A server that rejects it is not sent it again.

        `complaint` is the pattern of such a rejection, where that is not the option's name.
        """
        if option in self._rejected_options:
            return False
        self._options[option] = complaint or option
        return True

    def reject_options_named_in(self, complaint: str) -> bool:
        named = {option for option, pattern in self._options.items() if re.search(pattern, complaint)}
        self._rejected_options |= named
        return bool(named)


class Wire(ABC):
    """Built in a thread, so its imports and constructor may be slow."""

    async def prepare(self, request: Request) -> AsyncIterator[Preparing]:
        """Whatever must happen before `request` can be sent."""
        return
        yield

    @abstractmethod
    async def send(self, request: Request, call: Call) -> None:
        """Returns if the reply is whole or cut off by its limit; raises `CallError` otherwise."""

    @abstractmethod
    async def close(self) -> None: ...
