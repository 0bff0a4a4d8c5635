"""A component as a page of its own."""

import json

from gridweave.check.browser.build import Build
from gridweave.check.browser.packages import Packages
from gridweave.check.browser.positions import Positions
from gridweave.check.browser.scenario import Scenario

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Preview</title>
<link rel="icon" href="data:,">
<script id="preview" type="application/json">{given}</script>
{scripts}
<body><div id="root"></div></body>
</html>
"""


def preview_page(build: Build, scenario: Scenario, packages: Packages) -> str:
    """To be served from /gepa/preview/, beside /gepa/packages/."""
    needs = packages.needs(build.imports)
    given = {
        "workspace": build.for_page(),
        "scenario": scenario.model_dump(),
        "css": build.css,
        "links": needs.links,
        "lines": Positions(build).lines(),
    }
    scripts = [
        f'<script defer crossorigin src="../packages/{file}"></script>'
        for file in (packages.runtime("preview"), *needs.files)
    ]
    # Without a "<", nothing in the code can end the element that holds it.
    return _PAGE.format(given=json.dumps(given).replace("<", "\\u003c"), scripts="\n".join(scripts))


def preview_headers(origin: str) -> dict[str, str]:
    """`origin` is the service's own, such as http://127.0.0.1:8000."""
    # A proxy that ends TLS need not say so.
    origins = dict.fromkeys((origin.rstrip("/"), origin.rstrip("/").replace("http:", "https:", 1)))
    policy = (
        "sandbox allow-scripts allow-forms",
        "default-src 'none'",
        "script-src 'unsafe-eval' " + " ".join(f"{each}/gepa/packages/" for each in origins),
        "style-src 'unsafe-inline'",
        "img-src data: blob:",
        "media-src data: blob:",
        "font-src data:",
        "connect-src data: blob:",
        "form-action 'none'",
        "base-uri 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-DNS-Prefetch-Control": "off",
    }
