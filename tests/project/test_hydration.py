"""A Next.js page is rendered as on a server, and then hydrated."""

import pytest

from tests.support.projects import PACKAGES, Project, showing

LAYOUT = "export default function Layout({ children }) { return <html><body>{children}</body></html>; }"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"app/layout.jsx": LAYOUT, "node_modules/next/package.json": '{"name": "next", "version": "15.0.0"}'}
    return Project(tmp_path_factory.mktemp("site"), files, (*PACKAGES, "next"))


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ('localStorage.getItem("unit") ?? "km"', [("server-render", 4)]),
        ("Math.random()", [("hydration-mismatch", 4)]),
        ('typeof window === "undefined" ? "km" : "miles"', [("hydration-mismatch", 4)]),
        ("new Date().getFullYear()", []),
    ],
)
async def test_the_first_render_must_suit_a_server(checker, site, first, expected):
    code = f""""use client";
        import {{ useEffect, useState }} from "react";
        export default function Page() {{
          const [unit, setUnit] = useState(() => {first});
          useEffect(() => setUnit(window.innerWidth), []);
          return <p>{{unit}}</p>;
        }}"""
    site.write({"app/page.jsx": showing("<p>Old</p>")})
    checked = await checker.at(site.place("app/page.jsx", existing=True)).check(code, language="jsx", through="render")
    assert [(each.code, each.line) for each in checked.verdict.errors] == expected


async def test_a_server_component_is_not_hydrated(checker, site):
    site.write({"app/page.jsx": (code := showing("<p>{Math.random()}</p>"))})
    checked = await checker.at(site.place("app/page.jsx", existing=True)).check(code, language="jsx", through="render")
    assert checked.verdict.status == "passed"
