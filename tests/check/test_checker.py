import asyncio

import pytest

from gridweave.check.steps import Step
from gridweave.check.tools.stack import built_in_packages
from tests.support.verdicts import component, errors, statuses

STATE = 'import { useState } from "react";'


async def test_code_that_bundles_gets_a_preview_even_if_it_fails(checker, kept_previews):
    code = component('<p className="text-md bg-lime-300">Hello</p>')
    checked = await checker.check(code, through="render")
    assert not checked.verdict.ok
    assert kept_previews.saved[checked.verdict.preview_id]["code"] == code
    assert kept_previews.saved[checked.verdict.preview_id]["screenshot"] == checked.screenshot is not None
    assert ".bg-lime-300" in await checker.preview_page(code, "tsx")


async def test_a_style_sheet_has_the_kits_classes_and_none_of_an_earlier_file(checker):
    await checker.preview_page(component('<p className="bg-fuchsia-950" />'), "tsx")
    page = await checker.preview_page(
        component("<Button />", top='import { Button } from "@/components/ui/button";'), "tsx"
    )
    assert ".bg-primary" in page
    assert "fuchsia" not in page


async def test_acceptance_steps_reach_the_page(checker):
    assert errors(await checker.check(component(), accept=[Step(see="Goodbye")]))[0][0] == "accept"


async def test_packages_have_their_installed_versions(checker):
    packages = (await checker.offer()).packages
    assert packages == built_in_packages()
    assert packages["react"].startswith("19.")
    assert {"lucide-react", "recharts", "motion"} < packages.keys()


@pytest.mark.parametrize(
    ("code", "stage"),
    [
        (component("<p>{missing}</p>"), "types"),
        (component("<Lock />"), "types"),
        (component("<p>{a.nmae.length}</p>", top="const a = { name: '' };"), "types"),
        (component("<Row />", top="const Row = (p: { item: string[] }) => <p>{p.item.length}</p>;"), "types"),
        (component("<p>{a}</p>", body="const b = a; const a = 1;"), "types"),
        (
            component(
                "<button onClick={() => setOn(true)}>Go</button>",
                top=STATE,
                body="const [on, setOn] = useState(false); if (on) useState(0);",
            ),
            "hooks",
        ),
    ],
)
async def test_a_crash_that_the_source_explains_is_not_reported_again(checker, code, stage):
    checked = await checker.check(code)
    assert [each.stage for each in checked.verdict.errors] == [stage]
    assert "skipped" in (statuses(checked)["render"], statuses(checked)["interact"])


async def test_a_crash_with_a_cause_of_its_own_is_reported(checker):
    code = component(top="const unused: number = 'one';", body="JSON.parse('{');")
    assert errors(await checker.check(code))[0] == ("types", "type-mismatch", 1)
    assert statuses(await checker.check(code))["render"] == "failed"


@pytest.mark.parametrize(
    "code",
    [
        "export default function A({ name }: { name: string }) { return <p>Hello {name}</p>; }",
        "type P = { name: string };\nexport const A: React.FC<P> = ({ name }) => <p>{name.length}</p>;",
        "interface B { name: string }\ninterface P extends B {}\n"
        "const A = (p: P) => <p>Hi {p.name}</p>;\nexport default A;",
        "export default function A({ name }) { return <p>{name.length}</p>; }",
    ],
)
async def test_required_props_are_made_up(checker, code):
    assert (await checker.check_reply(code, language="tsx" if ":" in code else "jsx")).verdict.status == "passed"


@pytest.mark.parametrize(
    ("code", "scenario"),
    [
        ("export default function A({ all }: { all: string[] }) { return <p>{all[0].trim()}</p>; }", "empty props"),
        ("export default function A({ n }: { n: number }) { return <p>{n.toFixed(-n - 1)}</p>; }", "full props"),
    ],
)
async def test_a_crash_on_typed_props_is_an_error_only_in_generated_code(checker, code, scenario):
    assert [each.scenario for each in (await checker.check_reply(code)).verdict.errors] == [scenario]
    assert (await checker.check(code)).verdict.ok


