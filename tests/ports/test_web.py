import json
import shutil
import subprocess
import zipfile

import pytest
import tomllib
from browser import ROOT, WATCH, Window, launch, plain_host
from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright
from waiting import eventually

LINUX = ROOT / "build/phasor"
# Its source is in the middle, and its card is green wherever that is dragged along the axis.
SCENE = """title = "</script><b>波</b> %s"
parameter = [{ name = "w", label = "Wavelength", value = "1 um", min = "0.8 um", max = "1.4 um" }]
domain = { size = ["6 um", "4 um"], cell = "50 nm" }
view = { settle = true }
source = [{ type = "point", center = [0, 0], wavelength = "w" }]
monitor = [{ type = "line", name = "along", from = ["1 um", 0], to = ["2.9 um", 0] }]
check = [{ name = "Wavelength", measure = "cycle(along)", theory = "w", tolerance = "0.06 um" }]
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def host(tmp_path):
    shutil.copytree(ROOT / "build-web/site", tmp_path / "a site")
    with plain_host(tmp_path) as server:
        server.site = server.address + "a%20site/"
        yield server


@pytest.fixture
def new_page(browser, host):
    """At the end, no page has complained, or asked anything of another server."""
    contexts, faults = [], []

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1000, "height": 640}, **options})
        contexts.append(context)
        context.add_init_script(WATCH)
        context.on("request", lambda asked: asked.url.startswith((host.address, "blob:", "data:", "file:")) or faults.append(asked.url))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: any(word in said.text for word in ("INVALID_", "imgui-error")) and faults.append(said.text))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "mine.toml").write_text(SCENE)
    return tmp_path / "mine.toml"


def phasor(*words):
    return subprocess.check_output([LINUX, *words], text=True).strip()


def work_on(window, drag):
    """Drags the slider and the source, sees the card turn green, and returns the scene."""
    assert window.find("</script><b>波</b> %s")
    drag(window.at("slider", 0.35), window.at("slider", 0.75))
    drag(window.at("domain"), window.at("domain", 0.25, 0.5))
    made = tomllib.loads(window.work)
    wavelength = float(made["parameter"][0]["value"].split()[0])
    assert 1.2 < wavelength < 1.3
    assert float(made["source"][0]["center"][0].split()[0]) == pytest.approx(-1.5, abs=0.05)
    if window.find("Select and drag"):
        window.press("Escape")
    eventually(window.has_green_card)
    return window.work


def save_reload_and_reopen(window, find_window, tmp_path):
    work = window.work
    saved = window.download(lambda: window.press("Control+s"))
    assert saved.suggested_filename == "mine.toml"
    saved.save_as(tmp_path / "saved.toml")
    assert (tmp_path / "saved.toml").read_text() == work

    window.page.mouse.click(*window.at("slider", 0.1))
    window.rest()
    changed = window.work
    assert changed != work
    window.page.reload()
    window = find_window()
    eventually(lambda: window.work == changed)
    assert not window.find("dialog: ")

    window.open(tmp_path / "saved.toml")
    window.click("Don't save")
    eventually(lambda: window.work == work)
    return window


def test_a_plain_host_has_threads_and_works_offline(new_page, host, scene, tmp_path):
    page = new_page()
    page.goto(phasor("link", scene, "--base", host.site))
    eventually(lambda: sum(host.sent) > 1e6)
    window = Window(page)
    assert page.evaluate("crossOriginIsolated")
    assert sum(host.sent) < 5e6
    work_on(window, window.drag)
    host.shutdown()
    host.server_close()
    save_reload_and_reopen(window, lambda: Window(page), tmp_path)
    assert page.evaluate("crossOriginIsolated")


def framed(page, host, tmp_path, link, sandbox=""):
    (tmp_path / "course.html").write_text(f'<body style="margin:0"><iframe {sandbox} src="{link}" width=1000 height=630 style="border:0"></iframe>')
    page.goto(host.address + "course.html")
    return lambda: Window(page, page.frames[1])


@pytest.mark.slow
def test_a_frame_runs_without_threads(new_page, host, scene, tmp_path):
    find_window = framed(new_page(), host, tmp_path, phasor("link", scene, "--base", host.site))
    window = find_window()
    assert not window.frame.evaluate("crossOriginIsolated")
    work_on(window, window.drag)
    save_reload_and_reopen(window, find_window, tmp_path)


def test_a_file_runs_on_a_phone_by_touch(new_page, scene, tmp_path):
    shutil.copy(ROOT / "build-web/page.html", LINUX.parent)
    phasor("render", scene, "-o", tmp_path / "mine.html")
    page = new_page(viewport={"width": 390, "height": 760}, device_scale_factor=1.5, has_touch=True, is_mobile=True)
    page.goto((tmp_path / "mine.html").as_uri())
    window = Window(page)
    assert page.evaluate("[crossOriginIsolated, document.querySelector('canvas').width]") == [False, 585]
    assert window.find("panel")[1] > window.find("domain")[3]
    window.stroke([window.at("slider", share) for share in (0.35, 0.55, 0.75)])
    eventually(window.has_green_card)
    window.stroke([window.at("domain", share) for share in (0.5, 0.4, 0.25)])
    assert float(tomllib.loads(window.work)["source"][0]["center"][0].split()[0]) == pytest.approx(-1.5, abs=0.05)

    top = window.find("slider")[1]
    window.stroke([window.at("panel", 0.02, share) for share in (0.9, 0.6, 0.3)])
    assert window.find("slider")[1] < top - 50

    window.tap("Julia")
    window.stroke(*([window.at("picture", 0.5 + side * apart) for apart in (0.1, 0.2, 0.4)] for side in (-1, 1)))
    eventually(lambda: float(tomllib.loads(window.work).get("height", 3)) < 0.8)


@pytest.mark.slow
def test_share_gives_a_link_and_a_page_that_is_itself_a_whole_phasor(new_page, host, tmp_path):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(host.site + "index.html#scene=lens&n=1.7")
    eventually(lambda: sum(host.sent) > 1e6)
    window = Window(page)
    assert {each["name"]: each["value"] for each in tomllib.loads(window.work)["parameter"]}["n"] == 1.7
    work = window.work
    window.click("Share")
    window.click("Copy a link")
    link = page.evaluate("navigator.clipboard.readText()")
    window.click("Share")
    window.download(lambda: window.click("Save as a web page")).save_as(tmp_path / "lens.html")
    page.goto(link)
    assert Window(page).work == work

    page.goto((tmp_path / "lens.html").as_uri())
    window = Window(page)
    assert window.work == work
    window.click("Julia")
    window.click("Share")
    window.download(lambda: window.click("Save as a web page")).save_as(tmp_path / "julia.html")
    work = window.work
    page.goto((tmp_path / "julia.html").as_uri())
    assert Window(page).work == work


@pytest.mark.slow
def test_a_file_saves_reloads_pastes_and_makes_pictures_and_clips(new_page, scene, tmp_path):
    phasor("render", scene, "-o", tmp_path / "mine.html")
    page = new_page()
    page.goto((tmp_path / "mine.html").as_uri())
    window = Window(page)
    work_on(window, window.drag)
    window = save_reload_and_reopen(window, lambda: Window(page), tmp_path)

    page.mouse.click(*window.at("domain", 0.25))
    for keys in ("Control+c", "Control+v"):
        window.press(keys)
    eventually(lambda: len(tomllib.loads(window.work)["source"]) == 2)

    picture = Image.open(window.download(lambda: window.press("F12")).path())
    assert len(picture.getcolors(1 << 20)) > 100
    window.click("Record")
    window.click("text: 10")
    page.keyboard.type("1\n")
    window.click("choice: 720p")
    window.click("360p")
    clip = Image.open(window.download(lambda: window.click("Render a clip")).path())
    assert (clip.format, clip.size, clip.n_frames) == ("GIF", (640, 360), 25)
    first = clip.convert("RGB")
    clip.seek(6)
    assert ImageChops.difference(first, clip.convert("RGB")).getbbox()


@pytest.mark.slow
def test_work_that_a_closed_page_left_is_offered(new_page, host, scene):
    page = new_page()
    page.goto(phasor("link", scene, "--base", host.site))
    eventually(lambda: sum(host.sent) > 1e6)
    window = Window(page)
    window.drag(window.at("domain"), window.at("domain", 0.25))
    work = window.work
    eventually(lambda: "autosave" in page.evaluate("Object.keys(localStorage).join()"))
    other = page.context.new_page()
    other.goto(host.site)
    assert not Window(other).find("dialog: ")
    for each in (page, other):
        each.close()
    page = page.context.new_page()
    page.goto(host.site)
    window = Window(page)
    window.click("Recover")
    assert window.work == work


@pytest.mark.slow
def test_the_embedded_form_has_only_the_picture_its_sliders_and_its_cards(new_page, host, scene, tmp_path):
    link = phasor("link", scene, "--base", host.site, "--embed")
    window = framed(new_page(), host, tmp_path, link, 'sandbox="allow-scripts"')()
    eventually(window.has_green_card)
    window.click("slider")
    window.press("Escape")
    assert window.find("domain")
    assert not any(window.find(name) for name in ("top", "tools", "bottom", "presenter", "plots", "timeline"))


@pytest.mark.slow
def test_a_lesson_keeps_its_step_and_the_labs_examples_run(new_page):
    page = new_page()
    page.goto((ROOT / "build-web/site/index.html").as_uri() + "#scene=lesson-gpu&step-2")
    window = Window(page)
    assert window.find("2 / ") and window.find("✓ Matches the host's result exactly")
    window.click("slider")  # the block's, so that it has 32 threads
    assert window.find("Of the 512 elements of out, 480 were")
    while not window.find("3 / "):
        window.press("PageDown")
    page.reload()
    assert Window(page).find("3 / ")


@pytest.mark.slow
def test_a_wrong_link_is_told_of_as_text(new_page):
    page = new_page()
    page.goto((ROOT / "build-web/page.html").as_uri() + "#scene=<img src=x>")
    assert Window(page).find("domain")
    assert "'<img src=x>' is no built-in scene" in page.inner_text("#words")
    assert page.locator("img").count() == 0


# Keeps the last block of samples that the page has played, and their rate.
OVERHEAR = """const make = AudioContext.prototype.createScriptProcessor;
AudioContext.prototype.createScriptProcessor = function (...settings) {
  const node = make.apply(this, settings);
  const keep = ({ outputBuffer }) => { window.heard = [outputBuffer.sampleRate, [...outputBuffer.getChannelData(0)]]; };
  setTimeout(() => node.addEventListener("audioprocess", keep));
  return node;
};"""


@pytest.mark.slow
def test_a_probe_is_heard_at_its_pitch(new_page):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(OVERHEAR)
    page.goto((ROOT / "build-web/page.html").as_uri() + "#scene=two-speakers")
    Window(page).click("Listen")
    eventually(lambda: page.evaluate("window.heard && Math.max(...heard[1]) > 0.05"))
    rate, samples = page.evaluate("heard")
    rises = [i for i in range(1, len(samples)) if samples[i - 1] < 0 <= samples[i]]
    assert rate * (len(rises) - 1) / (rises[-1] - rises[0]) == pytest.approx(600, rel=0.01)


@pytest.fixture(scope="module")
def command(browser):
    with plain_host(ROOT / "build-web/site") as server:
        page = browser.new_page(viewport={"width": 200, "height": 200})
        page.goto(server.address + "#scene=julia-dust")
        eventually(lambda: sum(server.sent) > 1e6)

        def run(*words):
            page.reload()  # which frees the last command's memory
            done = page.evaluate("words => phasorCommand(words, 'out/summary.json')", ["run", *words, "--out", "out"])
            assert done["status"] == 0, done["err"]
            return json.loads(done["text"])

        yield run
        page.close()


WAVES = [path.stem for path in sorted(ROOT.glob("assets/scenes/*.toml")) if "[[check]]" in path.read_text()]


@pytest.mark.slow
@pytest.mark.parametrize("name", WAVES)
def test_a_built_in_scenes_checks_hold(command, name):
    checks = command(name)["checks"]
    assert checks
    for check in checks:
        assert check["theory"] is None or abs(check["measured"] - check["theory"]) <= check["tolerance"], check


@pytest.mark.slow
def test_a_deep_zoom_agrees_with_linux(command, tmp_path):
    phasor("run", "deep-100", "--size", "48x27", "--out", tmp_path)
    native = json.loads((tmp_path / "summary.json").read_text())
    own = command("deep-100", "--size", "48x27")
    assert {key: own[key] for key in native if key != "seconds"} == {key: native[key] for key in native if key != "seconds"}


@pytest.mark.slow
def test_the_package_is_the_site():
    subprocess.check_call([ROOT / "run", "package", "web"])
    names = zipfile.ZipFile(next(ROOT.glob("build-package/phasor-*-web.zip"))).namelist()
    assert {"index.html", "licences.txt", "service-worker.js"} < set(names)
