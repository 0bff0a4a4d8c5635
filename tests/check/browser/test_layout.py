import io
import re

import pytest
from PIL import Image

from tests.check.browser.samples import app, read_samples

FAR_DOWN = '<p className="h-[2000px]">Top</p>\n<p className="w-40 text-white">Nobody can read this</p>'


def marked(code):
    """A line says `{/* code */}` for an error, and `{/* code? */}` for a warning."""
    marks = ((number, re.search(r"\{/\* ([\w-]+)(\??) \*/\}", line)) for number, line in enumerate(code.split("\n"), 1))
    return {(number, mark[1], "warning" if mark[2] else "error") for number, mark in marks if mark}


def found(verdict):
    return {(each.line, each.code, each.severity) for each in verdict.diagnostics if each.stage == "layout"}


@pytest.mark.parametrize(("code", "_"), read_samples("layout.txt"))
async def test_the_marked_lines_are_reported_and_no_others(judge, code, _):
    verdict = await judge(code, "layout")
    assert found(verdict) == marked(code), [each.message for each in verdict.diagnostics]
    assert {each.stage for each in verdict.errors} <= {"layout"}


async def test_the_screenshot_goes_to_the_place_and_marks_it(checker):
    checked = await checker.check(app(f"return <div>{FAR_DOWN}</div>"))
    statuses = {each.name: each.status for each in checked.verdict.stages}
    assert [statuses[each] for each in ("render", "interact", "layout", "a11y")] == [
        "passed",
        "passed",
        "failed",
        "passed",
    ]
    assert [each.status for each in checked.verdict.scenarios] == ["failed"]
    image = Image.open(io.BytesIO(checked.screenshot))
    red = [
        (x, y)
        for x in range(0, 1280, 4)
        for y in range(720)
        if image.getpixel((x, y))[0] - image.getpixel((x, y))[1] > 120
    ]
    assert red and all(x < 400 and y > 640 for x, y in red)


async def test_a_message_says_in_which_window_and_after_which_steps(judge):
    body = """const [open, setOpen] = useState(false);
    const row = <p className="overflow-hidden pl-80 whitespace-nowrap">Total of the order</p>;
    return <div><button onClick={() => setOpen(true)}>Show</button>{open && row}</div>;"""
    [error] = (await judge(app(body), "layout")).errors
    assert error.message.endswith('on a phone (after: click "Show").')


async def test_a_part_with_made_up_texts_gets_a_warning(checker):
    code = 'export const Tag = ({ title }: { title: string }) => <p className="text-white">{title}</p>;'
    verdict = (await checker.check(code, through="layout")).verdict
    assert (verdict.status, found(verdict)) == ("passed", {(1, "unreadable-text", "warning")})


async def test_variables_in_the_manner_of_tailwind_3_are_fixed_without_a_model(checker):
    code = """const TONES = ["hsl(var(--chart-1))", "hsl(var(--chart-2) / 0.25)"];
    const SAMPLE = "color: hsl(var(--primary))";
    export default () =>
    <p className="hover:bg-[--muted] border-[hsl(var(--border)/0.5)] w-[--side] text-[hsl(var(--own))]"
      style={{ "--own": "0 0% 9%", "--side": "9rem", color: TONES[0], background: TONES[1] }}>{SAMPLE}</p>;"""
    failed = await checker.check(code, language="jsx", through="styles")
    assert [each.line for each in failed.verdict.errors] == [1, 1, 4, 4, 4]
    fixed = (await checker.fix(failed)).checked
    assert fixed.verdict.errors == [] and found(fixed.verdict) == set()
    assert '["var(--chart-1)", "color-mix(in oklab, var(--chart-2) 25%, transparent)"]' in fixed.code
    assert "hover:bg-(--muted) border-[color-mix(in_oklab,var(--border)_50%,transparent)] w-(--side)" in fixed.code
    assert "hsl(var(--own))" in fixed.code and "hsl(var(--primary))" in fixed.code


async def test_acceptance_steps_still_run_after_an_error_of_layout(judge):
    verdict = await judge(app(f"return <div>{FAR_DOWN}</div>"), accept=[{"see": "Bottom"}])
    assert [each.stage for each in verdict.errors] == ["layout", "accept"]
