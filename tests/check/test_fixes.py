import pytest

from tests.support.verdicts import component, styled

CARD = 'import { Card } from "@/components/ui/card";'
CHART = 'import { LineChart } from "recharts";'


async def fixed(checker, code, language="tsx"):
    failed = await checker.check(code, language=language, through="styles")
    assert not failed.verdict.ok
    return await checker.fix(failed, through="styles")


@pytest.mark.parametrize(
    ("top", "markup", "expected"),
    [
        ("", "<Badge>New</Badge>", 'import { Badge } from "@/components/ui/badge";'),
        ("", '<Calendar className="h-4 w-4" />', 'import { Calendar } from "lucide-react";'),
        ("", '<Calendar mode="single" />', 'import { Calendar } from "@/components/ui/calendar";'),
        ("", '<Link href="/">Home</Link>', 'import Link from "next/link";'),
        ("", '<Image src="/a.png" alt="" width={1} height={1} />', 'import Image from "next/image";'),
        ("", "<Lock size={12} />", 'import { Lock } from "lucide-react";'),
        ("", "<motion.p />", 'import { motion } from "motion/react";'),
        ("", '<p className={cn("p-1")} />', 'import { cn } from "@/lib/utils";'),
        ("", '<p>{format(new Date(), "P")}</p>', 'import { format } from "date-fns";'),
        ("", "<Drawer open><p /></Drawer>", 'import { Drawer } from "@/components/ui/drawer";'),
        ("const a = [{ icon: Users }];", "<p />", 'import { Users } from "lucide-react";'),
        ("const a = [{ icon: Map }];", "<p>{a.map(({ icon: I }) => <I />)}</p>", 'import { Map } from "lucide-react";'),
        ("let a: FormEvent;", "<p />", 'import type { FormEvent } from "react";'),
        ("import { useId } from 'react'; let a: JSX.Element;", "<p />", "import { useId, type JSX } from 'react';"),
        ("import { useId } from 'react'", "<React.Fragment />", "import React, { useId } from 'react'"),
        ("'use client'", "<p>{useId()}</p>", "'use client'\nimport { useId } from \"react\";"),
        ("import { motion } from 'framer-motion'", "<AnimatePresence />", "{ motion, AnimatePresence } from 'framer"),
        (CHART, "<LineChart><Tooltip /></LineChart>", 'import { LineChart, Tooltip } from "recharts";'),
        (CHART, "<Label>Name</Label>", 'import { Label } from "@/components/ui/label";'),
        ("", "<BarChart data={[]}><Bar dataKey='a' /></BarChart>", 'import { BarChart, Bar } from "recharts";'),
        (
            'import { Card, Button, CardTitle } from "@/components/ui/card";',
            "<Card><CardTitle /><Button>Go</Button></Card>",
            'import { Card, CardTitle } from "@/components/ui/card";\nimport { Button } from "@/components/ui/button";',
        ),
        (
            "import { Card, Badge, CardTitle as T } from '@/components/ui'",
            "<Card><T /><Badge /></Card>",
            "import { Card, CardTitle as T } from '@/components/ui/card'\n"
            "import { Badge } from '@/components/ui/badge'",
        ),
        ('import { Card } from "./components/ui/Card";', "<Card />", CARD),
        ('import Card from "@/components/ui/card";', "<Card />", CARD),
        ('import Bell, { Star } from "lucide-react";', "<p><Bell /><Star /></p>", 'import { Star, Bell } from "lucide'),
        ('import Up from "lucide-react/icons/arrow-up";', "<Up />", 'import { ArrowUp as Up } from "lucide-react";'),
        ('import { motion } from "motion";', "<motion.p />", 'import { motion } from "motion/react";'),
        ('import { Link } from "next/link";', '<Link href="/">a</Link>', 'import Link from "next/link";'),
        ('import { Calender } from "lucide-react";', "<p>Calender <Calender /></p>", "<p>Calender <Calendar /></p>"),
        ('import { Calender } from "lucide-react"; const a = { Calender };', "<p />", "{ Calendar as Calender }"),
        ('import { CalenderIcon } from "lucide-react";', "<CalenderIcon />", "<Calendar />"),
        ('import { Clok } from "lucide-react";', "<Clok />", "<Clock />"),
        ('import { FaHeart } from "lucide-react";', "<FaHeart />", "<Heart />"),
        ('import { LeftArrow } from "lucide-react";', "<LeftArrow />", "<ArrowLeft />"),
    ],
)
async def test_imports_are_mended(checker, top, markup, expected):
    repaired = await fixed(checker, component(markup, top=top))
    assert expected in repaired.checked.code
    assert repaired.checked.verdict.ok
    assert repaired.changes


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("bg-opacity-50 p-1 bg-black", "p-1 bg-black/50"),
        ("text-sm text-white text-opacity-80 text-center", "text-sm text-white/80 text-center"),
        ("border border-2 border-red-500 border-opacity-20", "border border-2 border-red-500/20"),
        ("bg-black bg-opacity-0 hover:bg-opacity-50", "bg-black/0 hover:bg-black/50"),
        ("hover:blur-0 text-coolGray-500", "hover:blur-none text-gray-500"),
        ("ring-1 ring-black ring-opacity-5", "ring-1 ring-black/5"),
        ("divide-y divide-gray-200 divide-opacity-50", "divide-y divide-gray-200/50"),
        ("placeholder-gray-400 placeholder-opacity-75", "placeholder-gray-400/75"),
        ("bg-[#123456] bg-opacity-[0.15]", "bg-[#123456]/[0.15]"),
    ],
)
async def test_tailwind_3_classes_are_rewritten(checker, before, after):
    assert (await fixed(checker, styled(before))).checked.code == styled(after)


