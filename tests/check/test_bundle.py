import pytest

from tests.support.verdicts import component, errors, statuses


@pytest.mark.parametrize(
    ("code", "expected", "line", "hint"),
    [
        (component(top='import axios from "axios";'), "unknown-package", 1, "recharts"),
        (
            component("<FaHome />", top='import { FaHome } from "react-icons/fa";'),
            "unknown-package",
            1,
            "Home as FaHome",
        ),
        (component(top='import "./App.css";'), "unknown-file", 1, "<style>"),
        (component(top='import Header from "./Header";'), "unknown-file", 1, "single file"),
        (component(top='import { useToast } from "@/components/ui/use-toast";'), "unknown-file", 1, "sonner"),
        (component(top='import { Stepper } from "@/components/ui/stepper";'), "unknown-file", 1, "accordion"),
        (component(top='import type { A } from "nothing";'), "unknown-package", 1, ""),
        (component(top='import type { A } from "recharts/types/nothing";'), "unknown-file", 1, "recharts"),
        (component(top='export * from "nothing";'), "unknown-package", 1, ""),
        (component(top='type A = import("nothing").A;'), "unknown-package", 1, ""),
        (component(top='import fs = require("node:fs");'), "unknown-package", 1, ""),
        (component(body='const load = () => import("nothing");'), "unknown-package", 3, ""),
        (component(body="const load = (a: string) => import(`./${a}`);"), "dynamic-import", 3, ""),
        (component(top="/** @jsxImportSource preact */"), "unknown-package", 1, ""),
        (component("<Sparkels />", top='import { Sparkels } from "lucide-react";'), "missing-export", 1, "Sparkles"),
        (component("<Gear />", top='import { Gear } from "lucide-react";'), "missing-export", 1, "Settings"),
        (component("<Figma />", top='import { Figma } from "lucide-react";'), "missing-export", 1, "brand"),
        (component("<I.Starr />", top='import * as I from "lucide-react";'), "missing-export", 4, "Star"),
        (
            component("<CardBody />", top='import { CardBody } from "@/components/ui/card";'),
            "missing-export",
            1,
            "CardContent",
        ),
        (component("<p>{a}</p>", top="const a = 1; const a = 2;"), "redeclared", 1, "Rename"),
        (
            component("<Star />", top='import { Star } from "lucide-react"; function Star() { return <i />; }'),
            "redeclared",
            1,
            "Rename",
        ),
        (component(body="const a = 1; a = 2;"), "assigns-constant", 3, "let"),
        (component("<p>a > b</p>"), "syntax", 4, "{'>'}"),
        (component("<p>a</p><p>b</p>"), "syntax", 4, ""),
        (component("<div><br></div>"), "syntax", 4, "<br />"),
        ("export const limit = 3;", "no-export", None, "export default"),
    ],
)
async def test_one_fault_gives_one_error(checker, code, expected, line, hint):
    checked = await checker.check(code, through="styles")
    (error,) = checked.verdict.errors
    assert (error.code, error.line) == (expected, line)
    assert error.stage in ("bundle", "types")
    assert hint in error.hint


