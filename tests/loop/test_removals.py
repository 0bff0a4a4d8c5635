"""Which repairs count as deleting the component."""

from pathlib import Path

import pytest

from gridweave.generate.removals import find_removal

FIRST, GUTTED = ((Path(__file__).parent / f"repairs/{name}.tsx").read_text() for name in ("first", "gutted"))
COMMENT = "{/* Form fields go here */}"
KEYS = "0123456789+-*/="
SOLUTIONS = sorted((Path(__file__).parents[1] / "experiments/solutions").glob("*.tsx"))


def showing(markup, head=""):
    return f"{head}\nexport default function Card() {{\n  return <div>{markup}</div>;\n}}\n"


def fields(names):
    return "".join(f"<label>{name}<input onChange={{set}} /></label>" for name in names)


KEYPAD = showing("".join(f"<button onClick={{press}}>{key}</button>" for key in KEYS))
ARTICLE = showing("<h1>News</h1>" + "".join(f"<p>Story {number}</p>" for number in range(6)))
GUTTINGS = {
    "a comment": (FIRST, GUTTED),
    "a comment in another language": (FIRST, GUTTED.replace("Form fields go here", "Felder folgen")),
    "no comment": (FIRST, GUTTED.replace(COMMENT, "")),
    "filler": (FIRST, GUTTED.replace(COMMENT, "<p>Name</p><p>Send</p><p>Coming soon</p>")),
    "commented out": (FIRST, GUTTED.replace(COMMENT, "{/* <input /><button>Send</button><p>Thanks</p> */}")),
    "left unused": (FIRST, FIRST.replace("export default function Signup", "function Old") + GUTTED),
    "after a return": (FIRST, FIRST.replace("  return (", "  return <h1>Sign up</h1>;\n  return (")),
    "switched off": (showing(fields("ABC")), showing(f"Soon{{false && <>{fields('ABC')}</>}}")),
    "after a syntax error": (FIRST.replace("</h1>", "</h2"), GUTTED),
    "most fields": (showing(fields("ABCDEF")), showing(fields("AB"))),
    "most text": (ARTICLE, showing("<h1>News</h1>")),
    "most exports": (
        showing("Hi", "".join(f"export const {name} = () => <b>{name}</b>;" for name in "ABC")),
        showing("Hi"),
    ),
}
REPAIRS = {
    "the faulty line": (FIRST, FIRST.replace("{sent && <p>Thanks {name.match(/zz/)![0]}</p>}", "")),
    "reworded": (FIRST, FIRST.replace("Sign up", "Join").replace("Send", "Go").replace('"Name"', '"You"')),
    "the kit's parts": (FIRST, FIRST.replace("button", "Button").replace("<input", "<Input")),
    "a syntax error": (FIRST.replace("</h1>", "</h2"), FIRST),
    "written twice": (FIRST + FIRST + FIRST + "}", FIRST),
    "into a list": (KEYPAD, showing(f"{{{list(KEYS)}.map((key) => <button onClick={{press}}>{{key}}</button>)}}")),
    "into a helper": (
        showing(fields("ABCDEF")),
        showing(
            "".join(f'<Field name="{name}" />' for name in "ABCDEF"),
            "const Field = ({ name }) => <label>{name}<input onChange={set} /></label>;",
        ),
    ),
    "a drawing into an icon": (showing(f"<svg>{'<path />' * 20}</svg>Hi"), showing("<Star />Hi")),
    "a tree": (FIRST, FIRST.replace("<h1>", "<Tree /><h1>") + "function Tree() { return <ul><Tree /></ul>; }"),
}


async def removal(checker, *codes):
    *earlier, now = [await checker.contents(code, "tsx") for code in codes]
    return find_removal(earlier, now)


@pytest.mark.parametrize("name", GUTTINGS)
async def test_deleting_most_is_found(checker, name):
    assert await removal(checker, *GUTTINGS[name])


@pytest.mark.parametrize("name", REPAIRS)
async def test_a_true_repair_is_let_through(checker, name):
    assert await removal(checker, *REPAIRS[name]) is None


async def test_it_cannot_be_worn_away_in_steps(checker):
    whole, less, least = (showing(fields(names)) for names in ("ABCDEF", "ABCD", "AB"))
    assert await removal(checker, less, least) is None
    assert "2 of 6 controls" in (await removal(checker, whole, less, least)).message


@pytest.mark.parametrize("file", SOLUTIONS, ids=lambda file: file.name)
async def test_whole_files_survive_a_mended_syntax_error_and_not_a_stub(checker, file):
    code = file.read_text()
    assert await removal(checker, code + "\n<", code) is None
    assert await removal(checker, code, GUTTED)
