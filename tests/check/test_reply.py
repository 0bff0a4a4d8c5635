import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridweave import limits
from gridweave.check.reply import blocks
from gridweave.errors import InputError
from tests.support.verdicts import component, errors, statuses

GOOD = "export default function Good() {\n  return <p>Good</p>;\n}\n"
DRAFT = GOOD.replace("Good", "Draft")
USAGE = 'import Good from "./Good";\n\nexport default function Page() {\n  return <Good />;\n}\n'


def fenced(code, tag="tsx"):
    return f"```{tag}\n{code}```\n"


@pytest.mark.parametrize(
    "text",
    [
        fenced(GOOD),
        fenced(GOOD, "TSX"),
        fenced(GOOD, "tsx:src/Good.tsx"),
        fenced(GOOD, "html"),
        f"````tsx\n{GOOD}````",
        f"Here it is: {fenced(GOOD)}Enjoy!",
        f"```tsx\n{GOOD.rstrip()}```\nThat is all.",
        f"```tsx\n{GOOD}",
        f"<answer>\n{fenced(GOOD)}</answer>",
        "".join(f"> {line}\n" for line in fenced(GOOD).splitlines()),
        "Like so:\n\n" + "".join(f"    {line}\n" for line in fenced(GOOD).splitlines()),
        f"Here is the component:\n\n{GOOD}\nIt shows one word.",
        f"{GOOD}\nUse it like this:\n\n{fenced(USAGE)}",
        f"{GOOD}```",
        f"<think>\n{fenced(DRAFT)}</think>\n{GOOD}",
        f"Let me try.\n{fenced(DRAFT)}</think>\n\n{fenced(GOOD)}",
        fenced(USAGE) + fenced(GOOD),
        fenced(GOOD) + fenced("export default function Page() {\n  return <Good />;\n}\n"),
        fenced(GOOD) + fenced("<Good />\n"),
        fenced(GOOD) + fenced("export default function Layout({ children }) {\n  return <html>{children}</html>;\n}\n"),
        fenced(GOOD) + fenced('export default { content: ["./src"] };\n', "js"),
        fenced(GOOD) + fenced("createRoot(root).render(<Good />);\nconst x = 1;\n"),
        fenced(GOOD)
        + "To add a title:\n"
        + fenced("export default function Good() {\n  // ...\n  return <h1 />;\n}\n"),
        fenced(DRAFT) + "Or better:\n" + fenced(GOOD),
        fenced("npm i react\n", "") + fenced(GOOD, ""),
    ],
)
def test_finds_the_component(text):
    assert blocks.find_component(text).code == GOOD


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I cannot help with that.",
        "Import the button and export it.\nlet me know if that helps",
        fenced("npm install react\n", "bash"),
        fenced("<div>Hello</div>\n", "html"),
        f"<think>\n{fenced(DRAFT)}",
    ],
)
async def test_a_reply_without_code_fails(checker, text):
    for checked in (await checker.check_reply(text), await checker.check(text)):
        assert errors(checked) == [("reply", "no-code", None)]
        assert list(statuses(checked).values()) == ["failed", *["skipped"] * 9]
        assert checked.verdict.preview_id is None


async def test_a_cut_off_reply_never_passes(checker):
    assert errors(await checker.check_reply(fenced(GOOD) + "It sh", cut_off=True))[0][:2] == ("reply", "cut-off")
    assert errors(await checker.check_reply(fenced(DRAFT) + "```tsx\n" + GOOD[:40]))[0][:2] == ("reply", "cut-off")


async def test_lines_count_in_the_text_as_given_or_in_the_extracted_code(checker):
    text = (
        "Steps:\n\n1. Add:\n\n   ```tsx\n   import { Nope } from 'react';\n   export default () => <Nope />;\n   ```\n"
    )
    (as_given,) = (await checker.check(text, through="styles")).verdict.errors
    (extracted,) = (await checker.check_reply(text)).verdict.errors
    assert (as_given.line, as_given.column) == (6, 13)
    assert (extracted.line, extracted.column) == (1, 10)


@pytest.mark.parametrize("first", ["", "// Notes\n", "console.info(1);\n"])
async def test_a_source_file_may_hold_fences(checker, first):
    code = f"{first}/*\n{fenced(DRAFT)}*/\n" + component("<p>{missing}</p>")
    assert [each.subject for each in (await checker.check(code, through="styles")).verdict.errors] == ["missing"]


@pytest.mark.parametrize(
    ("tag", "body", "language"),
    [
        ("jsx", "", "jsx"),
        ("", "", "jsx"),
        ("tsx", "", "tsx"),
        ("jsx", "let a: number;", "tsx"),
        ("js", "useRef<A>(a);", "tsx"),
    ],
)
async def test_the_language_follows_the_fence_and_the_code(checker, tag, body, language):
    unbundled = component(top='import "nothing";', body=body)
    assert (await checker.check_reply(fenced(unbundled, tag))).language == language
    assert (await checker.check_reply(fenced(unbundled, tag), language="jsx")).language == "jsx"


@pytest.mark.parametrize(
    "comment",
    [
        "// ... rest unchanged",
        "// ... rest of the component",
        "// ... existing code ...",
        "// …previous state and handlers…",
        "/* ... (same as before) */",
        "// rest of the code remains the same",
        "// Rest of your component goes here",
        "// (other handlers unchanged)",
        "// ... keep existing code (imports)",
        "// Remaining logic omitted for brevity",
        "// ...rest of the code",
    ],
)
async def test_a_comment_that_stands_in_for_code_fails(checker, comment):
    checked = await checker.check(component(body=comment + "\n"), through="styles")
    assert errors(checked) == [("reply", "fragment", 3)]


@pytest.mark.parametrize(
    "comment",
    [
        "// Loading...",
        "// ...and then we wait",
        "// ...rest goes to the input",
        "// The rest of the week is greyed out",
        "// Rest of the form",
        "// Rest timer",
        "// Keep existing items, and add the new one",
        "// Leave the state unchanged if the move is illegal",
        "// State unchanged",
        "// Add more items here...",
        "// ... more products",
        "// Same as before",
        "// TODO: call the real API",
        "// Previous state",
    ],
)
async def test_an_ordinary_comment_is_no_fragment(checker, comment):
    assert (await checker.check(component(body=comment), through="bundle")).verdict.ok


async def test_text_past_the_limits_is_refused(checker):
    long = GOOD + "// é\n" * (limits.CODE_BYTES // 6)
    with pytest.raises(InputError, match="256 KB"):
        await checker.check(long)
    assert errors(await checker.check_reply(fenced(long))) == [("reply", "too-long", None)]


PIECES = ["```", "```tsx", "~~~", "\n", "\r\n", "  ", "<think>", "</think>", "> ", "1. ", "/*", "*/", "é", GOOD, "Hi."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_what_is_found_stands_in_the_reply(text):
    if block := blocks.find_component(text):
        lines = text.replace("\r\n", "\n").split("\n")
        for found, given_line in zip(block.in_place(text).split("\n"), lines, strict=False):
            assert found.strip() in given_line
