import pytest

from tests.support.verdicts import component, errors, styled, warnings

CN = 'import { cn } from "@/lib/utils";'


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("text-md", "text-base"),
        ("bg-gray-750", "bg-gray-700"),
        ("hover:bg-primary-600", "no shades of primary"),
        ("to-coral-200", "coral"),
        ("text-grey-500", "text-gray-500"),
        ("itmes-center", "items-center"),
        ("justify-centre", "justify-center"),
        ("shadow-3xl", "shadow-"),
        ("animate-fade-in", "<style>"),
        ("xs:flex", "xs:"),
        ("hovr:underline", "hover:"),
        ("placeholder-opacity-50", "/50"),
        ("flex-column", "flex-col"),
        ("transform-style-3d", "transform-3d"),
        ("grid-cols-auto-fit", "in brackets"),
        ("w-[calc(100%", "space"),
        ("rounded-large", "rounded-lg"),
        ("min-h[4rem]", "min-h-[4rem]"),
        ("w-[3px]p-2", "run together"),
        ("py-", "py-1"),
        ("flex,", "only spaces"),
        ("'underline'}", "expression"),
        ("hover:", "after a variant"),
    ],
)
async def test_a_dead_utility_is_an_error(checker, name, hint):
    (error,) = (await checker.check(styled(f"p-4 {name}"), through="styles")).verdict.diagnostics
    assert (error.code, error.severity, error.line, error.column) == ("dead-class", "error", 4, 28)
    assert hint in error.hint


async def test_names_of_the_authors_own_are_warnings(checker):
    names = "card btn-primary prose dark:prose-invert top-bar order-summary content-wrapper"
    names += " text-container to-do heading-1 slide-2 list-header filter-chip"
    verdict = (await checker.check(styled(names), through="styles")).verdict
    assert verdict.ok
    assert [each.subject for each in verdict.warnings] == names.split()


@pytest.mark.parametrize(
    "code",
    [
        styled(
            "group/a peer dark bg-card text-muted-foreground animate-in fade-in-0 -mt-1 !p-1 w-1/3 transform filter"
        ),
        styled("bg-gradient-to-r flex-shrink-0 flex-grow overflow-ellipsis outline-none shadow-sm blur-sm break-words"),
        component(
            "<p className='animate-wiggle'><style>{css}</style></p>", top="const css = '.animate-wiggle{top:0}';"
        ),
        component("<p className='text-glow'><style>{`.a,.text-glow:hover { top: ${1}px }`}</style></p>"),
        component("<p className='bg-dots' />", body="const find = () => document.querySelector('.bg-dots');"),
        component("<p className={a === 'text-only' ? 'p-1' : 'p-2'} />", top="let a = '';"),
        component("<p className={{ 'text-only': 'p-1' }['text-only']} />"),
        component("<p className={cn(has('bg-thing') && 'p-1')} />", top=CN + "const has = (a: string) => !a;"),
        component("<p className={`p-${1} bg-${'red'}-500 ${'text'}-lg`} />"),
        component("<p className={'text-' + 'lg'} />"),
        component("<p className={'bg-black'.replace('bg-', 'text-')} />"),
        component("<p className={['text-', 'lg'].join('')} />"),
        component("<p className={a + 'lg'} />", top="const a = 'text-';"),
        component("<p className={`${a ? 'bg-' : 'text-'}black`} />", top="let a = '';"),
        component("<p className={a.look} id={a.id} />", top="const a = { id: 'text-only', look: 'p-1' };"),
        component("<p className={a} />", top="const a = 'text-only';", body="const a = 'p-1';"),
        component(
            "<p className={cva('p-1', { variants: { a: { 'text-only': 'p-2' } },"
            "defaultVariants: { a: 'text-only' } })({ a: 'text-only' })} />",
            top='import { cva } from "class-variance-authority";',
        ),
        component('<p className="[&amp;>b]:p-1 p-1\n  m-1" />'),
    ],
)
async def test_no_false_alarm(checker, code):
    assert (await checker.check(code, through="styles")).verdict.diagnostics == []


