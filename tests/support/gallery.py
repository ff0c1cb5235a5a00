"""The gallery page, which shows slides and boards without a server."""

import contextlib
import functools
import json
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from classmesh_gateway.web_app import _PAGE_HEADERS

ROOT = Path(__file__).parents[2]
FAULTS = (ROOT / "tests" / "browser" / "slide_faults.js").read_text()
PROJECTOR = "width=1920&height=1080"
PHONE = "shape=tall&width=360&height=640"
# The gallery shows what was asked for, and nothing has loaded or changed for three frames.
SETTLE = """async (options) => {
  location.hash = options;
  let changed = false;
  const observer = new MutationObserver(() => { changed = true; });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  for (let calm = 0; calm < 3; ) {
    changed = false;
    await new Promise(requestAnimationFrame);
    const waiting = document.querySelector("main")?.dataset.hash !== location.hash
      || document.querySelector("[data-pending]") || document.fonts.status !== "loaded";
    calm = changed || waiting ? 0 : calm + 1;
  }
  observer.disconnect();
}"""


class Handler(SimpleHTTPRequestHandler):
    """Serves under the app's own content security policy."""

    def end_headers(self):
        self.send_header("Content-Security-Policy", _PAGE_HEADERS["Content-Security-Policy"])
        super().end_headers()

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def serve_gallery(folder):
    config = {
        "logLevel": "error",
        "build": {"outDir": str(folder), "rolldownOptions": {"input": "gallery.html"}},
    }
    script = f"import {{ build }} from 'vite'; await build({json.dumps(config)});"
    subprocess.run(["node", "--input-type=module", "-e", script], cwd=ROOT / "gateway" / "web", check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/gallery.html"
        server.shutdown()


async def show(page, options):
    await page.evaluate(SETTLE, options)


async def measure(page, options):
    await show(page, options)
    return await page.evaluate(FAULTS)


def faulty(slides):
    return {slide["index"]: slide["faults"][:3] for slide in slides if slide["faults"]}
