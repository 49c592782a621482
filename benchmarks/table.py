import os
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.servers import CORES, Product
from tests.support import hands
from tests.support.practising import install
from tests.support.services import program

#: Delays the play socket itself, by half the round trip each way.
SLOW_SOCKET = """
window.WebSocket = class extends WebSocket {
  send(text) { setTimeout(() => super.send(text), %(half)d); }
  set onmessage(handle) {
    super.onmessage = handle && ((event) => setTimeout(() => handle(event), %(half)d));
  }
};
"""

#: Takes a move from the cards in view every half second, and waits only when there is none.
PLAYER = """async () => {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const value = (place) => "A23456789TJQK".indexOf(place.dataset.card[0]) + 1;
  const table = document.querySelector("[data-table]");
  const shown = [];
  let parked = [];
  const began = performance.now();
  for (let moves = 0; moves < 32; ) {
    const cards = [...table.querySelectorAll("[data-card]")];
    const pairs = cards.flatMap((a) => cards.map((b) => [a, b]));
    const court = cards.find((card) => value(card) > 10 && !parked.includes(value(card)));
    const move = pairs.find(([a, b]) => value(a) + value(b) === 11) ?? (court && [court]);
    if (!move) { await sleep(2); continue; }
    if (move.length === 1) parked = parked.length === 2 ? [] : [...parked, value(court)];
    const [pause, tapped] = [sleep(500), performance.now()];
    move.forEach((card) => card.click());
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    shown.push(performance.now() - tapped);
    if (++moves < 32) await pause;
  }
  while (table.dataset.status !== "won") await sleep(2);
  return [performance.now() - began, shown];
}"""

WEIGHT = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].map((e) => [e.name, e.encodedBodySize])"""


def table(round_trip=200):
    """In Chromium at a phone's size: page weight, a tap, a slow network, and cached practice."""
    with Product() as server, sync_playwright() as playwright:
        os.sched_setaffinity(0, CORES)
        shell = program("chromium-headless-shell", "chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=shell)
        took_ms = []
        for delay in (0, round_trip):
            page = browser.new_page(base_url=server.url, viewport={"width": 360, "height": 640})
            page.add_init_script(SLOW_SOCKET % {"half": delay // 2})
            hands.start(page)
            files = dict(page.evaluate(WEIGHT))
            ms, shown = page.evaluate(PLAYER)
            took_ms.append(ms)
        assert not [name for name in files if "brython" in name]
        print(f"The race page and its {len(files) - 1} files: {sum(files.values()) / 1000:.0f} kB")
        print(f"Tap to paint: median {statistics.median(shown):.0f} ms, worst {max(shown):.0f} ms")
        print(f"A {round_trip} ms round trip costs {took_ms[1] / took_ms[0] - 1:.1%} of a game")

        page.goto("/")
        install(page)
        server.stop()
        for game in ("elevens", "eleven-triangle"):
            page.goto(f"/practice/{game}/", wait_until="commit")
            ready = "() => document.querySelector('[data-card]') && performance.now()"
            print(
                f"Cached {game} is playable in {page.wait_for_function(ready).json_value():.0f} ms"
            )
