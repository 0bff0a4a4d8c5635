import json
import re

from hypothesis import example, given
from hypothesis import strategies as st

from gridweave.check.code.source import Source
from gridweave.export.component import slug_of
from gridweave.export.exporting import export
from tests.export.samples import TRIP


async def item_for(code, language):
    return json.loads((await export(Source(code, language), "shadcn")).text)


async def test_the_item_lists_what_the_file_itself_imports():
    item = await item_for(TRIP, "jsx")
    assert (item["name"], item["type"]) == ("trip-card", "registry:component")
    assert (item["dependencies"], item["registryDependencies"]) == (["lucide-react", "recharts"], ["dialog"])
    assert item["files"] == [
        {"path": "components/trip-card.jsx", "type": "registry:component", "content": f'"use client"\n\n{TRIP}'}
    ]
    assert "next/image, next/link" in item["docs"] and "Radix style" in item["docs"]


async def test_the_item_does_not_take_the_name_of_a_part():
    code = """'use client';
import { Slot } from "@radix-ui/react-slot";
import { format } from "date-fns/format";
import { Calendar as Days } from "@/components/ui/calendar";
import { useIsMobile } from "@/hooks/use-mobile";
import { cn } from "@/lib/utils";

export default function Calendar() {
  return <Slot className={cn(useIsMobile() && "text-destructive-foreground")} title={format(0, "y")}><Days /></Slot>;
}
"""
    item = await item_for(code, "tsx")
    assert (item["name"], item["files"][0]["content"]) == ("calendar-block", code)
    assert item["dependencies"] == ["@radix-ui/react-slot", "date-fns"]
    assert item["registryDependencies"] == ["calendar", "use-mobile"]
    assert item["cssVars"]["dark"]["destructive-foreground"].startswith("oklch(")


@given(st.text())
@example("A" * 59 + "Bc")
def test_any_name_gives_a_safe_one(name):
    assert re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", slug_of(name))


def test_names_keep_their_words():
    assert list(map(slug_of, ["FAQList", "Top10Cafés", "価格"])) == ["faq-list", "top10-cafes", "component"]