@pytest.mark.parametrize(
    "code",
    [
        component("<Badge />"),
        component("<Sidebar />"),
        component("<p>{add(1, 2)}{progress}</p>"),
        component("<Github />", top='import { Github } from "lucide-react";'),
        component("<Fire />", top='import { Fire } from "lucide-react";'),
        component("<Framer />", top='import { Framer } from "lucide-react";'),
        component('<Button variant="fancy">Go</Button>'),
        component("<Card><Stepper /></Card>", top='import { Card, Stepper } from "@/components/ui";'),
        component("<Button>Go</Button>", top='import { Button } from "@mui/material";'),
        styled("bg-opacity-50"),
        styled("bg-zinc-850"),
        "function A() { return <p />; }\nfunction B() { return <p />; }",
    ],
)
async def test_what_is_uncertain_gets_only_a_hint(checker, code):
    assert await fixed(checker, code) is None


@pytest.mark.parametrize(
    "code",
    [
        component('<Image src="/a.png" alt="A" />'),
        component("<Map size={1} />", body="const seen = new Map();"),
    ],
)
async def test_an_import_that_crashes_the_page_is_not_kept(checker, code):
    assert await checker.fix(await checker.check(code, language="jsx")) is None


async def test_a_fix_that_only_uncovers_a_crash_is_kept(checker):
    repaired = await checker.fix(await checker.check(component(body="useState(JSON.parse('{'));")))
    assert [each.code for each in repaired.checked.verdict.errors] == ["invalid-json"]


async def test_a_slip_for_a_local_name_is_not_taken_for_an_import(checker):
    body = "const [yearly, setYearly] = useState(false);"
    code = component("<p onClick={() => setYear(!yearly)} />", top='import { useState } from "react";', body=body)
    checked = await checker.check(code, language="jsx", through="styles")
    assert checked.verdict.errors[0].hint == "Did you mean 'setYearly'?"
    assert await checker.fix(checked) is None


async def test_the_component_that_uses_the_others_is_exported(checker):
    code = "function Page() { return <Row />; }\nconst Row = () => <p />;\n"
    assert (await fixed(checker, code)).checked.code == code + "\nexport default Page;\n"


async def test_fixes_add_up_and_leave_the_rest_alone(checker):
    markup = '<p className="bg-black bg-opacity-50 text-md">😀 <Star size={1} />{useId()}</p>'
    code = "\ufeff" + component(markup, top="// é").replace("\n", "\r\n")
    repaired = await fixed(checker, code, "jsx")
    imports = 'import { Star } from "lucide-react";\r\nimport { useId } from "react";\r\n\r\n'
    assert repaired.checked.code == "\ufeff" + imports + code[1:].replace("bg-black bg-opacity-50", "bg-black/50")
    assert len(repaired.changes) == 3
    assert [each.subject for each in repaired.checked.verdict.errors] == ["text-md"]
