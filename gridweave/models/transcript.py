"""Gathers a reply from its pieces: sorts `<think>` text out of the answer, and notices when to stop reading."""

import re
from enum import Enum, auto

from gridweave import limits
from gridweave.models.protocol import Text, Thought

_OPEN, _CLOSE = "<think>", "</think>"
# Characters of tail, and how often a stretch must repeat in it. Sound markup repeats too: five stars, nine cells.
_LOOPS = ((800, 16), (1800, 6), (3600, 3))


class _State(Enum):
    START = auto()
    THINKING = auto()
    AFTER_THINKING = auto()
    ANSWER = auto()


class Transcript:
    """Only a `<think>` that opens the reply is a tag: anywhere else it may be part of the code."""

    def __init__(self) -> None:
        self._pieces: list[Text | Thought] = []
        self._state = _State.START
        self._held = ""
        self._room = limits.REPLY_BYTES
        self._tail = ""

    @property
    def is_full(self) -> bool:
        return self._room < 0

    @property
    def is_looping(self) -> bool:
        return any(len(self._tail) >= size and _repeats(self._tail[-size:], times) for size, times in _LOOPS)

    def add(self, piece: Text | Thought) -> list[Text | Thought]:
        """The pieces that can now be shown. What may be the start of a tag is held back."""
        data = piece.text.encode(errors="replace")  # JSON can carry half a surrogate pair, which nothing can store
        text = data[: max(self._room, 0)].decode(errors="ignore")
        self._room -= len(data)
        self._tail = (self._tail + text)[-_LOOPS[-1][0] :]
        return self._keep([Thought(text)] if isinstance(piece, Thought) else self._split(text))

    def flush(self) -> list[Text | Thought]:
        held, self._held = self._held, ""
        return self._keep([Thought(held) if self._state is _State.THINKING else Text(held)])

    def text_and_thinking(self) -> tuple[str, str]:
        text, thinking = ("".join(each.text for each in self._pieces if type(each) is kind) for kind in (Text, Thought))
        # Some chat templates open the tag in the prompt, so that the reply only closes it.
        if not thinking and _OPEN not in text and (close := re.search(rf"^{_CLOSE}$\s*", text, re.MULTILINE)):
            return text[close.end() :], text[: close.start()]
        return text, thinking

    def _keep(self, pieces: list[Text | Thought]) -> list[Text | Thought]:
        filled = [piece for piece in pieces if piece.text]
        self._pieces += filled
        return filled

    def _split(self, text: str) -> list[Text | Thought]:
        text, self._held = self._held + text, ""
        pieces: list[Text | Thought] = []
        if self._state is _State.START:
            opening = text.lstrip()
            if opening.startswith(_OPEN):
                self._state, text = _State.THINKING, opening.removeprefix(_OPEN)
            elif _OPEN.startswith(opening) and len(text) < 100:
                self._held = text
                return []
            else:
                self._state = _State.ANSWER
        if self._state is _State.THINKING:
            thought, closed, text = text.partition(_CLOSE)
            if not closed:
                start = thought.rfind("<")
                if start >= 0 and _CLOSE.startswith(thought[start:]):
                    thought, self._held = thought[:start], thought[start:]
                return [Thought(thought)]
            self._state = _State.AFTER_THINKING
            pieces.append(Thought(thought))
        if self._state is _State.AFTER_THINKING and (text := text.lstrip()):
            self._state = _State.ANSWER
        return [*pieces, Text(text)]


def _repeats(text: str, times: int) -> bool:
    period = text.find(text[: -len(text) // times], 1)
    return period > 0 and text.startswith(text[period:])
