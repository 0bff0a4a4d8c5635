import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridweave.models.protocol import Reply, Usage
from gridweave.prompts.plain_text import read_prompt
from gridweave.prompts.reflection import read_edits, reflection_request


def edits(text, cut_off=False):
    return [str(edit) for edit in read_edits(Reply(text, "", cut_off, Usage()))]


@pytest.mark.parametrize(
    "line",
    ["ADD: Use `cn`.", "- ADD: Use `cn`.", "2. **ADD:** Use `cn`.", "**ADD**: Use `cn`.", "* **ADD: Use `cn`.**"],
)
def test_an_addition_in_its_usual_dress(line):
    assert edits(f"The cause is plain.\r\n{line}\r\n") == ["ADD: Use `cn`."]


@pytest.mark.parametrize("label", ["Change:", "**Change:**", "2. The change:", "### Fix:", "Cause: a typo. Change:"])
def test_an_edit_after_a_label(label):
    assert edits(f"{label} ADD: Use `cn`.\n{label} REMOVE r2") == ["ADD: Use `cn`.", "REMOVE r2"]


def test_a_label_inside_a_rule_stays_in_it():
    assert edits("ADD: Log it. Example: ADD: 2") == ["ADD: Log it. Example: ADD: 2"]


def test_replacing_and_removing():
    text = "**REPLACE r3:** Call hooks first.\n- REMOVE r5\n**REMOVE R6**\nREMOVE r7 (it misleads)"
    assert edits(text) == ["REPLACE r3: Call hooks first.", "REMOVE r5", "REMOVE r6", "REMOVE r7"]


@pytest.mark.parametrize(
    "line", ["We could ADD: a rule.", "Add: two and two", "ADD:", "REMOVE r5 would be wrong", "ADD"]
)
def test_reasoning_changes_nothing(line):
    assert edits(line) == []


def test_a_cut_off_reflection_changes_nothing():
    assert edits("ADD: Never import", cut_off=True) == []


def test_a_model_that_echoes_its_instructions_changes_nothing():
    request = reflection_request(read_prompt("Be brief."), [])
    assert "r1: Be brief." in request.user
    assert edits(f"{request.system}\n{request.user}") == []


@given(st.lists(st.sampled_from(["ADD", "REPLACE r1", "REMOVE r2", ":", "**", "- ", " ", "\n"]) | st.text(max_size=5)))
def test_any_reply_gives_edits_that_apply(pieces):
    asked = read_edits(Reply("".join(pieces), "", False, Usage()))
    prompt, applied = read_prompt("One.\nTwo.").apply(asked)
    assert all(edit.text.strip() for edit in asked if edit.op != "remove")
    assert len(prompt.rules) == 2 + sum({"add": 1, "remove": -1}.get(edit.op, 0) for edit in applied)


def test_rules_are_shown_under_their_headings():
    request = reflection_request(read_prompt("# Refunds\n- Late parcels\n\n---\n## Never\n- Guess"), [])
    assert "# Refunds\nr1: Late parcels\n## Never\nr2: Guess" in request.user
