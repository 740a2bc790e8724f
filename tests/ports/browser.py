"""Phasor in a real Chromium, from a plain host on this machine, with its controls found by name."""

import contextlib
import functools
import http.server
import io
import shutil
import threading
from pathlib import Path

from PIL import Image
from waiting import eventually

ROOT = Path(__file__).resolve().parents[2]
WATCH = "phasorWatch = (boxes, work, waiting) => { window.seen = { boxes, work, waiting, frame: (window.seen?.frame ?? 0) + 1 }; };"


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"),
        args=["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    )


@contextlib.contextmanager
def plain_host(folder):
    """It adds no header and compresses nothing. `sent` has the size of each file that it has served."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, outputfile):
            body = source.read()
            server.sent.append(len(body))
            outputfile.write(body)

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    server.sent = []
    server.address = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield server
        server.shutdown()


class Window:
    """Of a page, or of a frame at its top left corner. Places are in CSS pixels."""

    def __init__(self, page, frame=None):
        self.page = page
        self.frame = frame or page.main_frame
        self.frame.wait_for_function("window.seen?.frame > 2", timeout=90_000)
        self.touches = page.context.new_cdp_session(page)

    @property
    def work(self):
        return self.frame.evaluate("seen.work")

    def boxes(self):
        flat, ratio = self.frame.evaluate("[seen.boxes, devicePixelRatio]")
        return [(flat[i], [each / ratio for each in flat[i + 1 : i + 5]]) for i in range(0, len(flat), 5)]

    def find(self, name):
        """The first of that name, or else that begins so. A slider is one of the panel's."""
        boxes = self.boxes()
        if name == "slider":
            boxes = boxes[[own for own, _ in boxes].index("panel") :]
        return ([box for own, box in boxes if own == name] or [box for own, box in boxes if own.startswith(name)] or [None])[0]

    def rest(self):
        """Until the window has taken in all that was done, and drawn again."""
        for _ in range(3):
            frame = self.frame.evaluate("dispatchEvent(new Event('resize')), seen.frame")
            self.frame.wait_for_function(f"seen.frame > {frame} && seen.waiting === 0", timeout=90_000)

    def at(self, name, x=0.5, y=0.5):
        eventually(lambda: self.find(name))
        self.rest()
        left, top, right, bottom = self.find(name)
        return left + x * (right - left), top + y * (bottom - top)

    def click(self, name):
        self.page.mouse.click(*self.at(name))
        self.rest()

    def press(self, keys):
        self.page.keyboard.press(keys)
        self.rest()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.rest()
        self.page.mouse.move(*end, steps=3)
        self.rest()
        self.page.mouse.up()
        self.rest()

    def stroke(self, *paths):
        """A finger along each path, all at once."""
        for step, places in enumerate(zip(*paths)):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self.touches.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
            if step:
                self.rest()
        self.touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.rest()

    def tap(self, name):
        self.page.touchscreen.tap(*self.at(name))
        self.rest()
        self.rest()

    def picture(self, name):
        left, top, right, bottom = eventually(lambda: self.find(name))
        clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        return Image.open(io.BytesIO(self.page.screenshot(clip=clip))).convert("RGB")

    def has_green_card(self):
        if not self.find("measured: ") or self.find("measured: settling"):
            return False
        return any(green > 200 and red < 160 and blue < 180 for _, (red, green, blue) in self.picture("measured: ").getcolors(1 << 20))

    def download(self, start):
        """Does `start`, which asks for a file's name, and takes the usual one."""
        with self.page.expect_download(timeout=120_000) as download:
            start()
            self.at("dialog: ")
            self.press("Enter")
        return download.value

    def open(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.page.mouse.click(*self.at("Open"))
        chooser.value.set_files(file)
