"""Only what a change brings counts against it."""

import pytest

from gridweave.check.given import Given
from gridweave.check.steps import Step
from gridweave.errors import InputError
from tests.support.repositories import SHOP, edited


@pytest.fixture
def checks(checker, shop):
    return checker.at(shop.place())


def told(found):
    return [(each.file, each.line, each.code) for each in found]


async def test_a_helper_breaks_the_component_that_uses_it_on_an_input_that_worked(checks):
    news = []
    after = edited("src/money.ts", "(cents ?? 0)", "cents")
    change = await checks.check_change({}, after, pictures=True, tell=lambda file, *count: news.append(count))
    assert told(change.errors) == [("src/money.ts", 1, "missing-value")]
    assert told(change.warnings) == [("src/money.ts", 1, "possibly-null")]
    assert [(each.name, each.role) for each in change.files] == [("src/money.ts", "changed"), ("src/Price.tsx", "user")]
    assert news == [(1, 2), (2, 2)] and not any(each.looks_different for each in change.files)
    failing = change.failing
    assert (failing.file, failing.scenario) == ("src/Price.tsx", "null props")
    assert failing.screenshot and failing.screenshot != failing.screenshot_before


async def test_faults_that_moved_within_a_file_or_to_another_are_not_new(checks):
    first, rest = SHOP["src/Old.tsx"].split("\n", 1)
    moved = {
        "src/Old.tsx": None,
        "src/Older.tsx": 'import { count } from "./count";\n\n' + rest.replace("<p>", '<p className="p-2">'),
        "src/count.ts": f"{first}\nexport {{ count }};",
    }
    change = await checks.check_change({}, moved)
    assert change.ok and [each.old_errors for each in change.files] == [1, 1]


async def test_a_second_fault_of_the_same_words_is_new(checks):
    after = {"src/Old.tsx": 'export const more: number = "few";\n' + SHOP["src/Old.tsx"]}
    assert told((await checks.check_change({}, after, through="types")).errors) == [("src/Old.tsx", 1, "type-mismatch")]


async def test_types_are_the_contract_of_new_code_and_a_changed_type_gets_new_inputs(checks):
    tag = "export const Tag = ({ text }: { text: string }) => <i>{text.trim()}</i>;"
    after = {
        "src/Tag.tsx": tag.replace("string", "string | null"),
        "src/First.tsx": "export const First = ({ all }: { all: { id: string }[] }) => <i>{all[0].id}</i>;",
        "src/Banner.tsx": "export const Banner = ({ n }: { n: number }) => n === 0.5 && <p>Sale</p>;",
    }
    change = await checks.check_change({"src/Tag.tsx": tag}, after, through="render")
    assert sorted(told(change.errors)) == [
        ("src/Banner.tsx", None, "no-longer-mounts"),
        ("src/First.tsx", 1, "missing-value"),
        ("src/Tag.tsx", 1, "missing-value"),
    ]


async def test_a_crash_that_an_earlier_one_hid_is_a_warning(checks):
    before = edited("src/Old.tsx", "  const settings", '  JSON.parse("null").first();\n  const settings')
    change = await checks.check_change(before, {}, through="render")
    assert change.ok and told(change.warnings) == [("src/Old.tsx", 4, "missing-value")]


async def test_a_saved_test_that_newly_fails_counts_and_one_that_failed_before_does_not(checks):
    old = "- {name: old, steps: [see: Gone]}\n"
    sides = [{"src/Banner.accept.yaml": each} for each in (old, old + "- {name: new, steps: [see: Gone]}")]
    assert [each.scenario for each in (await checks.check_change(*sides)).errors] == ['test "new"']


async def test_a_file_that_did_not_build_before_either_is_unverified(checks):
    broken = 'import "./gone";\n' + SHOP["src/Banner.tsx"]
    change = await checks.check_change({"src/Banner.tsx": broken}, {"src/Banner.tsx": f"\n{broken}"})
    assert change.ok and change.files[0].verdict.status == "unverified"


