"""Tells a general lesson from a rule that copies a task or its answer."""

import re
from collections import Counter
from collections.abc import Sequence

from gridweave.experiments.protocol import Experiment, Task

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_BARE_LABEL = re.compile(r'\W*"label"\s*:\s*"[\w -]+"\W*')
_PASSAGE = 6
"""So many words in a row are a quotation."""
_SHORTEST_TASK = 12
_TASKS_SAMPLED = 200
_ANSWER_LEADS = ("", " label", " answer")
_ANSWER_CUES = ("answer", "answer is", "answer with", "result is", "reply", "reply with", "say", "output")


class CopyCheck:
    def __init__(self, experiment: Experiment, root: str) -> None:
        self._sample = [_words(task.input) for task in experiment.train[:_TASKS_SAMPLED]]
        self._root = _words(root)
        self._answers = Counter(task.expected for task in experiment.train)
        answers = (_words(task.expected) for task in experiment.train[:_TASKS_SAMPLED] if task.expected)
        self._bare_answers = {lead + answer for answer in answers for lead in _ANSWER_LEADS}
        self._answers_are_labels = experiment.judge == "json_label"

    def fault_in(self, rule: str, shown: Sequence[Task]) -> str | None:
        """Why the rule is no general lesson, given tasks that its writer may have seen."""
        words = _words(rule)
        if any(self._quotes(words, _words(task.input)) for task in shown):
            return "It copies a task."
        if words in self._bare_answers or _BARE_LABEL.fullmatch(rule):
            return "It is only an answer, and no instruction."
        if any(task.expected and self._gives_away(words, task.expected) for task in shown):
            return "It copies a task's answer."
        return None

    def _quotes(self, rule: str, task: str) -> bool:
        if len(task.strip()) >= _SHORTEST_TASK and task in rule:
            return True
        words = rule.split()
        passages = (f" {' '.join(words[start : start + _PASSAGE])} " for start in range(len(words) - _PASSAGE + 1))
        # Wording that several tasks share belongs to the kind of task, and a rule may use it.
        return any(
            passage in task and passage not in self._root and not any(passage in t and t != task for t in self._sample)
            for passage in passages
        )

    def _gives_away(self, rule: str, expected: str) -> bool:
        answer = _words(expected)
        if not answer.strip() or answer not in rule or answer in self._root or self._answers_are_labels:
            return False
        if not answer.strip().replace(".", "").isdigit():
            return self._answers[expected] == 1 and len(answer.strip()) > 2
        # Small and round numbers have honest uses: "2 decimals", "divide by 100".
        everyday = re.fullmatch(r"\d|10+", answer.strip())
        return not everyday or any(f" {cue}{answer}" in rule for cue in _ANSWER_CUES)


def _words(text: str) -> str:
    """Lower case, with one space around each word, so that `in` matches whole words."""
    return f" {' '.join(_WORD.findall(_THOUSANDS.sub('', text.casefold())))} "
