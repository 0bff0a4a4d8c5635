"""Runs the user's steps and each test on a fresh mount, and finds out what a test that passes has proved."""

from collections.abc import Sequence
from itertools import takewhile

from gridweave.check.browser.scenario import Scenario
from gridweave.check.browser.session import Session
from gridweave.check.browser.trial import Trial
from gridweave.check.steps import Acceptance, AcceptanceTest, Step, steps_in, tests_in
from gridweave.check.verdict import AcceptanceResult, Proof

BARE_STEPS = "acceptance steps"


class Acceptor:
    def __init__(self, session: Session, accept: Acceptance) -> None:
        self.trials: list[Trial] = []
        self._session = session
        self._accept = accept
        self._tests: list[tuple[AcceptanceTest, Trial]] = []
        self._proofs: dict[Trial, Proof] = {}
        steps = [*steps_in(accept), *(step for test in tests_in(accept) for step in test.steps)]
        names = (step.called.prop if step.called else step.not_called for step in steps)
        self._callbacks = tuple(dict.fromkeys(filter(None, names)))

    @property
    def results(self) -> list[AcceptanceResult]:
        """Of the tests that were begun. A page that is lost runs no more."""
        return [
            AcceptanceResult(
                id=test.id,
                name=test.name,
                scenario=trial.scenario.name,
                failure=trial.crash.message if trial.crash else None,
                story=trial.story if trial.crash else [],
                proves=self._proofs.get(trial),
            )
            for test, trial in self._tests
        ]

    async def run(self, usual: Scenario, direct: Scenario) -> None:
        """`usual` may be a preview or a story, which sets the props itself. `direct` mounts the component."""

        def scenario_for(name: str, steps: Sequence[Step]) -> Scenario:
            takes_over = any(each.props is not None or each.called or each.not_called for each in steps)
            return (direct if takes_over else usual).but(name=name, network="failed", callbacks=self._callbacks)

        if steps := steps_in(self._accept):
            self.trials.append(trial := self._begin(scenario_for(BARE_STEPS, steps), steps))
            await self._session.accept(trial, steps)
        for test in tests_in(self._accept):
            scenario = scenario_for(f"test {test.label}", test.steps)
            self.trials.append(trial := self._begin(scenario, test.steps))
            self._tests.append((test, trial))
            await self._session.accept(trial, test.steps)
            if test.id and not trial.crash:
                self._proofs[trial] = await self._proof(scenario, test.steps)

    async def _proof(self, scenario: Scenario, steps: Sequence[Step]) -> Proof:
        """The test is run again without its cause. If it still passes, that was not the cause."""
        proof: Proof
        if any(each.acts for each in steps):
            proof, control = "behaviour", scenario.but(is_inert=True)
        elif any(each.gives for each in steps):
            is_left_waiting = any(each.answer and each.answer.state == "pending" for each in steps)
            network = "failed" if is_left_waiting else "pending"
            proof, control = "rendering", scenario.but(network=network)
            steps = [each for each in steps if not each.gives]
        else:
            return "nothing"
        await self._session.accept(trial := self._begin(control, steps), steps)
        return proof if trial.crash else "nothing"

    def _begin(self, scenario: Scenario, steps: Sequence[Step]) -> Trial:
        """What the first steps give is there from the first render."""
        first = list(takewhile(lambda each: each.is_input, steps))
        props = {name: value for each in first for name, value in (each.props or {}).items()}
        answers = *scenario.answers, *(each.answer for each in first if each.answer)
        return self._session.begin(scenario.but(props=props, answers=answers))
