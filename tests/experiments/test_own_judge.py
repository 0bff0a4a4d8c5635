import sys
from pathlib import Path

import numpy as np
import pytest

from gridweave.experiments.judges import make_judge
from gridweave.experiments.judges.function import FunctionJudge
from gridweave.experiments.loading import load_experiment
from gridweave.experiments.protocol import JudgeError, Judgement
from tests.experiments.judging import judged


@pytest.fixture
def own_judge(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def made(name, **modules):
        folder = tmp_path_factory.mktemp("an experiment")
        (folder / "trial.yaml").write_text(f"judge: {name}\ntasks: [a, b, c]")
        for module, source in modules.items():
            (folder / f"{module}.py").write_text(source)
        return make_judge(load_experiment(folder / "trial.yaml"), checks=None)

    return made


def returning(value):
    return FunctionJudge(lambda task, reply: value, "mine")


@pytest.mark.parametrize(
    ("value", "score"),
    [
        (True, 1),
        (False, 0),
        (0.25, 0.25),
        (np.True_, 1),
        (np.float32(0.5), 0.5),
        ({"score": 0}, 0),
        (Judgement(score=0), 0),
    ],
)
async def test_many_values_are_scores(value, score):
    judgement = await judged(returning(value), "x", "y")
    assert (judgement.score, len(judgement.faults)) == (score, int(score < 1))


@pytest.mark.parametrize("value", [None, "1", 7, -0.1, float("nan"), [1], {}, {"score": 1, "feedbak": ""}])
async def test_nonsense_is_an_error(value):
    with pytest.raises(JudgeError, match="The judge mine returned"):
        await judged(returning(value), "x", "y")


async def test_a_signature_is_derived_from_what_feedback_has_in_common():
    def judge(task, reply):
        return {"score": 0, "feedback": f"Wanted {task.expected}, got {reply!r} ({len(reply)} letters)"}

    judgements = [
        await judged(FunctionJudge(judge, "mine"), *pair) for pair in [("cat", "dog"), ("a horse", "New York")]
    ]
    assert {each.faults[0].signature for each in judgements} == {"judge/wanted-got-letters"}


async def test_a_cut_off_reply_never_scores():
    assert (await judged(returning(True), "x", "x", cut_off=True)).score == 0


async def test_each_experiment_has_its_own_module(own_judge):
    strict = own_judge("math:score", math="def score(task, reply): return False")
    kind = own_judge("math:score", math="async def score(task, reply): return True")
    assert [(await judged(judge, "x", "y")).score for judge in (strict, kind)] == [0, 1]


async def test_a_judge_imports_its_neighbours_and_prints_to_stderr(own_judge, capsys):
    source = "from half_marks import HALF\nprint('loading')\ndef score(task, reply):\n return HALF"
    judgement = await judged(own_judge("judge:score", judge=source, half_marks="HALF = 0.5"), "judging", "y")
    assert (judgement.score, tuple(capsys.readouterr())) == (0.5, ("", "loading\n"))


@pytest.mark.parametrize(
    ("body", "message"),
    [("task.fields['tone']", r"KeyError: 'tone' \(.*judge.py, line 2\)"), ("exit(3)", "SystemExit")],
)
async def test_raising_is_an_error_and_not_a_zero(own_judge, body, message):
    with pytest.raises(JudgeError, match=message):
        await judged(own_judge("judge:score", judge=f"def score(task, reply):\n {body}"), "x", "y")


@pytest.mark.parametrize(
    ("modules", "message"),
    [
        ({}, "needs my_judge.py in"),
        ({"my_judge": "x = 1"}, "no function `score`"),
        ({"my_judge": "def score(reply): ..."}, "two arguments"),
        ({"my_judge": "def score(:"}, "SyntaxError.*line 1"),
        ({"my_judge": "import not_installed"}, "No module named 'not_installed'"),
    ],
)
def test_a_broken_judge_is_found_when_it_is_made(own_judge, modules, message):
    with pytest.raises(JudgeError, match=message):
        own_judge("my_judge:score", **modules)


async def test_the_worked_example():
    judge = make_judge(load_experiment(Path(__file__).parents[2] / "examples/dates/experiment.yaml"), checks=None)
    judgements = [await judged(judge, text, "1998-03-03") for text in ("1998-03-03", "On 1998-03-03", "3 March")]
    assert [(each.score, [fault.code for fault in each.faults]) for each in judgements] == [
        (1, []),
        (0.5, ["extra-words"]),
        (0, ["not-iso"]),
    ]
    assert judge.lower_is_better == {"words"}