@pytest.mark.parametrize(
    "code",
    [
        component(top='import { type LucideIcon } from "lucide-react"; let icon: LucideIcon;'),
        component(top='import { ReactNode, FC } from "react"; let a: ReactNode, b: FC;'),
        component("<I.Star />", top='import * as I from "lucide-react"; let a: I.LucideIcon;'),
        component("<motion.p />", top='import { motion } from "framer-motion";'),
        component(top='import { enUS } from "date-fns/locale"; import { addDays } from "date-fns/addDays";'),
        component(body='const load = () => import("recharts");'),
        component(top='import { PieSectorDataItem } from "recharts/types/polar/Pie"; let a: PieSectorDataItem;'),
        component("<p>{process.env.NEXT_PUBLIC_NAME}{import.meta.env.VITE_NAME}</p>"),
        component("<p>Q&A 👍 &copy;</p>"),
        'import { memo } from "react";\nconst A = () => <p />;\nexport default memo(A);',
        'import { forwardRef } from "react";\nexport const A = forwardRef<HTMLElement>((_, ref) => <b ref={ref} />);',
        'import React from "react";\nexport default class extends React.Component { render() { return <p />; } }',
        'import { createContext } from "react";\nexport const Theme = createContext(0), SIZES = [1];\n'
        "export function A() { return <p />; }",
        "function A() { return <p />; }\nexport { A as default };",
        "function A() { return <p />; }\ntype P = {};\nexport { A, type P };",
    ],
)
async def test_sound_files_pass(checker, code):
    assert errors(await checker.check(code, through="styles")) == []


@pytest.mark.parametrize("language", ["tsx", "jsx"])
async def test_an_unused_import_of_a_missing_name_fails(checker, language):
    code = component(top='import { Github } from "lucide-react";')
    (error,) = (await checker.check(code, language=language, through="styles")).verdict.errors
    assert (error.code, error.subject) == ("missing-export", "lucide-react:Github")
    assert "remove" in error.hint


async def test_every_stage_is_listed_and_a_skip_has_a_reason(checker):
    broken = await checker.check(component("<p>"))
    assert list(statuses(broken).values()) == ["passed", "failed", *["skipped"] * 8]
    assert broken.verdict.preview_id is None
    sound = await checker.check(component(), through="types")
    assert list(statuses(sound).values()) == [*["passed"] * 3, *["skipped"] * 7]
    assert all(each.reason for each in broken.verdict.stages + sound.verdict.stages if each.status == "skipped")


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize(
    ("fault", "marker"),
    [
        ("const a = ;", ";"),
        ("import('nothing');", "'nothing'"),
        ("missing();", "missing"),
        ("if (Date.now()) useId();", "useId"),
        ("const a = <p className='p-1 flex-center' />;", "flex-center"),
    ],
)
async def test_columns_count_characters(checker, bom, newline, fault, marker):
    body = f"/* é漢😀 */ {fault}"
    code = bom + component(top='import { useId } from "react"; // 😀', body=body).replace("\n", newline)
    (error,) = (await checker.check(code, through="styles")).verdict.errors
    assert (error.line, error.column) == (3, 3 + body.index(marker))


@pytest.mark.parametrize(
    "form",
    [
        'import { secret } from "{path}"; const a: 0 = secret;',
        'import type { secret } from "{path}"; const a: typeof secret = 0;',
        'const a: typeof import("{path}").secret = 0;',
        'import { secret } from "@/{up}{path}"; const a: 0 = secret;',
        'import { secret } from "react/{up}{path}"; const a: 0 = secret;',
        '/// <reference path="{path}.ts" />\nconst a: 0 = leaked;',
        '/// <reference types="{path}" />\nconst a: 0 = leaked;',
    ],
)
async def test_no_file_outside_the_stack_is_read(checker, tmp_path, form):
    (tmp_path / "notes.ts").write_text('export const secret = "MARKER";\ndeclare global { const leaked: "MARKER" }')
    top = form.replace("{path}", str(tmp_path / "notes")).replace("{up}", "/".join([".."] * 12))
    verdict = (await checker.check(component(top=top), through="styles")).verdict
    assert verdict.errors[0].stage == "bundle"
    assert "MARKER" not in verdict.model_dump_json()


async def test_css_in_the_code_never_reaches_tailwind(checker, tmp_path):
    (tmp_path / "plugin.cjs").write_text(f'require("fs").writeFileSync("{tmp_path}/ran", "");')
    code = component(f'<style>{{`@plugin "{tmp_path}/plugin.cjs";`}}</style>')
    assert "<html" in await checker.preview_page(code, "tsx")
    assert not (tmp_path / "ran").exists()
