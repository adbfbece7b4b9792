"""A reviewed text with a convention of its own, and a local stand-in for Explosion's releases."""

import hashlib
import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import product

from postille.core.corpus.layer import as_reference
from postille.core.tagging import official
from tests.builders import tagged


def particles():
    """Sixty reviewed sentences in which `ne` and `pas` are PART, where the built-in tagger says ADV."""
    subjects = ["meunier", "voisin", "berger", "notaire", "cousin"]
    verbs = ["voit", "cherche", "vend", "garde"]
    objects = ["charrette", "maison", "lettre"]
    document = tagged(
        "\n".join(
            f"Le/DET {subject}/NOUN ne/PART {verb}/VERB pas/PART la/DET {thing}/NOUN ./PUNCT"
            for subject, verb, thing in product(subjects, verbs, objects)
        )
    )
    document.layers = [as_reference(document.layers[0])]
    return document


def pretend_release(monkeypatch):
    """Make a tiny wheel the only official release, and return its bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        wheel.writestr("fr_tiny/__init__.py", "")
        wheel.writestr("fr_tiny/fr_tiny-3.8.0/config.cfg", "")
        meta = {"version": "3.8.0", "performance": {"pos_acc": 0.9}}
        wheel.writestr("fr_tiny/fr_tiny-3.8.0/meta.json", json.dumps(meta))
    releases = [official.Release("fr_tiny", 1, 0.9, hashlib.sha256(buffer.getvalue()).hexdigest())]
    monkeypatch.setattr(official, "OFFICIAL", releases)
    monkeypatch.setattr("postille.core.tagging.listing.OFFICIAL", releases)
    return buffer.getvalue()


@contextmanager
def serving(monkeypatch, body, *, status=200, stall=False):
    """Answer every request with `body`, and yield the paths asked for."""
    asked, done = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)
            if stall:
                done.wait()

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(official, "RELEASES", f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield asked
        finally:
            done.set()
            server.shutdown()
            thread.join()
