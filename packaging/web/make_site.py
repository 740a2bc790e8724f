"""make_site.py BUILD: joins the linked program and web/ into BUILD/site/ and BUILD/page.html."""

import base64
import gzip
import hashlib
import subprocess
import sys
import urllib.parse
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def runtime_script(build: Path) -> str:
    runtime = subprocess.check_output(["esbuild", "--minify", "--log-level=error", build / "phasor.js"], text=True)
    return f"var phasorRuntime = function () {{\n{runtime}\nreturn createPhasor;\n}};\n"


def main(build: Path) -> None:
    site = build / "site"
    runtime = runtime_script(build)
    packed = gzip.compress((build / "phasor.wasm").read_bytes(), mtime=0)  # since a plain host will not
    as_script = f'var phasorWasm = "{base64.b64encode(packed).decode()}";\n'  # a page from a file may fetch nothing else
    program = runtime + as_script
    name = f"phasor-{hashlib.sha256(program.encode()).hexdigest()[:12]}"
    for old in site.glob("phasor-*"):
        old.unlink()
    (site / f"{name}.js").write_text(runtime)
    (site / f"{name}.bin").write_bytes(packed)
    (site / f"{name}.bin.js").write_text(as_script)

    script = subprocess.check_output(["esbuild", "--bundle", "--minify", ROOT / "web/main.js"], text=True)
    icon = urllib.parse.quote((ROOT / "assets/desktop/phasor.svg").read_text())
    index = (ROOT / "web/index.html").read_text()
    index = index.replace("@icon@", icon).replace("@program@", name).replace("@script@", script)
    (site / "index.html").write_text(index)
    (site / "service-worker.js").write_text((ROOT / "web/service-worker.js").read_text())
    (build / "page.html").write_text(index.replace("<!--program-->", f"<script>{program}</script>", 1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
