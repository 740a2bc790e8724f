import json
import os
import subprocess
import zipfile
from pathlib import Path

import numpy
import pytest
from waiting import eventually

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-windows"
TOOLS = Path(os.environ["PHASOR_TEST_TOOLS"]) / "bin"
SCENE = """domain = { size = ["4 um", "3 um"], duration = "40 fs", polarization = "Hz" }
object = [{ shape = "circle", center = [0, 0], radius = "0.5 um", material = "glass" }]
source = [{ type = "plane", wavelength = "633 nm" }]
monitor = [{ type = "probe", name = "μέση", center = ["1 um", 0] }]
"""


class Wine:
    """A new Windows, on a virtual screen of its own."""

    def __init__(self, folder, display):
        self.drive = folder / "drive_c"
        own = {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "DISPLAY": display, "LC_ALL": "C.UTF-8"}
        self.variables = {**os.environ, **own, "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WAYLAND_DISPLAY": ""}

    def start(self, *words, variables=None, **options):
        return subprocess.Popen(["wine", *map(str, words)], env={**self.variables, **(variables or {})}, **options)

    def run(self, *words, status=0, **options):
        with open(self.drive.parent / "log", "w+b") as log:  # a pipe would wait for Wine's own services
            assert self.start(*words, stdout=log, stderr=log, **options).wait(600) == status, Path(log.name).read_text()
        return Path(log.name).read_text()

    def xdotool(self, *words):
        return subprocess.check_output([TOOLS / "xdotool", *map(str, words)], env=self.variables, text=True)


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    screen = [TOOLS / "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        own = Wine(tmp_path_factory.mktemp("wine"), ":" + server.stdout.readline().strip())
        try:
            subprocess.check_call(["wineserver", "--persistent"], env=own.variables)
            own.run("wineboot", "--init")
            yield own
        finally:
            subprocess.call(["wineserver", "--kill"], env=own.variables)  # that of our own prefix
            server.terminate()


def agree(wine, scene, folder):
    subprocess.check_call([ROOT / "build/phasor", "run", scene, "--backend", "cpu", "--out", "linux"], cwd=folder)
    wine.run(BUILD / "phasor.exe", "run", scene, "--out", "波 1", cwd=folder)
    results = sorted(path.name for path in (folder / "linux").iterdir())
    assert sorted(path.name for path in (folder / "波 1").iterdir()) == results
    worst = 0
    for name in (name for name in results if name.endswith((".npy", ".csv"))):
        read = numpy.load if name.endswith(".npy") else lambda file: numpy.genfromtxt(file, delimiter=",", skip_header=1, ndmin=2)
        linux, windows = (numpy.nan_to_num(read(folder / each / name)) for each in ("linux", "波 1"))
        scale = numpy.abs(linux).max(axis=0 if name.endswith(".csv") else None)
        worst = max(worst, (numpy.abs(windows - linux) / numpy.where(scale > 0, scale, 1)).max())
    print(f"{scene}: {worst:.2g}")
    assert worst < 1e-5


def test_run_agrees_with_linux_and_takes_any_letters(wine, tmp_path):
    (tmp_path / "сцена.toml").write_text(SCENE)
    agree(wine, "сцена.toml", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["double-slit", "cylinder", "plasma", "dipole", "skin-depth", "julia-rabbit"])
def test_a_built_in_scene_agrees_with_linux(wine, tmp_path, name):
    agree(wine, name, tmp_path)


def test_a_console_gets_the_text_and_the_status(wine):
    assert wine.run("cmd", "/c", "phasor --version", cwd=BUILD).startswith("Phasor 0.")
    assert "'波' is neither a file nor" in wine.run(BUILD / "phasor.com", "run", "波", "--out", "a", status=2)
    program = (BUILD / "phasor.exe").read_bytes()
    header = int.from_bytes(program[60:64], "little")
    assert program[header + 92] == 2, "its subsystem is that of windows, so it opens no console"
    assert b"NvOptimusEnablement" in program


def test_a_kernel_compiles_in_a_worker_and_runs_on_the_cpu(wine, tmp_path):
    (tmp_path / "k.cu").write_text("static_assert(sizeof(int64_t) == 8);\n__global__ void k(float* a) { a[0] = 1; }\n")
    wine.run(BUILD / "phasor.exe", "kernel", "k.cu", "--check", cwd=tmp_path)
    (tmp_path / "k.cu").write_text("\n__global__ void k(float* a) { a[0] = b; }\n")
    assert '"b" is undefined' in wine.run(BUILD / "phasor.exe", "kernel", "k.cu", "--check", cwd=tmp_path, status=2)
    (tmp_path / "n.h").write_text("#define N 3\n")
    (tmp_path / "k.cu").write_text('#include "n.h"\n#include <cuda_fp16.h>\n__global__ void k(half* a) { printf("%ld %g", -2L, (float)a[N]); }')
    assert "-2 3" in wine.run(BUILD / "phasor.exe", "kernel", "k.cu", "--block", "1", "--arg", "range:4", cwd=tmp_path)
    assert "Matches the host's result" in wine.run(BUILD / "phasor.exe", "kernel", "julia-threads")


def build(*targets):
    subprocess.check_call([ROOT / "run", "build", "windows", *targets])


def test_the_window_is_driven_and_saves_through_the_systems_dialog(wine, tmp_path):
    build("phasor_watched")
    watch = tmp_path / "window.json"
    program = wine.start(BUILD / "phasor_watched.exe", "double-slit", "--threads", "1", variables={"PHASOR_WATCH": str(watch)})

    def state():
        return json.loads(watch.read_text()) if watch.exists() else {"boxes": [], "time": 0}

    def click(name, share=0.5):
        """The first of that name in the right half of the screen."""
        left, top, right, bottom = eventually(lambda: [box[1:] for box in state()["boxes"] if box[0] == name and box[1] > 640])[0]
        wine.xdotool("mousemove", "--window", window, int(left + share * (right - left)), int((top + bottom) / 2), "sleep", 0.3, "click", 1)

    def find_window(title):
        return wine.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]

    try:
        eventually(lambda: state()["time"] > 0)
        window = find_window("Phasor")
        before = state()["work"]
        click("slider", 0.9)
        eventually(lambda: state()["work"] != before)
        eventually(lambda: list(wine.drive.glob("users/*/AppData/Local/Phasor/autosave/*.toml")))
        click("Save")
        dialog = find_window("Save the scene")
        wine.xdotool("windowfocus", "--sync", dialog, "sleep", 1, "key", "Home", "type", "--delay", 60, "c:\\")
        wine.xdotool("key", "Return")
        assert eventually(lambda: (wine.drive / "double-slit.toml").exists() and (wine.drive / "double-slit.toml").read_text()) == state()["work"]
        eventually(lambda: list(wine.drive.glob("users/*/AppData/Roaming/Phasor/settings.toml")))
        wine.xdotool("windowfocus", "--sync", window, "sleep", 1, "key", "ctrl+q")
        assert program.wait(60) == 0
    finally:
        program.kill()


