"""Whether two tasks ask for much the same thing.

To the embedding model, "a pricing card with a title and a button" is nearer to "a profile card with a title and a
button" than to its own paraphrases. So a task's vector stresses its subject and plays down what all tasks share.
`benchmarks/lesson_recall.py` measures the result.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from gridweave.memory.embedder import Embedder, unit
from gridweave.memory.texts import fold

if TYPE_CHECKING:
    from gridweave.memory.embedder import Vector

MIN_COSINE = 0.48
_MIN_SUBJECT_COSINE = 0.15
_MIN_SHARED_LETTERS = 0.9
_SUBJECT_WEIGHT = 0.7
_COMMONPLACE_REMOVED = 0.75

_COMMONPLACES = (
    "React component",
    "card",
    "form",
    "list",
    "input field",
    "title and icon",
    "with a button",
    "with add, delete and reset buttons",
    "with previous and next buttons",
)
# Words that the model does not know, or knows in another sense.
_GLOSSARY = {
    "todo": "to-do task",
    "to-do": "to-do task",
    "navbar": "navigation bar",
    "modal": "modal popup",
    "accordion": "accordion of expandable sections",
    "carousel": "carousel slideshow",
    "kanban": "kanban columns",
    "dropdown": "drop-down menu",
    "signup": "sign-up",
}
_JARGON = re.compile(rf"\b(?:{'|'.join(_GLOSSARY)})\b")
_FILLER = re.compile(
    r"\b(?:an?|the|please|build|create|make|write|generate|design|implement|react|tailwind|typescript|components?"
    r"|widget|app|ui|simple|basic|small|responsive|modern|nice|buttons?)\b"
)
_DETAILS_BEGIN = re.compile(r"\b(?:with|using|including)\b|[.:;(]")
_ENGLISH = re.compile(r"^an? |\b(?:the|with|and|to|of|for|that|simple)\b")
_WORD = re.compile(r"[^\W\d_]+")


def task_vector(embedder: Embedder, task: str) -> "Vector":
    whole, subject = embedder.embed(_plain(task)), embedder.embed(_subject(task))
    return _distinctive(embedder, whole + _SUBJECT_WEIGHT * subject)


def is_alike(embedder: Embedder, task: str, other: str) -> bool:
    """A second look at two tasks whose vectors are near."""
    if fold(task) == fold(other):
        return True
    if _is_english(embedder, task) and _is_english(embedder, other):
        # The same long list of requirements can make any two tasks near.
        first, second = (_distinctive(embedder, embedder.embed(_subject(each))) for each in (task, other))
        return float(first @ second) >= _MIN_SUBJECT_COSINE
    # The model finds all texts of another language near, so there one task must be the other with words added.
    from rapidfuzz.distance import LCSseq

    shorter, longer = sorted((fold(task), fold(other)), key=len)
    return LCSseq.similarity(shorter, longer) >= max(_MIN_SHARED_LETTERS * len(shorter), len(longer) / 2)


def is_mostly_ascii(text: str) -> bool:
    letters = "".join(_WORD.findall(text)) or text
    return 2 * sum(map(str.isascii, letters)) > len(letters)


def _is_english(embedder: Embedder, task: str) -> bool:
    words = _WORD.findall(task)[:30]
    if not is_mostly_ascii(task):
        return False
    if len(words) <= 3 or _ENGLISH.search(fold(task)):
        return True
    return sum(map(embedder.knows, words)) >= 0.75 * len(words)


def _plain(task: str) -> str:
    return _JARGON.sub(lambda word: _GLOSSARY[word[0]], re.sub(r"^an? ", "", fold(task)))


def _subject(task: str) -> str:
    """From "Build a React pricing card with a button", "pricing card"."""
    parts = _DETAILS_BEGIN.split(_FILLER.sub(" ", _plain(task)))
    return next((fold(part) for part in parts if _WORD.search(part)), task)


def _distinctive(embedder: Embedder, vector: "Vector") -> "Vector":
    axes = _commonplace_axes(embedder)
    return unit(vector - axes @ (axes.T @ vector) * _COMMONPLACE_REMOVED)


@lru_cache(maxsize=1)
def _commonplace_axes(embedder: Embedder) -> "Vector":
    import numpy as np

    phrases = np.stack([embedder.embed(phrase) for phrase in _COMMONPLACES], axis=1)
    return np.linalg.qr(phrases).Q.astype(np.float32)
