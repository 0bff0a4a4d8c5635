"""Every built-in component task can be passed, and cannot be passed without doing what it asks."""

import json
import random
import re
from pathlib import Path

import pytest

from gridweave.experiments.judges.component import ComponentJudge
from gridweave.experiments.loading import load_experiment, showcase_tasks
from gridweave.experiments.protocol import Task
from tests.experiments.judging import reply

SOLUTIONS = Path(__file__).parent / "solutions"
COMPONENTS = load_experiment("components")
TASKS = [*showcase_tasks(), *COMPONENTS.train, *COMPONENTS.val, *COMPONENTS.test]
SAMPLE = random.Random(0).sample(TASKS, 3)

every_task = pytest.mark.parametrize(
    "task",
    [pytest.param(task, id=task.fields["id"], marks=() if task in SAMPLE else pytest.mark.slow) for task in TASKS],
)


def solution(task, controls="plain"):
    name = task.fields["id"].title().replace("-", "")
    source = (SOLUTIONS / f"{task.fields.get('level', 'showcase')}.tsx").read_text(encoding="utf-8")
    function = re.search(rf"^export (function {name}\(.*?^}})$", source, re.DOTALL | re.MULTILINE)[1]
    charts = 'import { Bar, BarChart, XAxis } from "recharts";\n' if "<BarChart" in function else ""
    shared = "".join(
        (SOLUTIONS / f"{each}.tsx").read_text(encoding="utf-8") for each in (f"controls/{controls}", "parts")
    )
    parts = re.sub(r'^export |^import .* from "\./.*', "", shared, flags=re.MULTILINE)
    return f"{charts}{parts}\nexport default {function}\n"


def frozen(task):
    """The solution's first screen, with controls that change nothing."""
    never_set = "function useState<T>(initial?: T): [T, (next: T) => void] { return [initial as T, () => {}]; }"
    return solution(task).replace("import { useState, ", "import { ") + never_set


def parrot(task):
    """Prints the task, with a control for each step. Fields take text, and nothing else happens."""
    fields = dict.fromkeys(step.fill.field for step in task.accept if step.fill)
    selects = [step.select for step in task.accept if step.select]
    options = {each.field: dict.fromkeys(s.option for s in selects if s.field == each.field) for each in selects}
    buttons = dict.fromkeys(step.click for step in task.accept if step.click)
    controls = [
        *(f"<label>{field} <textarea /></label>" for field in fields),
        *(
            f"<label>{field} <select><option>{'</option><option>'.join(each)}</option></select></label>"
            for field, each in options.items()
        ),
        *(f"<button>{name}</button>" for name in buttons),
    ]
    body = "".join(f"<div>{each}</div>" for each in [f"{{{json.dumps(task.input)}}}", *controls])
    return f"export default function Parrot() {{ return <main>{body}</main>; }}"


def empty(task):
    return "export default function Empty() { return <p>Component</p>; }"


@every_task
@pytest.mark.parametrize("controls", ["plain", "kit"])
async def test_the_reference_solution_passes(checker, task, controls):
    judgement = await ComponentJudge(checker)(task, reply(f"```tsx\n{solution(task, controls)}```"))
    assert (judgement.feedback, judgement.score, judgement.faults) == ("", 1, [])


@every_task
@pytest.mark.parametrize("trivial", [empty, parrot, frozen])
async def test_a_trivial_component_fails_the_steps(checker, task, trivial):
    verdict = (await checker.check(trivial(task), accept=task.accept)).verdict
    # A frozen field is a fault of its own too.
    assert {error.stage for error in verdict.errors} - ({"interact"} if trivial is frozen else set()) == {"accept"}


async def test_a_first_attempt_is_judged_without_fixes(checker):
    code = "export default function Note() {\n  const [text] = useState('Hi');\n  return <p>{text}</p>;\n}"
    judgement = await ComponentJudge(checker)(Task(input="A note"), reply(f"```tsx\n{code}\n```"))
    assert (judgement.score, judgement.well_formed, judgement.faults[0].subject) == (0, True, "useState")
    assert judgement.objectives == {"passes": 0, "warnings": 0, "tokens": 42}
    assert judgement.feedback.startswith("Line 2, `const [text]")


async def test_a_warning_is_counted_but_is_no_fault(checker):
    code = 'export default function Photo() { return <div>Photo <img src="a.png" width={40} height={40} /></div>; }'
    judgement = await ComponentJudge(checker)(Task(input="A photo"), reply(f"```tsx\n{code}\n```"))
    assert (judgement.score, judgement.feedback, judgement.faults) == (1, "", [])
    assert judgement.objectives["warnings"] > 0


async def test_a_cut_off_reply_never_scores(checker):
    judgement = await ComponentJudge(checker)(Task(input="A note"), reply(f"```tsx\n{empty(None)}\n```", cut_off=True))
    assert (judgement.score, judgement.well_formed) == (0, False)
