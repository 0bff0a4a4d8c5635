import io

import pytest
from PIL import Image

from tests.check.browser.samples import app, marked_line, read_samples


@pytest.mark.parametrize(("code", "expected"), read_samples("broken.txt"))
async def test_a_broken_component_fails_at_its_line(judge, code, expected):
    [error] = (await judge(code)).errors
    assert f"{error.stage} {error.code}" == expected, error.message
    assert marked_line(code) in (error.line, None)
    assert error.hint


@pytest.mark.parametrize(("code", "expected"), read_samples("sound.txt"))
async def test_a_sound_component_passes(judge, code, expected):
    verdict = await judge(code)
    assert verdict.errors == []
    assert {each.code for each in verdict.warnings if each.stage in ("render", "interact")} == set(expected.split())


async def test_a_crash_says_which_steps_led_to_it(judge):
    body = "const [n, set] = useState(0); return <button onClick={() => set(n + 1)}>Next{'abc'[n].length}</button>"
    [error] = (await judge(app(body))).errors
    assert error.message.endswith('(after: click "Next1" 3 times)')


async def test_the_subject_does_not_depend_on_particulars(judge):
    errors = [
        (await judge(app(f"throw new Error('Order {n} of \"{who}\" is gone')"))).errors for n, who in ["1a", "2b"]
    ]
    assert errors[0][0].subject == errors[1][0].subject == "Order of is gone"


async def test_axe_warns_at_the_element(judge):
    verdict = await judge(
        app('return <div>\n<img src="/a.png" />\n<p className="text-gray-400">Pale</p></div>'), "a11y"
    )
    assert verdict.ok
    assert {(each.code, each.line) for each in verdict.warnings} == {("image-alt", 3), ("color-contrast", 4)}


async def test_white_text_on_white_is_told_once(judge):
    verdict = await judge(app('return <p className="text-white">Reset</p>'), "a11y")
    assert [(each.severity, each.code) for each in verdict.diagnostics] == [("error", "unreadable-text")]


async def test_stages_after_a_failed_render_are_skipped_with_the_reason(judge):
    stages = (await judge(app("return null"), "accept")).stages[-5:]
    assert [each.status for each in stages] == ["failed"] + ["skipped"] * 4
    assert all(each.reason for each in stages[1:])


async def test_the_screenshot_shows_the_component(checker):
    checked = await checker.check(app('return <div className="h-screen bg-[#f00]">Red</div>'), through="a11y")
    red, green, _ = Image.open(io.BytesIO(checked.screenshot)).getpixel((600, 400))
    assert red > 240 > 15 > green


@pytest.mark.slow
async def test_a_board_of_transitions_is_no_hang(judge):
    body = """const [turn, setTurn] = useState(0);
    useEffect(() => void setInterval(() => setTurn((each) => each + 1), 100), []);
    const cell = (_, at) => <p key={at} className={`size-2 transition-colors ${(at + turn) % 2 ? "bg-black" : ""}`} />;
    return <div className="flex flex-wrap">{Array.from({ length: 3000 }, cell)}</div>;"""
    assert (await judge(app(body))).errors == []


async def test_an_endless_feed_is_scrolled_only_so_far(judge):
    body = """const [pages, setPages] = useState(1), end = useRef(null);
    useEffect(() => {
      const observer = new IntersectionObserver(([seen]) => seen.isIntersecting && setPages(pages + 1));
      observer.observe(end.current);
      return () => observer.disconnect();
    }, [pages]);
    return <div style={{ paddingTop: pages * 1000 }}><p ref={end}>{pages > 8 ? "Far" : "Near"}</p></div>;"""
    assert (await judge(app(body), accept=[{"not_see": "Nothing"}, {"see": "Near"}])).errors == []


async def test_a_step_can_click_what_shows_only_under_the_pointer(judge):
    body = """const [gone, setGone] = useState(false);
    const button = <button className="hidden group-hover:inline" onClick={() => setGone(true)}>Delete</button>;
    return gone ? <p>Empty</p> : <p className="group">Milk {button}</p>;"""
    assert (await judge(app(body), accept=[{"click": "Delete"}, {"see": "Empty"}])).errors == []


@pytest.mark.parametrize(
    "handler",
    [
        "document.startViewTransition(done)",
        "box.current.scrollTo({ top: 300, behavior: 'smooth' })",
        "box.current.scrollTop = 300",
        "new AudioContext().resume().then(done)",
        "navigator.wakeLock.request().then(done)",
        "AbortSignal.timeout(500).onabort = done",
    ],
)
async def test_what_waits_on_the_browser_is_answered(judge, handler):
    body = f"""const [said, say] = useState("Go"), box = useRef(null), done = () => say("Done");
    const tall = <div ref={{box}} onScroll={{done}} className="h-8 overflow-auto"><p className="h-screen" /></div>;
    return <div><button onClick={{() => {handler}}}>{{said}}</button>{{tall}}</div>;"""
    assert (await judge(app(body), accept=[{"click": "Go"}, {"see": "Done"}])).errors == []