async def test_a_deleted_file_fails_its_importers(checks):
    change = await checks.check_change(
        {}, {"src/money.ts": None, "notes.md": "Gone.", "server/a.ts": "?"}, through="types"
    )
    assert told(change.errors) == [("src/Price.tsx", 1, "unknown-file")] and change.unjudged == ["server/a.ts"]


async def test_of_many_users_the_broken_and_the_most_different_go_first(checks):
    user = 'import {{ money }} from "@/money";\nexport const User = () => <i>{{money({})}}</i>;'
    users = {f"src/rows/Row{each}.tsx": user.format(each) for each in range(5)}
    users |= {"src/rows/Row9.tsx": user.format("1, true"), "src/totals/Total.tsx": user.format(1)}
    users |= {"src/Far.tsx": 'import { User } from "./rows/Row0";\nexport const Far = () => <User />;'}
    before = users | edited("src/money.ts", "null)", "null, _short?: boolean)")
    change = await checks.check_change(before, users, through="types", most=4)
    assert told(change.errors) == [("src/rows/Row9.tsx", 2, "argument-count")]
    names = [each.name.removeprefix("src/") for each in change.files]
    assert names[:2] == ["money.ts", "rows/Row9.tsx"]
    assert sorted(names[2:]) == ["Price.tsx", "rows/Row0.tsx", "totals/Total.tsx"]
    assert change.left_out == [*(f"src/rows/Row{each}.tsx" for each in range(1, 5)), "src/Far.tsx"]


ORDERS = """import { useEffect, useState } from "react";
export function Orders({ title, onLoad }: { title: string | null; onLoad: () => void }) {
  const [all, setAll] = useState<{ name: string }[]>([]);
  useEffect(() => void fetch("/api/v1/orders?page=1").then((got) => got.json()).then(setAll).then(onLoad), []);
  const isDark = document.documentElement.classList.contains("dark");
  return <p>{title.trim()}: {all.map((each) => each.name.trim()).join()} at {innerWidth} {isDark && "dark"}</p>;
}"""


async def test_given_inputs_are_the_only_ones_and_a_crash_on_them_is_an_error(checker, shop):
    checks = checker.at(shop.place("src/Orders.tsx", existing=True))
    answers = {"/orders": [{"name": "Tea"}], "POST /v1/orders": None}
    given = Given(props={"title": "Mine"}, answers=answers, width=375, theme="dark")
    steps = [Step.model_validate({"see": "Mine: Tea at 375 dark"})]
    verdict = (await checks.giving(given).check(ORDERS, accept=steps)).verdict
    assert verdict.errors == [] and [each.name for each in verdict.scenarios] == ["as given", "acceptance steps"]
    broken = Given(props={"title": "Mine"}, answers={"GET /orders?page=1": [{"name": None}]})
    assert told((await checks.giving(broken).check(ORDERS, through="render")).verdict.errors) == [
        ("src/Orders.tsx", 6, "missing-value")
    ]
    with pytest.raises(InputError, match="must name a component of the file: Orders"):
        await checks.giving(Given(export="Order")).check(ORDERS, through="render")


async def test_of_a_router_only_the_routes_that_lead_to_the_change_are_run(checks):
    app = {
        "src/main.tsx": SHOP["src/main.tsx"].replace("<p>App</p>", "<App />") + 'import { App } from "./App";',
        "src/App.tsx": """import { Banner } from "./Banner";
            import { Price } from "./Price";
            const routes = [{ path: "/sale", element: <Banner /> }, { path: "/price", element: <Price cents={1} /> }];
            export const App = () => routes.find((each) => each.path === location.pathname)?.element ?? <p>Home</p>;""",
    }
    change = await checks.check_change(app, app | edited("src/Banner.tsx", "Sale", "Deal"), through="render", most=1)
    names = [each.name for each in change.files[-1].whole.scenarios]
    assert change.ok and [each for each in names if " at /" in each] == ["in the app at /sale"]
