"""Faults that throw nothing, and sound code that looks like them."""

import pytest

from tests.check.browser.samples import app, marked_line, read_samples


@pytest.mark.parametrize(("code", "expected"), read_samples("misbehaving.txt"))
async def test_a_fault_is_an_error_at_its_line(judge, code, expected):
    errors = (await judge(code)).errors
    assert [(each.code, each.line) for each in errors] == [(expected, marked_line(code))]


@pytest.mark.parametrize(("code", "expected"), read_samples("behaving.txt"))
async def test_a_look_alike_passes(judge, code, expected):
    assert (await judge(code)).errors == []


async def test_a_step_types_key_by_key(judge):
    body = """const [keys, set] = useState("");
    return <p><input aria-label="Plant" onKeyDown={(e) => set(`${keys} ${e.key}`)} />Keys{keys}</p>;"""
    steps = [{"fill": {"field": "Plant", "with": "fern"}}, {"see": "f e r n"}]
    assert (await judge(app(body), accept=steps)).errors == []


async def test_the_linter_warns_of_a_nested_component_but_not_of_a_chosen_one(judge):
    body = """const Icon = [() => "a"].at(0), Title = () => <b>Hi</b>;
    return <p><Icon />
    <Title />
    // a note
    </p>;"""
    warnings = (await judge(app(body), "hooks")).warnings
    assert {each.code for each in warnings} == {"nested-component", "comment-as-text"}
    assert [each.line for each in warnings if each.code == "nested-component"] == [4]
