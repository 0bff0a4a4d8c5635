import re
from collections import Counter

import pytest
from rapidfuzz import fuzz, process

from gridweave.experiments import builtin_names
from gridweave.experiments.loading import load_experiment, showcase_tasks
from tests.experiments.formulas import computed_answer


def all_tasks(name):
    experiment = load_experiment(name)
    return [*experiment.train, *experiment.val, *experiment.test]


def test_each_runs_by_its_name():
    assert [load_experiment(name).name for name in builtin_names()] == ["components", "math", "sentiment"]


def test_sentiment_has_every_label_in_every_split():
    experiment = load_experiment("sentiment")
    for split in (experiment.train, experiment.val, experiment.test):
        assert sorted(task.expected for task in split) == ["negative", "neutral", "positive"]


@pytest.mark.parametrize("name", ["components", "math"])
def test_the_splits_are_equally_hard(name):
    experiment = load_experiment(name)
    for split, each in ((experiment.train, 20), (experiment.val, 10), (experiment.test, 20)):
        assert Counter(task.fields["level"] for task in split) == {"simple": each, "medium": each, "hard": each}


@pytest.mark.parametrize("name", ["components", "math"])
def test_no_task_is_another_with_new_numbers(name):
    texts = [re.sub(r"\d+", "0", task.input) for task in (*all_tasks(name), *showcase_tasks())]
    alike = process.cdist(texts, texts, scorer=fuzz.ratio) > 80
    assert alike.sum() == len(texts)


def test_math_answers_are_computed():
    for task in all_tasks("math"):
        assert task.expected == computed_answer(task.input, task.fields["formula"]), task.input


def test_the_wording_names_every_field_and_option():
    for task in (*all_tasks("components"), *showcase_tasks()):
        named = [part.field for step in task.accept if (part := step.fill or step.select)]
        named += [step.select.option for step in task.accept if step.select]
        told = " ".join([task.input, *(step.fill.value for step in task.accept if step.fill)])
        assert [name for name in named if name not in told] == [], task.input
