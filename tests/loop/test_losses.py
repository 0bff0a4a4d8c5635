"""What an edit takes off the page."""

from pathlib import Path

import pytest

from gridweave.generate.losses import losses

EXPORT = "<button onClick={save}>Export</button>"
NEWS = '<section><h2>Newsletter</h2><input aria-label="Email" /><button onClick={join}>Join</button></section>'
PAGE = f"""const LINKS = [{{ to: "/a", label: "About" }}, {{ to: "/p", label: "Pricing" }}];
export default function Page() {{
  return <main><h1>Orders</h1><Star />{EXPORT}<p>{{total}}</p>{NEWS}<nav>{{LINKS.map(link)}}</nav><Footer /></main>;
}}
// {"Enough words that no case loses a third of the file. " * 5}
"""
OF_NEWS = ['"Newsletter"', 'the input "Email"', 'the button "Join"']
CASES = {
    "a section": (NEWS, "", "make it blue", [], OF_NEWS),
    "a section in a comment": (NEWS, f"{{/* {NEWS} */}}", "make it blue", [], OF_NEWS),
    "a section, as asked": (NEWS, "", "Remove the newsletter section", OF_NEWS, []),
    "more than was asked": (f"{EXPORT}<p>{{total}}</p>", "", "delete Export", ['the button "Export"'], ['"{total}"']),
    "one that was to stay": (EXPORT, "", "Remove the border, but keep Export", [], ['the button "Export"']),
    "one that was not to go": (EXPORT, "", "Do not remove Export", [], ['the button "Export"']),
    "one that was to move": (EXPORT, "", "move Export left", [], ['the button "Export"']),
    "another in its place": (
        EXPORT,
        "<button onClick={reset}>Reset</button>",
        "add Reset",
        [],
        ['the button "Export"'],
    ),
    "a part": ("<Footer />", "", "tidy", [], ["<Footer>"]),
    "an entry": (', { to: "/p", label: "Pricing" }', "", "tidy", [], ['"Pricing"']),
    "a reworded button": (">Export<", ">Download<", "reword", [], []),
    "a reworded field": ('"Email"', '"Address"', "reword", [], []),
    "a reworded heading": ("<h1>Orders</h1>", "<h2>Sales</h2>", "reword", [], []),
    "a formatted value": ("{total}", "{format(total)}", "format", [], []),
    "another icon": ("<Star />", "<Heart />", "a heart", [], []),
    "the kit's button": (
        EXPORT,
        "<div><Button onClick={() => save(1)}><Down />Export</Button></div>",
        "restyle",
        [],
        [],
    ),
    "into a list": (
        EXPORT,
        '{["Export", "Print"].map((each) => <button onClick={run}>{each}</button>)}',
        "add",
        [],
        [],
    ),
}


@pytest.mark.parametrize("name", CASES)
async def test_what_is_gone_is_named_and_told_from_what_was_asked_for(checker, tmp_path, name):
    old, new, request, requested, others = CASES[name]
    lost = await losses(checker, {tmp_path / "Page.tsx": (PAGE, PAGE.replace(old, new))}, request)
    assert (lost.requested, lost.others) == (requested, others)


async def test_what_moves_to_another_file_is_not_lost(checker, tmp_path: Path):
    files = {
        tmp_path / "Page.tsx": (PAGE, PAGE.replace(NEWS, "<News />")),
        tmp_path / "News.tsx": (None, f"export const News = () => {NEWS};"),
    }
    assert (await losses(checker, files, "split it")).others == []
