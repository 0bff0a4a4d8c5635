"""Reading a model's edits, and applying them."""

import difflib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridweave.check.reply.files import pieces_of
from gridweave.check.reply.patches import PatchError, patched
from gridweave.generate.edits import in_style_of
from tests.support.components import edit

FILE = "function Cart() {\n\tconst total = 1;  \n\n\tif (total) {\n\t\treturn <p>{total}</p>;\n\t}\n\treturn null;\n}\n"
WANTED = FILE.replace("{total}<", "{2 * total}<")
OLD, NEW = "\t\treturn <p>{total}</p>;", "\t\treturn <p>{2 * total}</p>;"
BLOCK = f"<<<<<<< SEARCH\n{OLD}\n=======\n{NEW}\n>>>>>>> REPLACE\n"
HUNK = f"@@ -40,9 +40,2 @@\n \tif (total) {{\n-{OLD}\n+{NEW}\n"
PATH = "src/(shop)/[id]/Cart.tsx"
FORMS = {
    "as documented": f"Here:\n\n{PATH}\n```tsx\n{BLOCK}```\nDone.",
    "a dressed path": f"### **File: `{PATH}`**\n\n```\n{BLOCK}```",
    "the path inside": f"```tsx\n{PATH}\n{BLOCK}```",
    "no fence": f"{PATH}\n{BLOCK}",
    "no last fence": f"{PATH}\n```tsx\n{BLOCK}",
    "CRLF": f"{PATH}\n```tsx\n{BLOCK}```".replace("\n", "\r\n"),
    "after thoughts": f"<think>\n{edit('null', '0')}\n</think>\n{PATH}\n```tsx\n{BLOCK}```",
    "part of a line": edit("<p>{total}", "<p>{2 * total}", PATH),
    "spaces for tabs": edit(*(f"const total = 1;\n\nif (total) {{\n  {each.strip()}" for each in (OLD, NEW)), PATH),
    "a miscounted diff": f"```diff\ndiff --git a/{PATH} b/{PATH}\n--- a/{PATH}\n+++ b/{PATH}\n{HUNK}```",
    "a diff without a fence": f"So:\n--- {PATH}\t2030-01-01\n+++ {PATH}\t2030-01-01\n{HUNK}\nThat is all.\n- really",
    "a bare hunk": f"{PATH}\n```diff\n@@ ... @@\n-{OLD}\n+{NEW}\n```",
}


def applied(text, reply):
    return patched(text, [hunk for piece in pieces_of(reply) for hunk in piece.hunks])


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_one_edit_gives_the_same_file(form):
    assert [piece.path for piece in pieces_of(FORMS[form])] == [PATH]
    assert applied(FILE, FORMS[form]) == WANTED


def test_several_files_and_fences_within_an_edit():
    fenced = "const help = `\n```\n`;"
    created = "```diff\n--- /dev/null\n+++ b/c.ts\n@@ -0,0 +1 @@\n+export {};\n```"
    one, two, three = pieces_of(f"{edit('a', fenced, 'a.ts')}\nb.ts\n```ts\nlet b;\n```\n{created}")
    assert (one.path, "\n".join(one.hunks[0].new)) == ("a.ts", fenced)
    assert (two.path, two.whole, three.path, three.whole) == ("b.ts", "let b;\n", "c.ts", "export {};\n")


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (
            edit("\tif (total) {\n\t\treturn <b>{total}</b>;", ""),
            f"`return <b>{{total}}</b>;` there. The nearest text, from line 4, is:\n\tif (total) {{\n{OLD}",
        ),
        (edit("const total = 2;", ""), "from line 2"),
        (edit("return", "yield"), "matches 2 places, at lines 5, 7"),
        (edit("tal = 1", "x"), "matches nothing"),
        (edit(OLD, NEW) + edit(OLD, NEW), "Edit 2 of 2 matches nothing"),
        (edit("", "x"), "nothing to search for"),
        (BLOCK.replace("=======\n", ""), "once each"),
        (BLOCK.removesuffix(">>>>>>> REPLACE\n"), "once each"),
        ("--- a/a.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n", "deletes a.ts"),
    ],
)
def test_an_edit_that_does_not_apply_is_told_why(reply, said):
    with pytest.raises(PatchError, match=re.escape(said)):
        applied(FILE, reply)


LINES = st.lists(st.sampled_from(["a", "b", "  a", "}", "-- x", "+", "é\f", "<p>"]), min_size=1, max_size=25)


@given(LINES, LINES, st.integers(0, 3))
def test_any_true_diff_applies(before, after, context):
    diff = "\n".join(difflib.unified_diff(before, after, "a/f.ts", "b/f.ts", n=context, lineterm=""))
    assert applied("\n".join(before) + "\n", f"```diff\n{diff}\n```") == "\n".join(after) + "\n"


@given(st.lists(st.tuples(st.sampled_from(["", " ", "\t"]), st.sampled_from(["\n", "\r\n"])), min_size=1), st.data())
def test_untouched_lines_keep_their_bytes(shapes, data):
    lines = [f"line {number};{space}{end}{space}{end}" for number, (space, end) in enumerate(shapes)]
    original = data.draw(st.sampled_from(["", "\ufeff"])) + "".join(lines) + data.draw(st.sampled_from(["", "last"]))
    old = f"line {data.draw(st.integers(0, len(lines) - 1))};"
    changed = in_style_of(original, applied(original, edit(old, "new;")))
    before, _, after = re.split(f"({old}[^\n]*\n)", original)
    assert re.fullmatch(f"{re.escape(before)}new;\r?\n{re.escape(after)}", changed)
    assert in_style_of(original, re.sub(r"(?m)^\s+$", "", original.replace("\r", "")).strip("\n")) == original
