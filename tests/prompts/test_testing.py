"""Reading the tests that a model writes, and writing them to a file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridweave.check.steps import AcceptanceTest, Step
from gridweave.errors import InputError
from gridweave.experiments.step_files import as_yaml, parse_acceptance
from gridweave.prompts.templating import render
from gridweave.prompts.testing import read_drops, read_tests
from gridweave.runs.events import Replied

GOOD = '- name: adds\n  requirement: Add.\n  steps:\n    - click: "+"\n    - see: 1.10\n'


def said(text, cut_off=False):
    return Replied(role="reflection", text=text, cut_off=cut_off)


def outcomes(text):
    return [
        each.name if isinstance(each, AcceptanceTest) else (each.text, each.note) for each in read_tests(said(text))
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Here:\n```yaml\n{GOOD}```\nDone.", ["adds"]),
        (f"```tsx\nlet a;\n```\n\n```YML\n{GOOD}```".replace("\n", "\r\n"), ["adds"]),
        (f"```yaml\ntests:\n{GOOD}```", ["adds"]),
        ('```json\n[{"name": "adds", "why": 1, "steps": [{"see": "1"}]}]\n```', ["adds"]),
        (
            f"```yaml\n- name: odd\n  steps:\n    - see: Order #7\n{GOOD}```",
            [("odd", "its test could not be read"), "adds"],
        ),
        (f"```yaml\n- name: odd\n  steps: [hover: it]\n{GOOD}```", [("odd", "its test could not be read"), "adds"]),
        ("```yaml\n- name: idle\n  steps: [click: Go]\n```", [("idle", "its test expects nothing")]),
        ("```yaml\n- requirement: Be blue.\n```", [("Be blue.", "no steps can observe it")]),
        ("```yaml\n- a\n- b: c\n```", []),
        ("```tsx\nexport default () => <p />;\n```", []),
        (GOOD, []),
    ],
)
def test_a_bad_entry_spoils_no_other(text, expected):
    assert outcomes(text) == expected


def test_the_last_entry_of_a_reply_that_was_cut_off_is_left_out():
    [test] = read_tests(said(f"```yaml\n{GOOD}{GOOD[:-3]}", cut_off=True))
    assert test.steps[-1].see == "1.10"


def test_the_steps_that_the_model_is_taught_are_all_there_are():
    taught = {name for step in parse_acceptance(render("step_forms"), "forms") for name in step.model_dump()}
    assert Step.model_fields.keys() - taught == {"enabled", "checked", "unchecked"}


def test_a_drop_is_a_line_with_a_reason():
    text = "DROP t1: wrong sum\n- **DROP T2:** not asked\nI would not DROP t3: it is right.\nDROP t4:\n"
    assert read_drops(said(text)) == {"t1": "wrong sum", "t2": "not asked"}
    assert read_drops(said(text, cut_off=True)) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- name: a\n  step: [see: b]", "test 1: a test has a `name` and a list of `steps`"),
        ("- name: a\n  steps: [count: {of: b, is: many}]", "test 1, step 1: count.is"),
        ("- props: 7", "step 1: props"),
        ("- wait: 0", "step 1: wait"),
    ],
)
def test_a_mistake_in_a_file_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_acceptance(text, "file")


TEXT = st.text(st.characters(codec="utf-8"), max_size=8) | st.sampled_from(["1e5", "096", "null", "~", "a #b", "No"])
LEAF = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT
JSON = st.recursive(
    LEAF, lambda each: st.lists(each, max_size=3) | st.dictionaries(TEXT, each, max_size=3), max_leaves=6
)


@settings(max_examples=60)
@given(JSON, TEXT)
def test_saved_tests_read_back_as_they_were(data, text):
    steps = [
        {"props": {"someData": data}},
        {"answer": {"json": data, "status": 201}},
        {"called": {"prop": "onSave", "with": data}},
        {"fill": {"field": "Name", "with": text}},
        {"order": [f"a{text}", "1.10"]},
        {"wait": 1.5},
    ]
    accept = [Step(see="096"), AcceptanceTest.model_validate({"name": f"a{text}b", "steps": steps})]
    assert parse_acceptance(as_yaml(accept), "saved") == accept
