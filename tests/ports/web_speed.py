"""Measures the browser's build: a first visit on loopback, and one thread's waves beside Linux's.

Run it with the Python of tests/ports/environment.yml, after `./run build web` and `./run --version`.
"""

import json
import statistics
import subprocess
import time

from browser import ROOT, launch, plain_host
from playwright.sync_api import sync_playwright

BENCH = ["bench", "--only", "waves", "--backend", "cpu", "--threads", "1", "--json"]
# The second picture of the waves, whose time is no longer zero.
MOVING = """phasorWatch = (boxes) => {
  if (boxes.some((each) => /^t = (?!0[.]0 )/.test(each))) console.log("moving");
};"""

with sync_playwright() as playwright, plain_host(ROOT / "build-web/site") as host:
    browser = launch(playwright)
    visits = []
    for _ in range(5):
        host.sent.clear()
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(MOVING)
        with page.expect_console_message(lambda said: said.text == "moving"):
            start = time.monotonic()
            page.goto(host.address, wait_until="commit")
        visits.append(time.monotonic() - start)
        page.close()
    print(f"first visit: {sum(host.sent) / 1e6:.2f} MB; moves after {statistics.median(visits):.2f} s (at most {max(visits):.2f})")

    page = browser.new_page(viewport={"width": 200, "height": 200})
    page.goto((ROOT / "build-web/page.html").as_uri() + "#scene=julia-dust")
    time.sleep(3)
    web = json.loads(page.evaluate("words => phasorCommand(words)", BENCH)["out"])["results"]

native = json.loads(subprocess.check_output([ROOT / "build/phasor", *BENCH], stderr=subprocess.DEVNULL))["results"]
for own, other in zip(web, native):
    print(f"{own['name']}: {own['value']:.2f} {own['unit']}, {own['value'] / other['value']:.2f} of {other['value']:.2f} on {other['device']}")
