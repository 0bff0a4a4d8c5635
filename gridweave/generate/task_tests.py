"""Tests that a model writes from the task. Any of them may be wrong, so each can be dropped, and none is remembered."""

from gridweave.check.steps import AcceptanceTest, Step
from gridweave.check.verdict import AcceptanceResult, Verdict
from gridweave.generate.attempts import Attempt, Attempts
from gridweave.generate.request import GenerateRequest
from gridweave.generate.steps import Ask, AskForTests, Check, Describe, Procedure
from gridweave.prompts.reflection import read_edits
from gridweave.prompts.rules import Edit, Prompt, sparing
from gridweave.prompts.testing import failed_tests_request, read_drops, read_tests, tests_request
from gridweave.runs.events import Notice, PromptMutated, Requirement, TestDropped, TestsWritten

_GOING_ON = "so the run goes on without tests from the task."


class TaskTests:
    def __init__(self, request: GenerateRequest) -> None:
        self._request = request
        self._standing = {
            (name := f"t{number}"): test.model_copy(update={"id": name})
            for number, test in enumerate(request.earlier_tests, 1)
        }
        self._earlier = set(self._standing)
        self._untested: list[Requirement] = []
        self._untaught: list[tuple[set[str], Prompt]] = []
        """The prompt as it was before each reflection on these tests."""

    @property
    def standing(self) -> list[AcceptanceTest]:
        return list(self._standing.values())

    @property
    def brief(self) -> GenerateRequest:
        """The request, with every test that the code must now pass."""
        own = [each.model_copy(update={"id": None}) for each in self._request.tests]
        return self._request.model_copy(update={"tests": [*own, *self.standing]})

    @property
    def accept(self) -> list[Step | AcceptanceTest]:
        return [*(self._request.accept or ()), *self.brief.tests]

    def write(self) -> Procedure[None]:
        request = self._request
        if request.accept or not request.write_tests:
            return
        outline = (yield from Describe()) if request.code and request.code.strip() else None
        reply = yield from AskForTests(tests_request(request.task, self.standing, outline))
        if not reply:
            yield Notice(message=f"The reflection model is too small to write tests, {_GOING_ON}")
            return
        for number, entry in enumerate(read_tests(reply), len(self._earlier) + 1):
            if isinstance(entry, AcceptanceTest):
                self._standing[f"t{number}"] = entry.model_copy(update={"id": f"t{number}"})
            elif entry.text:
                self._untested.append(entry)
        if self._standing:
            yield TestsWritten(tests=self.standing, kept=len(self._earlier))
        if len(self._standing) == len(self._earlier):
            rest = "so only the earlier ones are run." if self._earlier else _GOING_ON
            yield Notice(message=f"The reflection model wrote no usable tests, {rest}")
        for name, reason in read_drops(reply).items():
            if name in self._earlier:
                yield self._drop(name, reason)

    def reflect(self, prompt: Prompt, attempts: Attempts) -> Procedure[Prompt]:
        """On a last attempt that failed nothing but these tests."""
        verdict = attempts[-1].verdict
        failures = {each.id: each for each in verdict.tests if each.id and each.failure}
        pairs = [(self._standing[name], result) for name, result in failures.items()]
        request = failed_tests_request(prompt, self._request.task, verdict.code, pairs, self._earlier)
        reply = yield from Ask("reflection", request)
        if drops := {name: reason for name, reason in read_drops(reply).items() if name in failures}:
            for name, reason in drops.items():
                yield self._drop(name, reason)
            prompt = yield from self._unteach(prompt)
            yield from self._check_again(attempts)
            return prompt
        users = {rule.id for rule in prompt.rules if rule.origin == "user"}
        edited, edits = prompt.apply(sparing(users, read_edits(reply)), attempts[-1].faults[0].signature)
        if edits:
            self._untaught.append((set(failures), prompt))
            yield PromptMutated(prompt=edited.text, edits=edits)
        return edited

    def requirements(self, verdict: Verdict) -> list[Requirement]:
        """Of several tests for one requirement, a failure counts first, and then a proof."""
        results = {each.id: each for each in verdict.tests}
        tested = [_requirement(test, results.get(test.id)) for test in self.standing]
        by_text: dict[str, list[Requirement]] = {}
        for each in (*tested, *self._untested):
            by_text.setdefault(each.text, []).append(each)
        order = ("failed", "shown", "not tested")
        return [min(alike, key=lambda each: order.index(each.status)) for alike in by_text.values()]

    def _drop(self, name: str, reason: str) -> TestDropped:
        test = self._standing.pop(name)
        if name not in self._earlier:
            note = f"{name} was dropped: {reason}"
            self._untested.append(Requirement(text=test.requirement or test.name, status="not tested", note=note))
        return TestDropped(id=name, name=test.name, reason=reason)

    def _unteach(self, prompt: Prompt) -> Procedure[Prompt]:
        """Takes back what an earlier reflection made of a test that has now been dropped."""
        for at, (names, before) in enumerate(self._untaught):
            if not names <= self._standing.keys():
                del self._untaught[at:]
                removed = [Edit(op="remove", rule=rule.id) for rule in prompt.rules if rule not in before.rules]
                yield PromptMutated(prompt=before.text, edits=removed)
                return before
        return prompt

    def _check_again(self, attempts: Attempts) -> Procedure[None]:
        """The first attempt that only dropped tests stood against goes first, since later ones were bent to them."""
        last = len(attempts) - 1
        cleared = (
            at
            for at, attempt in enumerate(attempts)
            if attempt.failed_only_tests
            and not any(each.failure and each.id in self._standing for each in attempt.verdict.tests)
        )
        for at in dict.fromkeys((next(cleared, last), last)):
            reply = attempts[at].reply
            attempts[at] = Attempt(reply, (yield from Check(reply, tuple(attempts[:at]), self.accept)))
            if attempts[at].verdict.ok:
                return


def _requirement(test: AcceptanceTest, result: AcceptanceResult | None) -> Requirement:
    text = test.requirement or test.name
    if not result:
        return Requirement(text=text, status="not tested", note=f"{test.id} could not be run")
    if result.failure:
        return Requirement(text=text, status="failed", note=f"{test.id}: {result.failure}")
    if result.proves in (None, "nothing"):
        return Requirement(text=text, status="not tested", note=f"{test.id} passes with handlers disabled too")
    return Requirement(text=text, status="shown", note=test.id)
