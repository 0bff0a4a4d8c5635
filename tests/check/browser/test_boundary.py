"""What generated code cannot do: reach a network, leave state behind, or take the checker down."""

import asyncio
import contextlib
import select
import socket
import subprocess
import sys
import time

import psutil
import pytest

from gridweave.check.browser import devtools, tab
from gridweave.check.checker import Checker
from gridweave.errors import ToolchainError
from gridweave.install.browser import ensure_browser
from gridweave.settings import Settings
from tests.check.browser.samples import app

FINE = app("return <p>Fine</p>")


@pytest.fixture
def listener():
    """TCP and UDP sockets of our own. `reached()` says whether anything came to either."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        yield f"127.0.0.1:{tcp.getsockname()[1]}", lambda: bool(select.select([tcp, udp], [], [], 0.3)[0])


def browsers(process=None):
    return [each for each in (process or psutil.Process()).children(recursive=True) if _is_browser(each)]


def _is_browser(process):
    with contextlib.suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE and any(
            word in process.name().lower() for word in ("chrom", "headless")
        )


async def test_the_page_reaches_no_address(judge, listener):
    address, reached = listener
    tries = """
      const url = "http://ADDRESS/";
      const each = [
        () => fetch(url),
        () => new WebSocket("ws://ADDRESS"), () => new EventSource(url), () => navigator.sendBeacon(url),
        () => { const request = new XMLHttpRequest(); request.open("GET", url); request.send(); },
        () => (new Image().src = url), () => new Audio(url).load(), () => new Worker(url), () => open(url),
        () => { const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:ADDRESS" }] });
                peer.createDataChannel("a"); peer.setLocalDescription(); },
      ];
      for (const attempt of each) try { attempt(); } catch {}
    """
    markup = f"""
      <img src="http://ADDRESS/a"><link rel="stylesheet" href="http://ADDRESS/b">
      <link rel="preconnect" href="http://ADDRESS">
      <iframe src="http://ADDRESS/c"></iframe><p style="background: url(http://ADDRESS/d)">Text</p>
      <iframe srcdoc='<script>{tries}; location = url</script>'></iframe>
    """
    body = f"""
      useEffect(() => {{ {tries} }}, []);
      return <div>
        <div dangerouslySetInnerHTML={{{{ __html: `{markup}` }}}} />
        <a href="http://ADDRESS/e" target="_blank" onClick={{(e) => e.stopPropagation()}}>Link</a>
        <form action="http://ADDRESS/f" onSubmit={{(e) => e.stopPropagation()}}><button>Send</button></form>
        <button onClick={{() => (location.href = "http://ADDRESS/g")}}>Go</button>
      </div>"""
    verdict = await judge(app(body).replace("ADDRESS", address))
    assert verdict.ok
    assert "blocked-request" in {each.code for each in verdict.warnings}
    assert not reached()


async def test_the_browser_itself_has_no_route(listener):
    """With no policy and no stand-ins in the way."""
    address, reached = listener
    chromium = await devtools.Chromium.launch(ensure_browser(Settings.load().browser))
    try:
        target = await chromium.send("Target.createTarget", url="about:blank")
        session = (await chromium.send("Target.attachToTarget", **target, flatten=True))["sessionId"]
        gather = f"""new Promise((resolve) => {{
          const urls = ["stun:{address}", "turn:{address}?transport=tcp"];
          const peer = new RTCPeerConnection({{ iceServers: [{{ urls, username: "a", credential: "b" }}] }});
          peer.createDataChannel("a");
          peer.setLocalDescription().then(() => setTimeout(resolve, 300));
        }})"""
        assert "exceptionDetails" not in await chromium.send(
            "Runtime.evaluate", session, expression=gather, awaitPromise=True
        )
        assert (await chromium.send("Page.navigate", session, url=f"http://{address}/"))["errorText"]
        assert not reached()
    finally:
        await chromium.close()


async def test_nothing_is_left_for_the_next_check(judge):
    code = app("""
      const left = [window.mark, [].mark, React.Children.mark, localStorage.mark,
        document.cookie, window.name, history.state];
      if (!useRef(left.every((each) => !each)).current) throw new Error(JSON.stringify(left));
      useEffect(() => {
        window.mark = Array.prototype.mark = React.Children.mark = localStorage.mark = window.name = "a";
        document.cookie = "a=b";
        history.replaceState("a", "");
        for (const reach of [() => top.document, () => indexedDB.open("a"), () => caches]) {
          try { reach(); } catch { continue; }
          throw new Error(`Reached ${reach}`);
        }
      }, []);
      return <p>Clean</p>""")
    assert [(await judge(code, "render")).errors for _ in range(2)] == [[], []]


async def test_chance_and_time_are_the_same_in_every_check(judge):
    code = app(
        """useEffect(() => void setTimeout(() => {
          throw new Error([new Date().toLocaleString(), performance.now(), Math.random(), crypto.randomUUID()].join());
        }, 250), []);
        return <LineChart width={99} height={99} />""",
        'import { LineChart } from "recharts";',
    )
    verdicts = [*await asyncio.gather(*(judge(code, "render") for _ in range(3))), await judge(code, "render")]
    [message] = {verdict.errors[0].message for verdict in verdicts}
    assert message.startswith("6/17/2026, 10:30:00")


async def test_a_hang_fails_at_its_loop_and_harms_no_other_check(checker, kept_previews, monkeypatch):
    monkeypatch.setattr(tab, "HANG_SECONDS", 1)
    body = """function count() {
      let left = 5;
      while (left !== 0) {
        for (const each of [1, 2]) left -= each * 2;
      }
    }
    return <button onClick={count}>Count</button>"""
    hanging = asyncio.create_task(checker.check(app(body)))
    assert (await checker.check(FINE)).verdict.ok
    assert not hanging.done()
    verdict = (await hanging).verdict
    assert [(each.stage, each.code, each.line) for each in verdict.errors] == [("interact", "hang", 4)]
    assert kept_previews.saved[verdict.preview_id]["hung"]
    assert (await checker.check(FINE)).verdict.ok


async def test_many_timers_that_each_end_are_no_hang(judge, monkeypatch):
    monkeypatch.setattr(tab, "HANG_SECONDS", 1)
    code = app(
        "useEffect(() => void setInterval(() => { for (let n = 0; n < 2e8; n++); }, 100), []); return <p>Busy</p>"
    )
    assert (await judge(code, "render")).errors == []


@pytest.mark.parametrize("item", ["new Array(1e6).fill(0.5)", "new Uint8Array(1e8).fill(1)"])
async def test_runaway_memory_fails_that_check_alone(judge, item):
    [error] = (await judge(app(f"const all = []; for (;;) all.push({item});"), "render")).errors
    assert error.code == "out-of-memory"
    assert (await judge(FINE)).ok


async def test_a_dead_browser_is_replaced_and_the_check_retried():
    others = browsers()
    checker = Checker(Settings.load().browser)
    try:
        await checker.check(FINE)
        slow = asyncio.create_task(checker.check(app("for (let n = 0; n < 1e9; n++); return <p>Slow</p>")))
        await asyncio.sleep(0.2)
        for process in set(browsers()) - set(others):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        assert (await slow).verdict.ok
    finally:
        await checker.close()


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("libnss3.so is missing", r"libnss3\.so is missing"),
        ("[0102/135902.47:ERROR:zygote_host_impl_linux.cc:128] No usable sandbox! If this is", "has no sandbox here"),
    ],
)
async def test_a_browser_that_cannot_start_is_our_fault(tmp_path, said, told):
    broken = tmp_path / "my browser"
    broken.write_text(f"#!/bin/sh\necho '{said}' >&2\nexit 127\n")
    broken.chmod(0o755)
    checker = Checker(str(broken))
    with pytest.raises(ToolchainError, match=told):
        await checker.check(FINE)
    await checker.close()


@pytest.mark.timeout(60)
def test_no_browser_outlives_a_killed_process():
    script = """if True:
        import asyncio
        from gridweave.check.checker import Checker
        from gridweave.settings import Settings

        async def main():
            checker = Checker(Settings.load().browser)
            await checker.start()
            asyncio.get_running_loop().call_later(0.7, lambda: print(flush=True))
            await checker.check("export default function App() { for (;;); }")

        asyncio.run(main())
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        running = browsers(psutil.Process(process.pid))
        process.kill()
    assert running
    while any(map(_is_browser, running)):  # The test's own timeout bounds this.
        time.sleep(0.05)
