"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, through the W3C's protocols."""

import itertools
import json
import os
import signal
from contextlib import ExitStack, suppress

import httpx
from websockets.sync.client import connect

from tests.support.services import Service, eventually, program

_CENTRE = """(() => {{
  const element = document.querySelector({selector});
  if (!element) return null;
  element.scrollIntoView({{ block: "nearest" }});
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(x, y)) ? {{ x, y }} : null;
}})()"""


class Browser(Service):
    def __init__(self):
        super().__init__()
        self.opened = ExitStack()
        self._aside = itertools.cycle([-8, 8])
        home = dict.fromkeys(("HOME", "TMPDIR"), str(self.folder))
        self.options = {"env": {"PATH": os.environ["PATH"]} | home}

    def click(self, selector):
        """With the mouse, once nothing covers it."""
        point = eventually(lambda: self.evaluate(_CENTRE.format(selector=json.dumps(selector))), 60)
        # Two quick clicks on one spot would be a double-click, which the table counts once.
        point["x"] += next(self._aside)
        steps = [{"type": "pointerMove", "duration": 0, **point}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def close(self):
        self.opened.close()
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
        super().close()


class Firefox(Browser):
    def __init__(self):
        firefox = program("firefox-esr", "firefox-esr")
        super().__init__()
        # It then finds no server of Mozilla's to call.
        (self.folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
        self.command = [firefox, "--headless", "--profile", self.folder]
        self.command += ["--remote-debugging-port", self.port]
        self._ids = itertools.count()

    def is_ready(self):
        return "WebDriver BiDi listening" in self.log

    def open(self):
        address = f"ws://127.0.0.1:{self.start().port}/session"
        self._socket = self.opened.enter_context(connect(address, proxy=None))
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        return json.loads(
            self._ask("script.evaluate", target=self._tab, **script)["result"]["value"]
        )

    def perform(self, actions):
        self._ask("input.performActions", actions=actions, **self._tab)


class WebKit(Browser):
    def __init__(self):
        screen = [program("xvfb-run", "xvfb xauth"), "--auto-servernum"]
        driver = program("WebKitWebDriver", "webkit2gtk-driver")
        super().__init__()
        self.command = [*screen, driver, f"--port={self.port}"]

    def open(self):
        client = httpx.Client(timeout=60, trust_env=False)
        self._http = self.opened.enter_context(client)
        self._url = f"http://127.0.0.1:{self.start().port}/session"
        self._url += "/" + self._ask("", capabilities={})["sessionId"]

    def _ask(self, path, **body):
        answer = self._http.post(self._url + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._ask("/actions", actions=actions)
