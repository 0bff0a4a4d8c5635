import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.rules import Edit

FRAGMENTS = [
    "Be brief.",
    "wrapped words",
    "- item",
    "1. step",
    "# Title",
    "```",
    "<rules>",
    "</rules>",
    "Example:",
    "  indented",
]
LONG = "Where a customer names a town and no country, and nothing else helps, take it that"
prompts = st.lists(st.sampled_from([*FRAGMENTS, "\n", "\n", "\r\n", " "]) | st.text(max_size=4)).map("".join)


@given(prompts)
def test_plain_text_is_read_without_loss(text):
    prompt = read_prompt(text)
    assert prompt.text == text
    assert all(rule.text.strip() for rule in prompt.rules)


@given(prompts, st.data())
def test_removing_rules_keeps_the_others_in_order(text, data):
    prompt = read_prompt(text)
    gone = {rule.id for rule in prompt.rules if data.draw(st.booleans())}
    assert [(r.id, r.text) for r in prompt.without(gone).rules] == [
        (r.id, r.text) for r in prompt.rules if r.id not in gone
    ]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Be brief.\nUse React.", ["Be brief.", "Use React."]),
        ("# Style\n- One\n  and more\n- Two\n", ["One\n  and more", "Two"]),
        ("A sentence that is\nwrapped.\n\nNext.", ["A sentence that is\nwrapped.", "Next."]),
        ("Like this:\n```\n# a\n\n- b\n```\nDone.", ["Like this:\n```\n# a\n\n- b\n```", "Done."]),
        (f"{LONG}\n`x` is meant.\nNext.", [f"{LONG}\n`x` is meant.", "Next."]),
        (f"{LONG}\nParis is meant.", [f"{LONG}\nParis is meant."]),
        (f"{LONG}\nBe brief", [LONG, "Be brief"]),
        ("Codes:\n| A | B |\n|---|---|\n| 1 | 2 |\nDone.", ["Codes:", "| A | B |\n|---|---|\n| 1 | 2 |", "Done."]),
        ("It is\rwrapped.\rNext.", ["It is\rwrapped.", "Next."]),
        ("> Note this.\n> And that.", ["> Note this.\n> And that."]),
        ("Q: Two?\nA: 2.\n**In:** x.\n**Output:** y", ["Q: Two?\nA: 2.", "**In:** x.\n**Output:** y"]),
        ("<example>\n<q>\nHi.\n</q>\n\n- Yes.\n</example>\nOne.\nTwo.", ["<q>\nHi.\n</q>\n\n- Yes.", "One.", "Two."]),
        ('{\n  "a": 1\n}\nOne.', ['{\n  "a": 1\n}', "One."]),
    ],
)
def test_where_a_rule_ends(text, rules):
    assert [rule.text for rule in read_prompt(text).rules] == rules


@pytest.mark.parametrize(
    ("text", "gone", "left"),
    [
        ("Intro.\n\n# Style\n- One\n- Two", "r2", "Intro.\n\n# Style\n- Two"),
        ("# Top\n\n## A\n\nOne.\n\n## B\n\nTwo.\n", "r1", "# Top\n\n## B\n\nTwo.\n"),
        ("One.\n\n# A\nTwo.\n\n## B\nThree.\n", "r2 r3", "One.\n"),
        ("<rules>\nOne.\nTwo.\n</rules>\nThree.", "r2 r3", "<rules>\nOne.\n</rules>"),
        ("One.\n<all>\n<example>\nTwo.\n</example>\n</all>\nThree.", "r2", "One.\nThree."),
    ],
)
def test_a_heading_or_tag_lasts_as_long_as_it_has_a_rule(text, gone, left):
    assert read_prompt(text).without(gone.split()).text == left


def test_edits_are_named_and_ids_are_not_reused():
    edits = [Edit(op="remove", rule="r2"), Edit(op="add", text="Three."), Edit(op="replace", rule="r1", text="Uno.")]
    prompt, applied = read_prompt("One.\nTwo.").apply(edits, "bundle/syntax")
    assert prompt.text == "Uno.\n\n- Three."
    assert [edit.rule for edit in applied] == ["r2", "r3", "r1"]
    assert {rule.signature for rule in prompt.rules} == {"bundle/syntax"}


def test_repeats_absent_rules_and_pinned_rules_take_no_edit():
    prompt = read_prompt("One.\nTwo.")
    prompt = prompt.replacing(prompt.rules[0].model_copy(update={"pinned": True}))
    edits = [Edit(op="add", text="two"), Edit(op="remove", rule="r1"), Edit(op="replace", rule="r9", text="Nine.")]
    assert prompt.apply(edits) == (prompt, [])
