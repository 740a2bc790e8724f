"""make_site.py BUILD: joins the linked program and web/ into BUILD/site/ and BUILD/page.html."""

import base64
import gzip
import hashlib
import subprocess
import sys
import urllib.parse
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def program_script(build: Path) -> str:
    """A script, since a page from a file may fetch nothing else. It is packed here, since a plain host will not."""
    packed = base64.b64encode(gzip.compress((build / "phasor.wasm").read_bytes(), mtime=0)).decode()
    runtime = subprocess.check_output(["esbuild", "--minify", "--log-level=error", build / "phasor.js"], text=True)
    return f'var phasorRuntime = function () {{\n{runtime}\nreturn createPhasor;\n}};\nvar phasorWasm = "{packed}";\n'


def main(build: Path) -> None:
    site = build / "site"
    program = program_script(build)
    name = f"phasor-{hashlib.sha256(program.encode()).hexdigest()[:12]}.js"
    for old in site.glob("phasor-*.js"):
        old.unlink()
    (site / name).write_text(program)

    script = subprocess.check_output(["esbuild", "--bundle", "--minify", ROOT / "web/main.js"], text=True)
    icon = urllib.parse.quote((ROOT / "assets/desktop/phasor.svg").read_text())
    index = (ROOT / "web/index.html").read_text()
    index = index.replace("@icon@", icon).replace("@program@", name).replace("@script@", script)
    (site / "index.html").write_text(index)
    (site / "service-worker.js").write_text((ROOT / "web/service-worker.js").read_text())
    (build / "page.html").write_text(index.replace("<!--program-->", f"<script>{program}</script>", 1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