@pytest.mark.parametrize(
    ("top", "markup"),
    [
        ("const a = 'DEAD';", "<p className={a} />"),
        ("const a = Date.now() ? 'p-1' : 'DEAD';", "<p className={`m-1 ${a}`} />"),
        ("const a = `m-1${Date.now() ? ' DEAD' : ''}`;", "<p className={a} />"),
        ("const a = 'm-1 ' + (Date.now() ? 'DEAD' : '');", "<p className={a} />"),
        ("const a = ['m-1', Date.now() && 'DEAD'].filter(Boolean).join(' ');", "<p className={a} />"),
        (CN + "const a = cn(['m-1'], { 'DEAD': true });", "<p className={a} />"),
        ("const cn = (...a: string[]) => a.join(' '); const a = cn('DEAD');", "<p className={a} />"),
        ("const a: Record<string, string> = { x: 'p-1', y: 'DEAD' }; let k = '';", "<p className={a[k] ?? 'p-2'} />"),
        ("const a = [{ look: 'DEAD' }];", "<>{a.filter(Boolean).map((each) => <p className={each.look} />)}</>"),
        ("const a = [{ look: 'DEAD' }] as const;", "<>{a.map(({ look }) => <p className={look} />)}</>"),
        ("function a(k: number) { switch (k) { case 1: return 'DEAD'; } return ''; }", "<p className={a(1)} />"),
        ("const A = ({ tone = 'DEAD' }) => <p className={tone} />;", "<A />"),
        ("const A = (p: { tone: string }) => <p className={p.tone} />; const a = <A tone='DEAD' />;", "a"),
        (
            "import { useState } from 'react'; const A = () => { const [a] = useState([{ b: 'DEAD' }]);"
            "return <p className={a[0].b} />; };",
            "<A />",
        ),
        ("let a = 'p-1'; if (Date.now()) a += ' DEAD';", "<p className={a} />"),
        (
            "import { cva } from 'class-variance-authority'; const a = cva('', { variants: { b: { c: 'DEAD' } } });",
            "<p className={a()} />",
        ),
        ("const a = () => document.body.classList.add('DEAD');", "<p />"),
    ],
)
async def test_classes_are_followed_to_where_they_are_written(checker, top, markup):
    top = top.replace("DEAD", "bg-zinc-850")
    checked = await checker.check(component(markup, top=top), through="styles")
    assert errors(checked) == [("styles", "dead-class", 1)]
    assert checked.verdict.errors[0].column == top.index("bg-zinc") + 1


async def test_a_repeated_class_is_one_error_that_names_its_other_lines(checker):
    code = component("<p className='text-md' />", body="const a = <p className='text-md' />;")
    (error,) = (await checker.check(code, through="styles")).verdict.errors
    assert error.line == 3
    assert "line 4" in error.hint


async def test_a_missing_colour_or_variant_is_one_error(checker):
    code = styled("bg-coral-50 hover:text-coral-700 xs:flex xs:p-2 bg-gray-750 bg-gray-850")
    subjects = [each.subject for each in (await checker.check(code, through="styles")).verdict.errors]
    assert subjects == ["*-coral-*", "xs:*", "bg-gray-750", "bg-gray-850"]


@pytest.mark.parametrize(
    ("top", "classes", "expected"),
    [
        ("const a = ['lime', 'teal'];", "`bg-${each}-700`", [("styles", "assembled-class", 4)]),
        ("const a = ['late', 'lost'];", "`bg-${each}-700`", [("styles", "dead-class", 4)]),
        ("const a = ['lime']; // bg-lime-700", "`bg-${each}-700`", []),
        ("const a = ['bg-lime-700'];", "each.replace('bg', 'text')", [("styles", "assembled-class", 4)]),
        ("const a = [false];", "`p-1 ${each && 'p-2'}`", []),
    ],
)
async def test_classes_that_only_the_page_shows(checker, top, classes, expected):
    code = component(f"<>{{a.map((each, i) => <p key={{i}} className={{{classes}}}>Hello</p>)}}</>", top=top)
    checked = await checker.check(code, through="render")
    assert (errors(checked), warnings(checked)) == (expected, [])
    assert (await checker.check(code, through="styles")).verdict.ok