@pytest.mark.slow
def test_frames_reach_ffmpeg_whole(wine, tmp_path):
    build("ffmpeg")
    words = [BUILD / "phasor.exe", "render", "julia-rabbit", "--zoom", "-o", "a b.mp4", "--size", "640x480", "--seconds", "0.1"]
    assert "needs the program ffmpeg" in wine.run(*words, cwd=tmp_path, status=1)
    wine.run(*words, cwd=tmp_path, variables={"WINEPATH": str(BUILD / "stand-ins")})
    assert (tmp_path / "a b.mp4").stat().st_size == 3 * 640 * 480 * 4


@pytest.mark.slow
def test_the_tests_that_need_no_window_pass(wine):
    build("phasor_tests")
    shards = [{"GTEST_TOTAL_SHARDS": str(os.cpu_count()), "GTEST_SHARD_INDEX": str(i)} for i in range(os.cpu_count())]
    runs = [wine.start(BUILD / "phasor_tests.exe", "--gtest_brief=1", variables=shard) for shard in shards]
    assert [run.wait() for run in runs] == [0] * len(runs)


@pytest.mark.slow
def test_the_installer_installs_and_uninstalls_and_the_zip_runs(wine, tmp_path):
    subprocess.check_call([ROOT / "run", "package", "windows"])
    wine.run(next(ROOT.glob("build-package/*-installer.exe")), "/S")
    (home,) = wine.drive.glob("users/*/AppData/Local/Programs/Phasor")
    (entry,) = wine.drive.glob("users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Phasor.lnk")
    assert "Phasor.File" in wine.run("reg", "query", r"HKCU\Software\Classes\.toml\OpenWithProgids")
    assert "gmp 6.3.0: LGPL" in (home / "manual/licences/index.txt").read_text()

    zipfile.ZipFile(next(ROOT.glob("build-package/*-windows-x86_64.zip"))).extractall(tmp_path / "флешка")
    for folder in (home, tmp_path / "флешка"):
        wine.run(folder / "phasor.exe", "kernel", "times-three", "--check")
        wine.run(folder / "phasor.exe", "render", "lens", "-o", "lens.html", cwd=folder)
        assert 'name="link" content="scene=lens"' in (folder / "lens.html").read_text()

    wine.run(home / "uninstall.exe", "/S")
    eventually(lambda: [path.name for path in home.iterdir()] == ["lens.html"] and not entry.exists())
    eventually(lambda: wine.start("reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Phasor").wait() == 1)
    wine.run("reg", "query", r"HKCU\Software\Classes\Phasor.File", status=1)