async def test_generated_code_that_fetches_must_survive_every_state(checker):
    code = f"""{STATE} import {{ useEffect }} from "react";
    export default function A() {{
      const [names, setNames] = useState<string[] | null>(["…"]);
      useEffect(() => {{ fetch("/api/names").then((got) => got.json()).then(setNames, () => setNames(null)); }}, []);
      return <p>First: {{FIRST}}</p>;
    }}"""
    for first, failing in [
        ("names?.[0]", []),
        ("names![0]", ["requests failed"]),
        ("names?.[0].trim()", ["empty answers"]),
    ]:
        verdict = (await checker.check_reply(code.replace("FIRST", first))).verdict
        assert [each.scenario for each in verdict.errors] == failing


async def test_generated_code_must_show_something_and_is_run_through_its_default_export(checker):
    hidden = "export default function A({ n }: { n: number }) { return n === 77.5 ? <p>Hi</p> : null; }"
    assert errors(await checker.check_reply(hidden)) == [("render", "blank", None)]
    parts = """import { createContext, use } from "react";
    const Name = createContext<{ text: string } | null>(null);
    export const Greeting = () => <p>{use(Name)!.text}</p>;
    export default function A() { return <Name value={{ text: "Hi" }}><Greeting /></Name>; }"""
    assert (await checker.check_reply(parts)).verdict.status == "passed"


async def test_every_export_is_run_unless_the_code_was_generated(checker):
    code = "export const A = () => <p>A</p>;\nexport const B = () => <p>{([] as string[])[0].trim()}</p>;"
    assert errors(await checker.check(code)) == [("render", "missing-value", 2)]
    assert errors(await checker.check_reply(code)) == [("bundle", "no-default-export", 1)]


@pytest.mark.parametrize(
    "parameter",
    [
        "{ name = 'Ada' }: { name: string }",
        "{ name }: { name?: string }",
        "{ name }: { name: string } = { name: 'Ada' }",
    ],
)
async def test_props_with_defaults_are_not_required(checker, parameter):
    code = f"export default function A({parameter}) {{ return <p>Hello {{name}}</p>; }}"
    assert errors(await checker.check(code, through="render")) == []


@pytest.mark.parametrize(
    "form", ["export default function page() { % }", "const page = () => { % }; export default page"]
)
async def test_a_default_export_in_lower_case_is_a_component_to_the_linter(checker, form):
    sound, broken = (
        f"{STATE}\n" + form.replace("%", f"{when}useState(0); return <p />;") for when in ("", "if (top) ")
    )
    assert errors(await checker.check(sound, through="hooks")) == []
    assert errors(await checker.check(broken, through="hooks")) == [("hooks", "conditional-hook", 2)]


async def test_checks_at_once_do_not_mix(checker):
    codes = [component(f"<p>{{missing{number}}}</p>") for number in range(24)]
    results = await asyncio.gather(*(checker.check(code, through="styles") for code in codes))
    assert [[each.subject for each in result.verdict.errors] for result in results] == [
        [f"missing{n}"] for n in range(24)
    ]


async def test_a_cancelled_check_harms_no_other(checker):
    for delay in (0, 0.002, 0.01):
        task = asyncio.create_task(checker.check(component("<p>{missing}</p>")))
        await asyncio.sleep(delay)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    assert (await checker.check(component(), through="render")).verdict.ok


async def test_text_that_is_not_unicode_still_gives_json(checker):
    checked = await checker.check(component('<p className="bg-\ud83d">\x00</p>'), through="styles")
    assert "dead-class" in checked.verdict.model_dump_json()


async def test_the_surface_has_exports_and_props(checker):
    code = """
export interface RowProps { title?: string }
export const Row = (props: RowProps) => <p />, limit = 3;
export default function Page({ dense = false, ...rest } = {}) { return <Row />; }
"""
    exports = {"the default export", "the export RowProps", "the export Row"}
    props = {"the prop title of Row", "the prop dense of the default export"}
    assert await checker.surface(code, "tsx") == exports | props | {"the export limit"}
    assert await checker.surface(code + "<", "tsx") == exports
