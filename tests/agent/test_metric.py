"""The metric's client lives as long as its process, so each test is a process."""

import json
import re
import subprocess
import sys
from pathlib import Path

import psutil

from tests.support.dspy_replies import fields
from tests.support.provider import KEY, Raw
from tests.support.server import environment

ROOT = Path(__file__).parents[2]

OWN_PROGRAM = """
import json, dspy, psutil
from dspy.utils import DummyLM
from gridweave.agent.metric import verdict, verdict_metric
from tests.support.components import CRASHING, WORKING, reply

answers = {"crashing": CRASHING, "working": WORKING, "fenced": reply(WORKING), "unaccepted": WORKING, "prose": "No."}
dspy.configure(lm=DummyLM({task: {"code": code} for task, code in answers.items()}))
tasks = [dspy.Example(task=task).with_inputs("task") for task in answers]
tasks[3].accept = [{"see": "Count 7"}]
program = dspy.Predict("task -> code")
evaluated = dspy.Evaluate(devset=tasks, metric=verdict_metric, num_threads=5)(program)
taught = dspy.BootstrapFewShot(metric=verdict_metric, max_labeled_demos=0).compile(program, trainset=tasks)
try:
    verdict_metric(tasks[0], dspy.Prediction(answer=WORKING))
except Exception as error:
    refusal = str(error)
print(json.dumps({
    "score": evaluated.score,
    "feedback": [score.feedback for _, _, score in evaluated.results],
    "demos": [demo.task for demo in taught.demos],
    "static": verdict(CRASHING, through="styles").ok,
    "typed": verdict_metric(tasks[1], dspy.Prediction(code=dspy.Code["tsx"](code=WORKING))).score,
    "best_of": dspy.BestOfN(program, N=2, reward_fn=verdict_metric, threshold=1)(task="working").code,
    "refusal": refusal,
    "children": [each.pid for each in psutil.Process().children() if "multiprocessing" not in str(each.cmdline())],
}))
"""


def python(home, *arguments):
    env = environment(home, {"OPENAI_API_KEY": KEY, "DSPY_CACHEDIR": str(home / "dspy")})
    done = subprocess.run([sys.executable, *arguments], env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_it_serves_evaluation_in_threads_and_bootstrapping(tmp_path):
    found = json.loads(python(tmp_path, "-c", OWN_PROGRAM).splitlines()[-1])
    assert (found["score"], found["demos"], found["static"]) == (40, ["working", "fenced"], True)
    for told, feedback in zip(["render/", "Passed", "Passed", "accept/", "reply/"], found["feedback"], strict=True):
        assert told in feedback
    assert found["typed"] == 1 and "useState" in found["best_of"]
    assert "`code`" in found["refusal"]
    assert found["children"] and not any(map(psutil.pid_exists, found["children"]))


def obliging_component(task):
    """One button that satisfies the example's tasks that need only a click."""
    before = re.findall(r'"(Add|Follow|Show|Dismiss|Like|Next)"', task) or ["Go"]
    return f"""import {{ useState }} from "react";
export default function App() {{
  const [done, setDone] = useState(false);
  return <button onClick={{() => setDone(true)}}>
    {{done ? "Count 1 Following Open at nine Liked Step 2" : "Saved {before[0]}"}}</button>;
}}"""


def test_the_example_learns_from_the_feedback(tmp_path, provider):
    """The scripted model imports a missing package until the metric's words reach its reflection."""
    rule = "Never import react-confetti."

    def respond(system, user):
        if "new_instruction" in system:
            text = json.dumps({"new_instruction": rule if "error bundle/" in user else "Try harder."})
        else:
            mistake = "" if rule in system else 'import "react-confetti";\n'
            text = fields(code=mistake + obliging_component(user))
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        return Raw(json.dumps({"id": "1", "model": "scripted", "choices": [choice]}).encode(), 200, "application/json")

    provider.respond = respond
    saved = tmp_path / "program.json"
    options = ["--api-base", f"{provider.url}/v1", "--checks", "8", "--save", saved]
    printed = python(tmp_path, "examples/optimise_with_dspy.py", "openai/scripted", *options)
    assert "0% before, 100% after" in printed and rule in saved.read_text()
